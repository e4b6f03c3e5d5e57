#include "model/simulator/launch.h"

#include "model/demands/caches.h"
#include "model/demands/stations.h"
#include "model/simulator/replay.h"

// From this many rounds of resident blocks, a second run of half as many tells the steady rate.
enum { ROUNDS_FOR_A_RATE = 4 };
// Blocks fall into step or out of it on small causes, so the time is a mean over several draws of
// memory's latency. Its spread, for slices near and far, is assumed.
enum { FEWEST_RUNS = 2, MOST_RUNS = 8 };
static const double latency_spread = 0.25;
// Two sources and a result.
static const double register_accesses = 3;

bool ww_sm_share_of(const ww_job *job, ww_sm_share *share, ww_error *error)
{
    const ww_gpu *gpu = job->gpu;
    const ww_policy_settings *policy = &job->config->policy;
    const bool is_virtual = policy->allocation == WW_ALLOCATION_ZORUA;
    if (policy->execution != WW_EXECUTION_BLOCK) {
        return ww_fail(error,
                       "an execution policy rewrites the code, and the rewrite has no trace; "
                       "to throttle, lower gpu.max_blocks_per_sm");
    }
    if (gpu->max_warps_per_sm > WW_SIM_MAX_WARPS || gpu->max_blocks_per_sm > WW_SIM_MAX_BLOCKS ||
        gpu->schedulers > WW_SIM_MAX_SCHEDULERS || gpu->issue_per_cycle != gpu->schedulers ||
        (is_virtual && (policy->zorua.logical_warps > WW_SIM_MAX_WARPS ||
                        policy->zorua.logical_blocks > WW_SIM_MAX_BLOCKS))) {
        return ww_fail(error,
                       "the simulated SM has at most %d warps, %d blocks and %d schedulers, which "
                       "issue one instruction a cycle each",
                       WW_SIM_MAX_WARPS, WW_SIM_MAX_BLOCKS, WW_SIM_MAX_SCHEDULERS);
    }
    // Blocks go round the SMs. Of the SMs that get the most, this is the middle one.
    const long long sms = (long long)ww_max(job->usable_sms, 1);
    *share = (ww_sm_share){.first = (job->grid_blocks - 1) % sms / 2,
                           .stride = sms,
                           .count = (job->grid_blocks - 1) / sms + 1};
    share->resident = (int)ww_min(ceil(job->resident_blocks), (double)share->count);
    return true;
}

static ww_sim_zorua zorua_of(const ww_zorua_settings *settings, const ww_tenancy *tenancy)
{
    ww_sim_zorua zorua = {*settings, (int)tenancy->swap.cached_bytes, (int)tenancy->swap.hit_cycles,
                          tenancy->swap.port_service_cycles};
    zorua.knobs.logical_warps = ww_max_int(settings->logical_warps, tenancy->warp_slots);
    zorua.knobs.logical_blocks = ww_max_int(settings->logical_blocks, tenancy->block_slots);
    return zorua;
}

