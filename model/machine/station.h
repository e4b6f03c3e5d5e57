// The shared units that warps queue for.
#ifndef WW_MODEL_MACHINE_STATION_H
#define WW_MODEL_MACHINE_STATION_H

#include <stdbool.h>

typedef enum ww_station {
#define WW_STATION(id, key, title, owner) WW_STATION_##id,
#include "model/machine/stations.def"
#undef WW_STATION
    WW_STATION_COUNT
} ww_station;

// Whether the whole GPU has one, and not each SM its own.
static inline bool ww_station_is_shared(ww_station station)
{
    enum { SM, GPU };
    static const bool is_shared[WW_STATION_COUNT] = {
#define WW_STATION(id, key, title, owner) (owner) == GPU,
#include "model/machine/stations.def"
#undef WW_STATION
    };
    return is_shared[station];
}

// A key is for JSON and the database; a title is for people.
typedef struct ww_label {
    const char *key;
    const char *title;
} ww_label;

extern const ww_label ww_station_labels[WW_STATION_COUNT];

#endif
