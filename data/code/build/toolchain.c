#include "data/code/build/toolchain.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/code/build/nvrtc.h"

enum { CACHE_FORMAT = 2, FOLDER_BYTES = PATH_MAX - 128, MESSAGE_BYTES = 3000 };

static bool make_folder(const char *chosen, ww_path *folder, ww_error *error)
{
    const char *cache_home = getenv("XDG_CACHE_HOME");
    const bool has_cache_home = cache_home && *cache_home;
    const char *root = chosen ? chosen : has_cache_home ? cache_home : getenv("HOME");
    if (!root || !*root) {
        return ww_fail(error, "there is no home folder to keep builds in; name one with --cache");
    }
    char *path = folder->text;
    const int length = snprintf(path, FOLDER_BYTES, "%s%s%s%s/v%d/", *root == '/' ? "" : "./", root,
                                chosen || has_cache_home ? "" : "/.cache",
                                chosen ? "" : "/warpwise/builds", CACHE_FORMAT);
    if (length >= FOLDER_BYTES) {
        return ww_fail(error, "the cache folder's name is too long; choose another with --cache");
    }
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST) {
            return ww_fail_at(error, path, 0,
                              "cannot make this folder: %s; choose another with --cache",
                              strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

// The value of "-NAME=VALUE" or "-NAME VALUE", under either spelling; *at moves past it.
static const char *value_of(const ww_source_options *options, size_t *at, const char *short_name,
                            const char *long_name)
{
    const char *flag = options->flags[*at];
    const size_t length = strcspn(flag, "=");
    const char *name = flag[0] && flag[1] == '-' ? long_name : short_name;
    if (length != strlen(name) || strncmp(flag, name, length) != 0) {
        return NULL;
    }
    if (flag[length]) {
        return flag + length + 1;
    }
    const char *next = *at + 1 < options->flag_count ? options->flags[++*at] : NULL;
    return next ? next : "";
}

static void add(ww_flags *flags, const char *word)
{
    flags->words[flags->count++] = word;
}

// -Xptxas takes a list with commas or spaces.
static void add_ptxas_list(ww_toolchain *tools, const char *list)
{
    char *words = tools->ptxas_text + tools->ptxas_text_used;
    const size_t room = sizeof tools->ptxas_text - tools->ptxas_text_used;
    tools->is_overfull |= strlen(list) >= room;
    if (tools->is_overfull) {
        return;
    }
    tools->ptxas_text_used += (size_t)snprintf(words, room, "%s", list) + 1;
    char *rest = NULL;
    for (char *word = strtok_r(words, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        const char *name = word + strspn(word, "-");
        if (strncmp(name, "maxrregcount", strlen("maxrregcount")) == 0) {
            const char *equals = strchr(name, '=');
            tools->own_cap = equals ? equals + 1 : strtok_r(NULL, ", ", &rest);
        } else {
            add(&tools->ptxas_flags, word);
        }
    }
}

// Gives false for a flag that nvcc must not get.
static bool sort_flag(const ww_source_options *options, size_t *at, ww_toolchain *tools)
{
    const char *flag = options->flags[*at];
    const char *value = value_of(options, at, "-maxrregcount", "--maxrregcount");
    if (value) {
        tools->own_cap = value;
        return false;
    }
    if ((value = value_of(options, at, "-arch", "--gpu-architecture")) ||
        (value = value_of(options, at, "-code", "--gpu-code")) ||
        (value = value_of(options, at, "-gencode", "--generate-code"))) {
        const long architecture = strtol(value + strcspn(value, "0123456789"), NULL, 10);
        if (architecture > tools->own_architecture && architecture < INT16_MAX) {
            tools->own_architecture = (int)architecture;
        }
        return false;
    }
    if (value_of(options, at, "-o", "--output-file") || strcmp(flag, "-c") == 0) {
        return false; // the GPU and the output are chosen here
    }
    if ((value = value_of(options, at, "-Xptxas", "--ptxas-options"))) {
        add_ptxas_list(tools, value);
        return false;
    }
    if ((value = value_of(options, at, "-fmad", "--fmad"))) {
        add_ptxas_list(tools, strcmp(value, "false") == 0 ? "-fmad=false" : "-fmad=true");
    } else if ((value = value_of(options, at, "-rdc", "--relocatable-device-code"))) {
        add_ptxas_list(tools, strcmp(value, "true") == 0 ? "--compile-only" : "");
    } else if (strcmp(flag, "-G") == 0 || strcmp(flag, "--device-debug") == 0) {
        add_ptxas_list(tools, "--device-debug");
    }
    return true;
}

bool ww_toolchain_open(const ww_source_options *options, ww_toolchain *tools, ww_error *error)
{
    tools->uses_nvrtc = options->uses_nvrtc;
    tools->is_overfull = options->flag_count > WW_MAX_FLAGS;
    for (size_t at = 0; at < options->flag_count && !tools->is_overfull; at++) {
        size_t first = at;
        const bool is_for_nvcc = sort_flag(options, &at, tools);
        while (is_for_nvcc && first <= at) {
            add(&tools->nvcc_flags, options->flags[first++]);
        }
    }
    if (tools->is_overfull) {
        return ww_fail(error,
                       "too many flags; give the compiler a file of them with --options-file");
    }
    return make_folder(options->cache_folder, &tools->folder, error);
}

bool ww_toolchain_need(ww_toolchain *tools, ww_tool tool, ww_error *error)
{
    static const char *const names[WW_TOOL_COUNT] = {"nvcc", "ptxas", "nvdisasm"};
    if (tool == WW_NVCC && tools->uses_nvrtc) {
        return ww_nvrtc_version(&tools->versions[tool], error);
    }
    if (!ww_program_exists(names[tool])) {
        return ww_fail(error, "%s is not on the PATH; %s", names[tool],
                       tool == WW_NVDISASM
                           ? "it is in the CUDA toolkit, and in conda-forge's cuda-nvdisasm"
                           : "add the CUDA toolkit's bin folder (it needs no GPU), give --source "
                             "a saved `ptxas -v` log, or leave --source out for an estimate");
    }
    ww_process_result result;
    if (!ww_run_tool((const char *const[]){names[tool], "--version", NULL}, &result, error)) {
        return false;
    }
    tools->versions[tool] = ww_digest_add_text(ww_digest_start(), result.output);
    ww_process_result_free(&result);
    return true;
}

ww_path ww_cache_path(const ww_toolchain *tools, ww_digest key, const char *extension)
{
    ww_path path;
    snprintf(path.text, sizeof path.text, "%.*s%016llx%016llx.%.64s", FOLDER_BYTES,
             tools->folder.text, (unsigned long long)(key >> 64), (unsigned long long)key,
             extension);
    return path;
}

bool ww_run_tool(const char *const *argv, ww_process_result *result, ww_error *error)
{
    if (!ww_run_process(&(ww_process){.argv = argv}, result, error)) {
        return false;
    }
    if (result->status == 0) {
        return true;
    }
    const char *said = *result->errors ? result->errors : result->output;
    size_t length = strnlen(said, MESSAGE_BYTES);
    const bool is_cut = said[length] != '\0';
    while (length > 0 && said[length - 1] == '\n') {
        length--;
    }
    ww_error_set(error, "%s failed with status %d:\n%.*s%s", argv[0], result->status, (int)length,
                 said, is_cut ? "\n..." : "");
    ww_process_result_free(result);
    return false;
}

ww_target_name ww_target_name_of(const char *prefix, int architecture)
{
    ww_target_name name;
    snprintf(name.text, sizeof name.text, "%.10s%d%s", prefix, architecture,
             architecture >= 90 ? "a" : "");
    return name;
}
