#include "explore/cli/source_options.h"

#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "explore/cli/command.h"
#include "explore/search/methods.h"

enum { SOURCE = 0x2000, NVCC_FLAGS, ENTRY, MACRO, CACHE };
enum { LOWEST_CAP = 24, MOST_REGS = 255, FEW_CAPS = 12, MOST_TARGETS = 256 };

// Fewer spills than this, for each instruction, leave nothing to gain by chance.
static const double notable_spill_share = 0.002;
static const char default_gpu[] = "a100";

static const struct argp_option options[] = {
    {"source", SOURCE, "FILE", 0,
     "Take spills from real builds of a .cu or .ptx file; or, given once for each, from saved "
     "'ptxas -v' logs or cubins",
     0},
    {"include", 'I', "FOLDER", 0, "Where nvcc looks for headers", 0},
    {"define", 'D', "NAME[=VALUE]", 0, "A macro for nvcc", 0},
    {"nvcc-flags", NVCC_FLAGS, "FLAGS", 0, "The profiled build's other flags, in one argument", 0},
    {"entry", ENTRY, "NAME", 0, "Which kernel, where the profile's name does not settle it", 0},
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

static bool take_macro(ww_source_arguments *arguments, const char *text, ww_error *error)
{
    const char **macros = arguments->options.macros;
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
    return (is_identifier(macros[0]) && (!macros[1] || is_identifier(macros[1]))) ||
           ww_fail(error,
                   "--macro takes one name or two, as in BLOCK=64,128 or BX,BY=16x16,32x8, "
                   "not '%s'",
                   text);
}

// What the space can ask of a launch's ladders.
typedef struct target_lists {
    ww_source_targets targets;
    ww_gpu gpus[MOST_TARGETS];
    ww_block_shape blocks[MOST_TARGETS];
    int caps[MOST_REGS];
} target_lists;

static void add_cap(target_lists *lists, int cap)
{
    for (size_t i = 0; i < lists->targets.cap_count; i++) {
        if (lists->caps[i] == cap) {
            return;
        }
    }
    if (cap > 0 && cap < MOST_REGS) {
        lists->caps[lists->targets.cap_count++] = cap;
    }
}

static void list_caps(const ww_source_arguments *arguments, int profiled_regs, target_lists *lists)
{
    const ww_axis *setting = ww_space_setting(arguments->space, "regs");
    const ww_axis *axis = ww_space_axis(arguments->space, "regs");
    const double baseline = setting ? ww_axis_number(setting, 0, profiled_regs) : profiled_regs;
    if (setting) {
        add_cap(lists, (int)baseline);
    }
    for (int under = 1; under <= WW_CAPS_UNDER_WINNER; under++) {
        add_cap(lists, arguments->looks_under_cap - under >= LOWEST_CAP
                           ? arguments->looks_under_cap - under
                           : 0);
    }
    const bool takes_defaults = !setting && !axis && arguments->caps_built != WW_CAPS_ASKED;
    lists->targets.wants_step_tops =
        arguments->caps_built == WW_CAPS_PRUNED && (axis ? axis->count > FEW_CAPS : !setting);
    for (size_t i = 0; axis && !lists->targets.wants_step_tops && i < axis->count; i++) {
        add_cap(lists, (int)ww_axis_number(axis, i, baseline));
    }
    for (int cap = LOWEST_CAP; takes_defaults && !lists->targets.wants_step_tops && cap < MOST_REGS;
         cap++) {
        add_cap(lists, cap);
    }
}

static bool add_blocks(const ww_source_options *source, const ww_axis *axis, double baseline,
                       target_lists *lists, ww_error *error)
{
    for (size_t i = 0; axis && i < axis->count; i++) {
        const int threads = (int)ww_axis_number(axis, i, baseline);
        const int width = axis->values[i].width;
        if (source->macros[1] && width == WW_UNSET) {
            return ww_fail(error, "the macros %s and %s need shapes such as 32x8, not %d",
                           source->macros[0], source->macros[1], threads);
        }
        if (source->macros[1] && strcmp(source->macros[0], source->macros[1]) == 0 &&
            width * width != threads) {
            return ww_fail(error, "the macro %s is both extents, so it needs squares such as 16x16",
                           source->macros[0]);
        }
        if (lists->targets.block_count == MOST_TARGETS) {
            return ww_fail(error, "more than %d blocks to compile; give fewer", MOST_TARGETS);
        }
        lists->blocks[lists->targets.block_count++] =
            (ww_block_shape){threads, source->macros[1] ? width : WW_UNSET};
    }
    return true;
}

static void add_gpus(const ww_axis *axis, target_lists *lists)
{
    for (size_t i = 0; axis && i < axis->count && lists->targets.gpu_count < MOST_TARGETS; i++) {
        lists->gpus[lists->targets.gpu_count++] = axis->gpus[i];
    }
}

// The caller frees it.
static target_lists *targets_for(const ww_source_arguments *arguments, int regs, int block_threads,
                                 ww_error *error)
{
    target_lists *lists = calloc(1, sizeof *lists);
    if (!lists) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    lists->targets =
        (ww_source_targets){.gpus = lists->gpus, .blocks = lists->blocks, .caps = lists->caps};
    const ww_space *space = arguments->space;
    list_caps(arguments, regs, lists);
    lists->targets.wants_phases =
        ww_space_setting(space, "allocation") || ww_space_axis(space, "allocation");
    add_gpus(ww_space_setting(space, "gpu"), lists);
    add_gpus(ww_space_axis(space, "gpu"), lists);
    const ww_source_options *source = &arguments->options;
    const ww_axis *block = ww_space_setting(space, "block");
    const double baseline = block ? ww_axis_number(block, 0, block_threads) : block_threads;
    if (source->macros[0] &&
        (!add_blocks(source, block, block_threads, lists, error) ||
         !add_blocks(source, ww_space_axis(space, "block"), baseline, lists, error))) {
        free(lists);
        return NULL;
    }
    return lists;
}

static bool open_source(ww_source_arguments *arguments, ww_error *error)
{
    if (!arguments->source) {
        ww_source_options *source = &arguments->options;
        source->paths = (const char *const *)arguments->paths.words;
        source->path_count = arguments->paths.count;
        source->flags = (const char *const *)arguments->flags.words;
        source->flag_count = arguments->flags.count;
        source->warn = ww_print_warning;
        arguments->source = ww_source_open(source, error);
    }
    return arguments->source != NULL;
}

static bool attach_builds(ww_profile *profile, const ww_gpu *gpu, void *context, ww_error *error)
{
    ww_source_arguments *arguments = context;
    target_lists *lists =
        targets_for(arguments, profile->launch.regs, profile->launch.block_threads, error);
    const ww_attachment attachment =
        lists && open_source(arguments, error)
            ? ww_source_attach(arguments->source, gpu, &lists->targets, profile, error)
            : WW_BUILD_FAILED;
    free(lists);
    if (attachment == WW_NO_SUCH_KERNEL) {
        profile->problem = strdup(error->message);
    }
    return attachment == WW_ATTACHED || profile->problem;
}

static bool take_option(ww_source_arguments *arguments, int key, const char *text, ww_error *error)
{
    switch (key) {
    case SOURCE:
        arguments->selection->amend = attach_builds;
        arguments->selection->amend_context = arguments;
        return add_word(&arguments->paths, "", text, error);
    case 'I':
        return add_word(&arguments->flags, "-I", *text ? text : ".", error);
    case 'D':
        return !*text || add_word(&arguments->flags, "-D", text, error);
    case NVCC_FLAGS:
        return add_flags(&arguments->flags, text, error);
    case ENTRY:
        arguments->options.entry = keep(arguments, text, error);
        return arguments->options.entry != NULL;
    case MACRO:
        return take_macro(arguments, text, error);
    default:
        arguments->options.cache_folder = keep(arguments, text, error);
        return arguments->options.cache_folder != NULL;
    }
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
        (arguments->flags.count > 0 || arguments->options.entry || arguments->options.macros[0])) {
        argp_error(state, "-I, -D, --nvcc-flags, --entry and --macro need --source");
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
    if (!arguments->options.macros[0] ||
        (!values && (ww_space_axis(arguments->space, "block") ||
                     ww_space_setting(arguments->space, "block")))) {
        return true;
    }
    const char *usual = arguments->options.macros[1] ? "8x8,16x16,32x32" : "64,128,256,512";
    char *assignment = NULL;
    if (asprintf(&assignment, "block=%s", values ? values : usual) < 0) {
        return ww_fail(error, "out of memory");
    }
    const bool ok = ww_space_vary(arguments->space, assignment, error);
    free(assignment);
    return ok;
}

bool ww_source_assume_launch(ww_source_arguments *arguments, ww_launch_list *list, ww_error *error)
{
    target_lists *lists = targets_for(arguments, MOST_REGS, WW_ASSUMED_BLOCK, error);
    ww_profile profile;
    ww_profile_init(&profile);
    ww_prepared_launch launch = {0};
    bool ok = lists && open_source(arguments, error) &&
              (lists->targets.gpu_count > 0 || ww_gpu_resolve(default_gpu, lists->gpus, error)) &&
              ww_source_assume_profile(arguments->source, lists->gpus, &lists->targets, &profile,
                                       error) &&
              ww_launch_prepare(&profile, arguments->selection, &launch, error);
    if (ok && launch.profile.problem) {
        ok = ww_fail(error, "%s", launch.profile.problem);
    }
    if (ok) {
        arguments->is_profile_assumed = true;
        launch.path = arguments->paths.words[0];
        ok = ww_launch_list_append(list, &launch, error);
        fprintf(stderr,
                "warpwise: warning: with no profile, the launch is assumed: %d threads in blocks "
                "of %d on %s, %d trips of each loop, no dynamic shared memory. Registers and "
                "occupancy are real; times serve only to compare choices\n",
                WW_ASSUMED_THREADS, profile.launch.block_threads, lists->gpus[0].name,
                WW_ASSUMED_TRIPS);
    }
    ww_launch_free(&launch);
    ww_profile_free(&profile);
    free(lists);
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
    const ww_axis *axis = ww_space_axis(arguments->space, "regs");
    const size_t *best = ww_answer_best(answer, WW_GROUP_TODAY);
    if (!arguments->source || arguments->caps_built != WW_CAPS_PRUNED || !axis ||
        axis->count <= FEW_CAPS || !best) {
        return true;
    }
    ww_point winner;
    ww_answer_point(answer, *best, 0, &winner);
    if (!pays_for_spills(&winner.prediction)) {
        return true;
    }
    arguments->looks_under_cap = winner.prediction.needs.regs;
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
    ww_source_close(arguments->source);
    free_words(&arguments->paths);
    free_words(&arguments->flags);
    free_words(&arguments->kept);
    *arguments = (ww_source_arguments){0};
}
