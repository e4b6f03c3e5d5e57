#include "model/question/assumptions.h"

#include <stdio.h>
#include <string.h>

// Past this share of idle lanes, the work is taken to depend on the data.
static const double notable_divergence = 0.2;
// Lines for each request, from which most threads have one of their own.
static const double notable_scatter = 16;
// Of the sectors that loads ask for. With fewer from DRAM, their order does not matter.
static const double notable_dram_share = 0.1;
// With no more warps than this for each scheduler, little hides an error in a latency.
static const double few_warps = 1;

// Of instructions. Fewer spills than this do not show that a kernel is short of registers.
static const double notable_spill_share = 0.002;
// Host memory counts once it is this share of DRAM's reads, beyond what any launch reads from
// there.
static const double notable_host_share = 0.05;
static const double usual_host_bytes = 1e6;
// As a logarithm: about twice the blind model's median error.
static const double notable_residual = 0.15;

uint64_t ww_assumptions_of(const ww_job *job)
{
    const ww_prepared *prepared = job->prepared;
    const ww_launch *launch = &prepared->profile.launch;
    const ww_workload *work = &job->work;
    const double *count = work->count;
    const ww_gpu *gpu = job->gpu;
    const bool is_resized = job->config->block_threads != WW_UNSET &&
                            job->config->block_threads != launch->block_threads;
    const bool is_ported =
        gpu->cc_major != prepared->origin.cc_major || gpu->cc_minor != prepared->origin.cc_minor;
    const ww_hints *hints = &prepared->profile.hints;
    const bool is_rewritten = job->config->policy.execution != WW_EXECUTION_BLOCK;
    const bool does_spill = prepared->registers.profiled.loads >
                            notable_spill_share * prepared->work.count[WW_INSTRUCTIONS];
    const bool is_folded = job->rewrite.folded_warps > 1;
    const bool reads_scattered =
        ww_lines_per_request(count) > notable_scatter &&
        count[WW_GLOBAL_LOAD_SECTORS] > notable_scatter * count[WW_GLOBAL_LOAD_REQUESTS] &&
        count[WW_DRAM_READ_BYTES] >
            notable_dram_share * WW_SECTOR_BYTES * count[WW_GLOBAL_LOAD_SECTORS];
    const bool holds[WW_ASSUMPTION_COUNT] = {
        [WW_ASSUMES_OUT_OF_BOUNDS] = hints->out_of_bounds > 0,
        [WW_ASSUMES_DISAGREEMENT] = prepared->disagreement.kind != WW_AGREES,
        [WW_ASSUMES_SCATTER] = reads_scattered && !prepared->anchored,
        [WW_ASSUMES_FEW_WARPS] =
            !prepared->anchored && ww_job_resident_warps(job) <= few_warps * gpu->schedulers,
        [WW_ASSUMES_SAME_REUSE] = is_resized && launch->block_shape[1] > 1 &&
                                  !ww_has_reuse(&prepared->profile.reuse) &&
                                  count[WW_GLOBAL_LOADS] > count[WW_GLOBAL_STORES],
        [WW_ASSUMES_IMPOSSIBLE_GPU] = ww_gpu_is_impossible(gpu),
        [WW_ASSUMES_AMD] = gpu->vendor == WW_VENDOR_AMD,
        [WW_ASSUMES_PARTITION] = gpu->is_partition || prepared->profile.device.is_partition,
        [WW_ASSUMES_CLUSTERS] = job->needs.cluster_blocks > 1,
        [WW_ASSUMES_UNKNOWN_OPCODES] = count[WW_UNKNOWN_OPCODES] > 0,
        [WW_ASSUMES_HOST_MEMORY] =
            count[WW_HOST_SECTORS] * WW_SECTOR_BYTES >
            notable_host_share * count[WW_DRAM_READ_BYTES] + usual_host_bytes,
        [WW_ASSUMES_DEBUG_BUILD] = work->is_debug_build,
        [WW_ASSUMES_DIVERGENCE] = work->divergence > notable_divergence,
        [WW_ASSUMES_ASYNC_PIPELINE] = count[WW_BULK_COPIES] + count[WW_TENSOR_ASYNC] > 0,
        [WW_ASSUMES_NO_TENSOR_CORES] = count[WW_TENSOR_MACS] > 0 && gpu->tensor_macs_per_cycle <= 0,
        [WW_ASSUMES_FORCED_CARVEOUT] =
            job->config->carveout_bytes == WW_UNSET && job->needs.carveout_bytes != WW_UNSET,
        [WW_ASSUMES_ANY_BLOCK_SIZE] = is_resized,
        [WW_ASSUMES_SAME_SHARED_MEMORY] =
            is_resized && job->needs.smem_bytes > 0 && job->config->smem_bytes == WW_UNSET,
        [WW_ASSUMES_GRID_STRIDE] =
            job->config->grid_blocks != WW_UNSET && job->config->grid_blocks != launch->grid_blocks,
        [WW_ASSUMES_SCALED_WORK] = ww_or(job->config->work, 1) != 1,
        [WW_ASSUMES_ESTIMATED_SPILLS] = job->spills.is_estimate && job->needs.regs != launch->regs,
        [WW_ASSUMES_SAME_CODE] = is_ported,
        [WW_ASSUMES_SAME_SPILLS] = is_ported && does_spill && !prepared->profile.ladder,
        [WW_ASSUMES_REWRITE] = is_rewritten,
        [WW_ASSUMES_DEFAULT_SHAPE] = is_rewritten && !ww_known(hints->fixed_block_shape),
        [WW_ASSUMES_DEFAULT_UNIFORM_SHARE] = is_folded && !ww_known(hints->uniform_share),
        [WW_ASSUMES_DEFAULT_REPLICATION] = is_folded && !ww_known(hints->replicated_reg_share),
        [WW_ASSUMES_DEFAULT_INDICES] =
            job->rewrite.shuffled_bytes > 0 && !ww_known(hints->dynamic_index_share),
        [WW_ASSUMES_OTHER_HARDWARE] = job->config->policy.scheduler != WW_SCHEDULER_NATIVE ||
                                      job->config->policy.allocation != WW_ALLOCATION_BLOCK,
        [WW_ASSUMES_DEFAULT_PHASES] = job->config->policy.allocation == WW_ALLOCATION_ZORUA &&
                                      prepared->profile.hints.phase_count <= 0,
        [WW_ASSUMES_ESTIMATED_GPU] =
            (gpu->is_generic || gpu->latency_basis == WW_BASIS_ESTIMATED) &&
            (is_ported || !prepared->anchored),
        [WW_ASSUMES_RETIRED_CONSTANT] = ww_sets_retired_constant(&gpu->fitted),
        [WW_ASSUMES_INSTRUCTIONS] = work->guessed_instructions,
        [WW_ASSUMES_MIX] = work->guessed_mix,
        [WW_ASSUMES_TRAFFIC] = work->guessed_traffic,
        [WW_ASSUMES_BARRIERS] = work->guessed_barriers && count[WW_BARRIERS] > 0,
        [WW_ASSUMES_BLIND] = !prepared->anchored,
        [WW_ASSUMES_RESIDUAL] = fabs(log(prepared->tuning.residual)) > notable_residual,
    };
    uint64_t assumptions = 0;
    for (int assumption = 0; assumption < WW_ASSUMPTION_COUNT; assumption++) {
        assumptions |= (uint64_t)holds[assumption] << assumption;
    }
    return assumptions;
}

