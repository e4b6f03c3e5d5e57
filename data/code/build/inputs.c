// Tells what the files of --source are, and reads those that need no compiler.
#include <elf.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "data/code/build/series.h"
#include "data/code/build/source.h"
#include "data/io/input.h"

static ww_source_form form_of(const char *path)
{
    static const char *const cuda[] = {".cu", ".cuh", ".h", ".hpp", ".cpp", ".cc", ".cxx", ".inl"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < WW_LENGTH(cuda); i++) {
        if (strcasecmp(extension, cuda[i]) == 0) {
            return WW_FORM_CUDA;
        }
    }
    return extension && strcasecmp(extension, ".ptx") == 0 ? WW_FORM_PTX : WW_FORM_READY;
}

static bool starts_with(const ww_bytes *file, const char *magic)
{
    return strncmp(file->data, magic, strlen(magic)) == 0;
}

static bool is_cubin(const ww_bytes *file)
{
    Elf64_Ehdr header = {0};
    memcpy(&header, file->data, file->size < sizeof header ? file->size : sizeof header);
    return starts_with(file, ELFMAG) && (header.e_machine == EM_CUDA || file->size < sizeof header);
}

static bool take_cubin(ww_source *source, const char *path, const ww_bytes *file, ww_error *error)
{
    ww_build_list *ready = &source->ready;
    const size_t count_before = ready->count;
    bool ok = ww_parse_cubin(file->data, file->size, ready, error);
    for (size_t i = count_before; ok && i < ready->count; i++) {
        ok = (ready->builds[i].path = strdup(path)) || ww_fail(error, "out of memory");
    }
    source->can_disassemble = true;
    return ok;
}

static void list_folder(const char *folder, glob_t *found)
{
    char pattern[2 * PATH_MAX + 32];
    char *end = pattern;
    for (const char *c = folder; *c; c++) {
        end += sprintf(end, strchr("*?[\\", *c) ? "\\%c" : "%c", *c);
    }
    stpcpy(end, "/*");
    glob(pattern, 0, NULL, found);
}

static void remove_folder(const char *folder)
{
    glob_t files = {0};
    list_folder(folder, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        remove(files.gl_pathv[i]);
    }
    globfree(&files);
    remove(folder);
}

