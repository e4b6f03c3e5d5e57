// Turns a name, a GPU file or a profile into a GPU.
#ifndef WW_DATA_PROFILES_GPU_RESOLVE_H
#define WW_DATA_PROFILES_GPU_RESOLVE_H

#include "data/catalogue/gpu_catalogue.h"

// A catalogue name ("H100"), an architecture ("sm_86", "8.6"), a GPU file, or a profile taken on
// the GPU that is meant.
bool ww_gpu_resolve(const char *text, ww_gpu *gpu, ww_error *error);

// The same, with the source of each figure. data/catalogue/gpu_names.h lists the catalogue.
bool ww_gpu_resolve_record(const char *text, ww_gpu_record *record, ww_error *error);

// The recorded attributes and clocks, over the catalogue entry of that name, over its architecture.
bool ww_gpu_of_device(const ww_device *device, ww_gpu *gpu, ww_error *error);

#endif
