#include "model/question/job.h"

// Taking a profile's spills away leaves at least this share of its instructions.
static const double least_useful_share = 0.05;
// An access that looks up this many lines for each row of its warp does not follow the rows.
static const double scattered_lines_per_row = 2;

// Sectors that a stencil's loads ask for, at least, for each that comes from DRAM.
static const double least_stencil_reuse = 1.5;

static int or_else(int value, int fallback)
{
    return value == WW_UNSET ? fallback : value;
}

static double warps_for_each_thread(int block_threads, int warp_size)
{
    return (double)ww_divide_up(block_threads, warp_size) / block_threads;
}

// A partly filled warp costs a whole instruction, but its bytes follow the threads.
static void scale_for_lanes(ww_workload *work, double warps_scale)
{
    for (int kind = WW_INSTRUCTIONS; kind <= WW_SHARED_BANK_CONFLICTS; kind++) {
        work->count[kind] *= warps_scale;
    }
    work->count[WW_GLOBAL_LOAD_REQUESTS] *= warps_scale;
    work->count[WW_GLOBAL_STORE_REQUESTS] *= warps_scale;
    work->count[WW_TENSOR_MACS] /= warps_scale;
    work->count[WW_TENSOR_WIDE_MACS] /= warps_scale;
    work->count[WW_TENSOR_FP64_MACS] /= warps_scale;
}

// In a block narrower than a warp, each warp spans several rows of a row-major array and looks up
// a line for each. Accesses that were already more scattered than that do not change.
static void reshape(ww_workload *work, int width_before, int width_after, int warp_size)
{
    double *count = work->count;
    const double rows_before = ww_max((double)warp_size / width_before, 1);
    const double rows_after = ww_max((double)warp_size / width_after, 1);
    const double requests = count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_GLOBAL_STORE_REQUESTS];
    const double lookups = count[WW_GLOBAL_TAG_LOOKUPS];
    if (lookups < scattered_lines_per_row * rows_before * requests) {
        const double changed =
            lookups + ww_min(ww_ratio(lookups, rows_before), requests) * (rows_after - rows_before);
        count[WW_GLOBAL_TAG_LOOKUPS] = ww_max(changed, requests);
    }
}

// A stencil over a solid reads its neighbouring planes, which L2 has lost by the time that the next
// layer of blocks runs. A block of depth d shares them between d planes. Counters cannot tell such
// rereads from other arrays, so in a flat block they are taken to be half of the reads beyond what
// is written. A kernel that finds no reuse in the caches is no stencil.
static void deepen(ww_workload *work, int depth_before, int depth_after)
{
    double *count = work->count;
    const double reads = count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES;
    const double beyond = reads - count[WW_DRAM_WRITE_BYTES] / WW_SECTOR_BYTES;
    if (beyond <= 0 || count[WW_GLOBAL_LOAD_SECTORS] < least_stencil_reuse * reads) {
        return;
    }
    const double change = beyond * ((1 + 1.0 / depth_after) / (1 + 1.0 / depth_before) - 1);
    count[WW_L2_READ_MISS_SECTORS] *= 1 + change / reads;
    count[WW_DRAM_READ_BYTES] += WW_SECTOR_BYTES * change;
}

static ww_spills scaled_spills(ww_spills spills, double scale)
{
    spills.loads *= scale;
    spills.stores *= scale;
    spills.other_instructions *= scale;
    return spills;
}

void ww_job_set_spills(ww_job *job, const ww_spills *spills)
{
    double *count = job->work.count;
    const double loads = ww_max(spills->loads - job->spills.loads, -count[WW_LOCAL_LOADS]);
    const double stores = ww_max(spills->stores - job->spills.stores, -count[WW_LOCAL_STORES]);
    const double others =
        ww_max(spills->other_instructions - job->spills.other_instructions, -count[WW_INTEGER]);
    count[WW_LOCAL_LOADS] += loads;
    count[WW_LOCAL_STORES] += stores;
    count[WW_INTEGER] += others;
    count[WW_INSTRUCTIONS] = ww_max(count[WW_INSTRUCTIONS] + loads + stores + others,
                                    least_useful_share * count[WW_INSTRUCTIONS]);
    job->spills = *spills;
    job->needs.regs = spills->regs_used;
}

