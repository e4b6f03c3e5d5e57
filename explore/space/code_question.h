// What --source, --args and their companions add to a selection of launches: real builds beside a
// profile, a run of the code beside it, or a launch made from the code alone.
#ifndef WW_EXPLORE_SPACE_CODE_QUESTION_H
#define WW_EXPLORE_SPACE_CODE_QUESTION_H

#include "explore/space/build_targets.h"
#include "explore/space/rerunning.h"

// It starts all zero, and borrows what it is given.
typedef struct ww_code_question {
    ww_source_options options; // with no paths, the code is a report's own
    ww_call call;              // its arguments and trips; the rest is filled in
    // With no profile, its gpu, grid, block and smem are taken out, as the launch's own.
    ww_space *space;
    ww_cap_choice caps;
    bool takes_own_cap; // likewise regs, which otherwise is a what-if
    bool may_assume;    // a launch, where there are neither a profile nor arguments
    bool defers_reruns; // until ww_code_rerun, since the space is not yet whole
    bool tries_blocks;  // reruns the usual ones too

    ww_source *source;
    bool is_derived; // there is no profile
    bool is_profile_assumed;
    ww_gpu gpu;       // of such a launch
    ww_error refusal; // likewise
    ww_owned_reruns *reruns;
} ww_code_question;

bool ww_code_has_arguments(const ww_code_question *question);

// Opens the source if it is not open.
bool ww_code_open(ww_code_question *question, ww_error *error);

// A well-known card of the architecture that the open source is for, or an A100.
bool ww_code_default_gpu(const ww_code_question *question, ww_gpu *gpu, ww_error *error);

// The profile of a launch that has none. Free it after a failure too.
bool ww_code_derive(ww_code_question *question, ww_profile *profile, ww_error *error);

// Gives a profile its ladders and what a run adds; or a `problem`, where its kernel is not in the
// source or does not take the arguments.
bool ww_code_amend(ww_code_question *question, const ww_gpu *gpu, ww_profile *profile,
                   ww_error *error);

// Gives a prepared launch its reruns, if there are arguments.
bool ww_code_rerun(ww_code_question *question, ww_prepared_launch *launch, ww_error *error);

// The code and call of one of a launch's reruns, or with NULL its own.
bool ww_code_of_run(const ww_code_question *question, const ww_prepared_launch *launch,
                    const ww_rerun *run, ww_runnable *program, ww_call *call, ww_error *error);

// After the last use of any launch.
void ww_code_question_free(ww_code_question *question);

#endif
