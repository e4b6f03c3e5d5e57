// A launch's arguments: "buf:4194304,file:rows.npy,i32:1024,0.5".
#ifndef WW_DATA_CODE_RUN_ARGUMENTS_H
#define WW_DATA_CODE_RUN_ARGUMENTS_H

#include <stddef.h>
#include <stdint.h>

#include "model/base/error.h"
#include "model/base/numbers.h"

enum { WW_MAX_PARAMETERS = 256 };
#define WW_MAX_BUFFER_BYTES (UINT64_C(1) << 39)

typedef enum ww_parameter_kind {
    WW_PARAMETER_OPAQUE, // a struct, or a type that is not known: values with types fill it in turn
    WW_PARAMETER_POINTER,
    WW_PARAMETER_SIGNED,
    WW_PARAMETER_UNSIGNED,
    WW_PARAMETER_REAL
} ww_parameter_kind;

typedef struct ww_parameter {
    ww_parameter_kind kind;
    int bytes;  // or WW_UNSET, for an opaque one alone
    int offset; // from the first parameter, or WW_UNSET for the next place that is aligned
} ww_parameter;

typedef struct ww_signature {
    int count;
    ww_parameter parameters[WW_MAX_PARAMETERS];
} ww_signature;

typedef struct ww_argument {
    int offset; // from the first parameter
    int bytes;  // 8 for a buffer
    bool is_buffer;
    uint64_t bits; // of a number
    uint64_t buffer_bytes;
    const void *contents; // of a buffer, or NULL where they are unknown
    void *mapping;        // where they are a file's, which the arguments own
    size_t mapping_bytes;
} ww_argument;

// A library's caller may fill this itself, or point a parsed buf: at contents of its own.
typedef struct ww_arguments {
    int count;
    ww_argument list[WW_MAX_PARAMETERS];
} ww_arguments;

// `signature` may be NULL. Free the arguments after a failure too.
bool ww_arguments_parse(const char *text, const ww_signature *signature, ww_arguments *arguments,
                        ww_error *error);
void ww_arguments_free(ww_arguments *arguments);

#endif
