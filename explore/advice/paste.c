#include "explore/advice/paste.h"

#include <stdio.h>

// A kernel must ask for more dynamic shared memory than this.
enum { DEFAULT_SMEM_LIMIT_BYTES = 48 * 1024 };

typedef struct paste {
    ww_paste_line *lines;
    int count;
} paste;

static char *next_line(paste *state, const char *place, const char *note)
{
    ww_paste_line *line = &state->lines[state->count++];
    *line = (ww_paste_line){.place = place, .note = note};
    return line->code;
}

#define ADD_LINE(state, place, note, ...)                                                          \
    snprintf(next_line(state, place, note), sizeof((ww_paste_line *)0)->code, __VA_ARGS__)

// The compiler takes as many registers as the bounds allow, so they equal a cap only at the top of
// an occupancy step, or where the kernel needs no more.
static bool bounds_give_cap(const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    ww_block_needs more = prediction->needs;
    more.regs++;
    return prediction->needs.regs >= point->launch->prepared.registers.regs_needed ||
           ww_occupancy_of(&point->scenario.gpu, &more).blocks_allowed[WW_LIMIT_REGISTERS] <
               prediction->occupancy.blocks_per_sm;
}

static void add_register_lines(paste *state, const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_gpu *gpu = &point->scenario.gpu;
    if (gpu->vendor == WW_VENDOR_AMD) {
        ADD_LINE(state, "kernel", "", "__attribute__((amdgpu_num_vgpr(%d)))", prediction->regs_cap);
        return;
    }
    // Real builds were made with a plain cap, and bounds may compile to other code.
    const ww_register_model *registers = &point->launch->prepared.registers;
    if (bounds_give_cap(point) &&
        !(registers->ladder && prediction->needs.regs < registers->regs_needed)) {
        ADD_LINE(state, "kernel", "in place of any bounds that it has", "__launch_bounds__(%d, %d)",
                 prediction->needs.threads, prediction->occupancy.blocks_per_sm);
    } else {
        ADD_LINE(state, "kernel", "in place of any bounds that it has", "__maxnreg__(%d)",
                 prediction->regs_cap);
    }
    ADD_LINE(state, "compiler", "or this, for a kernel without bounds", "-maxrregcount=%d",
             prediction->regs_cap);
}

static void add_launch_line(paste *state, const ww_point *point, int dynamic_bytes)
{
    const ww_prediction *prediction = &point->prediction;
    const int threads = prediction->needs.threads;
    const int width = ww_block_width(point->launch, &point->scenario.config);
    char block[48];
    if (width < threads && threads % width == 0) {
        snprintf(block, sizeof block, "dim3(%d, %d)", width, threads / width);
    } else {
        snprintf(block, sizeof block, "%d", threads);
    }
    char smem[16] = "";
    if (dynamic_bytes > 0) {
        snprintf(smem, sizeof smem, ", %d", dynamic_bytes);
    }
    ADD_LINE(state, "launch", "the grid as a count of blocks", "<<<%lld, %s%s>>>",
             (long long)prediction->grid_blocks, block, smem);
}

int ww_paste_lines(const ww_point *point, ww_paste_line lines[WW_MAX_PASTE_LINES])
{
    paste state = {lines, 0};
    const ww_prediction *after = &point->prediction;
    const ww_prediction *before = &point->launch->prepared.baseline;
    const ww_config *config = &point->scenario.config;
    // An execution policy rewrites the kernel, and no line does that.
    if (!after->launchable || config->policy.execution != WW_EXECUTION_BLOCK) {
        return 0;
    }
    if (after->needs.regs != before->needs.regs) {
        add_register_lines(&state, point);
    }
    const int static_bytes = ww_max_int(point->launch->profile.launch.smem_static_bytes, 0);
    const bool sets_smem =
        config->smem_bytes != WW_UNSET && config->smem_bytes != before->needs.smem_bytes;
    const int dynamic_bytes = config->smem_bytes == WW_UNSET
                                  ? point->launch->profile.launch.smem_dynamic_bytes
                                  : config->smem_bytes - static_bytes;
    if (after->needs.threads != before->needs.threads || config->block_width != WW_UNSET ||
        after->grid_blocks != before->grid_blocks || (sets_smem && dynamic_bytes >= 0)) {
        add_launch_line(&state, point, dynamic_bytes);
    }
    if (sets_smem && dynamic_bytes < 0) {
        ADD_LINE(&state, "kernel", "", "// shrink the __shared__ arrays from %d to %d bytes",
                 static_bytes, config->smem_bytes);
    } else if (sets_smem && config->smem_bytes > DEFAULT_SMEM_LIMIT_BYTES) {
        ADD_LINE(&state, "host", "",
                 "cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, %d);",
                 dynamic_bytes);
    }
    if (config->carveout_bytes != WW_UNSET &&
        after->occupancy.carveout_bytes != before->occupancy.carveout_bytes) {
        // The driver rounds a percentage up to the next size that the SM has.
        ADD_LINE(
            &state, "host", "",
            "cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, %d);",
            (int)(100 * ww_ratio(after->occupancy.carveout_bytes,
                                 point->scenario.gpu.smem_per_sm_bytes)));
    }
    return state.count;
}
