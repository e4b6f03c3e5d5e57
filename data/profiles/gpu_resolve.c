#include "data/profiles/gpu_resolve.h"

#include "data/profiles/profile_reader.h"

typedef struct device_search {
    bool is_found;
    bool is_settled;
    ww_device device;
} device_search;

// Stops at the first launch that ran, since a failed one has no clocks.
static bool take_device(const ww_profile *profile, void *context, ww_error *error)
{
    (void)error;
    device_search *search = context;
    search->is_settled = profile->device.clock_mhz > 0;
    if (!search->is_found || search->is_settled) {
        search->device = profile->device;
    }
    search->is_found = true;
    return !search->is_settled;
}

static bool read_device(const char *path, ww_device *device, ww_error *error)
{
    device_search search = {0};
    if (!ww_read_profiles(path, NULL, take_device, &search, error) && !search.is_settled) {
        return false;
    }
    *device = search.device;
    return search.is_found ||
           ww_fail_at(error, path, 0, "this is neither a GPU file nor a profile with a launch");
}

bool ww_gpu_resolve_record(const char *text, ww_gpu_record *record, ww_error *error)
{
    return ww_catalogue_resolve(text, read_device, record, error);
}

bool ww_gpu_resolve(const char *text, ww_gpu *gpu, ww_error *error)
{
    ww_gpu_record record;
    if (!ww_gpu_resolve_record(text, &record, error)) {
        return false;
    }
    *gpu = record.figures.gpu;
    return true;
}

bool ww_gpu_of_device(const ww_device *device, ww_gpu *gpu, ww_error *error)
{
    ww_gpu_record record;
    if (!ww_catalogue_device(device, read_device, &record, error)) {
        return false;
    }
    *gpu = record.figures.gpu;
    return true;
}
