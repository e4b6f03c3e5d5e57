// What aggregation and shuffles do to a kernel's instructions, registers and shared memory.
#include "model/demands/demands.h"
#include "model/timing/execution.h"

// For a profile without hints. They are judgements; model/question/assumptions.c states each to the
// user.
static const double usual_uniform_share_of_control = 0.5;
static const double usual_replicated_reg_share = 0.15;
static const double usual_dynamic_index_share = 0.25;

// A profile that counts more barriers than this share of its instructions has miscounted.
static const double most_barrier_share = 0.5;

// The instructions that a block's warps most often have in common, and then those that they may.
// Each warp's accesses to global memory are its own.
static const ww_count control[] = {WW_INTEGER, WW_INTEGER_MULTIPLIES, WW_UNIFORM, WW_BRANCHES,
                                   WW_CONSTANT_LOADS};
static const ww_count on_chip[] = {WW_FP32,     WW_FP16,         WW_FP64,         WW_SPECIAL,
                                   WW_SHUFFLES, WW_SHARED_LOADS, WW_SHARED_STORES};

static double sum_of(const double *count, const ww_count *kinds, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++) {
        sum += count[kinds[i]];
    }
    return sum;
}

// Gives the share of those kinds that is left.
static double remove_evenly(double *count, const ww_count *kinds, size_t length, double removed)
{
    const double kept = 1 - ww_ratio(removed, sum_of(count, kinds, length));
    for (size_t i = 0; i < length; i++) {
        count[kinds[i]] *= kept;
    }
    count[WW_INSTRUCTIONS] =
        ww_max(count[WW_INSTRUCTIONS] - removed, kept * count[WW_INSTRUCTIONS]);
    return kept;
}

// What all the folded warps computed alike is computed once.
static void merge_uniform_instructions(ww_job *job, int folded)
{
    double *count = job->work.count;
    const double in_control = sum_of(count, control, WW_LENGTH(control));
    const double uniform =
        ww_or(job->prepared->profile.hints.uniform_share * count[WW_INSTRUCTIONS],
              usual_uniform_share_of_control * in_control);
    const double of_control = ww_min(uniform, in_control);
    const double of_rest = ww_min(uniform - of_control, sum_of(count, on_chip, WW_LENGTH(on_chip)));
    const double repeated = 1 - 1.0 / folded;
    remove_evenly(count, control, WW_LENGTH(control), repeated * of_control);
    const double kept = remove_evenly(count, on_chip, WW_LENGTH(on_chip), repeated * of_rest);
    count[WW_SHARED_LOAD_WORDS] *= kept;
    count[WW_SHARED_WAVEFRONTS] *= kept;
}

// Registers grow up to the cap. What lies beyond it spills, as in any kernel of that need.
static void add_registers(ww_job *job, int added)
{
    const int wanted = job->needs.regs + added;
    const int most = job->gpu->max_regs_per_thread;
    const int cap =
        job->config->regs_cap == WW_UNSET ? most : ww_min_int(job->config->regs_cap, most);
    ww_spills spills = job->spills;
    spills.regs_used = ww_min_int(wanted, cap);
    if (wanted > cap) {
        ww_profile grown = {.launch.regs = wanted, .hints.regs_needed = WW_UNSET};
        grown.count[WW_INSTRUCTIONS] = job->work.count[WW_INSTRUCTIONS];
        grown.count[WW_BRANCHES] = job->work.count[WW_BRANCHES];
        ww_register_model model;
        ww_estimate_registers(&grown, job->gpu, &ww_fitted_spill_constants, &model);
        const ww_spills more = ww_spills_at(&model, cap);
        spills.loads += more.loads;
        spills.stores += more.stores;
        spills.other_instructions += more.other_instructions;
        spills.bytes_per_thread += more.bytes_per_thread;
    }
    job->rewrite.added_regs += added;
    ww_job_set_spills(job, &spills);
}

// The folded warps' instructions are independent, so several are in flight where one was, and share
// each wait. A group of them lasts as long as its longest. Issuing a group also takes cycles that
// the wait would have had, which matters for the short waits on the SM.
static void interleave(ww_job *job, int folded, double skew)
{
    const ww_gpu *gpu = job->gpu;
    const double *count = job->work.count;
    const int group =
        job->work.is_debug_build ? 1 : ww_min_int(folded, job->config->policy.unroll_warps);
    const double in_flight = group / ww_last_arrival(group, skew);
    const double on_alu = gpu->fitted.dependent_share * count[WW_INSTRUCTIONS];
    const double on_shared = count[WW_SHARED_LOADS];
    const double wait_cycles =
        ww_ratio(on_alu * gpu->alu_latency_cycles + on_shared * gpu->shared_latency_cycles,
                 on_alu + on_shared);
    job->tuning.dependency_scale *=
        ww_max(1 - ww_ratio(in_flight - 1, wait_cycles - 1), 0) / in_flight;
    job->tuning.memory_scale /= in_flight;
    job->rewrite.footprint = in_flight;
}

