#include "explore/cli/tune/request.h"

#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "explore/cli/command.h"

// clang-format off
enum {
    PROBLEM = 0x3000, BUDGET, COMPILER, T4, SAMPLE, SOURCE,
    VARY, SET, WHERE, SEED, THREADS, TOP, WORST, MAX_ERROR, DB, NAME, SWEEP_FILE, DRY_RUN, JSON,
    BLIND, FIRST_SETTING, FIRST_REFUSED = FIRST_SETTING + 16
};
// clang-format on

const struct argp_option ww_tuning_options_table[] = {
    {"problem", PROBLEM, "T1.json", 0,
     "The kernel, macros, conditions and launch, from Kernel Tuner's or KTT's T1 file; options "
     "override it",
     0},
    {"budget", BUDGET, "N", 0, "At most N builds, chosen as their times come in", 0},
    {"compiler", COMPILER, "NAME", 0, "nvcc or nvrtc; auto, the default, takes the faster", 0},
    {"t4", T4, "FILE", 0, "Write the predictions as T4 results", 0},
    {0}};

const struct argp_option ww_measured_options_table[] = {
    {"source", SOURCE, "K.cu", 0,
     "The kernel that RESULTS, a tuner's cache or a CSV, timed; give --args, --grid and --block as "
     "to explore",
     0},
    {"sample", SAMPLE, "N", 0, "Build only N of its points, drawn at random", 0},
    {0}};

// A setting has its knob's name.
static const struct argp_option options[] = {
    {"gpu", FIRST_SETTING, "G", 0, "The GPU; an A100 by default", 0},
    {"grid", FIRST_SETTING + 1, "X,Y,Z", 0, "Blocks, as expressions of what varies, rounded up", 0},
    {"block", FIRST_SETTING + 2, "X,Y,Z", 0, "Threads a block, likewise", 0},
    {"smem", FIRST_SETTING + 3, "BYTES", 0, "Static plus dynamic shared memory a block, likewise",
     0},
    {"regs", FIRST_SETTING + 4, "N", 0, "A cap on each build's registers", 0},
    {"clock", FIRST_SETTING + 5, "MHZ", 0, "The SM clock", 0},
    {"set", SET, "KNOB=VALUE", 0, "Set a knob, or dynamic_smem; or give a macro's baseline", 0},
    {"vary", VARY, "KNOB=VALUES", 0, "An axis, such as macro.TILE=1:8 or regs=32,64", 0},
    {"where", WHERE, "CONDITION", 0, "Keep only the points where this holds", 0},
    {"sample", SAMPLE, "N", 0, "Make at most N builds, drawn at random", 0},
    {"seed", SEED, "N", 0, "For --budget and --sample; 1 by default", 0},
    {"threads", THREADS, "N", 0, "Builds at once (default: all cores); the points are the same", 0},
    {"top", TOP, "N", 0, "How many to rank; 7 by default", 0},
    {"worst", WORST, "N", 0, "In validate, list the N points with the largest error", 0},
    {"max-error", MAX_ERROR, "PERCENT", 0, "In validate, exit 1 if the mean error is above this",
     0},
    {"db", DB, "FILE", 0, "Record each point tried", 0},
    {"name", NAME, "TEXT", 0, "A name for the sweep in the database", 0},
    {"file", SWEEP_FILE, "STUDY.ini", 0, "A sweep file; later options add to it", 0},
    {"dry-run", DRY_RUN, NULL, 0, "Only count the points and the builds", 0},
    {"json", JSON, NULL, 0, "One JSON object", 0},
    {"blind", BLIND, NULL, OPTION_HIDDEN, NULL, 0},
    {"shard", FIRST_REFUSED, "I/N", OPTION_HIDDEN, NULL, 0},
    {"across", FIRST_REFUSED + 1, "X", OPTION_HIDDEN, NULL, 0},
    {"measure", FIRST_REFUSED + 2, "X", OPTION_HIDDEN, NULL, 0},
    {"kernel-tuner", FIRST_REFUSED + 3, "X", OPTION_HIDDEN, NULL, 0},
    {"search", FIRST_REFUSED + 4, "X", OPTION_HIDDEN, NULL, 0},
    {"kernel", FIRST_REFUSED + 5, "X", OPTION_HIDDEN, NULL, 0},
    {0}};

static const char *const remedies[] = {"builds run on every core, and --budget bounds them",
                                       "--vary gpu=a,b ranks each GPU's points",
                                       "--t4 writes the ranking for a tuner to time",
                                       "--t4 writes the ranking for a tuner to time",
                                       "every point is built unless --budget is given",
                                       "--entry names the kernel"};

static double number_of(const struct argp_state *state, const char *name, const char *text,
                        ww_knob_type type, double low, double high)
{
    const ww_knob knob = {.name = name, .type = type, .unit = "", .low = low, .high = high};
    double value = low;
    ww_error error;
    if (!ww_parse_knob_value(&knob, text, &value, &error)) {
        argp_error(state, "%s", error.message);
    }
    return value;
}

static size_t count_of(const struct argp_state *state, const char *name, const char *text,
                       double low, double high)
{
    return (size_t)number_of(state, name, text, WW_KNOB_INT64, low, high);
}

static bool take_line(void *problem, const char *kind, const char *text, ww_error *error)
{
    return (strcmp(kind, "vary") == 0  ? ww_problem_vary
            : strcmp(kind, "set") == 0 ? ww_problem_set
                                       : ww_problem_where)(problem, text, error);
}

