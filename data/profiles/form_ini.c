// The INI profile, written by hand or by 'warpwise import'. Each further [kernel] section starts
// another launch.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/files.h"
#include "data/io/ini_file.h"
#include "data/profiles/gpu_resolve.h"
#include "data/profiles/ini_segments.h"
#include "data/profiles/ini_values.h"
#include "data/profiles/reader.h"
#include "model/base/nearest.h"

enum { MAX_INI_BYTES = 128 << 20 };

// The sections that hold counts: totals, totals that came from a rate, and counts for each warp.
static const char *const count_sections[] = {"counts", "counts_from_time", "per_warp"};

// Each instruction is of exactly one of these kinds.
static const ww_count kinds[] = {WW_FP32,
                                 WW_FP16,
                                 WW_FP64,
                                 WW_INTEGER,
                                 WW_INTEGER_MULTIPLIES,
                                 WW_SPECIAL,
                                 WW_UNIFORM,
                                 WW_TENSOR,
                                 WW_BRANCHES,
                                 WW_BARRIERS,
                                 WW_ASYNC_WAITS,
                                 WW_FENCES,
                                 WW_SHUFFLES,
                                 WW_CONSTANT_LOADS,
                                 WW_GLOBAL_LOADS,
                                 WW_GLOBAL_STORES,
                                 WW_GLOBAL_ATOMICS,
                                 WW_GLOBAL_REDUCTIONS,
                                 WW_LOCAL_LOADS,
                                 WW_LOCAL_STORES,
                                 WW_SHARED_LOADS,
                                 WW_SHARED_STORES,
                                 WW_SHARED_ATOMICS,
                                 WW_ASYNC_COPIES,
                                 WW_BULK_COPIES,
                                 WW_TEXTURES};

typedef struct draft {
    ww_profile profile;
    long first_line;
    long line_of[WW_MAX_INI_FIELDS];
    bool is_per_warp[WW_COUNT_KINDS];
    long per_warp_line;
    long device_line;
    long phase_line;
    long segment_line;
    bool has_kernel_section;
    bool has_left_kernel_section;
} draft;

typedef struct ini_profile {
    ww_reader *reader;
    ww_text text;
    ww_field fields[WW_MAX_INI_FIELDS];
    size_t field_count;
    size_t last_field;
    draft launch;
    bool stopped_between_launches; // the reader's error is then whole
} ini_profile;

static bool starts_at(const char *line)
{
    static const char *const sections[] = {"kernel",   "device", "launch",  "counts",
                                           "per_warp", "hints",  "measured"};
    line += strspn(line, " \t");
    const char *name = *line == '[' ? line + 1 + strspn(line + 1, " ") : "";
    for (size_t i = 0; i < WW_LENGTH(sections); i++) {
        size_t length = strlen(sections[i]);
        const char *end = strncasecmp(name, sections[i], length) == 0 ? name + length : "";
        end += strspn(end, " ");
        // A program's own log may say "[kernel] done".
        if (*end == ']' && strchr("#;", end[1 + strspn(end + 1, " \t")])) {
            return true;
        }
    }
    return false;
}

static void start_draft(draft *d)
{
    *d = (draft){0};
    ww_profile_init(&d->profile);
    ww_start_ini_segments(&d->profile.segments);
    for (int i = 0; i < WW_MAX_PHASES; i++) {
        d->profile.hints.phases[i] = (ww_phase){WW_UNKNOWN, WW_UNSET, WW_UNSET};
    }
}

