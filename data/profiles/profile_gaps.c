#include "data/profiles/profile_gaps.h"

#include <stdio.h>
#include <string.h>

#include "data/profiles/ncu/metrics.h"

// As `ncu --query-metrics --chip` of 2026.1 has it. `capability` is as in sm_86, or 0 for any chip.
static bool chip_has_metric(int capability, const char *name)
{
    const bool has_own_dram = capability != 72 && capability != 87 && capability != 101 &&
                              capability != 110 && capability != 121;
    const bool is_large_blackwell = capability == 100 || capability == 103;
    const struct {
        const char *part; // the first that the name holds decides
        bool is_there;
    } rules[] = {{"dram__bytes_op_", capability == 120},
                 {"dram__bytes_", has_own_dram && capability != 120},
                 {"dram__", has_own_dram},
                 {"syslts__", is_large_blackwell || capability == 120},
                 {"_aperture_sysmem_", !is_large_blackwell},
                 {"_ltcfabric", is_large_blackwell || capability == 80 || capability == 90},
                 {"_gmma_", capability == 90},
                 {"_imc_miss_", capability < 100}};
    for (size_t i = 0; capability > 0 && i < WW_LENGTH(rules); i++) {
        if (strstr(name, rules[i].part)) {
            return rules[i].is_there;
        }
    }
    return true;
}

// NULL for a GPU that shares the host's memory, and has no such counters.
static const char *dram_metrics(const ww_device *device)
{
    static const char *const spellings[] = {
        "--metrics dram__bytes_read.sum,dram__bytes_write.sum",
        "--metrics dram__bytes_op_read.sum,dram__bytes_op_write.sum"};
    const int capability =
        10 * (int)ww_clamp(device->cc_major, 0, 99) + (int)ww_clamp(device->cc_minor, 0, 9);
    for (size_t i = 0; i < WW_LENGTH(spellings); i++) {
        if (chip_has_metric(capability, spellings[i])) {
            return spellings[i];
        }
    }
    return NULL;
}

static bool is_counted(const ww_profile *profile, ww_count kind)
{
    return ww_known(profile->count[kind]) && !profile->count_from_time[kind];
}

static bool counts_instructions(const ww_profile *profile)
{
    return is_counted(profile, WW_INSTRUCTIONS) || is_counted(profile, WW_THREAD_INTEGER);
}

size_t ww_profile_gaps(const ww_profile *profile, ww_gap *gaps, size_t room)
{
    const ww_measured *measured = &profile->measured;
    const double *count = profile->count;
    const bool has_shared =
        profile->launch.smem_static_bytes > 0 || profile->launch.smem_dynamic_bytes > 0;
    const bool is_memory_bound = measured->memory_load > measured->sm_load;
    const double stalls =
        measured->stall_cycles[WW_REASON_WAIT] + measured->stall_cycles[WW_REASON_LONG_SCOREBOARD];
    const char *dram = dram_metrics(&profile->device);
    // Each weighs what rests on it in this launch: barriers need shared memory, and a kernel at the
    // register limit may spill.
    struct {
        double weight;
        ww_gap gap;
    } all[] = {
        {counts_instructions(profile) ? 0 : 9,
         {"the number of instructions", "--metrics smsp__inst_executed.sum"}},
        {ww_known(count[WW_BARRIERS]) ? 0
         : has_shared                 ? 8
                                      : 5,
         {"barriers and the instruction mix",
          "--metrics sass__inst_executed_per_opcode_with_modifier_all --print-metric-instances "
          "details"}},
        {ww_known(stalls) || !ww_known(measured->time_us) ? 0 : 7,
         {"stall reasons", "--section WarpStateStats --page raw"}},
        {!dram || ww_known(count[WW_DRAM_READ_BYTES]) || ww_known(measured->load[WW_STATION_DRAM])
             ? 0
             : 6,
         {"DRAM traffic", dram}},
        {ww_known(count[WW_L2_READ_SECTORS]) ? 0
         : is_memory_bound                   ? 5.5
                                             : 3,
         {"traffic through L1 and L2", "--section MemoryWorkloadAnalysis_Tables --page raw"}},
        {ww_known(count[WW_LOCAL_LOADS]) || ww_known(count[WW_LOCAL_LOAD_SECTORS]) ||
                 profile->launch.regs <= 32
             ? 0
         : profile->launch.regs >= 128 ? 7.5
                                       : 2,
         {"spills", "--metrics sass__inst_executed_local_loads,sass__inst_executed_local_stores"}},
    };
    size_t found = 0;
    for (; found < room; found++) {
        size_t best = 0;
        for (size_t i = 1; i < WW_LENGTH(all); i++) {
            best = all[i].weight > all[best].weight ? i : best;
        }
        if (all[best].weight == 0) {
            break;
        }
        gaps[found] = all[best].gap;
        all[best].weight = 0;
    }
    return found;
}

char *ww_metrics_to_collect(const ww_gpu *gpu)
{
    char *list = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&list, &bytes);
    if (!stream) {
        return NULL;
    }
    const int capability = gpu ? 10 * gpu->cc_major + gpu->cc_minor : 0;
    const char *comma = "";
    for (const ww_metric_info *metric = ww_metrics; metric < ww_metrics + M_COUNT; metric++) {
        int names = metric->role == WW_ROLE_ALL_ASKED ? 2 : metric->role == WW_ROLE_ASKED;
        for (int i = 0; i < names; i++) {
            if (chip_has_metric(capability, metric->names[i])) {
                fprintf(stream, "%s%s", comma, metric->names[i]);
                comma = ",";
            }
        }
    }
    fclose(stream);
    return list;
}
