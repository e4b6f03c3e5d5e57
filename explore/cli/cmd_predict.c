#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "explore/cli/command.h"
#include "explore/cli/gate.h"
#include "explore/cli/options.h"
#include "explore/report/finding_report.h"
#include "explore/report/gpu_table.h"
#include "explore/report/occupancy_report.h"
#include "explore/report/point_report.h"
#include "explore/report/predict_table.h"
#include "explore/report/simulation_report.h"
#include "explore/report/text.h"
#include "explore/space/simulation.h"

// More launches than this get a table, and more failures than this are counted and not listed.
enum { FEW_LAUNCHES = 3, FAILURES_LISTED = 5, MOST_GPUS = 32 };

typedef struct arguments {
    ww_question question;
    ww_gate gate;
    const char *path;
    const char *gpu;  // as typed
    const char *gpus; // the same where it is a list, or NULL
    const char *trace;
    bool as_json;
    bool reports_each;
    bool simulates;
    ww_added_options own_gpu;
} arguments;

typedef struct predict_run {
    arguments *asked; // the command line as typed, or as read again for each GPU of a list
    size_t gpu_count;
    size_t first_gpu; // those that the launches being read are for
    size_t end_gpu;
    ww_call_counts calls;

    size_t answered;
    size_t failed;
    ww_json_stream stream;
    ww_launch_list few; // held back until it is known that they are few
    ww_kernel_totals totals[MOST_GPUS];
} predict_run;

enum { JSON = 256, EACH, GPU, CALLS, METHOD };

static const struct argp_option options[] = {
    {"gpu", GPU, "G", OPTION_HIDDEN, NULL, 0},
    {NULL, 0, NULL, 0, "Output:", 9},
    {"calls", CALLS, "TRACE", 0,
     "Weigh each kernel by its calls in a trace that 'warpwise queues' reads", 0},
    {"method", METHOD, "NAME", 0,
     "equations, or simulate: also run the code on a simulated SM, which takes --args and about a "
     "second",
     0},
    {"each", EACH, NULL, 0, "A whole report for every launch, however many there are", 0},
    {"json", JSON, NULL, 0, "An array with an object for each launch and GPU", 0},
    {0}};

