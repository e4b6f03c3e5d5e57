#include "explore/cli/source_options.h"

#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "explore/cli/command.h"

enum { SOURCE = 0x2000, NVCC_FLAGS, ARGS, TRIPS, ENTRY, MACRO, CACHE };
enum { WARP_THREADS = 32 };

// Fewer spills than this, for each instruction, leave nothing to gain by chance.
static const double notable_spill_share = 0.002;

static const struct argp_option options[] = {
    {"source", SOURCE, "FILE", 0,
     "The kernel's code: a .cu, .cuh or .ptx file, or ncu's source page; or, given once for each, "
     "cubins, fatbins, programs or saved 'ptxas -v' logs",
     0},
    {"args", ARGS, "LIST", 0,
     "Run the code on the CPU with these arguments, as in buf:4194304,i32:1024,f32:0.5 or "
     "file:rows.npy. With no profile, --gpu, --grid, --block and --smem are the launch's own",
     0},
    {"trips", TRIPS, "N", 0, "Trips of a loop that ends on data that --args does not give", 0},
    {"include", 'I', "FOLDER", 0, "Where nvcc looks for headers", 0},
    {"define", 'D', "NAME[=VALUE]", 0, "A macro for nvcc", 0},
    {"nvcc-flags", NVCC_FLAGS, "FLAGS", 0, "The profiled build's other flags, in one argument", 0},
    {"entry", ENTRY, "NAME", 0,
     "Which kernel of several, or a template's instance, as in 'scale<float, 4>'", 0},
    {"macro", MACRO, "NAME[=BLOCKS]", 0,
     "The macro that fixes the block's size, as in BLOCK=64,128, or its shape, as in "
     "BX,BY=16x16,32x8; each block is compiled",
     0},
    {"cache", CACHE, "FOLDER", 0, "Where builds are kept (default: ~/.cache/warpwise/builds)", 0},
    {0}};

static bool add_word(ww_word_list *list, const char *prefix, const char *text, ww_error *error)
{
    char **words = reallocarray(list->words, list->count + 1, sizeof *words);
    list->words = words ? words : list->words;
    if (!words || asprintf(&words[list->count], "%s%s", prefix, text) < 0) {
        return ww_fail(error, "out of memory");
    }
    list->count++;
    return true;
}

// A copy that lasts as long as the arguments, or NULL.
static char *keep(ww_source_arguments *arguments, const char *text, ww_error *error)
{
    ww_word_list *kept = &arguments->kept;
    return add_word(kept, "", text, error) ? kept->words[kept->count - 1] : NULL;
}

static bool add_flags(ww_word_list *list, const char *text, ww_error *error)
{
    char **words = buildargv(text);
    bool ok = true;
    for (char **word = words; ok && *word; word++) {
        ok = !**word || add_word(list, "", *word, error);
    }
    freeargv(words);
    return ok;
}

static bool is_identifier(const char *name)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return *name > '9' && name[strspn(name, letters)] == '\0';
}

static bool has_a_warp(const char *values)
{
    for (const char *at = values; *at; at++) {
        if (strtol(at, NULL, 10) >= WARP_THREADS || strchr("xX", *at)) {
            return true;
        }
    }
    return false;
}

static bool take_macro(ww_source_arguments *arguments, const char *text, ww_error *error)
{
    const char **macros = arguments->code.options.macros;
    if (macros[0]) {
        return ww_fail(error,
                       "give --macro once, with two names for a shape, as in BX,BY=16x16,32x8");
    }
    char *values = keep(arguments, text, error);
    if (!values) {
        return false;
    }
    char *names = strsep(&values, "=");
    arguments->macro_values = values;
    macros[0] = strsep(&names, ",");
    macros[1] = names;
    if (values && !names && is_identifier(macros[0]) && !has_a_warp(values)) {
        return ww_fail(error,
                       "--macro names the macro that is the block's size, and %s are not sizes of "
                       "blocks; give any other macro its value with -D%s=VALUE",
                       values, macros[0]);
    }
    return (is_identifier(macros[0]) && (!macros[1] || is_identifier(macros[1]))) ||
           ww_fail(error,
                   "--macro takes one name or two, as in BLOCK=64,128 or BX,BY=16x16,32x8, "
                   "not '%s'",
                   text);
}

static bool take_trips(const char *text, ww_call *call, ww_error *error)
{
    const ww_knob knob = {
        .name = "--trips", .type = WW_KNOB_INT, .unit = "", .low = 1, .high = 1e9};
    double trips = 0;
    const bool ok = ww_parse_knob_value(&knob, text, &trips, error);
    call->unknown_trips = (int)trips;
    return ok;
}

