#include "model/question/prediction.h"

const ww_label ww_station_labels[WW_STATION_COUNT] = {
#define WW_STATION(id, key, title, owner) {#key, title},
#include "model/machine/stations.def"
#undef WW_STATION
};

const ww_label ww_stall_labels[WW_STALL_COUNT] = {
    [WW_STALL_ISSUE] = {"issue", "issuing or ready to"},
    [WW_STALL_DEPENDENCY] = {"dependency", "waiting for a result"},
    [WW_STALL_MEMORY] = {"memory", "waiting for memory"},
    [WW_STALL_THROTTLE] = {"throttle", "queueing for a pipe"},
    [WW_STALL_BARRIER] = {"barrier", "waiting at barriers"},
    [WW_STALL_BLOCK_EXIT] = {"block_exit", "done, holding the block's slot"},
};

const ww_label *ww_bottleneck_label(ww_bottleneck bottleneck)
{
    static const ww_label others[WW_BOTTLENECK_COUNT] = {
        [WW_BOTTLENECK_MEMORY_LATENCY] = {"memory_latency", "memory latency"},
        [WW_BOTTLENECK_DEPENDENCY] = {"dependency", "instruction latency"},
        [WW_BOTTLENECK_BARRIER] = {"barrier", "barrier stalls"},
        [WW_BOTTLENECK_BLOCK_TURNOVER] = {"block_turnover", "starting and ending blocks"},
        [WW_BOTTLENECK_SMALL_GRID] = {"small_grid", "a grid too small to fill the GPU"},
        [WW_BOTTLENECK_LAUNCH_OVERHEAD] = {"launch_overhead", "launch overhead"},
        [WW_BOTTLENECK_CANNOT_LAUNCH] = {"cannot_launch", "a limit of the GPU"},
        [WW_BOTTLENECK_SHARED_ATOMICS] = {"shared_atomics", "atomics on shared memory"},
    };
    return (int)bottleneck < WW_STATION_COUNT ? &ww_station_labels[bottleneck]
                                              : &others[bottleneck];
}
