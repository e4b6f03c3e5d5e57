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

void ww_question_free(ww_question *question);

#endif
