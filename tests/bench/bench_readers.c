// Reading many launches, beside a bare libcsv pass over the same bytes.
#include <csv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "data/profiles/ncu/metrics.h"
#include "data/profiles/profile_reader.h"
#include "tests/support/timing.h"

// A raw page of ncu's full set has about a thousand columns, and a details page about sixty rows.
enum { LAUNCHES = 10000, UNREAD_COLUMNS = 800, DETAILS_ROWS = 60, REPEATS = 3 };

#define HEADINGS                                                                                   \
    "\"ID\",\"Process ID\",\"Process Name\",\"Host Name\",\"Kernel Name\",\"Block Size\",\"Grid "  \
    "Size\",\"CC\""
#define LAUNCH                                                                                     \
    "\"%d\",\"2063114\",\"main\",\"127.0.0.1\",\"void gemm<float, 128>(const float *, const "      \
    "float *, float *, int)\",\"(256, 1, 1)\",\"(4096, 1, 1)\",\"8.6\""

static const struct {
    const char *unit;
    const char *value;
} samples[] = {[WW_QUANTITY_WHOLE] = {"", "1,048,576"}, [WW_QUANTITY_REAL] = {"", "31.84"},
               [WW_QUANTITY_BYTES] = {"Kbyte", "8.19"}, [WW_QUANTITY_PERCENT] = {"%", "53.42"},
               [WW_QUANTITY_TIME] = {"us", "336.70"},   [WW_QUANTITY_RATE] = {"Ghz", "1.50"}};

// The cycles must agree with the duration and the clock.
static const char *sample_of(int metric)
{
    return metric == M_ELAPSED_CYCLES ? "505,649" : samples[ww_metrics[metric].quantity].value;
}

static const char *const opcodes[] = {"FFMA",     "IMAD.WIDE",    "LDG.E.128", "LDS.64",   "STS",
                                      "BAR.SYNC", "ISETP.GE.AND", "BRA",       "LOP3.LUT", "MOV"};

static void write_raw_page(FILE *file, int launches)
{
    fputs(HEADINGS, file);
    for (int i = 0; i < M_FIRST_TEXT + UNREAD_COLUMNS; i++) {
        fprintf(file, ",\"%s\"", i < M_FIRST_TEXT ? ww_metrics[i].names[0] : "lts__unread.sum");
    }
    fprintf(file, ",\"%s\"\n,,,,,,,", ww_metrics[M_FULL_OPCODES].names[0]);
    for (int i = 0; i < M_FIRST_TEXT; i++) {
        fprintf(file, ",\"%s\"", samples[ww_metrics[i].quantity].unit);
    }
    for (int launch = 0; launch < launches; launch++) {
        fprintf(file, "\n" LAUNCH, launch);
        for (int i = 0; i < M_FIRST_TEXT + UNREAD_COLUMNS; i++) {
            fprintf(file, ",\"%s\"", i < M_FIRST_TEXT ? sample_of(i) : i % 2 ? "0" : "4,113,225");
        }
        fputs(",\"5000000 (", file);
        for (int i = 0; i < 50; i++) {
            fprintf(file, "%s: 100000%s", opcodes[i % 10], i < 49 ? "; " : ")\"");
        }
    }
    fputc('\n', file);
}

static void write_details_page(FILE *file, int launches)
{
    fputs(HEADINGS ",\"Section Name\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"\n", file);
    for (int launch = 0; launch < launches; launch++) {
        for (int row = 0; row < DETAILS_ROWS; row++) {
            const ww_metric_info *metric = &ww_metrics[row];
            fprintf(file, LAUNCH ",\"GPU Speed Of Light Throughput\",\"%s\",\"%s\",\"%s\"\n",
                    launch, metric->names[0], samples[metric->quantity].unit, sample_of(row));
        }
    }
}

static void count_cell(void *text, size_t length, void *cells)
{
    ++*(long *)cells;
}

static double libcsv_seconds(const char *path)
{
    const double start = cpu_seconds();
    FILE *file = fopen(path, "r");
    struct csv_parser parser;
    csv_init(&parser, 0);
    static char chunk[1 << 16];
    long cells = 0;
    for (size_t bytes; (bytes = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        csv_parse(&parser, chunk, bytes, count_cell, NULL, &cells);
    }
    csv_free(&parser);
    fclose(file);
    return cpu_seconds() - start;
}

static bool count_launch(const ww_profile *profile, void *launches, ww_error *error)
{
    *(int *)launches += !profile->problem;
    return true;
}

static double reading_seconds(const char *path, int expected)
{
    const double start = cpu_seconds();
    int launches = 0;
    ww_error error = {"not every launch was read"};
    if (!ww_read_profiles(path, NULL, count_launch, &launches, &error) || launches != expected) {
        fprintf(stderr, "%s\n", error.message);
        unlink(path);
        exit(1);
    }
    return cpu_seconds() - start;
}

static void make_file(const char *path, void (*write_page)(FILE *, int), int launches)
{
    FILE *file = fopen(path, "w");
    if (file) {
        write_page(file, launches);
    }
    if (!file || fclose(file) != 0) {
        perror(path);
        unlink(path);
        exit(1);
    }
}

static void compare_with_libcsv(const char *path, const char *page, bool *met)
{
    double bare = INFINITY;
    double reading = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        bare = fmin(bare, libcsv_seconds(path));
        reading = fmin(reading, reading_seconds(path, LAUNCHES));
    }
    char label[80];
    snprintf(label, sizeof label, "read 10,000 launches, %s page", page);
    report_figure(label, 1e3 * reading, "ms");
    report_figure("  a bare libcsv pass", 1e3 * bare, "ms");
    *met &= report_at_most("  reading over the bare pass", reading / bare, "x", 2);
}

int main(void)
{
    char path[] = "/tmp/warpwise-bench-XXXXXX";
    close(mkstemp(path));
    bool met = true;
    make_file(path, write_details_page, LAUNCHES);
    compare_with_libcsv(path, "details", &met);
    make_file(path, write_raw_page, LAUNCHES);
    compare_with_libcsv(path, "raw", &met);
    // Ten short readings last as long as the long one, and so meet as much of the machine's noise.
    double seconds = 0;
    for (int i = 0; i < 10; i++) {
        seconds += reading_seconds(path, LAUNCHES) / 10;
    }
    make_file(path, write_raw_page, 10 * LAUNCHES);
    const double longer = reading_seconds(path, 10 * LAUNCHES);
    unlink(path);
    met &= report_at_most("read ten times the launches", longer / seconds, "x", 12);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    met &= report_at_most("  peak memory", (double)usage.ru_maxrss / 1024, "MB", 200);
    return !met;
}
