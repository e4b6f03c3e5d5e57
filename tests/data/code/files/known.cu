// A kernel whose loops and local memory are known: see tests/data/code/test_source.c.
#include "known.h"

// One loop makes a barrier a trip and holds all of `held`. The other, with one MUFU a trip, uses a
// true local array.
__global__ void __launch_bounds__(128, 2) known(float *data, const int *picks, int outer, int other)
{
    float held[HELD], array[64];
#pragma unroll
    for (int i = 0; i < HELD; i++) {
        held[i] = data[i * 128 + threadIdx.x];
    }
#pragma unroll 1
    for (int trip = 0; trip < outer; trip++) {
        __syncthreads();
#pragma unroll
        for (int i = 0; i < HELD; i++) {
            held[i] = held[i] * held[(i + 1) % HELD] + 1;
        }
    }
#pragma unroll
    for (int i = 0; i < HELD; i++) {
        data[i * 128 + threadIdx.x] = held[i];
    }
#pragma unroll 1
    for (int trip = 0; trip < other; trip++) {
        array[picks[trip]] = __log2f(trip);
    }
    data[0] = array[picks[0]];
}
