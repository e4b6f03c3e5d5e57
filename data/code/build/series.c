#include "data/code/build/series.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/kernel_names.h"
#include "data/code/signature.h"
#include "data/io/demangle.h"

static bool is_variant(int architecture, ww_block_shape block, const ww_variant *variant)
{
    return architecture == variant->architecture && block.threads == variant->block.threads &&
           block.width == variant->block.width;
}

// Taking a template's address in a file that includes the source makes nvcc compile it.
static bool write_instantiation(const ww_source *source, ww_path *path, ww_error *error)
{
    const char *name = ww_without_return_type(source->options.entry);
    char *text = NULL;
    if (asprintf(&text, "void *warpwise_instance() { return (void *)%.*s; }\n",
                 (int)ww_length_without_parameters(name), name) < 0) {
        return ww_fail(error, "out of memory");
    }
    *path = ww_cache_path(&source->tools, ww_digest_add_text(ww_digest_start(), text), "cu");
    const bool ok = ww_bytes_write(path->text, text, strlen(text), error);
    free(text);
    return ok;
}

static bool compile_module(const ww_source *source, bool instantiates, ww_module *module,
                           ww_error *error)
{
    const char *const *macros = source->options.macros;
    const int width = macros[1] ? module->block.width : module->block.threads;
    char defines[2][160] = {"", ""};
    const char *flags[5] = {0};
    size_t count = 0;
    for (; count < 2 && macros[count]; count++) {
        snprintf(defines[count], sizeof defines[0], "-D%.128s=%d", macros[count],
                 count == 0 ? width : module->block.threads / width);
        flags[count] = defines[count];
    }
    ww_path main_file = source->path;
    flags[count] = instantiates ? "--pre-include" : NULL;
    flags[count + 1] = instantiates ? source->path.text : NULL;
    if ((!instantiates || write_instantiation(source, &main_file, error)) &&
        ww_compile_to_ptx(&source->tools, main_file.text, module->architecture, flags,
                          &module->path, error)) {
        return true;
    }
    const ww_error cause = *error;
    if (strstr(cause.message, "Unsupported gpu architecture")) {
        ww_error_set(error,
                     "this nvcc cannot compile for sm_%d; put one that can on the PATH, or "
                     "leave out that GPU or --source",
                     module->architecture);
    } else if (macros[0]) {
        ww_error_set(error, "with %s%s%s, %.3600s", defines[0], macros[1] ? " " : "", defines[1],
                     cause.message);
    }
    return false;
}

static bool read_module(const ww_source *source, ww_module *module, ww_error *error)
{
    if (!ww_bytes_read(module->path.text, &module->ptx, error)) {
        return false;
    }
    if (!ww_ptx_entries(module->ptx.data, &module->entries, error)) {
        ww_error_locate(error, source->options.paths[0], 0);
        return false;
    }
    return true;
}

static bool load_module(ww_source *source, void *item, ww_error *error)
{
    ww_module *module = item;
    module->path = source->path;
    const char *entry = source->options.entry;
    const bool instantiates = entry && strchr(entry, '<');
    if (source->form != WW_FORM_CUDA || compile_module(source, instantiates, module, error)) {
        return read_module(source, module, error);
    }
    // The name may lack its namespace, and still fit an instance that the source has.
    ww_error ignored;
    if (instantiates && compile_module(source, false, module, &ignored)) {
        const ww_error cause = *error;
        return (read_module(source, module, &ignored) &&
                ww_find_kernel(&module->entries, entry, &ignored)) ||
               ww_fail(error,
                       "--entry '%.300s' cannot be instantiated; check its namespace and its "
                       "arguments. %.3400s",
                       entry, cause.message);
    }
    return false;
}

static ww_module *module_for(ww_source *source, const ww_variant *variant)
{
    for (ww_module *module = source->modules; module; module = module->next) {
        if (is_variant(module->architecture, module->block, variant)) {
            return module;
        }
    }
    return NULL;
}

static bool load_modules(ww_source *source, const ww_variant *variants, size_t count,
                         ww_error *error)
{
    void **added = calloc(count, sizeof *added);
    size_t added_count = 0;
    bool ok = added != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        if (module_for(source, &variants[i])) {
            continue;
        }
        ww_module *module = calloc(1, sizeof *module);
        if ((ok = module != NULL)) {
            module->architecture = variants[i].architecture;
            module->block = variants[i].block;
            module->next = source->modules;
            added[added_count++] = source->modules = module;
        }
    }
    ok = ok ? ww_run_tasks(source, load_module, added, added_count, error)
            : ww_fail(error, "out of memory");
    free(added);
    return ok;
}

