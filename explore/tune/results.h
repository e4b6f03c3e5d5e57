// A tuning's points, in the database and as T4 results.
#ifndef WW_EXPLORE_TUNE_RESULTS_H
#define WW_EXPLORE_TUNE_RESULTS_H

#include "data/store/store.h"
#include "explore/tune/measured.h"

// `info` has the kind, name and command. `measured` may be NULL. The tuning must have a baseline.
bool ww_record_tuning(const ww_tuned *tuning, const ww_timings *measured, const char *measured_path,
                      ww_store *store, ww_sweep_info info, ww_recorded *recorded, ww_error *error);

// Refuses to replace anything but results that were written here, such as a tuner's measurements.
bool ww_check_t4_path(const char *path, ww_error *error);
bool ww_write_t4(const ww_tuned *tuning, const char *path, ww_error *error);

#endif
