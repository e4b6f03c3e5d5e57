// Puts what a profile recorded of its GPU over a catalogue entry.
#ifndef WW_DATA_CATALOGUE_GPU_DEVICE_H
#define WW_DATA_CATALOGUE_GPU_DEVICE_H

#include "data/catalogue/gpu_file.h"
#include "model/kernel/profile.h"

// Fails for an attribute that no GPU could have.
bool ww_apply_device(const ww_device *device, ww_gpu_record *record, ww_error *error);

#endif
