// What a source is opened with, and how a request to it can end.
#ifndef WW_DATA_CODE_BUILD_SOURCE_TYPES_H
#define WW_DATA_CODE_BUILD_SOURCE_TYPES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ww_block_shape {
    int threads;
    int width; // WW_UNSET where no shape was given
} ww_block_shape;

// Everything here is borrowed until ww_source_close.
typedef struct ww_source_options {
    const char *const *paths; // one .cu, .cuh, .ptx or source page; or logs, cubins and fatbins
    size_t path_count;
    const char *const *flags; // for nvcc
    size_t flag_count;
    const char *entry; // which kernel, where the profile's name does not settle it; or NULL
    // Where the block is a compile-time constant: the macro for its threads, or for its width and
    // its height. Otherwise NULL.
    const char *macros[2];
    bool uses_nvrtc;          // in nvcc's place
    const char *cache_folder; // NULL: warpwise/builds in the user's cache folder
    void (*warn)(const char *message, void *context); // may be NULL
    void *warn_context;
} ww_source_options;

typedef struct ww_source ww_source;

typedef enum ww_attachment {
    WW_ATTACHED,
    WW_NO_SUCH_KERNEL, // the error lists the candidates; another launch may still match
    WW_BUILD_FAILED
} ww_attachment;

#endif
