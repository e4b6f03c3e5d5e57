#include "explore/advice/paste.h"

#include <stdio.h>
#include <string.h>

#include "explore/space/legality.h"
#include "explore/space/reruns.h"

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
    const ww_limits *limits = &point->launch->profile.limits;
    const ww_spill_ladder *ladder = point->launch->profile.ladder;
    if (ladder && ladder->is_of_ptx) {
        ADD_LINE(state, "kernel", "in place of any .maxntid, .minnctapersm or .maxnreg",
                 ".maxnreg %d", prediction->regs_cap);
        return;
    }
    // Real builds were made with a plain cap, and bounds may compile to other code.
    if (!ladder && bounds_give_cap(point)) {
        ADD_LINE(state, "kernel", "in place of any bounds that it has", "__launch_bounds__(%d, %d)",
                 prediction->needs.threads, prediction->occupancy.blocks_per_sm);
    } else {
        ADD_LINE(state, "kernel", "in place of any bounds that it has", "__maxnreg__(%d)",
                 prediction->regs_cap);
    }
    if (!limits->has_own_cap) {
        ADD_LINE(state, "compiler", "or this, for a kernel without bounds", "-maxrregcount=%d",
                 prediction->regs_cap);
    }
}

typedef struct extents_text {
    char text[72];
} extents_text;

static extents_text extents_text_of(long long x, long long y, long long z)
{
    extents_text extents;
    snprintf(extents.text, sizeof extents.text,
             z > 1   ? "dim3(%lld, %lld, %lld)"
             : y > 1 ? "dim3(%lld, %lld)"
                     : "%lld",
             x, y, z);
    return extents;
}

static void add_macro_line(paste *state, const ww_spill_ladder *ladder, const ww_shape *shape)
{
    const char *const *macros = ladder->macros;
    if (macros[1] && strcmp(macros[0], macros[1]) != 0) {
        ADD_LINE(state, "compiler", "", "-D%.60s=%d -D%.60s=%d", macros[0], shape->block[0],
                 macros[1], shape->block[1]);
    } else {
        ADD_LINE(state, "compiler", "", "-D%.128s=%d", macros[0],
                 macros[1] ? shape->block[0] : ladder->block_threads);
    }
}

// What is left for the user to check.
static const char *note_of_shape(const ww_point *point, bool has_macro)
{
    if (ww_is_shown_by_run(point->launch, &point->scenario)) {
        return "a run wrote the same places from the same inputs; test the result";
    }
    if (has_macro) {
        return "if the code allows this size: a tree reduction needs a power of two";
    }
    return point->launch->profile.limits.has_code
               ? ""
               : "if it indexes by blockIdx * blockDim + threadIdx";
}

static void add_launch_lines(paste *state, const ww_point *point, bool sets_smem, int dynamic_bytes)
{
    const ww_prepared_launch *launch = point->launch;
    const ww_shape own = ww_shape_of(launch, NULL);
    const ww_shape shape = ww_shape_of(launch, &point->scenario.config);
    const bool sets_block = memcmp(own.block, shape.block, sizeof own.block) != 0;
    if (ww_is_same_shape(&own, &shape) && !sets_smem) {
        return;
    }
    const ww_spill_ladder *ladder = ww_ladder_for(launch, &point->scenario);
    const bool has_macro = ladder && ladder->macros[0];
    if (sets_block && has_macro) {
        add_macro_line(state, ladder, &shape);
    }
    char smem[16] = "";
    if (dynamic_bytes > 0) {
        snprintf(smem, sizeof smem, ", %d", dynamic_bytes);
    }
    const extents_text grid = extents_text_of(shape.grid[0], shape.grid[1], shape.grid[2]);
    ADD_LINE(state, "launch", ww_is_same_shape(&own, &shape) ? "" : note_of_shape(point, has_macro),
             "<<<%.64s, %.64s%s>>>", shape.grid[0] > 0 ? grid.text : "grid",
             extents_text_of(shape.block[0], shape.block[1], shape.block[2]).text, smem);
}

int ww_paste_lines(const ww_point *point, ww_paste_line lines[WW_MAX_PASTE_LINES])
{
    paste state = {lines, 0};
    const ww_prediction *after = &point->prediction;
    const ww_prediction *before = &point->launch->prepared.baseline;
    const ww_config *config = &point->scenario.config;
    // An execution policy rewrites the kernel, and no line does that.
    if (!after->launchable || config->policy.execution != WW_EXECUTION_BLOCK ||
        ww_legality_of(point->launch, &point->scenario).kind != WW_LEGAL) {
        return 0;
    }
    const bool sets_cap =
        ww_ladder_for(point->launch, &point->scenario)
            ? ww_other_build(point->launch, &point->scenario) > 0
            : config->regs_cap != WW_UNSET && after->needs.regs != before->needs.regs;
    if (sets_cap) {
        add_register_lines(&state, point);
    }
    const int static_bytes = ww_max_int(point->launch->profile.launch.smem_static_bytes, 0);
    const int added_bytes = ww_smem_added_bytes(point->launch, &point->scenario);
    const bool sets_smem = config->smem_bytes == WW_UNSET
                               ? added_bytes > 0
                               : config->smem_bytes != before->needs.smem_bytes;
    const int dynamic_bytes = config->smem_bytes == WW_UNSET
                                  ? point->launch->profile.launch.smem_dynamic_bytes + added_bytes
                                  : config->smem_bytes - static_bytes;
    add_launch_lines(&state, point, sets_smem, dynamic_bytes);
    if (sets_smem && after->needs.smem_bytes > DEFAULT_SMEM_LIMIT_BYTES) {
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
