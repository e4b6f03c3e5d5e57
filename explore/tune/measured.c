#include "explore/tune/measured.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/csv_row.h"

const int ww_shortlist_lengths[WW_SHORTLISTS] = {1, 4, 10};

enum { WORD_BYTES = 32 };

// Old caches mark a failure with this many milliseconds.
static const double failure_us = 1e20;

typedef struct reading {
    ww_problem *problem;
    ww_timings *measured;
    ww_error *error;
} reading;

// Releases the point.
static bool add_row(const reading *state, json_t *point, double time_us)
{
    ww_timings *measured = state->measured;
    const bool is_timed = time_us > 0 && time_us < failure_us;
    bool ok = true;
    if (is_timed && (measured->count & (measured->count - 1)) == 0) {
        double *grown = reallocarray(measured->times_us, 2 * measured->count + 1, sizeof *grown);
        measured->times_us = grown ? grown : measured->times_us;
        ok = grown || ww_fail(state->error, "out of memory");
    }
    if (ok && is_timed) {
        measured->times_us[measured->count++] = time_us;
        ok = ww_problem_list(state->problem, point, state->error);
    }
    measured->failed += !is_timed;
    json_decref(point);
    return ok;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Milliseconds where it is not named, and 0 where it is not known.
static double microseconds_in(const char *unit)
{
    static const struct {
        const char *names[3];
        double us;
    } units[] = {{{"ns", "nanoseconds", "nsec"}, 1e-3},
                 {{"us", "microseconds", "\xc2\xb5s"}, 1},
                 {{"ms", "milliseconds", ""}, 1e3},
                 {{"ms", "miliseconds", "msec"}, 1e3}, // as Kernel Tuner spells it
                 {{"s", "seconds", "sec"}, 1e6}};
    for (size_t i = 0; i < 3 * WW_LENGTH(units); i++) {
        if (strcasecmp(unit, units[i / 3].names[i % 3]) == 0) {
            return units[i / 3].us;
        }
    }
    return 0;
}

static bool read_cache(const reading *state, const json_t *document)
{
    const json_t *names = json_object_get(document, "tune_params_keys");
    bool ok = true;
    const char *key = NULL;
    const json_t *row = NULL;
    json_object_foreach(json_object_get(document, "cache"), key, row)
    {
        json_t *point = json_object();
        for (size_t i = 0; i < json_array_size(names); i++) {
            const char *name = json_string_value(json_array_get(names, i));
            json_object_set(point, name, json_object_get(row, name));
        }
        if (!(ok = add_row(state, point, 1e3 * json_number_value(json_object_get(row, "time"))))) {
            break;
        }
    }
    return ok;
}

static bool read_t4(const reading *state, const json_t *document)
{
    const json_t *metadata = json_object_get(document, "metadata");
    const json_t *results = json_object_get(document, "results");
    bool ok = !json_object_get(metadata, "predicted_by") ||
              ww_fail(state->error, "its times are predictions; give a tuner's measurements");
    for (size_t i = 0; ok && i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        const json_t *figures = json_object_get(result, "measurements");
        double time_us = 0;
        for (size_t k = 0; k < json_array_size(figures); k++) {
            const json_t *figure = json_array_get(figures, k);
            const char *unit = text_at(figure, "unit");
            if (strcasecmp(text_at(figure, "name"), "time") == 0 &&
                strcmp(text_at(result, "invalidity"), "correct") == 0) {
                time_us = json_number_value(json_object_get(figure, "value")) *
                          microseconds_in(*unit ? unit : text_at(metadata, "timeunit"));
            }
        }
        ok = add_row(state, json_incref(json_object_get(result, "configuration")), time_us);
    }
    return ok;
}

static bool read_ktt(const reading *state, const json_t *document)
{
    const double unit_us =
        microseconds_in(text_at(json_object_get(document, "Metadata"), "TimeUnit"));
    const json_t *results = json_object_get(document, "Results");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        const json_t *pairs = json_object_get(result, "Configuration");
        json_t *point = json_object();
        for (size_t k = 0; k < json_array_size(pairs); k++) {
            const json_t *pair = json_array_get(pairs, k);
            json_object_set(point, text_at(pair, "Name"), json_object_get(pair, "Value"));
        }
        const json_t *run = json_array_get(json_object_get(result, "ComputationResults"), 0);
        const bool is_valid = strcmp(text_at(result, "Status"), "Ok") == 0;
        ok = add_row(state, point,
                     is_valid * unit_us * json_number_value(json_object_get(run, "Duration")));
    }
    return ok;
}