static const char *const fixed_sentences[WW_ASSUMPTION_COUNT] = {
    [WW_ASSUMES_OUT_OF_BOUNDS] = "Run on the CPU, this launch goes out of bounds or traps, so it "
                                 "may not work at all. The assumptions say where.",
    [WW_ASSUMES_IMPOSSIBLE_GPU] = WW_IMPOSSIBLE_GPU_WORDS,
    [WW_ASSUMES_AMD] = "Times on AMD GPUs are not validated; only the occupancy is.",
    [WW_ASSUMES_PARTITION] = "Outside the model: the GPU is a slice (MIG or virtual), and its "
                             "neighbours' load is unknown.",
    [WW_ASSUMES_CLUSTERS] = "Outside the model: traffic within a cluster. Clusters are placed on "
                            "the GPCs of a typical card, and cards differ.",
    [WW_ASSUMES_UNKNOWN_OPCODES] =
        "Some opcodes are unknown or give no matrix shape ('warpwise import' counts them as "
        "unknown_opcodes). They are taken for integer work, or for their family's usual shape.",
    [WW_ASSUMES_HOST_MEMORY] =
        "Outside the model: the kernel reads host or peer memory, and that link is not counted.",
    [WW_ASSUMES_DEBUG_BUILD] = "The counters are those of a debug build (nvcc -G), which is many "
                               "times slower: profile an optimised one before tuning.",
    [WW_ASSUMES_DIVERGENCE] = "Threads diverge, so the work depends on the data; how unevenly it "
                              "falls on warps and blocks is estimated.",
    [WW_ASSUMES_SCATTER] =
        "Most threads read a line of their own from DRAM. What that costs depends "
        "on the order of the addresses, which no counter gives.",
    [WW_ASSUMES_FEW_WARPS] =
        "With one warp or fewer for each scheduler, the time is the code's own "
        "chain of latencies, which is estimated.",
    [WW_ASSUMES_SAME_REUSE] =
        "A block's threads may share what they load, so another size or shape "
        "may change the reuse. That is a guess; --args measures it.",
    [WW_ASSUMES_ASYNC_PIPELINE] = "The kernel runs an asynchronous pipeline (TMA or warpgroup "
                                  "MMA); its depth and its warps' roles are not in the counters.",
    [WW_ASSUMES_NO_TENSOR_CORES] =
        "This GPU has no tensor cores: the matrix work is moved to its ordinary pipes.",
    [WW_ASSUMES_SAME_SPILLS] = "The kernel spills, and its build for the other architecture may "
                               "spill much more or less; --source reads that from the compiler.",
    [WW_ASSUMES_ANY_BLOCK_SIZE] = "Another block size is valid only if the kernel's code allows "
                                  "it; the threads and each one's work are kept.",
    [WW_ASSUMES_SAME_SHARED_MEMORY] =
        "Shared memory a block is kept as it is; if it follows the block size, give --smem too.",
    [WW_ASSUMES_GRID_STRIDE] =
        "The same work is spread over the new grid, as a grid-stride loop does.",
    [WW_ASSUMES_SCALED_WORK] = "Every count grows with the problem, and the cache hit rates stay.",
    [WW_ASSUMES_ESTIMATED_SPILLS] =
        "Spills at this register cap are an estimate; --source reads them from the compiler.",
    [WW_ASSUMES_SAME_CODE] =
        "The compiler is taken to give the other architecture the same instructions and registers.",
    [WW_ASSUMES_REWRITE] = "The rewritten kernel's instructions and registers are derived from the "
                           "profile's, not compiled. Measure it before keeping it.",
    [WW_ASSUMES_DEFAULT_SHAPE] = "No fixed_block_shape hint: a kernel with barriers is coarsened, "
                                 "and any other is resized.",
    [WW_ASSUMES_DEFAULT_UNIFORM_SHARE] =
        "No uniform_share hint: half of the integer and control instructions are taken to be the "
        "same in all of a block's warps.",
    [WW_ASSUMES_DEFAULT_REPLICATION] =
        "No replicated_reg_share hint: each warp folded in is taken to add 15% of the registers.",
    [WW_ASSUMES_DEFAULT_INDICES] =
        "No dynamic_index_share hint: a quarter of the shared memory is taken to be indexed at run "
        "time, and so to land in local memory.",
    [WW_ASSUMES_OTHER_HARDWARE] = "This policy needs other hardware. Its model is checked against "
                                  "a simulator, not against a GPU.",
    [WW_ASSUMES_DEFAULT_PHASES] = "The profile has no phases, so a default is used: all registers "
                                  "and shared memory are live for the middle 40% of a warp's time, "
                                  "and 47% and 8% of them otherwise. --source finds the real ones.",
    [WW_ASSUMES_ESTIMATED_GPU] =
        "This GPU's latencies are estimated from its architecture, not measured on the card.",
    [WW_ASSUMES_RETIRED_CONSTANT] = "A constant that the model no longer uses is set, and is "
                                    "ignored; 'warpwise knobs model' marks them.",
    [WW_ASSUMES_INSTRUCTIONS] =
        "The profile counts no instructions; they are inferred from its duration.",
    [WW_ASSUMES_MIX] = "The profile has no instruction mix; an ordinary one is assumed.",
    [WW_ASSUMES_TRAFFIC] = "The profile counts no DRAM bytes; they are inferred from what it has.",
    [WW_ASSUMES_BARRIERS] =
        "The profile counts no barriers; they are inferred from its shared memory and stalls.",
    [WW_ASSUMES_BLIND] = "Blind: from counts alone, with no measured time.",
};

