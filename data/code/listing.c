#include "data/code/listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct label {
    const char *name;
    int index;
} label;

typedef struct reading {
    ww_listing *listing;
    label *labels;
    size_t label_count;
    const char *file;
    int line;
} reading;

int ww_listing_index(const ww_listing *listing, uint64_t address)
{
    const uint64_t offset = address - listing->instructions[0].address;
    const uint64_t index = offset / WW_INSTRUCTION_BYTES;
    return offset % WW_INSTRUCTION_BYTES == 0 && index < (uint64_t)listing->count ? (int)index
                                                                                  : WW_UNSET;
}

static bool has_target(const ww_instruction *instruction)
{
    return instruction->control == WW_CONTROL_BRANCH || instruction->control == WW_CONTROL_CALL;
}

void ww_listing_link(ww_listing *listing)
{
    for (int at = 0; at < listing->count; at++) {
        ww_instruction *instruction = &listing->instructions[at];
        const ww_operand *last =
            &instruction->operands[ww_max_int(instruction->operand_count - 1, 0)];
        // An absolute call holds 0 until it is loaded, and one through a register holds an offset.
        const bool is_open = instruction->control == WW_CONTROL_CALL &&
                             (instruction->operands[0].kind == WW_OPERAND_REGISTER ||
                              (ww_has_modifier(instruction, "ABS") && last->value == 0));
        if (has_target(instruction) && last->kind == WW_OPERAND_INTEGER && !is_open) {
            instruction->target = ww_listing_index(listing, (uint64_t)last->value);
        }
    }
}

static int compare_labels(const void *a, const void *b)
{
    return strcmp(((const label *)a)->name, ((const label *)b)->name);
}

static void link_labels(const reading *read)
{
    qsort(read->labels, read->label_count, sizeof *read->labels, compare_labels);
    for (int at = 0; at < read->listing->count; at++) {
        ww_instruction *instruction = &read->listing->instructions[at];
        const char *start = strstr(instruction->text, "`(");
        if (!start || !has_target(instruction) ||
            (instruction->control == WW_CONTROL_CALL && instruction->operand_count > 0)) {
            continue;
        }
        char *name = strndup(start + 2, strcspn(start + 2, ")"));
        const label *found = name ? bsearch(&(label){name, 0}, read->labels, read->label_count,
                                            sizeof *read->labels, compare_labels)
                                  : NULL;
        if (found && found->index < read->listing->count) {
            instruction->target = found->index;
        }
        free(name);
    }
}

// The length of "/*0a30*/" and the spaces round it at the start of a line, or 0.
static size_t address_length(const char *line, uint64_t *address)
{
    const char *start = line + strspn(line, " \t");
    if (strncmp(start, "/*", 2) != 0 || !isxdigit((unsigned char)start[2])) {
        return 0;
    }
    char *end = NULL;
    *address = strtoull(start + 2, &end, 16);
    return strncmp(end, "*/", 2) == 0 ? (size_t)(end + 2 - line) + strspn(end + 2, " \t") : 0;
}

static bool add_instruction(const reading *read, char *text, uint64_t address, ww_error *error)
{
    ww_listing *listing = read->listing;
    if (listing->count > 0 &&
        address != listing->instructions[listing->count - 1].address + WW_INSTRUCTION_BYTES) {
        return ww_fail(error, "the disassembly jumps to address %#llx, and is not one kernel's",
                       (unsigned long long)address);
    }
    size_t length = strcspn(text, ";");
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    text[length] = '\0';
    ww_instruction *instruction = &listing->instructions[listing->count++];
    ww_instruction_decode(text, instruction);
    instruction->address = address;
    instruction->file = read->file;
    instruction->line = read->line;
    return true;
}

// `//## File "a.cu", line 9`. Of an inlined function's several, the last is the outermost call.
static void take_place(reading *read, char *file)
{
    static const char between[] = "\", line ";
    char *end = strstr(file, between);
    if (end) {
        const long line = strtol(end + strlen(between), NULL, 10);
        *end = '\0';
        read->file = file;
        read->line = line > 0 && line <= INT32_MAX ? (int)line : WW_UNSET;
    }
}

static bool take_line(reading *read, char *line, ww_error *error)
{
    static const char place[] = "//## File \"";
    uint64_t address = 0;
    const size_t skipped = address_length(line, &address);
    if (skipped > 0) {
        return add_instruction(read, line + skipped, address, error);
    }
    line += strspn(line, " \t");
    const size_t word = strcspn(line, " \t\r");
    if (strncmp(line, place, strlen(place)) == 0) {
        take_place(read, line + strlen(place));
    } else if (word > 1 && line[word - 1] == ':') {
        line[word - 1] = '\0';
        read->labels[read->label_count++] = (label){line, read->listing->count};
    }
    return true;
}

bool ww_listing_parse(const char *text, ww_listing *listing, ww_error *error)
{
    *listing = (ww_listing){0};
    size_t lines = 0;
    size_t count = 0;
    for (const char *line = text; line; lines++) {
        uint64_t address = 0;
        count += address_length(line, &address) > 0;
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    if (count == 0) {
        return ww_fail(error, "the disassembly holds no instruction");
    }
    if (count > WW_MAX_INSTRUCTIONS) {
        return ww_fail(error, "the kernel has more than the limit of %d instructions",
                       WW_MAX_INSTRUCTIONS);
    }
    listing->instructions = calloc(count, sizeof *listing->instructions);
    listing->text = strdup(text);
    reading read = {listing, calloc(lines, sizeof *read.labels), .line = WW_UNSET};
    bool ok =
        (listing->instructions && listing->text && read.labels) || ww_fail(error, "out of memory");
    for (char *rest = listing->text; ok && rest;) {
        ok = take_line(&read, strsep(&rest, "\n"), error);
    }
    if (ok) {
        ww_listing_link(listing);
        link_labels(&read);
    }
    free(read.labels);
    return ok;
}

void ww_listing_free(ww_listing *listing)
{
    free(listing->instructions);
    free(listing->text);
    *listing = (ww_listing){0};
}
