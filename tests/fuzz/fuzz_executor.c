// A line of arguments, then an instruction or a label on each line: parsed, and run.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/catalogue/gpu_catalogue.h"
#include "data/code/run/run.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The addresses are added here, since few changed texts would keep them in order.
static char *numbered(char *rest)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    for (unsigned address = 0; rest;) {
        const char *line = strsep(&rest, "\n");
        if (*line && !strchr(line, ':')) {
            fprintf(out, "/*%04x*/", WW_INSTRUCTION_BYTES * address++);
        }
        fprintf(out, "%s\n", line);
    }
    fclose(out);
    return text;
}

static void check(const ww_run *run)
{
    for (int at = 0; at < run->counters.count; at++) {
        const double *counter = run->counters.of[at];
        const double most = counter[WW_THREADS] * (1 + WW_SLACK);
        if (!(counter[WW_EXECUTIONS] <= most && counter[WW_THREADS_ON] <= most &&
              counter[WW_SECTORS] >= 0 && isfinite(most))) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static ww_gpu_record record;
    static ww_arguments arguments;
    static ww_run run;
    ww_error error;
    if (record.figures.gpu.sm_count == 0 && !ww_catalogue_resolve("a100", NULL, &record, &error)) {
        abort();
    }
    char *copy = strndup((const char *)data, size);
    char *rest = copy;
    const char *first = strsep(&rest, "\n");
    char *text = numbered(rest);
    ww_listing listing = {0};
    if (!strcasestr(first, "file") && ww_arguments_parse(first, NULL, &arguments, &error) &&
        ww_listing_parse(text, &listing, &error)) {
        const ww_run_request request = {&listing,
                                        &arguments,
                                        &record.figures.gpu,
                                        {2, 1, 1},
                                        {20, 2, 1},
                                        .regs = 32,
                                        .smem_static_bytes = 1024,
                                        .unknown_trips = size % 3 ? 0 : 100,
                                        .budget_share = 2e-5,
                                        .checks_shared = size % 2};
        if (ww_run_kernel(&request, &run, &error)) {
            check(&run);
        }
        ww_run_free(&run);
    }
    ww_arguments_free(&arguments);
    ww_listing_free(&listing);
    free(text);
    free(copy);
    return 0;
}
