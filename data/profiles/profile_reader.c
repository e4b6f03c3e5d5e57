// Tells which form a profile has, and names the kinds of file that are mistaken for one.
#include "data/profiles/profile_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "data/profiles/reader.h"
#include "data/profiles/suites.h"

static const ww_form *const forms[] = {&ww_form_ini, &ww_form_gui_csv, &ww_form_ncu_csv,
                                       &ww_form_ncu_text};

#define PROFILE_WITH_NCU "profile the kernel with Nsight Compute ('warpwise import --how')"

#define NO_HEADING                                                                                 \
    "these metrics belong to no launch; keep the \"Kernel Name\" column, or in text the line "     \
    "with the kernel's name, context and stream"

enum { KEPT_PREAMBLE_BYTES = 1 << 20 };

static bool starts_with(const ww_input *input, const char *magic)
{
    return strncmp(input->buffer, magic, strlen(magic)) == 0;
}

static bool refuse_other_kinds(const ww_input *input, ww_error *error)
{
    static const struct {
        const char *magic;
        const char *message;
    } kinds[] = {
        {"SQLite format 3", "a database, which has no hardware counters; " PROFILE_WITH_NCU},
        {"NVIDIA Tegra Profiler Report",
         "an Nsight Systems report, which has no hardware counters; " PROFILE_WITH_NCU},
        {"PK\3\4", "a workbook or zip archive; save the sheet as CSV, or unzip the profile"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd; decompress it first (zstd -d)"},
        {"\xfd\x37zXZ", "compressed with xz; decompress it first (xz -d)"},
        {"\177ELF", "a program or cubin, not its profile; " PROFILE_WITH_NCU},
        {"version https://git-lfs", "a Git LFS pointer; fetch the file with git lfs pull"},
    };
    if (input->end == 0) {
        return ww_fail_at(error, input->name, 0, "the file is empty; " PROFILE_WITH_NCU);
    }
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        if (starts_with(input, kinds[i].magic)) {
            return ww_fail_at(error, input->name, 0, "this is %s", kinds[i].message);
        }
    }
    return true;
}

// What a line says about why its file holds no profile, or NULL.
static const char *clue_in(const char *line)
{
    static const struct {
        const char *words;
        const char *message;
    } clues[] = {
        {"ERR_NVGPUCTRPERM",
         "ncu was not allowed to read the GPU's counters (ERR_NVGPUCTRPERM); run it as root, or "
         "have the driver's NVreg_RestrictProfilingToAdminUsers set to 0"},
        {"No kernels were profiled", "ncu profiled no kernel; check its --kernel-name filter, and "
                                     "add --target-processes all if a script starts the program"},
        {"==PROF== Report:",
         "this is only ncu's log; give the .ncu-rep report that this line names"},
        {"==ERROR==", "ncu stopped with the error on this line; mend that and profile again"},
        {"NVPROF is profiling", "this is nvprof's output, which is not read; " PROFILE_WITH_NCU},
        {"Warp Stall Sampling", "this is ncu's source page; export again with --page raw"},
        {"Launch Attribute", "this is ncu's session page; export again with --page raw"},
        {"Metric Name", NO_HEADING},
        {"gpu__time_duration", NO_HEADING},
        {"\"traceEvents\"",
         "this is a timeline, which has no hardware counters; " PROFILE_WITH_NCU},
        {"[sweep]", "this is a sweep file, not a profile; give it to 'warpwise sweep --file'"},
        {"[gpu]", "this is a GPU file, not a profile; give it with --gpu"},
        {"Compiling entry function",
         "this is a log of ptxas; give it with --source, beside a profile"},
        {"__global__", "this is CUDA source; give it to 'warpwise explore --source'"},
    };
    for (size_t i = 0; i < WW_LENGTH(clues); i++) {
        // A section is a line of its own, since a program's log may say "[gpu] ready".
        const char *words = clues[i].words;
        if (words[0] == '[' ? strcasecmp(line, words) == 0 : strstr(line, words) != NULL) {
            return clues[i].message;
        }
    }
    return NULL;
}

// A title, ==PROF== lines and the program's own output may come first.
static bool read_from_first_form(ww_reader *reader)
{
    ww_input *input = &reader->input;
    const char *clue = NULL;
    long clue_line = 0;
    bool is_log = false;
    char *line;
    size_t length;
    ww_input_status status;
    while ((status = ww_reader_line(reader, &line, &length)) == WW_INPUT_READ) {
        if (strstr(line, "\"\"Kernel Name\"\"")) {
            return ww_fail_at(
                reader->error, input->name, input->line,
                "each row is one cell, as when a spreadsheet expects semicolons; give ncu's own "
                "file, or open it with the comma as separator and save it again");
        }
        for (size_t i = 0; length > 0 && i < WW_LENGTH(forms); i++) {
            if ((forms[i]->is_in_logs || !is_log) && forms[i]->starts_at(line)) {
                return forms[i]->read(reader, line, length) &&
                       (reader->launches > 0 ||
                        ww_fail_at(reader->error, input->name, input->line,
                                   "the file ends before its first launch; it was cut off, or no "
                                   "kernel was profiled"));
            }
        }
        if (reader->preamble.length + length < KEPT_PREAMBLE_BYTES &&
            !(ww_text_append(&reader->preamble, line, length) &&
              ww_text_append(&reader->preamble, "\n", 1))) {
            return ww_fail(reader->error, "out of memory");
        }
        is_log |= strncmp(line, "==PROF==", 8) == 0;
        if (!clue && length > 0 && (clue = clue_in(line))) {
            clue_line = input->line;
        }
    }
    return status == WW_INPUT_END &&
           ww_fail_at(reader->error, input->name, clue_line, "%s",
                      clue ? clue
                           : "no profile found; give an .ncu-rep report, ncu's CSV or text output "
                             "with its header, or an INI profile with a [kernel] section");
}

// A suite reads as its profiles, one after another.
static bool open_suite(const char *word, ww_input *input, ww_error *error)
{
    ww_suite suite;
    ww_text text = {0};
    bool ok = ww_find_suite(word, &suite, error);
    for (int i = 0; ok && i < suite.count; i++) {
        ok = ww_text_append(&text, suite.profiles[i].text, strlen(suite.profiles[i].text)) ||
             ww_fail(error, "out of memory");
    }
    if (ok) {
        ww_input_open_text(input, text.bytes ? text.bytes : "", word);
    }
    free(text.bytes);
    return ok;
}

bool ww_read_profiles(const char *path, const ww_read_options *options, ww_profile_visitor *visit,
                      void *context, ww_error *error)
{
    ww_reader reader = {.visit = visit, .context = context, .error = error};
    if (options) {
        reader.options = *options;
        reader.mark = options->decimal_mark;
    }
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    if (ww_means_suite(path) ? !open_suite(path, &reader.input, error)
                             : !ww_input_open(&reader.input, path, name, error)) {
        return false;
    }
    bool is_report = reader.input.end >= 4 && memcmp(reader.input.buffer, "NVR", 4) == 0;
    ww_code_finder_start(&reader.finder, path, &reader.options);
    bool succeeded =
        (is_report ? ww_ncu_report_open(&reader.finder.report, &reader.input, path, error)
                   : refuse_other_kinds(&reader.input, error)) &&
        read_from_first_form(&reader);
    succeeded = ww_reader_finish(&reader, succeeded);
    ww_input_close(&reader.input);
    ww_code_finder_end(&reader.finder);
    return succeeded;
}
