#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "data/store/store.h"
#include "explore/cli/command.h"
#include "explore/cli/options.h"
#include "explore/cli/progress_bar.h"
#include "explore/queues/anchor_trace.h"
#include "explore/queues/evaluate.h"
#include "explore/queues/row.h"
#include "explore/report/queues_report.h"
#include "explore/report/queues_timeline.h"
#include "explore/report/queues_trace.h"
#include "explore/report/queues_words.h"
#include "explore/space/launches.h"
#include "plots/page.h"

// An option from FIRST_KNOB on sets the knob of its own name.
enum { POLICY = 256, METHOD, PROFILE, DEVICE, SET, VARY, DATABASE, TIMELINE, JSON, FIRST_KNOB };
enum { GPU = FIRST_KNOB + WW_QUEUE_KNOB_COUNT, BLOCK, GRID, REGS, SMEM };
enum { WORKLOAD_GROUP = 1, QUEUE_GROUP, KERNEL_GROUP, OUTPUT_GROUP = KERNEL_GROUP + 2 };

typedef struct request {
    ww_queue_study study;
    const char *database, *timeline;
    bool wants_json, is_varied;
} request;

static struct argp_option options[] = {
    {NULL, 0, NULL, 0, "The workload, with defaults in brackets:", WORKLOAD_GROUP},
    {"graph", FIRST_KNOB, "NAME", 0,
     "In place of a file: chain, fork-join, streams, wavefront, lu or cholesky", WORKLOAD_GROUP},
    {"device", DEVICE, "N", 0, "Which of a trace's GPUs (the busiest)", WORKLOAD_GROUP},
    {NULL, 0, NULL, 0, "The queues:", QUEUE_GROUP},
    {"gpu", GPU, "G", 0,
     "The GPU, for its mechanism, queues and capacity (a trace's or a profile's own)", QUEUE_GROUP},
    {"policy", POLICY, "NAMES", 0,
     "Only these: shared, rr-blind, rr-tout, rr-imm, qp-tout, qp-imm; or all", QUEUE_GROUP},
    {"method", METHOD, "NAME", 0,
     "For the time-sliced policies: model, simulation, or auto for the model where it is validated "
     "(auto)",
     QUEUE_GROUP},
    {NULL, 0, NULL, 0, "Tasks from a kernel profile, and what if:", KERNEL_GROUP},
    {"profile", PROFILE, "FILE", 0,
     "Gives tasks their time and footprint; a trace's kernels are matched by name", KERNEL_GROUP},
    {"block", BLOCK, "N", 0, "Threads a block", KERNEL_GROUP},
    {"grid", GRID, "N", 0, "Blocks that share the same work", KERNEL_GROUP},
    {"regs", REGS, "N", 0, "A cap on registers a thread", KERNEL_GROUP},
    {"smem", SMEM, "BYTES", 0, "Shared memory a block", KERNEL_GROUP},
    {NULL, 0, NULL, 0, "Sweeps and output:", OUTPUT_GROUP},
    {"set", SET, "KNOB=VALUE", 0, "Set any value above, or a knob from 'warpwise knobs'",
     OUTPUT_GROUP},
    {"vary", VARY, "KNOB=VALUES", 0, "Vary one: a,b,c or first:last[:step] or first:last:x2",
     OUTPUT_GROUP},
    {"db", DATABASE, "FILE", 0, "Store a row for each point and policy in the view queue_results",
     OUTPUT_GROUP},
    {"timeline", TIMELINE, "FIGURE", 0,
     "Draw the trace, the first policy's schedule and why the GPU is idle, as .pdf, .svg, .png, "
     ".tex or .txt",
     OUTPUT_GROUP},
    {"json", JSON, NULL, 0, "Print an array with an object for each point and policy",
     OUTPUT_GROUP},
#define KNOB(id, name, type, unit, low, high, argument, help)                                      \
    {(char[]){name}, FIRST_KNOB + WW_QUEUE_##id,                                                   \
     argument,       0,                                                                            \
     help,           WW_QUEUE_##id < WW_QUEUE_QUEUES ? WORKLOAD_GROUP : QUEUE_GROUP},
#include "explore/queues/knobs.def"
#undef KNOB
    {0}};

// A knob has '_' where its option has '-'. Only the knobs' names are writable, and have any.
static void hyphenate_options(void)
{
    for (const struct argp_option *option = options; option->doc; option++) {
        for (char *mark; option->name && (mark = strchr(option->name, '_'));) {
            *mark = '-';
        }
    }
}

static bool assign(request *r, int key, char *text, ww_error *error)
{
    char *value = strchr(text, '='), name[96];
    if (!value || sscanf(text, " %95[^= \t]", name) != 1) {
        return ww_fail(error, "'%s' is not of the form KNOB=VALUE, as in queues=32", text);
    }
    if (strcasecmp(name, "policy") == 0) {
        return ww_queue_study_choose_policies(&r->study, value + 1, error);
    }
    r->is_varied |= key == VARY;
    return (key == VARY ? ww_queue_study_vary : ww_queue_study_set)(&r->study, name, value + 1,
                                                                    error);
}

static bool take_value(request *r, int key, char *text, ww_error *error)
{
    static const ww_knob device = {.name = "device", .type = WW_KNOB_INT, .unit = "", .high = 1e9};
    if (key == SET || key == VARY) {
        return assign(r, key, text, error);
    }
    if (key == POLICY) {
        return ww_queue_study_choose_policies(&r->study, text, error);
    }
    if (key == METHOD) {
        return ww_queue_study_choose_method(&r->study, text, error);
    }
    if (key == DEVICE) {
        double number = 0;
        bool ok = ww_parse_knob_value(&device, text, &number, error);
        r->study.device = ok ? (long long)number : WW_UNSET;
        return ok;
    }
    const struct argp_option *option = options;
    while (option->key != key) {
        option++;
    }
    return ww_queue_study_set(&r->study, option->name, text, error);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *r = state->input;
    ww_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &r->study.selection;
        return 0;
    case ARGP_KEY_ARG:
        if (r->study.path) {
            argp_error(state, "give one graph file or trace");
        }
        r->study.path = text;
        return 0;
    case ARGP_KEY_END:
        if (!r->study.path && !ww_queue_study_has(&r->study, WW_QUEUE_GRAPH) &&
            !ww_queue_study_has(&r->study, WW_QUEUE_RATE)) {
            argp_error(state, "give a graph file, a trace, --graph or --rate");
        }
        if (!r->study.profile && (r->study.selection.launch || r->study.selection.kernel)) {
            argp_error(state, "--launch and --kernel choose within --profile, which is not given");
        }
        if (r->timeline && r->is_varied) {
            argp_error(state, "--timeline draws one point; leave out --vary");
        }
        return 0;
    case PROFILE:
        r->study.profile = text;
        return 0;
    case DATABASE:
        r->database = text;
        return 0;
    case TIMELINE:
        if (!ww_format_of(text, &(ww_format){0}, &error)) {
            argp_error(state, "%s", error.message);
        }
        r->timeline = text;
        return 0;
    case JSON:
        r->wants_json = true;
        return 0;
    default:
        if (key < POLICY || key > SMEM) {
            return ARGP_ERR_UNKNOWN;
        }
        if (!take_value(r, key, text, &error)) {
            argp_failure(state, WW_EXIT_FAILURE, 0, "%s", error.message);
        }
        return 0;
    }
}

