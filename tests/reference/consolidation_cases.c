#include "tests/reference/consolidation_cases.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_uchar.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>

#include "tests/support/kernels.h"

enum { INSTRUCTIONS = 250000, LEAST_TASKS = 64 };

static int pick(gsl_rng *random, int low, int high)
{
    return (int)floor(gsl_ran_flat(random, low, high + 1));
}

static bool happens(gsl_rng *random, double chance)
{
    return gsl_ran_bernoulli(random, chance);
}

// From Fermi's to Volta's: block slots are a quarter or a half of the warp slots.
static sim_core draw_core(gsl_rng *random)
{
    const int warp_slots = 16 * pick(random, 2, 4);
    return (sim_core){.schedulers = 2 * pick(random, 1, 2),
                      .warp_slots = warp_slots,
                      .block_slots = warp_slots / (2 * pick(random, 1, 2)),
                      .regs = 2048,
                      .smem_bytes = 16384 * pick(random, 3, 6),
                      .cache_bytes = 32768 * pick(random, 1, 4),
                      .alu_cycles = pick(random, 4, 12),
                      .shared_cycles = pick(random, 20, 40),
                      .shuffle_cycles = pick(random, 10, 30),
                      .hit_cycles = pick(random, 28, 40),
                      .miss_cycles = pick(random, 150, 500),
                      .sector_cycles = exp(gsl_ran_flat(random, log(0.25), log(3))),
                      .barrier_cycles = pick(random, 20, 60),
                      .refill_cycles = pick(random, 50, 400)};
}

static void append(sim_launch *launch, sim_op op)
{
    launch->body[launch->body_length++] = op;
}

// A load, then two runs of arithmetic. Where warps exchange data, each run starts with that.
static void draw_body(gsl_rng *random, bool walks_rows, sim_launch *launch)
{
    const double awaited = gsl_ran_flat(random, 0.2, 1);
    const double uniform = gsl_ran_flat(random, 0, 0.4);
    const int reads = pick(random, 1, 2);
    append(launch, (sim_op){walks_rows ? OP_ROW_LOAD : OP_STREAM_LOAD, .is_awaited = true});
    for (int run = 0; run < 2; run++) {
        const bool is_indexed = happens(random, 0.2);
        for (int i = 0; launch->smem_bytes > 0 && i <= reads; i++) {
            append(launch,
                   (sim_op){i ? OP_SHARED_LOAD : OP_SHARED_STORE, i > 0, false, is_indexed});
        }
        for (int i = pick(random, 4, 20); i > 0; i--) {
            append(launch,
                   (sim_op){OP_ALU, happens(random, awaited), happens(random, uniform), false});
        }
    }
}

// The caller frees the trips. Gives their deviation over their mean.
static double draw_launch(gsl_rng *random, bool walks_rows, sim_launch *launch)
{
    const bool exchanges = !walks_rows && happens(random, 0.7);
    const int warps = 1 << pick(random, 1, exchanges ? 3 : 4);
    *launch = (sim_launch){.phases = exchanges ? pick(random, 2, 4) : 1,
                           .warps_per_block = warps,
                           .regs = pick(random, 16, 48),
                           .private_regs = pick(random, 1, 8),
                           .smem_bytes = exchanges ? 256 * warps * pick(random, 1, 4) : 0,
                           .copies = 1,
                           .unroll = 1};
    draw_body(random, walks_rows, launch);
    const int mean_trips = exchanges ? pick(random, 1, 3) : pick(random, 3, 12);
    const double skew = gsl_ran_flat(random, 0, 0.5);
    const int block_instructions = warps * launch->phases * mean_trips * launch->body_length;
    launch->tasks = ww_max_int(INSTRUCTIONS / block_instructions, LEAST_TASKS);
    const size_t count = (size_t)launch->tasks * (size_t)warps * (size_t)launch->phases;
    unsigned char *trips = xmalloc(count);
    for (size_t i = 0; i < count; i++) {
        const double pace = 1 - skew + gsl_ran_exponential(random, skew);
        trips[i] = (unsigned char)ww_clamp(round(mean_trips * pace), 1, 255);
    }
    launch->trips = trips;
    return gsl_stats_uchar_sd(trips, 1, count) / gsl_stats_uchar_mean(trips, 1, count);
}

// What the core model fits to hardware: most of it is simply absent from the simulated SM. The
// lockstep is the best tenth for `block` alone, on 300 seeds from 100,000.
static ww_constants constants_of(const sim_launch *launch)
{
    int awaited = 0;
    for (const sim_op *op = launch->body; op < launch->body + launch->body_length; op++) {
        awaited += op->opcode == OP_ALU && op->is_awaited;
    }
    return (ww_constants){.dependent_share = (double)awaited / launch->body_length,
                          .pipe_parallelism = 1,
                          .tensor_parallelism = 1,
                          .miss_independence = 1,
                          .barrier_lockstep = 0.1,
                          .start_lockstep = 0.1,
                          .refill_exposure = 1,
                          .hot_spill_share = 1,
                          .with_crowding = 1,
                          .with_replays = 1,
                          .with_local_latency = 1};
}

