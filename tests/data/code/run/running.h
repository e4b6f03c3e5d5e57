// What the executor's tests share: a launch of a listing, and its run.
#ifndef WW_TESTS_RUNNING_H
#define WW_TESTS_RUNNING_H

#include <stdio.h>

#include "data/catalogue/gpu_catalogue.h"
#include "data/code/run/run.h"
#include "data/io/values.h"
#include "tests/support/testing.h"

// Its arguments last until the next call.
static inline ww_run_request request_of(const ww_listing *listing, const char *grid,
                                        const char *block, const char *arguments)
{
    static ww_gpu_record record;
    static ww_arguments parsed;
    ww_error error;
    ww_run_request request = {listing, &parsed, &record.figures.gpu, .regs = 32,
                              .smem_static_bytes = 8192};
    ww_arguments_free(&parsed);
    require((request.gpu->sm_count > 0 || ww_catalogue_resolve("a100", NULL, &record, &error)) &&
                ww_arguments_parse(arguments, NULL, &parsed, &error) &&
                ww_parse_shape(grid, request.grid, &error) &&
                ww_parse_shape(block, request.block, &error),
            "%s", error.message);
    return request;
}

// The last two runs stay.
static inline const ww_run *run_of(ww_run_request request)
{
    static ww_run runs[2];
    static int count;
    ww_run *run = &runs[count++ % 2];
    ww_error error;
    ww_run_free(run);
    require(ww_run_kernel(&request, run, &error), "%s", error.message);
    return run;
}

static inline const char *notes_of(const ww_run *run)
{
    static char text[WW_MAX_RUN_NOTES * (WW_RUN_NOTE_BYTES + 1)];
    for (int i = 0, used = 0; i < run->note_count; i++) {
        used += snprintf(text + used, sizeof text - used, "%s\n", run->notes[i].text);
    }
    return text;
}

static inline const char *write_words(const char *name, const void *data, size_t bytes)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, bytes, file) == bytes && fclose(file) == 0, "cannot write %s",
            path);
    return path;
}

// The text lasts until the next call.
__attribute__((format(printf, 1, 2))) static inline const char *formatted(const char *format, ...)
{
    static char text[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return text;
}

#endif
