#include "data/io/csv_row.h"

#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

bool ww_csv_row_init(ww_csv_row *row, ww_error *error)
{
    *row = (ww_csv_row){.cells = malloc(WW_MAX_COLUMNS * sizeof *row->cells)};
    csv_init(&row->parser, 0);
    csv_set_blk_size(&row->parser, 1 << 16);
    return row->cells || ww_fail(error, "out of memory");
}

void ww_csv_row_free(ww_csv_row *row)
{
    csv_free(&row->parser);
    free(row->cells);
}

// A cell and its zero never outgrow the text that libcsv has already passed.
static void take_cell(void *bytes, size_t length, void *context)
{
    ww_csv_row *row = context;
    const char *text = bytes;
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    if (row->count++ >= WW_MAX_COLUMNS) {
        return;
    }
    row->cells[row->count - 1] = row->next;
    if (length > 0) {
        memcpy(row->next, text, length);
        row->filled = row->count;
    }
    row->next[length] = '\0';
    row->next += length + 1;
}

static int is_blank(unsigned char c)
{
    return c == ' ';
}

bool ww_csv_row_split(ww_csv_row *row, int delimiter, char *line, size_t length,
                      const ww_input *input, ww_error *error)
{
    row->count = row->filled = 0;
    row->next = line;
    csv_set_delim(&row->parser, (unsigned char)delimiter);
    csv_set_space_func(&row->parser, delimiter == '\t' ? is_blank : NULL);
    csv_set_opts(&row->parser, 0);
    if (csv_parse(&row->parser, line, length, take_cell, NULL, row) != length) {
        return ww_fail(error, "out of memory");
    }
    csv_set_opts(&row->parser, CSV_STRICT | CSV_STRICT_FINI);
    row->in_quote = csv_fini(&row->parser, take_cell, NULL, row) != 0;
    if (row->in_quote) {
        csv_set_opts(&row->parser, 0);
        csv_fini(&row->parser, take_cell, NULL, row);
    }
    return row->count <= WW_MAX_COLUMNS ||
           ww_fail_at(error, input->name, input->line,
                      "more than the limit of %d columns; export fewer metrics or launches",
                      WW_MAX_COLUMNS);
}

int ww_csv_delimiter_at(const char *after_cell)
{
    after_cell += strspn(after_cell, "\" ");
    return strchr(",;\t|", *after_cell) ? (unsigned char)*after_cell : 0;
}

const char *ww_cut_bracketed_unit(char *name)
{
    size_t length = strlen(name);
    char *bracket = strrchr(name, '[');
    if (!bracket || bracket == name || bracket[-1] != ' ' || name[length - 1] != ']') {
        return "";
    }
    name[length - 1] = bracket[-1] = '\0';
    return bracket + 1;
}

void ww_csv_write_text(FILE *stream, const char *text)
{
    const char first = text[strspn(text, " \t\r\n")];
    char *cell = concat(first && strchr("=+-@", first) ? "'" : "", text, NULL);
    if (!text[0] || strpbrk(text, ",;\"\t\r\n ")) {
        csv_fwrite(stream, cell, strlen(cell));
    } else {
        fputs(cell, stream);
    }
    free(cell);
}
