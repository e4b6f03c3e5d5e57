#include "data/code/signature.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

enum { LONGEST_HEADING = 400 }; // from __global__ to the function's name

// In C's spellings and in PTX's, where 64 bits may be a pointer or a number.
static const struct {
    const char *words;
    ww_parameter_kind kind;
    int bytes;
} types[] = {{" bool uint8_t u8 ", WW_PARAMETER_UNSIGNED, 1},
             {" char int8_t s8 ", WW_PARAMETER_SIGNED, 1},
             {" uint16_t ", WW_PARAMETER_UNSIGNED, 2},
             {" short int16_t s16 u16 ", WW_PARAMETER_SIGNED, 2},
             {" uint uint32_t ", WW_PARAMETER_UNSIGNED, 4},
             {" int int32_t s32 u32 ", WW_PARAMETER_SIGNED, 4},
             {" size_t uint64_t ", WW_PARAMETER_UNSIGNED, 8},
             {" long int64_t ptrdiff_t ", WW_PARAMETER_SIGNED, 8},
             {" half __half f16 ", WW_PARAMETER_REAL, 2},
             {" float f32 ", WW_PARAMETER_REAL, 4},
             {" double f64 ", WW_PARAMETER_REAL, 8}};

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static int depth_change(char c)
{
    return (c == '<' || c == '(') - (c == '>' || c == ')');
}

static void take_word(const char *word, int length, ww_parameter *parameter, bool *is_unsigned)
{
    char spaced[24];
    snprintf(spaced, sizeof spaced, " %.*s ", length, word);
    *is_unsigned |= strcmp(spaced, " unsigned ") == 0;
    for (size_t i = 0; i < WW_LENGTH(types) && parameter->kind == WW_PARAMETER_OPAQUE; i++) {
        if (strstr(types[i].words, spaced)) {
            *parameter = (ww_parameter){types[i].kind, types[i].bytes, WW_UNSET};
        }
    }
}

// Reads up to the next comma, or to `end`, and moves past it.
static ww_parameter next_parameter(const char **at, const char *end)
{
    ww_parameter parameter = {WW_PARAMETER_OPAQUE, WW_UNSET, WW_UNSET};
    bool is_pointer = false;
    bool is_unsigned = false;
    for (int depth = 0; *at < end && (depth > 0 || **at != ',');) {
        int length = 0;
        while (is_in_word((*at)[length])) {
            length++;
        }
        if (length > 0 && depth == 0) {
            take_word(*at, length, &parameter, &is_unsigned);
        }
        is_pointer |= depth == 0 && (**at == '*' || **at == '[' || strncmp(*at, "(*", 2) == 0);
        depth += depth_change(**at);
        *at += ww_max_int(length, 1);
    }
    ++*at;
    if (is_pointer) {
        return (ww_parameter){WW_PARAMETER_POINTER, sizeof(uint64_t), WW_UNSET};
    }
    if (is_unsigned) {
        const int bytes = parameter.bytes == WW_UNSET ? (int)sizeof(int) : parameter.bytes;
        return (ww_parameter){WW_PARAMETER_UNSIGNED, bytes, WW_UNSET};
    }
    return parameter;
}

static bool read_declaration(const char *declaration, ww_signature *signature)
{
    const size_t length = declaration ? strlen(declaration) : 0;
    if (length == 0 || declaration[length - 1] != ')') {
        return false;
    }
    const char *end = declaration + length - 1;
    const char *at = end;
    for (int depth = 1; depth > 0 && at > declaration;) {
        at--;
        depth += (*at == ')') - (*at == '(');
    }
    at++;
    signature->count = 0;
    at += strcmp(at, "void)") == 0 ? strlen("void") : strspn(at, " ");
    while (at < end && signature->count < WW_MAX_PARAMETERS) {
        signature->parameters[signature->count++] = next_parameter(&at, end);
    }
    return at >= end;
}

bool ww_signature_of(const char *declaration, const ww_signature *layout, ww_signature *signature)
{
    const bool is_declared = read_declaration(declaration, signature);
    if (!layout) {
        return is_declared;
    }
    const bool is_alike = is_declared && signature->count == layout->count;
    signature->count = layout->count;
    for (int i = 0; i < layout->count; i++) {
        ww_parameter *parameter = &signature->parameters[i];
        const bool has_kind = is_alike && parameter->bytes == layout->parameters[i].bytes;
        *parameter = (ww_parameter){has_kind ? parameter->kind : WW_PARAMETER_OPAQUE,
                                    layout->parameters[i].bytes, layout->parameters[i].offset};
    }
    return true;
}

static void print_pattern(FILE *text, const ww_parameter *parameter)
{
    const int bits = 8 * parameter->bytes;
    if (parameter->kind == WW_PARAMETER_POINTER ||
        (parameter->kind == WW_PARAMETER_OPAQUE && bits == 64)) {
        fputs("buf:BYTES", text);
    } else if (parameter->kind == WW_PARAMETER_REAL) {
        fprintf(text, "f%d:X", bits);
    } else if (parameter->kind != WW_PARAMETER_OPAQUE) {
        fprintf(text, "%c%d:N", parameter->kind == WW_PARAMETER_SIGNED ? 'i' : 'u', bits);
    } else if (bits > 64) {
        fprintf(text, "FIELDS_OF_%d_BYTES", parameter->bytes);
    } else {
        fputs("TYPE:VALUE", text);
    }
}

char *ww_arguments_pattern(const ww_signature *signature)
{
    char *pattern = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&pattern, &bytes);
    if (!text) {
        return NULL;
    }
    for (int i = 0; i < signature->count; i++) {
        fputs(i ? "," : "", text);
        print_pattern(text, &signature->parameters[i]);
    }
    fputs(signature->count ? "" : "''", text);
    fclose(text);
    return pattern;
}

// From a function's name to the end of its parameters, with no comments and single spaces.
static char *one_line(const char *at)
{
    char *line = strdup(at);
    size_t length = 0;
    for (int depth = 0; line && *at && (depth > 0 || length == 0 || line[length - 1] != ')');) {
        const bool is_comment = at[0] == '/' && (at[1] == '/' || at[1] == '*');
        if (is_comment) {
            const char *end = strstr(at + 2, at[1] == '/' ? "\n" : "*/");
            at = end ? end + (at[1] == '/' ? 1 : 2) : "";
        } else if (!isspace((unsigned char)*at)) {
            depth += (*at == '(') - (*at == ')');
            line[length++] = *at++;
        } else if (at++ && depth > 0 && !strchr(" (", line[length - 1])) {
            line[length++] = ' ';
        }
    }
    if (line) {
        line[length] = '\0';
    }
    return line;
}

char *ww_find_declaration(const char *source, const char *function)
{
    const size_t length = strlen(function);
    for (const char *at = source; length > 0 && (at = strstr(at, "__global__")); at++) {
        const char *end = at + ww_min_int((int)strcspn(at, "{;"), LONGEST_HEADING);
        for (const char *name = at + 1; name < end; name++) {
            if (!is_in_word(name[-1]) && strncmp(name, function, length) == 0 &&
                name[length + strspn(name + length, " \t\r\n")] == '(') {
                return one_line(name);
            }
        }
    }
    return NULL;
}
