#include "explore/space/code_options.h"

#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"

typedef enum option {
    SOURCE,
    ARGS,
    TRIPS,
    INCLUDE,
    DEFINE,
    NVCC_FLAGS,
    ENTRY,
    MACRO,
    CACHE,
    OPTIONS
} option;
static const char *const option_names[OPTIONS] = {
    "source", "args", "trips", "include", "define", "nvcc-flags", "entry", "macro", "cache"};

enum { WARP_THREADS = 32 };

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

static bool store_option(ww_source_arguments *arguments, option key, const char *text,
                         ww_error *error)
{
    switch (key) {
    case SOURCE:
        return add_word(&arguments->paths, "", text, error);
    case ARGS:
        arguments->code.call.arguments_text = keep(arguments, text, error);
        return arguments->code.call.arguments_text != NULL;
    case TRIPS:
        return take_trips(text, &arguments->code.call, error);
    case INCLUDE:
        return add_word(&arguments->flags, "-I", *text ? text : ".", error);
    case DEFINE:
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

static option option_named(const char *name)
{
    option key = 0;
    while (key < OPTIONS && strcmp(option_names[key], name) != 0) {
        key++;
    }
    return key;
}

bool ww_is_source_option(const char *name)
{
    return option_named(name) < OPTIONS;
}

bool ww_source_take_option(void *taker, const char *name, const char *text, ww_error *error)
{
    ww_source_arguments *arguments = taker;
    const option key = option_named(name);
    const bool ok = key < OPTIONS ? store_option(arguments, key, text, error)
                                  : ww_fail(error, "real builds have no option '%s'", name);
    ww_source_options *source = &arguments->code.options;
    source->paths = (const char *const *)arguments->paths.words;
    source->path_count = arguments->paths.count;
    source->flags = (const char *const *)arguments->flags.words;
    source->flag_count = arguments->flags.count;
    if (arguments->selection && (key == SOURCE || key == ARGS)) {
        arguments->selection->code = &arguments->code;
    }
    return ok;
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
