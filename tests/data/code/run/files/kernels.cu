// Kernels for the executor's tests. A value is shown as the address of a store.
#include <cuda_pipeline.h>
#include <stdint.h>

#include "product.cu"

#define KERNEL extern "C" __global__ void

__device__ __forceinline__ void show(uint64_t value)
{
    asm volatile("st.global.u8 [%0], 0;" ::"l"(value));
}

__device__ __forceinline__ void show_all(uint32_t a, uint32_t b, uint32_t c, uint64_t x, uint64_t y)
{
#define EXPRESSION(text) show((uint64_t)(text));
#define INTRINSIC(cuda, c) EXPRESSION(cuda)
#include "expressions.def"
}

KERNEL by_thread(const uint32_t *words, const uint64_t *pairs)
{
    const unsigned t = threadIdx.x;
    show_all(words[3 * t], words[3 * t + 1], words[3 * t + 2], pairs[2 * t], pairs[2 * t + 1]);
}

// The same in uniform registers, and with constants as operands.
KERNEL by_warp(uint32_t a, uint32_t b, uint32_t c, uint64_t x, uint64_t y)
{
    show_all(a, b, c, x, y);
}

__device__ __noinline__ unsigned fetch(const unsigned *anywhere, unsigned at)
{
    return anywhere[at];
}

KERNEL across(const unsigned *words)
{
    __shared__ unsigned staged[64];
    const unsigned all = 0xffffffff, t = threadIdx.x;
    unsigned own[8];
    show(__shfl_sync(all, 3 * t, 5));
    show(__shfl_up_sync(all, t, 2, 8));
    show(__shfl_down_sync(all, t, 3));
    show(__shfl_xor_sync(all, t, 9));
    show(__ballot_sync(all, t % 3 == 0));
    show(__any_sync(all, t == 7) + 2 * __all_sync(all, t != 40));
    show(__match_any_sync(all, t / 4));
#if __CUDA_ARCH__ >= 800
    show(__reduce_add_sync(all, t));
#else
    show(t < 32 ? 496 : 1520);
#endif
    staged[t] = t * t;
    show(__syncthreads_count(t % 5 == 0));
    show(staged[63 - t]);
    show(__syncthreads_or(t == 63) + 2 * __syncthreads_and(t < 63));
    for (unsigned i = 0; i < 8; i++) {
        own[i] = t + 100 * i;
    }
    show(own[t % 8]);
    show(fetch(t % 3 == 0 ? staged : t % 3 == 1 ? own : words, t % 8));
    show(blockDim.x + 1000 * gridDim.y + 1000000 * blockIdx.y);
}

__constant__ int filled_by_host[16];
__constant__ int neighbours[4] = {-1, 0, 1, 40};

KERNEL tables(unsigned choice)
{
    show(100 + neighbours[threadIdx.x % 4]);
    switch (choice + threadIdx.x % 8) {
#define CASE(n)                                                                                    \
    case n:                                                                                        \
        asm volatile("st.global.u8 [%0], " #n ";" ::"l"(n * 1000ULL + threadIdx.x));               \
        break;
        CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10)
    }
}

KERNEL host_bound(float *out)
{
    if (threadIdx.x < filled_by_host[8]) {
        out[threadIdx.x] = 0;
    }
}

KERNEL sparse(const int *starts, const int *columns, const float *x, float *y)
{
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int at = starts[row]; at < starts[row + 1]; at++) {
        sum += x[columns[at]];
    }
    y[row] = sum;
}

KERNEL library(const float *in, float *out)
{
    const float x = in[threadIdx.x];
    out[threadIdx.x] = sinf(x) / sqrtf(x) + expf(x);
}

KERNEL staged(const float4 *in, float4 *out)
{
    __shared__ float4 tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof *in);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = tile[31 - threadIdx.x];
}

KERNEL in_bulk(char *data)
{
#if __CUDA_ARCH__ >= 900
    __shared__ __align__(128) char tile[4096];
    __shared__ uint64_t barrier;
    const unsigned to = __cvta_generic_to_shared(tile), at = __cvta_generic_to_shared(&barrier);
    char *own = data + blockIdx.x * sizeof tile;
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(at));
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 4096;" ::"r"(at));
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], "
                     "[%1], 4096, [%2];" ::"r"(to),
                     "l"(own), "r"(at));
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 1024;" ::"l"(own),
                     "r"(to));
    }
#endif
}

// Loops that an extrapolation could get wrong, chosen by `shape`.
KERNEL loops(float *data, int shape, unsigned long long n)
{
    const unsigned t = threadIdx.x;
    volatile float *out = data;
    if (shape == 0) { // lanes end apart, and the alignment comes round every eight trips
        for (unsigned long long i = t; i < n; i += 33) {
            out[i] = 0;
        }
    } else if (shape == 1) { // a rare trip does more
        for (int i = 0; i < (int)n; i++) {
            if (i % 200 == 199) {
                out[t * 8] = 0;
            }
        }
    } else if (shape == 2) { // a triangle
        for (int i = 0; i < (int)n / 16; i++) {
#pragma unroll 1
            for (int j = 0; j < i; j++) {
                out[j + t] = 0;
            }
        }
    } else if (shape == 3) { // three stages, and a window that opens midway
#pragma unroll 1
        for (int i = n, stage = 0; i > 0; i--, stage = stage == 2 ? 0 : stage + 1) {
            if ((unsigned)(i - 1000) < 700) {
                out[t << stage] = 0;
            }
        }
    } else if (shape == 4) { // a real counter
#pragma unroll 1
        for (float x = 0; x < n; x += 0.75f) {
            out[t] = x;
        }
    } else { // quotients and remainders, and a clamp
#pragma unroll 1
        for (int i = t; i < 8 * (int)n; i += 32) {
            out[min(i / shape, 300) + i % shape * 8] = 0;
        }
    }
}