void ww_job_place(ww_job *job)
{
    job->occupancy = ww_occupancy_of(job->gpu, &job->needs);
    job->resident_blocks = job->occupancy.blocks_per_sm;
    const double blocks = ww_max(job->resident_blocks, 1);
    const double wave_blocks = ww_wave_blocks(job->gpu, job->needs.cluster_blocks, blocks);
    job->usable_sms = ww_max(wave_blocks / blocks, 1);
}

double ww_job_resident_warps(const ww_job *job)
{
    const double blocks_per_sm = ceil((double)job->grid_blocks / job->usable_sms - WW_SLACK);
    return ww_min(job->resident_blocks, blocks_per_sm) * job->occupancy.warps_per_block;
}

static ww_block_needs needs_of(const ww_prepared *prepared, const ww_gpu *gpu,
                               const ww_config *config)
{
    const ww_launch *launch = &prepared->profile.launch;
    ww_block_needs needs =
        ww_block_needs_of(or_else(config->block_threads, launch->block_threads), launch->regs);
    needs.smem_bytes = or_else(config->smem_bytes, or_else(launch->smem_static_bytes, 0) +
                                                       or_else(launch->smem_dynamic_bytes, 0));
    needs.named_barriers =
        or_else(config->named_barriers, or_else(launch->named_barriers, needs.named_barriers));
    needs.agprs = launch->agprs;
    needs.sgprs = launch->sgprs;
    needs.features = prepared->features;
    needs.cluster_blocks = or_else(config->cluster_blocks, launch->cluster_blocks);
    // A forced size is the user's choice for this kind of SM, and is not carried to another.
    const bool is_same_sm = gpu->smem_per_sm_bytes == prepared->origin.smem_per_sm_bytes;
    needs.carveout_bytes =
        or_else(config->carveout_bytes, is_same_sm ? prepared->forced_carveout_bytes : WW_UNSET);
    return needs;
}

void ww_job_of(const ww_prepared *prepared, const ww_gpu *gpu, const ww_config *config, ww_job *job)
{
    const ww_launch *launch = &prepared->profile.launch;
    job->prepared = prepared;
    job->gpu = gpu;
    job->config = config;
    job->tuning = prepared->tuning;
    // L2's measured load includes traffic that is peculiar to its design.
    if (gpu->cc_major != prepared->origin.cc_major || gpu->cc_minor != prepared->origin.cc_minor) {
        job->tuning.station_scale[WW_STATION_L2] = 1;
    }
    job->work = prepared->work;
    job->rewrite = ww_no_rewrite();
    job->needs = needs_of(prepared, gpu, config);

    const double work = ww_or(config->work, 1);
    const double threads = work * (double)launch->grid_blocks * launch->block_threads;
    const double blocks =
        ww_clamp(ceil(threads / job->needs.threads - WW_SLACK), 1, WW_MOST_GRID_BLOCKS);
    job->grid_blocks = config->grid_blocks == WW_UNSET ? (int64_t)blocks : config->grid_blocks;
    // The last block's spare threads are taken to run along, so that each warp's work stays.
    const double padding =
        config->grid_blocks == WW_UNSET ? blocks * job->needs.threads / threads : 1;
    const double warps_scale =
        padding * warps_for_each_thread(job->needs.threads, gpu->warp_size) /
        warps_for_each_thread(launch->block_threads, prepared->origin.warp_size);
    job->work_scale = work * warps_scale;
    ww_scale_workload(&job->work, work);
    scale_for_lanes(&job->work, warps_scale);
    if (config->block_width != WW_UNSET && launch->block_shape[0] > 0 &&
        launch->block_shape[1] > 1) {
        reshape(&job->work, launch->block_shape[0], config->block_width, gpu->warp_size);
    }
    if (config->block_depth > 0 && launch->block_shape[2] > 0 && launch->grid_shape[2] > 1 &&
        !ww_has_reuse(&prepared->profile.reuse)) {
        deepen(&job->work, launch->block_shape[2], config->block_depth);
    }

    job->spills = scaled_spills(prepared->registers.profiled, job->work_scale);
    const int cap = ww_min_int(or_else(config->regs_cap, launch->regs), gpu->max_regs_per_thread);
    if (cap != launch->regs || prepared->registers.ladder) {
        const ww_spills spills =
            scaled_spills(ww_spills_for(&prepared->registers, gpu, config), job->work_scale);
        ww_job_set_spills(job, &spills);
        job->needs.smem_bytes += config->smem_bytes == WW_UNSET ? spills.smem_added_bytes : 0;
    }
    ww_job_place(job);
}
