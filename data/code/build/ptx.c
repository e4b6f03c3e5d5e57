#include "data/code/build/ptx.h"

#include <ctype.h>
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
           ww_fail(error, "it holds no kernel; a template needs a launch or an explicit "
                          "instantiation, as in `template __global__ void k<4>(float *);`");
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
        // The code may rely on .reqntid, and ptxas obeys a cap beside it.
        const bool is_required = is_directive(at, ".reqntid");
        if (!is_limit && !is_required) {
            continue;
        }
        char *after = NULL;
        const int threads = product_at(at + strcspn(at, blanks), &after);
        limits->block_threads = is_bound || is_required ? threads : limits->block_threads;
        limits->has_any |= is_limit;
        for (char *c = at; is_limit && c < after; c++) {
            *c = *c == '\n' ? '\n' : ' ';
        }
    }
}

ww_ptx_limits ww_ptx_lift_limits(char *ptx, const char *entry)
{
    ww_ptx_limits limits = {.block_threads = WW_UNSET};
    size_t at = 0;
    for (size_t length = 0; (length = next_entry(ptx, &at)) > 0;) {
        const size_t name = at;
        at = end_of_heading(ptx, at);
        if (length == strlen(entry) && strncmp(ptx + name, entry, length) == 0) {
            lift_in_heading(ptx + name, ptx + at, &limits);
        }
    }
    return limits;
}
