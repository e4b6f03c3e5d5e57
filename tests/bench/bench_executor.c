// The executor on kernels that nvcc builds: its rate, its time beside nvcc's, and how that grows.
#include "tests/data/code/run/running.h"
#include "tests/support/timing.h"

enum { REPEATS = 3 };

static bool load(const char *kernel, const char *cubin, ww_listing *listing)
{
    const char *const argv[] = {"nvdisasm", "--print-code", cubin, NULL};
    ww_process_result result = {0};
    ww_error error;
    char *start = ww_run_process(&(ww_process){.argv = argv}, &result, &error)
                      ? strstr(result.output, formatted("\n.text.%s:", kernel))
                      : NULL;
    char *end = start ? strstr(start, "\n//-----") : NULL;
    if (end) {
        *end = '\0';
    }
    const bool ok = start && ww_listing_parse(start, listing, &error);
    ww_process_result_free(&result);
    return ok;
}

static double seconds_to_run(ww_run_request request, double *instructions)
{
    double least = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const double start = cpu_seconds();
        *instructions = run_of(request)->instructions_run;
        least = ww_min(least, cpu_seconds() - start);
    }
    return least;
}

static ww_run_request product_of(const ww_listing *listing, int tiles)
{
    ww_run_request request =
        request_of(listing, "1", "16x16", formatted("buf:4G,buf:4G,buf:4G,i32:%d", 16 * tiles));
    request.grid[0] = request.grid[1] = tiles;
    return request;
}

int main(void)
{
    if (!ww_program_exists("nvcc") || !ww_program_exists("nvdisasm")) {
        puts("the executor's benchmark is skipped: it needs nvcc and nvdisasm");
        return 0;
    }
    const char *cubin = scratch_path("product.cubin");
    const process_cost nvcc =
        cost_of_process((const char *const[]){"nvcc", "-cubin", "-arch=sm_80", "-o", cubin,
                                              "tests/data/code/run/files/product.cu", NULL});
    ww_listing listing = {0};
    if (nvcc.status != 0 || !load("product", cubin, &listing)) {
        return 1;
    }
    double instructions = 0;
    ww_run_request whole = product_of(&listing, 24);
    whole.is_exhaustive = true;
    const double whole_seconds = seconds_to_run(whole, &instructions);
    report_figure("executor, every block and trip", instructions / whole_seconds / 1e6,
                  "million warp instructions/s");
    const double seconds = seconds_to_run(product_of(&listing, 128), &instructions);
    bool ok = report_at_most("executor, a product of 2048 x 2048", 1e3 * seconds, "ms", 100);
    report_figure("nvcc on the same kernel", 1e3 * nvcc.cpu_seconds, "ms");
    static const int tenfold_tiles[] = {276, 594, 1280};
    double before = seconds;
    for (size_t i = 0; i < WW_LENGTH(tenfold_tiles); i++) {
        const double now = seconds_to_run(product_of(&listing, tenfold_tiles[i]), &instructions);
        ok &=
            report_at_most(formatted("executor, ten times the work, to %d", 16 * tenfold_tiles[i]),
                           now / before, "times", 2);
        before = now;
    }
    ww_listing_free(&listing);
    return !ok;
}
