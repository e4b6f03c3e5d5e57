// What every policy must keep to, and what tells them apart.
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "model/policy/policy.h"
#include "model/question/knobs.h"
#include "model/timing/execution.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

enum { KERNELS = 150 };

typedef struct subject {
    ww_gpu gpu;
    ww_prepared prepared;
    ww_config config;
} subject;

// The same kernels in every test. `amend` may be NULL.
static void for_each_subject(void (*amend)(ww_profile *), void (*check)(subject *))
{
    static const char *const gpus[] = {"k80", "t4", "a100", "rtx3070", "h100"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < KERNELS; i++) {
        ww_profile profile = any_kernel(random);
        if (amend) {
            amend(&profile);
        }
        subject one = {.gpu = gpu_named(gpus[i % WW_LENGTH(gpus)])};
        one.prepared = prepared_on(&profile, &one.gpu, WW_BLIND);
        ww_config_init(&one.config);
        check(&one);
    }
    gsl_rng_free(random);
}

static ww_prediction under(subject *one, ww_scheduler scheduler, ww_allocation allocation)
{
    ww_prediction prediction;
    one->config.policy.scheduler = scheduler;
    one->config.policy.allocation = allocation;
    ww_evaluate(&one->prepared, &one->gpu, &one->config, &prediction);
    return prediction;
}

static double time_under(subject *one, ww_scheduler scheduler)
{
    return under(one, scheduler, WW_ALLOCATION_BLOCK).time_us;
}

static bool is_share(double value)
{
    return value >= -1e-12 && value <= 1 + 1e-12;
}

static void check_answer(const ww_prediction *answer)
{
    const ww_policy_report *report = &answer->policy;
    require(answer->time_us > 0 && isfinite(answer->time_us), "the time is %g", answer->time_us);
    double total = 0;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        require(is_share(answer->stalls[stall]), "stall %d is %g", stall, answer->stalls[stall]);
        total += answer->stalls[stall];
    }
    assert_near(total, 1, 1e-9);
    assert_true(answer->bound_us <= report->scheduler_bound_us &&
                report->scheduler_bound_us <= answer->time_us);
    assert_true(is_share(report->phase_divergence) && is_share(answer->occupancy.occupancy));
    assert_true(is_share(report->register_hit_share) && is_share(report->smem_hit_share));
    assert_true(report->swapped_bytes >= 0 && report->swap_accesses >= 0 &&
                report->swap_threshold >= 0);
    require(report->working_warps > 0, "%g warps work", report->working_warps);
    require(answer->occupancy.warps_per_sm >= answer->occupancy.warps_per_block,
            "%d warps are resident, of a block of %d", answer->occupancy.warps_per_sm,
            answer->occupancy.warps_per_block);
}

static void check_hardware_pairs(subject *one)
{
    const bool can_launch = under(one, WW_SCHEDULER_NATIVE, WW_ALLOCATION_BLOCK).launchable;
    for (ww_allocation allocation = 0; allocation < WW_ALLOCATION_COUNT; allocation++) {
        const double bound_us =
            under(one, WW_SCHEDULER_NATIVE, allocation).policy.scheduler_bound_us;
        for (ww_scheduler scheduler = 0; scheduler < WW_SCHEDULER_COUNT; scheduler++) {
            const ww_prediction answer = under(one, scheduler, allocation);
            assert_int_equal(answer.launchable, can_launch);
            if (can_launch) {
                check_answer(&answer);
                require(answer.time_us >= bound_us * (1 - 1e-9),
                        "scheduler %d takes %g us, below %g", scheduler, answer.time_us, bound_us);
            }
        }
    }
}

static void check_all_policies(subject *one)
{
    for (ww_execution execution = 0; execution < WW_EXECUTION_COUNT; execution++) {
        one->config.policy.execution = execution;
        check_hardware_pairs(one);
    }
}

static void every_combination_answers_within_the_bound(void **state)
{
    for_each_subject(NULL, check_all_policies);
}

