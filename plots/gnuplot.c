#include "plots/gnuplot.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "data/io/csv_row.h"
#include "data/io/output.h"
#include "data/io/process.h"
#include "plots/script.h"

enum { MOST_FILES = 4, ART_STEM_BYTES = 200 };

// The path with another ending in place of its own.
static const char *path_beside(json_t *pool, const char *path, const char *ending)
{
    return ww_pooled(pool, "%.*s%s", (int)(strrchr(path, '.') - path), path, ending);
}

// A user's ~/.gnuplot is not read. The result is to be freed either way.
static bool run_gnuplot(const char *script, const char *folder, ww_process_result *result,
                        ww_error *error)
{
    const ww_process process = {.argv = (const char *const[]){"gnuplot", "-d", "/dev/stdin", NULL},
                                .input = script,
                                .folder = folder,
                                .has_second_output = folder != NULL};
    if (!ww_run_process(&process, result, error)) {
        return !ww_program_exists("gnuplot") &&
               ww_fail(error, "%s; figures need it (Debian's gnuplot-nox)", error->message);
    }
    return result->status == 0 ||
           ww_fail(error, "gnuplot ended with status %d; it must be 5.4 or later, with cairo:\n%s",
                   result->status, result->errors);
}

// gnuplot pads each line, and leaves the last one open.
static const char *tidy(json_t *pool, const char *text)
{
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
    ww_script script;
    ww_process_result result = {0};
    const bool ok = ww_chart_script(chart, &script, error) &&
                    run_gnuplot(ww_script_text(chart->pool, &script, NULL), NULL, &result, error);
    const char *text = ok ? tidy(chart->pool, result.output) : NULL;
    ww_process_result_free(&result);
    return text;
}

// gnuplot names a LaTeX figure's graphics after it, which would replace a PDF figure of the same
// name. So it is drawn as NAME-art.tex, with only such characters as \includegraphics takes. A
// checksum keeps apart the names that had others.
static const char *latex_name(json_t *pool, const char *name)
{
    const char *own = path_beside(pool, name, "");
    char stem[ART_STEM_BYTES];
    snprintf(stem, sizeof stem, "%s", own);
    for (char *c = stem; *c; c++) {
        *c = isalnum((unsigned char)*c) || *c == '_' ? *c : '-';
    }
    return strcmp(stem, own) == 0 ? ww_pooled(pool, "%s-art.tex", stem)
                                  : ww_pooled(pool, "%s-%08lx-art.tex", stem,
                                              crc32_z(0, (const Bytef *)own, strlen(own)));
}

// gnuplot ignores a failed write, so it writes to memory. For LaTeX it insists on two named files,
// and these are links to its outputs.
static bool run_for_latex(json_t *pool, const ww_script *script, const char *name,
                          ww_process_result *result, ww_error *error)
{
    char folder[WW_TEMPORARY_FOLDER_BYTES];
    if (!ww_make_temporary_folder(folder, error)) {
        return false;
    }
    const char *text = ww_pooled(pool, "%s/%s", folder, name);
    const char *art = path_beside(pool, text, ".pdf");
    const bool ok = symlink("/dev/stdout", text) == 0 && symlink("/dev/fd/3", art) == 0
                        ? run_gnuplot(ww_script_text(pool, script, name), folder, result, error)
                        : ww_fail_to_write(art, errno, error);
    unlink(text);
    unlink(art);
    rmdir(folder);
    return ok;
}

static void write_cell(FILE *stream, const json_t *value)
{
    if (json_is_string(value)) {
        ww_csv_write_text(stream, json_string_value(value));
    } else if (value && !json_is_null(value)) {
        json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    }
}

static const char *as_csv(json_t *pool, const json_t *rows)
{
    json_t *heads = json_object();
    const char *column = NULL;
    const json_t *unused = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_object_foreach(json_array_get(rows, i), column, unused)
        {
            json_object_set_new_nocheck(heads, column, json_string_nocheck(column));
        }
    }
    ww_output output;
    FILE *stream = ww_output_start(&output);
    for (size_t line = 0; line <= json_array_size(rows); line++) {
        const char *separator = "";
        json_object_foreach(heads, column, unused)
        {
            fputs(separator, stream);
            write_cell(stream,
                       json_object_get(line ? json_array_get(rows, line - 1) : heads, column));
            separator = ",";
        }
        fputc('\n', stream);
    }
    json_decref(heads);
    fflush(stream);
    const char *text = ww_pooled(pool, "%s", output.text);
    ww_output_end(&output, NULL, false, NULL);
    return text;
}

static ww_file text_file(const char *path, const char *text)
{
    return (ww_file){path, text, strlen(text)};
}

bool ww_draw_to_file(ww_chart *chart, const char *path, const json_t *kept_rows, json_t *paths,
                     ww_error *error)
{
    json_t *pool = chart->pool;
    const bool is_latex = chart->page.format == WW_LATEX;
    const bool is_text = chart->page.format == WW_TEXT;
    const char *name = basename(path);
    const char *drawn = is_latex ? latex_name(pool, name) : is_text ? NULL : name;
    ww_script script;
    ww_process_result result = {0};
    bool ok = ww_chart_script(chart, &script, error) &&
              (is_latex ? run_for_latex(pool, &script, drawn, &result, error)
                        : run_gnuplot(ww_script_text(pool, &script, NULL), NULL, &result, error));
    ww_file files[MOST_FILES];
    size_t count = 0;
    if (ok) {
        files[count++] = is_text ? text_file(path, tidy(pool, result.output))
                                 : (ww_file){path, result.output, result.output_bytes};
    }
    if (ok && is_latex) {
        files[count++] = (ww_file){
            ww_pooled(pool, "%.*s%s", (int)(name - path), path, path_beside(pool, drawn, ".pdf")),
            result.second_output, result.second_output_bytes};
    }
    if (ok && kept_rows) {
        files[count++] =
            text_file(path_beside(pool, path, ".gp"), ww_script_text(pool, &script, drawn));
        files[count++] = text_file(path_beside(pool, path, "-data.csv"), as_csv(pool, kept_rows));
    }
    ok = ok && ww_write_files(files, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        json_array_append_new(paths, json_string_nocheck(files[i].path));
    }
    ww_process_result_free(&result);
    return ok;
}
