// `explore --source` against its builds alone, and from the cache.
#include <stdio.h>

#include "data/code/build/ptx.h"
#include "model/base/numbers.h"
#include "tests/support/testing.h"
#include "tests/support/timing.h"

enum { REPEATS = 5, FEW_BUILDS = 12, MOST_BUILDS = 32 };

typedef struct example {
    const char *name;
    const char *source;
    const char *profile; // or NULL
    const char *entry;
    size_t build_count;
    char caps[MOST_BUILDS][16]; // of the builds that `explore` makes; "" for none
} example;

static bool list_builds(example *kernel)
{
    const char *const argv[] = {
        getenv("WARPWISE"),    "explore",       "--json", "--source", kernel->source, "--cache",
        scratch_path("first"), kernel->profile, NULL};
    ww_process_result result = {0};
    ww_error error;
    json_t *answer = argv[0] && ww_run_process(&(ww_process){.argv = argv}, &result, &error)
                         ? json_loads(result.output, 0, NULL)
                         : NULL;
    const json_t *builds = json_object_get(json_object_get(answer, "source"), "builds");
    kernel->build_count = json_array_size(builds);
    for (size_t i = 0; i < kernel->build_count && i < MOST_BUILDS; i++) {
        // A precision of 0 prints nothing for 0.
        snprintf(kernel->caps[i], sizeof kernel->caps[i], "%.0d",
                 (int)json_integer_value(json_object_get(json_array_get(builds, i), "regs")));
    }
    json_decref(answer);
    ww_process_result_free(&result);
    return kernel->build_count > 0 && kernel->build_count <= MOST_BUILDS;
}

static bool runs(const char *const *argv)
{
    ww_process_result result;
    ww_error error;
    const bool ok = ww_run_process(&(ww_process){.argv = argv}, &result, &error) && !result.status;
    ww_process_result_free(&result);
    return ok;
}

// nvcc once, then ptxas on all cores. Nothing is disassembled or ranked.
static double seconds_to_build(const example *kernel)
{
    const char *ptx_path = scratch_path("kernel.ptx");
    const char *lifted_path = scratch_path("lifted.ptx");
    const double start = wall_seconds();
    ww_bytes ptx = {0};
    ww_error error;
    bool ok = runs((const char *const[]){"nvcc", "-ptx", "-arch=compute_80", kernel->source, "-o",
                                         ptx_path, NULL}) &&
              ww_bytes_read(ptx_path, &ptx, &error);
    if (ok) {
        ww_ptx_lift_limits(ptx.data, kernel->entry);
        ok = ww_bytes_write(lifted_path, ptx.data, ptx.size, &error);
    }
    free(ptx.data);
#pragma omp parallel for schedule(dynamic) reduction(&& : ok)
    for (size_t i = 0; i < kernel->build_count; i++) {
        char cubin_path[4096];
        snprintf(cubin_path, sizeof cubin_path, "%s.%zu.cubin", ptx_path, i);
        const char *cap = kernel->caps[i];
        ok = runs((const char *const[]){"ptxas", "-arch=sm_80", "--entry", kernel->entry, "-o",
                                        cubin_path, i == 0 ? ptx_path : lifted_path,
                                        *cap ? "-maxrregcount" : NULL, cap, NULL}) &&
             ok;
    }
    return ok ? wall_seconds() - start : INFINITY;
}

static double seconds_to_rank(const example *kernel, const char *cache)
{
    const process_cost cost =
        cost_of_process((const char *const[]){"warpwise", "explore", "--source", kernel->source,
                                              "--cache", cache, kernel->profile, NULL});
    return cost.status == 0 ? cost.wall_seconds : INFINITY;
}

static bool meets_targets(const example *kernel)
{
    double alone = INFINITY;
    double fresh = INFINITY;
    double cached = INFINITY;
    char label[96];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        snprintf(label, sizeof label, "%s-%d", kernel->name, repeat);
        const char *cache = scratch_path(label);
        alone = ww_min(alone, seconds_to_build(kernel));
        fresh = ww_min(fresh, seconds_to_rank(kernel, cache));
        cached = ww_min(cached, seconds_to_rank(kernel, cache));
    }
    snprintf(label, sizeof label, "%s: its %zu builds alone", kernel->name, kernel->build_count);
    report_figure(label, alone, "s");
    snprintf(label, sizeof label, "%s: explore --source, over that", kernel->name);
    bool is_quick = true;
    if (kernel->build_count <= FEW_BUILDS) {
        is_quick = report_at_most(label, fresh / alone, "times", 1.6);
    } else {
        report_figure(label, fresh / alone, "times");
    }
    snprintf(label, sizeof label, "%s: explore --source, from the cache", kernel->name);
    return report_at_most(label, cached, "s", 0.2) && is_quick && isfinite(alone);
}

int main(void)
{
    if (!ww_program_exists("nvcc") || !ww_program_exists("nvdisasm")) {
        puts("explore --source: skipped, for want of nvcc or nvdisasm");
        return 0;
    }
#define KERNELS "data/examples/kernels/"
    static example examples[] = {
        {"epidemic", KERNELS "epidemic.cu", KERNELS "epidemic.ini", "_Z8epidemicPdiidd", 0, {""}},
        {"reactions", KERNELS "reactions.cu", NULL, "_Z9reactionsPfiif", 0, {""}},
        {"attention",
         KERNELS "attention.cu",
         KERNELS "attention.ini",
         "_Z9attentionILi64EEvPKfPK6float4S4_Pfi",
         0,
         {""}}};
    bool ok = true;
    for (size_t i = 0; i < WW_LENGTH(examples); i++) {
        ok = list_builds(&examples[i]) && meets_targets(&examples[i]) && ok;
    }
    return !ok;
}
