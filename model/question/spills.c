#include "model/question/spills.h"

#include <stddef.h>

const ww_spill_constants ww_fitted_spill_constants = {
#define WW_SPILL_CONSTANT(name, value, help) .name = (value),
#include "model/question/spills.def"
#undef WW_SPILL_CONSTANT
};

enum {
    REG_GRANULE = 8,         // a thread's registers are allocated in multiples of this
    REFERENCE_REGS = 100,    // the need at which the constants give a kernel's spills unscaled
    MOST_REGS_NEEDED = 1024, // the top of the knob `regs`
    // Code is built for the 16 warps a scheduler of the largest SMs, also where fewer fit.
    MOST_BUILT_WARPS = 16,
    // A warp's widest spill, 16 bytes a thread, is contiguous.
    MOST_SECTORS_OF_A_SPILL = 16,
};

// No profile is taken to be more spill than this, or to lack more of its live registers.
static const double most_spill_share = 0.9;
static const double most_missing_share = 0.8;
// Of a profile's spills, the rest are the outer code's, so that the curve has both terms.
static const double most_inner_share = 0.5;
// Round figures from the fitted ladders, for what a profile does not tell.
static const double usual_missing_share = 0.5;
static const double ladder_branch_share = 0.02;
// Over its estimate, the ends between which the share that is missing lies on most of those
// ladders.
static const double least_of_missing_share = 0.4;
static const double most_of_missing_share = 1.5;

int ww_regs_for_warps(const ww_gpu *gpu, int warps_per_scheduler)
{
    const int lanes = ww_max_int(gpu->schedulers * gpu->warp_size, 1);
    const int regs = gpu->regs_per_sm / lanes / warps_per_scheduler / REG_GRANULE * REG_GRANULE;
    return ww_min_int(regs, gpu->max_regs_per_thread);
}

// The compiler spills only against a limit. Launch bounds, the hardware and nearly every
// -maxrregcount put that limit at the top of an occupancy step.
static bool is_top_of_step(const ww_gpu *gpu, int regs)
{
    const int most_warps = gpu->max_warps_per_sm / ww_max_int(gpu->schedulers, 1);
    for (int warps = 1; warps <= ww_max_int(most_warps, MOST_BUILT_WARPS); warps++) {
        if (regs == ww_regs_for_warps(gpu, warps)) {
            return true;
        }
    }
    return regs == gpu->max_regs_per_thread - 1; // what a build that spills at 255 often reports
}

static bool local_accesses_are_spills(const ww_profile *profile, const ww_gpu *gpu)
{
    const double loads = ww_or(profile->count[WW_LOCAL_LOADS], 0);
    if (profile->hints.regs_needed != WW_UNSET) {
        return loads > 0 && profile->hints.regs_needed > profile->launch.regs;
    }
    const bool is_scattered =
        ww_or(profile->count[WW_LOCAL_LOAD_SECTORS], 0) > MOST_SECTORS_OF_A_SPILL * loads;
    return loads > 0 && !is_scattered && is_top_of_step(gpu, profile->launch.regs);
}

static double missing_share(double regs_wanted, double regs_cap)
{
    return ww_max(1 - regs_cap / regs_wanted, 0);
}

static ww_spills estimate_at(const ww_register_model *model, int regs_cap)
{
    ww_spills spills = {.regs_used = ww_min_int(regs_cap, model->regs_needed)};
    spills.is_estimate = spills.regs_used != model->regs_profiled;
    if (regs_cap >= model->regs_needed) {
        return spills;
    }
    const double squeezed = missing_share(model->regs_needed - model->spare_regs, regs_cap);
    spills.other_instructions = model->other_scale * squeezed * squeezed;
    if (regs_cap < model->live_regs) {
        const double growth = pow(missing_share(model->live_regs, regs_cap), model->exponent);
        const double inner = missing_share(ww_min(model->inner_regs, model->live_regs), regs_cap);
        spills.loads = model->load_scale * growth + model->inner_scale * inner * inner;
        spills.stores = ww_ratio(model->store_scale, model->load_scale) * spills.loads;
        spills.bytes_per_thread = model->bytes_per_missing_reg * (model->live_regs - regs_cap);
    }
    return spills;
}

