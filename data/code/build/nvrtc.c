#include "data/code/build/nvrtc.h"

#include <argz.h>
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <threads.h>

#include "model/base/numbers.h"

enum { MESSAGE_BYTES = 3000 };

// As nvrtc.h declares them, which a build of this program does not need.
typedef int text_size(void *program, size_t *size);
typedef int text_copy(void *program, char *text);

static struct {
    bool is_loaded;
    char path[PATH_MAX];
    int (*create)(void **program, const char *source, const char *name, int header_count,
                  const char *const *headers, const char *const *names);
    int (*compile)(void *program, int flag_count, const char *const *flags);
    int (*destroy)(void **program);
    text_size *ptx_size;
    text_copy *ptx;
    text_size *log_size;
    text_copy *log;
} nvrtc;

static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static void load(void)
{
    static const char *const names[] = {"libnvrtc.so", "/usr/local/cuda/lib64/libnvrtc.so",
                                        "libnvrtc.so.13", "libnvrtc.so.12"};
    void *library = NULL;
    for (size_t i = 0; !library && i < WW_LENGTH(names); i++) {
        library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
    }
    struct link_map *map = NULL;
    nvrtc.is_loaded = library && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 &&
                      realpath(map->l_name, nvrtc.path) &&
                      find(library, "nvrtcCreateProgram", &nvrtc.create) &&
                      find(library, "nvrtcCompileProgram", &nvrtc.compile) &&
                      find(library, "nvrtcDestroyProgram", &nvrtc.destroy) &&
                      find(library, "nvrtcGetPTXSize", &nvrtc.ptx_size) &&
                      find(library, "nvrtcGetPTX", &nvrtc.ptx) &&
                      find(library, "nvrtcGetProgramLogSize", &nvrtc.log_size) &&
                      find(library, "nvrtcGetProgramLog", &nvrtc.log);
}

bool ww_nvrtc_version(ww_digest *version, ww_error *error)
{
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once, load);
    struct stat file;
    if (!nvrtc.is_loaded || stat(nvrtc.path, &file) != 0) {
        return ww_fail(error, "libnvrtc.so is not found; add the CUDA toolkit's lib64 folder to "
                              "LD_LIBRARY_PATH, or compile with nvcc");
    }
    // The library itself tells only its major and minor version.
    *version = ww_digest_add(ww_digest_add_text(ww_digest_start(), nvrtc.path), &file.st_size,
                             sizeof file.st_size);
    return true;
}

static bool take_text(void *program, text_size *size_of, text_copy *copy, ww_bytes *text)
{
    size_t size = 0;
    text->data = size_of(program, &size) == 0 ? calloc(size + 1, 1) : NULL;
    const bool ok = text->data && copy(program, text->data) == 0;
    text->size = ok ? strlen(text->data) : 0;
    return ok;
}

// NVRTC takes an option and its value as one word, and is told where the toolkit's headers are.
static bool join_flags(const char *const *flags, char **joined, size_t *bytes)
{
    char word[PATH_MAX + 64];
    bool ok = true;
    for (; ok && *flags; flags++) {
        const bool has_value = flags[1] && flags[1][0] != '-';
        ok = snprintf(word, sizeof word, "%s%s%s", *flags,
                      has_value && strlen(*flags) > strlen("-I") ? "=" : "",
                      has_value ? flags[1] : "") < (int)sizeof word &&
             argz_add(joined, bytes, word) == 0;
        flags += has_value;
    }
    for (int i = 0; ok && i < 2; i++) {
        snprintf(word, sizeof word, "-I%.*s/../include%s",
                 (int)(strrchr(nvrtc.path, '/') - nvrtc.path), nvrtc.path, i ? "/cccl" : "");
        ok = argz_add(joined, bytes, word) == 0;
    }
    return ok;
}

static bool compile(void *program, const char *const *flags, ww_bytes *ptx, ww_error *error)
{
    char *joined = NULL;
    size_t bytes = 0;
    const size_t count = join_flags(flags, &joined, &bytes) ? argz_count(joined, bytes) : 0;
    char **words = count ? calloc(count + 1, sizeof *words) : NULL;
    if (words) {
        argz_extract(joined, bytes, words);
    }
    ww_bytes log = {0};
    const bool ok = words && nvrtc.compile(program, (int)count, (const char *const *)words) == 0 &&
                    take_text(program, nvrtc.ptx_size, nvrtc.ptx, ptx);
    if (!ok) {
        ww_error_set(error, "NVRTC failed:\n%.*s", MESSAGE_BYTES,
                     take_text(program, nvrtc.log_size, nvrtc.log, &log) ? log.data : "");
    }
    free(log.data);
    free(words);
    free(joined);
    return ok;
}

bool ww_nvrtc_compile(const char *path, const char *const *flags, ww_bytes *ptx, ww_error *error)
{
    *ptx = (ww_bytes){0};
    ww_digest version;
    ww_bytes source = {0};
    void *program = NULL;
    const bool ok = ww_nvrtc_version(&version, error) && ww_bytes_read(path, &source, error) &&
                    (nvrtc.create(&program, source.data, path, 0, NULL, NULL) == 0 ||
                     ww_fail(error, "out of memory")) &&
                    compile(program, flags, ptx, error);
    if (program) {
        nvrtc.destroy(&program);
    }
    free(source.data);
    return ok;
}
