// Finds the catalogue's entry for a name as a person, a compiler or a driver writes it.
#ifndef WW_DATA_CATALOGUE_GPU_NAMES_H
#define WW_DATA_CATALOGUE_GPU_NAMES_H

#include "data/catalogue/gpu_file.h"
#include "data/io/embedded.h"

enum { WW_GPU_NAME_BYTES = 64 };

// The entries in order of name: start with NULL and go on until NULL comes back.
const ww_embedded_file *ww_next_gpu_entry(const ww_embedded_file *entry);

void ww_gpu_entry_name(const ww_embedded_file *entry, char name[WW_GPU_NAME_BYTES]);
bool ww_gpu_entry_is_architecture(const ww_embedded_file *entry);

// "H100", "NVIDIA GeForce RTX 3090", "A100-SXM4-40GB MIG 1g.5gb", "sm_90a", "8.6"; or NULL.
const ww_embedded_file *ww_find_gpu_entry(const char *name);

// The newest architecture that is no newer than that compute capability, or NULL.
const ww_embedded_file *ww_find_architecture_entry(int cc_major, int cc_minor);

// Always false. The error names the nearest entry.
bool ww_fail_unknown_gpu(const char *name, ww_error *error);

#endif
