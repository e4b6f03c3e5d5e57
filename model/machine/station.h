// The shared units that warps queue for.
#ifndef WW_MODEL_MACHINE_STATION_H
#define WW_MODEL_MACHINE_STATION_H

typedef enum ww_station {
    WW_STATION_ISSUE,
    WW_STATION_FP32,
    WW_STATION_INTEGER,
    WW_STATION_FP64,
    WW_STATION_SPECIAL,
    WW_STATION_TENSOR,
    WW_STATION_LSU,
    WW_STATION_L1, // L1 and shared memory: one data array
    WW_STATION_L2,
    WW_STATION_DRAM,
    WW_STATION_ATOMICS,
    WW_STATION_COUNT
} ww_station;

// A key is for JSON and the database; a title is for people.
typedef struct ww_label {
    const char *key;
    const char *title;
} ww_label;

extern const ww_label ww_station_labels[WW_STATION_COUNT];

#endif
