// What the oracles do not cover: the carve-out that is chosen, Fermi, clusters, and the cliffs.
#include "tests/support/testing.h"

#include <gsl/gsl_rng.h>
#include <limits.h>

#include "data/profiles/gpu_resolve.h"
#include "model/base/numbers.h"
#include "model/machine/occupancy_cliffs.h"

enum { KIB = 1024 };

static ww_gpu gpu_named(const char *name)
{
    ww_gpu gpu;
    ww_error error;
    require(ww_gpu_resolve(name, &gpu, &error), "%s", error.message);
    return gpu;
}

static void the_carveout_is_the_smallest_that_keeps_the_occupancy(void **state)
{
    const ww_gpu gpu = gpu_named("a5000");
    ww_block_needs needs = ww_block_needs_of(256, 64);
    needs.smem_bytes = 5 * KIB;
    // Registers allow 4 blocks; with the reserve they take 24 KiB.
    ww_occupancy got = ww_occupancy_of(&gpu, &needs);
    assert_int_equal(got.blocks_per_sm, 4);
    assert_int_equal(got.carveout_bytes, 32 * KIB);
    assert_int_equal(got.l1_bytes, 96 * KIB);

    needs.carveout_bytes = 8 * KIB;
    got = ww_occupancy_of(&gpu, &needs);
    assert_int_equal(got.blocks_per_sm, 1);
    assert_int_equal(got.limiters, 1U << WW_LIMIT_SHARED_MEMORY);
    assert_int_equal(got.l1_bytes, 120 * KIB);
}

static void shared_memory_past_the_listed_sizes_is_used(void **state)
{
    ww_gpu gpu = gpu_named("a40");
    gpu.smem_per_sm_bytes = 120 * KIB;
    ww_block_needs needs = ww_block_needs_of(128, 32);
    needs.smem_bytes = 59 * KIB;
    const ww_occupancy got = ww_occupancy_of(&gpu, &needs);
    assert_int_equal(got.blocks_per_sm, 2);
    assert_int_equal(got.carveout_bytes, 120 * KIB);
}

static void fermi_has_two_parts_and_a_granule_of_64(void **state)
{
    const ww_gpu gpu = gpu_named("gtx480");
    // 21 x 32 rounds to 704; each half of 16384 holds 23 warps, and 46 make 5 blocks of 8.
    ww_block_needs needs = ww_block_needs_of(256, 21);
    assert_int_equal(ww_occupancy_of(&gpu, &needs).blocks_per_sm, 5);
    needs.regs = 20;
    assert_int_equal(ww_occupancy_of(&gpu, &needs).blocks_per_sm, 6);
    needs.regs = 64;
    assert_int_equal(ww_occupancy_of(&gpu, &needs).blocks_per_sm, 0);
}

static void clusters_need_hopper(void **state)
{
    const ww_gpu hopper = gpu_named("h100");
    const ww_gpu ampere = gpu_named("a100");
    ww_block_needs needs = ww_block_needs_of(256, 32);
    needs.cluster_blocks = 2;
    assert_int_equal(ww_occupancy_of(&hopper, &needs).blocks_per_sm, 8);
    assert_int_equal(ww_occupancy_of(&ampere, &needs).limiters, 1U << WW_LIMIT_CLUSTER);
    assert_true(ww_cut_needs_to_launch(&ampere, &needs));
    assert_int_equal(needs.cluster_blocks, 1);
}

static void absurd_needs_cannot_launch(void **state)
{
    const ww_gpu gpus[] = {gpu_named("h100"), gpu_named("mi210")};
    for (size_t i = 0; i < WW_LENGTH(gpus); i++) {
        ww_block_needs needs = {INT_MAX, INT_MAX, INT_MAX, INT_MAX, INT_MAX,
                                INT_MAX, INT_MAX, INT_MAX, 0};
        assert_int_equal(ww_occupancy_of(&gpus[i], &needs).blocks_per_sm, 0);
        assert_true(ww_cut_needs_to_launch(&gpus[i], &needs));
        assert_true(ww_occupancy_of(&gpus[i], &needs).blocks_per_sm > 0);
        needs.threads = 0;
        assert_int_equal(ww_occupancy_of(&gpus[i], &needs).blocks_per_sm, 0);
    }
}

static int blocks_at(const ww_gpu *gpu, ww_block_needs needs, int regs, int smem_bytes)
{
    needs.regs = regs;
    needs.smem_bytes = smem_bytes;
    return ww_occupancy_of(gpu, &needs).blocks_per_sm;
}

static void check_cliffs(const ww_gpu *gpu, ww_block_needs needs, int blocks)
{
    const ww_cliffs regs = ww_cliffs_of(gpu, &needs, WW_NEED_REGS);
    for (int count = 16; count <= gpu->max_regs_per_thread; count++) {
        const int got = blocks_at(gpu, needs, count, needs.smem_bytes);
        assert_int_equal(got > blocks, count <= regs.better.amount);
        assert_int_equal(got == blocks, count >= regs.same_from && count <= regs.same_to);
    }
    const ww_cliffs smem = ww_cliffs_of(gpu, &needs, WW_NEED_SMEM);
    assert_int_equal(blocks_at(gpu, needs, needs.regs, smem.same_from), blocks);
    assert_int_equal(blocks_at(gpu, needs, needs.regs, smem.same_to), blocks);
    assert_true(blocks_at(gpu, needs, needs.regs, smem.same_to + 1) < blocks);
    assert_true(smem.same_from == 0 ||
                blocks_at(gpu, needs, needs.regs, smem.same_from - 1) > blocks);
}

static void cliffs_and_cuts_are_where_a_scan_finds_them(void **state)
{
    const ww_gpu gpus[] = {gpu_named("t4"), gpu_named("a100"), gpu_named("rtx5090"),
                           gpu_named("p100"), gpu_named("mi300x")};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t point = 0; point < 2000; point++) {
        const ww_gpu *gpu = &gpus[point % WW_LENGTH(gpus)];
        ww_block_needs needs = ww_block_needs_of(1 + (int)gsl_rng_uniform_int(random, 1024),
                                                 16 + (int)gsl_rng_uniform_int(random, 120));
        needs.smem_bytes = (int)gsl_rng_uniform_int(random, 120000 >> (point % 4));
        const int blocks = ww_occupancy_of(gpu, &needs).blocks_per_sm;
        if (blocks > 0) {
            check_cliffs(gpu, needs, blocks);
        }
        ww_block_needs cut = needs;
        if (ww_cut_needs_for(gpu, blocks + 1, &cut)) {
            assert_true(blocks_at(gpu, cut, cut.regs, cut.smem_bytes) > blocks);
            assert_true(cut.regs == needs.regs ||
                        blocks_at(gpu, cut, cut.regs + 1, cut.smem_bytes) <= blocks);
            assert_true(cut.smem_bytes == needs.smem_bytes ||
                        blocks_at(gpu, cut, cut.regs, cut.smem_bytes + 1) <= blocks);
        } else {
            assert_int_equal(blocks_at(gpu, needs, 16, 0), blocks);
        }
    }
    gsl_rng_free(random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_carveout_is_the_smallest_that_keeps_the_occupancy),
        cmocka_unit_test(shared_memory_past_the_listed_sizes_is_used),
        cmocka_unit_test(fermi_has_two_parts_and_a_granule_of_64),
        cmocka_unit_test(clusters_need_hopper),
        cmocka_unit_test(absurd_needs_cannot_launch),
        cmocka_unit_test(cliffs_and_cuts_are_where_a_scan_finds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