static bool store_option(ww_source_arguments *arguments, int key, const char *text, ww_error *error)
{
    switch (key) {
    case SOURCE:
        return add_word(&arguments->paths, "", text, error);
    case ARGS:
        arguments->code.call.arguments_text = keep(arguments, text, error);
        return arguments->code.call.arguments_text != NULL;
    case TRIPS:
        return take_trips(text, &arguments->code.call, error);
    case 'I':
        return add_word(&arguments->flags, "-I", *text ? text : ".", error);
    case 'D':
        return !*text || add_word(&arguments->flags, "-D", text, error);
    case NVCC_FLAGS:
        return add_flags(&arguments->flags, text, error);
    case ENTRY:
        arguments->code.options.entry = keep(arguments, text, error);
        return arguments->code.options.entry != NULL;
    case MACRO:
        return take_macro(arguments, text, error);
    default:
        arguments->code.options.cache_folder = keep(arguments, text, error);
        return arguments->code.options.cache_folder != NULL;
    }
}

static bool take_option(ww_source_arguments *arguments, int key, const char *text, ww_error *error)
{
    const bool ok = store_option(arguments, key, text, error);
    ww_source_options *source = &arguments->code.options;
    source->paths = (const char *const *)arguments->paths.words;
    source->path_count = arguments->paths.count;
    source->flags = (const char *const *)arguments->flags.words;
    source->flag_count = arguments->flags.count;
    source->warn = ww_print_warning;
    if (arguments->selection && (key == SOURCE || key == ARGS)) {
        arguments->selection->code = &arguments->code;
    }
    return ok;
}

bool ww_source_take_option(void *arguments, const char *name, const char *text, ww_error *error)
{
    for (const struct argp_option *option = options; option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            return take_option(arguments, option->key, text, error);
        }
    }
    return ww_fail(error, "real builds have no option '%s'", name);
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    ww_source_arguments *arguments = state->input;
    if (key == ARGP_KEY_END && arguments->paths.count == 0 &&
        (arguments->flags.count > 0 || arguments->code.options.entry ||
         arguments->code.options.macros[0])) {
        argp_error(state, "-I, -D, --nvcc-flags, --entry and --macro need --source");
    }
    if (key == ARGP_KEY_END && arguments->code.call.unknown_trips > 0 &&
        !ww_code_has_arguments(&arguments->code)) {
        argp_error(state, "--trips needs --args");
    }
    if (key != 'I' && key != 'D' && (key < SOURCE || key > CACHE)) {
        return ARGP_ERR_UNKNOWN;
    }
    ww_error error;
    if (!take_option(arguments, key, text, &error)) {
        argp_error(state, "%s", error.message);
    }
    return 0;
}

const struct argp ww_source_argp = {.options = options, .parser = parse_option};

bool ww_source_vary_macro(ww_source_arguments *arguments, ww_error *error)
{
    const char *values = arguments->macro_values;
    if (!arguments->code.options.macros[0] ||
        (!values && (ww_space_axis(arguments->code.space, "block") ||
                     ww_space_setting(arguments->code.space, "block")))) {
        return true;
    }
    const char *usual = arguments->code.options.macros[1] ? "8x8,16x16,32x32" : "64,128,256,512";
    char *assignment = NULL;
    if (asprintf(&assignment, "block=%s", values ? values : usual) < 0) {
        return ww_fail(error, "out of memory");
    }
    const bool ok = ww_space_vary(arguments->code.space, assignment, error);
    free(assignment);
    return ok;
}

static bool pays_for_spills(const ww_prediction *prediction)
{
    const double warps = (double)prediction->grid_blocks * prediction->occupancy.warps_per_block;
    return warps * (prediction->spill_loads_per_warp + prediction->spill_stores_per_warp) >
           notable_spill_share * prediction->instructions;
}

bool ww_source_look_under_winner(ww_source_arguments *arguments, ww_launch_list *launches,
                                 size_t top, ww_answer *answer, ww_error *error)
{
    const ww_axis *axis = ww_space_axis(arguments->code.space, "regs");
    const size_t *best = ww_answer_best(answer, WW_GROUP_TODAY);
    if (!arguments->code.source || arguments->code.caps.built != WW_CAPS_PRUNED || !axis ||
        axis->count <= WW_FEW_CAPS || !best || ww_code_has_arguments(&arguments->code)) {
        return true;
    }
    ww_point winner;
    ww_answer_point(answer, *best, 0, &winner);
    if (!pays_for_spills(&winner.prediction)) {
        return true;
    }
    arguments->code.caps.looks_under = winner.prediction.needs.regs;
    const ww_search_problem problem = answer->search.problem;
    ww_answer_free(answer);
    bool ok = true;
    for (ww_prepared_launch *launch = launches->launches;
         ok && launch < launches->launches + launches->count; launch++) {
        ww_prepared_launch rebuilt;
        ok = ww_launch_prepare(&launch->profile, arguments->selection, &rebuilt, error);
        if (ok) {
            rebuilt.path = launch->path;
            ok = ww_launch_replace(launch, &rebuilt, error);
            ww_launch_free(&rebuilt);
        }
    }
    return ok && ww_answer_find(&problem, top, answer, error);
}

static void free_words(ww_word_list *list)
{
    while (list->count > 0) {
        free(list->words[--list->count]);
    }
    free(list->words);
}

void ww_source_arguments_free(ww_source_arguments *arguments)
{
    ww_code_question_free(&arguments->code);
    free_words(&arguments->paths);
    free_words(&arguments->flags);
    free_words(&arguments->kept);
    *arguments = (ww_source_arguments){0};
}
