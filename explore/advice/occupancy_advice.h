// Says in sentences what binds a configuration and what to change.
#ifndef WW_EXPLORE_ADVICE_OCCUPANCY_ADVICE_H
#define WW_EXPLORE_ADVICE_OCCUPANCY_ADVICE_H

#include "model/machine/occupancy_cliffs.h"

enum { WW_ADVICE_BYTES = 320, WW_MAX_ADVICE = 16, WW_MAX_FITTING_GPUS = 16 };

typedef struct ww_advice_line {
    bool is_essential; // a short report keeps these
    char text[WW_ADVICE_BYTES];
} ww_advice_line;

typedef struct ww_occupancy_advice {
    ww_occupancy occupancy;
    char summary[WW_ADVICE_BYTES]; // the occupancy and what binds, or why it cannot launch
    int line_count;
    ww_advice_line lines[WW_MAX_ADVICE];

    // The least cut that gives one more block, or that lets it launch.
    bool has_cut;
    ww_block_needs cut;
    // What to paste for that cut where it lowers registers, else what holds the present occupancy.
    char launch_bounds[96];
    char compiler_flag[32]; // "" where there is none

    // Where it cannot launch: the architectures of the same vendor on which it can.
    int fitting_count;
    char fitting_gpus[WW_MAX_FITTING_GPUS][16];
} ww_occupancy_advice;

void ww_advise_on_occupancy(const ww_gpu *gpu, const ww_block_needs *needs,
                            ww_occupancy_advice *advice);

#endif
