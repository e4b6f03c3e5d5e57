// ncu's text: details and raw pages, --metrics lists and per-kernel summaries. Rows are split at
// words, not at columns, so text that was pasted or indented anew reads the same.
#include <ctype.h>
#include <string.h>

#include "data/profiles/reader.h"

#define BLANKS " \t"

typedef struct page {
    ww_reader *reader;
    ww_record record;
    bool record_is_open;
    bool is_summary;          // rows end in a minimum, a maximum and an average
    size_t ruler_width;       // of the last row of dashes
    long indented_ruler_line; // or -1; dashes at the margin just below it are its wrapped end
    bool in_advice;
    ww_metric wrapped; // a text value that may go on below, or M_COUNT
} page;

static const char *digit_after(const char *line, const char *words)
{
    const char *at = strstr(line, words);
    return at && isdigit((unsigned char)at[strlen(words)]) ? at + strlen(words) : NULL;
}

// "NAME (GRID)x(BLOCK), Context 1, Stream 7, Device 0, CC 8.6", or "NAME, DATE, Context 1, Stream
// 7" from older versions. A summary has "Invocations 3" or "3 invocations" and no context.
static bool starts_at(const char *line)
{
    const char *context = digit_after(line, ", Context ");
    const char *device = context ? NULL : digit_after(line, ", Device ");
    return context ? digit_after(context, ", Stream ") != NULL
                   : device && strcasestr(device, " invocations");
}

static void put_heading(page *p, ww_metric metric, const char *text, const char *stops)
{
    if (text) {
        ww_record_put_text(&p->record, metric, text, strcspn(text, stops));
    }
}

// Takes the shapes, and gives where the kernel's name ends.
static const char *take_shapes(page *p, const char *line)
{
    const char *between = strstr(line, ")x(");
    const char *grid = between ? memrchr(line, '(', (size_t)(between - line)) : NULL;
    if (grid) {
        put_heading(p, M_GRID_SHAPE, grid, ")");
        put_heading(p, M_BLOCK_SHAPE, between + 2, ")");
        return grid > line && grid[-1] == ' ' ? grid - 1 : grid;
    }
    static const char *const ends[] = {", Block Size ", ", Context ", ", Device "};
    const char *end = NULL;
    for (size_t i = 0; i < WW_LENGTH(ends) && !end; i++) {
        end = strstr(line, ends[i]);
    }
    const size_t date_bytes = strlen(", 2021-Jan-01 12:00:00");
    bool has_date = end - line > (long)date_bytes && strncmp(end - date_bytes, ", 20", 4) == 0;
    return has_date ? end - date_bytes : end;
}

static bool close_record(page *p)
{
    bool was_open = p->record_is_open;
    p->record_is_open = false;
    return !was_open || ww_reader_emit(p->reader, &p->record);
}

static void open_record(page *p, const char *line)
{
    ww_record_restart(&p->record, p->reader->input.line);
    p->record_is_open = true;
    p->in_advice = false;
    p->wrapped = M_COUNT;
    const char *name_end = take_shapes(p, line);
    ww_record_put_text(&p->record, M_KERNEL, line, (size_t)(name_end - line));
    put_heading(p, M_CC, digit_after(name_end, ", CC "), ", ");
    const char *invocations = strcasestr(name_end, " invocations");
    p->is_summary = invocations != NULL;
    if (invocations) {
        const char *count = strrchr(name_end, ',');
        put_heading(p, M_INVOCATIONS, count ? strpbrk(count, "123456789") : NULL, " ");
    }
}

static bool starts_value(const char *word)
{
    return isdigit((unsigned char)word[*word == '-']) || strncmp(word, "(!)", 3) == 0 ||
           strncmp(word, "n/a", 3) == 0 || strncmp(word + (*word == '-'), "nan", 3) == 0;
}

static char *next_word(char *word)
{
    word += strcspn(word, BLANKS);
    return word + strspn(word, BLANKS);
}

static void cut_blanks_before(const char *start, char *end)
{
    while (end > start && strchr(BLANKS, end[-1])) {
        *--end = '\0';
    }
}

// "NAME UNIT", or "NAME" alone; a label has spaces of its own.
static bool find_named(char *head, ww_metric_use *use)
{
    if (ww_find_metric(head, "", false, use)) {
        return true;
    }
    char *unit = head + strlen(head);
    while (unit > head && !strchr(BLANKS, unit[-1])) {
        unit--;
    }
    cut_blanks_before(head, unit);
    return unit > head && ww_find_metric(head, unit, false, use);
}

