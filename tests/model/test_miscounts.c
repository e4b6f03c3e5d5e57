// Instructions that are not what they seem, and units that are easy to overlook. Each kernel is
// made up, and each expected value is derived by hand or is that of a control kernel.
#include "data/code/opcodes.h"
#include "model/question/assumptions.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

static double warps_of(const ww_profile *profile)
{
    return (double)profile->launch.grid_blocks * ww_divide_up(profile->launch.block_threads, 32);
}

static void runs(ww_profile *profile, const char *opcode, double each_warp)
{
    const double executed = each_warp * warps_of(profile);
    ww_count_opcode(opcode, strlen(opcode), executed, profile->count);
    profile->count[WW_INSTRUCTIONS] += executed;
}

static void counts(ww_profile *profile, ww_count kind, double each_warp)
{
    profile->count[kind] = each_warp * warps_of(profile);
}

static ww_prediction blind_on(const ww_profile *profile, const char *gpu_name)
{
    const ww_gpu gpu = gpu_named(gpu_name);
    return prepared_on(profile, &gpu, WW_BLIND).baseline;
}

// What one warp takes of a station of its SM.
static double cycles_at(const ww_profile *profile, const char *gpu_name, ww_station station)
{
    const ww_gpu gpu = gpu_named(gpu_name);
    const ww_prediction prediction = blind_on(profile, gpu_name);
    return prediction.load[station] * prediction.time_us * gpu.clock_mhz * gpu.sm_count /
           warps_of(profile);
}

static double cycles_for_each_add(const char *opcode)
{
    ww_profile profile = bare_kernel(256, 20000, 24, 0);
    runs(&profile, "IADD3", 3000);
    runs(&profile, opcode, 500);
    counts(&profile, WW_REDUCTION_SECTORS, 500);
    profile.count[WW_ATOMIC_MISS_SECTORS] = 1;
    const ww_prediction prediction = blind_on(&profile, "a100");
    assert_int_equal(prediction.bottleneck, WW_STATION_ATOMICS);
    return prediction.time_us * 1410 / (500 * warps_of(&profile));
}

static void one_counter_takes_integers_faster_than_floats(void **state)
{
    assert_within_share(cycles_for_each_add("RED.E.ADD.64.STRONG.GPU"), 1.3, 0.05);
    assert_within_share(cycles_for_each_add("RED.E.ADD.F32.FTZ.RN.STRONG.GPU"), 3.1, 0.05);
}

static ww_profile tiled_product(void)
{
    ww_profile profile = bare_kernel(128, 4320, 160, 0);
    runs(&profile, "FFMA", 9000);
    runs(&profile, "LDS.64", 2000);
    runs(&profile, "BRA", 200);
    runs(&profile, "BAR.SYNC", 100);
    profile.launch.smem_static_bytes = 40000;
    counts(&profile, WW_GLOBAL_LOAD_REQUESTS, 400);
    counts(&profile, WW_GLOBAL_STORE_REQUESTS, 0);
    counts(&profile, WW_GLOBAL_LOAD_SECTORS, 6400);
    counts(&profile, WW_SHARED_WAVEFRONTS, 5600);
    counts(&profile, WW_DRAM_READ_BYTES, 40000);
    return profile;
}

static void predicated_off_accesses_take_a_slot_and_no_wait(void **state)
{
    ww_profile control = tiled_product();
    runs(&control, "LDGSTS.E.128", 400);
    counts(&control, WW_SHARED_STORE_WAVEFRONTS, 0);
    ww_profile with_fallback = control;
    runs(&control, "NOP", 800);
    runs(&with_fallback, "LDG.E.128", 400);
    runs(&with_fallback, "ST.E.128", 400);
    assert_within_share(blind_on(&with_fallback, "a100").time_us,
                        blind_on(&control, "a100").time_us, 0.02);
    assert_within_share(cycles_at(&with_fallback, "a100", WW_STATION_LSU), 2000 + 400 + 800, 1e-6);
    assert_within_share(cycles_at(&with_fallback, "a100", WW_STATION_L1), 5600 + 1600, 1e-6);
}

