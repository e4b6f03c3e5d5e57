#include "data/code/build/source_text.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/files.h"

enum { MOST_FILES = 4096, MOST_DEPTH = 64 };

typedef struct gathering {
    const char *const *flags;
    ww_source_text *text;
    FILE *words;
    int file_count;
    ww_digest seen[MOST_FILES];
} gathering;

static void blank_comments(char *text)
{
    for (char *at = text; *at; at++) {
        if (*at == '"') {
            while (at[1] && at[1] != '\n' && *++at != '"') {
                at += at[0] == '\\' && at[1];
            }
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            const char *end = at[1] == '/' ? strchr(at, '\n') : strstr(at + 2, "*/");
            const size_t length = end ? (size_t)(end - at) + (at[1] == '*' ? 2 : 0) : strlen(at);
            memset(at, ' ', length);
        }
    }
}

// What follows that word at `line`, or NULL where it is not there.
static const char *after_word(const char *line, const char *word)
{
    line += strspn(line, " \t");
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 ? line + length + strspn(line + length, " \t") : NULL;
}

static bool find_in_folders(const char *const *flags, const char *name, char path[PATH_MAX])
{
    for (; *flags; flags++) {
        const char *folder = !strcmp(*flags, "-I") || !strcmp(*flags, "-isystem") ? flags[1]
                             : !strncmp(*flags, "-I", 2)                          ? *flags + 2
                                                                                  : NULL;
        if (folder && snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX &&
            ww_is_regular_file(path)) {
            return true;
        }
    }
    return false;
}

static bool gather(gathering *state, const char *path, int depth, ww_error *error);

static bool follow(gathering *state, const char *from, const char *named, int depth,
                   ww_error *error)
{
    char name[PATH_MAX];
    char path[PATH_MAX];
    snprintf(name, sizeof name, "%.*s", *named ? (int)strcspn(named + 1, "\">\n") : 0, named + 1);
    if ((*named == '"' && ww_find_beside(from, name, path, sizeof path)) ||
        (*named && strchr("\"<", *named) && find_in_folders(state->flags, name, path))) {
        return gather(state, path, depth + 1, error);
    }
    // The rest in angle brackets are the toolkit's.
    state->text->may_hide_includes |= *named != '<';
    return true;
}

static bool gather(gathering *state, const char *path, int depth, ww_error *error)
{
    char real[PATH_MAX];
    const ww_digest name = ww_digest_add_text(ww_digest_start(), realpath(path, real));
    for (int i = 0; i < state->file_count; i++) {
        if (state->seen[i] == name) {
            return true;
        }
    }
    if (state->file_count == MOST_FILES || depth > MOST_DEPTH) {
        state->text->may_hide_includes = true;
        return true;
    }
    state->seen[state->file_count++] = name;
    ww_bytes file;
    if (!ww_bytes_read(path, &file, error)) {
        return false;
    }
    state->text->digest = ww_digest_add(state->text->digest, file.data, file.size);
    blank_comments(file.data);
    fprintf(state->words, "%s\n", file.data);
    bool ok = true;
    for (const char *at = file.data; ok && (at = strchr(at, '#'));) {
        const char *named = after_word(++at, "include");
        ok = !named || follow(state, path, named, depth, error);
    }
    free(file.data);
    return ok;
}

bool ww_source_text_read(const char *path, const char *const *flags, const char *entry,
                         ww_source_text *text, ww_error *error)
{
    *text = (ww_source_text){.digest = ww_digest_start()};
    gathering *state = calloc(1, sizeof *state);
    FILE *words = state ? open_memstream(&text->words.data, &text->words.size) : NULL;
    bool ok = words || ww_fail(error, "out of memory");
    if (ok) {
        state->flags = flags;
        state->text = text;
        state->words = words;
        ok = gather(state, path, 0, error);
        for (; ok && *flags; flags++) {
            const bool includes = !strcmp(*flags, "--pre-include") || !strcmp(*flags, "-include");
            if (includes && flags[1] && ww_is_regular_file(flags[1])) {
                ok = gather(state, flags[1], 0, error);
            } else {
                text->may_hide_includes |= strstr(*flags, "-include") || strstr(*flags, "-opt");
            }
            fprintf(words, "%s\n", strchr(*flags, '=') ? strchr(*flags, '=') : "");
        }
        fputs(entry ? entry : "", words);
        ok = (fclose(words) == 0 || ww_fail(error, "out of memory")) && ok;
    }
    free(state);
    text->may_hide_names = text->may_hide_includes || (ok && strstr(text->words.data, "##"));
    return ok;
}

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool has_word_before(const char *text, const char *end, const char *word, size_t length)
{
    for (const char *at = text; length && (at = memmem(at, (size_t)(end - at), word, length));
         at++) {
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[length])) {
            return true;
        }
    }
    return false;
}

bool ww_has_word(const char *text, const char *word)
{
    return has_word_before(text, text + strlen(text), word, strlen(word));
}

bool ww_always_defines(const ww_source_text *text, const char *name)
{
    int depth = 0;
    for (const char *at = text->words.data; (at = strchr(at, '#'));) {
        const char *defined = after_word(++at, "define");
        depth += (after_word(at, "if") != NULL) - (after_word(at, "endif") != NULL);
        if (depth == 0 && defined && strncmp(defined, name, strlen(name)) == 0 &&
            !is_in_word(defined[strlen(name)])) {
            return true;
        }
    }
    return false;
}

static bool is_unroll_factor(const char *words, const char *name, size_t length)
{
    for (const char *at = words; (at = strchr(at, '#'));) {
        const char *pragma = after_word(++at, "pragma");
        const char *factor = pragma ? after_word(pragma, "unroll") : NULL;
        if (factor && has_word_before(factor, strchrnul(factor, '\n'), name, length)) {
            return true;
        }
    }
    return false;
}

// The macro stays, for #if. The compiler ignores a pragma whose factor is 0.
static void write_constant(FILE *stream, const char *name, int length)
{
    static const char pattern[] = "#ifndef warpwise_has_@\n#define warpwise_has_@\n"
                                  "constexpr int warpwise_@ = @;\n"
                                  "#pragma push_macro(\"@\")\n#undef @\n"
                                  "constexpr int @ = warpwise_@;\n"
                                  "#pragma pop_macro(\"@\")\n#endif\n";
    for (const char *at = pattern; *at; at++) {
        fprintf(stream, "%.*s", *at == '@' ? length : 1, *at == '@' ? name : at);
    }
}

char *ww_unroll_constants(const ww_source_text *text, const char *const *flags)
{
    ww_bytes header = {0};
    FILE *stream = open_memstream(&header.data, &header.size);
    for (; stream && *flags; flags++) {
        if (strncmp(*flags, "-D", 2) != 0) {
            continue;
        }
        const char *name = (*flags)[2] || !flags[1] ? *flags + 2 : flags[1];
        const int length = (int)strcspn(name, "=");
        if (name[length] && is_unroll_factor(text->words.data, name, (size_t)length)) {
            write_constant(stream, name, length);
        }
    }
    if (stream) {
        fclose(stream);
    }
    return header.data;
}
