#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/build.h"
#include "model/base/numbers.h"

enum { MOST_FIGURE = 1 << 24, MOST_REGS = 255 };

// The number that stands before a phrase, as in "48 bytes smem", or else the fallback.
static int figure_before(const char *line, const char *phrase, int fallback)
{
    const char *end = strstr(line, phrase);
    const char *start = end;
    while (start && start > line && isdigit((unsigned char)start[-1])) {
        start--;
    }
    const long figure = start == end ? fallback : strtol(start, NULL, 10);
    return figure > MOST_FIGURE ? MOST_FIGURE : (int)figure;
}

static const char *after(const char *line, const char *phrase)
{
    const char *found = strstr(line, phrase);
    return found ? found + strlen(phrase) : NULL;
}

typedef struct log_reader {
    ww_build_list *list;
    size_t first;      // of this log's builds
    ww_build *open;    // announced, and still without its registers
    bool in_own_frame; // the next frame line is the open kernel's, not a function's that it calls
} log_reader;

// Compiling entry function '_Z1kPf' for 'sm_86'
static bool open_build(log_reader *reader, const char *name, ww_error *error)
{
    reader->open = ww_build_list_add(reader->list, name, strcspn(name, "'"));
    if (!reader->open) {
        return ww_fail(error, "out of memory");
    }
    const char *target = after(name, "' for 'sm_");
    const long architecture = target ? strtol(target, NULL, 10) : 0;
    if (architecture < 10 || architecture > 999) {
        return ww_fail(error, "no architecture, such as 'sm_86', follows the kernel's name");
    }
    reader->open->architecture = (int)architecture;
    reader->open->spill_store_bytes = reader->open->spill_load_bytes = 0;
    return true;
}

static bool close_build(log_reader *reader, const char *line, ww_error *error)
{
    ww_build *build = reader->open;
    build->regs = figure_before(line, " registers", 0);
    build->barriers = figure_before(line, " barriers", WW_UNSET);
    build->smem_bytes = figure_before(line, " bytes smem", 0);
    reader->open = NULL;
    return (build->regs >= 1 && build->regs <= MOST_REGS) ||
           ww_fail(error, "a kernel has 1 to %d registers, not %d", MOST_REGS, build->regs);
}

// nvlink info : Function properties for 'k': (target: sm_86)
// nvlink info : used 56 registers, used 0 barriers, 0 stack, 0 bytes smem
// Its figures are final, so they replace those that ptxas gave the same kernel before linking.
static bool read_linker_line(log_reader *reader, const char *line, ww_error *error)
{
    const char *name = after(line, "Function properties for '");
    if (name) {
        const size_t length = strcspn(name, "'");
        const char *target = after(name, "(target: sm_");
        const int architecture = target ? (int)ww_clamp(strtod(target, NULL), 10, 999) : WW_UNSET;
        for (size_t i = reader->first; i < reader->list->count; i++) {
            ww_build *build = &reader->list->builds[i];
            if (strlen(build->entry) == length && strncmp(build->entry, name, length) == 0 &&
                !build->is_linked && (!target || build->architecture == architecture)) {
                reader->open = build;
            }
        }
        if (!reader->open && (reader->open = ww_build_list_add(reader->list, name, length))) {
            reader->open->architecture = architecture;
        }
        return reader->open || ww_fail(error, "out of memory");
    }
    ww_build *build = reader->open;
    if (!build || !strstr(line, " registers")) {
        return true;
    }
    build->is_linked = true;
    build->stack_bytes = figure_before(line, " stack", 0);
    return close_build(reader, line, error);
}

static bool read_line(log_reader *reader, const char *line, ww_error *error)
{
    const char *name = after(line, "Compiling entry function '");
    if (reader->open && (name || strstr(line, "Function properties for '"))) {
        return ww_fail(error, "a kernel starts before the last one's registers are given; save "
                              "the log of one build at a time, without make -j");
    }
    if (strstr(line, "nvlink info")) {
        return read_linker_line(reader, line, error);
    }
    if (name) {
        return open_build(reader, name, error);
    }
    ww_build *build = reader->open;
    if (!build) {
        return true;
    }
    name = after(line, "Function properties for ");
    if (name) {
        reader->in_own_frame = strncmp(name, build->entry, strlen(build->entry)) == 0;
    } else if (reader->in_own_frame && strstr(line, " bytes stack frame")) {
        build->stack_bytes = figure_before(line, " bytes stack frame", 0);
        build->spill_store_bytes = figure_before(line, " bytes spill stores", 0);
        build->spill_load_bytes = figure_before(line, " bytes spill loads", 0);
    } else if (strstr(line, "Used ") && strstr(line, " registers")) {
        build->stack_bytes =
            figure_before(line, " bytes cumulative stack size", build->stack_bytes);
        return close_build(reader, line, error);
    }
    return true;
}

bool ww_parse_ptxas_log(const char *text, ww_build_list *list, ww_error *error)
{
    char *copy = strdup(text);
    if (!copy) {
        return ww_fail(error, "out of memory");
    }
    const size_t count_before = list->count;
    log_reader reader = {.list = list, .first = list->count};
    bool ok = true;
    long number = 0;
    for (char *rest = copy; ok && rest; number++) {
        char *line = strsep(&rest, "\n");
        // A carriage return alone ends a line too.
        while (ok && line) {
            ok = read_line(&reader, strsep(&line, "\r"), error);
        }
    }
    free(copy);
    if (!ok) {
        const ww_error cause = *error;
        return ww_fail(error, "line %ld: %.2000s", number, cause.message);
    }
    if (reader.open) {
        return ww_fail(error, "it ends before the registers of %.200s; is it cut short?",
                       reader.open->entry);
    }
    return list->count > count_before ||
           ww_fail(error,
                   "it is not CUDA source (.cu), PTX (.ptx), a cubin, a fatbin, a source page, or "
                   "a log with the "
                   "lines of `ptxas -v` or nvlink; nvcc prints those on standard error, as in "
                   "`nvcc -Xptxas -v -c kernel.cu 2> kernel.log`");
}
