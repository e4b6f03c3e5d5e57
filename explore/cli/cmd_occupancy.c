#include <argp.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "data/profiles/gpu_resolve.h"
#include "explore/cli/command.h"
#include "explore/cli/source_options.h"
#include "explore/report/occupancy_report.h"
#include "model/base/numbers.h"

// The first options each set one amount of the block's needs.
typedef enum option_key {
    KEY_BLOCK = 0x100,
    KEY_REGS,
    KEY_SMEM,
    KEY_BARRIERS,
    KEY_CARVEOUT,
    KEY_CLUSTER,
    KEY_AGPRS,
    KEY_SGPRS,
    KEY_GPU,
    KEY_SET,
    KEY_GRID,
    KEY_JSON
} option_key;

static const struct argp_option options[] = {
    {"block", KEY_BLOCK, "N", 0, "threads a block, or a shape such as 32x8", 1},
    {"regs", KEY_REGS, "N", 0, "registers a thread (VGPRs on AMD): the count, not a cap", 1},
    {"smem", KEY_SMEM, "BYTES", 0, "static plus dynamic shared memory a block (default 0)", 2},
    {"barriers", KEY_BARRIERS, "N", 0, "named barriers a block, 0 to 16 (default 1)", 2},
    {"carveout", KEY_CARVEOUT, "BYTES", 0, "the shared-memory size that the SM is forced to", 2},
    {"cluster", KEY_CLUSTER, "N", 0, "blocks in a thread-block cluster, or a shape such as 4x2", 2},
    {"agprs", KEY_AGPRS, "N", 0, "accumulation registers a thread (AMD)", 2},
    {"sgprs", KEY_SGPRS, "N", 0, "scalar registers a wavefront (AMD)", 2},
    {"gpu", KEY_GPU, "G", 0, "a catalogue name, an architecture, a GPU file or a profile", 1},
    {"set", KEY_SET, "gpu.NAME=VALUE", 0, "change a figure of the GPU; may be repeated", 3},
    {"grid", KEY_GRID, "N", OPTION_HIDDEN, "ignored, so that a line of predict serves", 0},
    {"json", KEY_JSON, NULL, 0, "print one JSON object", 3},
    {0}};

enum { MAX_SETTINGS = WW_GPU_FIGURE_COUNT };

typedef struct request {
    const char *amounts[KEY_GPU - KEY_BLOCK];
    const char *gpu;
    char *settings[MAX_SETTINGS];
    int setting_count;
    bool json;
    ww_source_arguments source;
} request;

