// Typed text, read as a value of every knob, as a shape and as a GPU's name.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "data/catalogue/gpu_names.h"
#include "data/io/values.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text) {
        return 0;
    }
    ww_error error;
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        double value;
        if (ww_parse_knob_value(knob, text, &value, &error) &&
            !(value >= knob->low && value <= knob->high)) {
            abort();
        }
    }
    long long shape[3];
    if (ww_parse_shape(text, shape, &error) && shape[0] * shape[1] * shape[2] < 1) {
        abort();
    }
    if (!ww_find_gpu_entry(text)) {
        ww_fail_unknown_gpu(text, &error);
    }
    free(text);
    return 0;
}
