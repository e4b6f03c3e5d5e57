// A sweep file, read in a folder of its own. It is named like a profile, for patterns to find.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "explore/sweep/sweep_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char folder[] = "/tmp/warpwise-fuzz-XXXXXX";
static char path[sizeof folder + 16];

static void remove_folder(void)
{
    unlink(path);
    rmdir(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!path[0]) {
        if (!mkdtemp(folder)) {
            abort();
        }
        snprintf(path, sizeof path, "%s/stencil.ini", folder);
        atexit(remove_folder);
    }
    // Without a slash, no path or pattern in it leads to the files of other folders.
    if (memchr(data, '/', size)) {
        return 0;
    }
    FILE *file = fopen(path, "w");
    if (!file) {
        abort();
    }
    fwrite(data, 1, size, file);
    fclose(file);
    static ww_space space;
    ww_study study = {0};
    ww_error error = {""};
    if (!ww_read_sweep_file(path, &study, &space, &error) && !strstr(error.message, path)) {
        abort();
    }
    ww_study_free(&study);
    ww_space_free(&space);
    return 0;
}