// Another process sees the whole folder or none of it.
static bool unpack(const char *path, const char *option, const char *folder, ww_error *error)
{
    char whole_path[PATH_MAX];
    char partial[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(partial, sizeof partial, "%s.XXXXXX", folder);
    if (!realpath(path, whole_path) || !mkdtemp(partial)) {
        return ww_fail(error, "cannot unpack it in %.2000s: %s", folder, strerror(errno));
    }
    const char *const argv[] = {"cuobjdump", option, "all", whole_path, NULL};
    ww_process_result result;
    const bool has_run =
        ww_run_process(&(ww_process){.argv = argv, .folder = partial}, &result, error);
    const bool is_kept =
        has_run && result.status == 0 && chmod(partial, 0755) == 0 && rename(partial, folder) == 0;
    if (!is_kept) {
        remove_folder(partial);
    }
    if (has_run) {
        ww_process_result_free(&result);
    }
    return has_run;
}

// The caller frees `found` with globfree.
static bool extract(const ww_source *source, const char *path, const ww_bytes *file,
                    const char *option, glob_t *found, ww_error *error)
{
    const ww_digest key = ww_digest_add(ww_digest_start(), file->data, file->size);
    const ww_path folder = ww_cache_path(&source->tools, key, option + strlen("-x"));
    struct stat kept;
    if (stat(folder.text, &kept) != 0 && !unpack(path, option, folder.text, error)) {
        return false;
    }
    list_folder(folder.text, found);
    return true;
}

// A fatbin, an object file, a library or a program. Its PTX serves where it has no machine code.
static bool take_container(ww_source *source, const char *path, const ww_bytes *file,
                           ww_error *error)
{
    if (!ww_program_exists("cuobjdump")) {
        return ww_fail(error, "cuobjdump, which takes the cubins out of it, is not on the PATH; "
                              "it is in the CUDA toolkit, and in conda-forge's cuda-cuobjdump");
    }
    glob_t cubins = {0};
    glob_t modules = {0};
    const size_t count_before = source->ready.count;
    bool ok =
        ww_source_open_tools(source, error) && extract(source, path, file, "-xelf", &cubins, error);
    ww_error_set(error, "it holds no CUDA kernel");
    for (size_t i = 0; ok && i < cubins.gl_pathc; i++) {
        ww_bytes cubin;
        ok = ww_bytes_read(cubins.gl_pathv[i], &cubin, error);
        if (ok) {
            // A program also has cubins with no kernel, and for old GPUs.
            const size_t kept = source->ready.count;
            const bool is_read = take_cubin(source, cubins.gl_pathv[i], &cubin, error);
            while (!is_read && source->ready.count > kept) {
                ww_build_free(&source->ready.builds[--source->ready.count]);
            }
        }
        free(cubin.data);
    }
    if (ok && source->ready.count == count_before) {
        ok = source->options.path_count == 1 &&
             extract(source, path, file, "-xptx", &modules, error) && modules.gl_pathc > 0;
        source->form = WW_FORM_PTX;
        source->path = ww_path_for_tools(ok ? modules.gl_pathv[modules.gl_pathc - 1] : path);
    }
    globfree(&cubins);
    globfree(&modules);
    return ok;
}

static bool is_source_page(const char *text)
{
    const char *second_line = text + strcspn(text, "\n");
    const size_t head = (size_t)(second_line - text) + strcspn(second_line + !!*second_line, "\n");
    return memmem(text, head + 1, "Address", strlen("Address")) &&
           memmem(text, head + 1, "Source", strlen("Source"));
}

static bool take_page(ww_source *source, const char *path, ww_error *error)
{
    source->form = WW_FORM_LISTING;
    bool ok = ww_source_page_read(path, &source->page, error);
    for (int i = 0; ok && i < source->page.count; i++) {
        const char *name = source->page.kernels[i].name;
        ok = ww_build_list_add(&source->ready, name, strlen(name)) ||
             ww_fail(error, "out of memory");
    }
    return ok;
}

static bool take_text(ww_source *source, const char *path, ww_error *error)
{
    ww_input input;
    bool ok = ww_input_open(&input, path, path, error) && ww_input_hold_all(&input, error);
    const char *text = ok ? input.buffer + input.start : "";
    if (ok && (strcasestr(basename(path), ".csv") || is_source_page(text))) {
        ok = source->options.path_count == 1
                 ? take_page(source, path, error)
                 : ww_fail_at(error, path, 0, "--source takes one listing, and nothing beside it");
    } else if (ok && !(ok = ww_parse_ptxas_log(text, &source->ready, error))) {
        ww_error_locate(error, path, 0);
    }
    ww_input_close(&input);
    return ok;
}

static bool read_file(ww_source *source, const char *path, ww_error *error)
{
    if (form_of(path) != WW_FORM_READY && source->options.path_count > 1) {
        return ww_fail_at(error, path, 0,
                          "--source takes one .cu or .ptx file, or any number of logs and cubins");
    }
    ww_bytes file;
    if (!ww_bytes_read(path, &file, error)) {
        return false;
    }
    const bool is_binary = starts_with(&file, ELFMAG) || starts_with(&file, "\x50\xed\x55\xba") ||
                           starts_with(&file, "!<arch>\n");
    bool ok = true;
    if (source->form == WW_FORM_READY && is_binary) {
        ok = (is_cubin(&file) ? take_cubin : take_container)(source, path, &file, error);
        if (!ok) {
            ww_error_locate(error, path, 0);
        }
    } else if (source->form == WW_FORM_READY) {
        ok = take_text(source, path, error);
    }
    free(file.data);
    return ok;
}

bool ww_source_read_inputs(ww_source *source, ww_error *error)
{
    const ww_source_options *options = &source->options;
    source->form = form_of(options->paths[0]);
    source->path = ww_path_for_tools(options->paths[0]);
    bool ok = !options->macros[0] || source->form == WW_FORM_CUDA ||
              ww_fail_at(error, options->paths[0], 0, "--macro needs CUDA source, a .cu file");
    for (size_t i = 0; ok && i < options->path_count; i++) {
        ok = read_file(source, options->paths[i], error);
    }
    return ok;
}

int ww_source_architecture(const ww_source *source)
{
    int architecture = source->tools.own_architecture;
    for (size_t i = 0; i < source->ready.count; i++) {
        architecture = ww_max_int(architecture, source->ready.builds[i].architecture);
    }
    ww_bytes ptx = {0};
    ww_error ignored;
    if (source->form == WW_FORM_PTX && ww_bytes_read(source->path.text, &ptx, &ignored)) {
        architecture = ww_ptx_target(ptx.data);
    }
    free(ptx.data);
    return architecture > 0 ? architecture : WW_UNSET;
}
