// The launch's shape and resources, with sizes that were rounded to Kbyte made exact again.
#include <stdlib.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "data/profiles/ncu/derive.h"

// "(32, 8, 1)", "32, 8, 1" from the GUI, or "256" from an older summary. The product, or NaN.
static double read_shape(const char *text, double extent[3])
{
    if (*text && !text[strspn(text, "0123456789")]) {
        extent[1] = extent[2] = 1;
        return extent[0] = strtod(text, NULL);
    }
    for (int axis = 0; axis < 3; axis++) {
        text += strspn(text, axis == 0 ? "( " : ",; ");
        char *end;
        extent[axis] = (double)strtol(text, &end, 10);
        if (end == text || extent[axis] < 0) {
            return extent[axis] = WW_UNKNOWN;
        }
        text = end;
    }
    return text[strspn(text, ") ")] ? WW_UNKNOWN : extent[0] * extent[1] * extent[2];
}

static double product_of(const double extent[3])
{
    return extent[0] * extent[1] * extent[2];
}

// The first that has that many in all, or NULL.
static const double *shape_of(double total, const double *first, const double *second)
{
    return product_of(first) == total ? first : product_of(second) == total ? second : NULL;
}

// The launch's own metrics come before the columns, and a shape counts only where it fits its
// total: some reports give the grid's column in threads.
static void derive_shape(const ww_record *record, const double *metric, ww_launch *launch)
{
    double column[3] = {WW_UNKNOWN, WW_UNKNOWN, WW_UNKNOWN};
    const double listed_threads = read_shape(ww_record_text(record, M_BLOCK_SHAPE), column);
    const double threads =
        ww_or(ww_or(metric[M_BLOCK_THREADS], product_of(&metric[M_BLOCK_X])), listed_threads);
    const double *block = shape_of(threads, &metric[M_BLOCK_X], column);
    launch->block_threads = ww_whole(threads);
    for (int axis = 0; axis < 3 && block && threads > 0; axis++) {
        launch->block_shape[axis] = ww_whole(block[axis]);
    }

    const char *text = ww_record_text(record, M_GRID_SHAPE);
    const double listed_blocks = read_shape(text, column);
    const double blocks = ww_or(ww_or(metric[M_GRID_BLOCKS], product_of(&metric[M_GRID_X])),
                                ww_or(metric[M_GRID_THREADS] / threads, listed_blocks));
    // A bare count in the column may stand for a grid of any shape.
    column[0] = strpbrk(text, ",;") ? column[0] : WW_UNKNOWN;
    const double *grid = shape_of(blocks, &metric[M_GRID_X], column);
    launch->grid_blocks = blocks < 0x1p62 ? (int64_t)(blocks + 0.5) : WW_UNSET;
    for (int axis = 0; axis < 3; axis++) {
        launch->grid_shape[axis] = grid ? ww_whole(grid[axis]) : 0;
    }
}

// ncu prints two decimals.
static int rounding_bytes(const ww_record *record, ww_metric size)
{
    return record->held[size] && record->unit_size[size] <= 1024
               ? (int)record->unit_size[size] / 200
               : 0;
}

// Of the sizes that print the same, the one with most factors of two: 49.15 Kbyte is 49152.
static int roundest_size(double printed, int rounding)
{
    int size = ww_whole(printed);
    for (int unit = 1024; unit > 1 && size > 0 && rounding > 0; unit /= 2) {
        int candidate = (size + unit / 2) / unit * unit;
        if (abs(candidate - size) <= rounding) {
            return candidate;
        }
    }
    return size;
}

// Whether the profiler's own figures put a block's shared memory past `edge`, a multiple of the
// allocation granule.
static bool lies_past(int edge, int granule, const double *metric, const ww_profile *profile)
{
    if (ww_known(metric[M_SMEM_ALLOCATED])) {
        return metric[M_SMEM_ALLOCATED] > edge + granule / 2.0;
    }
    int limit = ww_whole(metric[M_LIMIT_SMEM]);
    int pool = profile->launch.carveout_bytes;
    ww_device architecture = profile->device;
    architecture.name[0] = '\0';
    ww_gpu gpu;
    ww_error unknown_gpu;
    // Older versions count blocks in the largest carve-out, not the one that was set.
    if (limit > pool / edge && ww_gpu_of_device(&architecture, &gpu, &unknown_gpu)) {
        pool = gpu.smem_per_sm_bytes;
    }
    return limit == pool / (edge + granule) && limit < pool / edge;
}

static void derive_shared_memory(const ww_record *record, const double *metric, ww_profile *profile)
{
    ww_launch *launch = &profile->launch;
    int static_rounding = rounding_bytes(record, M_SMEM_STATIC);
    int dynamic_rounding = rounding_bytes(record, M_SMEM_DYNAMIC);
    launch->carveout_bytes = roundest_size(metric[M_CARVEOUT], rounding_bytes(record, M_CARVEOUT));
    launch->smem_static_bytes = roundest_size(metric[M_SMEM_STATIC], static_rounding);
    launch->smem_dynamic_bytes = roundest_size(metric[M_SMEM_DYNAMIC], dynamic_rounding);

    int rounding = static_rounding + dynamic_rounding;
    double reserved = ww_max_int(profile->device.smem_reserved_bytes, 0);
    int printed =
        ww_whole(ww_or(metric[M_SMEM_STATIC], 0) + ww_or(metric[M_SMEM_DYNAMIC], 0) + reserved);
    int granule = profile->device.cc_major >= 8 ? 128 : 256;
    int edge = (printed + granule / 2) / granule * granule;
    if (rounding == 0 || edge <= 0 || abs(printed - edge) > rounding) {
        return;
    }
    int total = ww_max_int(launch->smem_static_bytes, 0) +
                ww_max_int(launch->smem_dynamic_bytes, 0) + (int)reserved;
    int settled = lies_past(edge, granule, metric, profile) ? ww_max_int(total, edge + 1)
                                                            : ww_min_int(total, edge);
    int *rounded = dynamic_rounding ? &launch->smem_dynamic_bytes : &launch->smem_static_bytes;
    *rounded = ww_max_int(*rounded + settled - total, 0);
}

// A details page gives only the blocks that the barriers allow. An SM has two barriers for each
// block slot, and one from compute capability 11.
static int named_barriers(const double *metric, const ww_device *device)
{
    double pool = metric[M_LIMIT_SLOTS] * (device->cc_major >= 11 ? 1 : 2);
    double implied =
        metric[M_LIMIT_BARRIERS] >= 1 && metric[M_LIMIT_BARRIERS] < metric[M_LIMIT_SLOTS]
            ? ww_min(floor(pool / metric[M_LIMIT_BARRIERS]), 16)
            : WW_UNKNOWN;
    return ww_whole(ww_or(metric[M_NAMED_BARRIERS], implied));
}

void ww_derive_launch(const ww_record *record, const double *metric, ww_profile *profile)
{
    derive_shape(record, metric, &profile->launch);
    derive_shared_memory(record, metric, profile);
    profile->launch.regs = ww_whole(metric[M_REGS]);
    profile->launch.named_barriers = named_barriers(metric, &profile->device);
    profile->launch.cluster_blocks = ww_whole(metric[M_CLUSTER_BLOCKS]);
}
