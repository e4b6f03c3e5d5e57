// ncu's CSV. A raw page has a row for each launch and a column for each metric. A details page, a
// --metrics list and a summary have a row for each metric of each launch.
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/csv_row.h"
#include "data/profiles/ncu/gathering.h"

#define NO_COLUMN SIZE_MAX

typedef struct column {
    size_t index;
    ww_metric_use use;
} column;

typedef struct table {
    ww_reader *reader;
    ww_csv_row row;
    int delimiter;
    size_t width;
    column columns[M_COUNT * WW_MAX_METRIC_NAMES]; // those that are read
    size_t column_count;
    size_t kernel;
    size_t first_metric; // of a raw page
    size_t name;         // these five are of a page with a row for each metric
    size_t section;
    size_t unit;
    size_t value;
    size_t advice;
    bool expects_units;
    json_t *early_rows; // of a raw page whose units were sorted to its end: [text, line, ended]
    ww_gathering gathering;
    ww_record *record;    // of the last row, or NULL
    ww_record own_record; // of a raw page, whose launches need no gathering
} table;

static int header_delimiter(const char *line)
{
    static const char *const headings[] = {"Kernel Name", "Function Name", "Demangled Name"};
    for (size_t i = 0; i < WW_LENGTH(headings); i++) {
        const char *heading = strcasestr(line, headings[i]);
        const char *rest = heading ? heading + strlen(headings[i]) : "";
        if (ww_csv_delimiter_at(rest) && (strcasestr(line, "Metric Name") || strstr(line, "__"))) {
            return ww_csv_delimiter_at(rest);
        }
    }
    return 0;
}

static bool starts_at(const char *line)
{
    return header_delimiter(line) != 0;
}

static void take_heading(table *t, size_t index)
{
    char *name = t->row.cells[index];
    const char *unit = ww_cut_bracketed_unit(name);
    ww_metric_use use;
    if (strcasecmp(name, "Metric Name") == 0) {
        t->name = index;
    } else if (strcasecmp(name, "Section Name") == 0) {
        t->section = index;
    } else if (strcasecmp(name, "Metric Unit") == 0) {
        t->unit = index;
    } else if (strcasecmp(name, "Metric Value") == 0 || strcasecmp(name, "Average") == 0) {
        t->value = index;
    } else if (t->first_metric == NO_COLUMN && strstr(name, "__")) {
        t->first_metric = index;
    }
    if (!ww_find_metric(name, unit, true, &use) || t->column_count == WW_LENGTH(t->columns)) {
        return;
    }
    if (use.metric == M_ADVICE) {
        t->advice = index;
        return;
    }
    t->kernel = use.metric == M_KERNEL && t->kernel == NO_COLUMN ? index : t->kernel;
    t->columns[t->column_count++] = (column){index, use};
}

static bool take_header(table *t)
{
    t->kernel = t->first_metric = t->name = t->section = t->unit = t->value = t->advice = NO_COLUMN;
    t->column_count = 0;
    t->width = t->row.count;
    for (size_t index = 0; index < t->width; index++) {
        take_heading(t, index);
    }
    t->expects_units = t->name == NO_COLUMN;
    if (t->name != NO_COLUMN && t->value == NO_COLUMN) {
        return ww_fail_at(t->reader->error, t->reader->input.name, t->reader->input.line,
                          "the header has no \"Metric Value\" column; export the profile again");
    }
    return true;
}

static bool lacks_units(const table *t)
{
    bool lacks = false;
    for (size_t i = 0; t->expects_units && i < t->column_count; i++) {
        lacks |= t->columns[i].use.metric < M_FIRST_TEXT && !ww_known(t->columns[i].use.scale);
    }
    return lacks;
}

static void take_units(table *t)
{
    for (column *c = t->columns; c < t->columns + t->column_count; c++) {
        const char *unit = ww_csv_cell(&t->row, c->index);
        if (*unit) {
            ww_find_metric(ww_metrics[c->use.metric].names[c->use.rank], unit, true, &c->use);
        }
    }
}

static void open_record(table *t)
{
    long line = t->reader->input.line;
    ww_record_restart(t->record, line);
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        ww_record_put(t->record, &c->use, ww_csv_cell(&t->row, c->index), line);
    }
}

static void check_width(table *t, size_t least_cells)
{
    const ww_input *input = &t->reader->input;
    if (!input->line_ended && (t->row.in_quote || t->row.count < least_cells)) {
        ww_record_cut_off(t->record, input->line);
    } else if (t->row.filled > t->width) {
        ww_record_misaligned(t->record, input->line);
    }
}

// The last row of a cut-off file counts, however little is left of it.
static bool is_row_of_table(const table *t, size_t least_cells)
{
    if (!t->reader->input.line_ended && t->row.in_quote) {
        return true;
    }
    return *ww_csv_cell(&t->row, t->kernel) &&
           (t->row.count >= least_cells || !t->reader->input.line_ended);
}

static bool take_launch_row(table *t)
{
    if (!is_row_of_table(t, t->first_metric + 1)) {
        if (t->expects_units && t->row.count > t->first_metric) {
            take_units(t);
        }
        return true;
    }
    t->expects_units = false;
    t->record = &t->own_record;
    open_record(t);
    check_width(t, t->width);
    if (t->row.in_quote) {
        ww_record_cut_off(t->record, t->reader->input.line);
    }
    return ww_reader_emit(t->reader, t->record);
}

