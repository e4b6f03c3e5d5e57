// Transposes an n x n matrix through a tile of shared memory, in blocks of 32 x 8 threads.
#ifndef PAD
#define PAD 0
#endif

__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[32][32 + PAD];
    const int x = blockIdx.x * 32, y = blockIdx.y * 32;
    for (int row = threadIdx.y; row < 32; row += 8) {
        tile[row][threadIdx.x] = in[(y + row) * n + x + threadIdx.x];
    }
    __syncthreads();
    for (int row = threadIdx.y; row < 32; row += 8) {
        out[(x + row) * n + y + threadIdx.x] = tile[threadIdx.x][row];
    }
}
