#include "model/solver/pooling.h"

#include "model/base/numbers.h"

ww_pool ww_take_pool(ww_sm_problem *problem)
{
    double *service = problem->network.service_cycles;
    ww_pool pool = {.l2_cycles = problem->pooled_l2_cycles, .dram_cycles = service[WW_SERVER_DRAM]};
    const double own_wait = ww_max(service[WW_SERVER_DRAM] - service[WW_SERVER_L2], 0);
    problem->memory_cycles = ww_max(problem->memory_cycles - own_wait, 0);
    problem->network.alone_cycles = problem->dependency_cycles + problem->memory_cycles;
    service[WW_SERVER_DRAM] = 0;
    const ww_block_cycle *cycle = &problem->cycle;
    pool.memory_cycles =
        (problem->memory_cycles + problem->memory_pause_cycles / cycle->phase_instructions) /
        (cycle->blocks * cycle->warps_per_block);
    return pool;
}

// With thousands of customers the pool is an open queue, whose wait grows as u / (1 - u) with the
// load u = D / T. So T = T0 + W u / (1 - u), which is (T - T0)(T - D) = W D.
static double loaded_cycles(double idle_cycles, double service_cycles, double half_load_wait_cycles)
{
    const double gap = idle_cycles - service_cycles;
    return (idle_cycles + service_cycles +
            sqrt(gap * gap + 4 * half_load_wait_cycles * service_cycles)) /
           2;
}

double ww_load_pool(const ww_pool *pool, double queueing, double idle_cycles,
                    double stalls[WW_STALL_COUNT])
{
    const double wait_cycles = queueing * pool->memory_cycles;
    const double cycles = loaded_cycles(loaded_cycles(idle_cycles, pool->l2_cycles, wait_cycles),
                                        pool->dram_cycles, wait_cycles);
    // Arrivals at a barrier spread with the phase's length; the other stalls keep their cycles.
    stalls[WW_STALL_MEMORY] = 1 - stalls[WW_STALL_BARRIER];
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        if (stall != WW_STALL_MEMORY && stall != WW_STALL_BARRIER) {
            stalls[stall] *= idle_cycles / cycles;
            stalls[WW_STALL_MEMORY] = ww_max(stalls[WW_STALL_MEMORY] - stalls[stall], 0);
        }
    }
    return cycles;
}

double ww_idle_pool_cycles(const ww_pool *pool, double queueing, double loaded_cycles)
{
    const double service = ww_max(pool->l2_cycles, pool->dram_cycles);
    const double wait = queueing * pool->memory_cycles * service / (loaded_cycles - service);
    return loaded_cycles > service ? ww_max(loaded_cycles - wait, 0) : 0;
}
