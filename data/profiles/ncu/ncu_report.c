// An .ncu-rep report is read by having ncu export it, which needs no GPU.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/io/output.h"
#include "data/io/process.h"
#include "data/profiles/reader.h"

#define EXPORT_OPTIONS "--csv --page raw --print-units base --print-metric-instances details"

static const char *installed_ncu(void)
{
    static const char toolkit_ncu[] = "/usr/local/cuda/bin/ncu";
    if (ww_program_exists("ncu")) {
        return "ncu";
    }
    return access(toolkit_ncu, X_OK) == 0 ? toolkit_ncu : NULL;
}

static bool fail_with_export_command(const ww_reader *reader, const char *cause)
{
    bool is_named =
        gzdirect(reader->input.file) && !strpbrk(reader->input.name, " '\"$`\\;&|()<>*?");
    return ww_fail_at(reader->error, reader->input.name, 0,
                      "%s. Export it where it was made, and give the CSV:\n"
                      "  ncu --import %s " EXPORT_OPTIONS " > profile.csv",
                      cause, is_named ? reader->input.name : "REPORT.ncu-rep");
}

// ncu writes its errors among its output.
static bool fail_with_ncu_error(const ww_reader *reader, const char *export, const char *errors)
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
    char cause[512];
    snprintf(cause, sizeof cause,
             "the installed ncu cannot read this report (%.*s); it is damaged, or from a newer "
             "Nsight Compute",
             ww_min_int((int)length, 300), said);
    return fail_with_export_command(reader, cause);
}

static bool export_report(const ww_reader *reader, const char *ncu, const char *report,
                          const char *export)
{
    const char *argv[] = {ncu,
                          "--import",
                          report,
                          "--csv",
                          "--page",
                          "raw",
                          "--print-units",
                          "base",
                          "--print-metric-instances",
                          "details",
                          NULL};
    ww_process_result result;
    if (!ww_run_process(&(ww_process){.argv = argv, .output_path = export}, &result,
                        reader->error)) {
        return false;
    }
    bool exported = result.status == 0 || fail_with_ncu_error(reader, export, result.errors);
    ww_process_result_free(&result);
    return exported;
}

// ncu needs an uncompressed file whose name ends in .ncu-rep.
static bool place_report(ww_reader *reader, const char *path, const char *report)
{
    char whole_path[PATH_MAX];
    if (strcmp(path, "-") != 0 && gzdirect(reader->input.file) && realpath(path, whole_path) &&
        strncmp(path, "/dev/", 5) != 0 && symlink(whole_path, report) == 0) {
        return true;
    }
    ww_input *input = &reader->input;
    return ww_input_hold_all(input, reader->error) &&
           ww_write_file(report, input->buffer, input->end, reader->error);
}

bool ww_open_report_export(ww_reader *reader, const char *path)
{
    const char *ncu = installed_ncu();
    if (!ncu) {
        return fail_with_export_command(
            reader, "reading a report needs Nsight Compute's ncu on PATH (it needs no GPU)");
    }
    char folder[WW_TEMPORARY_FOLDER_BYTES];
    if (!ww_make_temporary_folder(folder, reader->error)) {
        return false;
    }
    char report[PATH_MAX];
    char export[PATH_MAX];
    snprintf(report, sizeof report, "%s/report.ncu-rep", folder);
    snprintf(export, sizeof export, "%s/export.csv", folder);
    bool opened = place_report(reader, path, report) && export_report(reader, ncu, report, export);
    if (opened) {
        ww_input_close(&reader->input);
        opened = ww_input_open(&reader->input, export, reader->input.name, reader->error);
    }
    unlink(report);
    unlink(export);
    rmdir(folder);
    return opened;
}
