#include "explore/report/gpu_table.h"

#include <stdio.h>
#include <string.h>

#include "explore/report/predict_table.h"
#include "explore/report/text.h"

enum { KERNELS_SHOWN = 20, NAME_COLUMNS = 28, CELL_COLUMNS = 16, GPUS_ACROSS = 4 };

static const char *name_of(const ww_kernel_totals *totals, const ww_kernel_total *kernel)
{
    const char *name = totals->longest.launches[kernel->longest].profile.kernel;
    return name ? name : "";
}

static void longest_point(const ww_space *space, const ww_kernel_totals *totals, ww_point *point)
{
    ww_baseline_point(space, &totals->longest.launches[totals->kernels[0].longest], point);
}

// With builds for each GPU, their kernels may come in another order, or fail.
static const ww_kernel_total *kernel_named(const ww_kernel_totals *totals, const char *name)
{
    for (size_t i = 0; i < totals->longest.count; i++) {
        if (strcmp(name_of(totals, &totals->kernels[i]), name) == 0) {
            return &totals->kernels[i];
        }
    }
    return NULL;
}

static bool runs_all(const ww_kernel_totals *totals, size_t launch_count)
{
    return totals->all.launch_count == launch_count && totals->all.unlaunchable_count == 0;
}

typedef struct table {
    const ww_gpu_column *gpus;
    const ww_kernel_totals *rows; // those with the most launches
    size_t fastest;               // SIZE_MAX where no GPU runs all
} table;

static void print_headline(const table *layout, size_t gpu_count)
{
    const size_t launches = layout->rows->all.launch_count;
    if (layout->fastest == SIZE_MAX) {
        ww_print_wrapped("", "None of these GPUs can run every launch.");
        return;
    }
    const ww_kernel_total *best = &layout->gpus[layout->fastest].totals->all;
    char rivals[WW_PHRASE_BYTES] = "";
    for (size_t gpu = 0; gpu < gpu_count; gpu++) {
        if (gpu != layout->fastest && runs_all(layout->gpus[gpu].totals, launches) &&
            layout->gpus[gpu].totals->all.what_if_low_us < best->what_if_us) {
            ww_append_phrase(
                rivals, "%s%s",
                rivals[0] ? ", " : " Within the model's error of that: ", layout->gpus[gpu].name);
        }
    }
    char subject[WW_PHRASE_BYTES] = "";
    ww_append_phrase(subject, best->calls == 1 ? "the launch" : "the %.0f launches", best->calls);
    ww_print_wrapped("", "The fastest is %s, where %s would take %s (80%% interval %s).%s%s",
                     layout->gpus[layout->fastest].name, subject,
                     ww_time_text(best->what_if_us).text,
                     ww_interval_text(best->what_if_low_us, best->what_if_high_us).text, rivals,
                     rivals[0] ? "." : "");
}

typedef enum summary { TOTAL, INTERVAL, AGAINST_FASTEST, CLOCK, LIMIT, SUMMARIES } summary;

static ww_short_text summary_text(const table *layout, size_t gpu, summary row)
{
    const ww_kernel_totals *totals = layout->gpus[gpu].totals;
    const ww_kernel_total *all = &totals->all;
    ww_short_text made = {"-"};
    if (!runs_all(totals, layout->rows->all.launch_count)) {
        return made;
    }
    ww_point point;
    longest_point(layout->gpus[gpu].space, totals, &point);
    switch (row) {
    case TOTAL:
        return ww_time_text(all->what_if_us);
    case INTERVAL:
        return ww_interval_text(all->what_if_low_us, all->what_if_high_us);
    case AGAINST_FASTEST:
        return ww_speedup_text(all->what_if_us /
                               layout->gpus[layout->fastest].totals->all.what_if_us);
    case CLOCK:
        snprintf(made.text, sizeof made.text, "%.0f MHz", point.scenario.gpu.clock_mhz);
        return made;
    default:
        snprintf(made.text, sizeof made.text, "%s",
                 ww_bottleneck_label(point.prediction.bottleneck)->key);
        return made;
    }
}

static void print_columns(const table *layout, size_t first, size_t end)
{
    printf("\n%-*s %6s", NAME_COLUMNS, "kernel", "count");
    for (size_t gpu = first; gpu < end; gpu++) {
        printf("%*.*s", CELL_COLUMNS, CELL_COLUMNS - 1, layout->gpus[gpu].name);
    }
    const size_t kernels = layout->rows->longest.count;
    for (size_t i = 0; i < kernels && i < KERNELS_SHOWN; i++) {
        const char *name = name_of(layout->rows, &layout->rows->kernels[i]);
        printf("\n%-*s %6.0f", NAME_COLUMNS, ww_kernel_text(name, NAME_COLUMNS).text,
               layout->rows->kernels[i].calls);
        for (size_t gpu = first; gpu < end; gpu++) {
            const ww_kernel_total *kernel = kernel_named(layout->gpus[gpu].totals, name);
            printf("%*s", CELL_COLUMNS,
                   !kernel                      ? "-"
                   : kernel->unlaunchable_count ? "cannot launch"
                                                : ww_time_text(kernel->what_if_us).text);
        }
    }
    if (kernels > KERNELS_SHOWN) {
        printf("\nand %zu more kernels", kernels - KERNELS_SHOWN);
    }
    static const char *const titles[SUMMARIES] = {"total", "80% interval", "over the fastest",
                                                  "clock", "limit of the longest kernel"};
    for (summary row = 0; row < SUMMARIES; row++) {
        printf("\n%s%-*s %6s", row == TOTAL ? "\n" : "", NAME_COLUMNS, titles[row], "");
        for (size_t gpu = first; gpu < end; gpu++) {
            printf("%*s", CELL_COLUMNS, summary_text(layout, gpu, row).text);
        }
    }
    putchar('\n');
}

void ww_print_gpu_table(const ww_gpu_column *gpus, size_t gpu_count)
{
    table layout = {gpus, gpus->totals, SIZE_MAX};
    for (size_t gpu = 0; gpu < gpu_count; gpu++) {
        layout.rows = gpus[gpu].totals->all.launch_count > layout.rows->all.launch_count
                          ? gpus[gpu].totals
                          : layout.rows;
    }
    for (size_t gpu = 0; gpu < gpu_count; gpu++) {
        if (runs_all(gpus[gpu].totals, layout.rows->all.launch_count) &&
            (layout.fastest == SIZE_MAX ||
             gpus[gpu].totals->all.what_if_us < gpus[layout.fastest].totals->all.what_if_us)) {
            layout.fastest = gpu;
        }
    }
    print_headline(&layout, gpu_count);
    ww_print_reservations(layout.rows);
    for (size_t first = 0; first < gpu_count; first += GPUS_ACROSS) {
        print_columns(&layout, first,
                      first + GPUS_ACROSS < gpu_count ? first + GPUS_ACROSS : gpu_count);
    }
    putchar('\n');
    ww_print_wrapped(
        "", "The interval takes the kernels to err together. The same kernels run on each GPU, "
            "where a library "
            "might choose others. For the reasons and assumptions, name one GPU and one launch.");
}
