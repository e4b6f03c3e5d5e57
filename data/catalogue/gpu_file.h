// A GPU with the source of each figure, and the file that holds one. See docs/gpus.md.
#ifndef WW_DATA_CATALOGUE_GPU_FILE_H
#define WW_DATA_CATALOGUE_GPU_FILE_H

#include "model/question/knobs.h"

enum { WW_GPU_FILE_FORMAT = 1 };

typedef enum ww_gpu_figure {
#define GPU_KNOB(field, unit, low, high, ...) WW_FIGURE_##field,
#include "model/question/knobs_gpu.def"
#undef GPU_KNOB
    WW_GPU_FIGURE_COUNT
} ww_gpu_figure;

typedef struct ww_figure_origin {
    ww_basis basis;
    char source[200];     // "" until a file gives the figure
    char measured_on[64]; // a catalogue name, or ""
} ww_figure_origin;

typedef struct ww_gpu_record {
    ww_scenario figures; // its gpu is the GPU; a scenario is what knobs address
    ww_figure_origin origins[WW_GPU_FIGURE_COUNT];
} ww_gpu_record;

// "measured", "published" and "estimated", by ww_basis.
extern const char *const ww_basis_names[3];

// The knob gpu.KEY, which has the figure's unit, range and help.
const ww_knob *ww_gpu_figure_knob(ww_gpu_figure figure);
// Its key in a GPU file.
const char *ww_gpu_figure_key(ww_gpu_figure figure);
double ww_gpu_figure_value(const ww_gpu_record *record, ww_gpu_figure figure);

// Reads one file over the record, which holds its base already. `text` is NULL for a file on disk.
bool ww_apply_gpu_file(const char *path, const char *text, ww_gpu_record *record, ww_error *error);

// What can be learnt of a file without its base.
typedef struct ww_gpu_heading {
    char base[1024];
    long base_line;
    char device_names[256]; // separated by commas
    char variants[128];     // patterns of the words that may stand beside a name, such as 80GB
    int sm_count;           // or WW_UNSET
    bool is_profile;        // an INI profile and no GPU file
} ww_gpu_heading;

bool ww_read_gpu_heading(const char *path, const char *text, ww_gpu_heading *heading,
                         ww_error *error);

#endif
