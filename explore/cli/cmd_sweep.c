#include <argz.h>
#include <libgen.h>
#include <limits.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#include "data/io/values.h"
#include "explore/cli/command.h"
#include "explore/cli/options.h"
#include "explore/cli/progress_bar.h"
#include "explore/cli/tune/command.h"
#include "explore/space/launches.h"
#include "explore/sweep/sweep.h"
#include "explore/sweep/sweep_file.h"

enum { DB = 0x100, SWEEP_FILE, NAME, SHARD, THREADS, DRY_RUN, JSON };
enum { MAX_THREADS = 1024, MAX_SHARDS = 1000000 };

typedef struct request {
    ww_question question;
    ww_study study;
    ww_launch_list launches;
    size_t skipped;
    ww_sweep sweep;
    const char *db;
    bool dry_run;
    bool json;
} request;

static const struct argp_option options[] = {
    {"db", DB, "FILE", 0, "The SQLite database to create or add to", 0},
    {"file", SWEEP_FILE, "STUDY.ini", 0,
     "A sweep file, with profiles, axes and constraints; later options add to it", 0},
    {"name", NAME, "TEXT", 0, "A name for the sweep in the database", 0},
    {"shard", SHARD, "I/N", 0, "Only the Ith of N parts, from 1; 'warpwise merge' joins them", 0},
    {"threads", THREADS, "N", 0, "Threads to use (default: all cores); the rows are the same", 0},
    {"dry-run", DRY_RUN, NULL, 0, "Only say how many points, how long and how much disk", 0},
    {"json", JSON, NULL, 0, "Print the summary as JSON", 0},
    {0}};

// A whole number from 1 to `most` that `stop` follows, or 0.
static int count_before(const char *text, char stop, long most)
{
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    return *end == stop && count >= 1 && count <= most ? (int)count : 0;
}

static void parse_shard(const char *text, ww_shard *shard, const struct argp_state *state)
{
    const char *slash = strchr(text, '/');
    shard->count = slash ? count_before(slash + 1, '\0', MAX_SHARDS) : 0;
    shard->number = count_before(text, '/', shard->count);
    if (shard->number == 0) {
        argp_error(state, "--shard takes I/N with I from 1 to N, as in 1/3, not '%s'", text);
    }
}

