// The shared units that warps queue for.
#ifndef WW_MODEL_MACHINE_STATION_H
#define WW_MODEL_MACHINE_STATION_H

typedef enum ww_station {
#define WW_STATION(id, key, title, owner) WW_STATION_##id,
#include "model/machine/stations.def"
#undef WW_STATION
    WW_STATION_COUNT
} ww_station;

// A key is for JSON and the database; a title is for people.
typedef struct ww_label {
    const char *key;
    const char *title;
} ww_label;

extern const ww_label ww_station_labels[WW_STATION_COUNT];

#endif