static bool read_document(const reading *state, const char *path)
{
    json_t *document = ww_read_json(path, state->error);
    if (!document) {
        return false;
    }
    snprintf(state->measured->device, sizeof state->measured->device, "%s%s",
             text_at(document, "device_name"),
             text_at(json_object_get(document, "Metadata"), "Device"));
    if (*text_at(document, "kernel_name") && !state->problem->file) {
        state->problem->file = json_pack("{sO}", "entry", json_object_get(document, "kernel_name"));
    }
    const bool ok =
        json_object_get(document, "tune_params_keys") ? read_cache(state, document)
        : json_object_get(document, "results")        ? read_t4(state, document)
        : json_object_get(document, "Results")
            ? read_ktt(state, document)
            : ww_fail(state->error,
                      "it is no cache of Kernel Tuner's, and no results of KTT's or in T4");
    if (!ok) {
        ww_error_locate(state->error, path, 0);
    }
    json_decref(document);
    return ok;
}

typedef struct header {
    json_t *names; // null for a column that can be no macro
    size_t time_column;
    double unit_us; // 0 until the column is found
} header;

// Of a column named "time", "time_us" or "Time (ms)"; 0 for any other.
static double unit_of_column(const char *name)
{
    static const char marks[] = "_-/ ([";
    if (strncasecmp(name, "time", strlen("time")) != 0) {
        return 0;
    }
    name += strlen("time");
    const size_t gap = strspn(name, marks);
    char unit[WORD_BYTES];
    snprintf(unit, sizeof unit, "%.*s", (int)strcspn(name + gap, ")]"), name + gap);
    return *name && gap == 0 ? 0 : microseconds_in(unit);
}

// Leaves the unit at 0 for a row that is no header, such as a title.
static void read_header(const ww_csv_row *row, header *head)
{
    json_array_clear(head->names);
    for (size_t i = 0; row->filled > 1 && i < row->filled && i < WW_MAX_COLUMNS; i++) {
        const char *name = row->cells[i];
        const bool is_time = head->unit_us == 0 && unit_of_column(name) > 0;
        if (is_time) {
            head->time_column = i;
            head->unit_us = unit_of_column(name);
        }
        const char *macro = ww_macro_name(name) ? ww_macro_name(name) : name;
        ww_error ignored;
        json_array_append_new(head->names, !is_time && ww_check_macro_name(macro, &ignored)
                                               ? json_string(macro)
                                               : json_null());
    }
}

static bool read_cells(const reading *state, const ww_csv_row *row, const header *head,
                       int delimiter)
{
    if (row->count <= head->time_column || row->filled > json_array_size(head->names)) {
        return ww_fail(state->error, "this row has %zu cells, and the first has %zu", row->count,
                       json_array_size(head->names));
    }
    char *time = row->cells[head->time_column];
    char *comma = delimiter == ',' ? NULL : strchr(time, ',');
    if (comma) {
        *comma = '.';
    }
    char *end = NULL;
    const double number = strtod(time, &end);
    if (*end && (end != time || (unsigned char)*end > SCHAR_MAX || strpbrk(end, "0123456789"))) {
        return ww_fail(state->error,
                       "the time '%.100s' is no plain number; its unit goes in the "
                       "column's name",
                       time);
    }
    json_t *point = json_object();
    for (size_t i = 0; i < json_array_size(head->names); i++) {
        // A table with a gap in it comes back from pandas with 32.0 for 32.
        const char *cell = ww_csv_cell(row, i);
        const size_t digits = strspn(cell, "-0123456789");
        const size_t length = strcmp(cell + digits, ".0") == 0 ? digits : strlen(cell);
        json_object_set_new(point, json_string_value(json_array_get(head->names, i)),
                            json_stringn(cell, length));
    }
    return add_row(state, point, number * head->unit_us);
}

