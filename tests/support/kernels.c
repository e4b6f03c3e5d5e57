#include "tests/support/kernels.h"

#include <gsl/gsl_randist.h>

#include "data/code/opcodes.h"
#include "data/profiles/gpu_resolve.h"
#include "tests/support/testing.h"

ww_gpu gpu_named(const char *name)
{
    ww_gpu gpu;
    ww_error error;
    require(ww_gpu_resolve(name, &gpu, &error), "%s", error.message);
    return gpu;
}

ww_profile bare_kernel(int block_threads, int64_t grid_blocks, int regs, double warp_instructions)
{
    ww_profile profile;
    ww_profile_init(&profile);
    profile.launch.block_threads = block_threads;
    profile.launch.grid_blocks = grid_blocks;
    profile.launch.regs = regs;
    ww_clear_opcode_counts(profile.count);
    profile.count[WW_INSTRUCTIONS] =
        warp_instructions * (double)grid_blocks * ww_divide_up(block_threads, 32);
    return profile;
}

static double log_uniform(gsl_rng *random, double low, double high)
{
    return exp(gsl_ran_flat(random, log(low), log(high)));
}

static double sometimes(gsl_rng *random, double most)
{
    return gsl_rng_uniform(random) < 0.5 ? 0 : log_uniform(random, most / 50, most);
}

ww_profile any_kernel(gsl_rng *random)
{
    const int block = 32 * (1 + (int)gsl_rng_uniform_int(random, 16));
    const int64_t grid = (int64_t)log_uniform(random, 1, 1e5);
    const int regs = (int)log_uniform(random, 16, 128);
    ww_profile profile = bare_kernel(block, grid, regs, log_uniform(random, 20, 1e5));
    double *count = profile.count;
    const double all = count[WW_INSTRUCTIONS];
    count[WW_FP32] = gsl_ran_flat(random, 0, 0.4) * all;
    count[WW_INTEGER] = gsl_ran_flat(random, 0.05, 0.2) * all;
    count[WW_FP64] = sometimes(random, 0.03) * all;
    count[WW_SPECIAL] = sometimes(random, 0.03) * all;
    count[WW_BRANCHES] = log_uniform(random, 0.005, 0.08) * all;
    count[WW_BARRIERS] = sometimes(random, 0.03) * all;
    count[WW_SHARED_LOAD_WORDS] = count[WW_SHARED_LOADS] = sometimes(random, 0.1) * all;
    count[WW_GLOBAL_LOAD_WORDS] = count[WW_GLOBAL_LOADS] = log_uniform(random, 0.002, 0.1) * all;
    count[WW_GLOBAL_STORES] = sometimes(random, 0.03) * all;
    count[WW_GLOBAL_LOAD_SECTORS] = count[WW_GLOBAL_LOADS] * log_uniform(random, 2, 32);
    count[WW_L2_READ_SECTORS] = count[WW_GLOBAL_LOAD_SECTORS] * log_uniform(random, 0.02, 1);
    count[WW_DRAM_READ_BYTES] = 32 * count[WW_L2_READ_SECTORS] * log_uniform(random, 0.02, 1);
    profile.launch.smem_static_bytes =
        count[WW_SHARED_LOADS] > 0 ? (int)log_uniform(random, 256, 40000) : 0;
    profile.active_threads = 32 - sometimes(random, 20);
    return profile;
}

ww_prepared prepared_on(const ww_profile *profile, const ww_gpu *gpu, ww_mode mode)
{
    ww_prepared prepared;
    ww_error error;
    require(ww_prepare(profile, gpu, mode, &prepared, &error), "%s", error.message);
    return prepared;
}