// Past the assumptions, the cursor counts the bytes of the profile's notes.
static bool next_note(const char *notes, int *cursor, char sentence[WW_SENTENCE_BYTES])
{
    const char *note = notes ? notes + (*cursor - WW_ASSUMPTION_COUNT) : "";
    const char *end = strstr(note, WW_NOTE_SEPARATOR);
    const int length = (int)(end ? (size_t)(end - note) : strlen(note));
    (void)snprintf(sentence, WW_SENTENCE_BYTES, "%.*s", length, note);
    *cursor += length + (end ? (int)strlen(WW_NOTE_SEPARATOR) : 0);
    return *note;
}

bool ww_next_assumption(const ww_prepared *prepared, const ww_prediction *prediction, int *cursor,
                        char sentence[WW_SENTENCE_BYTES])
{
    while (*cursor < WW_ASSUMPTION_COUNT &&
           !ww_assumes(prediction->assumptions, (ww_assumption)*cursor)) {
        ++*cursor;
    }
    if (*cursor >= WW_ASSUMPTION_COUNT) {
        return next_note(prepared->profile.notes, cursor, sentence);
    }
    const int assumption = (*cursor)++;
    if (assumption == WW_ASSUMES_FORCED_CARVEOUT) {
        (void)snprintf(
            sentence, WW_SENTENCE_BYTES,
            "The profile's shared-memory carve-out of %d bytes is below the driver's choice and is "
            "kept. "
            "Lift it with cudaFuncAttributePreferredSharedMemoryCarveout; try --set carveout=%d.",
            prepared->forced_carveout_bytes, prepared->chosen_carveout_bytes);
    } else if (assumption == WW_ASSUMES_DISAGREEMENT) {
        ww_describe_disagreement(&prepared->disagreement, prepared->limiters.measured, sentence,
                                 WW_SENTENCE_BYTES);
    } else if (assumption == WW_ASSUMES_RESIDUAL) {
        (void)snprintf(sentence, WW_SENTENCE_BYTES,
                       "The measured time is %.2f times what the model can explain; that factor is "
                       "carried over.",
                       prepared->tuning.residual);
    } else {
        (void)snprintf(sentence, WW_SENTENCE_BYTES, "%s", fixed_sentences[assumption]);
    }
    return true;
}
