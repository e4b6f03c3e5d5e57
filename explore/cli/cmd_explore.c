#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "data/io/output.h"
#include "data/io/values.h"
#include "explore/cli/command.h"
#include "explore/cli/options.h"
#include "explore/cli/tune/command.h"
#include "explore/report/explore_report.h"
#include "explore/report/text.h"
#include "explore/space/launches.h"
#include "explore/sweep/answer_record.h"

enum { DEFAULT_TOP = 7 };

typedef struct explore_run {
    ww_question question;
    const char *path;
    ww_search_method method;
    unsigned long seed;
    size_t top;
    const char *across[WW_MAX_AXES];
    int across_count;
    bool across_launches;
    const char *timing_command;
    const char *tuner_path;
    const char *db_path;
    bool as_json;

    ww_launch_list launches;
    size_t predictable_count;
    ww_error first_problem;
    ww_store *store;
    ww_answer answer;
} explore_run;

enum { SEARCH = 256, SEED, ACROSS, TOP, MEASURE, KERNEL_TUNER, DB, JSON };

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "The search:", 8},
    {"search", SEARCH, "METHOD", 0,
     "exhaustive, pruned or anneal; auto, the default, picks by size", 0},
    {"seed", SEED, "N", 0, "For anneal and --budget; 1 by default", 0},
    {"across", ACROSS, "KNOB=VALUES", 0,
     "Find the one configuration with the least worst-case loss over these, as in gpu=a100,h100; "
     "'--across launches' does so over the selected launches",
     0},
    {NULL, 0, NULL, 0, "Output:", 9},
    {"top", TOP, "N", 0, "How many to rank; 7 by default", 0},
    {"measure", MEASURE, "COMMAND", 0,
     "Time the shortlist and rank by that. COMMAND runs without a shell, with {regs}, {block} or "
     "any {KNOB} filled in; its last line is the time, in microseconds or with a unit",
     0},
    {"kernel-tuner", KERNEL_TUNER, "FILE", 0, "Write the shortlist as a Kernel Tuner search space",
     0},
    {"db", DB, "FILE", 0, "Record each point evaluated, and its timing", 0},
    {"json", JSON, NULL, 0, "One JSON object", 0},
    {0}};

static double whole_number(const struct argp_state *state, const char *name, const char *text,
                           double low, double high)
{
    const ww_knob knob = {
        .name = name, .type = WW_KNOB_INT64, .unit = "", .low = low, .high = high};
    double value = low;
    ww_error error;
    if (!ww_parse_knob_value(&knob, text, &value, &error)) {
        argp_error(state, "%s", error.message);
    }
    return value;
}

static ww_search_method method_named(const struct argp_state *state, const char *text)
{
    for (ww_search_method method = 0; method < WW_SEARCH_METHOD_COUNT; method++) {
        if (strcasecmp(text, ww_search_method_names[method]) == 0) {
            return method;
        }
    }
    argp_error(state, "--search takes exhaustive, pruned, anneal or auto, not '%s'", text);
    return WW_SEARCH_BY_SIZE;
}

