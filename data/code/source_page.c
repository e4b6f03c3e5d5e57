#include "data/code/source_page.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/csv_row.h"

enum { ADDRESS_COLUMN = WW_COUNTER_KINDS, SOURCE_COLUMN, COLUMN_KINDS };

// Each under every name that a version of the profiler has given it.
static const char *const column_names[COLUMN_KINDS][5] = {
    [ADDRESS_COLUMN] = {"Address"},
    [SOURCE_COLUMN] = {"Source"},
    [WW_EXECUTIONS] = {"Instructions Executed", "inst_executed"},
    [WW_THREADS] = {"Thread Instructions Executed", "thread_inst_executed"},
    [WW_THREADS_ON] = {"Predicated-On Thread Instructions Executed", "thread_inst_executed_true"},
    [WW_DIVERGENCES] = {"Divergent Branches"},
    [WW_LINES] = {"L1 Tag Requests Global", "L1 Sectors Global", "Memory L1 Transactions Global"},
    [WW_SECTORS] = {"L2 Theoretical Sectors Global", "L2 Sectors Global",
                    "Memory L2 Transactions Global"},
    [WW_IDEAL_SECTORS] = {"L2 Theoretical Sectors Global Ideal", "L2 Sectors Global Ideal",
                          "Memory Ideal L2 Transactions Global"},
    [WW_LOCAL_SECTORS] = {"L2 Theoretical Sectors Local", "L2 Sectors Local",
                          "Memory L2 Transactions Local"},
    [WW_WAVEFRONTS] = {"L1 Wavefronts Shared", "L1 Sectors Shared",
                       "Memory L1 Transactions Shared"},
    [WW_IDEAL_WAVEFRONTS] = {"L1 Wavefronts Shared Ideal", "L1 Sectors Shared Ideal",
                             "Memory Ideal L1 Transactions Shared"},
    [WW_STALL_SAMPLES] = {"Warp Stall Sampling (All Samples)", "Warp Stall Sampling (All Cycles)",
                          "Sampling Data (All)"},
#define STALL(reason) [WW_FIRST_STALL + WW_REASON_##reason]
    STALL(SELECTED) = {"stall_selected"},
    STALL(NOT_SELECTED) = {"stall_not_selected"},
    STALL(WAIT) = {"stall_wait"},
    STALL(SHORT_SCOREBOARD) = {"stall_short_sb"},
    STALL(LONG_SCOREBOARD) = {"stall_long_sb"},
    STALL(MATH_THROTTLE) = {"stall_math"},
    STALL(MIO_THROTTLE) = {"stall_mio"},
    STALL(LG_THROTTLE) = {"stall_lg"},
    STALL(TEX_THROTTLE) = {"stall_tex"},
    STALL(BARRIER) = {"stall_barrier"},
    STALL(MEMBAR) = {"stall_membar"},
    STALL(BRANCH_RESOLVING) = {"stall_branch_resolving"},
    STALL(NO_INSTRUCTION) = {"stall_no_inst"},
    STALL(DISPATCH) = {"stall_dispatch"},
    STALL(DRAIN) = {"stall_drain"},
    STALL(SLEEPING) = {"stall_sleep"},
    STALL(GMMA) = {"stall_gmma"},
    STALL(OTHER) = {"stall_misc"},
#undef STALL
};

typedef struct row_record {
    uint64_t address;
    size_t text_offset;
    double counter[WW_COUNTER_KINDS];
} row_record;

// The rows of the last kernel are gathered in two streams until the next kernel starts.
typedef struct page_reader {
    ww_source_page *page;
    ww_input input;
    ww_csv_row row;
    ww_error *error;
    int delimiter;
    bool has_header;
    size_t columns[COLUMN_KINDS];
    size_t width;
    int count;
    uint64_t last_address;
    FILE *records;
    FILE *texts;
    char *record_bytes;
    char *text_bytes;
    size_t record_size;
    size_t text_size;
} page_reader;