static bool read_table(const reading *state, ww_input *input)
{
    ww_csv_row row;
    if (!ww_csv_row_init(&row, state->error)) {
        return false;
    }
    header head = {.names = json_array()};
    int delimiter = 0;
    char *line = NULL;
    size_t length = 0;
    ww_input_status status = WW_INPUT_READ;
    bool ok = true;
    while (ok && (status = ww_input_line(input, &line, &length, state->error)) == WW_INPUT_READ) {
        if (!line[strspn(line, " \t,;")] || *line == '#') {
            continue;
        }
        if (head.unit_us == 0) {
            delimiter = strchr(line, '\t') ? '\t' : strchr(line, ';') ? ';' : ',';
        }
        ok = ww_csv_row_split(&row, delimiter, line, length, input, state->error);
        if (ok && head.unit_us == 0) {
            read_header(&row, &head);
        } else if (ok && !(ok = read_cells(state, &row, &head, delimiter))) {
            ww_error_locate(state->error, input->name, input->line);
        }
    }
    if (ok && status == WW_INPUT_END && head.unit_us == 0) {
        ok = ww_fail_at(state->error, input->name, 0,
                        "no row names the macros and a column time_us, time_ms or time");
    }
    json_decref(head.names);
    ww_csv_row_free(&row);
    return ok && status == WW_INPUT_END;
}

bool ww_read_timings(const char *path, ww_problem *problem, ww_timings *measured, ww_error *error)
{
    *measured = (ww_timings){0};
    const reading state = {problem, measured, error};
    ww_input input;
    bool ok = ww_input_open(&input, path, path, error);
    const char *start = ok ? input.buffer + input.start : "";
    const bool is_json = start[strspn(start, " \t\r\n")] == '{';
    problem->drops_unused = true;
    ok = ok && (is_json ? read_document(&state, path) : read_table(&state, &input));
    ww_input_close(&input);
    return ok && (measured->count > 0 || ww_fail_at(error, path, 0, "no point in it has a time"));
}

void ww_timings_free(ww_timings *measured)
{
    free(measured->times_us);
    *measured = (ww_timings){0};
}

double ww_measured_us(const ww_timings *measured, const ww_tuned *tuning,
                      const ww_tuned_point *tuned)
{
    return measured->times_us[tuning->variants.rows[tuned->trial->variant]];
}

// The mean of the least of `drawn` of the sorted times, drawn without replacement.
static double expected_least(const double *sorted, size_t count, size_t drawn)
{
    double mean = 0;
    double none_yet = 1;
    for (size_t i = 0; i < count && none_yet > 0; i++) {
        const double chance = ww_min((double)drawn / (double)(count - i), 1);
        mean += none_yet * chance * sorted[i];
        none_yet *= 1 - chance;
    }
    return mean;
}

static void score_losses(const double *by_rank, size_t ranked, double *all, size_t count,
                         ww_tuning_score *score)
{
    gsl_sort(all, 1, count);
    score->optimum_us = all[0];
    for (int i = 0; i < WW_SHORTLISTS; i++) {
        const size_t length = (size_t)ww_shortlist_lengths[i];
        const double least = gsl_stats_min(by_rank, 1, length < ranked ? length : ranked);
        score->loss_percent[i] = 100 * (least / all[0] - 1);
        score->random_loss_percent[i] = 100 * (expected_least(all, count, length) / all[0] - 1);
    }
}

bool ww_score_tuning(const ww_timings *measured, const ww_tuned *tuning, ww_tuning_score *score,
                     ww_error *error)
{
    const size_t count = tuning->predicted_count;
    const ww_variants *variants = &tuning->variants;
    double *predicted = count ? calloc(5 * count + variants->count, sizeof *predicted) : NULL;
    if (!predicted) {
        return ww_fail(error, count ? "out of memory" : "no point could be predicted");
    }
    double *times = predicted + count;
    double *errors = times + count;
    double *work = errors + count;
    double *all = work + 2 * count;
    for (size_t i = 0; i < count; i++) {
        predicted[i] = tuning->points[i].time_us;
        times[i] = ww_measured_us(measured, tuning, &tuning->points[i]);
        work[i] = predicted[i] / times[i];
        errors[i] = 100 * fabs(work[i] - 1);
    }
    score->median_ratio = gsl_stats_median(work, 1, count);
    score->mean_error_percent = gsl_stats_mean(errors, 1, count);
    score->median_error_percent = gsl_stats_median(errors, 1, count);
    score->rank_correlation =
        count >= 3 ? gsl_stats_spearman(predicted, 1, times, 1, count, work) : WW_UNKNOWN;
    for (size_t i = 0; i < variants->count; i++) {
        all[i] = measured->times_us[variants->rows[i]];
    }
    score_losses(times, count, all, variants->count, score);
    free(predicted);
    return true;
}