static void add_across(explore_run *run, const struct argp_state *state, const char *text)
{
    if (strcasecmp(text, "launches") == 0) {
        run->across_launches = true;
    } else if (run->across_count < WW_MAX_AXES) {
        run->across[run->across_count++] = text;
    } else {
        argp_error(state, "--across is given more than %d times", WW_MAX_AXES);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    explore_run *run = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &run->question;
        break;
    case SEARCH:
        run->method = method_named(state, text);
        break;
    case SEED:
        run->seed = (unsigned long)whole_number(state, "--seed", text, 0, UINT32_MAX);
        break;
    case TOP:
        run->top = (size_t)whole_number(state, "--top", text, 1, WW_MAX_RANKED);
        break;
    case ACROSS:
        add_across(run, state, text);
        break;
    case MEASURE:
        run->timing_command = text;
        break;
    case KERNEL_TUNER:
        run->tuner_path = text;
        break;
    case DB:
        run->db_path = text;
        break;
    case JSON:
        run->as_json = true;
        break;
    case ARGP_KEY_ARG:
        if (run->path) {
            argp_error(state, "give one profile, not '%s' too", text);
        }
        run->path = text;
        break;
    case ARGP_KEY_END:
        if (!run->path && run->question.source.paths.count == 0) {
            argp_error(state,
                       "give a profile or --source; 'warpwise import --how' says how to take one");
        }
        if (run->timing_command && (run->across_count > 0 || run->across_launches)) {
            argp_error(state,
                       "--measure times one launch on one GPU, so it cannot go with --across");
        }
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "[PROFILE]",
    .doc = "Ranks configurations of a profiled kernel, and says why each gains. With no --vary it "
           "searches register cap by block size. Of several launches it takes the longest.\v"
           "Examples:\n"
           "  warpwise explore profile.csv\n"
           "  warpwise explore profile.csv --source kernel.cu\n"
           "  warpwise explore --source kernel.cu --grid 4096 --block 256 --args buf:4M,1048576\n"
           "  warpwise explore --source k.cu --args buf:4M --vary macro.TILE=1:8 \\\n"
           "      --block 256 --grid 4096/TILE\n"
           "  warpwise explore profile.csv --across gpu=a100,h100,l40\n"
           "  warpwise explore profile.csv --vary block=32x4,32x8 --vary regs=32:128:8\n"
           "  warpwise explore profile.csv --measure './time.sh {regs} {block}'",
    .children = (const struct argp_child[]){
        {&ww_space_question_argp, 0, NULL, 0},
        {&ww_tuning_help_argp, 0,
         "With --vary macro.NAME=VALUES, which --grid, --block, --smem and --where may name:", 7},
        {0}}};

static bool keep_launch(const ww_prepared_launch *launch, void *context, ww_error *error)
{
    explore_run *run = context;
    if (launch->profile.problem) {
        if (!run->first_problem.message[0]) {
            ww_error_set(&run->first_problem, "launch %s cannot be predicted: %s",
                         launch->profile.id, launch->profile.problem);
        }
        return true;
    }
    if (++run->predictable_count == 1 || run->across_launches) {
        return (run->predictable_count <= WW_MAX_CASES ||
                ww_fail(error,
                        "--across takes at most %d launches; select some with --kernel or --launch",
                        WW_MAX_CASES)) &&
               ww_launch_list_append(&run->launches, launch, error);
    }
    ww_prepared_launch *longest = &run->launches.launches[0];
    return !(launch->prepared.baseline.time_us > longest->prepared.baseline.time_us) ||
           ww_launch_replace(longest, launch, error);
}

static bool choose_launches(explore_run *run, ww_error *error)
{
    ww_code_question *code = &run->question.source.code;
    code->caps.built = run->method == WW_SEARCH_EXHAUSTIVE ? WW_CAPS_EVERY : WW_CAPS_PRUNED;
    code->may_assume = code->defers_reruns = true;
    if (!ww_visit_launches(run->path, &run->question.selection, keep_launch, run, error)) {
        return false;
    }
    if (run->launches.count == 0) {
        return ww_fail(error, "%s", run->first_problem.message);
    }
    if (run->first_problem.message[0]) {
        ww_print_warning(run->first_problem.message, NULL);
    }
    if (run->predictable_count > run->launches.count) {
        fprintf(
            stderr,
            "warpwise: of %zu launches, this is the longest, ID %s; --launch and --kernel select "
            "another, and '--across launches' serves them all\n",
            run->predictable_count, run->launches.launches[0].profile.id);
    }
    return true;
}

// Each block is run where there are arguments, so fewer are tried.
static bool vary_defaults(explore_run *run, ww_error *error)
{
    ww_space *space = &run->question.space;
    const ww_prepared_launch *launch = &run->launches.launches[0];
    const bool has_blocks = ww_space_axis(space, "block") || ww_space_setting(space, "block");
    char blocks[WW_PHRASE_BYTES] = "";
    if (ww_code_has_arguments(&run->question.source.code) && !has_blocks) {
        const char *usual = ww_usual_blocks(&launch->profile.launch);
        char listed[WW_PHRASE_BYTES] = "";
        char own[WW_PHRASE_BYTES] = "";
        ww_append_phrase(listed, ",%s,", usual);
        ww_append_phrase(own, ",%s,", ww_block_text_of(ww_shape_of(launch, NULL).block).text);
        ww_append_phrase(blocks, "block=%s%.*s", usual,
                         strstr(listed, own) ? 0 : (int)strlen(own) - 1, own);
    }
    return ww_space_vary_defaults(space, launch, *blocks ? blocks : NULL, error);
}

// The cases' axes go last. The default axes leave out a knob that is among them. Launches are
// read once the axes that --source builds for are known.
static bool complete_space(explore_run *run, ww_error *error)
{
    ww_space *space = &run->question.space;
    ww_source_arguments *source = &run->question.source;
    const bool wants_defaults = space->axis_count == 0;
    if (!wants_defaults && !ww_source_vary_macro(source, error)) {
        return false;
    }
    for (int i = 0; i < run->across_count; i++) {
        if (!ww_space_vary(space, run->across[i], error)) {
            return false;
        }
    }
    if ((wants_defaults && !ww_source_vary_macro(source, error)) || !choose_launches(run, error) ||
        (wants_defaults && !vary_defaults(run, error))) {
        return false;
    }
    for (int moved = 0; wants_defaults && moved < run->across_count; moved++) {
        const ww_axis first = space->axes[0];
        memmove(space->axes, space->axes + 1, (size_t)(space->axis_count - 1) * sizeof first);
        space->axes[space->axis_count - 1] = first;
    }
    for (size_t i = 0; i < run->launches.count; i++) {
        if (!ww_code_rerun(&source->code, &run->launches.launches[i], error)) {
            return false;
        }
    }
    return !run->timing_command || ww_check_timing_command(run->timing_command, space, error);
}

static void print_progress(const char *message)
{
    fprintf(stderr, "warpwise: %s\n", message);
}

// A slip such as `--kernel-tuner kernel.cu` must not cost the user a file.
static bool check_tuner_path(const char *path, ww_error *error)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true;
    }
    json_t *old = json_load_file(path, 0, NULL);
    const bool is_ours = json_object_get(old, "tune_params");
    json_decref(old);
    return is_ours ||
           ww_fail_at(error, path, 0,
                      "it exists and is not a search space; give --kernel-tuner another name");
}

