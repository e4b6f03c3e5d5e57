#include "data/io/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <string.h>

// The demangler's own limit refuses CUTLASS's names. These bound its stack and its time instead:
// back-references let a short name stand for an enormous one.
enum { MAX_MANGLED_BYTES = 1 << 13, MAX_DEMANGLED_BYTES = 1 << 18 };

typedef struct output {
    char text[MAX_DEMANGLED_BYTES];
    size_t length;
    jmp_buf overflow;
} output;

static void append(const char *piece, size_t length, void *context)
{
    output *out = context;
    if (out->length + length >= sizeof out->text) {
        longjmp(out->overflow, 1); // this form of the demangler allocates only on the stack
    }
    memcpy(out->text + out->length, piece, length);
    out->length += length;
}

static char *demangle(const char *name)
{
    output out;
    out.length = 0;
    if (setjmp(out.overflow) != 0) {
        return strdup(name);
    }
    return cplus_demangle_v3_callback(name, DMGL_PARAMS | DMGL_NO_RECURSE_LIMIT, append, &out)
               ? strndup(out.text, out.length)
               : strdup(name);
}

char *ww_demangle(const char *name)
{
    return strncmp(name, "_Z", 2) == 0 && strlen(name) < MAX_MANGLED_BYTES ? demangle(name)
                                                                           : strdup(name);
}

const char *ww_without_return_type(const char *name)
{
    if (strncmp(name, "void ", strlen("void ")) == 0) {
        return name + strlen("void ");
    }
    const char *at = name + strcspn(name, "<");
    const char *condition = strstr(name, "enable_if");
    if (!condition || condition > at) {
        return name;
    }
    // A comparison in the condition is in parentheses, where its < and > are no brackets.
    for (int angles = 0, parentheses = 0; *at && (*at != ' ' || angles > 0); at++) {
        parentheses += (*at == '(') - (*at == ')');
        angles += parentheses == 0 ? (*at == '<') - (*at == '>') : 0;
        if (angles == 0 && parentheses > 0) {
            return name;
        }
    }
    return *at ? at + 1 : name;
}
