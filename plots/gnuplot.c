#include "plots/gnuplot.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/io/process.h"
#include "plots/script.h"

const char *ww_path_beside(json_t *pool, const char *path, const char *ending)
{
    return ww_pooled(pool, "%.*s%s", (int)(strrchr(path, '.') - path), path, ending);
}

// Gives what it printed. A user's ~/.gnuplot is not read.
static const char *run_gnuplot(json_t *pool, const char *script, const char *folder,
                               ww_error *error)
{
    const ww_process process = {.argv = (const char *const[]){"gnuplot", "-d", "/dev/stdin", NULL},
                                .input = script,
                                .folder = folder};
    ww_process_result result;
    if (!ww_run_process(&process, &result, error)) {
        ww_error_set(error, "%s; figures need it (Debian's gnuplot-nox)", error->message);
        return NULL;
    }
    const char *output = result.status == 0 ? ww_pooled(pool, "%s", result.output) : NULL;
    if (!output) {
        ww_error_set(error,
                     "gnuplot ended with status %d; it must be 5.4 or later, with cairo:\n%s",
                     result.status, result.errors);
    }
    ww_process_result_free(&result);
    return output;
}

// gnuplot pads each line, and leaves the last one open.
static const char *tidy(json_t *pool, const char *text)
{
    if (!text) {
        return NULL;
    }

    sqlite3_str *trimmed = sqlite3_str_new(NULL);
    while (*text) {
        const size_t bytes = strcspn(text, "\n");
        int kept = (int)bytes;
        while (kept > 0 && text[kept - 1] == ' ') {
            kept--;
        }
        sqlite3_str_appendf(trimmed, "%.*s\n", kept, text);
        text += bytes + (text[bytes] != '\0');
    }
    return ww_pooled(pool, "%z", sqlite3_str_finish(trimmed));
}

const char *ww_draw_as_text(ww_chart *chart, ww_error *error)
{
    const char *script = ww_chart_script(chart, NULL, error);
    return script ? tidy(chart->pool, run_gnuplot(chart->pool, script, NULL, error)) : NULL;
}

// gnuplot names a LaTeX figure's graphics after it, which would replace a PDF figure of the same
// name. So it is drawn as NAME-art.tex, with only such characters as \includegraphics takes.
static const char *latex_name(json_t *pool, const char *name)
{
    char stem[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%s", ww_path_beside(pool, name, ""));
    for (char *c = stem; *c; c++) {
        *c = isalnum((unsigned char)*c) || *c == '_' ? *c : '-';
    }
    return ww_pooled(pool, "%s-art.tex", stem);
}

static bool cannot_write(const char *path, ww_error *error)
{
    return ww_fail_at(error, path, 0, "cannot write it: %s", strerror(errno));
}

static bool write_text(const char *path, const char *text, json_t *files, ww_error *error)
{
    FILE *file = fopen(path, "w");
    const bool is_written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !is_written) {
        return cannot_write(path, error);
    }
    json_array_append_new(files, json_string_nocheck(path));
    return true;
}

// Where an earlier step has failed, this only removes the draft.
static bool publish(bool ok, const char *draft, const char *path, json_t *files, ww_error *error)
{
    ok = ok && (rename(draft, path) == 0 || cannot_write(path, error));
    if (ok) {
        json_array_append_new(files, json_string_nocheck(path));
    } else {
        unlink(draft);
    }
    return ok;
}

bool ww_draw_to_file(ww_chart *chart, const char *path, bool keep, json_t *files, ww_error *error)
{
    json_t *pool = chart->pool;
    const bool is_latex = chart->page.format == WW_LATEX;
    const char *name = basename(path);
    const int folder_bytes = (int)(name - path);
    const char *drawn = is_latex ? latex_name(pool, name) : name;
    const bool is_text = chart->page.format == WW_TEXT;
    const char *script = ww_chart_script(chart, is_text ? NULL : drawn, error);
    if (!script) {
        return false;
    }
    char drafts[PATH_MAX];
    snprintf(drafts, sizeof drafts, "%.*s.warpwise-XXXXXX", folder_bytes, path);
    if (!mkdtemp(drafts)) {
        return cannot_write(path, error);
    }
    const char *draft = ww_pooled(pool, "%s/%s", drafts, drawn);
    const char *printed = run_gnuplot(pool, script, drafts, error);
    bool ok = printed && (!is_text || write_text(draft, tidy(pool, printed), NULL, error));
    ok = publish(ok, draft, path, files, error);
    if (is_latex) {
        const char *art = ww_path_beside(pool, drawn, ".pdf");
        ok = publish(ok, ww_pooled(pool, "%s/%s", drafts, art),
                     ww_pooled(pool, "%.*s%s", folder_bytes, path, art), files, error);
    }
    rmdir(drafts);
    return ok && (!keep || write_text(ww_path_beside(pool, path, ".gp"), script, files, error));
}