static void generic_stores_go_where_the_counters_say(void **state)
{
    ww_profile named = tiled_product();
    runs(&named, "LDG.E.128", 400);
    counts(&named, WW_SHARED_STORE_WAVEFRONTS, 1600);
    ww_profile generic = named;
    runs(&named, "STS.128", 400);
    runs(&generic, "ST.E.128", 400);
    // The compiler cannot move a load past a store that may alias it.
    assert_true(blind_on(&generic, "a100").time_us > blind_on(&named, "a100").time_us);
    generic.count[WW_GENERIC_STORES] = WW_UNKNOWN;
    assert_within_share(blind_on(&generic, "a100").time_us, blind_on(&named, "a100").time_us, 1e-9);
}

// 36 slices take a packet a cycle each, and sustain 85 to 100% of that.
static void scattered_stores_queue_at_the_input_of_l2(void **state)
{
    ww_profile profile = bare_kernel(128, 400000, 16, 20);
    runs(&profile, "STG.E", 2);
    counts(&profile, WW_GLOBAL_STORE_SECTORS, 64);
    counts(&profile, WW_L2_REQUESTS, 64);
    counts(&profile, WW_DRAM_READ_BYTES, 0);
    counts(&profile, WW_DRAM_WRITE_BYTES, 256);
    const ww_prediction prediction = blind_on(&profile, "rtx4090");
    const double at_peak_us = warps_of(&profile) * (64 + 64) / 36 / gpu_named("rtx4090").clock_mhz;
    assert_int_equal(prediction.bottleneck, WW_STATION_L2);
    assert_within_share(prediction.time_us, at_peak_us / 0.92, 0.08);
}

static void constant_loads_and_barriers_leave_the_load_store_unit_free(void **state)
{
    ww_profile profile = bare_kernel(256, 50400, 32, 1000);
    runs(&profile, "LDS", 120);
    runs(&profile, "LDC", 100);
    runs(&profile, "BAR.SYNC", 10);
    assert_within_share(cycles_at(&profile, "a40", WW_STATION_LSU), 120 * 32 / 16.0, 1e-6);
    runs(&profile, "LDC", 100);
    assert_within_share(cycles_at(&profile, "a40", WW_STATION_LSU), 2 * (200 + 10), 1e-6);
}

static void wide_products_and_conversions_take_their_own_pipes(void **state)
{
    ww_profile profile = bare_kernel(256, 8640, 32, 0);
    runs(&profile, "IMAD.WIDE.U32", 1000);
    runs(&profile, "F2F.F64.F32", 100);
    assert_within_share(cycles_at(&profile, "a100", WW_STATION_FP32), 2 * 1000 * 32 / 64.0, 1e-6);
    assert_within_share(cycles_at(&profile, "a100", WW_STATION_SPECIAL), 100 * 32 / 16.0, 1e-6);
    assert_near(cycles_at(&profile, "a100", WW_STATION_FP64), 0, 1e-9);
    assert_true(cycles_at(&profile, "a40", WW_STATION_FP64) >= 100 * 32 / 2.0);
}

static void unclassed_instructions_do_not_fill_the_integer_pipe(void **state)
{
    const ww_gpu gpu = gpu_named("rtx2080ti");
    ww_profile profile;
    ww_profile_init(&profile);
    profile.launch = bare_kernel(256, 27200, 40, 0).launch;
    counts(&profile, WW_INSTRUCTIONS, 5000);
    counts(&profile, WW_THREAD_FP32, 32 * 900);
    counts(&profile, WW_THREAD_INTEGER, 32 * 600);
    counts(&profile, WW_THREAD_CONTROL, 32 * 100);
    const ww_prediction prediction = blind_on(&profile, "rtx2080ti");
    assert_int_equal(prediction.bottleneck, WW_STATION_ISSUE);
    assert_within_share(prediction.time_us, 5000 * warps_of(&profile) / (68 * 4 * gpu.clock_mhz),
                        0.08);
}

static void branches_in_the_set_up_do_not_part_the_loads(void **state)
{
    ww_profile control = bare_kernel(1024, 54000, 40, 0);
    runs(&control, "IADD3", 120);
    runs(&control, "FADD", 24);
    runs(&control, "LDG.E", 24);
    runs(&control, "EXIT", 1);
    counts(&control, WW_GLOBAL_LOAD_MISS_SECTORS, 48);
    counts(&control, WW_DRAM_READ_BYTES, 900);
    ww_profile branching = control;
    runs(&control, "IADD3", 24);
    runs(&branching, "BRA", 24);
    assert_within_share(blind_on(&branching, "a100").time_us, blind_on(&control, "a100").time_us,
                        0.1);
}