// A phase keeps the launch's registers and shared memory unless it says otherwise.
static bool finish_phases(ww_profile *profile, ww_error *error)
{
    ww_hints *hints = &profile->hints;
    const ww_launch *launch = &profile->launch;
    double total = 0;
    for (int i = 0; i < WW_MAX_PHASES; i++) {
        ww_phase phase = hints->phases[i];
        hints->phases[i] = (ww_phase){0};
        if (!ww_known(phase.time_share) && phase.regs == WW_UNSET && phase.smem_bytes == WW_UNSET) {
            continue;
        }
        if (!ww_known(phase.time_share)) {
            return ww_fail(error, "[phase %d] has no time_share; add it", i + 1);
        }
        int smem =
            ww_max_int(launch->smem_static_bytes, 0) + ww_max_int(launch->smem_dynamic_bytes, 0);
        phase.regs = phase.regs == WW_UNSET ? launch->regs : phase.regs;
        phase.smem_bytes = phase.smem_bytes == WW_UNSET ? smem : phase.smem_bytes;
        hints->phases[hints->phase_count++] = phase;
        total += phase.time_share;
    }
    return hints->phase_count == 0 || fabs(total - 1) <= 0.015 ||
           ww_fail(error, "the phases' time shares add up to %g; make them add up to 1", total);
}

// Without a total, the kinds that are listed are all there is.
static bool finish_per_warp(draft *d, int warp_size, ww_error *error)
{
    double *count = d->profile.count;
    const ww_launch *launch = &d->profile.launch;
    double warps = (double)launch->grid_blocks * ww_divide_up(launch->block_threads, warp_size);
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        count[kind] *= d->is_per_warp[kind] ? warps : 1;
    }
    double listed = 0;
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        listed += ww_or(count[kinds[i]], 0);
    }
    if (!ww_known(count[WW_INSTRUCTIONS]) && listed > 0) {
        count[WW_INSTRUCTIONS] = listed;
        for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
            count[kinds[i]] = ww_or(count[kinds[i]], 0);
        }
    }
    return !(listed > 1.001 * count[WW_INSTRUCTIONS]) ||
           ww_fail(error,
                   "the kinds of instruction add up to %g a warp, but instructions is %g; raise it "
                   "or leave it out",
                   listed / warps, count[WW_INSTRUCTIONS] / warps);
}

static const char *what_is_lacking(const draft *d)
{
    const ww_profile *profile = &d->profile;
    bool has_work = d->per_warp_line || ww_known(profile->measured.time_us) ||
                    ww_known(profile->count[WW_INSTRUCTIONS]) ||
                    ww_known(profile->count[WW_THREAD_INTEGER]);
    if (!*profile->device.name && profile->device.cc_major == WW_UNSET) {
        return "a GPU; add 'name = h100' or another of 'warpwise gpus' under [device], or give "
               "--gpu";
    }
    if (profile->launch.block_threads == WW_UNSET) {
        return "a block size; add 'block = THREADS' under [launch]";
    }
    if (profile->launch.grid_blocks == WW_UNSET) {
        return "a grid size; add 'grid = BLOCKS' under [launch]";
    }
    if (profile->launch.regs == WW_UNSET) {
        return "a register count; add 'regs = N' under [launch]";
    }
    return has_work
               ? NULL
               : "work; add instructions under [per_warp] or [counts], or time_us under [measured]";
}

static bool finish_draft(draft *d, const char *file_name, ww_error *error)
{
    ww_profile *profile = &d->profile;
    if (!finish_phases(profile, error)) {
        ww_error_locate(error, file_name, d->phase_line);
        return false;
    }
    if (!ww_finish_ini_segments(&profile->segments, error)) {
        ww_error_locate(error, file_name, d->segment_line);
        return false;
    }
    const char *lacking = what_is_lacking(d);
    if (lacking && !profile->problem) {
        ww_error_set(error, "the launch lacks %s", lacking);
        ww_error_locate(error, file_name, d->first_line);
        profile->problem = strdup(error->message);
        return profile->problem || ww_fail(error, "out of memory");
    }
    // The GPU may be named by a profile, even this one, of which only the device is then wanted.
    static _Thread_local bool is_finding_gpu;
    bool needs_gpu = d->per_warp_line || profile->device.cc_major == WW_UNSET;
    if (profile->problem || !needs_gpu || is_finding_gpu) {
        return true;
    }
    ww_gpu gpu;
    is_finding_gpu = true;
    bool has_gpu = ww_gpu_of_device(&profile->device, &gpu, error);
    is_finding_gpu = false;
    if (!has_gpu || (d->per_warp_line && !finish_per_warp(d, gpu.warp_size, error))) {
        ww_error_locate(error, file_name, has_gpu ? d->per_warp_line : d->device_line);
        return false;
    }
    return true;
}

