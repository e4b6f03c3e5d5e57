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

enum { MOST_VARIANT_WORDS = 4 };

// A name in lower case, with only the letters and digits of the words that tell cards apart.
typedef struct squashed {
    char whole[WW_GPU_NAME_BYTES];
    char stem[WW_GPU_NAME_BYTES]; // without the words that tell a card's variants apart
    int variant_count;
    char variants[MOST_VARIANT_WORDS][WW_GPU_NAME_BYTES];
} squashed;

static void append(char key[WW_GPU_NAME_BYTES], const char *word)
{
    const size_t used = strlen(key);
    const size_t length = strnlen(word, WW_GPU_NAME_BYTES - 1 - used);
    memcpy(key + used, word, length);
    key[used + length] = '\0';
}

static void squash(const char *prefix, const char *name, size_t length, squashed *key)
{
    static const char *const brands[] = {"nvidia",   "geforce", "tesla",  "quadro", "amd",
                                         "instinct", "radeon",  "jetson", "gpu",    "generation",
                                         "vf",       "oam",     NULL};
    static const char *const variants[] = {
        "[0-9]gb", "[0-9][0-9]gb", "[0-9][0-9][0-9]g*", "sxm*", "pcie", "hbm*", NULL};
    key->whole[0] = key->stem[0] = '\0';
    key->variant_count = 0;
    append(key->whole, prefix);
    append(key->stem, prefix);
    for (size_t at = 0; at < length; at++) {
        char word[WW_GPU_NAME_BYTES] = "";
        for (size_t used = 0;
             at < length && used + 1 < sizeof word && isalnum((unsigned char)name[at]); at++) {
            word[used++] = (char)tolower((unsigned char)name[at]);
        }
        if (strcmp(word, "mig") == 0) {
            return;
        }
        if (is_one_of(word, brands)) {
            continue;
        }
        append(key->whole, word);
        if (is_one_of(word, variants) && key->variant_count < MOST_VARIANT_WORDS) {
            memcpy(key->variants[key->variant_count++], word, sizeof word);
        } else {
            append(key->stem, word);
        }
    }
}

// From worst to best.
typedef enum likeness { UNLIKE, SAME_STEM, SAME_NAME } likeness;

static likeness likeness_to_list(const char *names, const squashed *key)
{
    likeness best = UNLIKE;
    for (const char *next = names; *next != '\0' && best != SAME_NAME; next += *next == ',') {
        squashed listed;
        const size_t length = strcspn(next, ",");
        squash("", next, length, &listed);
        if (strcmp(listed.whole, key->whole) == 0) {
            best = SAME_NAME;
        } else if (strcmp(listed.stem, key->stem) == 0) {
            best = SAME_STEM;
        }
        next += length;
    }
    return best;
}

static bool allows_word(const char *patterns, const char *word)
{
    for (const char *next = patterns; *next != '\0'; next += strspn(next, ", ")) {
        char pattern[WW_GPU_NAME_BYTES];
        const size_t length = strcspn(next, ", ");
        (void)snprintf(pattern, sizeof pattern, "%.*s", (int)length, next);
        if (fnmatch(pattern, word, FNM_CASEFOLD) == 0) {
            return true;
        }
        next += length;
    }
    return false;
}

// An "H800 PCIe" is no H800, so a stem counts only if the entry allows each word beside it.
static likeness likeness_to_entry(const ww_embedded_file *entry, const char *name,
                                  const squashed *key)
{
    likeness best = likeness_to_list(name, key);
    ww_gpu_heading heading;
    ww_error unused;
    if ((best == UNLIKE && !strstr(entry->text, "device_names")) ||
        !ww_read_gpu_heading(entry->path, entry->text, &heading, &unused)) {
        return UNLIKE;
    }
    const likeness listed = likeness_to_list(heading.device_names, key);
    best = listed > best ? listed : best;
    for (int i = 0; best == SAME_STEM && i < key->variant_count; i++) {
        best = allows_word(heading.variants, key->variants[i]) ? best : UNLIKE;
    }
    return best;
}

// Of entries that are as like the name, the one with the shortest name is the common card.
static const ww_embedded_file *entry_named(const squashed *key)
{
    const ww_embedded_file *entry = NULL;
    char name[WW_GPU_NAME_BYTES];
    while ((entry = ww_next_gpu_entry(entry))) {
        ww_gpu_entry_name(entry, name);
        if (name[0] == key->whole[0] && likeness_to_list(name, key) == SAME_NAME) {
            return entry;
        }
    }
    const ww_embedded_file *found = NULL;
    likeness best = UNLIKE;
    while (key->stem[0] != '\0' && (entry = ww_next_gpu_entry(entry))) {
        ww_gpu_entry_name(entry, name);
        const likeness like = likeness_to_entry(entry, name, key);
        if (like > best || (found && like == best && strlen(entry->path) < strlen(found->path))) {
            found = entry;
            best = like;
        }
    }
    return found;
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
    const size_t length = strcspn(name, ":"); // gfx90a:xnack- is gfx90a
    squashed key;
    squash("", name, length, &key);
    const ww_embedded_file *entry = architecture_named(key.whole);
    entry = entry ? entry : entry_named(&key);
    if (!entry && isdigit((unsigned char)key.stem[0])) {
        squash("rtx", name, length, &key);
        entry = entry_named(&key);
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
    squashed key;
    char offered[WW_GPU_NAME_BYTES];
    char best[WW_GPU_NAME_BYTES] = "";
    squash("", name, strlen(name), &key);
    ww_nearest nearest = ww_nearest_to(key.stem);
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
