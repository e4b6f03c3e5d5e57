#include "model/solver/barriers.h"

#include <string.h>

#include "model/base/numbers.h"

enum { STATES = WW_MAX_WARPS_PER_SM + 1, RUN = 8 };

// Two sums in one instruction, which the compiler does not find for itself in a convolution.
typedef double pair __attribute__((vector_size(2 * sizeof(double))));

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

// share[k]: the part of an unhindered phase in which k warps are idle, having arrived. Gives the
// mean number still running.
static double shares_idle(int warps, double skew, double *share)
{
    share[0] = 1 - skew + skew / warps;
    double length = share[0];
#pragma omp simd reduction(+ : length)
    for (int idle = 1; idle < warps; idle++) {
        share[idle] = skew / (warps - idle);
        length += share[idle];
    }
    const double per_length = 1 / length;
    for (int idle = 0; idle < warps; idle++) {
        share[idle] *= per_length;
    }
    return warps * per_length;
}

// Blocks are independent, so the distribution of their idle warps is a convolution. It is summed a
// run of states at a time, which stay in registers; the zeros on both sides of `before` spare the
// run any test of its ends.
static void add_block(const double *restrict before, int states, int warps,
                      const double *restrict share, double *restrict after)
{
    for (int first = 0; first < states; first += RUN) {
        pair sum[RUN / 2] = {0};
        const int most_idle = ww_min_int(warps - 1, first + RUN - 1);
        for (int idle = ww_max_int(first - states + warps, 0); idle <= most_idle; idle++) {
#pragma GCC unroll RUN
            for (size_t i = 0; i < WW_LENGTH(sum); i++) {
                pair chances;
                memcpy(&chances, before + first - idle + 2 * i, sizeof chances);
                sum[i] += chances * share[idle];
            }
        }
        memcpy(after + first, sum, sizeof sum);
    }
    memset(after + ww_round_up(states, RUN), 0, RUN * sizeof *after);
}

// Contention slows every running warp by one factor, which only stretches time: a state with n
// warps lasts n / X(n) times as long. `stretch` and `warp_stretch` start at the state with none
// idle.
static ww_block_flow fair_flow(const double *chance, int states, double mean_running,
                               const double *stretch, const double *warp_stretch)
{
    double time = 0;
    double warp_time = 0;
#pragma omp simd reduction(+ : time, warp_time)
    for (int idle = 0; idle < states; idle++) {
        time += chance[idle] * stretch[idle];
        warp_time += chance[idle] * warp_stretch[idle];
    }
    return (ww_block_flow){.rate = mean_running / time, .running_warps = warp_time / time};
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
    const int warps = cycle->warps_per_block;
    const int blocks = (int)ceil(cycle->blocks);
    const int all = blocks * warps;
    double share[STATES];
    double stretch[STATES]; // by the warps of all that are not running
    double warp_stretch[STATES];
    double padded[2][RUN + STATES + 2 * RUN];
    ww_block_flow unpaused[STATES];
    const double mean_running = shares_idle(warps, cycle->skew, share);
#pragma omp simd
    for (int n = 1; n <= all; n++) {
        stretch[all - n] = n / curve->rate[n];
        warp_stretch[all - n] = n * stretch[all - n];
    }
    memset(padded[0], 0, RUN * sizeof(double));
    memset(padded[1], 0, RUN * sizeof(double));
    memset(padded[1] + RUN + warps, 0, RUN * sizeof(double));
    memcpy(padded[1] + RUN, share, (size_t)warps * sizeof *share);

    unpaused[0] = (ww_block_flow){0};
    for (int active = 1; active <= blocks; active++) {
        const int states = active * (warps - 1) + 1;
        const int paused = all - active * warps;
        double *chance = padded[active % 2] + RUN;
        if (active > 1) {
            add_block(padded[(active - 1) % 2] + RUN, states, warps, share, chance);
        }
        unpaused[active] = fair_flow(chance, states, active * mean_running, stretch + paused,
                                     warp_stretch + paused);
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