static double skew_as_written(const ww_job *job)
{
    const double blocks = ww_max(job->resident_blocks, 1);
    const ww_traffic traffic = ww_traffic_of(job, blocks * job->occupancy.warps_per_block);
    ww_sm_problem problem;
    ww_sm_problem_of(job, &traffic, blocks, job->gpu->sm_count, &problem);
    return problem.cycle.skew;
}

// Warps that wait for one another cannot be put in separate blocks, whichever memory they use.
static bool has_fixed_shape(const ww_job *job)
{
    const bool has_barriers = job->work.count[WW_BARRIERS] > 0;
    return ww_or(job->prepared->profile.hints.fixed_block_shape, has_barriers) > 0;
}

// A warp that is done holds its block's slot but has no use for the caches. Once blocks are single
// warps, a running one takes its place, as long as there is a next wave to take it from.
static void resize(ww_job *job, int warps, double skew)
{
    const double waves =
        ww_ratio((double)job->grid_blocks, job->resident_blocks * job->gpu->sm_count);
    job->rewrite.footprint += (ww_last_arrival(warps, skew) - 1) * (1 - 1 / ww_max(waves, 1));
    job->grid_blocks = (int64_t)ww_min((double)job->grid_blocks * warps, WW_MOST_GRID_BLOCKS);
    job->needs.smem_bytes = ww_divide_up(job->needs.smem_bytes, warps);
}

void ww_aggregate_warps(ww_job *job)
{
    const ww_profile *profile = &job->prepared->profile;
    double *count = job->work.count;
    const int warps = job->occupancy.warps_per_block;
    const int folded = has_fixed_shape(job) ? warps : 1;
    const double phases = 1 + count[WW_BARRIERS] / ((double)job->grid_blocks * warps);
    const double skew = skew_as_written(job);
    job->rewrite.folded_warps = folded;
    job->rewrite.sibling_warps = warps / folded;
    // A task is the sum of each folded warp's phases, whose variances add.
    job->rewrite.task_skew = skew / sqrt(folded * phases);

    count[WW_INSTRUCTIONS] -=
        ww_min(count[WW_BARRIERS], most_barrier_share * count[WW_INSTRUCTIONS]);
    count[WW_BARRIERS] = 0;
    job->needs.named_barriers = 0;
    job->needs.threads = ww_min_int(job->needs.threads, job->gpu->warp_size);
    if (folded > 1) {
        const double replicated =
            ww_or(profile->hints.replicated_reg_share, usual_replicated_reg_share);
        merge_uniform_instructions(job, folded);
        interleave(job, folded, skew);
        add_registers(job, (int)lround((folded - 1) * replicated * profile->launch.regs));
    } else {
        resize(job, warps, job->rewrite.task_skew);
    }
    ww_job_place(job);
}

// Atomics, asynchronous copies and matrix operands need the memory itself.
static bool can_shuffle(const ww_job *job)
{
    const double *count = job->work.count;
    return job->needs.smem_bytes > 0 && count[WW_SHARED_ATOMICS] + count[WW_ASYNC_COPIES] +
                                                count[WW_BULK_COPIES] + count[WW_TENSOR] ==
                                            0;
}

// The array is spread over the lanes' registers: a store becomes a move, and each word loaded a
// shuffle. Registers cannot be indexed at run time, so that part of it lands in local memory.
void ww_shuffle_shared_memory(ww_job *job)
{
    if (!can_shuffle(job)) {
        return;
    }
    double *count = job->work.count;
    const double dynamic =
        ww_or(job->prepared->profile.hints.dynamic_index_share, usual_dynamic_index_share);
    const double lane_words = (double)job->needs.smem_bytes / WW_WORD_BYTES / job->gpu->warp_size;
    const double words = ww_max(count[WW_SHARED_LOAD_WORDS], count[WW_SHARED_LOADS]);
    ww_spills spills = job->spills;
    spills.loads += dynamic * words;
    spills.stores += dynamic * count[WW_SHARED_STORES];
    spills.bytes_per_thread += WW_WORD_BYTES * ceil(dynamic * lane_words);

    count[WW_INSTRUCTIONS] += words - count[WW_SHARED_LOADS];
    count[WW_INTEGER] += (1 - dynamic) * count[WW_SHARED_STORES];
    count[WW_SHUFFLES] += words;
    count[WW_SHARED_WAVEFRONTS] = count[WW_SHUFFLES];
    ww_job_set_spills(job, &spills);
    count[WW_INSTRUCTIONS] -= dynamic * count[WW_SHARED_STORES];
    count[WW_SHARED_LOADS] = count[WW_SHARED_LOAD_WORDS] = count[WW_SHARED_STORES] = 0;

    job->rewrite.shuffled_bytes = job->needs.smem_bytes;
    job->needs.smem_bytes = 0;
    add_registers(job, (int)ceil((1 - dynamic) * lane_words));
    ww_job_place(job);
}