static bool continues_launch(const table *t)
{
    const size_t whole_cells = t->row.count - !t->reader->input.line_ended;
    for (const column *c = t->columns; t->record && c < t->columns + t->column_count; c++) {
        ww_metric metric = c->use.metric;
        if (metric >= M_FIRST_TEXT && t->record->held[metric] == c->use.rank + 1 &&
            c->index < whole_cells &&
            strcmp(t->row.cells[c->index], ww_record_text(t->record, metric)) != 0) {
            return false;
        }
    }
    return t->record != NULL;
}

static bool change_launch(table *t)
{
    ww_text identity = {0};
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        const char *cell = c->use.metric >= M_FIRST_TEXT ? ww_csv_cell(&t->row, c->index) : "";
        ww_text_append(&identity, cell, strlen(cell));
        ww_text_append(&identity, "\n", 1);
    }
    const char *name = ww_csv_cell(&t->row, t->name);
    char *metric =
        concat(name, ww_csv_cell(&t->row, t->unit), ww_csv_cell(&t->row, t->section), NULL);
    bool is_new = false;
    t->record = ww_gather(&t->gathering, identity.bytes, *name ? metric : "", &is_new);
    free(metric);
    free(identity.bytes);
    if (t->record && is_new) {
        open_record(t);
    }
    return t->record != NULL;
}

static bool take_metric_row(table *t)
{
    if (!is_row_of_table(t, t->name + 1)) {
        return true;
    }
    if (!continues_launch(t) && !change_launch(t)) {
        return false;
    }
    ww_metric_use use;
    if (ww_find_metric(ww_csv_cell(&t->row, t->name), ww_csv_cell(&t->row, t->unit), false, &use)) {
        ww_record_put(t->record, &use, ww_csv_cell(&t->row, t->value), t->reader->input.line);
    }
    const char *advice = ww_csv_cell(&t->row, t->advice);
    if (*advice) {
        ww_record_put_text(t->record, M_ADVICE, advice, strlen(advice));
    }
    check_width(t, t->value + 1);
    return true;
}

// Joined files and several processes repeat the header, perhaps with other columns.
static bool may_be_header(const char *line)
{
    char first = line[*line == '"'];
    return first < '0' || first > '9';
}

static bool split(table *t, char *line, size_t length)
{
    return ww_csv_row_split(&t->row, t->delimiter, line, length, &t->reader->input,
                            t->reader->error);
}

// Each is read as if the input stood at its line.
static bool take_early_rows(table *t)
{
    ww_input *input = &t->reader->input;
    const ww_input now = *input;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(t->early_rows); i++) {
        const json_t *row = json_array_get(t->early_rows, i);
        char *text = xstrdup(json_string_value(json_array_get(row, 0)));
        input->line = (long)json_integer_value(json_array_get(row, 1));
        input->line_ended = json_is_true(json_array_get(row, 2));
        ok = split(t, text, strlen(text)) && take_launch_row(t);
        free(text);
    }
    json_array_clear(t->early_rows);
    *input = now;
    return ok;
}

static bool end_table(table *t, bool keep)
{
    keep = keep && take_early_rows(t);
    t->record = NULL;
    return ww_gathering_end(&t->gathering, keep);
}

static bool take_row_before_units(table *t, char *line, size_t length)
{
    const ww_input *input = &t->reader->input;
    json_t *row =
        json_pack("[oIb]", json_string_nocheck(line), (json_int_t)input->line, input->line_ended);
    const bool ok = split(t, line, length);
    if (ok && is_row_of_table(t, t->first_metric + 1)) {
        return json_array_append_new(t->early_rows, row) == 0;
    }
    json_decref(row);
    const bool is_units = t->row.filled > t->first_metric;
    if (ok && is_units) {
        take_units(t);
        t->expects_units = false;
    }
    return ok && (!is_units || take_early_rows(t));
}

static bool take_line(void *state, char *line, size_t length)
{
    table *t = state;
    int delimiter = !t->delimiter || may_be_header(line) ? header_delimiter(line) : 0;
    if (delimiter) {
        const bool ok = end_table(t, true);
        t->delimiter = delimiter;
        return ok && split(t, line, length) && take_header(t);
    }
    if (lacks_units(t)) {
        return take_row_before_units(t, line, length);
    }
    return split(t, line, length) &&
           (t->name == NO_COLUMN ? take_launch_row(t) : take_metric_row(t));
}

static bool read_table(ww_reader *reader, char *line, size_t length)
{
    table *t = calloc(1, sizeof *t);
    if (!t) {
        return ww_fail(reader->error, "out of memory");
    }
    t->reader = t->gathering.reader = reader;
    t->early_rows = json_array();
    const bool succeeded =
        end_table(t, ww_csv_row_init(&t->row, reader->error) &&
                         ww_reader_take_lines(reader, line, length, take_line, t));
    json_decref(t->early_rows);
    ww_record_free(&t->own_record);
    ww_csv_row_free(&t->row);
    free(t);
    return succeeded;
}

const ww_form ww_form_ncu_csv = {starts_at, read_table, true};
