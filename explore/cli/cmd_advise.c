#include <stdio.h>

#include "explore/cli/command.h"
#include "explore/cli/options.h"
#include "explore/report/advice_report.h"
#include "explore/report/point_report.h"
#include "explore/report/text.h"
#include "explore/search/kernel_totals.h"

// Of a file's kernels, the text gives those that take the most time.
enum { KERNELS_SHOWN = 3 };

typedef struct advise_run {
    ww_question question;
    const char *path;
    const char *figure;
    ww_page page;
    bool as_json;

    ww_json_stream stream;
    ww_kernel_totals totals;
} advise_run;

enum { JSON = 256 };

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "Output:", 9},
    {"output", 'o', "FIGURE", 0,
     "Also draw the findings of the kernel that takes longest: .pdf, .svg, .png or .tex", 0},
    {"json", JSON, NULL, 0, "An array with an object for each launch", 0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    advise_run *run = state->input;
    ww_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &run->question;
        return 0;
    case JSON:
        run->as_json = true;
        return 0;
    case 'o':
        run->figure = text;
        run->page = WW_USUAL_PAGE;
        if (!ww_format_of(text, &run->page.format, &error) ||
            !ww_parse_page_size("column", &run->page, &error)) {
            argp_error(state, "%s", error.message);
        }
        return 0;
    case ARGP_KEY_ARG:
        if (run->path) {
            argp_error(state, "give one profile, not '%s' too; 'warpwise diff' compares two", text);
        }
        run->path = text;
        return 0;
    case ARGP_KEY_NO_ARGS:
        if (run->question.source.paths.count == 0) {
            argp_error(state, "give a profile, or --source with --args; 'warpwise import --how' "
                              "says how to take one");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "[PROFILE]",
    .doc =
        "What to change in a kernel, on which line, and what each change would gain.\v"
        "Examples:\n"
        "  warpwise advise profile.ncu-rep --kernel gemm -o findings.pdf\n"
        "  warpwise advise --source k.cu --gpu a100 --grid 4096 --block 256 --args buf:4M,1048576",
    .children = (const struct argp_child[]){{&ww_point_question_argp, 0, NULL, 0}, {0}}};

static bool advise(const ww_prepared_launch *launch, void *context, ww_error *error)
{
    advise_run *run = context;
    const ww_profile *profile = &launch->profile;
    if (profile->problem) {
        ww_warn_of_failed_launch(launch);
        if (run->as_json) {
            json_t *failure = ww_failed_launch_json(launch, run->question.space.setting_count == 0);
            json_object_set_new(failure, "findings", json_null());
            ww_json_stream_add(&run->stream, failure);
        }
        return true;
    }
    ww_point point;
    ww_baseline_point(&run->question.space, launch, &point);
    if (run->as_json) {
        ww_advice advice;
        if (point.prediction.launchable) {
            ww_advise(&point, &advice);
        }
        ww_json_stream_add(&run->stream,
                           ww_advice_json(&point, point.prediction.launchable ? &advice : NULL));
    }
    return ww_kernel_totals_add(&run->totals, &point, error);
}

static bool report_longest(advise_run *run, ww_error *error)
{
    ww_kernel_totals *totals = &run->totals;
    ww_kernel_totals_sort(totals);
    const size_t shown =
        totals->longest.count < KERNELS_SHOWN ? totals->longest.count : KERNELS_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        ww_point point;
        ww_advice advice;
        ww_baseline_point(&run->question.space,
                          &totals->longest.launches[totals->kernels[i].longest], &point);
        const bool runs = point.prediction.launchable;
        if (runs) {
            ww_advise(&point, &advice);
        }
        if (!run->as_json) {
            ww_print_rule(i > 0);
            runs ? ww_print_advice(&point, &advice)
                 : ww_print_point_report(&run->question.space, &point);
        }
        if (i == 0 && run->figure &&
            !(runs
                  ? ww_draw_advice(&point, &advice, &run->page, run->figure, error)
                  : ww_fail(error, "the kernel cannot launch, so there are no findings to draw"))) {
            return false;
        }
    }
    if (!run->as_json && totals->all.launch_count > shown) {
        ww_print_rule(true);
        ww_print_wrapped(
            "",
            "Of %zu launches of %zu kernel%s, this is the longest of %s. Choose another with "
            "--kernel or "
            "--launch; --json has all.",
            totals->all.launch_count, totals->longest.count, totals->longest.count == 1 ? "" : "s",
            shown < totals->longest.count ? "each of the kernels that take the most time"
                                          : "each kernel");
    }
    return true;
}

static ww_exit run_advise(int argc, char **argv)
{
    static advise_run run;
    argp_parse(&parser, argc, argv, 0, NULL, &run);
    run.question.selection.read.wants_lines = true;
    run.question.source.code.tries_blocks = true;
    ww_error error;
    const bool ok = ww_visit_launches(run.path, &run.question.selection, advise, &run, &error) &&
                    report_longest(&run, &error);
    ww_json_stream_end(&run.stream);
    const bool is_answered = run.totals.all.launch_count > 0;
    ww_kernel_totals_free(&run.totals);
    ww_question_free(&run.question);
    return !ok ? ww_report_failure(&error) : is_answered ? WW_EXIT_OK : WW_EXIT_FAILURE;
}

const ww_command ww_command_advise = {
    "advise", "Price the fixes that a kernel needs, by source line", 12, run_advise};
