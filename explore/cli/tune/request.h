// The command line of a tuning.
#ifndef WW_CLI_TUNE_REQUEST_H
#define WW_CLI_TUNE_REQUEST_H

#include "explore/cli/source_options.h"
#include "explore/sweep/sweep_file.h"
#include "explore/tune/tuning.h"

typedef struct ww_tuning_request {
    bool is_validation;
    bool is_sweep;
    ww_source_arguments source;
    ww_study study;
    ww_problem problem;
    ww_tuning_options options;
    const char *problem_path;
    const char *measured_path;
    const char *t4_path;
    const char *db_path;
    const char *name;
    size_t top;
    size_t worst;
    double max_error_percent;
    bool is_dry_run;
    bool as_json;
} ww_tuning_request;

// The options that only a tuning has, each set with a last row of zeros.
extern const struct argp_option ww_tuning_options_table[];
extern const struct argp_option ww_measured_options_table[];

// Exits on bad usage.
void ww_parse_tuning_request(int argc, char **argv, ww_tuning_request *request);

#endif
