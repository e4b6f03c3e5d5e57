#include "model/base/nearest.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "model/base/numbers.h"

enum { COMPARED_BYTES = 96 };

static int edit_distance(const char *a, const char *b)
{
    const int a_length = (int)strnlen(a, COMPARED_BYTES);
    const int b_length = (int)strnlen(b, COMPARED_BYTES);
    int row[COMPARED_BYTES + 1] = {0};
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            const bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            const int best = ww_min_int(diagonal + !same, 1 + ww_min_int(row[j], row[j - 1]));
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[b_length];
}

ww_nearest ww_nearest_to(const char *typed)
{
    return (ww_nearest){typed, "", INT_MAX};
}

void ww_nearest_offer(ww_nearest *nearest, const char *name)
{
    // A name that holds the typed text, or is held by it, beats any that merely looks alike.
    const bool holds = strlen(nearest->typed) > 2 && strlen(name) > 2 &&
                       (strcasestr(name, nearest->typed) || strcasestr(nearest->typed, name));
    const int edits = edit_distance(nearest->typed, name);
    const int distance = holds ? ww_min_int(edits * 100, 150 + edits) : edits * 100;
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->name = name;
    }
}
