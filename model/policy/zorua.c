// Zorua: only what is live is allocated, and a controller lets each resource be oversubscribed.
#include "model/policy/order.h"
#include "model/policy/policy.h"
#include "model/policy/swap.h"

typedef struct coordinator {
    const ww_tenancy *tenancy;
    const ww_sm_problem *problem;
    const ww_policy_settings *settings;
    ww_live_state live;
    double last_arrival;
} coordinator;

// Equal blocks fit only whole. Blocks in different phases sometimes leave room for one more.
static double whole_blocks(double blocks, const ww_need *need, const ww_policy_constants *fitted)
{
    const double whole = floor(blocks + WW_SLACK);
    const double packed = ww_min(fitted->phase_packing * need->deviation / need->mean, 1);
    return whole + ww_max(blocks - whole, 0) * packed;
}

// Warps start on their first phase's need, and one that then waits to grow holds that to no use.
// Never fewer fit than at their peak.
static double register_holders(const ww_need *need, double capacity,
                               const ww_policy_constants *fitted)
{
    const double wasted =
        fitted->start_waste * (need->peak - need->first) + fitted->regs_headroom * need->deviation;
    return floor(capacity / ww_min(need->mean + wasted, need->peak));
}

// A warp at a barrier needs no slot.
static double slot_holding_share(const coordinator *sm)
{
    const ww_sm_problem *problem = sm->problem;
    const double phase_cycles = problem->cycle.phase_instructions * problem->network.alone_cycles;
    const double at_barrier = problem->barrier_share * (sm->last_arrival - 1) * phase_cycles;
    return 1 - at_barrier / (sm->last_arrival * phase_cycles + problem->cycle.pause_cycles);
}

static ww_admission admitted_at(const coordinator *sm, double threshold)
{
    const ww_tenancy *tenancy = sm->tenancy;
    const ww_live_state *live = &sm->live;
    const ww_zorua_settings *zorua = &sm->settings->zorua;
    const ww_policy_constants *fitted = &sm->settings->fitted;
    const int per_block = tenancy->warps_per_block;
    const double room = 1 + threshold;

    const double by_slots = ww_min(floor(room * tenancy->warp_slots / slot_holding_share(sm)),
                                   ww_max_int(zorua->logical_warps, tenancy->warp_slots));
    const double by_regs = register_holders(&live->regs, room * tenancy->regs, fitted);
    const double by_peak = ww_min(floor(tenancy->regs / live->regs.peak), by_slots);
    const double started = live->has_barriers
                               ? whole_blocks(by_regs / per_block, &live->regs, fitted)
                               : by_regs / per_block;
    const double working =
        ww_max(ww_max(ww_min(started, ww_working_blocks(by_slots, sm->problem, fitted)),
                      ww_working_blocks(by_peak, sm->problem, fitted)),
               1);
    const double warps = ww_max(ww_max(ww_min(started * per_block, by_slots), by_peak), per_block);

    double block_limit = ww_max_int(zorua->logical_blocks, tenancy->block_slots);
    if (live->smem.mean > 0) {
        const double by_smem = room * tenancy->smem_bytes / live->smem.mean;
        block_limit = ww_clamp(whole_blocks(by_smem, &live->smem, fitted), tenancy->least_blocks,
                               block_limit);
    }
    ww_admission admission = ww_admission_of(tenancy, warps, working, block_limit, sm->problem);
    admission.threshold = threshold;
    return admission;
}

static double memory_gap_cycles(const ww_sm_problem *problem)
{
    return ww_max(ww_memory_gap_cycles(&problem->network), problem->pooled_l2_cycles);
}

// The controller needs only loads, so it takes the rate from the two bounds, joined by a 4-norm.
static double rough_rate(const coordinator *sm, const ww_sm_problem *problem, double blocks)
{
    const ww_block_cycle *cycle = &problem->cycle;
    const ww_network *network = &problem->network;
    const double unqueued = (sm->last_arrival * network->alone_cycles +
                             cycle->pause_cycles / cycle->phase_instructions) /
                            (blocks * cycle->warps_per_block);
    const double served = ww_max(ww_core_gap_cycles(network), memory_gap_cycles(problem));
    return 1 / sqrt(hypot(unqueued * unqueued, served * served));
}

