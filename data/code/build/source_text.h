// What can be read off a CUDA file and its own headers without a compiler.
#ifndef WW_DATA_CODE_BUILD_SOURCE_TEXT_H
#define WW_DATA_CODE_BUILD_SOURCE_TEXT_H

#include "data/code/build/bytes.h"

typedef struct ww_source_text {
    // The file and each header found beside it or through -I, with no comments; then the flags and
    // the entry. The caller frees it, after a failure too.
    ww_bytes words;
    ww_digest digest;       // of those files, whole
    bool may_hide_includes; // a header was named by a macro or a flag, or was not found
    bool may_hide_names;    // that, or it pastes names together with ##
} ww_source_text;

// `flags` ends in NULL, and `entry` may be NULL.
bool ww_source_text_read(const char *path, const char *const *flags, const char *entry,
                         ww_source_text *text, ww_error *error);

// As a whole identifier.
bool ww_has_word(const char *text, const char *word);

// Whether the text has a #define of that name outside any #if, which a flag cannot override.
bool ww_always_defines(const ww_source_text *text, const char *name);

// nvcc does not expand a macro in `#pragma unroll`. This is a header that gives each such macro of
// the flags a constant of its own name; "" where there is none, NULL for want of memory.
char *ww_unroll_constants(const ww_source_text *text, const char *const *flags);

#endif
