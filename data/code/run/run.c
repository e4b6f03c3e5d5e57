#include "data/code/run/run.h"

#include <stdlib.h>

#include "data/code/opcodes.h"
#include "data/code/run/machine.h"
#include "data/code/run/reuse.h"

// Of the budget, for the blocks that are run again for the caches' sake.
static const double stream_share = 0.2;

// The instructions after a step's first run whenever it does, and have no guard.
static void spread_counters(const ww_machine *machine, const ww_tally *total, ww_counters *counters)
{
    for (int at = 0; at < machine->program.step_count; at++) {
        const ww_step *step = &machine->program.steps[at];
        memcpy(counters->of[step->first], total->of[at], sizeof total->of[at]);
        for (int i = 1; i < step->length; i++) {
            double *counter = counters->of[step->first + i];
            memset(counter, 0, sizeof total->of[at]);
            counter[WW_EXECUTIONS] = total->of[at][WW_EXECUTIONS];
            counter[WW_THREADS] = counter[WW_THREADS_ON] = total->of[at][WW_THREADS];
        }
    }
}

static void describe_launch(const ww_machine *machine, ww_launch *launch)
{
    const ww_run_request *request = machine->request;
    launch->block_threads = machine->block_threads;
    launch->grid_blocks = request->grid[0] * request->grid[1] * request->grid[2];
    for (int axis = 0; axis < 3; axis++) {
        launch->block_shape[axis] = (int)request->block[axis];
        launch->grid_shape[axis] = (int)request->grid[axis];
    }
    launch->regs = request->regs;
    launch->smem_static_bytes = request->smem_static_bytes;
    launch->smem_dynamic_bytes = request->smem_dynamic_bytes;
    launch->named_barriers = machine->barrier_count;
    launch->stack_bytes = machine->stack_bytes;
}

static void add_up(const ww_machine *machine, ww_run *run)
{
    static const ww_count from_counters[] = {
        WW_INSTRUCTIONS,           WW_DIVERGENT_BRANCHES,      WW_SHARED_WAVEFRONTS,
        WW_SHARED_LOAD_WAVEFRONTS, WW_SHARED_STORE_WAVEFRONTS, WW_SHARED_ATOMIC_WAVEFRONTS,
        WW_SHARED_BANK_CONFLICTS,  WW_GLOBAL_LOAD_REQUESTS,    WW_GLOBAL_LOAD_SECTORS,
        WW_GLOBAL_STORE_REQUESTS,  WW_GLOBAL_STORE_SECTORS,    WW_GLOBAL_TAG_LOOKUPS,
        WW_ATOMIC_SECTORS,         WW_REDUCTION_SECTORS,       WW_LOCAL_LOAD_SECTORS,
        WW_LOCAL_STORE_SECTORS};
    const ww_listing *listing = machine->request->listing;
    ww_profile *profile = &run->profile;
    ww_clear_opcode_counts(profile->count);
    for (size_t i = 0; i < WW_LENGTH(from_counters); i++) {
        profile->count[from_counters[i]] = 0;
    }
    ww_counters_add_up(listing, &run->counters, 0, listing->count, profile->count);
    const double instructions = profile->count[WW_INSTRUCTIONS];
    profile->active_threads = ww_ratio(ww_counters_sum(&run->counters, WW_THREADS), instructions);
    profile->unpredicated_threads =
        ww_ratio(ww_counters_sum(&run->counters, WW_THREADS_ON), instructions);
}

static bool run_for_caches(long long block, ww_stream *stream, void *context)
{
    ww_machine *machine = context;
    machine->stream = stream;
    return !machine->has_failed && machine->work < machine->most_work &&
           ww_run_block(machine, block);
}

// Gives the sectors that the tensor memory accelerator loads and stores.
static void count_bulk(ww_machine *machine, const ww_tally *total, double sectors[2])
{
    const double usual_tile_bytes = 16384; // 128 by 64 halves
    const double tile_bytes =
        ww_ratio(total->expected_bytes - total->bulk_bytes[0], total->tiles[0]);
    machine->knows_tiles = tile_bytes >= 1 && tile_bytes <= WW_SHARED_BYTES;
    machine->tile_bytes = machine->knows_tiles ? tile_bytes : usual_tile_bytes;
    for (int i = 0; i < 2; i++) {
        sectors[i] =
            (total->bulk_bytes[i] + total->tiles[i] * machine->tile_bytes) / WW_SECTOR_BYTES;
    }
}

