// --source and its companions, as an argp child, and the report of the builds.
#ifndef WW_CLI_SOURCE_OPTIONS_H
#define WW_CLI_SOURCE_OPTIONS_H

#include <argp.h>
#include <jansson.h>

#include "explore/search/answer.h"
#include "explore/space/code_options.h"

extern const struct argp ww_source_argp;

// Makes --macro the axis `block`, unless the block is set or varied. Call it before loading.
bool ww_source_vary_macro(ww_source_arguments *arguments, ww_error *error);

// Which spills land in a loop changes from one cap to the next by chance. So where a pruned
// search's winner pays for spills, this builds the few caps under it, and searches again.
bool ww_source_look_under_winner(ww_source_arguments *arguments, ww_launch_list *launches,
                                 size_t top, ww_answer *answer, ww_error *error);

// The table of builds. Without --source, nothing and null.
void ww_print_builds(const ww_source_arguments *arguments);
json_t *ww_builds_json(const ww_source_arguments *arguments);

#endif
