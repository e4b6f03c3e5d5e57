#include "data/code/build/ptx.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

enum { MOST_BLOCK_THREADS = 1024 };

static const char blanks[] = " \t\r\n";

// Past a comment or a string that starts here, or else past one character.
static size_t step_at(const char *text)
{
    if (strncmp(text, "//", 2) == 0) {
        return strcspn(text, "\n");
    }
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end - text) + 2 : strlen(text);
    }
    if (*text == '"') {
        const size_t length = 1 + strcspn(text + 1, "\"\n");
        return length + (text[length] == '"');
    }
    return 1;
}

static bool is_directive(const char *text, const char *name)
{
    return *text == '.' && strncmp(text, name, strlen(name)) == 0 &&
           isspace((unsigned char)text[strlen(name)]);
}

// Moves *at to the next kernel's name and gives its length, or 0 at the end.
static size_t next_entry(const char *ptx, size_t *at)
{
    while (ptx[*at]) {
        if (!is_directive(ptx + *at, ".entry")) {
            *at += step_at(ptx + *at);
            continue;
        }
        *at += strlen(".entry");
        *at += strspn(ptx + *at, blanks);
        const size_t length = strcspn(ptx + *at, " \t\r\n({;");
        if (length > 0) {
            return length;
        }
    }
    return 0;
}

// Where the body opens, or the semicolon of a mere declaration.
static size_t end_of_heading(const char *ptx, size_t at)
{
    bool in_pragma = false;
    for (; ptx[at] && ptx[at] != '{' && (ptx[at] != ';' || in_pragma); at += step_at(ptx + at)) {
        in_pragma = is_directive(ptx + at, ".pragma") || (in_pragma && ptx[at] != ';');
    }
    return at;
}

bool ww_ptx_entries(const char *ptx, ww_build_list *list, ww_error *error)
{
    size_t at = 0;
    for (size_t length = 0; (length = next_entry(ptx, &at)) > 0;) {
        const size_t name = at;
        at = end_of_heading(ptx, at);
        if (ptx[at] == '{' && !ww_build_list_add(list, ptx + name, length)) {
            return ww_fail(error, "out of memory");
        }
    }
    return list->count > 0 ||
           ww_fail(error, "it holds no kernel; name a template's instance with --entry, as in "
                          "--entry 'scale<float, 4>'");
}

// The product of "32, 8, 1". *end is left after it.
static int product_at(char *text, char **end)
{
    double product = (double)strtol(text, end, 0);
    while ((*end)[strspn(*end, blanks)] == ',') {
        product *= (double)strtol(*end + strspn(*end, blanks) + 1, end, 0);
    }
    return product >= 1 && product <= MOST_BLOCK_THREADS ? (int)product : WW_UNSET;
}

static void lift_in_heading(char *at, const char *end, ww_ptx_limits *limits)
{
    for (; at < end; at += step_at(at)) {
        const bool is_bound = is_directive(at, ".maxntid");
        const bool is_limit = is_bound || is_directive(at, ".minnctapersm") ||
                              is_directive(at, ".maxnctapersm") || is_directive(at, ".maxnreg");
        // The code may rely on .reqntid, so it stays.
        const bool is_required = is_directive(at, ".reqntid");
        if (!is_limit && !is_required) {
            continue;
        }
        char *after = NULL;
        const int threads = product_at(at + strcspn(at, blanks), &after);
        limits->block_threads = is_bound || is_required ? threads : limits->block_threads;
        limits->least_blocks = is_directive(at, ".minnctapersm") ? threads : limits->least_blocks;
        limits->requires_block |= is_required;
        limits->has_any = true;
        for (char *c = at; is_limit && c < after; c++) {
            *c = *c == '\n' ? '\n' : ' ';
        }
    }
}

// Where the heading of the kernel's definition starts and ends.
static bool find_heading(const char *ptx, const char *entry, size_t *start, size_t *end)
{
    *end = 0;
    for (size_t length = 0; (length = next_entry(ptx, end)) > 0;) {
        *start = *end;
        *end = end_of_heading(ptx, *end);
        if (ptx[*end] == '{' && length == strlen(entry) &&
            strncmp(ptx + *start, entry, length) == 0) {
            return true;
        }
    }
    return false;
}

ww_ptx_limits ww_ptx_lift_limits(char *ptx, const char *entry)
{
    ww_ptx_limits limits = {.block_threads = WW_UNSET};
    size_t start = 0;
    if (!find_heading(ptx, entry, &start, &limits.body_offset)) {
        return (ww_ptx_limits){.block_threads = WW_UNSET};
    }
    lift_in_heading(ptx + start, ptx + limits.body_offset, &limits);
    int depth = 0;
    for (const char *at = ptx + limits.body_offset; *at && (*at != '}' || depth > 1);
         at += step_at(at)) {
        depth += (*at == '{') - (*at == '}');
        limits.sets_registers |=
            *at == 's' && strncmp(at, "setmaxnreg.", strlen("setmaxnreg.")) == 0;
    }
    return limits;
}

char *ww_ptx_declaration(const char *ptx, const char *entry)
{
    size_t at = 0;
    size_t end = 0;
    char *declaration = NULL;
    size_t bytes = 0;
    FILE *text = find_heading(ptx, entry, &at, &end) ? open_memstream(&declaration, &bytes) : NULL;
    if (!text) {
        return NULL;
    }
    fprintf(text, "%s(", entry);
    for (const char *joint = ""; at < end; at += step_at(ptx + at)) {
        if (is_directive(ptx + at, ".param")) {
            const char *type = ptx + at + strlen(".param");
            type += strspn(type, " \t\r\n.");
            const size_t length = strcspn(type, ",)");
            const bool is_struct = memchr(type, '[', length);
            const bool is_pointer = memmem(type, length, ".ptr", strlen(".ptr"));
            type = is_struct ? "struct" : is_pointer ? "void*" : type;
            fprintf(text, "%s%.*s", joint, (int)strcspn(type, " \t\r\n.,)"), type);
            joint = ", ";
        }
    }
    fputc(')', text);
    fclose(text);
    return declaration;
}

int ww_ptx_target(const char *ptx)
{
    for (const char *at = ptx; *at; at += step_at(at)) {
        const char *name = is_directive(at, ".target") ? strstr(at, "sm_") : NULL;
        if (name) {
            return (int)ww_clamp((double)strtol(name + strlen("sm_"), NULL, 10), 0, 999);
        }
    }
    return 0;
}
