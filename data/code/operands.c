#include "data/code/operands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool skip(const char **text, const char *start)
{
    const bool is_there = strncmp(*text, start, strlen(start)) == 0;
    *text += is_there ? strlen(start) : 0;
    return is_there;
}

static void take_name(const char **text, const char *stops, ww_operand *operand)
{
    const size_t length = strcspn(*text, stops);
    memset(operand->name, 0, sizeof operand->name);
    memcpy(operand->name, *text, length < sizeof operand->name ? length : sizeof operand->name - 1);
    *text += length;
}

static bool take_register(const char **text, ww_operand *operand)
{
    static const struct {
        char prefix[3];
        char none; // the letter of the one that is always 0, or always true
        ww_operand_kind kind;
        int first;
        int count;
    } files[] = {
        {"R", 'Z', WW_OPERAND_REGISTER, 0, WW_FIRST_UNIFORM - 1},
        {"UR", 'Z', WW_OPERAND_REGISTER, WW_FIRST_UNIFORM, WW_FIRST_PREDICATE - WW_FIRST_UNIFORM},
        {"P", 'T', WW_OPERAND_PREDICATE, WW_FIRST_PREDICATE, 7},
        {"UP", 'T', WW_OPERAND_PREDICATE, WW_FIRST_UNIFORM_PREDICATE, 7},
        {"B", '0', WW_OPERAND_JOIN, 0, 16}};
    for (size_t i = 0; i < WW_LENGTH(files); i++) {
        const char *at = *text;
        if (!skip(&at, files[i].prefix) || (!isdigit((unsigned char)*at) && *at != files[i].none)) {
            continue;
        }
        char *end = NULL;
        const long index = strtol(at, &end, 10);
        const bool is_none = end == at;
        if (index >= files[i].count || isalnum((unsigned char)end[is_none])) {
            return false;
        }
        const bool is_join = files[i].kind == WW_OPERAND_JOIN;
        operand->kind = files[i].kind;
        operand->number = (int16_t)(is_none || is_join ? WW_UNSET : files[i].first + index);
        operand->value = is_join ? index : 0;
        *text = end + is_none;
        return true;
    }
    return false;
}

// "[R2.64+UR4+-0x10]". `words` becomes 2 for .64, 1 for .U32, and 0 where the opcode decides.
static void take_brackets(const char **text, ww_operand *operand)
{
    const char *end = *text + strcspn(*text, "]");
    operand->words = 0;
    for (const char *at = *text + 1; at < end; at += strcspn(at, "+]"), at += at < end) {
        ww_operand term = {.number = WW_UNSET};
        if (!take_register(&at, &term)) {
            operand->value = (int64_t)strtoull(at, NULL, 16);
        } else if (term.number >= WW_FIRST_UNIFORM && term.kind == WW_OPERAND_REGISTER) {
            operand->uniform = term.number;
        } else if (term.number != WW_UNSET && term.kind == WW_OPERAND_REGISTER) {
            operand->number = term.number;
            operand->words = skip(&at, ".64") ? 2 : skip(&at, ".U32");
            operand->scale = skip(&at, ".X") ? (uint8_t)strtol(at, NULL, 10) : 1;
        }
    }
    *text = end + (*end == ']');
}

static bool take_number(const char **text, ww_operand *operand)
{
    const bool is_nan = skip(text, "QNAN") || skip(text, "SNAN");
    if (!is_nan && !isdigit((unsigned char)**text) && strncmp(*text, "INF", 3) != 0) {
        return false;
    }
    char *end = NULL;
    if (strncmp(*text, "0x", 2) == 0) {
        const uint64_t size = strtoull(*text, &end, 16);
        operand->kind = WW_OPERAND_INTEGER;
        operand->value = (int64_t)(operand->is_negated ? 0 - size : size);
    } else {
        const double size = is_nan ? WW_UNKNOWN : strtod(*text, &end);
        operand->kind = WW_OPERAND_REAL;
        operand->real = operand->is_negated ? -size : size;
    }
    operand->is_negated = false;
    *text = end ? end : *text;
    return true;
}

// Labels, as in `(.L_x_3), and remarks, as in (*"BRANCH_TARGETS .L_x_4"*), are not operands.
static void skip_to_operand(const char **text)
{
    for (*text += strspn(*text, " \t,`"); **text == '('; *text += strspn(*text, " \t,`)")) {
        *text += strcspn(*text, ")");
    }
}

// ".H0_H0.reuse"
static void take_suffixes(const char **text, ww_operand *operand)
{
    while (skip(text, "|") || skip(text, ".reuse") || **text == '.') {
        if (**text == '.' && strncmp(*text, ".reuse", strlen(".reuse")) != 0) {
            ++*text;
            take_name(text, " ,.|", operand);
        }
    }
}

bool ww_next_operand(const char **text, ww_operand *operand)
{
    skip_to_operand(text);
    if (!**text) {
        return false;
    }
    *operand = (ww_operand){
        .number = WW_UNSET, .uniform = WW_UNSET, .words = 1, .uniform_words = 1, .scale = 1};
    operand->is_inverted = skip(text, "!") || skip(text, "~");
    operand->is_negated = !skip(text, "+") && skip(text, "-");
    operand->is_absolute = skip(text, "|");
    if (skip(text, "desc[")) { // holds cache policies, and no part of the address
        *text += strcspn(*text, "[, ");
    }
    if (skip(text, "c[")) {
        operand->bank = (uint8_t)strtoul(*text, NULL, 16);
        *text += strcspn(*text, "[,");
        if (**text == '[') {
            operand->kind = WW_OPERAND_CONSTANT;
            take_brackets(text, operand);
            operand->words = 1;
            *text += strspn(*text, " ");
        }
    } else if (**text == '[') {
        operand->kind = WW_OPERAND_ADDRESS;
        take_brackets(text, operand);
    } else if (!take_register(text, operand) && !take_number(text, operand)) {
        take_name(text, " \t,", operand);
    }
    take_suffixes(text, operand);
    return true;
}