static void take_gpu(arguments *asked, const char *text, const struct argp_state *state)
{
    ww_error error;
    asked->gpu = text;
    asked->gpus = strchr(text, ',') && access(text, F_OK) != 0 ? text : NULL;
    if (!asked->gpus && !ww_space_set_knob(&asked->question.space, "gpu", text, &error)) {
        argp_failure(state, WW_EXIT_FAILURE, 0, "%s", error.message);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    arguments *asked = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &asked->question;
        state->child_inputs[1] = &asked->gate;
        return 0;
    case GPU:
        take_gpu(asked, text, state);
        return 0;
    case CALLS:
        asked->trace = text;
        return 0;
    case METHOD:
        asked->simulates = strcmp(text, "simulate") == 0;
        if (!asked->simulates && strcmp(text, "equations") != 0) {
            argp_error(state, "--method is equations or simulate, not '%s'", text);
        }
        return 0;
    case JSON:
        asked->as_json = true;
        return 0;
    case EACH:
        asked->reports_each = true;
        return 0;
    case ARGP_KEY_ARG:
        if (asked->path) {
            argp_error(state, "give one profile, not '%s' too; 'warpwise sweep' takes several",
                       text);
        }
        asked->path = text;
        return 0;
    case ARGP_KEY_END:
        if (asked->question.source.macro_values) {
            argp_error(state, "predict takes one block, as in --macro BLOCK --block 128");
        }
        if (asked->simulates && !ww_code_has_arguments(&asked->question.source.code)) {
            argp_error(state, "--method simulate runs the kernel's code, so it takes --args, with "
                              "--source or with a report that holds the code");
        }
        asked->reports_each |= asked->simulates;
        return 0;
    case ARGP_KEY_NO_ARGS:
        if (asked->question.source.paths.count == 0) {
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
    .args_doc = "PROFILE\n--source FILE --grid N --block N --args LIST",
    .doc =
        "What a profiled kernel would cost with another register cap, block size, GPU or "
        "policy, and why. PROFILE is a Nsight Compute report or export, an INI profile, or - for "
        "standard input.\v"
        "Examples:\n"
        "  warpwise predict profile.csv\n"
        "  warpwise predict --source k.cu --grid 4096 --block 256 --args buf:4M,1048576\n"
        "  warpwise predict profile.ncu-rep --kernel gemm --regs 64 --gpu h100\n"
        "  warpwise predict profile.csv --set gpu.dram_gb_per_s=2x --json\n"
        "  warpwise predict application.csv --gpu a100,h100,b200\n"
        "  warpwise predict profile.csv --regs 64 --require 'spill_bytes==0'",
    .children = (const struct argp_child[]){
        {&ww_point_question_argp, 0, NULL, 0}, {&ww_gate_argp, 0, "A gate:", 7}, {0}}};

static void report_failed_launch(predict_run *run, const ww_space *space,
                                 const ww_prepared_launch *launch)
{
    json_t *object =
        run->asked->as_json ? ww_failed_launch_json(launch, space->setting_count == 0) : NULL;
    if (run->failed++ < FAILURES_LISTED || run->asked->reports_each) {
        ww_warn_of_failed_launch(launch);
    }
    const ww_block_needs *needs = &launch->prepared.baseline.needs;
    if (!run->asked->as_json && run->failed <= FAILURES_LISTED && needs->threads > 0 &&
        space->setting_count == 0) {
        printf("Launch %s, as profiled:\n", launch->profile.id);
        ww_print_occupancy_brief(stdout, &launch->gpu, needs, 0);
    }
    ww_gate_check(&run->asked->gate, launch, NULL, WW_UNKNOWN, object);
    if (object) {
        ww_json_stream_add(&run->stream, object);
    }
}

static bool report_point(predict_run *run, size_t gpu, const ww_point *point, ww_error *error)
{
    const arguments *asked = run->asked;
    ww_point profiled;
    ww_profiled_point(point->launch, &profiled);
    ww_simulation simulation;
    const bool simulates = asked->simulates && point->prediction.launchable;
    if (simulates &&
        !ww_simulate_point(&asked[gpu].question.source.code, point, &simulation, error)) {
        ww_error_locate(error, "--method simulate", 0);
        return false;
    }
    json_t *object = asked->as_json ? ww_point_json(point, &profiled) : NULL;
    ww_gate_check(&run->asked->gate, point->launch, point, profiled.prediction.time_us, object);
    const size_t earlier = run->answered++;
    if (object) {
        json_object_set_new(object, "best_finding",
                            ww_best_finding_json(point, ww_speedup(point, &profiled)));
        if (asked->simulates) {
            json_object_set_new(object, "simulation",
                                simulates ? ww_simulation_json(&simulation) : json_null());
        }
        if (asked->trace) {
            json_object_set_new(
                object, "kernel_calls",
                json_integer(
                    llround(ww_calls_of(&run->calls, point->launch->profile.kernel).count)));
        }
        ww_json_stream_add(&run->stream, object);
    } else if (asked->reports_each) {
        ww_print_rule(earlier > 0);
        ww_print_point_report(&asked[gpu].question.space, point);
        if (simulates) {
            ww_print_simulation(&point->prediction, &simulation);
        }
    } else {
        return (earlier >= FEW_LAUNCHES ||
                ww_launch_list_append(&run->few, point->launch, error)) &&
               ww_kernel_totals_add(&run->totals[gpu], point, error);
    }
    return true;
}

static bool answer(const ww_prepared_launch *launch, void *context, ww_error *error)
{
    predict_run *run = context;
    bool ok = true;
    for (size_t gpu = run->first_gpu; ok && gpu < run->end_gpu; gpu++) {
        const ww_space *space = &run->asked[gpu].question.space;
        if (launch->profile.problem) {
            report_failed_launch(run, space, launch);
        } else {
            ww_point point;
            ww_baseline_point(space, launch, &point);
            ok = report_point(run, gpu, &point, error);
        }
    }
    return ok;
}

// A profile is read once for all the GPUs, but each has its own build of a source.
static bool answer_all(predict_run *run, ww_error *error)
{
    const size_t at_once =
        run->asked->question.source.paths.count > 0 || run->asked->simulates ? 1 : run->gpu_count;
    bool ok = true;
    for (; ok && run->first_gpu < run->gpu_count; run->first_gpu += at_once) {
        arguments *asked = &run->asked[run->first_gpu];
        run->end_gpu = run->first_gpu + at_once;
        ok = ww_visit_launches(asked->path, &asked->question.selection, answer, run, error);
    }
    return ok;
}

static bool print_held_back(predict_run *run, ww_error *error)
{
    ww_gpu_column gpus[MOST_GPUS] = {0};
    for (size_t gpu = 0; gpu < run->gpu_count; gpu++) {
        gpus[gpu] = (ww_gpu_column){run->asked[gpu].gpu, &run->asked[gpu].question.space,
                                    &run->totals[gpu]};
        if (run->asked->trace) {
            ww_kernel_totals_weigh(&run->totals[gpu], &run->calls);
        }
        ww_kernel_totals_sort(&run->totals[gpu]);
    }
    if (run->few.count == 0) {
        return true;
    }
    if (run->asked->trace && run->totals->all.calls < 1) {
        return ww_fail_at(error, run->asked->trace, 0, "it calls none of the profile's kernels");
    }
    if (run->gpu_count > 1) {
        ww_print_gpu_table(gpus, run->gpu_count);
        return true;
    }
    if (run->answered > FEW_LAUNCHES || run->asked->trace) {
        return ww_print_kernel_table(gpus->space, run->totals, error);
    }
    for (size_t i = 0; i < run->few.count; i++) {
        ww_point point;
        ww_baseline_point(gpus->space, &run->few.launches[i], &point);
        ww_print_rule(i > 0);
        ww_print_point_report(gpus->space, &point);
    }
    return true;
}

static bool read_for_each_gpu(const char *list, int argc, char **argv, predict_run *run,
                              ww_error *error)
{
    char *names = strdup(list);
    run->asked = calloc(MOST_GPUS, sizeof *run->asked);
    run->gpu_count = 0;
    char *rest = NULL;
    const char *name = names && run->asked ? strtok_r(names, ",", &rest) : NULL;
    for (; name && run->gpu_count < MOST_GPUS; name = strtok_r(NULL, ",", &rest)) {
        arguments *own = &run->asked[run->gpu_count++];
        ww_add_option(&own->own_gpu, "gpu=", name + strspn(name, " "));
        ww_parse_with(&parser, argc, argv, &own->own_gpu, own);
    }
    free(names);
    return (run->gpu_count > 0 && !name) ||
           ww_fail(error, "--gpu takes 1 to %d GPUs, with commas between", MOST_GPUS);
}

static void free_arguments(arguments *asked)
{
    ww_question_free(&asked->question);
    ww_gate_free(&asked->gate);
    free(asked->own_gpu.argz);
}

static ww_exit run_predict(int argc, char **argv)
{
    static arguments typed;
    static predict_run run = {.asked = &typed, .gpu_count = 1};
    argp_parse(&parser, argc, argv, 0, NULL, &typed);
    ww_error error;
    const bool ok = (!typed.gpus || read_for_each_gpu(typed.gpus, argc, argv, &run, &error)) &&
                    (!typed.trace || ww_call_counts_read(typed.trace, &run.calls, &error)) &&
                    answer_all(&run, &error) && print_held_back(&run, &error);
    if (ok && !typed.as_json) {
        ww_print_builds(&typed.question.source);
    }
    ww_json_stream_end(&run.stream);
    if (run.failed > FAILURES_LISTED && !typed.reports_each) {
        fprintf(stderr, "warpwise: %zu more launches cannot be predicted; --each lists them\n",
                run.failed - FAILURES_LISTED);
    }
    const bool is_met = ok && run.asked->gate.failures == 0;
    ww_launch_list_free(&run.few);
    ww_call_counts_free(&run.calls);
    for (size_t gpu = 0; gpu < run.gpu_count; gpu++) {
        ww_kernel_totals_free(&run.totals[gpu]);
        free_arguments(&run.asked[gpu]);
    }
    if (typed.gpus) {
        free(run.asked);
        free_arguments(&typed);
    }
    return !ok                 ? ww_report_failure(&error)
           : run.answered == 0 ? WW_EXIT_FAILURE
           : is_met            ? WW_EXIT_OK
                               : WW_EXIT_UNMET;
}

const ww_command ww_command_predict = {
    "predict", "Give a kernel's time under a what-if, and the reason for it", 10, run_predict};
