#include <stdio.h>
#include <string.h>

#include "explore/cli/command.h"
#include "explore/cli/source_options.h"
#include "explore/report/text.h"

// A longer table shows only its builds without a cap and those at a multiple of this.
enum { MOST_ROWS = 48, CAP_STEP_SHOWN = 8 };

static ww_short_text whole_text(int value)
{
    ww_short_text text = {"-"};
    if (value != WW_UNSET) {
        snprintf(text.text, sizeof text.text, "%d", value);
    }
    return text;
}

static bool is_same_series(const ww_build_report *a, const ww_build_report *b)
{
    return a->kernel == b->kernel;
}

static void print_heading(const ww_build_report *build)
{
    printf("  %s for sm_%d", ww_kernel_text(build->kernel, 60).text, build->architecture);
    if (build->block.width != WW_UNSET) {
        printf(", block %dx%d", build->block.width, build->block.threads / build->block.width);
    } else if (build->block.threads != WW_UNSET) {
        printf(", block %d", build->block.threads);
    }
    printf(": %d bytes of static shared memory\n", build->smem_bytes);
}

static void print_row(const ww_build_report *build, const char *uncapped)
{
    const ww_short_text cap = whole_text(build->regs_cap);

    printf("  %-10s %9d %11d %11d %11.0f %12.0f %+13.0f%s%s\n",
           build->is_as_written          ? "as written"
           : build->regs_cap == WW_UNSET ? uncapped
                                         : cap.text,
           build->regs, build->stack_bytes - build->array_bytes, build->array_bytes,
           build->loads_per_warp, build->stores_per_warp, round(build->other_per_warp) + 0.0,
           build->is_estimate && build->loads_per_warp > 0 ? "  estimated" : "",
           build->is_profiled ? "  baseline" : "");
}

void ww_print_builds(const ww_source_arguments *arguments)
{
    ww_build_report build;
    size_t count = 0;
    if (!arguments->code.source || !ww_source_next_build(arguments->code.source, &count, &build)) {
        return;
    }
    const ww_source_totals totals = ww_source_totals_of(arguments->code.source);
    const bool is_alone = !ww_source_next_build(arguments->code.source, &count, &build);
    if (is_alone && ww_code_has_arguments(&arguments->code) && build.stack_bytes == 0) {
        return;
    }
    printf("\nBuilds of %s", arguments->paths.words[0]);
    if (totals.compiled + totals.cached > 0) {
        printf(" (%d compiled, %d from the cache)", totals.compiled, totals.cached);
    }
    printf("\n%49s%s\n  %-10s %9s %11s %11s %11s %12s %13s\n", "", "executed by each warp:", "Cap",
           "Registers", "Spill bytes", "Array bytes", "Spill loads", "Spill stores",
           "Other instr.");
    const bool is_long = totals.compiled + totals.cached > MOST_ROWS;
    ww_build_report last = {0};
    for (size_t cursor = 0; ww_source_next_build(arguments->code.source, &cursor, &build);
         last = build) {
        if (!is_same_series(&build, &last)) {
            print_heading(&build);
        }
        if (!is_long || build.regs_cap == WW_UNSET || build.regs_cap % CAP_STEP_SHOWN == 0) {
            print_row(&build, totals.compiled + totals.cached > 0 ? "none" : "given");
        }
    }
    if (totals.regs_refused > 0) {
        ww_print_wrapped("  ", "ptxas cannot build it under a cap of %d or less.",
                         totals.regs_refused);
    }
    if (totals.sets_registers) {
        ww_print_wrapped("  ",
                         "Its warps trade registers with setmaxnreg, so no other cap is built.");
    } else if (totals.has_own_limits && !is_alone) {
        ww_print_wrapped(
            "  ",
            "The kernel has launch bounds or a cap of its own, beside which ptxas ignores "
            "-maxrregcount. To get another build, put __maxnreg__ or .maxnreg in their place.");
    }
    if (arguments->code.is_profile_assumed) {
        ww_print_wrapped("  ",
                         "There is no profile: the launch and %d trips of each loop are assumed.",
                         WW_ASSUMED_TRIPS);
    }
}

static json_t *whole_json(int value)
{
    return value == WW_UNSET ? json_null() : json_integer(value);
}

static json_t *build_json(const ww_build_report *build)
{
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {{"kernel", ww_json_text(build->kernel)},
                  {"architecture", json_sprintf("sm_%d", build->architecture)},
                  {"block", whole_json(build->block.threads)},
                  {"block_x", whole_json(build->block.width)},
                  {"regs", whole_json(build->regs_cap)},
                  {"regs_used", whole_json(build->regs)},
                  {"as_written", json_boolean(build->is_as_written)},
                  {"baseline", json_boolean(build->is_profiled)},
                  {"estimated", json_boolean(build->is_estimate)},
                  {"stack_bytes", whole_json(build->stack_bytes)},
                  {"array_bytes", whole_json(build->array_bytes)},
                  {"static_spill_store_bytes", whole_json(build->spill_store_bytes)},
                  {"static_spill_load_bytes", whole_json(build->spill_load_bytes)},
                  {"smem", whole_json(build->smem_bytes)},
                  {"barriers", whole_json(build->barriers)},
                  {"profiled_instructions_per_warp", ww_json_number(build->instructions_per_warp)},
                  {"spill_loads_per_warp", ww_json_number(build->loads_per_warp)},
                  {"spill_stores_per_warp", ww_json_number(build->stores_per_warp)},
                  {"other_instructions_per_warp", ww_json_number(build->other_per_warp)}};
    json_t *object = json_object();
    for (size_t i = 0; i < WW_LENGTH(fields); i++) {
        json_object_set_new(object, fields[i].key, fields[i].value);
    }
    return object;
}

json_t *ww_builds_json(const ww_source_arguments *arguments)
{
    if (!arguments->code.source) {
        return json_null();
    }
    json_t *builds = json_array();
    ww_build_report build;
    for (size_t cursor = 0; ww_source_next_build(arguments->code.source, &cursor, &build);) {
        json_array_append_new(builds, build_json(&build));
    }
    const ww_source_totals totals = ww_source_totals_of(arguments->code.source);
    return json_pack("{sosbsbsosisiso}", "file", ww_json_text(arguments->paths.words[0]),
                     "profile_assumed", arguments->code.is_profile_assumed, "has_own_limits",
                     totals.has_own_limits, "regs_refused",
                     whole_json(totals.regs_refused ? totals.regs_refused : WW_UNSET), "compiled",
                     totals.compiled, "cached", totals.cached, "builds", builds);
}