static void add_objects(const ww_queue_study *study, const ww_queue_point *point, json_t *objects)
{
    json_t *assumptions = ww_queue_assumptions(study, point);
    for (int place = 0; place < point->policy_count; place++) {
        json_t *object = ww_queue_row(study, point, place);
        json_object_set_new(object, "diagnosis", ww_queue_diagnosis(point, place));
        json_object_set_new(object, "advice", ww_queue_advice(study, point, place));
        json_object_set_new(object, "replay",
                            study->workload.is_trace ? ww_replay_text(study) : json_null());
        json_object_set(object, "assumptions", assumptions);
        json_array_append_new(objects, object);
    }
    json_decref(assumptions);
}

static bool answer_points(const request *r, ww_recorder *recorder, json_t *objects, ww_error *error)
{
    const ww_queue_study *study = &r->study;
    uint64_t size = ww_queue_study_size(study);
    bool was_used[WW_QUEUE_KNOB_COUNT] = {false}, ok = true;
    ww_progress_bar bar = {0};
    for (uint64_t number = 0; ok && number < size; number++) {
        ww_queue_point point;
        ok = ww_evaluate_queue_point(study, number, &point, error) &&
             (!r->timeline || ww_write_queue_timeline(study, &point, r->timeline, error));
        for (int place = 0; ok && recorder && place < point.policy_count; place++) {
            ok =
                ww_record_row(recorder, "queue_results", ww_queue_row(study, &point, place), error);
        }
        for (int k = 0; k < WW_QUEUE_KNOB_COUNT; k++) {
            was_used[k] |= ww_known(point.value[k]);
        }
        if (ok && objects) {
            add_objects(study, &point, objects);
        } else if (ok && !r->is_varied) {
            ww_print_queue_report(study, &point);
        } else if (ok && !recorder) {
            ww_print_queue_lines(study, &point);
        } else {
            ww_progress_bar_draw((int64_t)number + 1, (int64_t)size, &bar);
        }
    }
    ww_progress_bar_erase(&bar);
    if (ok && (r->is_varied || objects) && ww_replay_misses(study)) {
        json_t *sentence = ww_replay_text(study);
        fprintf(stderr, "warpwise: warning: %s\n", json_string_value(sentence));
        json_decref(sentence);
    }
    for (ww_queue_knob k = 0; ok && k < WW_QUEUE_KNOB_COUNT; k++) {
        if (ww_queue_study_has(study, k) && !was_used[k]) {
            fprintf(stderr,
                    "warpwise: warning: %s has no effect on this workload or these policies\n",
                    ww_queue_knobs[k].name);
        }
    }
    return ok;
}

