// What the profile readers' targets share: each launch that is read must hold sane values, be
// written as INI, and get a finite prediction or a reason.
#ifndef WW_TESTS_PROFILE_TARGET_H
#define WW_TESTS_PROFILE_TARGET_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "data/profiles/profile_writer.h"
#include "explore/space/launches.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_entry(const ww_profile_entry *entry, void *unused)
{
    if (!entry->text && !(entry->number >= 0 && isfinite(entry->number))) {
        abort();
    }
}

static void check_prediction(ww_profile profile)
{
    if (strchr(profile.device.name, '/')) { // a GPU may be named by a path
        profile.device.name[0] = '\0';
    }
    ww_prepared_launch launch;
    ww_error error;
    if (!ww_launch_prepare(&profile, &(ww_selection){0}, &launch, &error)) {
        abort();
    }
    if (!launch.profile.problem) {
        ww_prediction prediction;
        ww_config config;
        ww_config_init(&config);
        ww_evaluate(&launch.prepared, &launch.gpu, &config, &prediction);
        if (prediction.occupancy.blocks_per_sm > 0 && !isfinite(prediction.time_us)) {
            abort();
        }
    }
    ww_launch_free(&launch);
}

typedef struct tally {
    int launches;
    bool predicts; // for one input in eight, since it is far slower than reading
} tally;

static bool check_launch(const ww_profile *profile, void *context, ww_error *error)
{
    tally *seen = context;
    ww_list_profile(profile, check_entry, NULL);
    if (seen->launches++ == 0 && seen->predicts) {
        check_prediction(*profile);
    }
    return true;
}

static int read_as_profile(const uint8_t *data, size_t size)
{
    if (size >= 3 && memcmp(data, "NVR", 3) == 0) { // ncu's to parse
        return 0;
    }
    int file = memfd_create("profile", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (file < 0 || write(file, data, size) != (ssize_t)size) {
        abort();
    }
    tally seen = {.predicts = size % 8 == 0};
    ww_error error = {""};
    if (ww_read_profiles(path, NULL, check_launch, &seen, &error) ? seen.launches == 0
                                                                  : !*error.message) {
        abort();
    }
    close(file);
    return 0;
}

#endif