// How much a kernel uses the registers that it gives up, against the constants' own scale.
static double intensity_of(double regs_needed, double branch_share,
                           const ww_spill_constants *constants)
{
    return pow(REFERENCE_REGS / regs_needed, constants->size_exponent) /
           (1 + constants->branch_relief * branch_share);
}

static ww_register_model model_of_need(int regs_needed, double instructions, double branch_share,
                                       const ww_spill_constants *constants)
{
    const double scale = instructions * intensity_of(regs_needed, branch_share, constants);
    return (ww_register_model){.regs_needed = regs_needed,
                               .instructions = instructions,
                               .live_regs = constants->live_share * regs_needed,
                               .exponent = constants->exponent,
                               .load_scale = constants->loads * scale,
                               .store_scale = constants->stores * scale,
                               .other_scale = constants->other * instructions,
                               .inner_regs = constants->inner_regs,
                               .inner_scale = constants->inner_loads * instructions,
                               .bytes_per_missing_reg = constants->slot_bytes};
}

static int regs_needed_for(double live_regs, const ww_spill_constants *constants)
{
    return (int)ceil(ww_min(live_regs / constants->live_share, MOST_REGS_NEEDED));
}

static double branch_share_of(const ww_profile *profile)
{
    return ww_or(ww_ratio(profile->count[WW_BRANCHES], profile->count[WW_INSTRUCTIONS]),
                 ladder_branch_share);
}

static ww_spills spills_held(const ww_profile *profile)
{
    const double loads = profile->count[WW_LOCAL_LOADS];
    const double stores = ww_or(profile->count[WW_LOCAL_STORES], 0);
    const double kept =
        ww_min(1, most_spill_share * profile->count[WW_INSTRUCTIONS] / (loads + stores));
    return (ww_spills){.loads = kept * loads, .stores = kept * stores};
}

static double live_regs_missing(double regs, double share)
{
    return ww_max(regs / (1 - ww_min(share, most_missing_share)), regs + 1);
}

// The live registers of a kernel that spills, from the size of its stack where that is known and
// could be all spill slots. Otherwise how much it spills is weak evidence, since kernels differ so
// widely, and is given the same weight as what is usual. It is read as in straight code: with the
// relief of branches, a kernel that barely spills would seem to lack half its registers.
static double live_regs_of_spilling(const ww_profile *profile, const ww_spill_constants *constants,
                                    double plausible[2])
{
    const double regs = profile->launch.regs;
    const double by_stack = regs + profile->launch.stack_bytes / constants->slot_bytes;
    if (profile->launch.stack_bytes > 0 && by_stack <= regs / (1 - most_missing_share)) {
        return ww_max(by_stack, regs + 1);
    }
    const ww_spills held = spills_held(profile);
    const double accesses = held.loads + held.stores;
    const double growth = ww_ratio(accesses, profile->count[WW_INSTRUCTIONS] - accesses) /
                          (constants->loads + constants->stores);
    const double intensity = intensity_of(regs / (1 - usual_missing_share), 0, constants);
    const double missing =
        sqrt(pow(growth / intensity, 1 / constants->exponent) * usual_missing_share);
    plausible[0] = live_regs_missing(regs, missing * least_of_missing_share);
    plausible[1] =
        live_regs_missing(regs, ww_max(missing * most_of_missing_share, usual_missing_share));
    return live_regs_missing(regs, missing);
}

// Bends the curve of a model with its live registers set through the spills that the profile holds.
static void pass_through_profile(const ww_profile *profile, const ww_spill_constants *constants,
                                 ww_register_model *model)
{
    const int regs = model->regs_profiled;
    const ww_spills held = spills_held(profile);
    const double useful = model->instructions - held.loads - held.stores;
    const double growth = pow(missing_share(model->live_regs, regs), model->exponent);
    const double squeezed = missing_share(model->regs_needed, regs);
    const double inner = missing_share(ww_min(model->inner_regs, model->live_regs), regs);
    model->inner_scale = constants->inner_loads * useful;
    if (model->inner_scale * inner * inner > most_inner_share * held.loads) {
        model->inner_scale = most_inner_share * held.loads / (inner * inner);
    }
    model->load_scale = ww_ratio(held.loads - model->inner_scale * inner * inner, growth);
    model->store_scale = model->load_scale * held.stores / held.loads;
    model->other_scale = constants->other * useful / (1 + constants->other * squeezed * squeezed);
}

