#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/code/build/nvrtc.h"
#include "data/code/build/source_text.h"
#include "data/code/build/toolchain.h"
#include "model/base/numbers.h"

static void add(ww_flags *flags, const char *const *words)
{
    while (*words) {
        flags->words[flags->count++] = *words++;
    }
}
#define ADD(flags, ...) add((flags), (const char *const[]){__VA_ARGS__, NULL})

static ww_digest digest_of_flags(ww_digest digest, const ww_flags *flags)
{
    for (size_t i = 0; i < flags->count; i++) {
        digest = ww_digest_add_text(digest, flags->words[i]);
    }
    return digest;
}

// A name that no other thread or process writes to.
static ww_path partial_path(const ww_toolchain *tools, ww_digest key, const char *extension)
{
    char name[64];
    snprintf(name, sizeof name, "%ld.%.16s", (long)gettid(), extension);
    return ww_cache_path(tools, key, name);
}

static bool move_into_place(const ww_path *partial, const ww_path *path, ww_error *error)
{
    return rename(partial->text, path->text) == 0 ||
           ww_fail_at(error, partial->text, 0, "the compiler did not leave this file: %s",
                      strerror(errno));
}

// Adds the contents of each file in nvcc's make rule, which has "TARGET : " and then a file a
// line. False where one cannot be read.
static bool add_included_files(const ww_path *rule_path, ww_digest *key, ww_error *error)
{
    ww_bytes rule;
    if (!ww_bytes_read(rule_path->text, &rule, error)) {
        return false;
    }
    char *rest = strstr(rule.data, " : ");
    bool ok = rest || ww_fail_at(error, rule_path->text, 0, "it is not a list of included files");
    for (rest = ok ? rest + strlen(" : ") : NULL; ok && rest;) {
        char *path = strsep(&rest, "\n");
        size_t length = 0;
        for (const char *at = path + strspn(path, " "); *at && strcmp(at, " \\") != 0; at++) {
            at += at[0] == '\\' && at[1] == ' ';
            path[length++] = *at;
        }
        path[length] = '\0';
        ww_bytes file = {0};
        ok = length == 0 || ww_bytes_read(path, &file, error);
        *key = ww_digest_add(*key, file.data, file.size);
        free(file.data);
    }
    free(rule.data);
    return ok;
}

// All that decides nvcc's output, apart from the contents of files.
static ww_digest digest_of_command(const ww_toolchain *tools, const ww_flags *command)
{
    static const char *const variables[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN",
                                            "CPATH", "CPLUS_INCLUDE_PATH"};
    ww_digest key = digest_of_flags(tools->versions[WW_NVCC], command);
    for (size_t i = 0; i < WW_LENGTH(variables); i++) {
        key = ww_digest_add_text(key, getenv(variables[i]));
    }
    char folder[PATH_MAX];
    return ww_digest_add_text(key, getcwd(folder, sizeof folder));
}

// No shell starts nvcc, but nvcc hands its arguments to one, in double quotes.
static bool is_safe_from_shell(const ww_flags *command, ww_error *error)
{
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->words[i];
        const bool is_define = strncmp(word, "-D", 2) == 0;
        if (strpbrk(word, is_define ? "$`" : "$`\"\\")) {
            return ww_fail(error,
                           "nvcc would let a shell expand the $, `, \" or \\ in '%.500s'; rename "
                           "it, or compile to PTX yourself and give --source that file",
                           word);
        }
    }
    return true;
}

static bool compile_with_nvcc(const ww_toolchain *tools, const char *source_path,
                              const ww_flags *flags, ww_path *ptx_path, ww_error *error)
{
    ww_flags command = {0};
    ADD(&command, "nvcc", "-ptx", "-x", "cu");
    add(&command, flags->words);
    ADD(&command, source_path);

    // The command names a rule, and the contents of the rule's files name the PTX.
    const ww_digest command_key = digest_of_command(tools, &command);
    const ww_path rule_path = ww_cache_path(tools, command_key, "d");
    ww_digest key = command_key;
    const bool has_rule = add_included_files(&rule_path, &key, error);
    *ptx_path = ww_cache_path(tools, key, "ptx");
    if (has_rule && access(ptx_path->text, R_OK) == 0) {
        return true;
    }

    const ww_path partial_rule = partial_path(tools, command_key, "d");
    const ww_path partial_ptx = partial_path(tools, command_key, "ptx");
    ADD(&command, "-MD", "-MF", partial_rule.text, "-o", partial_ptx.text);
    ww_process_result result = {0};
    key = command_key;
    bool ok = is_safe_from_shell(&command, error) && ww_run_tool(command.words, &result, error) &&
              add_included_files(&partial_rule, &key, error);
    *ptx_path = ww_cache_path(tools, key, "ptx");
    ok = ok && move_into_place(&partial_ptx, ptx_path, error) &&
         move_into_place(&partial_rule, &rule_path, error);
    ww_process_result_free(&result);
    unlink(partial_rule.text);
    unlink(partial_ptx.text);
    return ok;
}

// NVRTC does not say which files it read, so it serves only where the text does.
static bool compile_with_nvrtc(const ww_toolchain *tools, const char *source_path,
                               const ww_flags *flags, const ww_source_text *text, ww_path *ptx_path,
                               ww_error *error)
{
    if (text->may_hide_includes) {
        return ww_fail_at(error, source_path, 0,
                          "not every header that it includes is found beside it or through -I, so "
                          "NVRTC's builds could go stale; compile with nvcc");
    }
    const ww_digest key = ww_digest_add_text(digest_of_command(tools, flags), source_path);
    *ptx_path = ww_cache_path(tools, ww_digest_add(key, &text->digest, sizeof text->digest), "ptx");
    ww_bytes ptx = {0};
    const bool ok = access(ptx_path->text, R_OK) == 0 ||
                    (ww_nvrtc_compile(source_path, flags->words, &ptx, error) &&
                     ww_bytes_write(ptx_path->text, ptx.data, ptx.size, error));
    free(ptx.data);
    return ok;
}

