#include "explore/advice/launch_fixes.h"

#include <stdio.h>
#include <string.h>

#include "explore/advice/cause.h"
#include "explore/space/legality.h"
#include "explore/space/reruns.h"

// ptxas raises a lower cap to this.
enum { LOWEST_CAP = 24 };

// The fastest setting so far that is known to work, and the fastest that needs a rewrite.
typedef struct choice {
    ww_point legal;
    ww_point rewritten;
} choice;

static void offer(choice *best, ww_point *point)
{
    ww_launch_evaluate(point->launch, &point->scenario, &point->prediction);
    const ww_legality_kind kind = ww_legality_of(point->launch, &point->scenario).kind;
    ww_point *rival = kind == WW_LEGAL ? &best->legal : &best->rewritten;
    if (kind != WW_IMPOSSIBLE && point->prediction.time_us < rival->prediction.time_us) {
        *rival = *point;
    }
}

static bool is_gain(const ww_point *point, const ww_point *baseline)
{
    return ww_speedup(point, baseline) >= WW_WORTHWHILE_SPEEDUP && !ww_points_tie(point, baseline);
}

// Moves the draft to the best of them, if either gains.
static bool take(const choice *best, const char *knob, ww_draft *draft)
{
    const bool is_legal = is_gain(&best->legal, &draft->point);
    const ww_point *taken = is_legal ? &best->legal : &best->rewritten;
    if (!is_gain(taken, &draft->point)) {
        return false;
    }
    char cause[WW_PHRASE_BYTES];
    char value[WW_VALUE_BYTES];
    ww_format_cause(taken, &draft->point, WW_IN_FULL, cause);
    ww_format_knob(taken, ww_knob_find(knob, &(ww_error){0}), value);
    if (strcmp(knob, "block") == 0) {
        snprintf(value, sizeof value, "%.*s", (int)sizeof value - 1,
                 ww_block_text_of(ww_shape_of(taken->launch, &taken->scenario.config).block).text);
    }
    ww_append_phrase(draft->why, "%s=%s gives %s.", knob, value, cause);
    const bool is_cap = strcmp(knob, "regs") == 0;
    if (is_legal && is_cap) {
        ww_append_phrase(draft->how, "The kernel works as it is with %s=%s.", knob, value);
    } else if (is_legal) {
        ww_append_phrase(
            draft->how,
            ww_is_shown_by_run(taken->launch, &taken->scenario)
                ? "A run with %s=%s wrote the same places from the same inputs. Test the result."
                : "Nothing that was seen of the kernel rules out %s=%s. Test the result.",
            knob, value);
    } else {
        ww_append_phrase(draft->how, "It may need a rewrite: %s.",
                         ww_legality_of(taken->launch, &taken->scenario).why);
        if (!taken->launch->reruns) {
            ww_append_phrase(draft->how,
                             " With --args, 'warpwise explore --vary %s=%s' checks that.", knob,
                             value);
        }
    }
    draft->is_setting = true;
    draft->needs_rewrite = !is_legal;
    draft->point = *taken;
    return true;
}

static bool cap_registers(ww_draft *draft)
{
    choice best = {draft->point, draft->point};
    ww_point point = draft->point;
    const int most = ww_min_int(draft->launch.prepared.registers.regs_needed,
                                point.scenario.gpu.max_regs_per_thread);
    for (int cap = most; cap >= LOWEST_CAP; cap--) {
        point.scenario.config.regs_cap = cap;
        offer(&best, &point);
    }
    if (!take(&best, "regs", draft)) {
        ww_append_phrase(draft->why, "No register cap is clearly faster.");
    }
    return true;
}

static bool resize_block(ww_draft *draft)
{
    choice best = {draft->point, draft->point};
    ww_point point = draft->point;
    const ww_gpu *gpu = &point.scenario.gpu;
    const double threads = (double)point.prediction.grid_blocks * point.prediction.needs.threads;
    ww_config *config = &point.scenario.config;
    const ww_reruns *reruns = draft->launch.reruns;
    config->block_width = WW_UNSET;
    for (int block = gpu->warp_size;
         !reruns && block <= ww_min(gpu->max_threads_per_block, threads); block += gpu->warp_size) {
        config->block_threads = block;
        offer(&best, &point);
    }
    bool is_any_uncounted = false;
    for (size_t i = 0; reruns && i < reruns->count; i++) {
        const int *block = reruns->list[i].shape.block;
        config->block_threads = block[0] * block[1] * block[2];
        config->block_width = block[0];
        config->block_depth = block[2];
        const ww_rerun *run = ww_rerun_of_shape(point.launch, &point.scenario);
        is_any_uncounted |= run && run->difference[0];
        offer(&best, &point);
    }
    if (!take(&best, "block", draft)) {
        ww_append_phrase(draft->why,
                         is_any_uncounted
                             ? "No block size that does the same work is clearly faster."
                             : "No other block size is clearly faster.");
    }
    return true;
}

// A grid far from the launch's own changes each thread's work, so only a run can price it.
static bool fill_waves(ww_draft *draft)
{
    choice best = {draft->point, draft->point};
    ww_point point = draft->point;
    const double waves = point.prediction.waves;
    int64_t grids[WW_USUAL_GRIDS];
    const int count = ww_usual_grids(&point.prediction, grids);
    for (int i = 0; i < count; i++) {
        point.scenario.config.grid_blocks = grids[i];
        const ww_rerun *run = ww_rerun_of_shape(point.launch, &point.scenario);
        if (i < WW_NEAREST_GRIDS || (run && run->launch)) {
            offer(&best, &point);
        }
    }
    if (!take(&best, "grid", draft)) {
        return false;
    }
    if (!draft->needs_rewrite || draft->point.scenario.config.grid_blocks < grids[0]) {
        return true;
    }
    ww_append_phrase(
        draft->how,
        waves < 1
            ? " The grid fills %.0f%% of the GPU: give each thread less of the work, or launch "
              "several problems at once."
            : " The last wave fills %.0f%% of the GPU: a grid-stride loop shares the work evenly.",
        100 * (waves - floor(waves)));
    return true;
}

const ww_fix ww_launch_fixes[WW_LAUNCH_FIXES] = {
    {"registers", "Change the register cap", cap_registers, NULL, 0, false},
    {"block", "Change the block size", resize_block, NULL, 0, false},
    {"grid", "Change the number of blocks", fill_waves, NULL, 0.3, false}};