static void read_sweep_file(const char *path, request *asked, const struct argp_state *state)
{
    asked->study.take_source_option = ww_source_take_option;
    asked->study.source_context = &asked->question.source;
    ww_error error;
    if (!ww_read_sweep_file(path, &asked->study, &asked->question.space, &error)) {
        argp_failure(state, WW_EXIT_FAILURE, 0, "%s", error.message);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &asked->question;
        return 0;
    case DB:
        asked->db = text;
        return 0;
    case SWEEP_FILE:
        read_sweep_file(text, asked, state);
        return 0;
    case NAME:
        asked->sweep.name = text;
        return 0;
    case SHARD:
        parse_shard(text, &asked->sweep.shard, state);
        return 0;
    case THREADS:
        asked->sweep.threads = count_before(text, '\0', MAX_THREADS);
        if (asked->sweep.threads == 0) {
            argp_error(state, "--threads takes 1 to %d, not '%s'", MAX_THREADS, text);
        }
        return 0;
    case DRY_RUN:
        asked->dry_run = true;
        return 0;
    case JSON:
        asked->json = true;
        return 0;
    case ARGP_KEY_ARG:
        return argz_add(&asked->study.profiles, &asked->study.profiles_bytes, text);
    case ARGP_KEY_END:
        if (!asked->study.profiles && asked->question.source.paths.count == 0) {
            argp_error(
                state,
                "name a profile, --source with --args, or a sweep file that names one with --file");
        }
        if (!asked->db && !asked->dry_run) {
            argp_error(state, "name the database with --db FILE, or give --dry-run");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "PROFILE... --db FILE --vary KNOB=VALUES...\n--file STUDY.ini --db FILE",
    .doc = "Predict every point of a space, for every launch, into an SQLite database. The view "
           "'results' has a row for each point. The same command resumes a sweep that was stopped, "
           "and adds nothing to one that is whole. One run takes up to 1e9 points.\v"
           "Example:\n"
           "  warpwise sweep profile.csv --db study.db --vary regs=24:255 \\\n"
           "      --vary block=32:1024:32\n"
           "  warpwise query --db study.db best",
    .children = (const struct argp_child[]){
        {&ww_space_question_argp, 0, NULL, 0},
        {&ww_tuning_help_argp, 0,
         "With --vary macro.NAME=VALUES, which --grid, --block, --smem and --where may name:", 7},
        {0}}};

static bool keep_launch(const ww_prepared_launch *launch, void *context, ww_error *error)
{
    request *asked = context;
    if (!launch->profile.problem) {
        return ww_launch_list_append(&asked->launches, launch, error);
    }
    ww_error_set(error, "launch %s is left out: %s", launch->profile.id, launch->profile.problem);
    if (!strstr(launch->profile.problem, launch->path)) {
        ww_error_locate(error, launch->path, 0);
    }
    ww_print_warning(error->message, NULL);
    asked->skipped++;
    return true;
}

// The command line wins over the sweep file.
static bool load_launches(request *asked, ww_error *error)
{
    const ww_study *study = &asked->study;
    ww_selection *selection = &asked->question.selection;
    selection->launch = selection->launch ? selection->launch : study->launch;
    selection->kernel = selection->kernel ? selection->kernel : study->kernel;
    selection->mode = selection->mode == WW_BLIND ? WW_BLIND : study->mode;
    if (selection->read.decimal_mark == WW_DECIMAL_AUTO) {
        selection->read.decimal_mark = study->decimal_mark;
    }
    if (!study->profiles && !ww_visit_launches(NULL, selection, keep_launch, asked, error)) {
        return false;
    }
    selection->may_select_none = argz_count(study->profiles, study->profiles_bytes) > 1;
    for (const char *path = study->profiles; path;
         path = argz_next(study->profiles, study->profiles_bytes, path)) {
        if (!ww_visit_launches(path, selection, keep_launch, asked, error)) {
            return false;
        }
    }
    return asked->launches.count > 0 ||
           ww_fail(error, asked->skipped > 0 ? "no launch can be predicted"
                                             : "no launch in these files has that ID or kernel");
}

static json_t *summary_json(const request *asked, int64_t points)
{
    const ww_sweep *sweep = &asked->sweep;
    return json_pack("{sosIsIsIsIsisisi}", "db", ww_json_text(asked->db), "launches",
                     (json_int_t)asked->launches.count, "launches_skipped",
                     (json_int_t)asked->skipped, "space", (json_int_t)ww_sweep_points(sweep),
                     "points", (json_int_t)points, "shard", sweep->shard.number, "shard_count",
                     sweep->shard.count, "threads", sweep->threads);
}

static void print_space(const request *asked, int64_t points)
{
    const ww_sweep *sweep = &asked->sweep;
    if (sweep->shard.count > 1) {
        printf("Shard %d/%d: %lld of ", sweep->shard.number, sweep->shard.count, (long long)points);
    }
    printf("%lld point%s: %zu launch%s", (long long)ww_sweep_points(sweep),
           ww_sweep_points(sweep) == 1 ? "" : "s", asked->launches.count,
           asked->launches.count == 1 ? "" : "es");
    for (int i = 0; i < sweep->space->axis_count; i++) {
        printf(" x %zu %s", sweep->space->axes[i].count, sweep->space->axes[i].knob->name);
    }
    puts(".");
}

static double free_bytes_beside(const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path ? path : "");
    struct statvfs disk;
    return statvfs(dirname(folder), &disk) == 0 ? (double)disk.f_bavail * (double)disk.f_frsize
                                                : WW_UNKNOWN;
}

static bool dry_run(const request *asked, int64_t points, ww_error *error)
{
    ww_sweep_estimate estimate;
    if (!ww_sweep_estimate_cost(&asked->sweep, &estimate, error)) {
        return false;
    }
    const double free_bytes = free_bytes_beside(asked->db);
    if (estimate.bytes > free_bytes) {
        ww_print_warning("the disk has less room than the sweep needs", NULL);
    }
    if (asked->json) {
        json_t *summary = summary_json(asked, points);
        json_object_set_new(summary, "estimated_rows", json_integer((json_int_t)estimate.rows));
        json_object_set_new(summary, "estimated_seconds", ww_json_number(estimate.seconds));
        json_object_set_new(summary, "estimated_bytes", json_integer((json_int_t)estimate.bytes));
        json_object_set_new(summary, "free_bytes", ww_json_number(free_bytes));
        ww_print_json(summary);
        return true;
    }
    char duration[WW_DURATION_BYTES];
    print_space(asked, points);
    printf("Estimated from a sample: %.0f rows, %.1f MB of disk, and %s on %d thread%s plus the "
           "disk's own time.\nNothing was written.\n",
           estimate.rows, estimate.bytes / 1e6,
           ww_duration_text(ww_max(estimate.seconds, 0.01), duration), asked->sweep.threads,
           asked->sweep.threads == 1 ? "" : "s");
    return true;
}

static void print_outcome(const request *asked, int64_t points, const ww_sweep_outcome *outcome,
                          double seconds)
{
    const long long sweep = outcome->sweep;
    const long long before = points - outcome->evaluated;
    const long long excluded = outcome->evaluated - outcome->rows;
    if (asked->json) {
        json_t *summary = summary_json(asked, points);
        json_object_update_new(summary,
                               json_pack("{sIsIsIsIsf}", "sweep", sweep, "rows_added",
                                         (json_int_t)outcome->rows, "points_excluded", excluded,
                                         "points_stored_before", before, "seconds", seconds));
        ww_print_json(summary);
        return;
    }
    print_space(asked, points);
    if (outcome->evaluated == 0) {
        printf("%s holds them already, as sweep %lld. Nothing was added.\n", asked->db, sweep);
        return;
    }
    if (before > 0) {
        printf("Resumed after %lld points that were stored before.\n", before);
    }
    if (excluded > 0) {
        printf("The constraints ruled out %lld.\n", excluded);
    }
    char duration[WW_DURATION_BYTES];
    printf("Added %lld row%s to %s as sweep %lld, in %s.\n", (long long)outcome->rows,
           outcome->rows == 1 ? "" : "s", asked->db, sweep, ww_duration_text(seconds, duration));
}

static bool store_sweep(const request *asked, int64_t points, ww_error *error)
{
    const double start = omp_get_wtime();
    ww_store *store = ww_store_open(
        asked->db, &(ww_store_options){.writes = true, .warn = ww_print_warning}, error);
    ww_progress_bar bar = {0};
    ww_sweep sweep = asked->sweep;
    sweep.progress = ww_progress_bar_draw;
    sweep.progress_context = &bar;
    ww_sweep_outcome outcome;
    const bool ok = store && ww_sweep_run(&sweep, store, &outcome, error);
    ww_progress_bar_erase(&bar);
    ww_store_close(store);
    if (ok && outcome.impossible > 0) {
        ww_error warning;
        ww_error_set(&warning,
                     "%lld rows are of a GPU that cannot exist, with more shared memory than its "
                     "L1 holds; leave them out with --where 'gpu.smem_per_sm_bytes<=gpu.l1_bytes'",
                     (long long)outcome.impossible);
        ww_print_warning(warning.message, NULL);
    }
    if (ok) {
        print_outcome(asked, points, &outcome, omp_get_wtime() - start);
    }
    return ok;
}

static bool answer(request *asked, ww_error *error)
{
    ww_sweep *sweep = &asked->sweep;
    sweep->name = sweep->name ? sweep->name : asked->study.name;
    if (!ww_source_vary_macro(&asked->question.source, error)) {
        return false;
    }
    // Once before the profiles are read, which can take a while, and once with all their launches.
    sweep->launches = &(ww_launch_list){.count = 1};
    const bool may_fit = ww_sweep_check_size(sweep, error);
    sweep->launches = &asked->launches;
    if (!may_fit || !load_launches(asked, error) || !ww_sweep_check_size(sweep, error)) {
        return false;
    }
    const ww_stretch shard = ww_shard_stretch(sweep->shard, ww_sweep_points(sweep));
    return (asked->dry_run ? dry_run : store_sweep)(asked, shard.end - shard.first, error);
}

static ww_exit run(int argc, char **argv)
{
    if (ww_asks_for_tuning(WW_TUNE_SWEEP, argc, argv)) {
        return ww_run_tuning(WW_TUNE_SWEEP, argc, argv);
    }
    static request asked;
    asked.sweep = (ww_sweep){.space = &asked.question.space,
                             .command = ww_command_line(),
                             .shard = {1, 1},
                             .threads = omp_get_max_threads()};
    ww_error error = {"out of memory"};
    const bool ok =
        argp_parse(&command_argp, argc, argv, 0, NULL, &asked) == 0 && answer(&asked, &error);
    ww_launch_list_free(&asked.launches);
    ww_study_free(&asked.study);
    ww_question_free(&asked.question);
    return ok ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_sweep = {
    "sweep", "Predict every point of a space into an SQLite database", 40, run};
