#include "explore/cli/options.h"

#include <argz.h>
#include <stdlib.h>
#include <string.h>

#include "explore/cli/command.h"
#include "explore/report/text.h"

enum { LAUNCH = 0x1000, KERNEL, BLIND, DECIMAL, CODE, SET, VARY, WHERE, FIRST_SHORTHAND };

static error_t refuse_unless(bool ok, const ww_error *error, const struct argp_state *state)
{
    if (!ok) {
        argp_failure(state, WW_EXIT_FAILURE, 0, "%s", error->message);
    }
    return ok ? 0 : EINVAL;
}

static const struct argp_option selection_options[] = {
    {"launch", LAUNCH, "ID", 0, "Only the launch with this ID in the file; or several, as in 0,3",
     0},
    {"kernel", KERNEL, "TEXT", 0, "Only kernels whose name holds this text", 0},
    {"blind", BLIND, NULL, 0, "Use the counts alone, and nothing that contains measured time", 0},
    {"decimal", DECIMAL, "MARK", 0, "'point' or 'comma', where a file's numbers are ambiguous", 0},
    {"code", CODE, "PAGE.csv", 0, "The profile's machine code, as a saved source page; or 'none'",
     0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_selection(int key, char *text, struct argp_state *state)
{
    ww_selection *selection = state->input;
    if (key == ARGP_KEY_INIT) {
        selection->read.warn = ww_print_warning;
    }
    for (const struct argp_option *option = selection_options; option->name; option++) {
        ww_error error;
        if (option->key == key) {
            if (!ww_selection_take_option(selection, option->name, text, &error)) {
                argp_error(state, "%s", error.message);
            }
            return 0;
        }
    }
    return ARGP_ERR_UNKNOWN;
}

const struct argp ww_selection_argp = {.options = selection_options, .parser = parse_selection};

// Each shorthand has its knob's name, and its key is its place here.
static const struct argp_option settings_options[] = {
    {"gpu", FIRST_SHORTHAND, "G", 0,
     "Another GPU: a name from 'warpwise gpus', an architecture (sm_86), a GPU file, or a profile "
     "taken on it",
     0},
    {"clock", FIRST_SHORTHAND + 1, "MHZ", 0, "The SM clock", 0},
    {"block", FIRST_SHORTHAND + 2, "N", 0,
     "Threads a block, or a shape such as 32x8; the total number of threads is kept", 0},
    {"grid", FIRST_SHORTHAND + 3, "N", 0, "Spread the same total work over this many blocks", 0},
    {"regs", FIRST_SHORTHAND + 4, "N", 0, "A cap on registers a thread", 0},
    {"smem", FIRST_SHORTHAND + 5, "BYTES", 0, "Static plus dynamic shared memory a block", 0},
    {"set", SET, "KNOB=VALUE", 0,
     "Set any knob from 'warpwise knobs'; a value such as 2x is relative to the profile", 0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_space(int key, char *text, struct argp_state *state)
{
    ww_space *space = state->input;
    ww_error error;
    switch (key) {
    case SET:
        return refuse_unless(ww_space_set(space, text, &error), &error, state);
    case VARY:
        return refuse_unless(ww_space_vary(space, text, &error), &error, state);
    case WHERE:
        return refuse_unless(ww_space_where(space, text, &error), &error, state);
    default:
        break;
    }
    for (const struct argp_option *option = settings_options; option->name; option++) {
        if (option->key == key) {
            return refuse_unless(ww_space_set_knob(space, option->name, text, &error), &error,
                                 state);
        }
    }
    return ARGP_ERR_UNKNOWN;
}

const struct argp ww_settings_argp = {.options = settings_options, .parser = parse_space};

static const struct argp_option launch_options[] = {
    {"gpu", FIRST_SHORTHAND, "G", 0, "The GPU that the code is built and run for", 0},
    {"block", FIRST_SHORTHAND + 2, "N", 0, "Threads a block, or a shape such as 32x8", 0},
    {"grid", FIRST_SHORTHAND + 3, "N", 0, "Blocks, or a shape such as 64x64", 0},
    {"regs", FIRST_SHORTHAND + 4, "N", 0, "A cap on the build's registers, or a listing's own", 0},
    {"smem", FIRST_SHORTHAND + 5, "BYTES", 0, "Static plus dynamic shared memory a block", 0},
    {0}};

static const struct argp launch_argp = {.options = launch_options, .parser = parse_space};

static const struct argp_option axes_options[] = {
    {"vary", VARY, "KNOB=VALUES", 0,
     "An axis: a,b,c or first:last[:step] or first:last:x2; 0.5x,2x is relative to the baseline",
     0},
    {"where", WHERE, "CONDITION", 0,
     "Keep only the points where this holds, as in 'block*regs<=32768' or 'spill_bytes==0'", 0},
    {0}};

const struct argp ww_axes_argp = {.options = axes_options, .parser = parse_space};

static void share_question(struct argp_state *state, int space_children)
{
    ww_question *question = state->input;
    question->selection.space = &question->space;
    state->child_inputs[0] = &question->selection;
    for (int child = 1; child <= space_children; child++) {
        state->child_inputs[child] = &question->space;
    }
    question->source.selection = &question->selection;
    question->source.code.space = &question->space;
    state->child_inputs[space_children + 1] = &question->source;
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_point_question(int key, char *text, struct argp_state *state)
{
    (void)text;
    if (key == ARGP_KEY_INIT) {
        share_question(state, 1);
    }
    return ARGP_ERR_UNKNOWN;
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_space_question(int key, char *text, struct argp_state *state)
{
    (void)text;
    if (key == ARGP_KEY_INIT) {
        share_question(state, 2);
    }
    return ARGP_ERR_UNKNOWN;
}

const struct argp ww_point_question_argp = {
    .parser = parse_point_question,
    .children = (const struct argp_child[]){{&ww_selection_argp, 0, "Which launches:", 1},
                                            {&ww_settings_argp, 0, "What if:", 2},
                                            {&ww_source_argp, 0, "The kernel's code:", 4},
                                            {0}}};

const struct argp ww_launch_question_argp = {
    .parser = parse_point_question,
    .children = (const struct argp_child[]){{&ww_selection_argp, 0, "Which launches:", 1},
                                            {&launch_argp, 0, "A launch with no profile:", 2},
                                            {&ww_source_argp, 0, "The kernel's code:", 4},
                                            {0}}};

const struct argp ww_space_question_argp = {
    .parser = parse_space_question,
    .children = (const struct argp_child[]){{&ww_selection_argp, 0, "Which launches:", 1},
                                            {&ww_settings_argp, 0, "The baseline:", 2},
                                            {&ww_axes_argp, 0, "The space:", 3},
                                            {&ww_source_argp, 0, "The kernel's code:", 4},
                                            {0}}};

void ww_add_option(ww_added_options *added, const char *start, const char *end)
{
    char *option = NULL;
    if (asprintf(&option, "--%s%s", start, end) < 0 ||
        argz_add(&added->argz, &added->bytes, option) != 0) {
        argp_failure(NULL, WW_EXIT_FAILURE, ENOMEM, "%s", end);
    }
    free(option);
}

void ww_parse_with(const struct argp *parser, int argc, char **argv, const ww_added_options *added,
                   void *input)
{
    const size_t count = argz_count(added->argz, added->bytes);
    char **words = calloc((size_t)argc + count + 1, sizeof *words);
    if (!words) {
        argp_failure(NULL, WW_EXIT_FAILURE, ENOMEM, "%s", argv[0]);
        return;
    }
    // What follows "--" is no option.
    int options = 0;
    for (; options < argc && strcmp(argv[options], "--") != 0; options++) {
        words[options] = argv[options];
    }
    argz_extract(added->argz, added->bytes, words + options);
    memcpy(words + options + count, argv + options, (size_t)(argc - options) * sizeof *words);
    argp_parse(parser, argc + (int)count, words, 0, NULL, input);
    free(words);
}

void ww_warn_of_failed_launch(const ww_prepared_launch *launch)
{
    fprintf(stderr, "warpwise: launch %s (%s) cannot be predicted: %s\n", launch->profile.id,
            ww_kernel_text(launch->profile.kernel, 40).text, launch->profile.problem);
}

void ww_question_free(ww_question *question)
{
    ww_space_free(&question->space);
    ww_source_arguments_free(&question->source);
}