static bool write_tuner_space(const explore_run *run, ww_error *error)
{
    if (run->answer.shortlist.count == 0) {
        return ww_fail_at(error, run->tuner_path, 0, "not written, since the shortlist is empty");
    }
    json_t *document = ww_kernel_tuner_space(&run->answer.search, &run->answer.shortlist);
    ww_output output;
    json_dumpf(document, ww_output_start(&output), JSON_INDENT(2));
    json_decref(document);
    return ww_output_end(&output, run->tuner_path, true, error);
}

static bool record(const explore_run *run, ww_error *error)
{
    ww_recorded recorded;
    if (!ww_answer_record(&run->answer, run->store, ww_command_line(), &recorded, error)) {
        return false;
    }
    fprintf(stderr, "warpwise: %s: the points %s sweep %lld\n", run->db_path,
            recorded.is_new ? "are stored as" : "were there already, as",
            (long long)recorded.sweep);
    return true;
}

static bool explore(explore_run *run, ww_error *error)
{
    if (!check_tuner_path(run->tuner_path, error) || !complete_space(run, error)) {
        return false;
    }
    if (run->db_path) {
        const ww_store_options writing = {.writes = true, .warn = ww_print_warning};
        run->store = ww_store_open(run->db_path, &writing, error);
    }
    const ww_search_problem problem = {.space = &run->question.space,
                                       .across_axes = run->across_count,
                                       .launches = run->launches.launches,
                                       .launch_count = run->launches.count,
                                       .method = run->method,
                                       .seed = run->seed};
    if ((run->db_path && !run->store) || !ww_answer_find(&problem, run->top, &run->answer, error) ||
        !ww_source_look_under_winner(&run->question.source, &run->launches, run->top, &run->answer,
                                     error) ||
        (run->timing_command &&
         !ww_answer_measure(&run->answer, run->timing_command, print_progress, error))) {
        return false;
    }
    // The report comes first, so that a file that cannot be written loses no measurement.
    if (run->as_json) {
        json_t *document = ww_answer_json(&run->answer);
        json_object_set_new(document, "source", ww_builds_json(&run->question.source));
        ww_print_json(document);
    } else {
        if (run->question.source.code.is_profile_assumed) {
            puts("With no profile the launch is assumed, so these times serve only to compare "
                 "choices.");
        }
        ww_print_answer(&run->answer);
        ww_print_builds(&run->question.source);
    }
    fflush(stdout);
    return (!run->store || record(run, error)) &&
           (!run->tuner_path || write_tuner_space(run, error));
}

static ww_exit run_explore(int argc, char **argv)
{
    if (ww_asks_for_tuning(WW_TUNE_EXPLORE, argc, argv)) {
        return ww_run_tuning(WW_TUNE_EXPLORE, argc, argv);
    }
    static explore_run run;
    run.seed = 1;
    run.top = DEFAULT_TOP;
    argp_parse(&parser, argc, argv, 0, NULL, &run);
    ww_error error;
    const bool ok = explore(&run, &error);
    ww_answer_free(&run.answer);
    ww_store_close(run.store);
    ww_launch_list_free(&run.launches);
    ww_question_free(&run.question);
    return ok ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_explore = {
    "explore", "Rank register caps, block sizes and other choices", 20, run_explore};