static bool make_listing(const row_record *records, int count, ww_page_kernel *kernel,
                         ww_error *error)
{
    ww_listing *listing = &kernel->listing;
    listing->instructions = calloc((size_t)count, sizeof *listing->instructions);
    if (!listing->instructions || !ww_counters_init(&kernel->counters, count, error)) {
        return ww_fail(error, "out of memory");
    }
    listing->count = count;
    for (int at = 0; at < count; at++) {
        ww_instruction_decode(listing->text + records[at].text_offset, &listing->instructions[at]);
        listing->instructions[at].address = records[at].address;
        memcpy(kernel->counters.of[at], records[at].counter, sizeof records->counter);
    }
    ww_listing_link(listing);
    return true;
}

static bool close_kernel(page_reader *reader)
{
    if (!reader->records && !reader->texts) {
        return true;
    }
    const bool has_records = reader->records && fclose(reader->records) == 0;
    const bool has_texts = reader->texts && fclose(reader->texts) == 0;
    ww_page_kernel *kernel = &reader->page->kernels[reader->page->count - 1];
    kernel->listing.text = reader->text_bytes;
    // The profiler prints "???" for code that it can no longer disassemble.
    const bool ok = ((has_records && has_texts) || ww_fail(reader->error, "out of memory")) &&
                    (reader->count == 0 || strcmp(reader->text_bytes, "???") == 0 ||
                     make_listing((const row_record *)reader->record_bytes, reader->count, kernel,
                                  reader->error));
    free(reader->record_bytes);
    reader->records = reader->texts = NULL;
    reader->record_bytes = reader->text_bytes = NULL;
    reader->count = 0;
    return ok;
}

static bool open_kernel(page_reader *reader, const char *name)
{
    ww_source_page *page = reader->page;
    if (!close_kernel(reader)) {
        return false;
    }
    ww_page_kernel *kernels = reallocarray(page->kernels, (size_t)page->count + 1, sizeof *kernels);
    if (!kernels) {
        return ww_fail(reader->error, "out of memory");
    }
    page->kernels = kernels;
    kernels[page->count++] = (ww_page_kernel){.name = strdup(name)};
    reader->records = open_memstream(&reader->record_bytes, &reader->record_size);
    reader->texts = open_memstream(&reader->text_bytes, &reader->text_size);
    reader->has_header = false;
    return (kernels[page->count - 1].name && reader->records && reader->texts) ||
           ww_fail(reader->error, "out of memory");
}

static size_t column_named(const ww_csv_row *row, const char *const *names)
{
    for (; *names; names++) {
        for (size_t column = 0; column < row->count; column++) {
            if (strcasecmp(row->cells[column], *names) == 0) {
                return column;
            }
        }
    }
    return SIZE_MAX;
}

static bool take_header(page_reader *reader)
{
    if ((reader->page->count == 0 || reader->has_header) && !open_kernel(reader, "")) {
        return false;
    }
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        reader->columns[kind] = column_named(&reader->row, column_names[kind]);
    }
    reader->has_header = true;
    reader->width = reader->row.filled;
    return true;
}

// Counts are whole, so whatever lies between their digits separates thousands. "-" is none.
static bool read_count(const char *cell, double *count)
{
    *count = 0;
    const char *end = cell + strlen(cell);
    const char *last = end;
    while (last > cell && last[-1] == '0') {
        last--;
    }
    // A spreadsheet may add ".0" or ",00".
    end = last > cell && strchr(".,", last[-1]) && end - last < 3 ? last : end;
    for (const char *at = cell; at < end; at++) {
        *count = isdigit((unsigned char)*at) ? *count * 10 + (*at - '0') : *count;
    }
    return !strpbrk(cell, "eE%") && *count < 1e30;
}

static bool fail_here(const page_reader *reader, const char *cause)
{
    return ww_fail_at(reader->error, reader->input.name, reader->input.line,
                      "%s; save the page again with 'ncu --import REPORT --page source --csv "
                      "--print-source sass'",
                      cause);
}

