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

// The sum is whole only in a block of one warp.
__global__ void sum_of_warp(const float *in, float *total)
{
    float sum = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2) {
        sum += __shfl_down_sync(~0U, sum, gap);
    }
    if (threadIdx.x == 0) {
        atomicAdd(total, sum);
    }
}

// It is whole in any block that is a power of two.
__global__ void sum_of_tree(const float *in, float *total)
{
    __shared__ float sums[1024];
    sums[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (unsigned gap = blockDim.x / 2; gap > 0; gap /= 2) {
        __syncthreads();
        if (threadIdx.x < gap) {
            sums[threadIdx.x] += sums[threadIdx.x + gap];
        }
    }
    if (threadIdx.x == 0) {
        atomicAdd(total, sums[0]);
    }
}

__global__ void owners(int *out)
{
    out[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x;
}

// A word of signs needs a whole warp.
__global__ void signs(const float *in, unsigned *out)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned word = __ballot_sync(~0U, in[i] < 0);
    if (i % 32 == 0) {
        out[i / 32] = word;
    }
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
