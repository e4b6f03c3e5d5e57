// The GUI's export of its raw page: a row for each metric and a column for each launch.
#include <stdlib.h>
#include <string.h>

#include "data/io/csv_row.h"
#include "data/profiles/reader.h"

enum { MAX_LAUNCHES_ACROSS = 16000 }; // they are all held until the last row

typedef struct sheet {
    ww_reader *reader;
    ww_csv_row row;
    int delimiter;
    ww_record *records;
    size_t count;
} sheet;

// "ID,0" or "ID;0;1".
static int id_row_delimiter(const char *line)
{
    line += *line == '"';
    int delimiter = strncasecmp(line, "ID", 2) == 0 ? ww_csv_delimiter_at(line + 2) : 0;
    const char *ids = delimiter ? strchr(line, delimiter) : "";
    bool has_only_ids = strpbrk(ids, "0123456789") && !ids[strspn(ids, "0123456789\" ,;\t|")];
    return has_only_ids ? delimiter : 0;
}

static bool starts_at(const char *line)
{
    return id_row_delimiter(line) != 0;
}

static bool close_records(sheet *s, bool emit)
{
    for (size_t i = 0; i < s->count; i++) {
        emit = emit && ww_reader_emit(s->reader, &s->records[i]);
        ww_record_free(&s->records[i]);
    }
    free(s->records);
    s->records = NULL;
    s->count = 0;
    return emit;
}

static bool open_records(sheet *s)
{
    const ww_input *input = &s->reader->input;
    size_t count = s->row.filled - 1;
    if (count == 0 || count > MAX_LAUNCHES_ACROSS) {
        return ww_fail_at(s->reader->error, input->name, input->line,
                          "the GUI's export may hold 1 to %d launches; give the report itself",
                          MAX_LAUNCHES_ACROSS);
    }
    s->records = calloc(count, sizeof *s->records);
    if (!s->records) {
        return ww_fail(s->reader->error, "out of memory");
    }
    for (s->count = 0; s->count < count; s->count++) {
        s->records[s->count].line = input->line;
    }
    return true;
}

static void take_metric(sheet *s)
{
    const ww_input *input = &s->reader->input;
    const char *unit = ww_cut_bracketed_unit(s->row.cells[0]);
    ww_metric_use use;
    bool is_read = ww_find_metric(s->row.cells[0], unit, true, &use);
    bool is_cut = !input->line_ended && (s->row.in_quote || s->row.count <= s->count);
    for (size_t i = 0; i < s->count && (is_read || is_cut); i++) {
        if (is_cut) {
            ww_record_cut_off(&s->records[i], input->line);
        } else if (s->row.filled > s->count + 1 && use.metric < M_FIRST_TEXT) {
            ww_record_misaligned(&s->records[i], input->line);
        } else {
            ww_record_put(&s->records[i], &use, ww_csv_cell(&s->row, i + 1), input->line);
        }
    }
}

static bool take_line(void *state, char *line, size_t length)
{
    sheet *s = state;
    int delimiter = id_row_delimiter(line);
    s->delimiter = delimiter ? delimiter : s->delimiter;
    if (!ww_csv_row_split(&s->row, s->delimiter, line, length, &s->reader->input,
                          s->reader->error) ||
        (delimiter && !(close_records(s, true) && open_records(s)))) {
        return false;
    }
    if (s->row.filled > 0) {
        take_metric(s);
    }
    return true;
}

static bool read_sheet(ww_reader *reader, char *line, size_t length)
{
    sheet s = {.reader = reader};
    bool succeeded =
        close_records(&s, ww_csv_row_init(&s.row, reader->error) &&
                              ww_reader_take_lines(reader, line, length, take_line, &s));
    ww_csv_row_free(&s.row);
    return succeeded;
}

const ww_form ww_form_gui_csv = {starts_at, read_sheet, false};