// An epoch's idle cycles less its memory cycles. Both are cycles with no issue: of the second kind
// while a swapped operand is on its way (a Poisson count of them) or requests queue for memory.
static double lead_cycles(const coordinator *sm, double blocks)
{
    const ww_policy_constants *fitted = &sm->settings->fitted;
    const ww_swapping swapping = ww_swapping_at(sm->tenancy, &sm->live, blocks, sm->settings);
    ww_sm_problem problem = *sm->problem;
    ww_add_swapping(sm->tenancy, &swapping, sm->settings, &problem);
    const double rate = rough_rate(sm, &problem, blocks);
    const double backlog = rate * memory_gap_cycles(&problem);
    const double stalled = 1 - (1 - backlog) * exp(-rate * swapping.wait_cycles);
    const double issuing = ww_min(rate * problem.station_cycles[WW_STATION_ISSUE], 1);
    const double no_issue = pow(1 - issuing, fitted->idle_exponent);
    return sm->settings->zorua.epoch_cycles * no_issue * 2 * (fitted->stall_balance - stalled);
}

// The number of blocks at which the lead falls to `aim`. Between two steps the controller hunts:
// it moves by the same amount whatever the lead, so its time on each does not depend on them.
static double blocks_at_lead(const coordinator *sm, double fewest, double most, double aim)
{
    const double grain = sm->live.grain;
    if (lead_cycles(sm, fewest) <= aim) {
        return fewest;
    }
    if (lead_cycles(sm, most) >= aim) {
        return most;
    }
    int low = (int)(fewest / grain + WW_SLACK);
    int high = (int)ceil(most / grain - WW_SLACK);
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(lead_cycles(sm, middle * grain) > aim ? &low : &high) = middle;
    }
    const double below = ww_max(low * grain, fewest);
    return below + sm->settings->fitted.hunting_share * (ww_min(high * grain, most) - below);
}

static ww_admission between(const ww_admission *a, const ww_admission *b, double blocks)
{
    const double way = (blocks - a->blocks) / (b->blocks - a->blocks);
    return (ww_admission){blocks, a->working_blocks + way * (b->working_blocks - a->working_blocks),
                          a->warps + way * (b->warps - a->warps), a->holding_share,
                          a->threshold + way * (b->threshold - a->threshold)};
}

static ww_admission admit(const ww_tenancy *tenancy, const ww_sm_problem *problem,
                          const ww_policy_settings *settings)
{
    const ww_zorua_settings *zorua = &settings->zorua;
    const coordinator sm = {tenancy, problem, settings,
                            ww_live_state_of(tenancy, problem, ww_holding_share(problem), settings),
                            ww_last_arrival(tenancy->warps_per_block, problem->cycle.skew)};
    const ww_admission start = admitted_at(&sm, ww_min(zorua->threshold, zorua->max_threshold));
    const double lead = lead_cycles(&sm, start.blocks);
    if (fabs(lead) <= zorua->deadband_cycles) {
        return start;
    }
    // A step an epoch: over a short launch the threshold averages half of what it could reach.
    const double epochs =
        tenancy->instructions / rough_rate(&sm, problem, start.blocks) / zorua->epoch_cycles;
    const double reach = copysign(zorua->step * epochs / 2, lead);
    const ww_admission end =
        admitted_at(&sm, ww_clamp(start.threshold + reach, 0, zorua->max_threshold));
    if (end.blocks == start.blocks) {
        return end;
    }
    const double blocks =
        blocks_at_lead(&sm, ww_min(start.blocks, end.blocks), ww_max(start.blocks, end.blocks),
                       copysign(zorua->deadband_cycles, lead));
    return between(&start, &end, blocks);
}

static void burden(const ww_tenancy *tenancy, const ww_admission *admission,
                   const ww_policy_settings *settings, ww_sm_problem *problem,
                   ww_policy_report *report)
{
    const ww_live_state live =
        ww_live_state_of(tenancy, problem, admission->holding_share, settings);
    const ww_swapping swapping = ww_swapping_at(tenancy, &live, problem->cycle.blocks, settings);
    ww_reuse_exited_warps(admission, problem);
    ww_add_swapping(tenancy, &swapping, settings, problem);
    report->swap_threshold = admission->threshold;
    report->swapped_bytes = swapping.bytes;
    report->swap_accesses = swapping.accesses;
    report->register_hit_share = 1 - swapping.register_miss_share;
    report->smem_hit_share = 1 - swapping.smem_miss_share;
}

const ww_allocation_policy ww_zorua = {"zorua", admit, burden};