static bool take_problem_option(ww_tuning_request *asked, const struct argp_option *option,
                                const char *text, ww_error *error)
{
    if (option->key == SWEEP_FILE) {
        asked->study.take_source_option = ww_source_take_option;
        asked->study.source_context = &asked->source;
        asked->study.take_space_line = take_line;
        asked->study.space_context = &asked->problem;
        return ww_read_sweep_file(text, &asked->study, NULL, error);
    }
    if (option->key < FIRST_SETTING) {
        return take_line(&asked->problem, option->name, text, error);
    }
    char *assignment = NULL;
    if (asprintf(&assignment, "%s=%s", option->name, text) < 0) {
        return ww_fail(error, "out of memory");
    }
    const bool ok = ww_problem_set(&asked->problem, assignment, error);
    free(assignment);
    return ok;
}

static void take_compiler(const struct argp_state *state, const char *text, ww_compiler *compiler)
{
    for (*compiler = 0; *compiler < WW_COMPILER_COUNT; ++*compiler) {
        if (strcasecmp(text, ww_compiler_names[*compiler]) == 0) {
            return;
        }
    }
    argp_error(state, "--compiler takes nvcc, nvrtc or auto, not '%s'", text);
}

static void check_whole(const ww_tuning_request *asked, const struct argp_state *state)
{
    if (asked->study.profiles || (asked->measured_path && !asked->is_validation)) {
        argp_error(state, "a macro changes the code, so its values are ranked from the source "
                          "alone: leave the profile out, and give --args, --grid and --block");
    }
    if (asked->is_validation && !asked->measured_path) {
        argp_error(state, "name the measurements: a tuner's cache or results, or a CSV");
    }
    if (asked->source.paths.count == 0 && !asked->problem_path) {
        argp_error(state, "name the kernel's file with --source, or a T1 file with --problem");
    }
    if (asked->is_sweep && !asked->db_path && !asked->is_dry_run) {
        argp_error(state, "name the database with --db FILE, or give --dry-run");
    }
}

static error_t parse_listed(int key, const char *text, const struct argp_state *state)
{
    const struct argp_option *option = options;
    while (option->name && option->key != key) {
        option++;
    }
    ww_error error;
    if (option->name && key >= FIRST_REFUSED) {
        argp_error(state, "--%s does not go with macros; %s", option->name,
                   remedies[key - FIRST_REFUSED]);
    } else if (option->name && !take_problem_option(state->input, option, text, &error)) {
        argp_failure(state, WW_EXIT_FAILURE, 0, "%s", error.message);
    }
    return option->name ? 0 : ARGP_ERR_UNKNOWN;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    ww_tuning_request *asked = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = asked;
        state->child_inputs[1] = &asked->source;
        break;
    case SAMPLE:
        asked->options.budget = count_of(state, "--sample", text, 1, 1e9);
        asked->options.is_sample = true;
        break;
    case SEED:
        asked->options.seed = count_of(state, "--seed", text, 0, UINT32_MAX);
        break;
    case THREADS:
        asked->options.threads = (int)count_of(state, "--threads", text, 1, 1024);
        break;
    case TOP:
        asked->top = count_of(state, "--top", text, 1, 1e9);
        break;
    case WORST:
        asked->worst = count_of(state, "--worst", text, 0, 1e9);
        break;
    case MAX_ERROR:
        text[strcspn(text, "%")] = '\0';
        asked->max_error_percent = number_of(state, "--max-error", text, WW_KNOB_REAL, 0, 1e9);
        break;
    case DB:
    case NAME:
        *(key == DB ? &asked->db_path : &asked->name) = text;
        break;
    case DRY_RUN:
    case JSON:
        *(key == JSON ? &asked->as_json : &asked->is_dry_run) = true;
        break;
    case BLIND:
        break;
    case ARGP_KEY_ARG:
        if (asked->measured_path && asked->is_validation) {
            argp_error(state, "give one file of measurements, not '%s' too", text);
        }
        asked->measured_path = text;
        break;
    case ARGP_KEY_SUCCESS:
        check_whole(asked, state);
        break;
    default:
        return parse_listed(key, text, state);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_tuning_option(int key, char *text, struct argp_state *state)
{
    ww_tuning_request *asked = state->input;
    switch (key) {
    case PROBLEM:
        asked->problem_path = text;
        asked->source.has_other_path = true;
        break;
    case T4:
        asked->t4_path = text;
        break;
    case BUDGET:
        asked->options.budget = count_of(state, "--budget", text, 1, 1e9);
        asked->options.is_sample = false;
        break;
    case COMPILER:
        take_compiler(state, text, &asked->options.compiler);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

void ww_parse_tuning_request(int argc, char **argv, ww_tuning_request *request)
{
    const struct argp own = {.options = ww_tuning_options_table, .parser = parse_tuning_option};
    const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = request->is_validation ? "RESULTS" : NULL,
        .doc = "With macros, each point is compiled and run on the CPU.",
        .children = (const struct argp_child[]){
            {&own, 0, NULL, 0}, {&ww_source_argp, 0, "The kernel's code:", 1}, {0}}};
    argp_parse(&parser, argc, argv, 0, NULL, request);
    request->problem.source = request->source.code.options;
    request->problem.source.warn = ww_print_warning;
    request->problem.call = request->source.code.call;
    request->name = request->name ? request->name : request->study.name;
}
