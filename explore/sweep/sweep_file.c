#include "explore/sweep/sweep_file.h"

#include <argz.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/files.h"
#include "data/io/ini_file.h"
#include "data/io/values.h"
#include "data/profiles/suites.h"
#include "model/base/nearest.h"

typedef struct reading {
    const char *path;
    int folder_length; // of the path, with its closing slash
    ww_study *study;
    ww_space *space;
    const ww_knob *set[WW_MAX_SETTINGS];
    int set_count;
} reading;

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool read_profile(reading *file, const char *value, ww_error *error)
{
    // The folder's own name is no pattern, whatever it holds.
    char pattern[2 * PATH_MAX];
    size_t used = 0;
    for (int i = 0; value[0] != '/' && i < file->folder_length && i < PATH_MAX / 2; i++) {
        pattern[used] = '\\';
        used += strchr("*?[\\", file->path[i]) != NULL;
        pattern[used++] = file->path[i];
    }
    snprintf(pattern + used, sizeof pattern - used, "%s", value);
    char path[PATH_MAX];
    ww_study *study = file->study;
    const bool is_file = ww_find_beside(file->path, value, path, sizeof path);
    if (is_file || ww_means_suite(value)) {
        return argz_add(&study->profiles, &study->profiles_bytes, is_file ? path : value) == 0 ||
               ww_fail(error, "out of memory");
    }
    glob_t found = {0};
    bool ok = glob(pattern, GLOB_NOSORT, NULL, &found) == 0 ||
              ww_fail(error,
                      "no file matches '%s'; give one path or pattern a line, relative to the "
                      "sweep file",
                      path);
    if (ok) {
        qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, by_bytes);
    }
    for (size_t i = 0; ok && i < found.gl_pathc; i++) {
        ok = argz_add(&study->profiles, &study->profiles_bytes, found.gl_pathv[i]) == 0 ||
             ww_fail(error, "out of memory");
    }
    globfree(&found);
    return ok;
}

static bool keep_once(char **place, const char *key, const char *value, ww_error *error)
{
    if (*place) {
        return ww_fail(error, "'%s' is given twice; keep one", key);
    }
    *place = strdup(value);
    return *place || ww_fail(error, "out of memory");
}

static bool read_version(const char *value, ww_error *error)
{
    double version = 0;
    return ww_parse_quantity(value, "", &version, error) &&
           (version == WW_SWEEP_FILE_VERSION ||
            ww_fail(error, "the file is of version %s and this warpwise reads version %d; %s",
                    value, WW_SWEEP_FILE_VERSION,
                    version > WW_SWEEP_FILE_VERSION ? "use a newer warpwise" : "write that"));
}

static bool read_option(ww_study *study, const char *key, const char *value, ww_error *error)
{
    static const char *const marks[] = {"auto", "point", "comma", NULL};
    static const ww_knob blind = {.name = "blind", .type = WW_KNOB_BOOL, .unit = "", .high = 1};
    static const ww_knob decimal = {
        .name = "decimal", .type = WW_KNOB_CHOICE, .unit = "", .high = 2, .choices = marks};
    const bool is_blind = strcmp(key, "blind") == 0;
    double choice = 0;
    if (!ww_parse_knob_value(is_blind ? &blind : &decimal, value, &choice, error)) {
        return false;
    }
    if (is_blind) {
        study->mode = choice != 0 ? WW_BLIND : WW_ANCHORED;
    } else {
        study->decimal_mark = (ww_decimal_mark)choice;
    }
    return true;
}

static bool read_source_option(const reading *file, const char *option, const char *value,
                               ww_error *error)
{
    char path[PATH_MAX];
    const bool is_path = strcmp(option, "source") == 0 || strcmp(option, "include") == 0;
    if (is_path && !ww_find_beside(file->path, value, path, sizeof path)) {
        return ww_fail(error, "there is no '%s'; give one path a line, relative to the sweep file",
                       path);
    }
    const ww_study *study = file->study;
    return !study->take_source_option ||
           study->take_source_option(study->source_context, option, is_path ? path : value, error);
}

