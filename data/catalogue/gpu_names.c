#include "data/catalogue/gpu_names.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#include "model/base/nearest.h"
#include "model/base/numbers.h"

#define FOLDER "data/gpus/"

const ww_embedded_file *ww_next_gpu_entry(const ww_embedded_file *entry)
{
    for (entry = entry ? entry + 1 : ww_embedded_files; entry->path; entry++) {
        if (strncmp(entry->path, FOLDER, strlen(FOLDER)) == 0) {
            return entry;
        }
    }
    return NULL;
}

void ww_gpu_entry_name(const ww_embedded_file *entry, char name[WW_GPU_NAME_BYTES])
{
    const char *file = entry->path + strlen(FOLDER);
    (void)snprintf(name, WW_GPU_NAME_BYTES, "%.*s", (int)strcspn(file, "."), file);
}

bool ww_gpu_entry_is_architecture(const ww_embedded_file *entry)
{
    return strstr(entry->path, "/sm_") || strstr(entry->path, "/gfx");
}

static bool is_one_of(const char *word, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, word, 0) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

// Keeps the letters and digits of the words that tell cards apart, in lower case. Of the words
// that only tell a card's variants apart, the first `variant_words` are kept.
static void squash(const char *name, size_t length, int variant_words, char key[WW_GPU_NAME_BYTES])
{
    static const char *const brands[] = {"nvidia", "geforce",    "tesla",  "quadro",
                                         "amd",    "instinct",   "radeon", "jetson",
                                         "gpu",    "generation", NULL};
    static const char *const variants[] = {
        "[0-9]gb", "[0-9][0-9]gb", "[0-9][0-9][0-9]g*", "sxm*", "pcie", "hbm*", "vf", "oam", NULL};
    key[0] = '\0';
    for (size_t at = 0; at < length; at++) {
        char word[WW_GPU_NAME_BYTES] = "";
        for (size_t used = 0;
             at < length && used + 1 < sizeof word && isalnum((unsigned char)name[at]); at++) {
            word[used++] = (char)tolower((unsigned char)name[at]);
        }
        if (strcmp(word, "mig") == 0) {
            return;
        }
        if (!is_one_of(word, brands) && (!is_one_of(word, variants) || variant_words-- > 0)) {
            strncat(key, word, WW_GPU_NAME_BYTES - 1 - strlen(key));
        }
    }
}

enum { ALL_VARIANT_WORDS = 3 };

static bool list_holds(const char *names, const char *key)
{
    for (const char *next = names; *next != '\0'; next += *next == ',') {
        char listed[WW_GPU_NAME_BYTES];
        const size_t length = strcspn(next, ",");
        squash(next, length, ALL_VARIANT_WORDS, listed);
        if (strcmp(listed, key) == 0) {
            return true;
        }
        next += length;
    }
    return false;
}

static const ww_embedded_file *entry_named(const char *key)
{
    const ww_embedded_file *entry = NULL;
    char name[WW_GPU_NAME_BYTES];
    while ((entry = ww_next_gpu_entry(entry))) {
        ww_gpu_entry_name(entry, name);
        if (name[0] == key[0] && list_holds(name, key)) {
            return entry;
        }
    }
    while ((entry = ww_next_gpu_entry(entry))) {
        ww_gpu_heading heading;
        ww_error unused;
        if (strstr(entry->text, "device_names") &&
            ww_read_gpu_heading(entry->path, entry->text, &heading, &unused) &&
            list_holds(heading.device_names, key)) {
            return entry;
        }
    }
    return NULL;
}

static const ww_embedded_file *architecture_entry(long capability)
{
    char path[64];
    (void)snprintf(path, sizeof path, FOLDER "sm_%ld.ini", capability);
    const ww_embedded_file *entry = ww_next_gpu_entry(NULL);
    while (entry && strcmp(entry->path, path) != 0) {
        entry = ww_next_gpu_entry(entry);
    }
    return entry;
}

// "86", "sm86", "compute86", "sm90a" and "sm100f", as squash leaves them.
static const ww_embedded_file *architecture_named(const char *key)
{
    static const char *const prefixes[] = {"", "sm", "cc", "compute"};
    const size_t letters = strcspn(key, "0123456789");
    char *suffix;
    const long capability = strtol(key + letters, &suffix, 10);
    for (size_t i = 0; i < WW_LENGTH(prefixes); i++) {
        if (strlen(prefixes[i]) == letters && strncmp(key, prefixes[i], letters) == 0 &&
            strlen(suffix) <= 1 && strchr("af", suffix[0])) {
            return architecture_entry(capability);
        }
    }
    return NULL;
}

const ww_embedded_file *ww_find_gpu_entry(const char *name)
{
    char key[WW_GPU_NAME_BYTES];
    char tried[WW_GPU_NAME_BYTES] = "";
    const ww_embedded_file *entry = NULL;
    for (int words = ALL_VARIANT_WORDS; words >= 0 && !entry; words--) {
        squash(name, strcspn(name, ":"), words, key); // gfx90a:xnack- is gfx90a
        if (strcmp(key, tried) != 0) {
            entry = architecture_named(key);
            entry = entry ? entry : entry_named(key);
            memcpy(tried, key, sizeof tried);
        }
    }
    if (!entry && isdigit((unsigned char)key[0])) {
        char with_series[WW_GPU_NAME_BYTES + 3];
        (void)snprintf(with_series, sizeof with_series, "rtx%s", key);
        entry = entry_named(with_series);
    }
    return entry;
}

const ww_embedded_file *ww_find_architecture_entry(int cc_major, int cc_minor)
{
    const ww_embedded_file *entry = NULL;
    long capability = 10L * ww_min_int(cc_major, 99) + (long)ww_clamp(cc_minor, 0, 9);
    for (; capability > 0 && !entry; capability--) {
        entry = architecture_entry(capability);
    }
    return entry;
}

bool ww_fail_unknown_gpu(const char *name, ww_error *error)
{
    char key[WW_GPU_NAME_BYTES];
    char offered[WW_GPU_NAME_BYTES];
    char best[WW_GPU_NAME_BYTES] = "";
    squash(name, strlen(name), 0, key);
    ww_nearest nearest = ww_nearest_to(key);
    for (const ww_embedded_file *entry = NULL; (entry = ww_next_gpu_entry(entry));) {
        const int distance = nearest.distance;
        ww_gpu_entry_name(entry, offered);
        ww_nearest_offer(&nearest, offered);
        if (nearest.distance < distance) {
            memcpy(best, offered, sizeof best);
        }
    }
    return ww_fail(error,
                   "unknown GPU '%s'; the nearest is '%s'. 'warpwise gpus' lists all, and a GPU "
                   "file or a profile works too",
                   name, best);
}
