#include "data/profiles/ncu/ncu_report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/io/files.h"
#include "data/io/process.h"
#include "data/profiles/ncu/kept_pages.h"
#include "model/base/numbers.h"

#define EXPORT_OPTIONS "--csv --page raw --print-units base --print-metric-instances details"

static const char *installed_ncu(void)
{
    static const char toolkit_ncu[] = "/usr/local/cuda/bin/ncu";
    if (ww_program_exists("ncu")) {
        return "ncu";
    }
    return access(toolkit_ncu, X_OK) == 0 ? toolkit_ncu : NULL;
}

static bool fail_with_export_command(const ww_input *input, const char *cause, ww_error *error)
{
    bool is_named = gzdirect(input->file) && !strpbrk(input->name, " '\"$`\\;&|()<>*?");
    return ww_fail_at(error, input->name, 0,
                      "%s. Export it where it was made, and give the CSV:\n"
                      "  ncu --import %s " EXPORT_OPTIONS " > profile.csv",
                      cause, is_named ? input->name : "REPORT.ncu-rep");
}

// ncu writes its errors among its output.
static bool fail_with_ncu_error(const char *export, const char *errors, ww_error *error)
{
    char output[1024] = "";
    FILE *file = fopen(export, "r");
    if (file) {
        output[fread(output, 1, sizeof output - 1, file)] = '\0';
        fclose(file);
    }
    const char *said = strstr(output, "==ERROR== ");
    said = said ? said + strlen("==ERROR== ") : errors;
    const char *own_path = strstr(said, " '/"); // of the temporary copy
    size_t length = strcspn(said, "\r\n");
    length = own_path && own_path < said + length ? (size_t)(own_path - said) : length;
    return ww_fail(error,
                   "the installed ncu cannot read this report (%.*s); it is damaged, or from a "
                   "newer Nsight Compute",
                   ww_min_int((int)length, 300), said);
}

enum { MOST_PAGE_OPTIONS = 10 };

typedef struct page_options {
    const char *words[MOST_PAGE_OPTIONS];
} page_options;

static bool export_page(const ww_ncu_report *report, page_options page, ww_error *error)
{
    const char *argv[4 + MOST_PAGE_OPTIONS + 1] = {report->ncu, "--import", report->copy, "--csv"};
    memcpy(argv + 4, page.words, sizeof page.words);
    unlink(report->export); // the page before may still be open
    ww_process_result result;
    if (!ww_run_process(&(ww_process){.argv = argv, .output_path = report->export}, &result,
                        error)) {
        return false;
    }
    bool exported = result.status == 0 || fail_with_ncu_error(report->export, result.errors, error);
    ww_process_result_free(&result);
    return exported;
}

// ncu writes this page a byte at a time to its standard output, and a line at a time to a log.
bool ww_ncu_report_export_source(const ww_ncu_report *report, const char *view, long first,
                                 long count, char path[PATH_MAX], ww_error *error)
{
    char numbers[2][24];
    char page[80];
    char kept[PATH_MAX];
    snprintf(numbers[0], sizeof numbers[0], "%ld", first);
    snprintf(numbers[1], sizeof numbers[1], "%ld", count);
    snprintf(page, sizeof page, "%s %ld %ld", view, first, count);
    const bool can_keep = ww_kept_page_path(report->copy, page, kept);
    const bool is_kept = can_keep && ww_is_regular_file(kept);
    snprintf(path, PATH_MAX, "%s", is_kept ? kept : report->export);
    if (is_kept) {
        return true;
    }
    const page_options source = {{"--page", "source", "--print-source", view, "--launch-skip",
                                  numbers[0], "--launch-count", numbers[1], "--log-file",
                                  report->export}};
    const bool exported = export_page(report, source, error);
    if (exported && can_keep) {
        ww_keep_page(report->export, kept);
    }
    return exported;
}

// ncu needs an uncompressed file whose name ends in .ncu-rep.
static bool place_report(ww_input *input, const char *path, const char *copy, ww_error *error)
{
    char whole_path[PATH_MAX];
    if (strcmp(path, "-") != 0 && gzdirect(input->file) && realpath(path, whole_path) &&
        strncmp(path, "/dev/", 5) != 0 && symlink(whole_path, copy) == 0) {
        return true;
    }
    return ww_input_hold_all(input, error) && ww_write_file(copy, input->buffer, input->end, error);
}

bool ww_ncu_report_open(ww_ncu_report *report, ww_input *input, const char *path, ww_error *error)
{
    const char *ncu = installed_ncu();
    if (!ncu) {
        return fail_with_export_command(
            input, "reading a report needs Nsight Compute's ncu on PATH (it needs no GPU)", error);
    }
    if (!ww_make_temporary_folder(report->folder, error)) {
        return false;
    }
    report->ncu = ncu;
    snprintf(report->copy, sizeof report->copy, "%s/report.ncu-rep", report->folder);
    snprintf(report->export, sizeof report->export, "%s/export.csv", report->folder);
    if (!place_report(input, path, report->copy, error)) {
        return false;
    }
    const page_options raw = {
        {"--page", "raw", "--print-units", "base", "--print-metric-instances", "details"}};
    ww_error cause;
    if (!export_page(report, raw, &cause)) {
        return fail_with_export_command(input, cause.message, error);
    }
    ww_input_close(input);
    return ww_input_open(input, report->export, input->name, error);
}

void ww_ncu_report_close(ww_ncu_report *report)
{
    if (report->ncu) {
        unlink(report->copy);
        unlink(report->export);
        rmdir(report->folder);
    }
    report->ncu = NULL;
}
