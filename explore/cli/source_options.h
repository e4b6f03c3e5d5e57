// --source and its companions, as an argp child, and the report of the builds.
#ifndef WW_CLI_SOURCE_OPTIONS_H
#define WW_CLI_SOURCE_OPTIONS_H

#include <argp.h>
#include <jansson.h>

#include "explore/search/answer.h"
#include "explore/space/code_question.h"
#include "explore/space/launches.h"

typedef struct ww_word_list {
    size_t count;
    char **words;
} ww_word_list;

// It starts all zero, and the parent parser sets `selection` and `code.space`. With --source or
// --args, the selection gets `code`, and ww_visit_launches then takes NULL for no profile.
typedef struct ww_source_arguments {
    ww_selection *selection;
    ww_code_question code;

    ww_word_list paths;
    ww_word_list flags;
    ww_word_list kept;        // what the options' text points into
    const char *macro_values; // or NULL
} ww_source_arguments;

extern const struct argp ww_source_argp;

// What the parser does with an option, for one that a sweep file gives. `arguments` is a
// ww_source_arguments.
bool ww_source_take_option(void *arguments, const char *name, const char *text, ww_error *error);

// Makes --macro the axis `block`, unless the block is set or varied. Call it before loading.
bool ww_source_vary_macro(ww_source_arguments *arguments, ww_error *error);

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
