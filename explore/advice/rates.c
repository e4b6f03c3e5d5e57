#include "explore/advice/rates.h"

ww_rates ww_rates_of(const ww_point *point)
{
    const ww_gpu *gpu = &point->scenario.gpu;
    const double *count = point->launch->prepared.work.count;
    const double wide_macs = count[WW_TENSOR_WIDE_MACS];
    const struct {
        const char *name;
        double macs;
        double macs_per_cycle;
    } kinds[] = {{"FP32", gpu->warp_size * count[WW_FP32], gpu->fp32_lanes},
                 {"FP64", gpu->warp_size * count[WW_FP64], gpu->fp64_lanes},
                 {"FP16", 2 * gpu->warp_size * count[WW_FP16], 2 * gpu->fp16_lanes},
                 {"FP16 tensor", wide_macs, gpu->tensor_wide_macs_per_cycle},
                 {"FP16 tensor", count[WW_TENSOR_MACS] - wide_macs, gpu->tensor_macs_per_cycle}};
    size_t most = 0;
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        most = kinds[i].macs > kinds[most].macs ? i : most;
    }
    const double time_ns = 1e3 * point->prediction.time_us;
    return (ww_rates){point->prediction.flops / time_ns,
                      2 * kinds[most].macs_per_cycle * gpu->sm_count * gpu->clock_mhz / 1e3,
                      kinds[most].name, point->prediction.dram_bytes / time_ns, gpu->dram_gb_per_s};
}
