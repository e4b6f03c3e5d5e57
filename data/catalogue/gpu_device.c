#include "data/catalogue/gpu_device.h"

#include <stdio.h>
#include <string.h>

#include "model/base/numbers.h"

static void set_figure(ww_gpu_record *record, ww_gpu_figure figure, double value, ww_basis basis,
                       const char *source)
{
    const ww_knob *knob = ww_gpu_figure_knob(figure);
    ww_knob_set(knob, &record->figures, ww_clamp(value, knob->low, knob->high));
    record->origins[figure].basis = basis;
    record->origins[figure].measured_on[0] = '\0';
    memcpy(record->origins[figure].source, source, strlen(source) + 1);
}

static void scale_figure(ww_gpu_record *record, ww_gpu_figure figure, double factor,
                         const char *source)
{
    if (factor != 1) {
        set_figure(record, figure, factor * ww_gpu_figure_value(record, figure), WW_BASIS_ESTIMATED,
                   source);
    }
}

static void scale_l2_rates(ww_gpu_record *record, double factor, const char *source)
{
    scale_figure(record, WW_FIGURE_l2_bytes_per_cycle, factor, source);
    scale_figure(record, WW_FIGURE_atomic_sectors_per_cycle, factor, source);
}

// Within an architecture an L2 slice has one size and one rate, so bandwidth follows capacity.
// The profiler's count of slices is no guide: from Ada on it differs from the number in use.
static void scale_memory_system(const ww_device *device, ww_gpu_record *record)
{
    const ww_gpu *gpu = &record->figures.gpu;
    double factor = 1;
    if ((gpu->is_generic || gpu->is_partition) && device->sm_count > 0) {
        factor = (double)device->sm_count / gpu->sm_count;
        scale_figure(record, WW_FIGURE_dram_gb_per_s, factor, "scaled by the profile's SM count");
    }
    if (device->l2_bytes > 0) {
        factor = device->l2_bytes / gpu->l2_bytes;
    }
    scale_figure(record, WW_FIGURE_l2_bytes, factor, "scaled by the profile's SM count");
    scale_l2_rates(record, factor, "scaled to the size of the profiled card");
}

static void follow_clock(ww_gpu_record *record, double clock_mhz)
{
    const ww_gpu *gpu = &record->figures.gpu;
    ww_gpu moved = *gpu;
    ww_set_clock(&moved, clock_mhz);
    const char *const source = "scaled to the profile's SM clock, which L2 does not follow";
    scale_l2_rates(record, moved.l2_bytes_per_cycle / gpu->l2_bytes_per_cycle, source);
    scale_figure(record, WW_FIGURE_l2_latency_cycles,
                 moved.l2_latency_cycles / gpu->l2_latency_cycles, source);
}

// An architecture's entry has the rates of its professional cards.
static void apply_product_line(const char *name, ww_gpu_record *record)
{
    if (strcasestr(name, "GTX") || strcasestr(name, " MX")) {
        const char *const source = "GTX and MX cards have no tensor cores";
        scale_figure(record, WW_FIGURE_tensor_macs_per_cycle, 0, source);
        scale_figure(record, WW_FIGURE_tensor_wide_macs_per_cycle, 0, source);
    } else if (strcasestr(name, "GeForce")) {
        set_figure(record, WW_FIGURE_tensor_wide_macs_per_cycle,
                   record->figures.gpu.tensor_macs_per_cycle / 2, WW_BASIS_ESTIMATED,
                   "GeForce cards accumulate in FP32 at half rate");
    }
}

bool ww_apply_device(const ww_device *device, ww_gpu_record *record, ww_error *error)
{
    ww_gpu *gpu = &record->figures.gpu;
    gpu->is_stock = false;
    gpu->is_partition = device->is_partition || strstr(device->name, " MIG ");
    if (gpu->is_generic) {
        apply_product_line(device->name, record);
    }
    const double clock_mhz = device->clock_mhz > 0 ? device->clock_mhz : device->rated_clock_mhz;
    if (clock_mhz > 0) {
        follow_clock(record, clock_mhz);
    }
    scale_memory_system(device, record);

    const struct {
        ww_gpu_figure figure;
        double value;
    } recorded[] = {{WW_FIGURE_sm_count, device->sm_count},
                    {WW_FIGURE_max_warps_per_sm, device->max_warps_per_sm},
                    {WW_FIGURE_max_blocks_per_sm, device->max_blocks_per_sm},
                    {WW_FIGURE_regs_per_sm, device->regs_per_sm},
                    {WW_FIGURE_smem_per_sm_bytes, device->smem_per_sm_bytes},
                    {WW_FIGURE_smem_per_block_max_bytes, device->smem_per_block_max_bytes},
                    {WW_FIGURE_smem_reserved_bytes, device->smem_reserved_bytes},
                    {WW_FIGURE_l2_bytes, device->l2_bytes},
                    {WW_FIGURE_clock_mhz, clock_mhz},
                    {WW_FIGURE_dram_gb_per_s, device->dram_gb_per_s},
                    {WW_FIGURE_fp32_lanes, device->fp32_lanes},
                    {WW_FIGURE_fp64_lanes, device->fp64_lanes}};
    for (size_t i = 0; i < WW_LENGTH(recorded); i++) {
        const ww_gpu_figure figure = recorded[i].figure;
        const double value = recorded[i].value;
        if (value > 0 || (value == 0 && figure == WW_FIGURE_smem_reserved_bytes)) {
            if (!ww_knob_check(ww_gpu_figure_knob(figure), value, error)) {
                ww_error_locate(error, "the profile's GPU", 0);
                return false;
            }
            set_figure(record, figure, value, WW_BASIS_MEASURED, "the profile");
        }
    }
    ww_note_layout(gpu);
    return true;
}
