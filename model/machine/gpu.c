#include "model/machine/gpu.h"

#include "model/base/numbers.h"

// How much faster than usual L2 runs, as the SMs see it.
static double l2_speed(const ww_gpu *gpu, double clock_mhz)
{
    return ww_max(1, gpu->l2_floor_clock_mhz / clock_mhz);
}

// About half of an L2 hit's latency is spent in L2's clock domain.
static double l2_latency_share(double speed)
{
    return (1 + 1 / speed) / 2;
}

void ww_set_clock(ww_gpu *gpu, double clock_mhz)
{
    const double before = l2_speed(gpu, gpu->clock_mhz);
    const double after = l2_speed(gpu, clock_mhz);
    gpu->l2_bytes_per_cycle *= after / before;
    gpu->atomic_sectors_per_cycle *= after / before;
    gpu->l2_latency_cycles *= l2_latency_share(after) / l2_latency_share(before);
    gpu->clock_mhz = clock_mhz;
}
