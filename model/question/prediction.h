// The answer for one launch, GPU and configuration.
#ifndef WW_MODEL_QUESTION_PREDICTION_H
#define WW_MODEL_QUESTION_PREDICTION_H

#include <stdint.h>

#include "model/machine/occupancy.h"
#include "model/machine/station.h"
#include "model/question/policy_settings.h"

// Where resident warps spend their cycles.
typedef enum ww_stall {
    WW_STALL_ISSUE,
    WW_STALL_DEPENDENCY,
    WW_STALL_MEMORY,
    WW_STALL_THROTTLE,
    WW_STALL_BARRIER,
    WW_STALL_BLOCK_EXIT,
    WW_STALL_COUNT
} ww_stall;

// The values below WW_STATION_COUNT are the stations.
typedef enum ww_bottleneck {
    WW_BOTTLENECK_MEMORY_LATENCY = WW_STATION_COUNT,
    WW_BOTTLENECK_DEPENDENCY,
    WW_BOTTLENECK_BARRIER,
    WW_BOTTLENECK_BLOCK_TURNOVER,
    WW_BOTTLENECK_SMALL_GRID,
    WW_BOTTLENECK_LAUNCH_OVERHEAD,
    WW_BOTTLENECK_CANNOT_LAUNCH,
    WW_BOTTLENECK_SHARED_ATOMICS,
    WW_BOTTLENECK_COUNT
} ww_bottleneck;

extern const ww_label ww_stall_labels[WW_STALL_COUNT];
const ww_label *ww_bottleneck_label(ww_bottleneck bottleneck);

// What the interval of a speed-up needs to know of each of its two ends.
typedef struct ww_footing {
    double resident_warps;
    double work;
    int architecture;
    int scheduler, allocation, execution;
    double ragged_share; // of the time, lost to a last wave that is not full and to late blocks
    double l2_bytes;
    double reread_load; // DRAM's, from the reads that better reuse could save
    bool is_tiled;      // the block has several dimensions, so its size sets its reuse
    double spread_per_distance;
    double need_spread; // what the other plausible needs for registers do to the time's logarithm
} ww_footing;

// Times and shares are unknown where the configuration cannot launch.
typedef struct ww_prediction {
    bool launchable;
    bool anchored;          // false: blind
    bool is_profiled_point; // anchored and nothing changed, so the time is the measurement again
    ww_block_needs needs;   // regs is the count used
    ww_occupancy occupancy;
    int regs_cap;
    int64_t grid_blocks;
    double waves;

    double time_us;
    double time_low_us; // the 80% interval
    double time_high_us;
    double measured_us; // of the profiled launch, also when blind; may be unknown
    double bound_us;    // the busiest station's service time alone
    double tail_us;     // the last, partial wave
    double overhead_us;
    double residual; // measured over modelled time at the profiled point; unknown when blind

    ww_bottleneck bottleneck;
    double stalls[WW_STALL_COUNT]; // shares of resident-warp cycles; they sum to 1
    double load[WW_STATION_COUNT]; // busy share of the launch's time

    double instructions; // warp instructions, spills included
    double flops;
    double l1_load_hit_share; // of the sectors of global loads; unknown where there are none
    double l2_traffic_bytes;
    double dram_bytes;
    double spill_loads_per_warp;
    double spill_stores_per_warp;
    double spill_bytes_per_thread;

    ww_footing footing;
    uint64_t assumptions; // a bit for each ww_assumption
    ww_policy_report policy;
} ww_prediction;

#endif
