// What the two calls cost that every prediction and every launch of a file make.
#include <stdio.h>

#include "data/profiles/gpu_resolve.h"
#include "model/machine/occupancy.h"
#include "tests/support/timing.h"

enum { POINTS = 20000000, LAUNCHES = 100000 };

int main(void)
{
    ww_profile profile;
    ww_profile_init(&profile);
    snprintf(profile.device.name, sizeof profile.device.name, "NVIDIA H100 80GB HBM3");
    ww_gpu gpu;
    ww_error error;
    double start = cpu_seconds();
    for (int launch = 0; launch <= LAUNCHES; launch++) {
        profile.device.clock_mhz = 1400 + launch % 500;
        if (!ww_gpu_of_device(&profile.device, &gpu, &error)) {
            puts(error.message);
            return 1;
        }
        if (launch == 0) {
            report_figure("a profile's GPU, first launch", (cpu_seconds() - start) * 1e6, "us");
            start = cpu_seconds();
        }
    }
    report_figure("a profile's GPU, later launches", (cpu_seconds() - start) * 1e6 / LAUNCHES,
                  "us");

    long warps = 0;
    start = cpu_seconds();
    for (int point = 0; point < POINTS; point++) {
        const ww_block_needs needs = ww_block_needs_of(32 + point % 993, 16 + point % 128);
        warps += ww_occupancy_of(&gpu, &needs).warps_per_sm;
    }
    report_figure("one occupancy", (cpu_seconds() - start) * 1e9 / POINTS, "ns");
    return warps > 0 ? 0 : 1;
}
