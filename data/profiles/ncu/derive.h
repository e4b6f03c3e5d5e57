// Turns a launch's metrics into a profile.
#ifndef WW_DATA_PROFILES_NCU_DERIVE_H
#define WW_DATA_PROFILES_NCU_DERIVE_H

#include "data/profiles/ncu/record.h"
#include "data/profiles/profile_copy.h"
#include "data/profiles/read_options.h"

// False only when memory runs out. The caller frees the profile.
bool ww_derive_profile(const ww_record *record, ww_decimal_mark mark, const char *file_name,
                       ww_profile *profile, ww_error *error);

// The steps, in order. `metric` is indexed by ww_metric, in base units, with NaN for what is
// absent.
void ww_read_advice(const char *advice, double *metric);
void ww_derive_device(const ww_record *record, const double *metric, ww_device *device);
void ww_derive_launch(const ww_record *record, const double *metric, ww_profile *profile);
void ww_derive_measured(const double *metric, ww_profile *profile);
// Gives the total of the counts per opcode, or NaN.
double ww_derive_counts(const ww_record *record, const double *metric, ww_profile *profile);
bool ww_cross_check(const double *metric, double listed_instructions, ww_profile *profile,
                    ww_error *error);

enum { WW_SCHEDULERS_PER_SM = 4 }; // on every GPU that Nsight Compute profiles

// WW_UNSET for what is unknown or too large.
static inline int ww_whole(double value)
{
    return value >= 0 && value < 1 << 30 ? (int)(value + 0.5) : WW_UNSET;
}

static inline double ww_known_positive(double value)
{
    return value > 0 ? value : WW_UNKNOWN;
}

// The launch's length in cycles of one SM.
static inline double ww_elapsed_cycles(const double *metric)
{
    return ww_known_positive(
        ww_or(metric[M_ELAPSED_CYCLES], metric[M_DURATION] * metric[M_SM_CLOCK]));
}

#endif