static void check_ends_of_ranges(subject *one)
{
    static unsigned turn;
    ww_scenario scenario = {one->gpu, one->config};
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        turn = turn * 1103515245U + 12345U;
        const unsigned choice = (turn >> 16) % 3;
        const bool is_policy = knob->group == WW_KNOBS_HARDWARE || strstr(knob->name, "execution.");
        if (is_policy && choice < 2) {
            ww_knob_set(knob, &scenario, choice ? knob->high : knob->low);
        }
    }
    one->config = scenario.config;
    check_all_policies(one);
}

static void knobs_may_be_at_the_ends_of_their_ranges(void **state)
{
    for_each_subject(NULL, check_ends_of_ranges);
}

static void names_match_the_knobs(void **state)
{
    ww_error error;
    ww_policy_settings settings = ww_policy_defaults();
    for (; settings.allocation < WW_ALLOCATION_COUNT; settings.allocation++) {
        assert_string_equal(ww_allocation_policy_of(&settings)->name,
                            ww_knob_find("allocation", &error)->choices[settings.allocation]);
    }
    for (; settings.execution < WW_EXECUTION_COUNT; settings.execution++) {
        assert_string_equal(ww_execution_policy_of(&settings)->name,
                            ww_knob_find("execution", &error)->choices[settings.execution]);
    }
}

static void fill_shared_memory(subject *one, int blocks)
{
    one->config.smem_bytes = one->gpu.smem_per_sm_bytes / blocks - one->gpu.smem_reserved_bytes;
    one->config.smem_bytes -= one->config.smem_bytes % 1024;
}

static void check_one_block(subject *one)
{
    one->config.grid_blocks = one->gpu.sm_count;
    assert_near(time_under(one, WW_SCHEDULER_SAWS), time_under(one, WW_SCHEDULER_GTO), 0);
    assert_near(time_under(one, WW_SCHEDULER_MWF), time_under(one, WW_SCHEDULER_GTO), 0);
    one->config.policy.fetch_width = 2;
    assert_near(time_under(one, WW_SCHEDULER_BAWS), time_under(one, WW_SCHEDULER_GTO), 0);
}

static void with_one_block_its_priority_changes_nothing(void **state)
{
    for_each_subject(NULL, check_one_block);
}

static void remove_barriers(ww_profile *profile)
{
    profile->count[WW_BARRIERS] = 0;
}

static void check_baws_is_gto(subject *one)
{
    assert_near(time_under(one, WW_SCHEDULER_MWF), time_under(one, WW_SCHEDULER_GTO), 0);
    one->config.policy.fetch_width = 2;
    assert_near(time_under(one, WW_SCHEDULER_BAWS), time_under(one, WW_SCHEDULER_GTO), 0);
}

static void without_barriers_baws_is_gto_apart_from_fetch(void **state)
{
    for_each_subject(remove_barriers, check_baws_is_gto);
}

static void check_order_is_fetchs(subject *one)
{
    one->config.policy.fetch_width = 0.1;
    if (under(one, WW_SCHEDULER_NATIVE, WW_ALLOCATION_BLOCK).load[WW_STATION_ISSUE] > 0.3) {
        assert_near(time_under(one, WW_SCHEDULER_MWF), time_under(one, WW_SCHEDULER_LRR), 0);
        assert_true(time_under(one, WW_SCHEDULER_MWF) > time_under(one, WW_SCHEDULER_NATIVE));
    }
}

static void a_narrow_fetch_undoes_the_schedulers_order(void **state)
{
    for_each_subject(NULL, check_order_is_fetchs);
}

// 40 registers and shared memory in whole kilobytes are whole mapping units, and whole granules.
static void give_one_phase(ww_profile *profile)
{
    profile->launch.regs = 40;
    profile->launch.smem_static_bytes = profile->launch.smem_static_bytes / 1024 * 1024;
    profile->launch.smem_dynamic_bytes = 0;
    profile->hints.phase_count = 1;
    profile->hints.phases[0] = (ww_phase){1, 40, profile->launch.smem_static_bytes};
}

