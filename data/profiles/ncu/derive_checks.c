// A file says several things twice. Where the two differ, a note says which was taken.
#include "data/code/runnable.h"
#include "data/profiles/ncu/derive.h"
#include "model/machine/gpu.h"

// Separate passes of one launch differ by less than this factor.
static const double notable_factor = 1.25;
// Below these, rounding and the traffic of others are most of a figure.
static const double least_cycles = 1e4;
static const double least_bytes = 1e6;

bool ww_cross_check(const double *metric, double listed_instructions, ww_profile *profile,
                    ww_error *error)
{
    const double read_bytes = profile->count[WW_DRAM_READ_BYTES];
    const struct {
        const char *what;
        double taken;
        const char *other_source;
        double other;
        double least;
    } pairs[] = {{"instructions", profile->count[WW_INSTRUCTIONS], "counts per opcode",
                  listed_instructions, 0},
                 {"cycles", metric[M_DURATION] * metric[M_SM_CLOCK], "count of elapsed cycles",
                  metric[M_ELAPSED_CYCLES], least_cycles},
                 {"bytes read from DRAM", read_bytes, "count of sectors",
                  metric[M_DRAM_READ_SECTORS] * WW_SECTOR_BYTES, least_bytes},
                 {"bytes read from DRAM", read_bytes, "rate",
                  metric[M_DRAM_READ_RATE] * metric[M_DURATION], least_bytes}};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < WW_LENGTH(pairs); i++) {
        const double larger = ww_max(pairs[i].taken, pairs[i].other);
        const double smaller = ww_min(pairs[i].taken, pairs[i].other);
        if (ww_known(pairs[i].taken + pairs[i].other) && larger > pairs[i].least &&
            larger > notable_factor * smaller) {
            is_fine = ww_profile_note(
                profile, error,
                "The profile contradicts itself: %.3g %s are taken, and its %s would "
                "make it %.3g. The profiler's passes may have done different work.",
                pairs[i].taken, pairs[i].what, pairs[i].other_source, pairs[i].other);
        }
    }
    return is_fine;
}
