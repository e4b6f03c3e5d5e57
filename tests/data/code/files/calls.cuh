// Kernels whose counts can be worked out by hand: see tests/explore/cli/test_from_code.c.
#pragma once

extern "C" __global__ void scale(const float *in, /* rows */ float *out, float factor,
                                 unsigned stride)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = factor * in[i * stride];
}

template <int TILE, typename T = float> __global__ void reverse(T *data)
{
    __shared__ T tile[TILE];
    tile[threadIdx.x] = data[blockIdx.x * TILE + threadIdx.x];
    __syncthreads();
    data[blockIdx.x * TILE + threadIdx.x] = tile[TILE - 1 - threadIdx.x];
}

// Each thread has a slot of its own, so any block up to 512 threads will do.
__global__ void staged(float *data)
{
    __shared__ volatile float slots[512];
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    slots[threadIdx.x] = data[i];
    __syncthreads();
    data[i] = slots[threadIdx.x] + 1;
}

__global__ void hold(float *data, int trips)
{
    enum { HELD = 48 };
    float held[HELD];
    data += blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
    for (int i = 0; i < HELD; i++) {
        held[i] = data[i * 4096];
    }
#pragma unroll 1
    for (int trip = 0; trip < trips; trip++) {
#pragma unroll
        for (int i = 0; i < HELD; i++) {
            held[i] = held[i] * held[(i + 1) % HELD] + 1;
        }
    }
#pragma unroll
    for (int i = 0; i < HELD; i++) {
        data[i * 4096] = held[i];
    }
}
