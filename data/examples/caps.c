// Prints a profile's time under each of four register caps.
//   cc caps.c $(pkg-config --cflags --libs warpwise) -o caps && ./caps particles.ini
#include <stdio.h>
#include <warpwise.h>

int main(int argc, char **argv)
{
    const char *const options[] = {"gpu=h100", "vary=regs=64,96,128,255", NULL};
    const char *const columns[] = {"regs", "blocks_per_sm", "time_us", NULL};
    warpwise_error error;
    warpwise_profile *profile = warpwise_open(argc > 1 ? argv[1] : NULL, NULL, &error);
    warpwise_batch *batch =
        profile ? warpwise_batch_open(profile, 0, options, columns, &error) : NULL;
    double rows[4][3];
    const size_t count = warpwise_batch_sweep(batch, 0, 4, &rows[0][0]);
    for (size_t i = 0; i < count; i++) {
        printf("%.0f registers, %.0f blocks an SM: %.1f us\n", rows[i][0], rows[i][1], rows[i][2]);
    }
    if (!batch) {
        fprintf(stderr, "%s\n", error.message);
    }
    warpwise_batch_close(batch);
    warpwise_close(profile);
    return count == 0;
}
