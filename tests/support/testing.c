#include "tests/support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 128, MAX_PATHS = 16384 };

void check_near(double got, double expected, double tolerance, const char *what, const char *file,
                int line)
{
    if (!(fabs(got - expected) <= tolerance)) {
        print_error("%s is %.10g, not %.10g within %.3g\n", what, got, expected, tolerance);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("'%s' is not in:\n%s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

const ww_process_result *run_warpwise_argv(const char *const *arguments)
{
    static ww_process_result result;
    const char *program = getenv("WARPWISE");
    const char *argv[MAX_ARGUMENTS] = {program ? program : "build/warpwise"};
    for (int i = 0; arguments[i]; i++) {
        require(i + 2 < MAX_ARGUMENTS, "too many arguments");
        argv[i + 1] = arguments[i];
    }
    ww_process_result_free(&result);
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error), "%s", error.message);
    // A sanitizer exits with 1, like a refusal of bad input.
    require(!strstr(result.errors, "Sanitizer") && !strstr(result.errors, "runtime error:"), "%s",
            result.errors);
    return &result;
}

json_t *warpwise_json_argv(const char *const *arguments)
{
    const ww_process_result *result = run_warpwise_argv(arguments);
    require(result->status == 0, "exit status %d: %s", result->status, result->errors);
    json_error_t error;
    json_t *document = json_loads(result->output, 0, &error);
    require(document, "not JSON (%s): %s", error.text, result->output);
    return document;
}

double number_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    require(json_is_number(value), "no number at '%s'", key);
    return json_number_value(value);
}

static const char *kept_path(const char *folder, const char *name)
{
    static char *paths[MAX_PATHS];
    static int count;
    require(count < MAX_PATHS && asprintf(&paths[count], "%s/%s", folder, name) > 0,
            "too many paths");
    return paths[count++];
}

static char scratch_folder[] = "/tmp/warpwise-test-XXXXXX";
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    if (getpid() == scratch_owner) {
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

const char *scratch_path(const char *name)
{
    if (!scratch_owner) {
        require(mkdtemp(scratch_folder), "cannot make a scratch folder");
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return kept_path(scratch_folder, name);
}

const char *write_scratch(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    require(file, "cannot write %s", path);
    fputs(text, file);
    fclose(file);
    return path;
}

void need_program(const char *name)
{
    if (!ww_program_exists(name)) {
        print_message("skipped: %s is not installed\n", name);
        skip();
    }
}

const char *need_corpus(const char *relative_path)
{
    const char *path = kept_path("../shared/corpus", relative_path);
    if (access(path, R_OK) != 0) {
        print_message("skipped: the corpus has no %s\n", path);
        skip();
    }
    return path;
}

// The samples lie in the installation of the ncu that is on PATH.
bool find_sample_reports(glob_t *found)
{
    const char *path = getenv("PATH");
    char *folders = strdup(path ? path : "");
    *found = (glob_t){0};
    for (char *rest = folders, *folder; found->gl_pathc == 0 && (folder = strsep(&rest, ":"));) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern,
                 "%s/{.,../nsight-compute*,../nsight-compute/*}/extras/samples/*/*.ncu-rep",
                 folder);
        globfree(found);
        glob(pattern, GLOB_BRACE, NULL, found);
    }
    free(folders);
    return found->gl_pathc > 0;
}