// The last of a summary's three values. In some locales a space groups thousands, but every value
// has decimals, so a value starts where the one before it has ended in them.
static char *average_of(char *values)
{
    char *last = values;
    bool has_ended = false;
    for (char *word = values; *word; word = next_word(word)) {
        last = has_ended ? word : last;
        const char *after_digits = word + strspn(word, "0123456789");
        has_ended = after_digits - word > 3 || after_digits[0] != ' ' || after_digits[1] == ' ';
    }
    return last;
}

static void take_row(page *p, char *line, bool is_cut)
{
    static const char device_name[] = "device__attribute_display_name";
    char *value = next_word(line);
    while (*value && !starts_value(value) && strncmp(line, device_name, strlen(device_name)) != 0) {
        value = next_word(value);
    }
    cut_blanks_before(line, value);
    ww_metric_use use;
    if (is_cut) {
        ww_record_cut_off(&p->record, p->reader->input.line);
    } else if (*value && find_named(line, &use)) {
        bool is_number = use.metric < M_FIRST_TEXT;
        ww_record_put(&p->record, &use, p->is_summary && is_number ? average_of(value) : value,
                      p->reader->input.line);
        bool was_kept = !is_number && strcmp(ww_record_text(&p->record, use.metric), value) == 0;
        bool is_open_list = strchr(value, '(') && !strchr(value, ')');
        p->wrapped =
            was_kept && (is_open_list || use.metric == M_DEVICE_NAME) ? use.metric : M_COUNT;
    }
}

static bool starts_advice(const char *line)
{
    return (strncmp(line, "OPT", 3) == 0 || strncmp(line, "WRN", 3) == 0 ||
            strncmp(line, "INF", 3) == 0) &&
           isblank((unsigned char)line[3]);
}

static bool take_line(void *state, char *whole, size_t length)
{
    page *p = state;
    cut_blanks_before(whole, whole + length);
    char *line = whole + strspn(whole, BLANKS);
    size_t width = strlen(whole);
    if (*line == '-' && line - whole < 2 && p->indented_ruler_line == p->reader->input.line - 1) {
        return ww_fail_at(p->reader->error, p->reader->input.name, p->reader->input.line,
                          "a terminal or mail program has wrapped long lines; save ncu's output "
                          "with > or --log-file");
    }
    // Between rulers, an empty line comes from doubled line ends.
    if ((!*line && p->ruler_width == 0) || strstr(line, "__")) {
        p->wrapped = M_COUNT;
    }
    if (starts_at(line)) {
        if (!close_record(p)) {
            return false;
        }
        open_record(p, line);
    } else if (strncmp(line, "----", 4) == 0) {
        // A table closes with the ruler that opened it, and the program's own dashes may follow.
        const size_t previous_width = p->ruler_width;
        p->ruler_width = width;
        p->indented_ruler_line =
            line - whole >= 2 && width != previous_width ? p->reader->input.line : -1;
        p->in_advice = false;
        p->wrapped = M_COUNT;
    } else if (p->ruler_width == 0 && strstr(line, "---------- ----")) {
        return ww_fail_at(p->reader->error, p->reader->input.name, p->reader->input.line,
                          "each line starts with a label, as srun --label, mpirun and torchrun "
                          "add; remove the labels, or have ncu write its own file with --log-file");
    } else if (p->wrapped != M_COUNT && *line) {
        ww_record_put_text(&p->record, p->wrapped, line, strlen(line));
        p->wrapped = strchr(line, ')') ? M_COUNT : p->wrapped;
    } else if (strncmp(line, "Section: ", 9) == 0) {
        p->in_advice = false;
    } else if (p->in_advice || starts_advice(line)) {
        ww_record_put_text(&p->record, M_ADVICE, line, strlen(line));
        p->in_advice = true;
    } else if (*line) {
        // Values end under the ruler's end, so a last row that is shorter has lost digits.
        take_row(p, line, !p->reader->input.line_ended && whole != line && width < p->ruler_width);
    }
    return true;
}

static bool read_page(ww_reader *reader, char *line, size_t length)
{
    page p = {.reader = reader, .indented_ruler_line = -1, .wrapped = M_COUNT};
    bool succeeded = ww_reader_take_lines(reader, line, length, take_line, &p) && close_record(&p);
    ww_record_free(&p.record);
    return succeeded;
}

const ww_form ww_form_ncu_text = {starts_at, read_page, true};
