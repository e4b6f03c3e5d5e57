#include "data/profiles/ncu/gathering.h"

#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENOUGH_WHOLE_LAUNCHES = 256,
    MOST_IN_A_SHEET = 1 << 14 // a sheet has 2^20 rows, and a details page over 64 a launch
};

typedef struct ww_held_launch {
    ww_record record;
    char *first_metric;
} held_launch;

static int by_id(const void *a, const void *b)
{
    const ww_record *first = &(*(held_launch *const *)a)->record;
    const ww_record *second = &(*(held_launch *const *)b)->record;
    const int order = strverscmp(ww_record_text(first, M_ID), ww_record_text(second, M_ID));
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

bool ww_gathering_end(ww_gathering *gathering, bool keep)
{
    if (gathering->is_interleaved) {
        qsort((void *)gathering->held, gathering->count, sizeof(held_launch *), by_id);
    }
    for (size_t i = 0; i < gathering->count; i++) {
        held_launch *launch = gathering->held[i];
        keep = keep && ww_reader_emit(gathering->reader, &launch->record);
        ww_record_free(&launch->record);
        free(launch->first_metric);
        free(launch);
    }
    free((void *)gathering->held);
    json_decref(gathering->places);
    *gathering = (ww_gathering){.reader = gathering->reader};
    return keep;
}

// No sorting leaves a launch's registers and its duration in one stretch of rows.
static bool is_in_order(const ww_gathering *gathering)
{
    if (gathering->is_interleaved || gathering->count < ENOUGH_WHOLE_LAUNCHES) {
        return gathering->is_in_order;
    }
    const ww_record *last = &gathering->held[gathering->count - 1]->record;
    return (last->held[M_REGS] && last->held[M_DURATION]) || gathering->count == MOST_IN_A_SHEET;
}

ww_record *ww_gather(ww_gathering *gathering, const char *identity, const char *metric,
                     bool *is_new)
{
    // A launch that starts over is another one: the files were joined, or the IDs deleted.
    const json_t *place = json_object_get(gathering->places, identity);
    held_launch *launch = place ? gathering->held[json_integer_value(place)] : NULL;
    *is_new = !launch || (*metric && strcmp(metric, launch->first_metric) == 0);
    if (!*is_new) {
        gathering->is_interleaved = true;
        return &launch->record;
    }
    if (is_in_order(gathering)) {
        if (!ww_gathering_end(gathering, true)) {
            return NULL;
        }
        gathering->is_in_order = true;
    }
    const size_t count = gathering->count++;
    if ((count & (count - 1)) == 0) {
        gathering->held = XRESIZEVEC(held_launch *, gathering->held, 2 * count + 1);
    }
    launch = gathering->held[count] = XCNEW(held_launch);
    launch->first_metric = xstrdup(metric);
    if (!gathering->is_in_order) {
        gathering->places = gathering->places ? gathering->places : json_object();
        json_object_set_new_nocheck(gathering->places, identity, json_integer((json_int_t)count));
    }
    ww_reader_note_launch(gathering->reader);
    return &launch->record;
}
