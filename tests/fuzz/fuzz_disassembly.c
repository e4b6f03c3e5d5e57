// nvdisasm's text, through loops, trip counts and phases.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/code.h"
#include "data/code/phases.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    const ww_build build = {.spill_store_bytes = WW_UNSET};
    ww_code code = {0};
    ww_error error;
    if (text && ww_code_of(text, &build, &code, &error)) {
        const ww_tally target = {
            .count = {[WW_INSTRUCTIONS] = 5000, [WW_FP32] = 900, [WW_BARRIERS] = 10}};
        ww_code_fit_trips(&code, &target);
        if (!(fabs(ww_code_executed(&code).count[WW_INSTRUCTIONS] - 5000) < 1)) {
            abort();
        }
        ww_hints hints = {0};
        ww_phases_of(&code.listing, &code.flow, code.runs,
                     &(ww_launch){.regs = 64, .smem_static_bytes = 1024}, &hints);
        if (hints.phase_count < 1 || hints.phase_count > WW_MAX_PHASES) {
            abort();
        }
    }
    ww_code_free(&code);
    free(text);
    return 0;
}