static void check_zorua_is_warp(subject *one)
{
    ww_zorua_settings *zorua = &one->config.policy.zorua;
    zorua->max_threshold = 0;
    zorua->logical_warps = zorua->logical_blocks = 1;
    const ww_prediction by_warp = under(one, WW_SCHEDULER_GTO, WW_ALLOCATION_WARP);
    const ww_prediction virtual = under(one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA);
    // The tables pool what is left over in each scheduler's part of the register file.
    assert_in_range(virtual.occupancy.warps_per_sm, by_warp.occupancy.warps_per_sm,
                    by_warp.occupancy.warps_per_sm + one->gpu.schedulers - 1);
    assert_near(virtual.policy.swapped_bytes, 0, 0);
}

static void one_phase_and_no_oversubscription_give_warps_occupancy(void **state)
{
    for_each_subject(give_one_phase, check_zorua_is_warp);
}

static void check_nothing_is_swapped(subject *one)
{
    one->config.policy.zorua.max_threshold = 0;
    assert_near(under(one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA).policy.swapped_bytes, 0, 0);
}

static void a_ceiling_of_nothing_forbids_swapping_in_any_phases(void **state)
{
    for_each_subject(NULL, check_nothing_is_swapped);
}

static void check_warp_is_block(subject *one)
{
    one->config.block_threads = 128;
    fill_shared_memory(one, 3);
    const ww_prediction by_block = under(one, WW_SCHEDULER_NATIVE, WW_ALLOCATION_BLOCK);
    const ww_prediction by_warp = under(one, WW_SCHEDULER_NATIVE, WW_ALLOCATION_WARP);
    if (by_block.occupancy.limiters & 1U << WW_LIMIT_SHARED_MEMORY) {
        assert_near(by_warp.time_us, by_block.time_us, 0);
        assert_int_equal(by_warp.occupancy.warps_per_sm, by_block.occupancy.warps_per_sm);
    }
}

static void warp_is_block_when_shared_memory_binds(void **state)
{
    for_each_subject(NULL, check_warp_is_block);
}

static void check_no_barrier_stall(subject *one)
{
    for (ww_allocation allocation = 0; allocation < WW_ALLOCATION_COUNT; allocation++) {
        for (ww_scheduler scheduler = 0; scheduler < WW_SCHEDULER_COUNT; scheduler++) {
            const ww_prediction answer = under(one, scheduler, allocation);
            assert_near(answer.stalls[WW_STALL_BARRIER], 0, 0);
            assert_near(answer.policy.phase_divergence, 0, 0);
        }
    }
}

static void check_lone_warps(subject *one)
{
    for (ww_execution execution = 0; execution < WW_EXECUTION_COUNT; execution++) {
        one->config.block_threads = execution == WW_EXECUTION_BLOCK ? 32 : WW_UNSET;
        one->config.policy.execution = execution;
        check_no_barrier_stall(one);
    }
}

static void one_warp_blocks_have_no_barrier_stall(void **state)
{
    for_each_subject(NULL, check_lone_warps);
}

// Bound by latency on a GTX 480, whose 1,024 registers a lane hold 25 warps of 40.
static subject starved_kernel(void)
{
    ww_profile profile = bare_kernel(512, 30000, 40, 1000);
    profile.count[WW_BARRIERS] = 0;
    profile.hints.instruction_parallelism = 1;
    give_one_phase(&profile);
    subject one = {.gpu = gpu_named("gtx480")};
    one.gpu.alu_latency_cycles = 200;
    one.prepared = prepared_on(&profile, &one.gpu, WW_BLIND);
    ww_config_init(&one.config);
    return one;
}

