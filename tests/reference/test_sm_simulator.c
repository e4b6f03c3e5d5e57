// The oracle against cases that can be worked out by hand.
#include "tests/reference/sm_simulator.h"
#include "tests/support/testing.h"

static ww_sim_machine without_fixed_costs(void)
{
    ww_sim_machine machine = sim_default_machine();
    machine.fetch_ports = 0;
    machine.barrier_cycles = 0;
    machine.refill_cycles = 0;
    return machine;
}

static sim_kernel with_barriers(void)
{
    sim_kernel kernel = sim_default_kernel();
    kernel.barriers = 7;
    kernel.loads = 8;
    kernel.skew = 0.3;
    kernel.dependent_share = 0.5;
    return kernel;
}

static double cycles_under(ww_sim_machine machine, ww_scheduler scheduler, const sim_kernel *kernel)
{
    machine.scheduler = scheduler;
    return sim_run(&machine, kernel, 1).cycles;
}

static void one_warp_pays_every_latency(void **state)
{
    ww_sim_machine machine = without_fixed_costs();
    machine.memory_service_cycles = 10;
    sim_kernel kernel = sim_default_kernel();
    kernel.blocks = kernel.warps_per_block = 1;
    kernel.loads = 4;
    kernel.dependent_share = 0.25;
    // The last instruction's result is not waited for, and the first cycle starts the warp.
    assert_near(sim_run(&machine, &kernel, 1).cycles, 1 + 400 + 99 * 7 + 4 * 310, 0);
}

static void each_unit_caps_the_rate(void **state)
{
    ww_sim_machine machine = without_fixed_costs();
    sim_kernel kernel = sim_default_kernel();
    assert_within_share(sim_run(&machine, &kernel, 1).instructions_per_cycle, 2, 0.001);
    machine.schedulers = 4;
    machine.fetch_ports = 1;
    assert_within_share(sim_run(&machine, &kernel, 1).instructions_per_cycle, 2, 0.01);
    machine.memory_service_cycles = 50;
    kernel.loads = 40;
    assert_within_share(sim_run(&machine, &kernel, 1).instructions_per_cycle, 10.0 / 50, 0.02);
}

// With exponential times, the slowest of four takes 1 + 1/2 + 1/3 + 1/4 of the mean.
static void a_barrier_waits_for_the_slowest_warp(void **state)
{
    ww_sim_machine machine = without_fixed_costs();
    machine.schedulers = machine.warp_slots = 4;
    sim_kernel kernel = sim_default_kernel();
    kernel.warps_per_block = 4;
    kernel.instructions = 10000;
    kernel.barriers = 49;
    kernel.skew = 1;
    ww_sim_result result = sim_run(&machine, &kernel, 1);
    assert_within_share(result.instructions_per_cycle, 4 / (25.0 / 12), 0.03);
    assert_within_share(result.barrier_share + result.exit_share, 1 - 12.0 / 25, 0.03);
}

// Round robin brings all 16 warps to their load at once, so the latency adds to their 8 x 100
// issue cycles; a greedy order staggers them.
static void round_robin_bunches_loads(void **state)
{
    ww_sim_machine machine = without_fixed_costs();
    sim_kernel kernel = sim_default_kernel();
    kernel.blocks = 1;
    kernel.warps_per_block = 16;
    kernel.instructions = 5000;
    kernel.loads = 50;
    assert_within_share(cycles_under(machine, WW_SCHEDULER_LRR, &kernel), 50 * (800 + 300), 0.02);
    assert_true(cycles_under(machine, WW_SCHEDULER_GTO, &kernel) <
                cycles_under(machine, WW_SCHEDULER_LRR, &kernel));
}

static void block_priority_needs_two_blocks_and_barriers(void **state)
{
    ww_sim_machine machine = without_fixed_costs();
    sim_kernel kernel = with_barriers();
    assert_true(cycles_under(machine, WW_SCHEDULER_MWF, &kernel) !=
                cycles_under(machine, WW_SCHEDULER_GTO, &kernel));
    ww_sim_machine one_block = machine;
    one_block.block_slots = 1;
    sim_kernel no_barriers = kernel;
    no_barriers.barriers = 0;
    for (ww_scheduler scheduler = WW_SCHEDULER_SAWS; scheduler <= WW_SCHEDULER_BAWS; scheduler++) {
        assert_near(cycles_under(one_block, scheduler, &kernel),
                    cycles_under(one_block, WW_SCHEDULER_GTO, &kernel), 0);
        assert_near(cycles_under(machine, scheduler, &no_barriers),
                    cycles_under(machine, WW_SCHEDULER_GTO, &no_barriers), 0);
    }
}

// 1,024 registers a lane hold 36 warps of 28, which is two whole blocks of 16.
static void allocation_by_warp_fills_the_register_file(void **state)
{
    ww_sim_machine machine = sim_default_machine();
    sim_kernel kernel = with_barriers();
    kernel.warps_per_block = 16;
    kernel.phases[0].regs = 28;
    assert_near(sim_run(&machine, &kernel, 1).resident_warps, 32, 1e-9);
    machine.allocation = WW_ALLOCATION_WARP;
    assert_near(sim_run(&machine, &kernel, 1).resident_warps, 36, 1e-9);
}

static void the_controller_follows_idle_and_memory_cycles(void **state)
{
    ww_sim_machine machine = sim_default_machine();
    machine.allocation = WW_ALLOCATION_ZORUA;
    sim_kernel kernel = sim_default_kernel();
    kernel.alu_latency_cycles = 40;
    kernel.dependent_share = 1;
    kernel.phases[0].smem_bytes = 30000;
    kernel.shared_accesses = 0.01;
    ww_sim_result cheap_swaps = sim_run(&machine, &kernel, 1);
    assert_true(cheap_swaps.threshold > 0.5 && cheap_swaps.swap_accesses > 0);
    kernel.shared_accesses = 10;
    assert_true(sim_run(&machine, &kernel, 1).threshold < 0.3);

    kernel.loads = 40;
    machine.memory_service_cycles = 100;
    kernel.phases[0].smem_bytes = 0;
    assert_true(sim_run(&machine, &kernel, 1).threshold < 0.01);
}

// Each warp's need quadruples while all hold what they have: only the oldest block's right of way
// ends this run.
static void zorua_does_not_deadlock(void **state)
{
    ww_sim_machine machine = sim_default_machine();
    machine.allocation = WW_ALLOCATION_ZORUA;
    machine.zorua.knobs.threshold = machine.zorua.knobs.step = 0;
    sim_kernel kernel = with_barriers();
    kernel.phase_count = 2;
    kernel.phases[0] = (ww_phase){0.5, 16, 1024};
    kernel.phases[1] = (ww_phase){0.5, 64, 40000};
    assert_true(sim_run(&machine, &kernel, 1).instructions_per_cycle > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_warp_pays_every_latency),
        cmocka_unit_test(each_unit_caps_the_rate),
        cmocka_unit_test(a_barrier_waits_for_the_slowest_warp),
        cmocka_unit_test(round_robin_bunches_loads),
        cmocka_unit_test(block_priority_needs_two_blocks_and_barriers),
        cmocka_unit_test(allocation_by_warp_fills_the_register_file),
        cmocka_unit_test(the_controller_follows_idle_and_memory_cycles),
        cmocka_unit_test(zorua_does_not_deadlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
