#include <argp.h>
#include <stdio.h>

#include "explore/accuracy/calibration.h"
#include "explore/cli/command.h"
#include "explore/report/text.h"
#include "model/base/numbers.h"

enum { OUT = 'o', JSON = 0x100 };

typedef struct request {
    const char *folder;
    const char *out;
    bool is_json;
} request;

static const struct argp_option options[] = {
    {"output", OUT, "FILE", 0, "Write the GPU file there, and not to RESULTS/gpu.ini", 0},
    {"json", JSON, NULL, 0, "Print one JSON document", 0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    if (key == OUT) {
        asked->out = text;
    } else if (key == JSON) {
        asked->is_json = true;
    } else if (key == ARGP_KEY_ARG && !asked->folder) {
        asked->folder = text;
    } else if (key == ARGP_KEY_NO_ARGS) {
        argp_error(state, "name the folder that the microbenchmark suite wrote");
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "RESULTS",
    .doc = "Fit a GPU file to the calibration kernels of the microbenchmark suite, and show each "
           "figure's uncertainty. --gpu takes the file, and 'warpwise validate RESULTS' finds it.\v"
           "Example:\n"
           "  make microbench && build/microbench/microbench results\n"
           "  warpwise calibrate results\n"
           "  warpwise predict kernel.csv --gpu results/gpu.ini"};

static void print_json(const ww_calibration *calibration, const char *path)
{
    json_t *figures = json_array();
    for (size_t i = 0; i < calibration->count; i++) {
        const ww_estimate *estimate = &calibration->estimates[i];
        json_array_append_new(
            figures,
            json_pack("{ss so so ss so ss sI sb so}", "name", estimate->name, "value",
                      ww_json_number(estimate->value), "uncertainty",
                      ww_json_number(estimate->uncertainty), "unit", estimate->unit, "catalogue",
                      ww_json_number(estimate->catalogue), "kernel", estimate->kernel, "points",
                      (json_int_t)estimate->points, "written", (int)!estimate->unused_because,
                      "note", ww_json_text(estimate->unused_because)));
    }
    ww_print_json(json_pack(
        "{so so so so}", "gpu", ww_json_text(calibration->card.figures.gpu.display_name), "file",
        ww_json_text(path), "caveat", ww_json_text(calibration->caveat), "figures", figures));
}

static void print_number(const char *lead, int digits, double value)
{
    char text[32] = "-";
    if (isfinite(value)) {
        (void)snprintf(text, sizeof text, "%s%.*g", lead,
                       fabs(value) >= 100 && digits < 4 ? 4 : digits, value);
    }
    printf(" %10s", text);
}

static void print_table(const ww_calibration *calibration, const char *path)
{
    ww_print_wrapped(
        "", "Wrote %s for the %s%s%s.", path, calibration->card.figures.gpu.display_name,
        calibration->caveat ? ", from " : "", calibration->caveat ? calibration->caveat : "");
    printf("\n%-27s %10s %10s %10s  %s\n", "figure", "fitted", "at 95%", "catalogue", "unit");
    for (size_t i = 0; i < calibration->count; i++) {
        const ww_estimate *estimate = &calibration->estimates[i];
        printf("%-27s", estimate->name);
        print_number("", 4, estimate->value);
        print_number("+-", 2, estimate->uncertainty);
        print_number("", 4, estimate->catalogue);
        if (estimate->unused_because) {
            printf("  not written: %s\n", estimate->unused_because);
        } else {
            printf("  %s\n", *estimate->unit ? estimate->unit : "share");
        }
    }
}

static ww_exit run(int argc, char **argv)
{
    request asked = {0};
    argp_parse(&command_argp, argc, argv, 0, NULL, &asked);
    ww_suite suite;
    ww_calibration calibration;
    ww_error error;
    bool is_fine = ww_read_suite(asked.folder, true, &suite, &error) &&
                   ww_calibrate(&suite, &calibration, &error);
    const char *path = asked.out ? asked.out : suite.gpu_path;
    is_fine = is_fine && ww_write_calibrated_gpu(&calibration, path, &error);
    if (is_fine) {
        (asked.is_json ? print_json : print_table)(&calibration, path);
    }
    ww_suite_free(&suite);
    return is_fine ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_calibrate = {
    "calibrate", "Fit a GPU file to the microbenchmark suite's results", 110, run};