// One SM at 1 MHz, so that a microsecond is a cycle. All that misses its cache hits in L2.
static ww_gpu gpu_of(const sim_core *core, const sim_launch *launch)
{
    const double unlimited = 1e9;
    ww_gpu gpu = gpu_named("m40");
    gpu.sm_count = 1;
    gpu.clock_mhz = 1;
    gpu.issue_per_cycle = gpu.schedulers = core->schedulers;
    gpu.max_warps_per_sm = core->warp_slots;
    gpu.max_blocks_per_sm = core->block_slots;
    gpu.regs_per_sm = 32 * core->regs;
    gpu.smem_per_sm_bytes = core->smem_bytes;
    gpu.l1_bytes = core->cache_bytes;
    gpu.l1_is_unified = false;
    gpu.integer_lanes = gpu.l2_bytes = gpu.l2_bytes_per_cycle = unlimited;
    gpu.lsu_lanes = 32;
    gpu.l1_wavefronts_per_cycle = 1;
    gpu.sm_l2_bytes_per_cycle = 32 / core->sector_cycles;
    gpu.alu_latency_cycles = core->alu_cycles;
    gpu.shared_latency_cycles = core->shared_cycles;
    gpu.shuffle_latency_cycles = core->shuffle_cycles;
    gpu.l1_latency_cycles = core->hit_cycles;
    gpu.l2_latency_cycles = core->miss_cycles;
    gpu.barrier_base_cycles = core->barrier_cycles;
    gpu.block_refill_cycles = core->refill_cycles;
    gpu.barrier_per_warp_cycles = gpu.block_dispatch_cycles = gpu.launch_overhead_us = 0;
    gpu.fitted = constants_of(launch);
    return gpu;
}

static ww_profile profile_of(const sim_launch *launch, const sim_counters *counted)
{
    const double *executed = counted->executed;
    ww_profile profile = bare_kernel(32 * launch->warps_per_block, launch->tasks, launch->regs, 0);
    double *count = profile.count;
    profile.launch.smem_static_bytes = launch->smem_bytes;
    count[WW_INSTRUCTIONS] = count[WW_BARRIERS] = counted->barriers;
    for (int opcode = 0; opcode < OP_COUNT; opcode++) {
        count[WW_INSTRUCTIONS] += executed[opcode];
    }
    count[WW_INTEGER] = executed[OP_ALU];
    count[WW_SHARED_LOAD_WORDS] = count[WW_SHARED_LOADS] = executed[OP_SHARED_LOAD];
    count[WW_SHARED_STORES] = executed[OP_SHARED_STORE];
    count[WW_GLOBAL_LOAD_WORDS] = count[WW_GLOBAL_LOADS] =
        executed[OP_STREAM_LOAD] + executed[OP_ROW_LOAD];
    count[WW_GLOBAL_LOAD_SECTORS] = 4 * executed[OP_STREAM_LOAD] + SIM_ROWS * executed[OP_ROW_LOAD];
    count[WW_GLOBAL_TAG_LOOKUPS] = executed[OP_STREAM_LOAD] + SIM_ROWS * executed[OP_ROW_LOAD];
    count[WW_L2_READ_SECTORS] = count[WW_GLOBAL_LOAD_MISS_SECTORS] = counted->missed_sectors;
    count[WW_L2_REQUESTS] = counted->missed_sectors - 3 * executed[OP_STREAM_LOAD];
    count[WW_DRAM_READ_BYTES] = count[WW_DRAM_WRITE_BYTES] = 0;
    profile.hints.memory_parallelism = 1;
    profile.hints.uniform_share = counted->uniform / count[WW_INSTRUCTIONS];
    profile.hints.replicated_reg_share = (double)launch->private_regs / launch->regs;
    profile.hints.dynamic_index_share =
        ww_ratio(counted->indexed, count[WW_SHARED_LOADS] + count[WW_SHARED_STORES]);
    return profile;
}

consolidation_case simulate_consolidation(unsigned long seed)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed + 1);
    consolidation_case one = {.core = draw_core(random)};
    one.walks_rows = happens(random, 0.15);
    const double skew = draw_launch(random, one.walks_rows, &one.launch);
    gsl_rng_free(random);

    const sim_counters counted = sim_execute(&one.core, &one.launch, seed);
    const sim_launch aggregated = sim_aggregated(one.launch);
    const sim_launch shuffled = sim_shuffled(aggregated);
    const sim_launch delegated = sim_delegated(&one.core, shuffled);
    double *cycles = one.simulated_cycles;
    cycles[WW_EXECUTION_BLOCK] = counted.cycles;
    cycles[WW_EXECUTION_AGGREGATE] = sim_execute(&one.core, &aggregated, seed).cycles;
    cycles[WW_EXECUTION_SHUFFLE] = aggregated.smem_bytes > 0
                                       ? sim_execute(&one.core, &shuffled, seed).cycles
                                       : cycles[WW_EXECUTION_AGGREGATE];
    cycles[WW_EXECUTION_DELEGATE] = sim_execute(&one.core, &delegated, seed).cycles;
    cycles[WW_EXECUTION_THROTTLE] =
        sim_throttled_cycles(&one.core, delegated, cycles[WW_EXECUTION_DELEGATE], seed);
    free((void *)one.launch.trips);
    one.launch.trips = NULL;

    one.gpu = gpu_of(&one.core, &one.launch);
    one.profile = profile_of(&one.launch, &counted);
    one.profile.hints.arrival_skew = skew;
    return one;
}

void model_consolidation(const consolidation_case *one, double cycles[WW_EXECUTION_COUNT])
{
    const ww_prepared prepared = prepared_on(&one->profile, &one->gpu, WW_BLIND);
    ww_config config;
    ww_config_init(&config);
    for (ww_execution execution = 0; execution < WW_EXECUTION_COUNT; execution++) {
        ww_prediction prediction;
        config.policy.execution = execution;
        ww_evaluate(&prepared, &one->gpu, &config, &prediction);
        cycles[execution] = prediction.time_us;
    }
}