// Waits for any thread or process that is making the same. Closing the descriptor ends the turn.
// Where the folder has no locks, both compile.
static int take_turn(const ww_toolchain *tools, ww_digest key)
{
    const int file =
        open(ww_cache_path(tools, 0, "lock").text, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock byte = {.l_type = F_WRLCK, .l_start = (off_t)(key % INT32_MAX), .l_len = 1};
    if (file >= 0) {
        fcntl(file, F_OFD_SETLKW, &byte);
    }
    return file;
}

bool ww_compile_to_ptx(const ww_toolchain *tools, const char *source_path, int architecture,
                       const char *const *more_flags, ww_path *ptx_path, ww_error *error)
{
    const ww_target_name target = ww_target_name_of("compute_", architecture);
    ww_flags flags = {0};
    ADD(&flags, "-lineinfo", "-arch", target.text);
    add(&flags, tools->nvcc_flags.words);
    const size_t own_count = flags.count;
    add(&flags, more_flags);
    ww_source_text text;
    char *constants = NULL;
    bool ok =
        ww_source_text_read(source_path, flags.words, NULL, &text, error) &&
        ((constants = ww_unroll_constants(&text, flags.words)) || ww_fail(error, "out of memory"));
    const ww_path header =
        ww_cache_path(tools, ww_digest_add_text(ww_digest_start(), constants), "h");
    // NVRTC expands such macros itself.
    if (ok && *constants && !tools->uses_nvrtc) {
        // Before any other header, which may be the source itself.
        flags.count = own_count;
        ADD(&flags, "--pre-include", header.text);
        add(&flags, more_flags);
        ok = ww_bytes_write(header.text, constants, strlen(constants), error);
    }
    const int turn = take_turn(tools, digest_of_flags(text.digest, &flags));
    ok = ok &&
         (tools->uses_nvrtc ? compile_with_nvrtc(tools, source_path, &flags, &text, ptx_path, error)
                            : compile_with_nvcc(tools, source_path, &flags, ptx_path, error));
    if (turn >= 0) {
        close(turn);
    }
    free(constants);
    free(text.words.data);
    return ok;
}

static ww_build *build_named(const ww_build_list *list, const char *entry)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->builds[i].entry, entry) == 0) {
            return &list->builds[i];
        }
    }
    return NULL;
}

static bool load_build(const ww_path *log_path, const ww_path *cubin_path, const char *entry,
                       ww_build *build, ww_error *error)
{
    ww_bytes log = {0};
    ww_bytes cubin = {0};
    ww_build_list logged = {0};
    ww_build_list coded = {0};
    bool ok = ww_bytes_read(log_path->text, &log, error) &&
              ww_bytes_read(cubin_path->text, &cubin, error) &&
              ww_parse_ptxas_log(log.data, &logged, error) &&
              ww_parse_cubin(cubin.data, cubin.size, &coded, error);
    const ww_build *told = ok ? build_named(&logged, entry) : NULL;
    ww_build *made = ok ? build_named(&coded, entry) : NULL;
    if (told && made) {
        *build = *made;
        *made = (ww_build){0};
        build->stack_bytes = ww_max_int(build->stack_bytes, told->stack_bytes);
        build->spill_store_bytes = told->spill_store_bytes;
        build->spill_load_bytes = told->spill_load_bytes;
        build->smem_bytes = told->smem_bytes;
    } else if (ok) {
        ok = ww_fail(error, "ptxas did not build %.500s", entry);
    }
    free(log.data);
    free(cubin.data);
    ww_build_list_free(&logged);
    ww_build_list_free(&coded);
    return ok;
}

bool ww_assemble(const ww_toolchain *tools, const ww_assembly *assembly, ww_build *build,
                 ww_path *cubin_path, bool *was_cached, ww_error *error)
{
    const ww_target_name target = ww_target_name_of("sm_", assembly->architecture);
    ww_flags command = {0};
    ADD(&command, "ptxas", "-v", "-lineinfo", "-arch", target.text, "--entry", assembly->entry);
    add(&command, tools->ptxas_flags.words);
    char cap[16];
    snprintf(cap, sizeof cap, "%d", assembly->regs_cap);
    if (assembly->regs_cap != WW_UNSET || (assembly->is_as_written && tools->own_cap)) {
        ADD(&command, "-maxrregcount", assembly->is_as_written ? tools->own_cap : cap);
    }
    const ww_digest key = ww_digest_add(digest_of_flags(tools->versions[WW_PTXAS], &command),
                                        &assembly->ptx_digest, sizeof assembly->ptx_digest);
    const ww_path log_path = ww_cache_path(tools, key, "log");
    *cubin_path = ww_cache_path(tools, key, "cubin");
    bool ok = *was_cached = load_build(&log_path, cubin_path, assembly->entry, build, error);
    if (!ok) {
        const ww_path partial = partial_path(tools, key, "cubin");
        ADD(&command, "-o", partial.text, assembly->ptx_path);
        ww_process_result result = {0};
        ok = ww_run_tool(command.words, &result, error) &&
             move_into_place(&partial, cubin_path, error) &&
             ww_bytes_write(log_path.text, result.errors, strlen(result.errors), error) &&
             load_build(&log_path, cubin_path, assembly->entry, build, error);
        ww_process_result_free(&result);
        unlink(partial.text);
    }
    return ok;
}
