// --source and its companions, as an argp child, and the report of the builds.
#ifndef WW_CLI_SOURCE_OPTIONS_H
#define WW_CLI_SOURCE_OPTIONS_H

#include <argp.h>
#include <jansson.h>

#include "data/code/build/source.h"
#include "explore/search/answer.h"
#include "explore/space/launches.h"

typedef enum ww_caps_built {
    WW_CAPS_ASKED,  // every one that the space names
    WW_CAPS_PRUNED, // the tops of the occupancy steps, or those named where they are few
    WW_CAPS_EVERY,  // those named or, where none is varied, all
} ww_caps_built;

typedef struct ww_word_list {
    size_t count;
    char **words;
} ww_word_list;

// It starts all zero, and the parent parser sets the first two. With --source, each launch that is
// selected gets its ladder, or a `problem` where its kernel is not in the source.
typedef struct ww_source_arguments {
    ww_selection *selection;
    ww_space *space;
    ww_caps_built caps_built;

    ww_word_list paths;
    ww_word_list flags;
    ww_word_list kept;        // what the options' text points into
    const char *macro_values; // or NULL
    ww_source_options options;
    ww_source *source;
    bool is_profile_assumed;
    int looks_under_cap; // 0, or the cap of a winner that spills
} ww_source_arguments;

extern const struct argp ww_source_argp;

// What the parser does with an option, for one that a sweep file gives. `arguments` is a
// ww_source_arguments.
bool ww_source_take_option(void *arguments, const char *name, const char *text, ww_error *error);

// Makes --macro the axis `block`, unless the block is set or varied. Call it before loading.
bool ww_source_vary_macro(ww_source_arguments *arguments, ww_error *error);

// Appends a launch that is made from the source alone, and warns that it is assumed.
bool ww_source_assume_launch(ww_source_arguments *arguments, ww_launch_list *list, ww_error *error);

// Which spills land in a loop changes from one cap to the next by chance. So where a pruned
// search's winner pays for spills, this builds the few caps under it, and searches again.
bool ww_source_look_under_winner(ww_source_arguments *arguments, ww_launch_list *launches,
                                 size_t top, ww_answer *answer, ww_error *error);

// The table of builds. Without --source, nothing and null.
void ww_print_builds(const ww_source_arguments *arguments);
json_t *ww_builds_json(const ww_source_arguments *arguments);

// After the last use of any launch.
void ww_source_arguments_free(ww_source_arguments *arguments);

#endif
