// A source's builds as programs for the executor.
#include <stdlib.h>
#include <string.h>

#include "data/code/block_use.h"
#include "data/code/build/kernel_names.h"
#include "data/code/build/series.h"
#include "data/code/build/source.h"

enum { JUMP_TABLE_BANK = 2, USER_BANK = 3 };

ww_limits ww_limits_of_series(const ww_series *series)
{
    const ww_member *written = series->module ? series->members[0] : ww_series_free_build(series);
    const ww_build *build = &written->build;
    ww_limits limits = {.block_threads = build->most_block_threads,
                        .requires_block = build->requires_block,
                        .has_own_cap = series->limits.has_any || build->most_block_threads > 0,
                        .sets_registers = series->limits.sets_registers};
    if (written->code.listing.count > 0) {
        ww_find_block_use(&written->code.listing, build->architecture, &limits);
    }
    return limits;
}

ww_runnable ww_runnable_of_member(const ww_member *member)
{
    const ww_series *series = member->series;
    const ww_build *build = &member->build;
    ww_runnable program = ww_runnable_of_listing(series->kernel, &member->code.listing, NULL);
    program.declaration = series->declaration ? series->declaration : series->kernel;
    program.layout = build->layout;
    program.banks[JUMP_TABLE_BANK] =
        (ww_constant_bank){build->jump_tables.data, build->jump_tables.size};
    program.banks[USER_BANK] = (ww_constant_bank){build->constants.data, build->constants.size};
    program.needs.regs = build->regs;
    program.needs.smem_static_bytes = build->smem_bytes;
    program.needs.named_barriers = build->barriers;
    program.needs.cluster_blocks = build->cluster_blocks > 1 ? build->cluster_blocks : WW_UNSET;
    program.needs.stack_bytes = build->stack_bytes;
    program.limits = ww_limits_of_series(series);
    program.spill_bytes = ww_slot_bytes_of(member);
    return program;
}

bool ww_source_is_listing(const ww_source *source)
{
    return source->form == WW_FORM_LISTING;
}

bool ww_source_listing(const ww_source *source, const char *kernel, ww_runnable *program,
                       ww_error *error)
{
    const char *entry = source->options.entry;
    const bool is_unnamed = source->page.count == 1 && !*source->page.kernels[0].name;
    const ww_build *found = ww_find_kernel(&source->ready,
                                           is_unnamed ? NULL
                                           : entry    ? entry
                                                      : kernel,
                                           error);
    const ww_page_kernel *page = found ? &source->page.kernels[found - source->ready.builds] : NULL;
    if (page && page->listing.count == 0) {
        ww_error_set(error, "it has no instructions for %.500s", page->name);
    } else if (page) {
        *program = ww_runnable_of_listing(page->name, &page->listing, &page->counters);
        return true;
    }
    ww_error_locate(error, source->options.paths[0], 0);
    return false;
}

ww_member *ww_source_own_build(ww_source *source, const ww_gpu *gpu, ww_block_shape block,
                               int regs_cap, ww_error *error)
{
    if (gpu->vendor != WW_VENDOR_NVIDIA) {
        ww_error_set(error, "--source reads CUDA builds, and %s is not NVIDIA's", gpu->name);
        return NULL;
    }
    const char *const *macros = source->options.macros;
    const ww_variant variant = {
        ww_architecture_of(gpu),
        {macros[0] ? block.threads : WW_UNSET, macros[1] ? block.width : WW_UNSET}};
    ww_series *series = NULL;
    if (ww_source_find_series(source, NULL, &variant, 1, &series, error) != WW_ATTACHED ||
        !series || (regs_cap > 0 && !ww_series_want(series, regs_cap, false, error)) ||
        !ww_source_build_wanted(source, error)) {
        return NULL;
    }
    if (!series->module) {
        return ww_series_nearest(series, regs_cap > 0 ? regs_cap : INT_MAX);
    }
    for (size_t i = 0; regs_cap > 0 && i < series->member_count; i++) {
        if (series->members[i]->regs_cap == regs_cap) {
            return series->members[i];
        }
    }
    ww_error_set(error, "ptxas cannot build %.500s with %d registers", series->kernel, regs_cap);
    return regs_cap > 0 ? NULL : series->members[0];
}

bool ww_member_has_code(const ww_source *source, const ww_member *member, ww_error *error)
{
    const ww_build *build = &member->build;
    if (!build->code.data) {
        return ww_fail_at(error, source->options.paths[0], 0,
                          "this log gives %.200s %d registers, %d bytes of stack and %d of shared "
                          "memory, but not what it executes. Give a profile beside it, or the "
                          "source or cubin in its place; 'warpwise occupancy' takes a log alone",
                          member->series->kernel, build->regs, build->stack_bytes,
                          build->smem_bytes);
    }
    return source->can_disassemble ||
           ww_fail(error, "with no profile the machine code is read, which takes nvdisasm; it is "
                          "in the CUDA toolkit, and in conda-forge's cuda-nvdisasm");
}

static ww_block_shape block_of(const ww_call *call)
{
    const double threads = (double)call->block[0] * (double)call->block[1] * (double)call->block[2];
    return threads > 0 ? (ww_block_shape){(int)ww_min(threads, INT_MAX), (int)call->block[0]}
                       : (ww_block_shape){WW_ASSUMED_BLOCK, (int)sqrt(WW_ASSUMED_BLOCK)};
}

bool ww_source_needs(ww_source *source, const ww_gpu *gpu, const ww_call *call,
                     ww_runnable *program, ww_error *error)
{
    if (ww_source_is_listing(source)) {
        return ww_source_listing(source, NULL, program, error);
    }
    ww_member *member = ww_source_own_build(source, gpu, block_of(call), call->regs, error);
    // Only its instructions show a cubin's setmaxnreg.
    const bool is_read =
        member && source->can_disassemble && !member->series->module && member->build.code.data;
    if (!member || (is_read && !ww_disassemble_with_lines(source, member, error))) {
        return false;
    }
    *program = ww_runnable_of_member(member);
    return true;
}

bool ww_source_runnable(ww_source *source, const ww_gpu *gpu, const ww_call *call,
                        ww_runnable *program, ww_error *error)
{
    if (ww_source_is_listing(source)) {
        return ww_source_listing(source, NULL, program, error);
    }
    ww_member *member = ww_source_own_build(source, gpu, block_of(call), call->regs, error);
    if (!member || !ww_member_has_code(source, member, error) ||
        !ww_disassemble_with_lines(source, member, error)) {
        return false;
    }
    *program = ww_runnable_of_member(member);
    return true;
}

bool ww_source_runnable_of_rung(const ww_source *source, const ww_spill_ladder *ladder, int rung,
                                ww_runnable *program)
{
    for (const ww_owned_ladder *owned = source->ladders; owned; owned = owned->next) {
        const ww_member *member = &owned->ladder == ladder ? owned->members[rung] : NULL;
        if (member && member->code.listing.count > 0) {
            *program = ww_runnable_of_member(member);
            return true;
        }
    }
    return false;
}

bool ww_profile_of_source(const ww_source_options *options, const ww_call *call, const ww_gpu *gpu,
                          ww_profile *profile, ww_error *error)
{
    ww_profile_init(profile);
    ww_source *source = ww_source_open(options, error);
    ww_runnable program;
    const bool ok = source && ww_source_runnable(source, gpu, call, &program, error) &&
                    ww_profile_of_runnable(&program, call, gpu, profile, NULL, error);
    ww_source_close(source);
    return ok;
}