static error_t take_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = &asked->source;
    } else if (key >= KEY_BLOCK && key < KEY_GPU) {
        asked->amounts[key - KEY_BLOCK] = text;
    } else if (key == KEY_GPU) {
        asked->gpu = text;
    } else if (key == KEY_JSON) {
        asked->json = true;
    } else if (key == KEY_SET) {
        if (!strchr(text, '=') || asked->setting_count == MAX_SETTINGS) {
            argp_error(state, "--set takes gpu.NAME=VALUE, once for each figure");
        }
        asked->settings[asked->setting_count++] = text;
    } else if (key == ARGP_KEY_END) {
        if (asked->source.paths.count == 0 &&
            (!asked->gpu || !asked->amounts[0] || !asked->amounts[KEY_REGS - KEY_BLOCK])) {
            argp_error(state,
                       "give --gpu, --block and --regs, or --source; for a profiled kernel, use "
                       "'warpwise predict'");
        }
    } else if (key != KEY_GRID) {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static bool read_needs(const request *asked, ww_block_needs *needs, ww_error *error)
{
    // Ranges are wider than any GPU's limits, since exceeding a limit is an answer.
    const struct {
        int *place;
        const char *unit;
        double low;
        double high;
    } amounts[] = {{&needs->threads, "threads", 1, 1 << 20},
                   {&needs->regs, "registers", 0, 1 << 16},
                   {&needs->smem_bytes, "bytes", 0, 1 << 30},
                   {&needs->named_barriers, "barriers", 0, 16},
                   {&needs->carveout_bytes, "bytes", 0, 1 << 30},
                   {&needs->cluster_blocks, "blocks", 1, 1 << 16},
                   {&needs->agprs, "registers", 0, 1 << 16},
                   {&needs->sgprs, "registers", 0, 1 << 16}};
    for (size_t i = 0; i < WW_LENGTH(amounts); i++) {
        const ww_knob knob = {.name = options[i].name,
                              .type = WW_KNOB_INT,
                              .unit = amounts[i].unit,
                              .low = amounts[i].low,
                              .high = amounts[i].high};
        double value;
        if (asked->amounts[i]) {
            if (!ww_parse_knob_value(&knob, asked->amounts[i], &value, error)) {
                return false;
            }
            *amounts[i].place = (int)value;
        }
    }
    return true;
}

static bool read_gpu(const request *asked, ww_scenario *scenario, ww_error *error)
{
    if (asked->gpu ? !ww_gpu_resolve(asked->gpu, &scenario->gpu, error)
                   : !ww_code_default_gpu(&asked->source.code, &scenario->gpu, error)) {
        return false;
    }
    for (int i = 0; i < asked->setting_count; i++) {
        char *text = asked->settings[i];
        const ww_knob *knob = ww_knob_find(strsep(&text, "="), error);
        if (knob && knob->group != WW_KNOBS_GPU) {
            return ww_fail(error, "here --set takes only gpu.NAME, not '%s'; see --help",
                           knob->name);
        }
        double value;
        if (!knob || !ww_parse_knob_value(knob, text, &value, error)) {
            return false;
        }
        ww_knob_set(knob, scenario, value);
    }
    return true;
}

// The build gives what the options leave out.
static bool read_build(const request *asked, ww_gpu *gpu, ww_block_needs *needs, ww_error *error)
{
    ww_call call = {0};
    ww_runnable program;
    if ((asked->amounts[0] && !ww_parse_shape(asked->amounts[0], call.block, error)) ||
        !ww_source_needs(asked->source.code.source, gpu, &call, &program, error)) {
        return false;
    }
    if (program.limits.sets_registers || program.limits.requires_block) {
        ww_print_warning(
            program.limits.sets_registers
                ? "its warps trade registers with setmaxnreg, so keep its registers and block"
                : "it has .reqntid, so keep its block, and give any cap as .maxnreg",
            NULL);
    }
    const int given = needs->threads;
    needs->threads = program.limits.block_threads;
    needs->regs = ww_max_int(program.needs.regs, 0);
    needs->smem_bytes = ww_max_int(program.needs.smem_static_bytes, 0);
    needs->named_barriers = program.needs.named_barriers;
    needs->cluster_blocks = program.needs.cluster_blocks;
    if (given > 0 && !ww_block_fits(&program.limits, given, error)) {
        if (given < program.limits.block_threads) {
            return false;
        }
        // The bounds are one more limit, and exceeding it is an answer.
        ww_print_warning(error->message, NULL);
        gpu->max_threads_per_block = program.limits.block_threads;
    }
    return read_needs(asked, needs, error) &&
           ((needs->threads > 0 && needs->regs > 0) ||
            ww_fail(error, "give %s, which the code does not settle",
                    needs->threads > 0 ? "--regs" : "--block"));
}

static ww_exit run(int argc, char **argv)
{
    static const struct argp_child children[] = {{&ww_source_argp, 0, "From the kernel's code:", 4},
                                                 {0}};
    static const struct argp parser = {
        .options = options,
        .parser = take_option,
        .children = children,
        .doc = "How many blocks fit on one SM, what binds, and what would change it.\v"
               "Example:\n  warpwise occupancy --gpu h100 --block 256 --regs 85 --smem 48K\n\n"
               "A configuration that cannot launch is an answer, and the exit status is 0."};
    request asked = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &asked);

    ww_error error;
    ww_scenario scenario;
    ww_block_needs needs = ww_block_needs_of(0, 0);
    const bool ok =
        read_needs(&asked, &needs, &error) && ww_code_open(&asked.source.code, &error) &&
        read_gpu(&asked, &scenario, &error) &&
        (!asked.source.code.source || read_build(&asked, &scenario.gpu, &needs, &error));
    ww_source_arguments_free(&asked.source);
    if (!ok) {
        return ww_report_failure(&error);
    }
    if (scenario.gpu.vendor != WW_VENDOR_AMD && (needs.agprs > 0 || needs.sgprs > 0)) {
        ww_print_warning("--agprs and --sgprs are ignored, since only AMD GPUs have them", NULL);
    }
    if (asked.json) {
        ww_print_json(ww_occupancy_json(&scenario.gpu, &needs));
    } else {
        ww_print_occupancy(stdout, &scenario.gpu, &needs);
    }
    return WW_EXIT_OK;
}

const ww_command ww_command_occupancy = {
    "occupancy", "Count the blocks that fit on an SM, with what binds and the next cliffs", 30,
    run};
