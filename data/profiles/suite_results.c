#include "data/profiles/suite_results.h"

#include <errno.h>
#include <fts.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/io/ini_file.h"
#include "data/io/input.h"
#include "data/io/values.h"
#include "model/base/numbers.h"

#define AT(member) offsetof(ww_suite_point, member)

// What warpwise uses. Other keys are for people, and are passed over.
static const struct number_key {
    const char *section;
    const char *key;
    size_t offset;
    double least;
    double most;
} number_keys[] = {{"microbench", "time_us", AT(time_us), 1e-3, 1e10},
                   {"microbench", "clock_mhz", AT(clock_mhz), 10, 20000},
                   {"microbench build", "regs", AT(regs), 1, 1024},
                   {"microbench build", "blocks_per_sm", AT(blocks_per_sm), 0, 1024},
                   {"microbench trace", "last_arrival", AT(last_arrival), 1, 1024},
                   {"microbench dials", "operations", AT(operations), 1, 1e18},
                   {"microbench dials", "busy_cycles", AT(busy_cycles), 0, 1e9},
                   {"microbench dials", "warps", AT(warps), 1, 1024},
                   {"microbench dials", "connections", AT(connections), 1, 4096},
                   {"microbench dials", "task_us", AT(task_us), 1e-3, 1e10}};

static const char *const status_names[] = {[WW_SUITE_FAILED] = "failed",
                                           [WW_SUITE_CANNOT_LAUNCH] = "cannot_launch",
                                           [WW_SUITE_TIMED] = "ok"};

typedef struct point_reading {
    ww_suite_point *point;
    ww_scenario scenario; // what knobs address
    bool has_status;
} point_reading;

static bool is_key(const ww_ini_entry *entry, const char *section, const char *key)
{
    return strcmp(entry->section, section) == 0 && strcmp(entry->key, key) == 0;
}

static double *number_in(ww_suite_point *point, const struct number_key *key)
{
    return (double *)((char *)point + key->offset);
}

static bool take_number(const ww_ini_entry *entry, double least, double most, double *value,
                        ww_error *error)
{
    return ww_parse_quantity(entry->value, "", value, error) &&
           ((*value >= least && *value <= most) ||
            ww_fail(error, "%s must be from %g to %g", entry->key, least, most));
}

// "STREAM", then up to two earlier tasks.
static bool take_task(const char *text, ww_suite_point *point, ww_error *error)
{
    int numbers[3] = {WW_UNSET, WW_UNSET, WW_UNSET};
    bool is_fine = *text && point->task_count < WW_MAX_SUITE_TASKS;
    for (int i = 0; is_fine && *text; i++) {
        char *end = NULL;
        const long number = strtol(text, &end, 10);
        is_fine = i < 3 && end > text && number >= 0 && number < point->task_count + (i == 0);
        if (is_fine) {
            numbers[i] = (int)number;
        }
        text = end;
    }
    if (!is_fine) {
        return ww_fail(error, "a task is its stream and up to two earlier tasks, all from 0");
    }
    point->tasks = XRESIZEVEC(ww_suite_task, point->tasks, (size_t)point->task_count + 1);
    point->tasks[point->task_count++] = (ww_suite_task){numbers[0], {numbers[1], numbers[2]}};
    return true;
}

static bool take_knob(const ww_ini_entry *entry, point_reading *reading, ww_error *error)
{
    const ww_knob *knob = ww_knob_find(entry->key, error);
    if (!knob) {
        (void)snprintf(reading->point->unknown_knob, WW_SUITE_NAME_BYTES, "%s", entry->key);
        return true;
    }
    if (knob->group != WW_KNOBS_LAUNCH && knob->group != WW_KNOBS_HARDWARE) {
        return ww_fail(error, "a point cannot change the GPU; remove '%s'", entry->key);
    }
    double value = 0;
    if (!ww_parse_knob_value(knob, entry->value, &value, error)) {
        return false;
    }
    ww_knob_set(knob, &reading->scenario, value);
    return true;
}

static bool take_status(const char *text, point_reading *reading, ww_error *error)
{
    for (size_t status = 0; status < WW_LENGTH(status_names); status++) {
        if (strcmp(text, status_names[status]) == 0) {
            reading->point->status = (ww_suite_status)status;
            reading->has_status = true;
            return true;
        }
    }
    return ww_fail(error, "the status is ok, cannot_launch or failed, not '%s'", text);
}

static bool take_point_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    point_reading *reading = context;
    for (const struct number_key *key = number_keys; key < number_keys + WW_LENGTH(number_keys);
         key++) {
        if (is_key(entry, key->section, key->key)) {
            return take_number(entry, key->least, key->most, number_in(reading->point, key), error);
        }
    }
    if (is_key(entry, "microbench", "anchor")) {
        reading->point->is_anchor = strcmp(entry->value, "yes") == 0;
    } else if (is_key(entry, "microbench", "status")) {
        return take_status(entry->value, reading, error);
    } else if (is_key(entry, "microbench tasks", "task")) {
        return take_task(entry->value, reading->point, error);
    } else if (strcmp(entry->section, "microbench knobs") == 0) {
        return take_knob(entry, reading, error);
    }
    return true;
}

