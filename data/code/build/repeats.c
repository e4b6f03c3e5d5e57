#include "data/code/build/repeats.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/listing.h"

static size_t hash_of(const char *instruction)
{
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    uint64_t halves[2];
    memcpy(halves, instruction, sizeof halves);
    return (size_t)(((halves[0] * golden ^ halves[1]) * golden) >> 32U);
}

bool ww_repeats_find(const ww_bytes *code, ww_repeats *repeats, ww_error *error)
{
    const size_t count = code->size / WW_INSTRUCTION_BYTES;
    const size_t slot_count = 2 * count + 1;
    size_t *slots = calloc(slot_count, sizeof *slots); // a place plus 1, or 0
    char *distinct = malloc(code->size + 1);
    size_t *places = calloc(count + 1, sizeof *places);
    const bool ok = slots && distinct && places;
    size_t found = 0;
    for (size_t i = 0; ok && i < count; i++) {
        const char *instruction = code->data + i * WW_INSTRUCTION_BYTES;
        size_t slot = hash_of(instruction) % slot_count;
        while (slots[slot] && memcmp(distinct + (slots[slot] - 1) * WW_INSTRUCTION_BYTES,
                                     instruction, WW_INSTRUCTION_BYTES) != 0) {
            slot = (slot + 1) % slot_count;
        }
        if (!slots[slot]) {
            memcpy(distinct + found * WW_INSTRUCTION_BYTES, instruction, WW_INSTRUCTION_BYTES);
            slots[slot] = ++found;
        }
        places[i] = slots[slot] - 1;
    }
    free(slots);
    *repeats = (ww_repeats){{distinct, found * WW_INSTRUCTION_BYTES}, count, places};
    return ok || ww_fail(error, "out of memory");
}

void ww_repeats_free(ww_repeats *repeats)
{
    free(repeats->distinct.data);
    free(repeats->places);
    *repeats = (ww_repeats){0};
}

// Where the address stands in " @P0 BRA P1, -0x80 ;", or NULL for any other instruction.
static const char *find_target(const char *line, const char *end)
{
    const char *opcode = line + strspn(line, " \t");
    if (*opcode == '@') {
        opcode += strcspn(opcode, " \n");
        opcode += strspn(opcode, " ");
    }
    if (strncmp(opcode, "BRA", 3) != 0 && strncmp(opcode, "CALL.REL", 8) != 0) {
        return NULL;
    }
    const char *comma = memrchr(opcode, ',', (size_t)(end - opcode));
    const char *last = comma ? comma + 1 : opcode + strcspn(opcode, " \n");
    last += strspn(last, " ");
    return strncmp(last + (*last == '-'), "0x", 2) == 0 ? last : NULL;
}

// A branch holds a distance, which nvdisasm prints as an address.
static void print_moved(FILE *out, const char *line, size_t from_address, size_t to_address)
{
    const char *end = strchrnul(line, '\n');
    const char *target = find_target(line, end);
    fprintf(out, "/*%04zx*/", to_address);
    if (target) {
        char *after = NULL;
        const unsigned long long address = strtoull(target, &after, 16) + to_address - from_address;
        fprintf(out, "%.*s0x%llx", (int)(target - line), line, address);
        line = after;
    }
    fwrite(line, 1, (size_t)(end - line), out);
    fputc('\n', out);
}

// Each line from the end of its address on.
static bool find_lines(const char *text, const char **lines, size_t count, ww_error *error)
{
    const char *end = text + strlen(text);
    for (size_t i = 0; i < count; i++) {
        char mark[32];
        const int length = snprintf(mark, sizeof mark, "/*%04zx*/", i * WW_INSTRUCTION_BYTES);
        const char *found = memmem(text, (size_t)(end - text), mark, (size_t)length);
        if (!found) {
            return ww_fail(error, "the disassembly lacks the instruction at %s", mark);
        }
        text = lines[i] = found + length;
    }
    return true;
}

bool ww_repeats_expand(const ww_repeats *repeats, const char *distinct_text, ww_bytes *text,
                       ww_error *error)
{
    *text = (ww_bytes){0};
    const size_t distinct_count = repeats->distinct.size / WW_INSTRUCTION_BYTES;
    const char **lines = calloc(distinct_count + 1, sizeof *lines);
    FILE *out = lines ? open_memstream(&text->data, &text->size) : NULL;
    if (!out) {
        free(lines);
        return ww_fail(error, "out of memory");
    }
    const bool ok = find_lines(distinct_text, lines, distinct_count, error);
    for (size_t i = 0; ok && i < repeats->count; i++) {
        const size_t place = repeats->places[i];
        print_moved(out, lines[place], place * WW_INSTRUCTION_BYTES, i * WW_INSTRUCTION_BYTES);
    }
    free(lines);
    return (fclose(out) == 0 || ww_fail(error, "out of memory")) && ok;
}
