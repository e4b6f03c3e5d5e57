// Turns a name, a file or a profile's attributes into a GPU.
#ifndef WW_DATA_CATALOGUE_GPU_CATALOGUE_H
#define WW_DATA_CATALOGUE_GPU_CATALOGUE_H

#include "data/catalogue/gpu_file.h"
#include "model/base/error.h"
#include "model/kernel/profile.h"
#include "model/machine/gpu.h"

// Gives the GPU of a file that is no GPU file, but a profile.
typedef bool ww_device_reader(const char *path, ww_device *device, ww_error *error);

// A file's base and a device's name may each be a catalogue name or another file.
bool ww_catalogue_resolve(const char *text, ww_device_reader *read_device, ww_gpu_record *record,
                          ww_error *error);
bool ww_catalogue_device(const ww_device *device, ww_device_reader *read_device,
                         ww_gpu_record *record, ww_error *error);

#endif
