// Occupancy against the CUDA toolkit's own calculator.
#include "tests/support/testing.h"

#if __has_include(<cuda_occupancy.h>)

#include <cuda_occupancy.h>
#include <gsl/gsl_rng.h>
#include <stdio.h>

#include "data/profiles/gpu_resolve.h"
#include "model/base/numbers.h"
#include "model/machine/occupancy.h"

enum { POINTS = 1000000, KIB = 1024 };

// What the driver would tell the calculator. It is kept apart from the catalogue, which is under
// test.
static const struct device {
    int major, minor, threads, regs_k, block_regs_k, smem_kib, block_smem_kib;
} devices[] = {{3, 0, 2048, 64, 64, 48, 48},    {3, 2, 2048, 64, 32, 48, 48},
               {3, 5, 2048, 64, 64, 48, 48},    {3, 7, 2048, 128, 64, 112, 48},
               {5, 0, 2048, 64, 64, 64, 48},    {5, 2, 2048, 64, 64, 96, 48},
               {5, 3, 2048, 64, 32, 64, 48},    {6, 0, 2048, 64, 64, 64, 48},
               {6, 1, 2048, 64, 64, 96, 48},    {6, 2, 2048, 64, 32, 64, 48},
               {7, 0, 2048, 64, 64, 96, 96},    {7, 2, 2048, 64, 64, 96, 96},
               {7, 5, 1024, 64, 64, 64, 64},    {8, 0, 2048, 64, 64, 164, 163},
               {8, 6, 1536, 64, 64, 100, 99},   {8, 7, 1536, 64, 64, 164, 163},
               {8, 8, 1536, 64, 64, 100, 99},   {8, 9, 1536, 64, 64, 100, 99},
               {9, 0, 2048, 64, 64, 228, 227},  {10, 0, 2048, 64, 64, 228, 227},
               {10, 1, 1536, 64, 64, 228, 227}, {10, 3, 2048, 64, 64, 228, 227},
               {11, 0, 1536, 64, 64, 228, 227}, {12, 0, 1536, 64, 64, 100, 99},
               {12, 1, 1536, 64, 64, 100, 99}};

static cudaOccDeviceProp properties_of(const struct device *device)
{
    return (cudaOccDeviceProp){.computeMajor = device->major,
                               .computeMinor = device->minor,
                               .maxThreadsPerBlock = 1024,
                               .maxThreadsPerMultiprocessor = device->threads,
                               .regsPerBlock = device->block_regs_k * KIB,
                               .regsPerMultiprocessor = device->regs_k * KIB,
                               .warpSize = 32,
                               .sharedMemPerBlock = (size_t)48 * KIB,
                               .sharedMemPerMultiprocessor = (size_t)device->smem_kib * KIB,
                               .numSms = 1,
                               .sharedMemPerBlockOptin = (size_t)device->block_smem_kib * KIB,
                               .reservedSharedMemPerBlock = device->major >= 8 ? KIB : 0};
}

static int below(gsl_rng *random, int bound)
{
    return (int)gsl_rng_uniform_int(random, (unsigned long)bound);
}

// Small amounts are drawn often, and some draws are past each limit.
static ww_block_needs random_needs(gsl_rng *random, const struct device *device)
{
    const int threads = below(random, 2) ? 32 * (1 + below(random, 33)) : 1 + below(random, 1060);
    // The calculator does not know that compute capability 3.0 stops at 63 registers.
    const int most_regs = device->major == 3 && device->minor == 0 ? 63 : 260;
    ww_block_needs needs =
        ww_block_needs_of(threads, below(random, 1 + (most_regs >> below(random, 3))));
    const int most_bytes = (device->block_smem_kib + 2) * KIB;
    needs.smem_bytes = below(random, 4) ? below(random, most_bytes >> below(random, 6)) : 0;
    needs.named_barriers = below(random, 2) ? 1 : below(random, 17);
    return needs;
}

// A quarter of the points state a preference for the carve-out.
static cudaOccDeviceState random_state(gsl_rng *random, const struct device *device,
                                       ww_block_needs *needs)
{
    cudaOccDeviceState state = {CACHE_PREFER_NONE, SHAREDMEM_CARVEOUT_DEFAULT};
    if (below(random, 4) == 0 && device->major >= 7) {
        state.carveoutConfig = below(random, 101);
        needs->carveout_bytes = state.carveoutConfig * device->smem_kib * KIB / 100;
    } else if (below(random, 4) == 0 && device->major == 3) {
        state.cacheConfig = below(random, 2) ? CACHE_PREFER_L1 : CACHE_PREFER_EQUAL;
        needs->carveout_bytes =
            (device->smem_kib - (state.cacheConfig == CACHE_PREFER_L1 ? 32 : 16)) * KIB;
    }
    return state;
}

static void a_million_points_agree_limit_by_limit(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    int launchable = 0;
    for (const struct device *device = devices; device < devices + WW_LENGTH(devices); device++) {
        char name[16];
        ww_gpu gpu;
        ww_error error;
        snprintf(name, sizeof name, "%d.%d", device->major, device->minor);
        require(ww_gpu_resolve(name, &gpu, &error), "%s", error.message);
        const cudaOccDeviceProp properties = properties_of(device);
        for (size_t point = 0; point < POINTS / WW_LENGTH(devices); point++) {
            ww_block_needs needs = random_needs(random, device);
            const cudaOccDeviceState preference = random_state(random, device, &needs);
            const cudaOccFuncAttributes kernel = {.maxThreadsPerBlock = 1024,
                                                  .numRegs = needs.regs,
                                                  .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
                                                  .maxDynamicSharedSizeBytes = needs.smem_bytes,
                                                  .numBlockBarriers = needs.named_barriers};
            cudaOccResult expected = {0};
            assert_int_equal(
                cudaOccMaxActiveBlocksPerMultiprocessor(
                    &expected, &properties, &kernel, &preference, needs.threads, needs.smem_bytes),
                CUDA_OCC_SUCCESS);
            const ww_occupancy got = ww_occupancy_of(&gpu, &needs);
            require(
                got.blocks_per_sm == expected.activeBlocksPerMultiprocessor &&
                    got.blocks_allowed[WW_LIMIT_WARPS] == expected.blockLimitWarps &&
                    got.blocks_allowed[WW_LIMIT_BLOCKS] == expected.blockLimitBlocks &&
                    got.blocks_allowed[WW_LIMIT_REGISTERS] == expected.blockLimitRegs &&
                    got.blocks_allowed[WW_LIMIT_SHARED_MEMORY] == expected.blockLimitSharedMem &&
                    got.blocks_allowed[WW_LIMIT_BARRIERS] == expected.blockLimitBarriers,
                "%s block %d regs %d smem %d barriers %d carveout %d: %d blocks, expected %d", name,
                needs.threads, needs.regs, needs.smem_bytes, needs.named_barriers,
                needs.carveout_bytes, got.blocks_per_sm, expected.activeBlocksPerMultiprocessor);
            launchable += got.blocks_per_sm > 0;
        }
    }
    assert_in_range(launchable, POINTS / 2, POINTS - POINTS / 20);
    gsl_rng_free(random);
}

#else

static void a_million_points_agree_limit_by_limit(void **state)
{
    print_message("skipped: cuda_occupancy.h is not installed; set CUDA_HOME\n");
    skip();
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_million_points_agree_limit_by_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
