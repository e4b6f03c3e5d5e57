#include "explore/space/build_targets.h"

#include <stdlib.h>
#include <string.h>

static void add_cap(ww_build_targets *lists, int cap)
{
    cap = ww_min_int(cap, WW_MOST_REGS);
    for (size_t i = 0; i < lists->targets.cap_count; i++) {
        if (lists->caps[i] == cap) {
            return;
        }
    }
    if (cap > 0) {
        lists->caps[lists->targets.cap_count++] = cap;
    }
}

static void list_caps(const ww_space *space, const ww_cap_choice *caps, int profiled_regs,
                      ww_build_targets *lists)
{
    const ww_axis *setting = ww_space_setting(space, "regs");
    const ww_axis *axis = ww_space_axis(space, "regs");
    const double baseline = setting ? ww_axis_number(setting, 0, profiled_regs) : profiled_regs;
    if (setting) {
        add_cap(lists, (int)baseline);
    }
    for (int under = 1; under <= WW_CAPS_UNDER_WINNER; under++) {
        add_cap(lists, caps->looks_under - under >= WW_LOWEST_CAP ? caps->looks_under - under : 0);
    }
    const bool takes_defaults = !setting && !axis && caps->built != WW_CAPS_ASKED;
    lists->targets.wants_step_tops =
        caps->built == WW_CAPS_PRUNED && (axis ? axis->count > WW_FEW_CAPS : !setting);
    for (size_t i = 0; axis && !lists->targets.wants_step_tops && i < axis->count; i++) {
        add_cap(lists, (int)ww_axis_number(axis, i, baseline));
    }
    for (int cap = WW_LOWEST_CAP;
         takes_defaults && !lists->targets.wants_step_tops && cap <= WW_MOST_REGS; cap++) {
        add_cap(lists, cap);
    }
}

static bool add_blocks(const ww_source_options *source, const ww_axis *axis, double baseline,
                       ww_build_targets *lists, ww_error *error)
{
    for (size_t i = 0; axis && i < axis->count; i++) {
        const int threads = (int)ww_axis_number(axis, i, baseline);
        const int width = axis->values[i].width;
        if (source->macros[1] && width == WW_UNSET) {
            return ww_fail(error, "the macros %s and %s need shapes such as 32x8, not %d",
                           source->macros[0], source->macros[1], threads);
        }
        if (source->macros[1] && strcmp(source->macros[0], source->macros[1]) == 0 &&
            width * width != threads) {
            return ww_fail(error, "the macro %s is both extents, so it needs squares such as 16x16",
                           source->macros[0]);
        }
        if (lists->targets.block_count == WW_MOST_TARGETS) {
            return ww_fail(error, "more than %d blocks to compile; give fewer", WW_MOST_TARGETS);
        }
        lists->blocks[lists->targets.block_count++] =
            (ww_block_shape){threads, source->macros[1] ? width : WW_UNSET};
    }
    return true;
}

static void add_gpus(const ww_axis *axis, ww_build_targets *lists)
{
    for (size_t i = 0; axis && i < axis->count && lists->targets.gpu_count < WW_MOST_TARGETS; i++) {
        lists->gpus[lists->targets.gpu_count++] = axis->gpus[i];
    }
}

ww_build_targets *ww_build_targets_of(const ww_space *space, const ww_source_options *source,
                                      const ww_cap_choice *caps, const ww_launch *launch,
                                      ww_error *error)
{
    ww_build_targets *lists = calloc(1, sizeof *lists);
    if (!lists) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    lists->targets =
        (ww_source_targets){.gpus = lists->gpus, .blocks = lists->blocks, .caps = lists->caps};
    list_caps(space, caps, launch ? launch->regs : WW_MOST_REGS, lists);
    lists->targets.wants_phases =
        ww_space_setting(space, "allocation") || ww_space_axis(space, "allocation");
    add_gpus(ww_space_setting(space, "gpu"), lists);
    add_gpus(ww_space_axis(space, "gpu"), lists);
    const int block_threads = launch ? launch->block_threads : WW_ASSUMED_BLOCK;
    const ww_axis *block = ww_space_setting(space, "block");
    const double baseline = block ? ww_axis_number(block, 0, block_threads) : block_threads;
    if (source->macros[0] &&
        (!add_blocks(source, block, block_threads, lists, error) ||
         !add_blocks(source, ww_space_axis(space, "block"), baseline, lists, error))) {
        free(lists);
        return NULL;
    }
    return lists;
}