// Under a static allocation the slots are cut to what registers and shared memory allow, which is
// exact, and the kernel asks for nothing else.
static void set_up(const ww_job *job, ww_sim_machine *machine, ww_sim_kernel *kernel)
{
    const ww_gpu *gpu = job->gpu;
    const ww_policy_settings *policy = &job->config->policy;
    const ww_tenancy tenancy = ww_tenancy_of(job);
    const int warps = tenancy.warps_per_block;
    *machine = (ww_sim_machine){
        .schedulers = gpu->schedulers,
        .fetch_ports = policy->scheduler == WW_SCHEDULER_NATIVE
                           ? 0
                           : policy->fetch_width * gpu->schedulers / WW_SIM_BUFFERED,
        .memory_latency_cycles = (int)tenancy.swap.miss_cycles,
        .memory_service_cycles = tenancy.swap.port_service_cycles,
        .barrier_cycles = (int)(gpu->barrier_base_cycles + gpu->barrier_per_warp_cycles * warps),
        .refill_cycles = (int)(gpu->fitted.refill_exposure * gpu->block_refill_cycles),
        .warp_slots = tenancy.static_warps,
        .block_slots = policy->allocation == WW_ALLOCATION_BLOCK ? job->occupancy.blocks_per_sm
                                                                 : tenancy.static_blocks,
        .scheduler = policy->scheduler,
        .group_warps = policy->group_warps,
        .allocation = policy->allocation};
    *kernel = (ww_sim_kernel){.warps_per_block = warps,
                              .has_barriers = job->work.count[WW_BARRIERS] > 0,
                              .phase_count = 1,
                              .register_accesses = register_accesses,
                              .shared_accesses = tenancy.shared_accesses};
    if (policy->allocation == WW_ALLOCATION_ZORUA) {
        machine->warp_slots = tenancy.warp_slots;
        machine->regs = (int)tenancy.regs;
        machine->smem_bytes = (int)tenancy.smem_bytes;
        machine->zorua = zorua_of(&policy->zorua, &tenancy);
        kernel->phase_count = tenancy.phase_count;
        for (int i = 0; i < tenancy.phase_count; i++) {
            kernel->phases[i] = tenancy.phases[i];
        }
    }
}

typedef struct traced_traffic {
    double first_reads; // sectors
    double writes;
} traced_traffic;

static void add_traffic(ww_sim_memory *memory, const ww_warp_trace *warp, traced_traffic *sum)
{
    const ww_touch *touch = warp->touches;
    for (const ww_trace_event *event = warp->events; event < warp->events + warp->event_count;
         event++) {
        const ww_trace_access access = event->access;
        const bool reads = access != WW_TRACE_STORE && access < WW_TRACE_LOCAL_LOAD;
        const bool writes =
            access == WW_TRACE_STORE || access == WW_TRACE_ATOMIC || access == WW_TRACE_LOCAL_STORE;
        for (int i = 0; i < event->touches; i++, touch++) {
            sum->first_reads += reads ? __builtin_popcount(ww_sim_first_reads(memory, *touch)) : 0;
            sum->writes += writes ? __builtin_popcount(*touch & WW_TOUCH_SECTORS) : 0;
        }
    }
}

// DRAM serves the traced instructions' share of what the equations give it: sectors that are new to
// the SM before any others.
static bool find_neighbours(const ww_job *job, const ww_traffic *traffic, const ww_traces *traces,
                            ww_sim_neighbours *neighbours)
{
    ww_sim_memory memory;
    const bool ok = ww_sim_memory_start(&memory, job->gpu, 0, neighbours);
    traced_traffic traced = {0};
    double share = 0;
    for (int i = 0; ok && i < traces->blocks * traces->warps_per_block; i++) {
        add_traffic(&memory, &traces->warps[i], &traced);
        share += (double)traces->warps[i].event_count / job->work.count[WW_INSTRUCTIONS];
    }
    ww_sim_memory_free(&memory);
    const double first = traced.first_reads;
    const double from_dram = share * traffic->dram_reads;
    neighbours->first_miss_chance = ww_min(ww_ratio(from_dram, first), 1);
    neighbours->repeat_miss_chance =
        from_dram > first
            ? ww_ratio(from_dram - first, ww_max(share * traffic->l2_reads, from_dram) - first)
            : 0;
    neighbours->written_share = ww_ratio(share * traffic->dram_writes, traced.writes);
    return ok;
}

