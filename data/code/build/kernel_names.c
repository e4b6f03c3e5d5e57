#include "data/code/build/kernel_names.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/demangle.h"
#include "model/base/numbers.h"

enum { MOST_LISTED = 12, LISTED_BYTES = 240 };

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

// How much to skip at a spelling that differs between demanglers: "(int)4", "const", "ns::".
static size_t noise_at(const char *text, int before)
{
    static const char *const prefixes[] = {"(anonymous namespace)::", "<unnamed>::", "unnamed>::"};
    for (size_t i = 0; i < WW_LENGTH(prefixes); i++) {
        if (strncmp(text, prefixes[i], strlen(prefixes[i])) == 0) {
            return strlen(prefixes[i]);
        }
    }
    const size_t cast = strcspn(text, ")");
    if (*text == '(' && (before == '<' || before == ',') && text[cast] &&
        (isdigit((unsigned char)text[cast + 1]) || text[cast + 1] == '-')) {
        return cast + 1;
    }
    size_t word = 0;
    while (is_word_character(text[word])) {
        word++;
    }
    if (strncmp(text + word, "::", 2) == 0) {
        return word + 2;
    }
    const bool is_const = word == strlen("const") && strncmp(text, "const", word) == 0;
    return is_const ? word : *text == ' ';
}

// "void ns::k<(int)4, true, 8u>(float const*)" becomes "k<4,1,8>(float*)". The caller frees it.
static char *plain_spelling(const char *name)
{
    char *plain = ww_demangle(name);
    size_t length = 0;
    for (const char *at = plain ? ww_without_return_type(plain) : ""; *at;) {
        const size_t noise = noise_at(at, length ? plain[length - 1] : 0);
        size_t word = 0;
        while (is_word_character(at[word])) {
            word++;
        }
        if (noise) {
            at += noise;
        } else if ((word == 4 && !strncmp(at, "true", 4)) ||
                   (word == 5 && !strncmp(at, "false", 5))) {
            plain[length++] = word == 4 ? '1' : '0';
            at += word;
        } else {
            const size_t digits = strspn(at, "0123456789");
            const size_t kept = digits ? digits : word ? word : 1;
            memmove(plain + length, at, kept);
            length += kept;
            at += word ? word : 1;
        }
    }
    if (plain) {
        plain[length] = '\0';
    }
    return plain;
}

size_t ww_length_without_parameters(const char *plain)
{
    size_t length = 0;
    for (int depth = 0; plain[length] && (depth > 0 || plain[length] != '('); length++) {
        depth += (plain[length] == '<') - (plain[length] == '>');
    }
    return length;
}

char *ww_kernel_key(const char *name, ww_likeness likeness)
{
    char *plain = plain_spelling(name ? name : "");
    if (plain) {
        const size_t lengths[] = {0, strcspn(plain, "<("), ww_length_without_parameters(plain),
                                  strlen(plain)};
        plain[lengths[likeness]] = '\0';
    }
    return plain;
}

static bool same_start(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length == b_length && strncmp(a, b, a_length) == 0;
}

static ww_likeness likeness_of(const char *wanted, const char *entry)
{
    char *plain = plain_spelling(entry);
    ww_likeness found = WW_UNLIKE;
    if (!plain || !same_start(wanted, strcspn(wanted, "<("), plain, strcspn(plain, "<("))) {
        found = WW_UNLIKE;
    } else if (strcmp(wanted, plain) == 0) {
        found = WW_SAME_PARAMETERS;
    } else if (same_start(wanted, ww_length_without_parameters(wanted), plain,
                          ww_length_without_parameters(plain))) {
        found = WW_SAME_ARGUMENTS;
    } else {
        found = WW_SAME_FUNCTION;
    }
    free(plain);
    return found;
}

static bool is_first_of_its_name(const ww_build_list *list, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (strcmp(list->builds[i].entry, list->builds[index].entry) == 0) {
            return false;
        }
    }
    return true;
}

static void list_candidates(const ww_build_list *list, const char *plain, ww_likeness least,
                            ww_error *error)
{
    int listed = 0;
    for (size_t i = 0; i < list->count && listed <= MOST_LISTED; i++) {
        if (!is_first_of_its_name(list, i) || likeness_of(plain, list->builds[i].entry) < least) {
            continue;
        }
        char *name = ww_demangle(list->builds[i].entry);
        const size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, "\n  %.*s", LISTED_BYTES,
                 name && listed++ < MOST_LISTED ? name : "...");
        free(name);
    }
}

static bool is_template(const char *name)
{
    return name[strcspn(name, "<(")] == '<';
}

// As k<float> is of k<float, 4>.
static bool has_defaults_after(const char *wanted, const char *entry)
{
    const size_t length = ww_length_without_parameters(wanted) - 1;
    char *plain = plain_spelling(entry);
    const bool has_them = plain && strncmp(wanted, plain, length) == 0 && plain[length] == ',';
    free(plain);
    return has_them;
}

// Twice the likeness, and one more for the same namespaces, which plain_spelling drops.
static int score_of(const char *wanted, const char *plain, const char *entry)
{
    if (strcmp(wanted, entry) == 0) {
        return INT_MAX;
    }
    const ww_likeness found = likeness_of(plain, entry);
    char *name = ww_demangle(entry);
    const char *own = ww_without_return_type(name ? name : "");
    wanted = ww_without_return_type(wanted);
    const bool has_same_scope = same_start(wanted, strcspn(wanted, "<("), own, strcspn(own, "<("));
    const bool is_other_instance = found == WW_SAME_FUNCTION && is_template(plain) &&
                                   is_template(own) && !has_defaults_after(plain, entry);
    free(name);
    return is_other_instance ? WW_UNLIKE : 2 * (int)found + has_same_scope;
}

bool ww_is_same_function(const char *name, const char *entry)
{
    char *plain = plain_spelling(name);
    const bool is_same = plain && likeness_of(plain, entry) != WW_UNLIKE;
    free(plain);
    return is_same;
}

const ww_build *ww_find_kernel(const ww_build_list *list, const char *wanted, ww_error *error)
{
    char *plain = plain_spelling(wanted ? wanted : "");
    if (!plain) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    const ww_build *found = NULL;
    int best = wanted ? 2 * WW_SAME_FUNCTION : WW_UNLIKE;
    int ties = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *entry = list->builds[i].entry;
        const int score = wanted ? score_of(wanted, plain, entry) : WW_UNLIKE;
        if (score >= best && is_first_of_its_name(list, i)) {
            ties = score > best ? 1 : ties + 1;
            best = score;
            found = &list->builds[i];
        }
    }
    if (ties != 1) {
        if (wanted) {
            ww_error_set(error, "%s kernel fits '%.300s'; choose one with --entry:",
                         ties ? "more than one" : "no", wanted);
        } else {
            ww_error_set(error, "it holds several kernels; choose one with --entry:");
        }
        list_candidates(list, plain, ties && wanted ? WW_SAME_FUNCTION : WW_UNLIKE, error);
    }
    free(plain);
    return ties == 1 ? found : NULL;
}
