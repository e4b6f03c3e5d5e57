// Puts each launch's rows together again, where a spreadsheet has sorted an export by metric.
// Launches are held until the table ends, or until it is plain that they come as ncu wrote them.
#ifndef WW_DATA_PROFILES_NCU_GATHERING_H
#define WW_DATA_PROFILES_NCU_GATHERING_H

#include <jansson.h>

#include "data/profiles/reader.h"

// Starts as zeros, but for the reader.
typedef struct ww_gathering {
    ww_reader *reader;
    struct ww_held_launch **held;
    size_t count;
    json_t *places; // in `held`, by identity
    bool is_interleaved;
    bool is_in_order;
} ww_gathering;

// The record for a row that is not of the launch before it; NULL on failure. `identity` is what
// tells launches apart, and `metric` names the row, or is "". A new record is empty.
ww_record *ww_gather(ww_gathering *gathering, const char *identity, const char *metric,
                     bool *is_new);

// Passes on what is held if `keep`, and forgets it. True only when all was passed on.
bool ww_gathering_end(ww_gathering *gathering, bool keep);

#endif
