#include "data/profiles/ncu/derive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/demangle.h"

static bool has_work(const ww_profile *profile)
{
    return ww_known(profile->measured.time_us) || ww_known(profile->count[WW_INSTRUCTIONS]);
}

static bool name_what_is_lacking(const ww_profile *profile, ww_error *problem)
{
    const char *lacking[3];
    int count = 0;
    if (profile->launch.block_threads == WW_UNSET || profile->launch.grid_blocks == WW_UNSET) {
        lacking[count++] = "the launch shape (launch__block_size, launch__grid_size)";
    }
    if (profile->launch.regs == WW_UNSET) {
        lacking[count++] = "the register count (launch__registers_per_thread)";
    }
    if (!has_work(profile)) {
        lacking[count++] = "a duration (gpu__time_duration.sum) or an instruction count";
    }
    if (count > 0) {
        ww_error_set(problem,
                     "the launch lacks %s%s%s%s%s; profile it again with %s added, or with the "
                     "command that 'warpwise import --how' prints",
                     lacking[0], count > 1 ? " and " : "", count > 1 ? lacking[1] : "",
                     count > 2 ? " and " : "", count > 2 ? lacking[2] : "",
                     has_work(profile) ? "--section LaunchStats" : "--set basic");
    }
    return count > 0;
}

static bool find_problem(const ww_record *record, const double *metric, const ww_profile *profile,
                         ww_error *problem)
{
    if (record->fault_line) {
        ww_error_set(problem, "%s", record->fault);
        return true;
    }
    if (profile->launch.block_threads == 0 || profile->launch.grid_blocks == 0 ||
        (record->duration_failed && !has_work(profile))) {
        ww_error_set(problem,
                     "the launch failed under the profiler, or is a range or a graph: it has no "
                     "grid or no duration; see ncu's ==ERROR== lines, and profile single kernels");
        return true;
    }
    // The profiler computes its clock from these two, so only a misread number parts them.
    double mismatch = metric[M_DURATION] * metric[M_SM_CLOCK] / metric[M_ELAPSED_CYCLES];
    if (isfinite(mismatch) && mismatch > 0 && fabs(log10(mismatch)) > 0.9) {
        ww_error_set(problem,
                     "the duration times the clock is %.3g times the elapsed cycles, so a decimal "
                     "mark was misread; check --decimal, or export again if a spreadsheet with "
                     "another locale saved this file",
                     mismatch);
        return true;
    }
    return name_what_is_lacking(profile, problem);
}

bool ww_derive_profile(const ww_record *record, ww_decimal_mark mark, const char *file_name,
                       ww_profile *profile, ww_error *error)
{
    double metric[M_FIRST_TEXT];
    for (int i = 0; i < M_FIRST_TEXT; i++) {
        const ww_numeral *number = &record->number[i];
        // Counters from separate passes are subtracted, which can leave a little under zero.
        metric[i] = !record->held[i]           ? WW_UNKNOWN
                    : mark == WW_DECIMAL_COMMA ? ww_max(number->with_comma, 0)
                                               : ww_max(number->with_point, 0);
    }
    ww_profile_init(profile);
    const char *id = ww_record_text(record, M_ID);
    const char *decimals = strstr(id, ".0"); // as pandas saves a column with an empty cell
    size_t id_bytes = decimals && !decimals[2] ? (size_t)(decimals - id) : strlen(id);
    memcpy(profile->id, id, id_bytes < sizeof profile->id ? id_bytes : sizeof profile->id - 1);
    ww_read_advice(ww_record_text(record, M_ADVICE), metric);
    ww_derive_device(record, metric, &profile->device);
    ww_derive_launch(record, metric, profile);
    ww_derive_measured(metric, profile);
    const double listed = ww_derive_counts(record, metric, profile);

    ww_error problem;
    bool has_problem = find_problem(record, metric, profile, &problem);
    if (has_problem) {
        ww_error_locate(&problem, file_name,
                        record->fault_line ? record->fault_line : record->line);
        profile->problem = strdup(problem.message);
    }
    profile->kernel = ww_demangle(ww_record_text(record, M_KERNEL));
    if (!profile->kernel ||
        (has_problem ? !profile->problem : !ww_cross_check(metric, listed, profile, error))) {
        ww_profile_free(profile);
        return ww_fail(error, "out of memory");
    }
    return true;
}