// A GPU file is looked for beside the profile first, then from the working folder.
static void find_gpu_file(const char *profile_path, ww_device *device)
{
    char beside[sizeof device->name];
    if (strpbrk(device->name, "./") &&
        ww_find_beside(profile_path, device->name, beside, sizeof beside) &&
        ww_is_regular_file(beside)) {
        memcpy(device->name, beside, strlen(beside) + 1);
    }
}

static bool emit(ini_profile *ini)
{
    ww_reader *reader = ini->reader;
    ww_profile *profile = &ini->launch.profile;
    if (!*profile->id) {
        snprintf(profile->id, sizeof profile->id, "%ld", reader->launches);
    }
    reader->launches++;
    find_gpu_file(reader->input.name, &profile->device);
    ww_reader_assume_gpu(reader, profile);
    profile->kernel = profile->kernel ? profile->kernel : strdup("kernel");
    bool accepted = (profile->kernel || ww_fail(reader->error, "out of memory")) &&
                    finish_draft(&ini->launch, reader->input.name, reader->error) &&
                    ww_reader_visit(reader, profile, reader->launches - 1);
    ww_profile_free(profile);
    start_draft(&ini->launch);
    return accepted;
}

static bool fail_as_unknown(const ini_profile *ini, const char *section, const ww_ini_entry *entry,
                            ww_error *error)
{
    ww_nearest key = ww_nearest_to(entry->key);
    ww_nearest nearest_section = ww_nearest_to(section);
    const char *home = NULL;
    for (const ww_field *field = ini->fields; field < ini->fields + ini->field_count; field++) {
        ww_nearest_offer(&nearest_section, field->section);
        if (strcmp(field->section, section) == 0) {
            ww_nearest_offer(&key, field->key);
        }
        home = !home && strcmp(field->key, entry->key) == 0 ? field->section : home;
    }
    for (size_t i = 0; i < WW_LENGTH(count_sections); i++) {
        ww_nearest_offer(&nearest_section, count_sections[i]);
    }
    if (!*key.name && *section) {
        return ww_fail(error, "a profile has no section [%s]; the nearest is [%s]", section,
                       nearest_section.name);
    }
    if (home) {
        return ww_fail(error, "'%s' is out of place; move it under [%s]", entry->key, home);
    }
    return ww_fail(error, "[%s] has no key '%s'; the nearest is '%s'", entry->section, entry->key,
                   key.name);
}

static void note_field(draft *d, const ww_field *field, const ww_ini_entry *entry)
{
    d->first_line = d->first_line ? d->first_line : entry->line;
    if (strcmp(field->section, "counts") == 0) {
        ww_count kind = ww_count_of_field(field);
        d->profile.count_from_time[kind] = strcmp(entry->section, "counts_from_time") == 0;
        d->is_per_warp[kind] = strcmp(entry->section, "per_warp") == 0;
        d->per_warp_line =
            d->is_per_warp[kind] && !d->per_warp_line ? entry->line : d->per_warp_line;
    } else if (strncmp(field->section, "phase", 5) == 0) {
        d->phase_line = entry->line;
    } else if (strncmp(field->section, "segment", strlen("segment")) == 0) {
        d->segment_line = entry->line;
    } else if (field->offset == offsetof(ww_profile, device.name) || !d->device_line) {
        d->device_line = entry->line;
    }
}

