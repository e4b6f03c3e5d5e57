// --source and its companions by name, as a command line, a sweep file or the library gives them.
#ifndef WW_EXPLORE_SPACE_CODE_OPTIONS_H
#define WW_EXPLORE_SPACE_CODE_OPTIONS_H

#include "explore/space/code_question.h"
#include "explore/space/launches.h"

typedef struct ww_word_list {
    size_t count;
    char **words;
} ww_word_list;

// It starts all zero, and its owner sets `selection` and `code.space`. With --source or
// --args, the selection gets `code`, and ww_visit_launches then takes NULL for no profile.
typedef struct ww_source_arguments {
    ww_selection *selection;
    ww_code_question code;

    ww_word_list paths;
    ww_word_list flags;
    ww_word_list kept;        // what the options' text points into
    bool has_other_path;      // a problem file, or a side of a diff, may name the source
    const char *macro_values; // or NULL
} ww_source_arguments;

bool ww_is_source_option(const char *name);

// `taker` is a ww_source_arguments.
bool ww_source_take_option(void *taker, const char *name, const char *text, ww_error *error);

// After the last use of any launch.
void ww_source_arguments_free(ww_source_arguments *arguments);

#endif