bool ww_read_suite_point(const char *path, const char *text, ww_suite_point *point, ww_error *error)
{
    *point = (ww_suite_point){.path = xstrdup(path)};
    for (size_t i = 0; i < WW_LENGTH(number_keys); i++) {
        *number_in(point, &number_keys[i]) = WW_UNKNOWN;
    }
    point_reading reading = {.point = point};
    ww_config_init(&reading.scenario.config);
    if (text ? !ww_read_ini_text(text, path, take_point_entry, &reading, error)
             : !ww_read_ini_file(path, take_point_entry, &reading, error)) {
        return false;
    }
    point->what_if = reading.scenario.config;
    const bool has_time =
        point->status != WW_SUITE_TIMED || ww_known(point->time_us * point->clock_mhz);
    const bool has_dials = point->task_count == 0 || ww_known(point->connections * point->task_us);
    return (reading.has_status && has_time && has_dials) ||
           ww_fail_at(error, path, 0,
                      "it is not a whole result; remove it, and the suite will measure it again");
}

void ww_suite_point_free(ww_suite_point *point)
{
    free(point->path);
    free(point->tasks);
}

static bool take_run_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    ww_suite *suite = context;
    if (is_key(entry, "microbench", "origin")) {
        suite->is_synthetic = strcmp(entry->value, "measured") != 0;
    } else if (is_key(entry, "microbench", "shrink")) {
        return take_number(entry, 1, 1e9, &suite->shrink, error);
    } else if (is_key(entry, "microbench", "format")) {
        double format = 0;
        return take_number(entry, 1, 1e9, &format, error) &&
               (format <= WW_SUITE_FORMAT ||
                ww_fail(error, "format %g is newer than this warpwise reads (%d); upgrade it",
                        format, WW_SUITE_FORMAT));
    }
    return true;
}

static bool read_run(const char *folder, ww_suite *suite, ww_error *error)
{
    const size_t length = strlen(folder);
    const char *slash = length > 0 && folder[length - 1] == '/' ? "" : "/";
    *suite = (ww_suite){.run_path = concat(folder, slash, "run.ini", NULL),
                        .gpu_path = concat(folder, slash, "gpu.ini", NULL),
                        .is_synthetic = true};
    if (access(suite->run_path, F_OK) != 0) {
        return ww_fail_at(
            error, folder, 0,
            "there is no run.ini here; give the folder that the microbenchmark suite wrote");
    }
    return ww_read_ini_file(suite->run_path, take_run_entry, suite, error) &&
           (suite->shrink > 0 ||
            ww_fail_at(error, suite->run_path, 0, "it has no [microbench] section with a shrink"));
}

bool ww_is_suite_folder(const char *folder)
{
    char *path = concat(folder, "/run.ini", NULL);
    ww_input input;
    ww_error unused;
    const bool is_open = ww_input_open(&input, path, path, &unused);
    const bool is_suite = is_open && strcasestr(input.buffer, "[microbench]");
    if (is_open) {
        ww_input_close(&input);
    }
    free(path);
    return is_suite;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

// FAMILY/KERNEL/POINT.ini, and not a hidden file that some systems put beside each.
static bool is_point(const FTSENT *entry, bool wants_calibration)
{
    const char *ending = strrchr(entry->fts_name, '.');
    return entry->fts_level == 3 && ending && strcmp(ending, ".ini") == 0 &&
           entry->fts_name[0] != '.' && entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
           wants_calibration ==
               (strcmp(entry->fts_parent->fts_parent->fts_name, "calibration") == 0);
}

static bool add_point(const FTSENT *entry, ww_suite *suite, ww_error *error)
{
    suite->points = XRESIZEVEC(ww_suite_point, suite->points, suite->count + 1);
    ww_suite_point *point = &suite->points[suite->count++];
    const bool is_read = ww_read_suite_point(entry->fts_path, NULL, point, error);
    const FTSENT *kernel = entry->fts_parent;
    (void)snprintf(point->family, sizeof point->family, "%s", kernel->fts_parent->fts_name);
    (void)snprintf(point->kernel, sizeof point->kernel, "%s", kernel->fts_name);
    (void)snprintf(point->name, sizeof point->name, "%.*s", entry->fts_namelen - 4,
                   entry->fts_name);
    return is_read;
}

bool ww_read_suite(const char *folder, bool wants_calibration, ww_suite *suite, ww_error *error)
{
    if (!read_run(folder, suite, error)) {
        return false;
    }
    char *roots[] = {xstrdup(folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    bool is_fine = walk || ww_fail_at(error, folder, 0, "cannot read it: %s", strerror(errno));
    for (const FTSENT *entry = NULL; is_fine && (entry = fts_read(walk));) {
        is_fine = !is_point(entry, wants_calibration) || add_point(entry, suite, error);
    }
    if (walk) {
        (void)fts_close(walk);
    }
    free(roots[0]);
    return is_fine;
}

void ww_suite_free(ww_suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        ww_suite_point_free(&suite->points[i]);
    }
    free(suite->points);
    free(suite->run_path);
    free(suite->gpu_path);
}

const char *ww_suite_caveat(const ww_suite *suite)
{
    if (suite->is_synthetic) {
        return "synthetic results, not measured on any GPU";
    }
    return suite->shrink > 1 ? "results of a trial with --shrink, too short to trust" : NULL;
}
