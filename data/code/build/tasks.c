// The work that runs in parallel: a build a task, then a batch of disassemblies a task.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/series.h"

// Disassembling this much takes about as long as starting nvdisasm.
enum { BATCH_CODE_BYTES = 512 * 1024, BATCH_MEMBERS = 64 };

bool ww_run_tasks(ww_source *source, ww_task *task, void *const *items, size_t count,
                  ww_error *error)
{
    size_t first_failed = count;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        size_t failed = 0;
#pragma omp critical(ww_task_failure)
        failed = first_failed;
        ww_error own;
        if (failed == count && !task(source, items[i], &own)) {
#pragma omp critical(ww_task_failure)
            if (i < first_failed) {
                first_failed = i;
                *error = own;
            }
        }
    }
    return first_failed == count;
}

static size_t count_members(const ww_source *source)
{
    size_t count = 0;
    for (const ww_series *series = source->series; series; series = series->next) {
        count += series->member_count;
    }
    return count;
}

// Beside .reqntid, ptxas ignores -maxrregcount and obeys .maxnreg.
static bool write_cap_into_ptx(const ww_source *source, const ww_member *member, ww_path *path,
                               ww_digest *digest, ww_error *error)
{
    const ww_series *series = member->series;
    const size_t body = series->limits.body_offset;
    char *ptx = NULL;
    if (asprintf(&ptx, "%.*s .maxnreg %d %s", (int)body, series->lifted, member->regs_cap,
                 series->lifted + body) < 0) {
        return ww_fail(error, "out of memory");
    }
    *digest = ww_digest_add_text(ww_digest_start(), ptx);
    *path = ww_cache_path(&source->tools, *digest, "ptx");
    const bool ok = ww_bytes_write(path->text, ptx, strlen(ptx), error);
    free(ptx);
    return ok;
}

static bool build_member(ww_source *source, void *item, ww_error *error)
{
    ww_member *member = item;
    const ww_series *series = member->series;
    ww_path path = member->is_as_written ? series->module->path : series->lifted_path;
    ww_assembly assembly = {.ptx_path = path.text,
                            .ptx_digest = member->is_as_written ? series->as_written_digest
                                                                : series->lifted_digest,
                            .entry = series->entry,
                            .architecture = series->architecture,
                            .regs_cap = member->regs_cap,
                            .is_as_written = member->is_as_written};
    const bool has_cap = member->regs_cap != WW_UNSET;
    if (has_cap && series->limits.requires_block &&
        !write_cap_into_ptx(source, member, &path, &assembly.ptx_digest, error)) {
        return false;
    }
    if (ww_assemble(&source->tools, &assembly, &member->build, &member->cubin_path,
                    &member->was_cached, error)) {
        return true;
    }
    if (!has_cap || !strstr(error->message, "ptxas failed") ||
        !strcasestr(error->message, "register")) {
        return false;
    }
    static const char hint[] = "register target of ";
    const char *least = strstr(error->message, hint);
    const double regs = least ? strtod(least + strlen(hint), NULL) : 0;
    member->regs_refused = (int)ww_clamp(regs - 1, member->regs_cap, UINT8_MAX);
    return true;
}

static void remove_refused(const ww_source *source)
{
    for (ww_series *series = source->series; series; series = series->next) {
        for (size_t i = series->member_count; i-- > 0;) {
            if (series->members[i]->regs_refused > 0) {
                series->regs_refused =
                    ww_max_int(series->regs_refused, series->members[i]->regs_refused);
                ww_series_remove(series, i);
            }
        }
    }
}

bool ww_source_build_wanted(ww_source *source, ww_error *error)
{
    void **wanted = calloc(count_members(source) + 1, sizeof *wanted);
    if (!wanted) {
        return ww_fail(error, "out of memory");
    }
    size_t count = 0;
    for (const ww_series *series = source->series; series; series = series->next) {
        for (size_t i = 0; i < series->member_count; i++) {
            wanted[count] = series->members[i];
            count += !series->members[i]->build.entry;
        }
    }
    const bool ok = ww_run_tasks(source, build_member, wanted, count, error);
    const ww_member *disobedient = NULL;
    for (size_t i = 0; ok && i < count; i++) {
        const ww_member *member = wanted[i];
        if (member->regs_cap != WW_UNSET && member->build.regs > member->regs_cap) {
            disobedient = member;
        }
    }
    if (disobedient) {
        ww_source_warn(source,
                       "ptxas takes %d registers for %.200s under a cap of %d, being unable to go "
                       "lower; such caps are answered with the registers that it took",
                       disobedient->build.regs, disobedient->series->kernel, disobedient->regs_cap);
    }
    free(wanted);
    remove_refused(source);
    return ok;
}

typedef struct batch {
    size_t count;
    size_t code_bytes;
    ww_member *members[BATCH_MEMBERS];
} batch;

static bool disassemble_batch(ww_source *source, void *item, ww_error *error)
{
    batch *work = item;
    ww_bytes texts[BATCH_MEMBERS] = {0};
    const ww_build *builds[BATCH_MEMBERS];
    for (size_t i = 0; i < work->count; i++) {
        builds[i] = &work->members[i]->build;
    }
    bool ok = ww_disassemble(&source->tools, builds, work->count, texts, error);
    for (size_t i = 0; ok && i < work->count; i++) {
        ok = ww_code_of(texts[i].data, builds[i], &work->members[i]->code, error);
    }
    for (size_t i = 0; i < work->count; i++) {
        free(texts[i].data);
    }
    return ok;
}

static size_t fill_batches(const ww_source *source, batch *batches)
{
    size_t count = 0;
    for (const ww_series *series = source->series; series; series = series->next) {
        for (size_t i = 0; i < series->member_count; i++) {
            ww_member *member = series->members[i];
            if (!member->build.code.data || member->code.tallies) {
                continue;
            }
            const batch *last = count ? &batches[count - 1] : NULL;
            count += !last || last->count == BATCH_MEMBERS || last->code_bytes > BATCH_CODE_BYTES ||
                     last->members[0]->build.architecture != member->build.architecture;
            batch *open = &batches[count - 1];
            open->members[open->count++] = member;
            open->code_bytes += member->build.code.size;
        }
    }
    return count;
}

bool ww_disassemble_with_lines(ww_source *source, ww_member *member, ww_error *error)
{
    if (member->code.tallies) {
        return true;
    }
    ww_bytes text = {0};
    const bool has_lines = ww_disassemble_cubin(&source->tools, member->cubin_path.text,
                                                &member->build, &text, error) &&
                           ww_code_of(text.data, &member->build, &member->code, error);
    free(text.data);
    if (has_lines) {
        return true;
    }
    // As where the kernel calls functions in other sections; its own code is then read bare.
    ww_code_free(&member->code);
    return disassemble_batch(source, &(batch){.count = 1, .members = {member}}, error);
}

bool ww_source_disassemble(ww_source *source, ww_error *error)
{
    if (!source->can_disassemble) {
        return true;
    }
    const size_t most = count_members(source) + 1;
    batch *batches = calloc(most, sizeof *batches);
    void **items = calloc(most, sizeof *items);
    bool ok = (batches && items) || ww_fail(error, "out of memory");
    if (ok) {
        const size_t count = fill_batches(source, batches);
        for (size_t i = 0; i < count; i++) {
            items[i] = &batches[i];
        }
        ok = ww_run_tasks(source, disassemble_batch, items, count, error);
    }
    free(batches);
    free(items);
    return ok;
}
