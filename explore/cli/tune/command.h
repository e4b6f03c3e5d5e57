// What explore, sweep and validate do with a space of builds.
#ifndef WW_CLI_TUNE_COMMAND_H
#define WW_CLI_TUNE_COMMAND_H

#include <argp.h>

#include "explore/cli/command.h"

typedef enum ww_tuning_verb { WW_TUNE_EXPLORE, WW_TUNE_SWEEP, WW_TUNE_VALIDATE } ww_tuning_verb;

// These list the options in the commands' help. Any use of one leads to ww_run_tuning.
extern const struct argp ww_tuning_help_argp;
extern const struct argp ww_measured_help_argp;

// Whether the command line varies a macro, has a launch that is an expression, or has one of those
// options.
bool ww_asks_for_tuning(ww_tuning_verb verb, int argc, char *const *argv);

ww_exit ww_run_tuning(ww_tuning_verb verb, int argc, char **argv);

#endif
