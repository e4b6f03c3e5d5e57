// Kernels that do or do not survive another launch: see tests/explore/cli/test_shapes.c.
#pragma once

#ifndef BLOCK
#define BLOCK 256
#endif

#define PLACE (blockIdx.x * blockDim.x + threadIdx.x)
#define EACH(i, n) for (unsigned i = PLACE; i < n; i += gridDim.x * blockDim.x)

// Whole only where `threads` is a power of two.
__device__ inline float tree(float *sums, float own, unsigned threads)
{
    sums[threadIdx.x] = own;
    for (unsigned gap = threads / 2; gap > 0; gap /= 2) {
        __syncthreads();
        if (threadIdx.x < gap) {
            sums[threadIdx.x] += sums[threadIdx.x + gap];
        }
    }
    __syncthreads();
    return sums[0];
}

#define REDUCTION(name, threads, result)                                                           \
    __global__ void name(const float *in, float *out, unsigned n)                                  \
    {                                                                                              \
        __shared__ float sums[1024];                                                               \
        const float sum = tree(sums, in[blockIdx.x * threads + threadIdx.x], threads);             \
        if (threadIdx.x == 0) {                                                                    \
            atomicAdd(out, result);                                                                \
        }                                                                                          \
    }

REDUCTION(macro_sum, BLOCK, sum)
REDUCTION(macro_means, BLOCK, sum / BLOCK)
REDUCTION(macro_lookup, BLOCK, sum *in[(unsigned)in[0] % n]) // at an address that is guessed
REDUCTION(block_means, blockDim.x, sum / blockDim.x)
REDUCTION(block_norms, blockDim.x, sqrtf(sum))
REDUCTION(whole_mean, blockDim.x, sum / n)

__global__ void dynamic_sum(const float *in, float *out, unsigned n)
{
    extern __shared__ float sums[];
    const float sum = tree(sums, in[PLACE], blockDim.x);
    if (threadIdx.x == 0) {
        atomicAdd(out, sum);
    }
}

// Every thread meets every input in order, whatever the tile.
__global__ void macro_tiles(const float *in, float *out, unsigned n)
{
    __shared__ float tile[BLOCK];
    const unsigned i = blockIdx.x * BLOCK + threadIdx.x;
    float sum = 0;
    for (unsigned first = 0; first < n; first += BLOCK) {
        tile[threadIdx.x] = in[first + threadIdx.x];
        __syncthreads();
        for (unsigned j = 0; j < BLOCK; j++) {
            sum += __expf(tile[j] - in[i]);
        }
        __syncthreads();
    }
    out[i] = sum;
}

__device__ inline float warp_max(float own)
{
    for (int gap = 16; gap > 0; gap /= 2) {
        own = fmaxf(own, __shfl_down_sync(~0U, own, gap));
    }
    return own;
}

#define MAXIMUM(name, ending)                                                                      \
    __global__ void name(const float *in, float *out, unsigned n)                                  \
    {                                                                                              \
        __shared__ float warps[32];                                                                \
        float most = warp_max(in[PLACE]);                                                          \
        if (threadIdx.x % 32 == 0) {                                                               \
            warps[threadIdx.x / 32] = most;                                                        \
        }                                                                                          \
        __syncthreads();                                                                           \
        most = warp_max(threadIdx.x < blockDim.x / 32 ? warps[threadIdx.x] : -INFINITY);           \
        if (threadIdx.x == 0) {                                                                    \
            ending;                                                                                \
        }                                                                                          \
    }

MAXIMUM(whole_max, atomicMax((int *)out, __float_as_int(most)))
MAXIMUM(block_maxima, atomicAdd(out, most))

__constant__ float weights[1024];

#define MAP(name, result)                                                                          \
    __global__ void name(const float *in, float *out, unsigned n)                                  \
    {                                                                                              \
        const float own = in[PLACE];                                                               \
        out[PLACE] = result;                                                                       \
    }

MAP(masked, threadIdx.x < n ? own : -1)
MAP(by_function, threadIdx.x < n ? __sinf(own) : __cosf(own))
MAP(by_extreme, threadIdx.x < n ? fminf(own, in[0]) : fmaxf(own, in[0]))
MAP(first_block, blockIdx.x == 0 ? 0 : own)
MAP(by_grid, own / gridDim.x)
MAP(by_lane, own *(threadIdx.x % 32))
MAP(by_thread, own *(threadIdx.x % 512))
MAP(weighted, own *weights[threadIdx.x])

#define STRIDED(name, each, ending)                                                                \
    __global__ void name(const float *in, float *out, unsigned n)                                  \
    {                                                                                              \
        float sum = 0;                                                                             \
        EACH(i, n)                                                                                 \
        {                                                                                          \
            each;                                                                                  \
        }                                                                                          \
        ending;                                                                                    \
    }

STRIDED(strided_map, out[i] = in[i] * i, (void)sum)
STRIDED(strided_owners, out[i] = in[i] * blockIdx.x, (void)sum)
STRIDED(strided_sum, sum += in[i], atomicAdd(out, sum))
STRIDED(strided_norms, sum += in[i], atomicAdd(out, sqrtf(sum)))

// It reads gridDim, but has no loop.
__global__ void flattened(const float *in, float *out, unsigned n)
{
    const unsigned i = blockIdx.y * gridDim.x * blockDim.x + PLACE;
    if (i < n) {
        atomicAdd(out, in[i]);
    }
}

// Loads waste 28 sectors a request, and stores 4.
__global__ void gapped(const float *in, float *out, unsigned n)
{
    out[2 * PLACE] = in[8 * PLACE];
}