static void residency_follows_the_live_registers(void **state)
{
    subject one = starved_kernel();
    one.config.policy.zorua.max_threshold = 0;
    assert_int_equal(under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_BLOCK).occupancy.warps_per_sm, 16);
    assert_int_equal(under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_WARP).occupancy.warps_per_sm, 24);
    const ww_prediction all_live = under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA);
    assert_int_equal(all_live.occupancy.warps_per_sm, 25);
    one.prepared.profile.hints.phases[0].regs = 32;
    const ww_prediction fewer_live = under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA);
    assert_int_equal(fewer_live.occupancy.warps_per_sm, 32);
    assert_true(fewer_live.time_us < all_live.time_us);
}

// A quarter more than 1,024 is 32 warps of 40: 256 registers a lane of 1,280 are swapped.
static void a_held_threshold_swaps_that_share(void **state)
{
    subject one = starved_kernel();
    one.config.policy.zorua.threshold = 0.25;
    one.config.policy.zorua.step = 0;
    const ww_prediction answer = under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA);
    assert_int_equal(answer.occupancy.warps_per_sm, 32);
    assert_near(answer.policy.swap_threshold, 0.25, 0);
    assert_near(answer.policy.swapped_bytes, 256 * 128, 1e-3);
    assert_near(answer.policy.register_hit_share, 1 - 0.1 * 256 / 1280, 1e-9);
}

static void the_controller_backs_off_as_swapping_costs_more(void **state)
{
    subject one = starved_kernel();
    one.config.policy.zorua.swap_heat = 0.001;
    const ww_prediction cold = under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA);
    one.config.policy.zorua.swap_heat = 1;
    const ww_prediction hot = under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA);
    assert_true(hot.policy.swap_threshold < cold.policy.swap_threshold);
    assert_true(hot.time_us > cold.time_us);
    one.config.policy.zorua.deadband_cycles = one.config.policy.zorua.epoch_cycles * 2;
    assert_near(under(&one, WW_SCHEDULER_GTO, WW_ALLOCATION_ZORUA).policy.swap_threshold, 0.1, 0);
}

// A lone warp, with every second instruction waited for: 2 cycles on half of 1,000.
static void the_tables_delay_each_wait_once_however_long_it_is(void **state)
{
    ww_profile profile = bare_kernel(32, 1, 32, 1000);
    profile.hints.instruction_parallelism = 2;
    subject one = {.gpu = gpu_named("a100")};
    one.gpu.alu_latency_cycles = 4;
    profile.count[WW_FP64] = 500;
    one.gpu.fp64_latency_cycles = 200;
    one.prepared = prepared_on(&profile, &one.gpu, WW_BLIND);
    ww_config_init(&one.config);
    const double added_us = under(&one, WW_SCHEDULER_NATIVE, WW_ALLOCATION_ZORUA).time_us -
                            time_under(&one, WW_SCHEDULER_NATIVE);
    assert_within_share(added_us * one.gpu.clock_mhz, 1000, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_answers_within_the_bound),
        cmocka_unit_test(knobs_may_be_at_the_ends_of_their_ranges),
        cmocka_unit_test(names_match_the_knobs),
        cmocka_unit_test(with_one_block_its_priority_changes_nothing),
        cmocka_unit_test(without_barriers_baws_is_gto_apart_from_fetch),
        cmocka_unit_test(a_narrow_fetch_undoes_the_schedulers_order),
        cmocka_unit_test(one_phase_and_no_oversubscription_give_warps_occupancy),
        cmocka_unit_test(a_ceiling_of_nothing_forbids_swapping_in_any_phases),
        cmocka_unit_test(warp_is_block_when_shared_memory_binds),
        cmocka_unit_test(one_warp_blocks_have_no_barrier_stall),
        cmocka_unit_test(residency_follows_the_live_registers),
        cmocka_unit_test(a_held_threshold_swaps_that_share),
        cmocka_unit_test(the_controller_backs_off_as_swapping_costs_more),
        cmocka_unit_test(the_tables_delay_each_wait_once_however_long_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
