// Transposes an n x n matrix through a tile in shared memory. A block is TILE x ROWS threads.
extern "C" __global__ void transpose(const float *in, float *out, int n)
{
    __shared__ float tile[TILE][TILE + PAD];
    const int left = blockIdx.x * TILE;
    const int top = blockIdx.y * TILE;
#pragma unroll UNROLL
    for (int step = 0; step < TILE / ROWS; step++) {
        const int row = threadIdx.y + step * ROWS;
        tile[row][threadIdx.x] = in[(top + row) * n + left + threadIdx.x];
    }
    __syncthreads();
    for (int step = 0; step < TILE / ROWS; step++) {
        const int row = threadIdx.y + step * ROWS;
        out[(left + row) * n + top + threadIdx.x] = tile[threadIdx.x][row];
    }
}
