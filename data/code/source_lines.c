#include "data/code/source_lines.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/input.h"

// The profiler does not escape the quotes in source text, so its rows are no CSV. They are told
// by how they start: a file's name, a line's number, then that line's instructions.
static const char file_head[] = "\"File Path\",\"";
static const char instruction_head[] = "\"\",\"\",\"0x";

static const char *file_named(ww_source_files *files, char *name)
{
    name[strcspn(name, "\"")] = '\0';
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->names[i], name) == 0) {
            return files->names[i];
        }
    }
    char **names = reallocarray(files->names, (size_t)files->count + 1, sizeof *names);
    if (!names) {
        return NULL;
    }
    files->names = names;
    return names[files->count++] = strdup(name);
}

static bool is_library_header(const char *file)
{
    return strstr(file, "/include/") || strstr(file, "\\include\\");
}

// Inlined code is listed under its caller too, and the user's own line is the one to change.
static void place(ww_source_page *page, uint64_t address, const char *file, int line)
{
    for (int i = 0; i < page->count; i++) {
        const ww_listing *listing = &page->kernels[i].listing;
        const int at = listing->count > 0 ? ww_listing_index(listing, address) : WW_UNSET;
        ww_instruction *instruction = at == WW_UNSET ? NULL : &listing->instructions[at];
        if (instruction && (!instruction->file ||
                            (is_library_header(instruction->file) && !is_library_header(file)))) {
            instruction->file = file;
            instruction->line = line;
        }
    }
}

bool ww_source_lines_read(const char *path, ww_source_page *page, ww_source_files *files,
                          ww_error *error)
{
    ww_input input;
    if (!ww_input_open(&input, path, path, error)) {
        return false;
    }
    const char *file = NULL;
    int line = 0;
    char *row = NULL;
    size_t length = 0;
    ww_input_status status = WW_INPUT_READ;
    while ((status = ww_input_line(&input, &row, &length, error)) == WW_INPUT_READ) {
        if (strncmp(row, file_head, strlen(file_head)) == 0) {
            file = file_named(files, row + strlen(file_head));
        } else if (row[0] == '"' && isdigit((unsigned char)row[1])) {
            line = (int)ww_min(strtod(row + 1, NULL), INT_MAX);
        } else if (file && line > 0 &&
                   strncmp(row, instruction_head, strlen(instruction_head)) == 0) {
            place(page, strtoull(row + strlen(instruction_head), NULL, 16), file, line);
        }
    }
    ww_input_close(&input);
    return status == WW_INPUT_END;
}

void ww_source_files_free(ww_source_files *files)
{
    for (int i = 0; i < files->count; i++) {
        free(files->names[i]);
    }
    free(files->names);
    *files = (ww_source_files){0};
}
