// A tiled matrix product, for blocks of 16 by 16.
extern "C" __global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float left[16][16], right[16][16];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int k = 0; k < n; k += 16) {
        left[y][x] = a[row * n + k + x];
        right[y][x] = b[(k + y) * n + column];
        __syncthreads();
#pragma unroll
        for (int i = 0; i < 16; i++) {
            sum += left[y][i] * right[i][x];
        }
        __syncthreads();
    }
    c[row * n + column] = sum;
}
