// One result file of the microbenchmark suite, and the queue model on any graph that it holds.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "explore/accuracy/trials.h"
#include "explore/accuracy/validation.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text) {
        return 0;
    }
    ww_suite_point point;
    ww_error error;
    ww_validation validation = {0};
    if (ww_read_suite_point("point.ini", text, &point, &error) &&
        !ww_try_graphs(&point, 1, &(ww_gpu){.launch_overhead_us = 2}, &validation, &error)) {
        abort();
    }
    if (validation.count > 0 && !isfinite(validation.outcomes->blind_us / point.time_us)) {
        abort();
    }
    ww_validation_free(&validation);
    ww_suite_point_free(&point);
    free(text);
    return 0;
}