static bool answer_into_database(const request *r, json_t *objects, ww_error *error)
{
    const ww_queue_study *study = &r->study;
    ww_knob_use uses[WW_QUEUE_KNOB_COUNT + WW_MAX_AXES];
    ww_sweep_info info = {.kind = "queues", .command = ww_command_line(), .knobs = uses};
    for (int i = 0; i < study->space.axis_count + WW_QUEUE_KNOB_COUNT; i++) {
        const ww_axis *axis = i < study->space.axis_count
                                  ? &study->space.axes[i]
                                  : &study->axes[i - study->space.axis_count];
        if (axis->count > 0) {
            uses[info.knob_count++] = (ww_knob_use){axis->knob->name, true, axis->text};
        }
    }
    ww_store *store = ww_store_open(
        r->database, &(ww_store_options){.writes = true, .warn = ww_print_warning}, error);
    ww_recorder *recorder = store ? ww_recorder_start(store, &info, error) : NULL;
    ww_recorded recorded;
    bool ok = recorder && answer_points(r, recorder, objects, error);
    if (ok) {
        ok = ww_recorder_finish(recorder, &recorded, error);
    } else {
        ww_recorder_abandon(recorder);
    }
    if (ok) {
        uint64_t size = ww_queue_study_size(study);
        fprintf(objects ? stderr : stdout,
                "%llu point%s %s sweep %lld of %s, in the view queue_results.\n",
                (unsigned long long)size, size == 1 ? "" : "s",
                recorded.is_new ? "stored as" : "there already as", (long long)recorded.sweep,
                r->database);
    }
    ww_store_close(store);
    return ok;
}

static ww_exit run(int argc, char **argv)
{
    const struct argp argp = {
        .options = options,
        .parser = parse_option,
        .args_doc = "GRAPH-FILE|TRACE.json[.gz]|TRACE.sqlite\n--graph NAME\n--rate N",
        .doc = "Says how long a graph of GPU tasks takes under each queue policy, why the GPU sits "
               "idle, and what to change. A trace is the PyTorch profiler's, Nsight Systems' "
               "or rocprofv3's."
               "\vExamples:\n"
               "  warpwise queues --graph wavefront --tiles 48 --tiles-per-task 10\n"
               "  warpwise queues --graph streams --width 32 --task-us 20 --gpu h100\n"
               "  warpwise queues --rate 20000 --task-us 200 --queues 32 --gpu mi210\n"
               "  warpwise queues --graph lu --vary queues=4:128:x2 --db queues.db",
        .children = (const struct argp_child[]){
            {&ww_selection_argp, 0, "Which launch of the profile:", KERNEL_GROUP + 1}, {0}}};
    static request r; // too large for some stacks
    ww_queue_study_init(&r.study);
    hyphenate_options();
    argp_parse(&argp, argc, argv, 0, NULL, &r);

    ww_error error;
    json_t *objects = r.wants_json ? json_array() : NULL;
    bool ok = ww_queue_study_open(&r.study, &error) && ww_anchor_trace(&r.study, &error) &&
              (r.database ? answer_into_database(&r, objects, &error)
                          : answer_points(&r, NULL, objects, &error));
    if (ok && objects) {
        ww_print_json(objects);
    } else {
        json_decref(objects);
    }
    ww_queue_study_free(&r.study);
    return ok ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_queues = {
    "queues", "Makespan and idle time of many tasks on many streams, under each queue policy", 50,
    run};
