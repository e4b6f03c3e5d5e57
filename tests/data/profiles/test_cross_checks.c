// Made-up exports that say one thing twice, and differently.
#include <stdio.h>

#include "tests/data/profiles/reading.h"

static const ww_profile *launch_with(const char *names, const char *units, const char *values)
{
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "ID,Kernel Name,Block Size,Grid Size,CC,launch__registers_per_thread,"
                   "gpu__time_duration.sum,%s\n,,,,,register/thread,ns,%s\n"
                   "0,k,\"(16, 8, 1)\",\"(640, 80, 1)\",8.0,32,1000000,%s\n",
                   names, units, values);
    return only_launch(text);
}

static void the_grid_column_may_be_in_threads(void **state)
{
    const ww_launch *launch = &launch_with("launch__grid_size", "", "400")->launch;
    assert_int_equal(launch->grid_blocks, 400);
    assert_int_equal(launch->grid_shape[0], 0);
    assert_int_equal(launch_with("launch__thread_count", "thread", "51200")->launch.grid_blocks,
                     400);
    launch = &launch_with("launch__grid_size", "", "51200")->launch;
    assert_int_equal(launch->grid_blocks, 51200);
    assert_int_equal(launch->grid_shape[1], 80);
}

static void the_block_column_yields_to_the_metric(void **state)
{
    const ww_launch *launch = &launch_with("launch__block_size", "", "64")->launch;
    assert_int_equal(launch->block_threads, 64);
    assert_int_equal(launch->block_shape[0], WW_UNSET);
}

static void opcodes_from_a_longer_pass_keep_only_their_mix(void **state)
{
    const ww_profile *profile =
        launch_with("smsp__inst_executed.sum,sass__inst_executed_per_opcode", "inst,",
                    "1000,4000 (FFMA: 3000; BRA: 1000)");
    assert_near(profile->count[WW_FP32], 750, 0);
    assert_contains(profile->notes, "counts per opcode would make it 4e+03");
}

static void only_a_real_contradiction_is_noted(void **state)
{
    const char *names = "dram__bytes_read.sum,dram__sectors_read.sum";
    assert_null(launch_with(names, "byte,sector", "64000000,2010000")->notes);
    assert_contains(launch_with(names, "byte,sector", "64000000,1000000")->notes,
                    "6.4e+07 bytes read from DRAM are taken");
    names = "gpc__cycles_elapsed.avg.per_second,gpc__cycles_elapsed.max";
    assert_null(launch_with(names, "hz,cycle", "1000000000,1003000")->notes);
    assert_contains(launch_with(names, "hz,cycle", "1000000000,2000000")->notes, "elapsed cycles");
}

static void atomics_that_hit_in_l2_are_not_all_on_one_counter(void **state)
{
    const char *names = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum,"
                        "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum,"
                        "l1tex__t_requests_pipe_lsu_mem_global_op_atom.sum,"
                        "l1tex__t_requests_pipe_lsu_mem_global_op_red.sum,"
                        "lts__t_sectors_srcunit_tex_op_red_lookup_miss.sum,"
                        "memory_l2_theoretical_sectors_global";
    const char *units = "sector,sector,,,sector,sector";
    assert_near(launch_with(names, units, "4000,0,0,1000,0,5000")->count[WW_ATOMIC_MISS_SECTORS], 0,
                0);
    assert_false(ww_known(
        launch_with(names, units, "4000,0,0,1000,0,24000")->count[WW_ATOMIC_MISS_SECTORS]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_column_may_be_in_threads),
        cmocka_unit_test(the_block_column_yields_to_the_metric),
        cmocka_unit_test(opcodes_from_a_longer_pass_keep_only_their_mix),
        cmocka_unit_test(atomics_that_hit_in_l2_are_not_all_on_one_counter),
        cmocka_unit_test(only_a_real_contradiction_is_noted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
