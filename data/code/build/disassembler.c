#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/code/build/toolchain.h"

static ww_digest key_of(const ww_toolchain *tools, const ww_build *build)
{
    const ww_digest key = ww_digest_add(tools->versions[WW_NVDISASM], &build->architecture,
                                        sizeof build->architecture);
    return ww_digest_add(key, build->code.data, build->code.size);
}

// Of the builds that have no text yet, one after another. Free it after a failure too.
static bool join_code(const ww_build *const *builds, size_t count, const ww_bytes *texts,
                      ww_bytes *joined, ww_error *error)
{
    FILE *memory = open_memstream(&joined->data, &joined->size);
    for (size_t i = 0; memory && i < count; i++) {
        fwrite(builds[i]->code.data, 1, texts[i].data ? 0 : builds[i]->code.size, memory);
    }
    return (memory && fclose(memory) == 0) || ww_fail(error, "out of memory");
}

static bool disassemble_code(const ww_toolchain *tools, const ww_build *first, const ww_bytes *code,
                             ww_process_result *result, ww_error *error)
{
    char extension[32];
    snprintf(extension, sizeof extension, "%ld.bin", (long)gettid());
    const ww_path path = ww_cache_path(tools, key_of(tools, first), extension);
    const ww_target_name target = ww_target_name_of("SM", first->architecture);
    const char *const argv[] = {"nvdisasm",  "--no-dataflow", "--binary",
                                target.text, path.text,       NULL};
    const bool ok = ww_bytes_write(path.text, code->data, code->size, error) &&
                    ww_run_tool(argv, result, error);
    unlink(path.text);
    return ok;
}

// Cuts the text where each build's code ends.
static bool share_out(const ww_toolchain *tools, const char *text, const ww_build *const *builds,
                      size_t count, ww_bytes *texts, ww_error *error)
{
    size_t address = 0;
    for (size_t i = 0; i < count; i++) {
        if (texts[i].data) {
            continue;
        }
        address += builds[i]->code.size;
        char mark[32];
        snprintf(mark, sizeof mark, "/*%04zx*/", address);
        const char *end = strstr(text, mark);
        const size_t size = end ? (size_t)(end - text) : strlen(text);
        texts[i] = (ww_bytes){strndup(text, size), size};
        if (!texts[i].data) {
            return ww_fail(error, "out of memory");
        }
        if (!ww_bytes_write(ww_cache_path(tools, key_of(tools, builds[i]), "sass").text, text, size,
                            error)) {
            return false;
        }
        text += size;
    }
    return true;
}

bool ww_disassemble(const ww_toolchain *tools, const ww_build *const *builds, size_t count,
                    ww_bytes *texts, ww_error *error)
{
    size_t cached = 0;
    for (size_t i = 0; i < count; i++) {
        cached += ww_bytes_read(ww_cache_path(tools, key_of(tools, builds[i]), "sass").text,
                                &texts[i], error);
    }
    if (cached == count) {
        return true;
    }
    ww_bytes joined = {0};
    ww_process_result result = {0};
    const bool ok = join_code(builds, count, texts, &joined, error) &&
                    disassemble_code(tools, builds[0], &joined, &result, error) &&
                    share_out(tools, result.output, builds, count, texts, error);
    ww_process_result_free(&result);
    free(joined.data);
    return ok;
}

bool ww_disassemble_cubin(const ww_toolchain *tools, const char *cubin_path, const ww_build *build,
                          ww_bytes *text, ww_error *error)
{
    ww_bytes cubin;
    if (!ww_bytes_read(cubin_path, &cubin, error)) {
        return false;
    }
    const ww_digest key = ww_digest_add(ww_digest_add_text(key_of(tools, build), build->entry),
                                        cubin.data, cubin.size);
    free(cubin.data);
    const ww_path path = ww_cache_path(tools, key, "lines");
    if (ww_bytes_read(path.text, text, error)) {
        return true;
    }
    char symbol[16];
    snprintf(symbol, sizeof symbol, "%d", build->symbol);
    const char *const argv[] = {"nvdisasm",
                                "--print-code",
                                "--print-line-info-inline",
                                "--cuda-function-index",
                                symbol,
                                cubin_path,
                                NULL};
    ww_process_result result;
    if (!ww_run_tool(argv, &result, error)) {
        return false;
    }
    *text = (ww_bytes){result.output, result.output_bytes};
    result.output = NULL;
    ww_process_result_free(&result);
    return ww_bytes_write(path.text, text->data, text->size, error);
}
