// Finds Nsight Compute's metrics by name and unit. The table is metrics.def.
#ifndef WW_DATA_PROFILES_NCU_METRICS_H
#define WW_DATA_PROFILES_NCU_METRICS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum ww_metric {
#define WW_METRIC(id, ...) M_##id,
#define WW_COUNTED(id, ...) M_##id,
#define WW_STALLED(id, ...) M_STALL_##id,
#include "data/profiles/ncu/metrics.def"
#undef WW_METRIC
#undef WW_COUNTED
#undef WW_STALLED
    M_COUNT,
    M_FIRST_TEXT = M_DEVICE_NAME // the metrics before it are numbers
} ww_metric;

typedef enum ww_quantity {
    WW_QUANTITY_WHOLE,
    WW_QUANTITY_REAL,
    WW_QUANTITY_BYTES,
    WW_QUANTITY_PERCENT, // read as a share, 0 to 1
    WW_QUANTITY_TIME,    // read in seconds
    WW_QUANTITY_RATE,    // read as so many a second
    WW_QUANTITY_TEXT,
    WW_QUANTITY_HEADING
} ww_quantity;

typedef enum ww_metric_role { WW_ROLE_SPARE, WW_ROLE_ASKED, WW_ROLE_ALL_ASKED } ww_metric_role;

enum { WW_MAX_METRIC_NAMES = 6 };

typedef struct ww_metric_info {
    ww_quantity quantity;
    ww_metric_role role;
    const char *names[WW_MAX_METRIC_NAMES];
} ww_metric_info;

extern const ww_metric_info ww_metrics[M_COUNT];

// A metric as one file names it.
typedef struct ww_metric_use {
    ww_metric metric;
    int rank;     // which of its names
    double scale; // to the base unit; NaN where the unit does not suit the metric
} ww_metric_use;

// False for a name that is not read. Headings are found only where `with_headings` is set.
bool ww_find_metric(const char *name, const char *unit, bool with_headings, ww_metric_use *use);

#endif