// One warp of eight loads a value for each thread, and adds them to one word in 32 turns.
static void a_block_waits_for_its_spinning_warp(void **state)
{
    ww_profile profile = bare_kernel(256, 86400, 16, 12);
    runs(&profile, "LDG.E", 1.0 / 8);
    runs(&profile, "BAR.SYNC", 2);
    static const char *const turn[] = {"LDS", "FADD", "ATOMS.CAST.SPIN", "BRA"};
    for (size_t i = 0; i < WW_LENGTH(turn); i++) {
        runs(&profile, turn[i], 32.0 / 8);
    }
    const ww_gpu gpu = gpu_named("a100");
    const ww_prediction prediction = blind_on(&profile, "a100");
    const double waves = 86400.0 / (108 * 8);
    assert_true(prediction.time_us > waves * 32 * 2 * gpu.shared_latency_cycles / gpu.clock_mhz);
    assert_true(prediction.stalls[WW_STALL_BARRIER] > 0.6);
    assert_int_equal(prediction.bottleneck, WW_BOTTLENECK_SHARED_ATOMICS);
}

static double dram_bytes_at_depth(const ww_profile *profile, int depth)
{
    const ww_gpu gpu = gpu_named("v100");
    const ww_prepared prepared = prepared_on(profile, &gpu, WW_BLIND);
    ww_config config;
    ww_config_init(&config);
    config.block_threads = 128 * depth;
    config.block_width = 32;
    config.block_depth = depth;
    ww_prediction prediction;
    ww_evaluate(&prepared, &gpu, &config, &prediction);
    return prediction.dram_bytes / warps_of(profile);
}

// Of 1,000 bytes read beyond what is written, half are other planes, and four planes share them.
static void a_deeper_block_shares_its_planes(void **state)
{
    ww_profile profile = bare_kernel(128, 1048576, 32, 200);
    memcpy(profile.launch.block_shape, (int[]){32, 4, 1}, sizeof profile.launch.block_shape);
    profile.launch.grid_shape[2] = 512;
    runs(&profile, "LDG.E", 20);
    counts(&profile, WW_DRAM_READ_BYTES, 1128);
    counts(&profile, WW_DRAM_WRITE_BYTES, 128);
    counts(&profile, WW_GLOBAL_LOAD_SECTORS, 80);
    assert_within_share(dram_bytes_at_depth(&profile, 4), 256 + 500 + 500 / 4.0, 0.01);
    counts(&profile, WW_GLOBAL_LOAD_SECTORS, 36);
    assert_within_share(dram_bytes_at_depth(&profile, 4), 1256, 0.01);
}

static void an_empty_kernel_is_no_debug_build(void **state)
{
    ww_profile profile = bare_kernel(32, 1, 16, 0);
    runs(&profile, "MOV", 1);
    runs(&profile, "EXIT", 1);
    assert_false(ww_assumes(blind_on(&profile, "a100").assumptions, WW_ASSUMES_DEBUG_BUILD));
    runs(&profile, "MOV", 60);
    assert_false(ww_assumes(blind_on(&profile, "a100").assumptions, WW_ASSUMES_DEBUG_BUILD));
    runs(&profile, "ST.E", 1);
    assert_true(ww_assumes(blind_on(&profile, "a100").assumptions, WW_ASSUMES_DEBUG_BUILD));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_counter_takes_integers_faster_than_floats),
        cmocka_unit_test(predicated_off_accesses_take_a_slot_and_no_wait),
        cmocka_unit_test(generic_stores_go_where_the_counters_say),
        cmocka_unit_test(scattered_stores_queue_at_the_input_of_l2),
        cmocka_unit_test(constant_loads_and_barriers_leave_the_load_store_unit_free),
        cmocka_unit_test(wide_products_and_conversions_take_their_own_pipes),
        cmocka_unit_test(unclassed_instructions_do_not_fill_the_integer_pipe),
        cmocka_unit_test(branches_in_the_set_up_do_not_part_the_loads),
        cmocka_unit_test(a_block_waits_for_its_spinning_warp),
        cmocka_unit_test(a_deeper_block_shares_its_planes),
        cmocka_unit_test(an_empty_kernel_is_no_debug_build)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
