#include "explore/cli/source_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explore/cli/command.h"

enum { SOURCE = 0x2000, NVCC_FLAGS, ARGS, TRIPS, ENTRY, MACRO, CACHE };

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

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    ww_source_arguments *arguments = state->input;
    if (key == ARGP_KEY_END && arguments->paths.count == 0 && !arguments->has_other_path &&
        (arguments->flags.count > 0 || arguments->code.options.entry ||
         arguments->code.options.macros[0])) {
        argp_error(state, "-I, -D, --nvcc-flags, --entry and --macro need --source");
    }
    if (key == ARGP_KEY_END && arguments->code.call.unknown_trips > 0 &&
        !arguments->has_other_path && !ww_code_has_arguments(&arguments->code)) {
        argp_error(state, "--trips needs --args");
    }
    if (key == ARGP_KEY_INIT) {
        arguments->code.options.warn = ww_print_warning;
    }
    for (const struct argp_option *option = options; option->name; option++) {
        ww_error error;
        if (option->key == key) {
            if (!ww_source_take_option(arguments, option->name, text, &error)) {
                argp_error(state, "%s", error.message);
            }
            return 0;
        }
    }
    return ARGP_ERR_UNKNOWN;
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