static bool take_instruction(page_reader *reader)
{
    const ww_csv_row *row = &reader->row;
    const char *address = ww_csv_cell(row, reader->columns[ADDRESS_COLUMN]);
    const char *text = ww_csv_cell(row, reader->columns[SOURCE_COLUMN]);
    char *end = NULL;
    row_record record = {.address = strtoull(address, &end, 16),
                         .text_offset = (size_t)ftell(reader->texts)};
    if (row->in_quote || row->count < reader->width) {
        return fail_here(reader, "the row is cut short");
    }
    if (end == address || *end || !*text) {
        return fail_here(reader, "the row has no address in hexadecimal, or no instruction");
    }
    if (reader->count > 0 && record.address != reader->last_address + WW_INSTRUCTION_BYTES) {
        return fail_here(reader, "the address does not follow the one before, as in a page that "
                                 "was sorted or filtered, or of a GPU before Volta");
    }
    if (reader->count == WW_MAX_INSTRUCTIONS) {
        return ww_fail_at(reader->error, reader->input.name, reader->input.line,
                          "the kernel has more than the limit of %d instructions",
                          WW_MAX_INSTRUCTIONS);
    }
    for (int kind = 0; kind < WW_COUNTER_KINDS; kind++) {
        record.counter[kind] = WW_UNKNOWN;
        if (reader->columns[kind] != SIZE_MAX &&
            !read_count(ww_csv_cell(row, reader->columns[kind]), &record.counter[kind])) {
            return fail_here(reader, "a counter is rounded or is a percentage, and not a count");
        }
    }
    reader->count++;
    reader->last_address = record.address;
    fwrite(&record, sizeof record, 1, reader->records);
    fwrite(text, 1, strlen(text) + 1, reader->texts);
    return true;
}

static bool take_line(page_reader *reader, char *line, size_t length)
{
    static const char name_head[] = "Kernel Name";
    const char *first = line + strspn(line, "\" ,;\t"); // a spreadsheet may add empty columns
    const bool is_name = strncasecmp(first, name_head, strlen(name_head)) == 0;
    const char *address_head = is_name ? NULL : strcasestr(line, column_names[ADDRESS_COLUMN][0]);
    if (is_name || (address_head && !reader->delimiter)) {
        reader->delimiter = ww_csv_delimiter_at(is_name ? first + strlen(name_head)
                                                        : address_head + strlen("Address"));
    }
    if (!reader->delimiter || strncmp(line, "==", 2) == 0) { // the profiler's own messages
        return true;
    }
    ww_csv_row *row = &reader->row;
    if (!ww_csv_row_split(row, reader->delimiter, line, length, &reader->input, reader->error)) {
        return false;
    }
    if (is_name) {
        const char *const heads[] = {name_head, NULL};
        return open_kernel(reader, ww_csv_cell(row, column_named(row, heads) + 1));
    }
    if (address_head && column_named(row, column_names[ADDRESS_COLUMN]) != SIZE_MAX &&
        column_named(row, column_names[SOURCE_COLUMN]) != SIZE_MAX) {
        return take_header(reader);
    }
    return !reader->has_header || row->filled == 0 || take_instruction(reader);
}

static bool take_lines(page_reader *reader)
{
    char *line = NULL;
    size_t length = 0;
    ww_input_status status = WW_INPUT_READ;
    while ((status = ww_input_line(&reader->input, &line, &length, reader->error)) ==
           WW_INPUT_READ) {
        if (!take_line(reader, line, length)) {
            return false;
        }
    }
    return status == WW_INPUT_END &&
           (reader->page->count > 0 ||
            fail_here(reader, "it is no source page, whose first columns are Address and Source"));
}

bool ww_source_page_read(const char *path, ww_source_page *page, ww_error *error)
{
    *page = (ww_source_page){0};
    page_reader reader = {.page = page, .error = error};
    if (!ww_input_open(&reader.input, path, path, error)) {
        return false;
    }
    const bool is_read = ww_csv_row_init(&reader.row, error) && take_lines(&reader);
    const bool is_closed = close_kernel(&reader);
    ww_csv_row_free(&reader.row);
    ww_input_close(&reader.input);
    return is_read && is_closed;
}

void ww_source_page_free(ww_source_page *page)
{
    for (int i = 0; i < page->count; i++) {
        free(page->kernels[i].name);
        ww_listing_free(&page->kernels[i].listing);
        ww_counters_free(&page->kernels[i].counters);
    }
    free(page->kernels);
    *page = (ww_source_page){0};
}