static void assume_live_regs(const ww_profile *profile, const ww_spill_constants *constants,
                             double live_regs, ww_register_model *model)
{
    model->live_regs = live_regs;
    model->regs_needed = regs_needed_for(live_regs, constants);
    pass_through_profile(profile, constants, model);
}

int ww_regs_needed_with(double live_regs)
{
    return regs_needed_for(live_regs, &ww_fitted_spill_constants);
}

void ww_assume_live_regs(const ww_profile *profile, double live_regs, ww_register_model *model)
{
    assume_live_regs(profile, &ww_fitted_spill_constants, live_regs, model);
    model->profiled = estimate_at(model, model->regs_profiled);
}

void ww_estimate_registers(const ww_profile *profile, const ww_gpu *gpu,
                           const ww_spill_constants *constants, ww_register_model *model)
{
    const int regs = ww_max_int(profile->launch.regs, 1);
    const int needed = profile->hints.regs_needed > 0 ? profile->hints.regs_needed : regs;
    *model =
        model_of_need(needed, profile->count[WW_INSTRUCTIONS], branch_share_of(profile), constants);
    model->spare_regs = ww_max_int(regs - needed, 0);
    model->regs_needed += model->spare_regs;
    model->regs_profiled = regs;
    if (!local_accesses_are_spills(profile, gpu)) {
        model->live_regs = ww_min(model->live_regs, regs);
    } else if (profile->hints.regs_needed == WW_UNSET) {
        assume_live_regs(profile, constants,
                         live_regs_of_spilling(profile, constants, model->plausible_live_regs),
                         model);
    } else {
        model->live_regs = model->regs_needed;
        pass_through_profile(profile, constants, model);
    }
    model->profiled = estimate_at(model, regs);
}

ww_spill_rung ww_rung_of_slots(int regs, double slot_bytes, int *regs_needed)
{
    const ww_spill_constants *constants = &ww_fitted_spill_constants;
    const double live_regs = regs + slot_bytes / constants->slot_bytes;
    *regs_needed = slot_bytes > 0 ? regs_needed_for(live_regs, constants) : regs;
    ww_register_model model = model_of_need(*regs_needed, 1, ladder_branch_share, constants);
    model.live_regs = live_regs;
    const ww_spills spills = estimate_at(&model, regs);
    return (ww_spill_rung){
        regs, regs, spills.loads, spills.stores, spills.other_instructions, slot_bytes, true, 0};
}

static ww_spills spills_of_rung(const ww_register_model *model, const ww_spill_rung *rung)
{
    return (ww_spills){.regs_used = rung->regs_used,
                       .loads = rung->load_share * model->instructions,
                       .stores = rung->store_share * model->instructions,
                       .other_instructions = rung->other_share * model->instructions,
                       .bytes_per_thread = rung->bytes_per_thread,
                       .smem_added_bytes = rung->smem_added_bytes,
                       .is_estimate = rung->is_estimate};
}