// An imported file has its keys in the table's order, so the search starts at the last one found.
static size_t find_field(ini_profile *ini, const char *section, const char *key)
{
    for (size_t step = 0; step < ini->field_count; step++) {
        size_t i = (ini->last_field + step) % ini->field_count;
        if (strcmp(ini->fields[i].key, key) == 0 && strcmp(ini->fields[i].section, section) == 0) {
            return ini->last_field = i;
        }
    }
    return ini->field_count;
}

static bool take_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    ini_profile *ini = context;
    draft *d = &ini->launch;
    if (strncmp(entry->section, "microbench", 10) == 0) { // see data/profiles/suite_results.h
        return true;
    }
    bool in_kernel = strcmp(entry->section, "kernel") == 0;
    if (in_kernel && d->has_left_kernel_section && !emit(ini)) {
        ini->stopped_between_launches = true;
        return ww_fail(error, "stopped");
    }
    d->has_kernel_section |= in_kernel;
    d->has_left_kernel_section = d->has_kernel_section && !in_kernel;

    const char *section = entry->section;
    for (size_t i = 0; i < WW_LENGTH(count_sections); i++) {
        section = strcmp(section, count_sections[i]) == 0 ? "counts" : section;
    }
    size_t i = find_field(ini, section, entry->key);
    if (i == ini->field_count) {
        return fail_as_unknown(ini, section, entry, error);
    }
    if (d->line_of[i]) {
        return ww_fail(error, "'%s' was already given on line %ld; remove one of them", entry->key,
                       d->line_of[i]);
    }
    d->line_of[i] = entry->line;
    note_field(d, &ini->fields[i], entry);
    if (!ww_set_ini_field(&ini->fields[i], entry->value, &d->profile, error)) {
        ww_error_locate(error, entry->key, 0);
        return false;
    }
    return true;
}

static bool keep_line(void *state, char *line, size_t length)
{
    ini_profile *ini = state;
    const ww_input *input = &ini->reader->input;
    if (ini->text.length + length > MAX_INI_BYTES) {
        return ww_fail_at(ini->reader->error, input->name, input->line,
                          "an INI profile may have %d MiB; split it, or give ncu's CSV",
                          MAX_INI_BYTES >> 20);
    }
    return (ww_text_append(&ini->text, line, length) && ww_text_append(&ini->text, "\n", 1)) ||
           ww_fail(ini->reader->error, "out of memory");
}

static bool parse(ini_profile *ini)
{
    ww_error error;
    if (!ww_read_ini_text(ini->text.bytes, ini->reader->input.name, take_entry, ini, &error)) {
        if (!ini->stopped_between_launches) {
            *ini->reader->error = error;
        }
        return false;
    }
    return !ini->launch.first_line || emit(ini);
}

// What the shell wrote, by `warpwise import > FILE`, may have met a full disk.
static void warn_if_cut(const ini_profile *ini)
{
    const ww_reader *reader = ini->reader;
    if (reader->options.warn && !reader->input.line_ended &&
        strstr(ini->text.bytes, "`warpwise import`")) {
        ww_error warning;
        ww_error_set(&warning, "the last line has no end, so the file may be cut off; import it "
                               "again, or if it is whole, end the line");
        ww_error_locate(&warning, reader->input.name, reader->input.line);
        reader->options.warn(warning.message, reader->options.warn_context);
    }
}

static bool read_ini(ww_reader *reader, char *line, size_t length)
{
    ini_profile ini = {.reader = reader, .text = reader->preamble};
    reader->preamble = (ww_text){0};
    ini.field_count = ww_list_ini_fields(ini.fields);
    start_draft(&ini.launch);
    bool succeeded = ww_reader_take_lines(reader, line, length, keep_line, &ini) && parse(&ini);
    if (succeeded) {
        warn_if_cut(&ini);
    }
    ww_profile_free(&ini.launch.profile);
    free(ini.text.bytes);
    return succeeded;
}

const ww_form ww_form_ini = {starts_at, read_ini, false};
