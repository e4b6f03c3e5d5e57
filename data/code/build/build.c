#include "data/code/build/build.h"

#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

ww_build *ww_build_list_add(ww_build_list *list, const char *entry, size_t entry_length)
{
    ww_build *builds = reallocarray(list->builds, list->count + 1, sizeof *builds);
    if (!builds) {
        return NULL;
    }
    list->builds = builds;
    builds[list->count] = (ww_build){.entry = strndup(entry, entry_length),
                                     .architecture = WW_UNSET,
                                     .regs = WW_UNSET,
                                     .spill_store_bytes = WW_UNSET,
                                     .spill_load_bytes = WW_UNSET,
                                     .symbol = WW_UNSET};
    return builds[list->count].entry ? &builds[list->count++] : NULL;
}

void ww_build_free(ww_build *build)
{
    free(build->entry);
    free(build->path);
    free(build->layout);
    free(build->jump_tables.data);
    free(build->constants.data);
    free(build->code.data);
    free(build->spill_offsets);
    *build = (ww_build){0};
}

void ww_build_list_free(ww_build_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        ww_build_free(&list->builds[i]);
    }
    free(list->builds);
    *list = (ww_build_list){0};
}