// The first rung whose cap is at least the one given, or the count of rungs.
static int rung_at_or_above(const ww_spill_ladder *ladder, int regs_cap)
{
    int low = 0;
    int high = ladder->rung_count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (ladder->rungs[middle].regs_cap < regs_cap) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// base + weight (to - from), for each count.
static ww_spills moved(ww_spills base, double weight, ww_spills from, ww_spills to, int regs_cap)
{
    return (ww_spills){
        .regs_used = regs_cap,
        .smem_added_bytes = base.smem_added_bytes,
        .loads = base.loads + weight * (to.loads - from.loads),
        .stores = base.stores + weight * (to.stores - from.stores),
        .other_instructions =
            base.other_instructions + weight * (to.other_instructions - from.other_instructions),
        .bytes_per_thread =
            base.bytes_per_thread + weight * (to.bytes_per_thread - from.bytes_per_thread),
        .is_estimate = true};
}

// Between two builds it interpolates. Below the lowest it adds the estimate's growth.
static ww_spills ladder_at(const ww_register_model *model, const ww_spill_ladder *ladder,
                           int regs_cap)
{
    const int above = ww_min_int(rung_at_or_above(ladder, regs_cap), ladder->rung_count - 1);
    const ww_spill_rung *upper = &ladder->rungs[above];
    const ww_spills at_upper = spills_of_rung(model, upper);
    if (regs_cap >= ww_min_int(upper->regs_used, upper->regs_cap)) {
        return at_upper;
    }
    if (above == 0) {
        return moved(at_upper, 1, estimate_at(model, upper->regs_used),
                     estimate_at(model, regs_cap), regs_cap);
    }
    const ww_spill_rung *lower = upper - 1;
    const double weight =
        (double)(upper->regs_used - regs_cap) / (upper->regs_used - lower->regs_cap);
    return moved(at_upper, weight, at_upper, spills_of_rung(model, lower), regs_cap);
}

void ww_register_model_of(const ww_profile *profile, const ww_gpu *gpu, ww_register_model *model)
{
    ww_estimate_registers(profile, gpu, &ww_fitted_spill_constants, model);
    if (!profile->ladder) {
        return;
    }
    model->ladder = profile->ladder;
    model->plausible_live_regs[0] = model->plausible_live_regs[1] = 0;
    model->regs_needed = ww_max_int(profile->ladder->regs_needed, model->regs_profiled);
    // The profile cannot hold more spills than it has local accesses.
    ww_spills held = ladder_at(model, model->ladder, model->regs_profiled);
    held.loads = ww_min(held.loads, ww_or(profile->count[WW_LOCAL_LOADS], held.loads));
    held.stores = ww_min(held.stores, ww_or(profile->count[WW_LOCAL_STORES], held.stores));
    held.regs_used = model->regs_profiled;
    held.is_estimate = false;
    model->profiled = held;
}

ww_spills ww_spills_at(const ww_register_model *model, int regs_cap)
{
    if (regs_cap == model->regs_profiled) {
        return model->profiled;
    }
    return model->ladder ? ladder_at(model, model->ladder, regs_cap) : estimate_at(model, regs_cap);
}

// The ladder for this architecture and block, or failing that the first for the architecture.
static const ww_spill_ladder *nearest_ladder(const ww_spill_ladder *chain, int architecture,
                                             const ww_config *config, bool *is_exact)
{
    const ww_spill_ladder *first = NULL;
    for (const ww_spill_ladder *ladder = chain; ladder; ladder = ladder->next) {
        if (ladder->architecture != architecture) {
            continue;
        }
        first = first ? first : ladder;
        const bool has_width = ladder->block_width == config->block_width ||
                               ladder->block_width == WW_UNSET || config->block_width == WW_UNSET;
        if (ladder->block_threads == WW_UNSET || config->block_threads == WW_UNSET ||
            (ladder->block_threads == config->block_threads && has_width)) {
            *is_exact = true;
            return ladder;
        }
    }
    *is_exact = false;
    return first ? first : chain;
}

static int cap_in_force(const ww_gpu *gpu, const ww_config *config, int regs_as_written)
{
    return ww_min_int(config->regs_cap == WW_UNSET ? regs_as_written : config->regs_cap,
                      gpu->max_regs_per_thread);
}

ww_spills ww_spills_for(const ww_register_model *model, const ww_gpu *gpu, const ww_config *config)
{
    bool is_exact = false;
    const ww_spill_ladder *ladder =
        nearest_ladder(model->ladder, ww_architecture_of(gpu), config, &is_exact);
    if (ladder == model->ladder) {
        ww_spills spills = ww_spills_at(model, cap_in_force(gpu, config, model->regs_profiled));
        spills.is_estimate |= ladder && !is_exact;
        return spills;
    }
    ww_spills spills = ladder_at(model, ladder, cap_in_force(gpu, config, ladder->regs_as_written));
    spills.is_estimate |= !is_exact;
    return spills;
}