static ww_member *add_member(ww_series *series, int regs_cap, bool is_as_written)
{
    ww_member *member = series->member_count < WW_MAX_MEMBERS ? calloc(1, sizeof *member) : NULL;
    if (member) {
        member->series = series;
        member->regs_cap = regs_cap;
        member->is_as_written = is_as_written;
        series->members[series->member_count++] = member;
    }
    return member;
}

bool ww_series_want(ww_series *series, int regs_cap, bool is_as_written, ww_error *error)
{
    for (size_t i = 0; i < series->member_count; i++) {
        if (series->members[i]->regs_cap == regs_cap &&
            series->members[i]->is_as_written == is_as_written) {
            return true;
        }
    }
    // Under another cap, setmaxnreg's requests would no longer add up to the block's pool.
    const bool is_futile =
        regs_cap != WW_UNSET && (regs_cap <= series->regs_refused ||
                                 regs_cap == series->idle_ceiling || series->limits.sets_registers);
    return !series->module || is_futile || add_member(series, regs_cap, is_as_written) ||
           ww_fail(error, "out of memory");
}

bool ww_series_want_free(const ww_source *source, ww_series *series, ww_error *error)
{
    const bool is_as_written =
        series->limits.sets_registers || (!series->limits.has_any && !source->tools.own_cap);
    return ww_series_want(series, WW_UNSET, is_as_written, error);
}

// A name from C has no parameters, so they are sought in the source, and then in the PTX.
static char *declaration_of(const ww_source *source, const ww_series *series)
{
    if (strchr(series->kernel, '(')) {
        return NULL;
    }
    ww_bytes text = {0};
    ww_error ignored;
    char *found = source->form == WW_FORM_CUDA && ww_bytes_read(source->path.text, &text, &ignored)
                      ? ww_find_declaration(text.data, series->entry)
                      : NULL;
    free(text.data);
    return found ? found : ww_ptx_declaration(series->module->ptx.data, series->entry);
}

static bool start_from_module(ww_source *source, ww_series *series, ww_error *error)
{
    const ww_bytes *ptx = &series->module->ptx;
    char *lifted = strdup(ptx->data);
    if (!lifted) {
        return ww_fail(error, "out of memory");
    }
    series->limits = ww_ptx_lift_limits(lifted, series->entry);
    series->lifted_path = series->module->path;
    series->lifted_digest = series->as_written_digest =
        ww_digest_add(ww_digest_start(), ptx->data, ptx->size);
    bool ok = true;
    if (series->limits.has_any) {
        series->lifted_digest = ww_digest_add_text(ww_digest_start(), lifted);
        series->lifted_path = ww_cache_path(&source->tools, series->lifted_digest, "ptx");
        ok = ww_bytes_write(series->lifted_path.text, lifted, strlen(lifted), error);
    }
    series->lifted = lifted;
    series->declaration = declaration_of(source, series);
    return ok && ww_series_want(series, WW_UNSET, true, error);
}

// Code for an earlier architecture of the same generation runs too, as sm_80's does on sm_86.
static int ready_architecture(const ww_build_list *ready, const char *entry, int wanted)
{
    int best = WW_UNSET;
    for (const ww_build *build = ready->builds; build < ready->builds + ready->count; build++) {
        if (strcmp(build->entry, entry) == 0 && build->architecture / 10 == wanted / 10 &&
            build->architecture <= wanted) {
            best = ww_max_int(best, build->architecture);
        }
    }
    return best;
}

// Members borrow their builds from the source. Of builds with equal registers, the last is kept.
static bool start_from_ready(ww_source *source, ww_series *series, ww_error *error)
{
    const int architecture =
        ready_architecture(&source->ready, series->entry, series->architecture);
    for (size_t i = 0; i < source->ready.count; i++) {
        const ww_build *build = &source->ready.builds[i];
        if ((build->architecture != architecture && build->architecture != WW_UNSET) ||
            strcmp(build->entry, series->entry) != 0) {
            continue;
        }
        ww_member *member = series->member_count ? ww_series_nearest(series, build->regs) : NULL;
        if ((!member || member->build.regs != build->regs) &&
            !(member = add_member(series, WW_UNSET, false))) {
            return ww_fail(error, "out of memory");
        }
        member->build = *build;
        member->build.architecture = architecture == WW_UNSET ? series->architecture : architecture;
        member->cubin_path = ww_path_for_tools(build->path ? build->path : "");
    }
    return true;
}

