#include "model/solver/barriers.h"

#include "model/base/numbers.h"

// Long pauses make a chain's weights grow fast. Only their ratios matter, so they are scaled down
// here, far from overflow.
static const double largest_weight = 1e100;

// With k of the exponential parts still running, the next ends after 1/k of their mean.
double ww_last_arrival(int warps, double skew)
{
    double harmonic = 0;
    for (int running = 1; running <= warps; running++) {
        harmonic += 1.0 / running;
    }
    return 1 - skew + skew * harmonic;
}

// share[k]: the part of an unhindered phase in which k warps are still running.
static void shares_still_running(int warps, double skew, double *share)
{
    const double per_length = 1 / ww_last_arrival(warps, skew);
    for (int running = 1; running <= warps; running++) {
        share[running] = skew * per_length / running;
    }
    share[warps] += (1 - skew) * per_length;
}

// Blocks are independent, so the distribution of their running warps is a convolution.
static void add_block(const double *restrict before, int blocks_before, int warps,
                      const double *restrict share, double *restrict after)
{
    const int most_before = blocks_before * warps;
    for (int n = blocks_before + 1; n <= most_before + warps; n++) {
        after[n] = 0;
    }
    for (int running = 1; running <= warps; running++) {
#pragma omp simd
        for (int n = blocks_before; n <= most_before; n++) {
            after[n + running] += before[n] * share[running];
        }
    }
}

// Contention slows every running warp by one factor, which only stretches time: a state with n
// warps lasts n / X(n) times as long.
static ww_block_flow fair_flow(const double *chance, int least, int most, const double *stretch)
{
    double work = 0;
    double time = 0;
    double warp_time = 0;
    for (int n = least; n <= most; n++) {
        work += chance[n] * n;
        time += chance[n] * stretch[n];
        warp_time += chance[n] * stretch[n] * n;
    }
    return (ww_block_flow){.rate = work / time, .running_warps = warp_time / time};
}

// The pause is a pure delay, so the number of blocks that are not paused is a birth-death chain:
// the machine-repair queue with a rate that depends on the load.
static ww_block_flow with_pauses(const ww_block_cycle *cycle, int blocks,
                                 const ww_block_flow *unpaused)
{
    const double pause_per_instruction =
        cycle->pause_cycles / (cycle->warps_per_block * cycle->phase_instructions);
    ww_block_flow flow = {0};
    double weight = 1;
    double total = 0;
    for (int active = blocks; active >= 0; active--) {
        total += weight;
        flow.rate += weight * unpaused[active].rate;
        flow.running_warps += weight * unpaused[active].running_warps;
        flow.paused_warps += weight * (blocks - active) * cycle->warps_per_block;
        weight *= unpaused[active].rate * pause_per_instruction / (blocks - active + 1);
        if (weight > largest_weight) {
            flow = (ww_block_flow){flow.rate / weight, flow.running_warps / weight,
                                   flow.paused_warps / weight};
            total /= weight;
            weight = 1;
        }
    }
    return (ww_block_flow){flow.rate / total, flow.running_warps / total,
                           flow.paused_warps / total};
}

ww_block_flow ww_solve_blocks(const ww_block_cycle *cycle, const ww_curve *curve)
{
    enum { STATES = WW_MAX_WARPS_PER_SM + 1 };
    const int warps = cycle->warps_per_block;
    const int blocks = (int)ceil(cycle->blocks);
    double share[STATES];
    double stretch[STATES] = {0};
    double chance[2][STATES] = {{1}};
    ww_block_flow unpaused[STATES];
    shares_still_running(warps, cycle->skew, share);
    for (int n = 1; n <= blocks * warps; n++) {
        stretch[n] = n / curve->rate[n];
    }

    unpaused[0] = (ww_block_flow){0};
    for (int active = 1; active <= blocks; active++) {
        add_block(chance[(active - 1) % 2], active - 1, warps, share, chance[active % 2]);
        unpaused[active] = fair_flow(chance[active % 2], active, active * warps, stretch);
    }
    const ww_block_flow above = with_pauses(cycle, blocks, unpaused);
    const double short_by = blocks - cycle->blocks;
    if (short_by <= 0) {
        return above;
    }
    const ww_block_flow below = with_pauses(cycle, blocks - 1, unpaused);
    return (ww_block_flow){
        above.rate + short_by * (below.rate - above.rate),
        above.running_warps + short_by * (below.running_warps - above.running_warps),
        above.paused_warps + short_by * (below.paused_warps - above.paused_warps)};
}
