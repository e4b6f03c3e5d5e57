// A file is read as a T1 problem and as a tuner's timings, and its variants are listed.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "explore/tune/measured.h"
#include "explore/tune/t1.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_COMBINATIONS = 4096 };

static void list_variants(const ww_problem *problem)
{
    double combinations = 1;
    const char *name = NULL;
    const json_t *values = NULL;
    json_object_foreach(problem->axes, name, values)
    {
        combinations *= (double)json_array_size(values);
    }
    static ww_variants variants;
    ww_error error;
    if (combinations <= MOST_COMBINATIONS && ww_variants_of(problem, &variants, &error)) {
        ww_call call;
        int dynamic_bytes = 0;
        ww_variant_call(&variants, variants.count - 1, &call, &dynamic_bytes, &error);
        ww_variants_builds(&variants);
    }
    ww_variants_free(&variants);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const source = "data/examples/tuning/transpose.cu";
    const int file = memfd_create("input", 0);
    if (write(file, data, size) != (ssize_t)size) {
        abort();
    }
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    for (int is_t1 = 0; is_t1 < 2; is_t1++) {
        ww_problem problem = {.source = {.paths = &source, .path_count = 1}};
        ww_timings timings = {0};
        size_t budget = 0;
        ww_error error;
        if (is_t1 ? ww_read_t1(path, &problem, &budget, &error)
                  : ww_read_timings(path, &problem, &timings, &error) &&
                        ww_problem_set(&problem, "grid=64/TILE", &error) &&
                        ww_problem_set(&problem, "block=32", &error)) {
            list_variants(&problem);
        }
        ww_timings_free(&timings);
        ww_problem_free(&problem);
    }
    close(file);
    return 0;
}
