#include "model/policy/swap.h"

#include "model/policy/order.h"

// Two operands and a result.
static const double register_accesses = 3;

// One barrier a warp makes this share 0.5; a stray count of a few makes it near 0.
static const double least_barrier_share = 0.25;

static ww_need need_of(const ww_tenancy *tenancy, bool of_regs, int unit)
{
    ww_need need = {0};
    double mean_square = 0;
    for (int i = tenancy->phase_count - 1; i >= 0; i--) {
        const ww_phase *phase = &tenancy->phases[i];
        const double amount = ww_round_up(of_regs ? phase->regs : phase->smem_bytes, unit);
        need.first = amount;
        need.mean += phase->time_share * amount;
        need.peak = ww_max(need.peak, amount);
        need.growth += phase->time_share * (need.peak - amount);
        mean_square += phase->time_share * amount * amount;
    }
    const double variance = mean_square - need.mean * need.mean;
    need.deviation = variance > WW_SLACK * mean_square ? sqrt(variance) : 0;
    return need;
}

ww_live_state ww_live_state_of(const ww_tenancy *tenancy, const ww_sm_problem *problem,
                               double holding_share, const ww_policy_settings *settings)
{
    ww_live_state live = {.regs = need_of(tenancy, true, settings->zorua.regs_unit),
                          .smem = need_of(tenancy, false, settings->zorua.smem_unit_bytes),
                          .holding_share = holding_share,
                          .has_barriers = problem->barrier_share > least_barrier_share};
    // A block holds the most that any of its warps needs, and skew spreads them over the phases.
    const double at_peak = ww_min(settings->fitted.smem_overlap * (1 - live.holding_share), 1);
    live.smem.mean += at_peak * (live.smem.peak - live.smem.mean);
    live.smem.deviation *= 1 - at_peak;

    const double warps = tenancy->warps_per_block * live.holding_share;
    const bool smem_binds =
        live.smem.mean * tenancy->regs > warps * live.regs.mean * tenancy->smem_bytes;
    live.waiters =
        smem_binds ? settings->fitted.smem_waiters * live.smem.growth / live.smem.peak : 0;
    live.grain = smem_binds ? 1 : live.has_barriers ? 1 / live.holding_share : 1 / warps;
    live.warp_cycles = ww_unhindered_phase_cycles(problem) / problem->cycle.phase_instructions;
    const double by_regs =
        ww_working_blocks(floor(tenancy->regs / live.regs.peak), problem, &settings->fitted);
    live.static_blocks = ww_min(by_regs / live.holding_share,
                                floor(tenancy->smem_bytes / ww_max(live.smem.peak, 1)));
    return live;
}

// E[(D - C)+] for a normal demand D. Holders that move together in groups vary as fewer, larger
// ones. What the threshold could never allow waits, and is not swapped.
static double overflow(const ww_need *need, double holders, double group, double capacity,
                       const ww_policy_settings *settings)
{
    const ww_zorua_settings *zorua = &settings->zorua;
    const double ceiling =
        zorua->step > 0 ? zorua->max_threshold : ww_min(zorua->threshold, zorua->max_threshold);
    const double excess = holders * need->mean - capacity;
    const double deviation =
        settings->fitted.demand_spread * need->deviation * sqrt(holders * group);
    const double at_most = ww_min(holders * need->peak - capacity, ceiling * capacity);
    if (at_most <= WW_SLACK * capacity) {
        return 0;
    }
    if (deviation <= 0) {
        return ww_clamp(excess, 0, at_most);
    }
    const double z = excess / deviation;
    return ww_min(deviation * exp(-z * z / 2) / sqrt(2 * M_PI) + excess * erfc(-z / M_SQRT2) / 2,
                  at_most);
}

