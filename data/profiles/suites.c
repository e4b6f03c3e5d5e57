#include "data/profiles/suites.h"

#include <fnmatch.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

#define FOLDER "data/suites/"
#define PREFIX "suite:"

static void read_list(const ww_embedded_file *list, ww_suite *suite)
{
    const char *name = list->path + strlen(FOLDER);
    snprintf(suite->name, sizeof suite->name, "%.*s", (int)strcspn(name, "."), name);
    snprintf(suite->about, sizeof suite->about, "%.*s", (int)strcspn(list->text, "\n"), list->text);
    suite->count = 0;
    for (const ww_embedded_file *file = ww_embedded_files;
         file->path && suite->count < WW_MAX_SUITE_PROFILES; file++) {
        if (strstr(list->text, file->path)) {
            suite->profiles[suite->count++] = *file;
        }
    }
}

bool ww_suite_at(int index, ww_suite *suite)
{
    for (const ww_embedded_file *file = ww_embedded_files; file->path; file++) {
        if (fnmatch(FOLDER "*.suite", file->path, FNM_PATHNAME) == 0 && index-- == 0) {
            read_list(file, suite);
            return true;
        }
    }
    return false;
}

static bool has_prefix(const char *word)
{
    return strncasecmp(word, PREFIX, strlen(PREFIX)) == 0;
}

bool ww_find_suite(const char *word, ww_suite *suite, ww_error *error)
{
    const char *name = has_prefix(word) ? word + strlen(PREFIX) : word;
    for (int i = 0; ww_suite_at(i, suite); i++) {
        if (strcasecmp(name, suite->name) == 0) {
            return true;
        }
    }
    return ww_fail(error, "there is no suite '%s'; 'warpwise suites' lists them", name);
}

bool ww_means_suite(const char *word)
{
    // A folder is no profile, and may well be the benchmark's own source.
    struct stat status;
    if (has_prefix(word) || (stat(word, &status) == 0 && !S_ISDIR(status.st_mode))) {
        return has_prefix(word);
    }
    ww_suite suite;
    ww_error unused;
    return ww_find_suite(word, &suite, &unused);
}
