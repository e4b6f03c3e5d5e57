// One line of CSV, split by libcsv. Lines are split one by one, so that a stray quote in a
// program's own output cannot swallow the table.
#ifndef WW_DATA_IO_CSV_ROW_H
#define WW_DATA_IO_CSV_ROW_H

#include <csv.h>

#include "data/io/input.h"

enum { WW_MAX_COLUMNS = 1 << 15 };

typedef struct ww_csv_row {
    struct csv_parser parser;
    char **cells;  // without outer spaces; they overwrite the line
    size_t count;  // may pass WW_MAX_COLUMNS, where the rest are dropped
    size_t filled; // up to the last cell that holds something
    bool in_quote; // the line stops inside a quoted cell
    char *next;
} ww_csv_row;

bool ww_csv_row_init(ww_csv_row *row, ww_error *error);
void ww_csv_row_free(ww_csv_row *row);

// Fails on a row wider than the limit.
bool ww_csv_row_split(ww_csv_row *row, int delimiter, char *line, size_t length,
                      const ww_input *input, ww_error *error);

// "" past the end of the row.
static inline const char *ww_csv_cell(const ww_csv_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : "";
}

// The delimiter that follows a cell's text, past any quote and spaces, or 0.
int ww_csv_delimiter_at(const char *after_cell);

// Cuts "name [unit]", as the GUI writes it, and gives the unit or "".
const char *ww_cut_bracketed_unit(char *name);

// One cell of text, quoted where need be. Text that a spreadsheet would run as a formula gets an
// apostrophe before it.
void ww_csv_write_text(FILE *stream, const char *text);

#endif
