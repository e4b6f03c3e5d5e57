// Options that commands share, as argp children. A bad value ends the program with status 1.
// Their option keys are 0x1000 and above, and each input starts all zero.
#ifndef WW_CLI_OPTIONS_H
#define WW_CLI_OPTIONS_H

#include <argp.h>

#include "explore/cli/source_options.h"
#include "explore/space/launches.h"
#include "explore/space/space.h"

// --launch --kernel --blind --decimal. The input is a ww_selection; warnings go to standard error.
extern const struct argp ww_selection_argp;

// --gpu --clock --block --grid --regs --smem --set. The input is a ww_space.
extern const struct argp ww_settings_argp;

// --vary --where. The input is the same ww_space.
extern const struct argp ww_axes_argp;

// What a command that asks what-ifs of profiles is given.
typedef struct ww_question {
    ww_selection selection;
    ww_space space;
    ww_source_arguments source;
} ww_question;

// The first two together, and all three, each with --source. The input is a ww_question; its
// selection gets its space.
extern const struct argp ww_point_question_argp;
extern const struct argp ww_space_question_argp;

// Options to add to a command line, which asks several questions that differ by them.
typedef struct ww_added_options {
    char *argz; // the caller frees it, after the last use of what was parsed
    size_t bytes;
} ww_added_options;

// Adds "--" and the two texts as one word. A later option replaces an earlier one.
void ww_add_option(ww_added_options *added, const char *start, const char *end);
void ww_parse_with(const struct argp *parser, int argc, char **argv, const ww_added_options *added,
                   void *input);

// On standard error.
void ww_warn_of_failed_launch(const ww_prepared_launch *launch);

// For a command with no what-ifs: the settings are only those of a launch that has no profile.
extern const struct argp ww_launch_question_argp;

void ww_question_free(ww_question *question);

#endif
