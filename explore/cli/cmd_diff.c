#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explore/cli/command.h"
#include "explore/cli/gate.h"
#include "explore/cli/options.h"
#include "explore/report/diff_report.h"

enum { BEFORE, AFTER, SIDES };

// The command line is read once to find the sides, and then for each with its own options added.
typedef struct reading {
    ww_question question;
    ww_gate gate;
    const char *paths[SIDES];
    ww_added_options own[SIDES];
    bool as_json;
    ww_launch_list launches;
} reading;

enum { JSON = 256, FIRST_SIDE };

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "For one side; every other option is for both:", 8},
    {"before", FIRST_SIDE + BEFORE, "OPTION=VALUE", 0, "As in --before launch=0", 0},
    {"after", FIRST_SIDE + AFTER, "OPTION=VALUE", 0,
     "As in --after block=32x8 or --after define=PAD=1", 0},
    {NULL, 0, NULL, 0, "Output:", 9},
    {"json", JSON, NULL, 0, "An array with an object for each pair of launches", 0},
    {0}};

static bool is_code(const char *path)
{
    return fnmatch("*.@(cu|cuh|ptx|cubin|fatbin)", path, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    reading *read = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &read->question;
        state->child_inputs[1] = &read->gate;
        return 0;
    case JSON:
        read->as_json = true;
        return 0;
    case FIRST_SIDE + BEFORE:
    case FIRST_SIDE + AFTER:
        ww_add_option(&read->own[key - FIRST_SIDE], "", text + strspn(text, "-"));
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num >= SIDES) {
            return ARGP_ERR_UNKNOWN;
        }
        read->paths[state->arg_num] = text;
        if (is_code(text)) {
            ww_add_option(&read->own[state->arg_num], "source=", text);
            read->question.source.has_other_path = true;
        }
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num < SIDES) {
            argp_error(state, "give two profiles or two sources, the older first");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "BEFORE AFTER",
    .doc = "Why a kernel's time changed. Each side is a profile, or a .cu, .ptx or cubin that is "
           "run with --gpu, "
           "--grid, --block and --args. Kernels are matched by name.\v"
           "Examples:\n"
           "  warpwise diff old.ncu-rep new.ncu-rep --require 'speedup>=0.95'\n"
           "  warpwise diff both.csv both.csv --before launch=0 --after launch=1\n"
           "  warpwise diff old.cu new.cu --gpu a100 --grid 4096 --block 256 --args buf:4M,1048576",
    .children = (const struct argp_child[]){
        {&ww_point_question_argp, 0, NULL, 0}, {&ww_gate_argp, 0, "A gate:", 7}, {0}}};

static void free_reading(reading *read)
{
    ww_launch_list_free(&read->launches);
    ww_question_free(&read->question);
    ww_gate_free(&read->gate);
    free(read->own[BEFORE].argz);
    free(read->own[AFTER].argz);
}

static bool load_side(const reading *first, int side, int argc, char **argv, reading *read,
                      ww_error *error)
{
    const char *path = first->paths[side];
    ww_parse_with(&parser, argc, argv, &first->own[side], read);
    return ww_load_launches(is_code(path) ? NULL : path, &read->question.selection, &read->launches,
                            error);
}

// Gives how many pairs have both times.
static size_t check_pairs(const ww_pair *pairs, size_t count, reading *first,
                          const reading sides[SIDES])
{
    ww_json_stream stream = {0};
    size_t compared = 0;
    for (const ww_pair *pair = pairs; pair < pairs + count; pair++) {
        ww_change change;
        ww_change_of(pair, &sides[BEFORE].question.space, &sides[AFTER].question.space, &change);
        json_t *object = first->as_json ? ww_change_json(&change) : NULL;
        const ww_prepared_launch *launches[] = {pair->before, pair->after};
        for (int side = 0; side < SIDES; side++) {
            if (launches[side] && launches[side]->profile.problem) {
                ww_warn_of_failed_launch(launches[side]);
            }
        }
        if (pair->after) {
            ww_gate_check(&first->gate, pair->after, change.after.launch ? &change.after : NULL,
                          pair->before ? change.before.prediction.time_us : 0, object);
        }
        compared += change.before.launch && change.after.launch;
        if (object) {
            ww_json_stream_add(&stream, object);
        }
    }
    ww_json_stream_end(&stream);
    return compared;
}

static bool compare(reading *first, const reading sides[SIDES], ww_error *error)
{
    size_t count = 0;
    ww_pair *pairs = ww_pair_launches(&sides[BEFORE].launches, &sides[AFTER].launches, &count);
    if (!pairs) {
        return ww_fail(error, "out of memory");
    }
    const bool has_pair = check_pairs(pairs, count, first, sides) > 0;
    if (has_pair && !first->as_json) {
        ww_print_diff(pairs, count, &sides[BEFORE].question.space, &sides[AFTER].question.space);
    }
    free(pairs);
    return has_pair ||
           ww_fail(error,
                   "no kernel that can be predicted is in both; choose a launch of each with "
                   "--before launch=ID --after launch=ID");
}

static ww_exit run_diff(int argc, char **argv)
{
    static reading first;
    static reading sides[SIDES];
    argp_parse(&parser, argc, argv, 0, NULL, &first);
    ww_error error;
    const bool ok = load_side(&first, BEFORE, argc, argv, &sides[BEFORE], &error) &&
                    load_side(&first, AFTER, argc, argv, &sides[AFTER], &error) &&
                    compare(&first, sides, &error);
    const bool is_met = first.gate.failures == 0;
    free_reading(&sides[BEFORE]);
    free_reading(&sides[AFTER]);
    free_reading(&first);
    return !ok ? ww_report_failure(&error) : is_met ? WW_EXIT_OK : WW_EXIT_UNMET;
}

const ww_command ww_command_diff = {
    "diff", "Split the change in time between two profiles or builds among its causes", 14,
    run_diff};
