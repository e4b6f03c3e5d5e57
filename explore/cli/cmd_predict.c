#include <stdio.h>

#include "explore/cli/command.h"
#include "explore/cli/options.h"
#include "explore/report/point_report.h"
#include "explore/report/predict_table.h"
#include "explore/report/text.h"
#include "explore/space/launches.h"

// More launches than this get a table, and more failures than this are counted and not listed.
enum { FEW_LAUNCHES = 3, FAILURES_LISTED = 5 };

typedef struct predict_run {
    ww_question question;
    const char *path;
    bool as_json;
    bool reports_each;

    size_t answered;
    size_t failed;
    ww_launch_list few; // held back until it is known that they are few
    ww_kernel_totals totals;
} predict_run;

enum { JSON = 256, EACH };

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "Output:", 9},
    {"each", EACH, NULL, 0, "A whole report for every launch, however many there are", 0},
    {"json", JSON, NULL, 0, "An array with an object for each launch", 0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    predict_run *run = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &run->question;
        return 0;
    case JSON:
        run->as_json = true;
        return 0;
    case EACH:
        run->reports_each = true;
        return 0;
    case ARGP_KEY_ARG:
        if (run->path) {
            argp_error(state, "give one profile, not '%s' too; 'warpwise sweep' takes several",
                       text);
        }
        run->path = text;
        return 0;
    case ARGP_KEY_END:
        if (run->question.source.macro_values) {
            argp_error(state, "predict takes one block, as in --macro BLOCK --block 128");
        }
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "give a profile; 'warpwise import --how' says how to take one");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "PROFILE",
    .doc =
        "What a profiled kernel would cost with another register cap, block size, GPU or "
        "policy, and why. PROFILE is a Nsight Compute report or export, an INI profile, or - for "
        "standard input.\v"
        "Examples:\n"
        "  warpwise predict profile.csv\n"
        "  warpwise predict profile.ncu-rep --kernel gemm --regs 64 --gpu h100\n"
        "  warpwise predict profile.csv --set gpu.dram_gb_per_s=2x --json",
    .children = (const struct argp_child[]){{&ww_point_question_argp, 0, NULL, 0}, {0}}};

// The array is printed as it grows, so that its size costs no memory.
static void print_element(const predict_run *run, json_t *element)
{
    fputs(run->answered + run->failed == 0 ? "[\n" : ",\n", stdout);
    json_dumpf(element, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    json_decref(element);
}

static void report_failed_launch(predict_run *run, const ww_prepared_launch *launch)
{
    if (run->as_json) {
        print_element(run, ww_failed_launch_json(launch, run->question.space.setting_count == 0));
    }
    if (run->failed++ < FAILURES_LISTED || run->reports_each) {
        fprintf(stderr, "warpwise: launch %s (%s) cannot be predicted: %s\n", launch->profile.id,
                ww_kernel_text(launch->profile.kernel, 40).text, launch->profile.problem);
    }
}

static void print_report(const predict_run *run, const ww_point *point, bool is_first)
{
    if (!is_first) {
        putchar('\n');
        for (int column = 0; column < WW_REPORT_COLUMNS; column++) {
            putchar('-');
        }
        putchar('\n');
    }
    ww_print_point_report(&run->question.space, point);
}

static bool answer(const ww_prepared_launch *launch, void *context, ww_error *error)
{
    predict_run *run = context;
    if (launch->profile.problem) {
        report_failed_launch(run, launch);
        return true;
    }
    ww_point point;
    ww_baseline_point(&run->question.space, launch, &point);
    bool ok = true;
    if (run->as_json) {
        ww_point profiled;
        ww_profiled_point(launch, &profiled);
        print_element(run, ww_point_json(&point, &profiled));
    } else if (run->reports_each) {
        print_report(run, &point, run->answered == 0);
    } else {
        ok = (run->answered >= FEW_LAUNCHES || ww_launch_list_append(&run->few, launch, error)) &&
             ww_kernel_totals_add(&run->totals, &point, error);
    }
    run->answered++;
    return ok;
}

static bool print_held_back(predict_run *run, ww_error *error)
{
    if (run->totals.all.launch_count > FEW_LAUNCHES) {
        ww_kernel_totals_sort(&run->totals);
        return ww_print_kernel_table(&run->question.space, &run->totals, error);
    }
    for (size_t i = 0; i < run->few.count; i++) {
        ww_point point;
        ww_baseline_point(&run->question.space, &run->few.launches[i], &point);
        print_report(run, &point, i == 0);
    }
    return true;
}

static ww_exit run_predict(int argc, char **argv)
{
    static predict_run run;
    argp_parse(&parser, argc, argv, 0, NULL, &run);
    ww_error error;
    const bool ok = ww_visit_launches(run.path, &run.question.selection, answer, &run, &error) &&
                    print_held_back(&run, &error);
    if (ok && !run.as_json) {
        ww_print_builds(&run.question.source);
    }
    if (run.as_json && run.answered + run.failed > 0) {
        puts("\n]");
    }
    if (run.failed > FAILURES_LISTED && !run.reports_each) {
        fprintf(stderr, "warpwise: %s: %zu more launches cannot be predicted; --each lists them\n",
                run.path, run.failed - FAILURES_LISTED);
    }
    ww_launch_list_free(&run.few);
    ww_kernel_totals_free(&run.totals);
    ww_question_free(&run.question);
    if (!ok) {
        return ww_report_failure(&error);
    }
    return run.answered > 0 ? WW_EXIT_OK : WW_EXIT_FAILURE;
}

const ww_command ww_command_predict = {
    "predict", "Give a kernel's time under a what-if, and the reason for it", 10, run_predict};
