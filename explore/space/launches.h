// Turns a profile file and a selection into launches that are ready for ww_evaluate.
#ifndef WW_EXPLORE_SPACE_LAUNCHES_H
#define WW_EXPLORE_SPACE_LAUNCHES_H

#include "data/profiles/profile_reader.h"
#include "explore/space/space.h"

// All zero selects every launch, anchored.
typedef struct ww_selection {
    const char *launch; // IDs, with commas between; or NULL
    const char *kernel; // part of a name, in any case; or NULL
    ww_mode mode;
    ww_read_options read;
    const ww_space *space;         // its model.NAME settings hold for anchoring too; or NULL
    struct ww_code_question *code; // or NULL: see code_question.h
    bool may_select_none;          // of one file among several
} ww_selection;

// --launch, --kernel, --blind, --decimal and --code, by name. The selection borrows the text.
bool ww_is_selection_option(const char *name);
bool ww_selection_take_option(ww_selection *selection, const char *name, const char *text,
                              ww_error *error);

// The launch lasts for the call. On false, reading stops with that error.
typedef bool ww_launch_visitor(const ww_prepared_launch *launch, void *context, ww_error *error);

// Streams the selected launches in the file's order, failed ones too. It is an error, which says
// what the file holds, to select none. With a NULL path, the one launch is made from the
// selection's code.
bool ww_visit_launches(const char *path, const ww_selection *selection, ww_launch_visitor *visit,
                       void *context, ww_error *error);

// For a profile that is already in memory. The launch owns a copy of its text. False only for want
// of memory or a failed build.
bool ww_launch_prepare(const ww_profile *profile, const ww_selection *selection,
                       ww_prepared_launch *launch, ww_error *error);
// Appends to a list that starts all zero. Free it after a failure too.
bool ww_load_launches(const char *path, const ww_selection *selection, ww_launch_list *list,
                      ww_error *error);
#endif
