// ncu's CSV. A raw page has a row for each launch and a column for each metric. A details page, a
// --metrics list and a summary have a row for each metric of each launch.
#include <stdlib.h>
#include <string.h>

#include "data/io/csv_row.h"
#include "data/profiles/reader.h"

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
    size_t name;         // these four are of a page with a row for each metric
    size_t unit;
    size_t value;
    size_t advice;
    bool expects_units;
    ww_record record;
    bool record_is_open;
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

static bool close_record(table *t)
{
    bool was_open = t->record_is_open;
    t->record_is_open = false;
    return !was_open || ww_reader_emit(t->reader, &t->record);
}

static void take_heading(table *t, size_t index)
{
    char *name = t->row.cells[index];
    const char *unit = ww_cut_bracketed_unit(name);
    ww_metric_use use;
    if (strcasecmp(name, "Metric Name") == 0) {
        t->name = index;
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
    t->kernel = t->first_metric = t->name = t->unit = t->value = t->advice = NO_COLUMN;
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
    return close_record(t);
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
    ww_record_restart(&t->record, line);
    t->record_is_open = true;
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        ww_record_put(&t->record, &c->use, ww_csv_cell(&t->row, c->index), line);
    }
}

static void check_width(table *t, size_t least_cells)
{
    const ww_input *input = &t->reader->input;
    if (!input->line_ended && (t->row.in_quote || t->row.count < least_cells)) {
        ww_record_cut_off(&t->record, input->line);
    } else if (t->row.filled > t->width) {
        ww_record_misaligned(&t->record, input->line);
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
    open_record(t);
    check_width(t, t->width);
    if (t->row.in_quote) {
        ww_record_cut_off(&t->record, t->reader->input.line);
    }
    return close_record(t);
}

static bool continues_launch(const table *t)
{
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        ww_metric metric = c->use.metric;
        if (metric >= M_FIRST_TEXT && t->record.held[metric] == c->use.rank + 1 &&
            c->index + 1 < t->row.count &&
            strcmp(t->row.cells[c->index], ww_record_text(&t->record, metric)) != 0) {
            return false;
        }
    }
    return t->record_is_open;
}

static bool take_metric_row(table *t)
{
    if (!is_row_of_table(t, t->name + 1)) {
        return true;
    }
    if (!continues_launch(t)) {
        if (!close_record(t)) {
            return false;
        }
        open_record(t);
    }
    ww_metric_use use;
    if (ww_find_metric(ww_csv_cell(&t->row, t->name), ww_csv_cell(&t->row, t->unit), false, &use)) {
        ww_record_put(&t->record, &use, ww_csv_cell(&t->row, t->value), t->reader->input.line);
    }
    const char *advice = ww_csv_cell(&t->row, t->advice);
    if (*advice) {
        ww_record_put_text(&t->record, M_ADVICE, advice, strlen(advice));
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

static bool take_line(void *state, char *line, size_t length)
{
    table *t = state;
    int delimiter = !t->delimiter || may_be_header(line) ? header_delimiter(line) : 0;
    t->delimiter = delimiter ? delimiter : t->delimiter;
    if (!ww_csv_row_split(&t->row, t->delimiter, line, length, &t->reader->input,
                          t->reader->error)) {
        return false;
    }
    if (delimiter) {
        return take_header(t);
    }
    return t->name == NO_COLUMN ? take_launch_row(t) : take_metric_row(t);
}

static bool read_table(ww_reader *reader, char *line, size_t length)
{
    table *t = calloc(1, sizeof *t);
    if (!t) {
        return ww_fail(reader->error, "out of memory");
    }
    t->reader = reader;
    bool succeeded = ww_csv_row_init(&t->row, reader->error) &&
                     ww_reader_take_lines(reader, line, length, take_line, t) && close_record(t);
    ww_record_free(&t->record);
    ww_csv_row_free(&t->row);
    free(t);
    return succeeded;
}

const ww_form ww_form_ncu_csv = {starts_at, read_table, true};