static bool simulate_blocks(const ww_job *job, const ww_traces *traces,
                            const ww_sim_neighbours *neighbours, int blocks, ww_simulation *part)
{
    ww_sim_machine machine;
    ww_sim_kernel kernel;
    set_up(job, &machine, &kernel);
    kernel.blocks = blocks;
    ww_sim_memory memory;
    ww_sim_result result = {0};
    const bool ok = ww_sim_memory_start(&memory, job->gpu, job->occupancy.l1_bytes, neighbours) &&
                    ww_sim_replay(&machine, kernel, traces, &memory, &result);
    *part = (ww_simulation){.l1_load_hit_share = memory.load_sectors > 0
                                                     ? 1 - memory.miss_sectors / memory.load_sectors
                                                     : WW_UNKNOWN,
                            .barrier_share = result.barrier_share,
                            .instructions_per_cycle = result.instructions / result.cycles,
                            .instructions = result.instructions,
                            .cycles = result.cycles};
    ww_sim_memory_free(&memory);
    return ok;
}

static bool simulate_once(const ww_job *job, const ww_sm_share *share, const ww_traces *traces,
                          const ww_sim_neighbours *neighbours, ww_simulation *run)
{
    const bool is_whole = traces->blocks == share->count && !traces->is_cut;
    const int rounds = traces->blocks / share->resident;
    // A start and a tail are in both, and so not in their difference.
    ww_simulation half = {0};
    if (!simulate_blocks(job, traces, neighbours, traces->blocks, run) ||
        (!is_whole && rounds >= ROUNDS_FOR_A_RATE &&
         !simulate_blocks(job, traces, neighbours, rounds / 2 * share->resident, &half))) {
        return false;
    }
    const double all = job->work.count[WW_INSTRUCTIONS] / neighbours->busy_sms;
    const double left = is_whole ? 0 : ww_max(all - run->instructions, 0);
    const double running = run->cycles + left * ww_max(run->cycles - half.cycles, 0) /
                                             (run->instructions - half.instructions);
    // One SM cannot show how all contend for a counter, or for the unit that starts blocks.
    const ww_gpu *gpu = job->gpu;
    const ww_traffic traffic = ww_traffic_of(job, ww_job_resident_warps(job));
    double station_cycles[WW_STATION_COUNT];
    ww_station_cycles(job, &traffic, neighbours->busy_sms, station_cycles);
    const double cycles =
        ww_max(running, ww_max(all * station_cycles[WW_STATION_ATOMICS],
                               (double)job->grid_blocks * gpu->block_dispatch_cycles));
    run->time_us = gpu->launch_overhead_us + cycles / gpu->clock_mhz;
    return true;
}

static void add_run(const ww_simulation *run, ww_simulation *mean)
{
    const double weight = 1.0 / mean->runs;
    mean->time_us += weight * run->time_us;
    mean->l1_load_hit_share += weight * run->l1_load_hit_share;
    mean->barrier_share += weight * run->barrier_share;
    mean->instructions_per_cycle += weight * run->instructions_per_cycle;
    mean->cycles += weight * run->cycles;
    mean->shortest_us = ww_min(mean->shortest_us, run->time_us);
    mean->longest_us = ww_max(mean->longest_us, run->time_us);
    mean->instructions = run->instructions;
}

bool ww_simulate_launch(const ww_job *job, const ww_sm_share *share, const ww_traces *traces,
                        ww_simulation *simulation, ww_error *error)
{
    const ww_traffic traffic = ww_traffic_of(job, ww_job_resident_warps(job));
    ww_sim_neighbours neighbours = {.busy_sms = (double)job->grid_blocks / (double)share->count,
                                    .latency_spread = latency_spread};
    *simulation = (ww_simulation){
        .shortest_us = INFINITY,
        .runs = (int)ww_clamp(WW_TRACE_BUDGET / traces->size, FEWEST_RUNS, MOST_RUNS),
        .blocks = traces->blocks,
        .sm_blocks = share->count,
        .is_cut = traces->is_cut};
    bool ok = find_neighbours(job, &traffic, traces, &neighbours);
    for (; ok && neighbours.draw < (unsigned)simulation->runs; neighbours.draw++) {
        ww_simulation run;
        ok = simulate_once(job, share, traces, &neighbours, &run);
        add_run(&run, simulation);
    }
    return ok || ww_fail(error, "out of memory");
}