static ww_swapping swapping_of(const ww_tenancy *tenancy, const ww_live_state *live, double blocks,
                               const ww_policy_settings *settings)
{
    if (blocks <= live->static_blocks + WW_SLACK) {
        return (ww_swapping){0};
    }
    const double working = blocks * tenancy->warps_per_block * live->holding_share;
    const double warps =
        ww_clamp(working * (1 + live->waiters), working,
                 ww_max(working, ww_max_int(settings->zorua.logical_warps, tenancy->warp_slots)));
    const double group = live->has_barriers ? tenancy->warps_per_block : 1;
    const double regs = overflow(&live->regs, warps, group, tenancy->regs, settings);
    const double smem = overflow(&live->smem, blocks, 1, tenancy->smem_bytes, settings);
    const double bytes = regs * tenancy->warp_size * WW_WORD_BYTES + smem;
    const double regs_miss = settings->zorua.swap_heat * ww_ratio(regs, warps * live->regs.mean);
    const double smem_miss = settings->zorua.swap_heat * ww_ratio(smem, blocks * live->smem.mean);
    const double accesses = register_accesses * regs_miss + tenancy->shared_accesses * smem_miss;
    const ww_swap_space *space = &tenancy->swap;
    const double uncached = ww_ratio(ww_max(bytes - space->cached_bytes, 0), bytes);
    return (ww_swapping){.bytes = bytes,
                         .register_miss_share = regs_miss,
                         .smem_miss_share = smem_miss,
                         .accesses = accesses,
                         .l2_accesses = accesses * uncached,
                         .wait_cycles = accesses * (uncached * space->miss_cycles +
                                                    (1 - uncached) * space->hit_cycles)};
}

static double mixed(double low, double high, double share_high)
{
    return low + share_high * (high - low);
}

ww_swapping ww_swapping_at(const ww_tenancy *tenancy, const ww_live_state *live, double blocks,
                           const ww_policy_settings *settings)
{
    const double steps = floor(blocks / live->grain + WW_SLACK);
    const double fewer = ww_max(steps * live->grain, live->static_blocks);
    const double more = (steps + 1) * live->grain;
    const ww_swapping low = swapping_of(tenancy, live, ww_min(fewer, blocks), settings);
    if (blocks <= fewer + WW_SLACK) {
        return low;
    }
    // The blocks say how the time is shared. The slower state runs fewer of the instructions.
    const ww_swapping high = swapping_of(tenancy, live, more, settings);
    const double time_share = (blocks - fewer) / (more - fewer);
    const double at_high = time_share * more / (live->warp_cycles + high.wait_cycles);
    const double at_low = (1 - time_share) * fewer / (live->warp_cycles + low.wait_cycles);
    const double share = at_high / (at_high + at_low);
    return (ww_swapping){.bytes = mixed(low.bytes, high.bytes, time_share),
                         .register_miss_share =
                             mixed(low.register_miss_share, high.register_miss_share, share),
                         .smem_miss_share = mixed(low.smem_miss_share, high.smem_miss_share, share),
                         .accesses = mixed(low.accesses, high.accesses, share),
                         .l2_accesses = mixed(low.l2_accesses, high.l2_accesses, share),
                         .wait_cycles = mixed(low.wait_cycles, high.wait_cycles, share)};
}

void ww_add_swapping(const ww_tenancy *tenancy, const ww_swapping *swapping,
                     const ww_policy_settings *settings, ww_sm_problem *problem)
{
    // The look-up lengthens the pipeline, which only an instruction that is waited for shows.
    // A long wait, as for a matrix product, is still one look-up.
    const double waited_for =
        ww_min((problem->dependency_cycles - 1) / ww_max(tenancy->alu_latency_cycles - 1, 1),
               tenancy->most_waited_share);
    const double table_cycles = waited_for * settings->zorua.table_cycles;
    const double at_l1 = swapping->accesses * tenancy->swap.l1_service_cycles;
    const double at_l2 = swapping->l2_accesses * tenancy->swap.port_service_cycles;
    const double pooled = swapping->l2_accesses * tenancy->swap.pooled_service_cycles;
    problem->dependency_cycles += table_cycles + at_l1;
    problem->memory_cycles += swapping->wait_cycles + at_l2;
    problem->network.alone_cycles += table_cycles + at_l1 + swapping->wait_cycles + at_l2;
    problem->network.service_cycles[WW_SERVER_L1] += at_l1;
    problem->network.service_cycles[WW_SERVER_L2] += at_l2;
    problem->station_cycles[WW_STATION_L1] += at_l1;
    problem->station_cycles[WW_STATION_L2] += pooled;
    problem->pooled_l2_cycles += pooled;
}