static bool read_sweep_key(reading *file, const char *key, const char *value, ww_error *error)
{
    enum { VERSION, NAME, PROFILE, LAUNCH, KERNEL, BLIND, DECIMAL, WHERE, KEY_COUNT = WHERE + 9 };
    // Those after `where` are the options of real builds.
    static const char *const keys[KEY_COUNT] = {
        "version", "name",    "profile", "launch",     "kernel", "blind", "decimal", "where",
        "source",  "include", "define",  "nvcc-flags", "entry",  "macro", "args",    "trips"};
    ww_nearest nearest = ww_nearest_to(key);
    int found = 0;
    for (; found < KEY_COUNT && strcmp(keys[found], key) != 0; found++) {
        ww_nearest_offer(&nearest, keys[found]);
    }
    switch (found) {
    case VERSION:
        return read_version(value, error);
    case NAME:
        return keep_once(&file->study->name, key, value, error);
    case PROFILE:
        return read_profile(file, value, error);
    case LAUNCH:
        return keep_once(&file->study->launch, key, value, error);
    case KERNEL:
        return keep_once(&file->study->kernel, key, value, error);
    case BLIND:
    case DECIMAL:
        return read_option(file->study, key, value, error);
    case WHERE:
        return file->study->take_space_line
                   ? file->study->take_space_line(file->study->space_context, key, value, error)
                   : ww_space_where(file->space, value, error);
    case KEY_COUNT:
        return ww_fail(error,
                       "unknown key '%s' in [sweep]; the nearest is '%s', and knobs go under "
                       "[set] or [vary]",
                       key, nearest.name);
    default:
        return read_source_option(file, key, value, error);
    }
}

// "KNOB=VALUES", where each GPU that is a file beside the sweep file has its path. NULL for want
// of memory.
static char *assignment_of(const reading *file, const ww_knob *knob, const char *values)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream) {
        return NULL;
    }
    fprintf(stream, "%s=", knob->name);
    while (knob->type == WW_KNOB_GPU && *values) {
        char name[PATH_MAX] = "";
        char path[PATH_MAX];
        size_t length = strcspn(values, ",");
        const size_t skipped = length + strspn(values + length, ", \t");
        while (length > 0 && strchr(" \t", values[length - 1])) {
            length--;
        }
        snprintf(name, sizeof name, "%.*s", (int)length, values);
        values += skipped;
        fprintf(stream, "%s%s",
                strpbrk(name, "./") && ww_find_beside(file->path, name, path, sizeof path) ? path
                                                                                           : name,
                *values ? "," : "");
    }
    fputs(values, stream);
    fclose(stream);
    return text;
}

static bool pass_on_knob(const reading *file, const ww_ini_entry *entry, ww_error *error)
{
    const ww_knob knob = {.name = entry->typed_key,
                          .type = strcmp(entry->key, "gpu") == 0 ? WW_KNOB_GPU : WW_KNOB_REAL};
    char *assignment = assignment_of(file, &knob, entry->value);
    const bool ok = assignment ? file->study->take_space_line(file->study->space_context,
                                                              entry->section, assignment, error)
                               : ww_fail(error, "out of memory");
    free(assignment);
    return ok;
}

static bool read_knob(reading *file, const ww_ini_entry *entry, bool varies, ww_error *error)
{
    if (file->study->take_space_line) {
        return pass_on_knob(file, entry, error);
    }
    const ww_knob *knob = ww_knob_find(entry->key, error);
    if (!knob) {
        return false;
    }
    for (int i = 0; !varies && i < file->set_count; i++) {
        if (file->set[i] == knob) {
            return ww_fail(error, "%s is set twice; keep one, or list both under [vary]",
                           knob->name);
        }
    }
    char *assignment = assignment_of(file, knob, entry->value);
    const bool ok = assignment
                        ? (varies ? ww_space_vary : ww_space_set)(file->space, assignment, error)
                        : ww_fail(error, "out of memory");
    free(assignment);
    if (ok && !varies) {
        file->set[file->set_count++] = knob;
    }
    return ok;
}

static bool read_entry(const ww_ini_entry *entry, void *file, ww_error *error)
{
    const bool varies = strcmp(entry->section, "vary") == 0;
    const bool is_sweep = strcmp(entry->section, "sweep") == 0;
    if (!is_sweep && !varies && strcmp(entry->section, "set") != 0) {
        return ww_fail(error, "'%s' is under [%s]; a sweep file has [sweep], [set] and [vary]",
                       entry->key, entry->section);
    }
    if (!entry->value[0]) {
        return ww_fail(error, "'%s' has no value; give one or remove the line", entry->key);
    }
    return is_sweep ? read_sweep_key(file, entry->key, entry->value, error)
                    : read_knob(file, entry, varies, error);
}

bool ww_read_sweep_file(const char *path, ww_study *study, ww_space *space, ww_error *error)
{
    const char *slash = strrchr(path, '/');
    reading file = {.path = path,
                    .folder_length = slash ? (int)(slash - path) + 1 : 0,
                    .study = study,
                    .space = space};
    return ww_read_ini_file(path, read_entry, &file, error);
}

void ww_study_free(ww_study *study)
{
    free(study->name);
    free(study->launch);
    free(study->kernel);
    free(study->profiles);
    *study = (ww_study){0};
}
