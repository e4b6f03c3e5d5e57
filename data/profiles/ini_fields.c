#include "data/profiles/ini_fields.h"

#include <string.h>

#define AT(member) offsetof(ww_profile, member)
#define SIZE_OF(member) sizeof((ww_profile *)0)->member
#define ANY 1e30
#define ANY_INT (1 << 30)

// clang-format off
#define REUSE(list, number) \
    {"reuse", #list "_" #number, WW_FIELD_LIST, AT(reuse.list[(number) - 1]), "", 0, 2 + WW_STREAM_KINDS}

static const ww_field leading[] = {
    {"kernel", "format", WW_FIELD_FORMAT, 0, "", 1, ANY_INT},
    {"kernel", "name", WW_FIELD_STRING, AT(kernel), "", 0, 0},
    {"kernel", "id", WW_FIELD_CHARS, AT(id), "", 0, SIZE_OF(id)},
    {"kernel", "problem", WW_FIELD_STRING, AT(problem), "", 0, 0},
    {"kernel", "notes", WW_FIELD_STRING, AT(notes), "", 0, 0},

    {"device", "name", WW_FIELD_CHARS, AT(device.name), "", 0, SIZE_OF(device.name)},
    {"device", "compute_capability", WW_FIELD_CAPABILITY, 0, "", 1, 100},
    {"device", "sm_count", WW_FIELD_INT, AT(device.sm_count), "", 1, ANY_INT},
    {"device", "clock_mhz", WW_FIELD_REAL, AT(device.clock_mhz), "MHz", 10, 1e5},
    {"device", "rated_clock_mhz", WW_FIELD_REAL, AT(device.rated_clock_mhz), "MHz", 10, 1e5},
    {"device", "dram_gb_per_s", WW_FIELD_REAL, AT(device.dram_gb_per_s), "GB/s", 0.1, 1e7},
    {"device", "dram_bus_bits", WW_FIELD_INT, AT(device.dram_bus_bits), "bits", 1, ANY_INT},
    {"device", "max_warps_per_sm", WW_FIELD_INT, AT(device.max_warps_per_sm), "warps", 1, ANY_INT},
    {"device", "max_blocks_per_sm", WW_FIELD_INT, AT(device.max_blocks_per_sm), "blocks", 1, ANY_INT},
    {"device", "regs_per_sm", WW_FIELD_INT, AT(device.regs_per_sm), "registers", 1, ANY_INT},
    {"device", "smem_per_sm_bytes", WW_FIELD_INT, AT(device.smem_per_sm_bytes), "bytes", 1, ANY_INT},
    {"device", "smem_per_block_max_bytes", WW_FIELD_INT, AT(device.smem_per_block_max_bytes), "bytes", 1, ANY_INT},
    {"device", "smem_reserved_bytes", WW_FIELD_INT, AT(device.smem_reserved_bytes), "bytes", 0, ANY_INT},
    {"device", "l2_bytes", WW_FIELD_REAL, AT(device.l2_bytes), "bytes", 1, ANY},
    {"device", "l2_slices", WW_FIELD_INT, AT(device.l2_slices), "", 1, ANY_INT},
    {"device", "fp32_lanes", WW_FIELD_REAL, AT(device.fp32_lanes), "lanes", 0.01, 1e6},
    {"device", "fp64_lanes", WW_FIELD_REAL, AT(device.fp64_lanes), "lanes", 0.01, 1e6},
    {"device", "partition", WW_FIELD_SWITCH, AT(device.is_partition), "yes or no", 0, 1},

    {"launch", "block", WW_FIELD_BLOCK, 0, "threads", 1, 1 << 20},
    {"launch", "grid", WW_FIELD_GRID, 0, "blocks", 1, 1e18},
    {"launch", "grid_shape", WW_FIELD_GRID_SHAPE, 0, "blocks", 1, 1e18},
    {"launch", "regs", WW_FIELD_INT, AT(launch.regs), "registers", 0, 1024},
    {"launch", "agprs", WW_FIELD_INT, AT(launch.agprs), "registers", 0, 1024},
    {"launch", "sgprs", WW_FIELD_INT, AT(launch.sgprs), "registers", 0, 1024},
    {"launch", "smem", WW_FIELD_INT, AT(launch.smem_static_bytes), "bytes", 0, 1 << 28},
    {"launch", "dynamic_smem", WW_FIELD_INT, AT(launch.smem_dynamic_bytes), "bytes", 0, 1 << 28},
    {"launch", "carveout", WW_FIELD_INT, AT(launch.carveout_bytes), "bytes", 0, 1 << 28},
    {"launch", "named_barriers", WW_FIELD_INT, AT(launch.named_barriers), "", 0, 16},
    {"launch", "cluster", WW_FIELD_INT, AT(launch.cluster_blocks), "blocks", 0, 1024},
    {"launch", "stack_bytes", WW_FIELD_INT, AT(launch.stack_bytes), "bytes", 0, 1 << 28},

    {"limits", "max_block", WW_FIELD_INT, AT(limits.block_threads), "threads", 1, 1 << 20},
    {"limits", "requires_block", WW_FIELD_SWITCH, AT(limits.requires_block), "yes or no", 0, 1},
    {"limits", "has_own_cap", WW_FIELD_SWITCH, AT(limits.has_own_cap), "yes or no", 0, 1},
    {"limits", "sets_registers", WW_FIELD_SWITCH, AT(limits.sets_registers), "yes or no", 0, 1},
    {"limits", "depends_on_block_x", WW_FIELD_SWITCH, AT(limits.depends_on_block[0]), "yes or no", 0, 1},
    {"limits", "depends_on_block_y", WW_FIELD_SWITCH, AT(limits.depends_on_block[1]), "yes or no", 0, 1},
    {"limits", "depends_on_block_z", WW_FIELD_SWITCH, AT(limits.depends_on_block[2]), "yes or no", 0, 1},
    {"limits", "has_code", WW_FIELD_SWITCH, AT(limits.has_code), "yes or no", 0, 1},

    {"averages", "active_threads", WW_FIELD_REAL, AT(active_threads), "threads", 0.001, 64},
    {"averages", "unpredicated_threads", WW_FIELD_REAL, AT(unpredicated_threads), "threads", 0.001, 64},
    {"averages", "l1_hit_share", WW_FIELD_REAL, AT(l1_hit_share), "share", 0, 1},
    {"averages", "l2_hit_share", WW_FIELD_REAL, AT(l2_hit_share), "share", 0, 1},

    {"hints", "instruction_parallelism", WW_FIELD_REAL, AT(hints.instruction_parallelism), "instructions", 1, 1024},
    {"hints", "memory_parallelism", WW_FIELD_REAL, AT(hints.memory_parallelism), "loads", 1, 1024},
    {"hints", "arrival_skew", WW_FIELD_REAL, AT(hints.arrival_skew), "share", 0, 100},
    {"hints", "working_set_bytes", WW_FIELD_REAL, AT(hints.working_set_bytes), "bytes", 0, ANY},
    {"hints", "regs_needed", WW_FIELD_INT, AT(hints.regs_needed), "registers", 1, 4096},
    {"hints", "doubt", WW_FIELD_REAL, AT(hints.doubt), "", 0, 10},
    {"hints", "out_of_bounds", WW_FIELD_REAL, AT(hints.out_of_bounds), "yes or no", 0, 1},
    {"hints", "uniform_share", WW_FIELD_REAL, AT(hints.uniform_share), "share", 0, 1},
    {"hints", "replicated_reg_share", WW_FIELD_REAL, AT(hints.replicated_reg_share), "share", 0, 1},
    {"hints", "dynamic_index_share", WW_FIELD_REAL, AT(hints.dynamic_index_share), "share", 0, 1},
    {"hints", "fixed_block_shape", WW_FIELD_REAL, AT(hints.fixed_block_shape), "yes or no", 0, 1},

    {"reuse", "warp_bytes", WW_FIELD_LIST, AT(reuse.warp_bytes), "bytes", 0, 1},
    {"reuse", "block_bytes", WW_FIELD_LIST, AT(reuse.block_bytes), "bytes", 0, 1},
    {"reuse", "local_bytes", WW_FIELD_LIST, AT(reuse.local_bytes), "bytes", 0, 1},
    {"reuse", "common_share", WW_FIELD_LIST, AT(reuse.common_share), "share", 0, 1},
    {"reuse", "cold", WW_FIELD_LIST, AT(reuse.cold), "sectors", 0, WW_STREAM_KINDS},
    {"reuse", "in_flight", WW_FIELD_LIST, AT(reuse.in_flight), "", 0, 2 + WW_STREAM_KINDS},
    REUSE(within, 1), REUSE(within, 2), REUSE(within, 3), REUSE(within, 4), REUSE(within, 5),
    REUSE(within, 6), REUSE(within, 7), REUSE(within, 8), REUSE(within, 9), REUSE(within, 10),
    REUSE(within, 11), REUSE(within, 12), REUSE(within, 13), REUSE(within, 14),
    REUSE(between, 1), REUSE(between, 2), REUSE(between, 3), REUSE(between, 4),
    REUSE(between, 5), REUSE(between, 6), REUSE(between, 7), REUSE(between, 8),

    {"measured", "time_us", WW_FIELD_REAL, AT(measured.time_us), "us", 1e-3, 1e13},
    {"measured", "theoretical_warps_per_sm", WW_FIELD_REAL, AT(measured.theoretical_warps_per_sm), "warps", 0, 1e4},
    {"measured", "achieved_warps_per_sm", WW_FIELD_REAL, AT(measured.achieved_warps_per_sm), "warps", 0, 1e4},
    {"measured", "sm_active_share", WW_FIELD_REAL, AT(measured.sm_active_share), "share", 0, 1},
    {"measured", "sm_load", WW_FIELD_REAL, AT(measured.sm_load), "share", 0, 1},
    {"measured", "memory_load", WW_FIELD_REAL, AT(measured.memory_load), "share", 0, 1},
};

#define PHASE(number)                                                                              \
    {"phase " #number, "time_share", WW_FIELD_REAL, AT(hints.phases[(number) - 1].time_share), "share", 0, 1}, \
    {"phase " #number, "regs", WW_FIELD_INT, AT(hints.phases[(number) - 1].regs), "registers", 0, 1024},       \
    {"phase " #number, "smem", WW_FIELD_INT, AT(hints.phases[(number) - 1].smem_bytes), "bytes", 0, 1 << 28}
// clang-format on

static const ww_field phases[] = {PHASE(1), PHASE(2), PHASE(3), PHASE(4),
                                  PHASE(5), PHASE(6), PHASE(7), PHASE(8)};

static const char *const reasons[WW_REASON_COUNT] = {
    [WW_REASON_SELECTED] = "selected",
    [WW_REASON_NOT_SELECTED] = "not_selected",
    [WW_REASON_WAIT] = "wait",
    [WW_REASON_SHORT_SCOREBOARD] = "short_scoreboard",
    [WW_REASON_LONG_SCOREBOARD] = "long_scoreboard",
    [WW_REASON_MATH_THROTTLE] = "math_pipe_throttle",
    [WW_REASON_MIO_THROTTLE] = "mio_throttle",
    [WW_REASON_LG_THROTTLE] = "lg_throttle",
    [WW_REASON_TEX_THROTTLE] = "tex_throttle",
    [WW_REASON_BARRIER] = "barrier",
    [WW_REASON_MEMBAR] = "membar",
    [WW_REASON_BRANCH_RESOLVING] = "branch_resolving",
    [WW_REASON_NO_INSTRUCTION] = "no_instruction",
    [WW_REASON_DISPATCH] = "dispatch_stall",
    [WW_REASON_DRAIN] = "drain",
    [WW_REASON_SLEEPING] = "sleeping",
    [WW_REASON_GMMA] = "gmma",
    [WW_REASON_OTHER] = "other"};

_Static_assert(WW_MAX_REUSES_WITHIN == 14 && WW_MAX_REUSES_BETWEEN == 8, "a key for each class");
_Static_assert(WW_LENGTH(phases) / 3 == WW_MAX_PHASES, "a section for each phase");
_Static_assert(WW_LENGTH(leading) + WW_LENGTH(phases) + WW_REASON_COUNT + WW_STATION_COUNT +
                       WW_COUNT_KINDS + (size_t)WW_MAX_SEGMENTS * WW_FIELDS_A_SEGMENT <=
                   WW_MAX_INI_FIELDS,
               "room for every field");

static ww_field element(const char *section, const char *key, size_t array, int index,
                        const char *unit, double most)
{
    return (ww_field){section, key, WW_FIELD_REAL, array + (size_t)index * sizeof(double),
                      unit,    0,   most};
}

#define SHARE(id, key)                                                                             \
    {NULL, "share_" #key, WW_FIELD_REAL, AT(segments.of[0].share[WW_PART_##id]), "share", 0, 1},
#define LINK(id, key)                                                                              \
    {NULL, "chain_" #key, WW_FIELD_REAL, AT(segments.of[0].chain.share[WW_LINK_##id]), "share", 0, \
     1},

// clang-format off
static const ww_field first_segment[] = {
    WW_PARTS(SHARE)
    WW_LINKS(LINK)
    {NULL, "loads_in_flight", WW_FIELD_REAL, AT(segments.of[0].chain.loads_in_flight), "loads", 0.01, 1e6},
    {NULL, "covered_cycles", WW_FIELD_REAL, AT(segments.of[0].chain.covered_cycles), "cycles", 0, 1e6},
    {NULL, "live_regs", WW_FIELD_REAL, AT(segments.of[0].chain.live_regs), "registers", 1, 1024},
    {NULL, "repeats", WW_FIELD_REAL, AT(segments.of[0].repeats), "", 0, 1e30}};
// clang-format on

static const char *const segment_sections[] = {"segment 1", "segment 2", "segment 3",
                                               "segment 4", "segment 5", "segment 6"};

_Static_assert(WW_LENGTH(first_segment) == WW_FIELDS_A_SEGMENT, "a key for each member");
_Static_assert(WW_LENGTH(segment_sections) == WW_MAX_SEGMENTS, "a section for each segment");

static void list_segment_fields(ww_field *fields)
{
    for (size_t segment = 0; segment < WW_MAX_SEGMENTS; segment++) {
        for (size_t i = 0; i < WW_FIELDS_A_SEGMENT; i++, fields++) {
            *fields = first_segment[i];
            fields->section = segment_sections[segment];
            fields->offset += segment * sizeof(ww_segment);
        }
    }
}

size_t ww_list_ini_fields(ww_field fields[WW_MAX_INI_FIELDS])
{
    memcpy(fields, leading, sizeof leading);
    size_t count = WW_LENGTH(leading);
    for (int i = 0; i < WW_REASON_COUNT; i++) {
        fields[count++] =
            element("stalls", reasons[i], AT(measured.stall_cycles), i, "cycles", ANY);
    }
    for (int i = 0; i < WW_STATION_COUNT; i++) {
        fields[count++] =
            element("loads", ww_station_labels[i].key, AT(measured.load), i, "share", 1);
    }
    for (int i = 0; i < WW_COUNT_KINDS; i++) {
        fields[count++] = element("counts", ww_counts[i].key, AT(count), i, ww_counts[i].unit, ANY);
    }
    memcpy(fields + count, phases, sizeof phases);
    count += WW_LENGTH(phases);
    list_segment_fields(fields + count);
    return count + (size_t)WW_MAX_SEGMENTS * WW_FIELDS_A_SEGMENT;
}