// Bulk copies load the caches as any access does, but are not among L1's sectors.
static bool measure_reuse(ww_machine *machine, const double bulk_sectors[2], ww_error *error)
{
    const ww_run_request *request = machine->request;
    const ww_run *run = machine->run;
    double bytes = (bulk_sectors[0] + bulk_sectors[1]) * WW_SECTOR_BYTES;
    for (int i = 0; i < run->buffer_count; i++) {
        bytes += run->buffers[i].read_bytes + run->buffers[i].written_bytes;
    }
    const ww_reuse_request reuse = {{request->grid[0], request->grid[1], request->grid[2]},
                                    request->listing,
                                    request->arguments,
                                    run_for_caches,
                                    machine,
                                    bytes / (double)run->profile.launch.grid_blocks};
    machine->most_work = machine->work + machine->most_work * stream_share;
    machine->skips_loops = true;
    double *count = machine->run->profile.count;
    const double loads = count[WW_GLOBAL_LOAD_SECTORS];
    const double stores = count[WW_GLOBAL_STORE_SECTORS];
    count[WW_GLOBAL_LOAD_SECTORS] += bulk_sectors[0];
    count[WW_GLOBAL_STORE_SECTORS] += bulk_sectors[1];
    const bool ok = ww_measure_reuse(&reuse, request->gpu, &machine->run->profile, error);
    count[WW_GLOBAL_LOAD_SECTORS] = loads;
    count[WW_GLOBAL_STORE_SECTORS] = stores;
    if (bulk_sectors[0] > 0) {
        count[WW_GLOBAL_LOAD_MISS_SECTORS] =
            ww_clamp(ww_or(count[WW_GLOBAL_LOAD_MISS_SECTORS], 0) - bulk_sectors[0], 0, loads);
    }
    return ok;
}

static bool report(ww_machine *machine, const ww_tally *total, ww_run *run, ww_error *error)
{
    const ww_run_request *request = machine->request;
    if (!ww_counters_init(&run->counters, request->listing->count, error)) {
        return false;
    }
    spread_counters(machine, total, &run->counters);
    describe_launch(machine, &run->profile.launch);
    add_up(machine, run);
    run->guessed_share = ww_min(ww_ratio(total->guesses, total->decisions), 1);
    run->instructions_run = machine->instructions_run;
    run->buffer_count = request->arguments->count;
    for (int i = 0; i < run->buffer_count; i++) {
        run->buffers[i].read_bytes = total->read_bytes[i];
        run->buffers[i].written_bytes = total->written_bytes[i];
    }
    double bulk_sectors[2];
    count_bulk(machine, total, bulk_sectors);
    ww_write_notes(machine, total);
    const bool ok = measure_reuse(machine, bulk_sectors, error);
    run->profile.count[WW_ATOMIC_SECTORS] += total->atomic_repeats[0];
    run->profile.count[WW_REDUCTION_SECTORS] += total->atomic_repeats[1];
    return ok;
}

bool ww_run_kernel(const ww_run_request *request, ww_run *run, ww_error *error)
{
    memset(run, 0, sizeof *run);
    ww_profile_init(&run->profile);
    ww_machine *machine = calloc(1, sizeof *machine);
    if (!machine) {
        return ww_fail(error, "out of memory");
    }
    bool ok = ww_machine_start(machine, request, run, error);
    ww_tally *total = ok ? ww_tally_new(machine) : NULL;
    ok = ok && (total || ww_fail(error, "out of memory")) && ww_sample_blocks(machine, total) &&
         report(machine, total, run, error);
    free(total);
    ww_machine_free(machine);
    free(machine);
    return ok;
}

void ww_run_free(ww_run *run)
{
    ww_counters_free(&run->counters);
}

bool ww_trace_block(const ww_run_request *request, long long block, ww_trace_visitor *visit,
                    void *context, ww_error *error)
{
    ww_machine *machine = calloc(1, sizeof *machine);
    ww_run *run = calloc(1, sizeof *run);
    bool ok = machine && run ? ww_machine_start(machine, request, run, error)
                             : ww_fail(error, "out of memory");
    if (ok && (block < 0 || block >= request->grid[0] * request->grid[1] * request->grid[2])) {
        ok = ww_fail(error, "the grid has no block %lld", block);
    }
    if (ok) {
        machine->visit = visit;
        machine->context = context;
        machine->skips_loops = false;
        ok = ww_run_block(machine, block) || !machine->visit;
    }
    if (machine) {
        ww_machine_free(machine);
    }
    free(machine);
    free(run);
    return ok;
}
