// An INI file, read as a GPU file over a catalogue entry, and then asked for an occupancy.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "model/machine/occupancy_cliffs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static ww_gpu_record base;
    ww_error error;
    if (base.figures.gpu.sm_count == 0 && !ww_gpu_resolve_record("a100", &base, &error)) {
        abort();
    }
    char *text = strndup((const char *)data, size);
    ww_gpu_record record = base;
    ww_gpu_heading heading;
    if (text && ww_read_gpu_heading("fuzz.ini", text, &heading, &error) &&
        ww_apply_gpu_file("fuzz.ini", text, &record, &error)) {
        ww_block_needs needs = ww_block_needs_of(256, 64);
        needs.smem_bytes = 20000;
        const ww_gpu *gpu = &record.figures.gpu;
        const ww_occupancy occupancy = ww_occupancy_of(gpu, &needs);
        if (!(occupancy.occupancy >= 0 && occupancy.occupancy <= 1) ||
            (ww_cut_needs_to_launch(gpu, &needs) &&
             ww_occupancy_of(gpu, &needs).blocks_per_sm < 1)) {
            abort();
        }
    }
    free(text);
    return 0;
}