static ww_series *series_for(ww_source *source, const char *entry, const ww_variant *variant,
                             ww_error *error)
{
    ww_series **place = &source->series;
    for (; *place; place = &(*place)->next) {
        if (is_variant((*place)->architecture, (*place)->block, variant) &&
            strcmp((*place)->entry, entry) == 0) {
            return *place;
        }
    }
    ww_series *series = *place = calloc(1, sizeof *series);
    if (!series || !(series->entry = strdup(entry)) || !(series->kernel = ww_demangle(entry))) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    series->architecture = variant->architecture;
    series->block = variant->block;
    series->limits.block_threads = WW_UNSET;
    series->module = module_for(source, variant);
    return (series->module ? start_from_module : start_from_ready)(source, series, error) ? series
                                                                                          : NULL;
}

// A macro that is a template argument renames the kernel, and leaves it its place in the module.
static const ww_build *counterpart(const ww_build_list *first, const ww_build *found,
                                   const ww_build_list *other, ww_error *error)
{
    for (size_t i = 0; i < other->count; i++) {
        if (strcmp(other->builds[i].entry, found->entry) == 0) {
            return &other->builds[i];
        }
    }
    return other->count == first->count ? &other->builds[found - first->builds]
                                        : ww_find_kernel(other, found->entry, error);
}

ww_attachment ww_source_find_series(ww_source *source, const char *kernel,
                                    const ww_variant *variants, size_t count, ww_series **series,
                                    ww_error *error)
{
    const bool is_ready = source->form == WW_FORM_READY;
    if (!is_ready && !load_modules(source, variants, count, error)) {
        return WW_BUILD_FAILED;
    }
    const ww_build_list *first = is_ready ? &source->ready : &module_for(source, variants)->entries;
    const char *entry = source->options.entry;
    const ww_build *found = ww_find_kernel(first, entry ? entry : kernel, error);
    // An instance may be spelled with macros or other names for its types.
    if (!found && entry && source->form == WW_FORM_CUDA && strchr(entry, '<')) {
        char *function = strndup(entry, strcspn(entry, "<"));
        ww_error ignored;
        found = function ? ww_find_kernel(first, function, &ignored) : NULL;
        free(function);
    }
    if (!found) {
        ww_error_locate(error, source->options.paths[0], 0);
        return WW_NO_SUCH_KERNEL;
    }
    for (size_t i = 0; i < count; i++) {
        const ww_build *own =
            is_ready ? found
                     : counterpart(first, found, &module_for(source, &variants[i])->entries, error);
        if (!own || !(series[i] = series_for(source, own->entry, &variants[i], error))) {
            return WW_BUILD_FAILED;
        }
        if (series[i]->member_count > 0) {
            continue;
        }
        ww_error_set(error, "%s: the builds given are for sm_%d, which does not run on sm_%d",
                     source->options.paths[0], found->architecture, variants[i].architecture);
        if (i == 0) {
            const ww_error cause = *error;
            ww_error_set(error, "%.3000s; give its source or PTX, or another --gpu", cause.message);
            return WW_BUILD_FAILED;
        }
        if (!series[i]->has_warned) {
            ww_source_warn(source, "%s; they stand in for that GPU's", error->message);
        }
        series[i]->has_warned = true;
        series[i] = NULL;
    }
    return WW_ATTACHED;
}

ww_member *ww_series_free_build(const ww_series *series)
{
    if (!series->module) {
        return ww_series_nearest(series, INT_MAX);
    }
    for (size_t i = 1; i < series->member_count; i++) {
        if (series->members[i]->regs_cap == WW_UNSET) {
            return series->members[i];
        }
    }
    return series->members[0];
}

int ww_series_most_regs(const ww_series *series)
{
    return ww_series_nearest(series, INT_MAX)->build.regs;
}

ww_member *ww_series_nearest(const ww_series *series, int regs)
{
    ww_member *nearest = series->members[0];
    for (size_t i = 1; i < series->member_count; i++) {
        if (abs(series->members[i]->build.regs - regs) < abs(nearest->build.regs - regs)) {
            nearest = series->members[i];
        }
    }
    return nearest;
}

void ww_series_remove(ww_series *series, size_t index)
{
    ww_member *member = series->members[index];
    if (series->module) {
        ww_build_free(&member->build);
    }
    ww_code_free(&member->code);
    free(member);
    for (series->member_count--; index < series->member_count; index++) {
        series->members[index] = series->members[index + 1];
    }
}

void ww_series_free(ww_series *series)
{
    while (series->member_count > 0) {
        ww_series_remove(series, series->member_count - 1);
    }
    free(series->entry);
    free(series->kernel);
    free(series->declaration);
    free(series->lifted);
    free(series);
}
