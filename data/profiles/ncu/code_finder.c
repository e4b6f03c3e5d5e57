#include "data/profiles/ncu/code_finder.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "data/code/counted_code.h"
#include "data/io/files.h"

// ncu takes over a second to start, and a launch's code is up to megabytes of text.
enum { LAUNCHES_A_PAGE = 64, MOST_PAGES = 2 };

// The two counts come from different passes, and differ where warps spin.
static const double most_disagreement = 0.25;
// Launches that execute the same are told apart by their order.
static const double out_of_order_cost = 0.01;

static void warn_once(ww_code_finder *finder, const char *what, const char *why)
{
    if (finder->options->warn && !finder->has_warned) {
        ww_error warning;
        ww_error_set(&warning, "%s: %s: %s", finder->path, what, why);
        finder->options->warn(warning.message, finder->options->warn_context);
    }
    finder->has_warned = true;
}

static void drop_page(ww_code_finder *finder)
{
    ww_source_page_free(&finder->page);
    ww_source_files_free(&finder->files);
}

static bool find_page_beside(const char *path, char page[PATH_MAX])
{
    static const char *const endings[] = {".raw.csv", ".csv"};
    const size_t length = strlen(path);
    for (size_t i = 0; i < WW_LENGTH(endings); i++) {
        const size_t stem = length - strlen(endings[i]);
        if (stem < length && strcmp(path + stem, endings[i]) == 0) {
            return snprintf(page, PATH_MAX, "%.*s.source.csv", (int)stem, path) < PATH_MAX &&
                   ww_is_regular_file(page);
        }
    }
    return false;
}

// A report need hold no code, and a later ncu may not know its GPU: neither is worth a warning.
static void export_page(ww_code_finder *finder, long index)
{
    const ww_ncu_report *report = &finder->report;
    const long count = finder->options->wants_one_launch ? 1 : LAUNCHES_A_PAGE;
    ww_error cause;
    char page[PATH_MAX];
    finder->first_launch = index;
    finder->end_launch = index + count;
    if (!ww_ncu_report_export_source(report, "sass", index, count, page, &cause) ||
        !ww_source_page_read(page, &finder->page, &cause)) {
        drop_page(finder);
        finder->end_launch = LONG_MAX;
    } else if (finder->options->wants_lines &&
               !(ww_ncu_report_export_source(report, "cuda,sass", index, count, page, &cause) &&
                 ww_source_lines_read(page, &finder->page, &finder->files, &cause))) {
        warn_once(finder, "its source lines are not read", cause.message);
    }
}

static bool read_page(ww_code_finder *finder, long index, ww_error *error)
{
    drop_page(finder);
    finder->end_launch = LONG_MAX;
    char beside[PATH_MAX];
    ww_error cause;
    if (finder->options->source_page) {
        return ww_source_page_read(finder->options->source_page, &finder->page, error);
    }
    if (finder->report.ncu && finder->pages_read++ < MOST_PAGES) {
        export_page(finder, index);
    } else if (finder->report.ncu) {
        ww_error_set(&cause,
                     "to save time, from launch %ld on; choose fewer with --launch or "
                     "--kernel",
                     index);
        warn_once(finder, "its machine code is not read", cause.message);
    } else if (find_page_beside(finder->path, beside) &&
               !ww_source_page_read(beside, &finder->page, &cause)) {
        drop_page(finder);
        warn_once(finder, "the source page beside it is not used", cause.message);
    }
    return true;
}

static bool is_in_identifier(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

// The pages write scopes and template arguments in their own ways, so only the function's own name
// is compared: the last word before the first bracket that follows one.
static size_t function_name(const char *name, const char **start)
{
    const char *end = name;
    while (*end && !(strchr("<(", *end) && end > name && is_in_identifier(end[-1]))) {
        end++;
    }
    for (*start = end; *start > name && is_in_identifier((*start)[-1]);) {
        --*start;
    }
    return (size_t)(end - *start);
}

// A mangled name holds the function's.
static bool may_be_named(const char *page_name, const char *launch_name)
{
    const char *own = NULL;
    const char *other = NULL;
    const size_t length = function_name(page_name, &own);
    return length == 0 || !launch_name ||
           (function_name(launch_name, &other) == length && memcmp(own, other, length) == 0) ||
           (strncmp(page_name, "_Z", 2) == 0 && memmem(own, length, other, strcspn(other, "<(")));
}

// The page also lists the functions that a kernel calls, which return and never exit.
static bool is_kernel(const ww_listing *listing)
{
    for (int at = listing->count - 1; at >= 0; at--) {
        if (ww_opcode_is(&listing->instructions[at], "EXIT")) {
            return true;
        }
    }
    return listing->count == 0;
}

static bool calls_outside(const ww_listing *listing)
{
    for (int at = 0; at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        if (instruction->control == WW_CONTROL_CALL && instruction->target == WW_UNSET) {
            return true;
        }
    }
    return false;
}

// Infinite for another launch's code. What the kernel's callees execute is not in its own listing.
static double mismatch(const ww_page_kernel *kernel, const ww_profile *profile)
{
    if (kernel->listing.count == 0 || !may_be_named(kernel->name, profile->kernel)) {
        return INFINITY;
    }
    const double executed = ww_counters_sum(&kernel->counters, WW_EXECUTIONS);
    const double excess = log(executed / profile->count[WW_INSTRUCTIONS]);
    const bool may_fall_short = excess < 0 && calls_outside(&kernel->listing);
    return !ww_known(excess)                                     ? most_disagreement
           : fabs(excess) <= most_disagreement || may_fall_short ? fabs(excess)
                                                                 : INFINITY;
}

static const ww_page_kernel *match(const ww_source_page *page, const ww_profile *profile,
                                   long place)
{
    const ww_page_kernel *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < page->count; i++) {
        const ww_page_kernel *kernel = &page->kernels[i];
        if (is_kernel(&kernel->listing)) {
            const double cost = mismatch(kernel, profile) + (place-- == 0 ? 0 : out_of_order_cost);
            best = cost < least ? kernel : best;
            least = ww_min(cost, least);
        }
    }
    return best;
}

bool ww_find_code(ww_code_finder *finder, ww_profile *profile, long index, ww_error *error)
{
    if (index >= finder->end_launch && !read_page(finder, index, error)) {
        return false;
    }
    const ww_page_kernel *kernel = match(&finder->page, profile, index - finder->first_launch);
    if (!kernel && finder->options->source_page) {
        ww_error cause;
        ww_error_set(&cause, "%s holds no code of launch %s's name and instruction count",
                     finder->options->source_page, profile->id);
        warn_once(finder, "counters alone are used", cause.message);
    }
    return !kernel ||
           ww_profile_set_code(profile, &kernel->listing, &kernel->counters, kernel->name, error);
}

void ww_code_finder_start(ww_code_finder *finder, const char *path, const ww_read_options *options)
{
    *finder = (ww_code_finder){.path = path, .options = options};
}

void ww_code_finder_end(ww_code_finder *finder)
{
    drop_page(finder);
    ww_ncu_report_close(&finder->report);
}
