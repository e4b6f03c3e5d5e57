// Opens and closes a source, and reports its builds.
#include "data/code/build/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/code/build/series.h"

void ww_source_warn(const ww_source *source, const char *format, ...)
{
    char message[WW_ERROR_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (source->options.warn) {
        source->options.warn(message, source->options.warn_context);
    }
}

ww_path ww_path_for_tools(const char *path)
{
    ww_path safe;
    snprintf(safe.text, sizeof safe.text, "%s%s", *path == '-' ? "./" : "", path);
    return safe;
}

bool ww_source_open_tools(ww_source *source, ww_error *error)
{
    return source->tools.folder.text[0] ||
           ww_toolchain_open(&source->options, &source->tools, error);
}

static bool find_tools(ww_source *source, ww_error *error)
{
    const ww_source_form form = source->form;
    if (form == WW_FORM_LISTING || (form == WW_FORM_READY && !source->can_disassemble)) {
        return true;
    }
    if (!ww_source_open_tools(source, error) ||
        (form == WW_FORM_CUDA && !ww_toolchain_need(&source->tools, WW_NVCC, error)) ||
        (form != WW_FORM_READY && !ww_toolchain_need(&source->tools, WW_PTXAS, error))) {
        return false;
    }
    source->can_disassemble = ww_toolchain_need(&source->tools, WW_NVDISASM, error);
    if (!source->can_disassemble) {
        ww_source_warn(source, "%s. Without it, how often spills run is estimated", error->message);
    }
    return true;
}

ww_source *ww_source_open(const ww_source_options *options, ww_error *error)
{
    ww_source *source = calloc(1, sizeof *source);
    if (!source) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    source->options = *options;
    if (!ww_source_read_inputs(source, error) || !find_tools(source, error)) {
        ww_source_close(source);
        return NULL;
    }
    return source;
}

void ww_source_close(ww_source *source)
{
    if (!source) {
        return;
    }
    for (ww_owned_ladder *ladder = NULL; (ladder = source->ladders);) {
        source->ladders = ladder->next;
        free(ladder);
    }
    for (ww_series *series = NULL; (series = source->series);) {
        source->series = series->next;
        ww_series_free(series);
    }
    for (ww_module *module = NULL; (module = source->modules);) {
        source->modules = module->next;
        free(module->ptx.data);
        ww_build_list_free(&module->entries);
        free(module);
    }
    ww_build_list_free(&source->ready);
    ww_source_page_free(&source->page);
    free(source);
}

static ww_build_report report_of(const ww_member *member)
{
    const ww_series *series = member->series;
    const ww_build *build = &member->build;
    return (ww_build_report){
        .kernel = series->kernel,
        .architecture = build->architecture,
        .block = series->block,
        .regs_cap = member->regs_cap,
        .is_as_written = member->is_as_written,
        .is_profiled = member->is_profiled,
        .is_estimate = member->rung.is_estimate,
        .regs = build->regs,
        .stack_bytes = build->stack_bytes,
        .array_bytes = ww_max_int(build->stack_bytes - (int)member->rung.bytes_per_thread, 0),
        .spill_store_bytes = build->spill_store_bytes,
        .spill_load_bytes = build->spill_load_bytes,
        .smem_bytes = build->smem_bytes,
        .barriers = build->barriers,
        .instructions_per_warp = series->instructions_per_warp,
        .loads_per_warp = member->rung.load_share * series->instructions_per_warp,
        .stores_per_warp = member->rung.store_share * series->instructions_per_warp,
        .other_per_warp = member->rung.other_share * series->instructions_per_warp};
}

// Builds with no cap come first, then caps from high to low.
static int height_of(const ww_member *member)
{
    const int above_any_cap = 1024;
    return member->regs_cap == WW_UNSET
               ? above_any_cap * (1 + member->is_as_written) + member->build.regs
               : member->regs_cap;
}

bool ww_source_next_build(const ww_source *source, size_t *cursor, ww_build_report *report)
{
    size_t place = (*cursor)++;
    const ww_series *series = source->series;
    for (; series && place >= series->member_count; series = series->next) {
        place -= series->member_count;
    }
    for (size_t i = 0; series && i < series->member_count; i++) {
        size_t higher = 0;
        for (size_t j = 0; j < series->member_count; j++) {
            higher += height_of(series->members[j]) > height_of(series->members[i]);
        }
        if (higher == place) {
            *report = report_of(series->members[i]);
            return true;
        }
    }
    return false;
}

ww_source_totals ww_source_totals_of(const ww_source *source)
{
    ww_source_totals totals = {0};
    for (const ww_series *series = source->series; series; series = series->next) {
        totals.has_own_limits |= series->limits.has_any;
        totals.regs_refused = ww_max_int(totals.regs_refused, series->regs_refused);
        totals.sets_registers |= series->limits.sets_registers;
        for (size_t i = 0; series->module && i < series->member_count; i++) {
            totals.cached += series->members[i]->was_cached;
            totals.compiled += !series->members[i]->was_cached;
        }
    }
    return totals;
}
