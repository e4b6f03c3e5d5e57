#include "explore/cli/tune/command.h"

#include <stdio.h>
#include <string.h>

#include "data/io/files.h"
#include "data/io/ini_file.h"
#include "data/io/values.h"
#include "explore/cli/progress_bar.h"
#include "explore/cli/tune/request.h"
#include "explore/report/tuning_report.h"
#include "explore/tune/results.h"
#include "explore/tune/t1.h"

enum { DEFAULT_TOP = 7, MANY_BUILDS = 200 };

// Only an abbreviation of one of these options comes this far.
// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t refuse(int key, char *text, struct argp_state *state)
{
    if (text && key != ARGP_KEY_ARG) {
        argp_error(state, "write the options of a tuning in full");
    }
    return ARGP_ERR_UNKNOWN;
}

const struct argp ww_tuning_help_argp = {.options = ww_tuning_options_table, .parser = refuse};
const struct argp ww_measured_help_argp = {
    .options = ww_measured_options_table,
    .parser = refuse,
    .children = (const struct argp_child[]){{&ww_tuning_help_argp, 0, NULL, 0}, {0}}};

// Of "--NAME VALUE" or "--NAME=VALUE" at `words`, which end in NULL; or NULL.
static const char *value_of(char *const *words, const char *name)
{
    const size_t length = strlen(name);
    if (strncmp(words[0], "--", 2) != 0 || strncmp(words[0] + 2, name, length) != 0) {
        return NULL;
    }
    const char *rest = words[0] + 2 + length;
    return *rest == '=' ? rest + 1 : *rest ? NULL : words[1] ? words[1] : "";
}

static bool names_one_of(char *const *words, const struct argp_option *option)
{
    while (option->name && !value_of(words, option->name)) {
        option++;
    }
    return option->name != NULL;
}

static bool is_expression(char *const *words, const char *knob)
{
    const char *text = value_of(words, knob);
    ww_axis axis;
    ww_error ignored;
    const bool is_plain =
        !text || ww_axis_parse(ww_knob_find(knob, &ignored), text, &axis, &ignored);
    if (text) {
        ww_axis_free(&axis);
    }
    return !is_plain && strpbrk(text, "/+abcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ");
}

static bool find_macro(const ww_ini_entry *entry, void *found, ww_error *error)
{
    (void)error;
    *(bool *)found |= ww_macro_name(entry->key) != NULL;
    return true;
}

bool ww_asks_for_tuning(ww_tuning_verb verb, int argc, char *const *argv)
{
    bool asks = false;
    bool has_source = false;
    bool has_expression = false;
    for (char *const *words = argv + 1; words < argv + argc && strcmp(*words, "--") != 0; words++) {
        const char *axis = value_of(words, "vary");
        const char *file = value_of(words, "file");
        ww_error ignored;
        if (file && ww_is_regular_file(file)) {
            ww_read_ini_file(file, find_macro, &asks, &ignored);
        }
        asks |= (axis && ww_macro_name(axis + strspn(axis, " "))) ||
                names_one_of(words, ww_tuning_options_table) ||
                (verb == WW_TUNE_VALIDATE && names_one_of(words, ww_measured_options_table));
        has_source |= value_of(words, "source") != NULL;
        has_expression |= is_expression(words, "grid") || is_expression(words, "block") ||
                          is_expression(words, "smem");
    }
    return asks || (has_source && has_expression);
}

typedef struct session {
    ww_tuning_request asked;
    ww_timings measured;
    ww_store *store;
    ww_tuned tuning;
    ww_progress_bar bar;
} session;

static bool show_progress(size_t done, size_t total, void *context)
{
    session *run = context;
    if (done == 0 && total > MANY_BUILDS && run->asked.options.budget == 0) {
        fprintf(stderr,
                "warpwise: this takes %zu builds; --budget N makes fewer, and Ctrl-C loses none "
                "that is made\n",
                total);
    }
    if (total > 0) {
        ww_progress_bar_draw((int64_t)done, (int64_t)total, &run->bar);
    }
    return true;
}

static bool choose_measured_gpu(session *run, ww_error *error)
{
    ww_problem *problem = &run->asked.problem;
    if (json_object_get(problem->axes, "gpu")) {
        return ww_fail(error, "the times were measured on one GPU; name it with --gpu");
    }
    char setting[sizeof run->measured.device + sizeof "gpu="];
    snprintf(setting, sizeof setting, "gpu=%s", run->measured.device);
    return json_object_get(problem->settings, "gpu") ||
           (*run->measured.device ? ww_problem_set(problem, setting, error)
                                  : ww_fail_at(error, run->asked.measured_path, 0,
                                               "it does not say which GPU it is of; give --gpu"));
}

static bool read_files(session *run, ww_error *error)
{
    ww_tuning_request *asked = &run->asked;
    size_t budget = 0;
    const bool ok =
        (!asked->t4_path || ww_check_t4_path(asked->t4_path, error)) &&
        (!asked->is_validation ||
         (ww_read_timings(asked->measured_path, &asked->problem, &run->measured, error) &&
          choose_measured_gpu(run, error))) &&
        (!asked->problem_path || ww_read_t1(asked->problem_path, &asked->problem, &budget, error));
    asked->options.budget =
        asked->options.budget || asked->is_validation ? asked->options.budget : budget;
    return ok;
}

static bool dry_run(session *run, ww_error *error)
{
    ww_variants *variants = &run->tuning.variants;
    if (!ww_variants_of(&run->asked.problem, variants, error)) {
        return false;
    }
    const size_t points = variants->count * ww_space_size(&variants->what_ifs);
    const size_t builds = ww_variants_builds(variants);
    if (run->asked.as_json) {
        ww_print_json(
            json_pack("{sIsI}", "space", (json_int_t)points, "builds", (json_int_t)builds));
    } else {
        printf("%zu points meet the conditions, and all of them take %zu builds.\nNothing was "
               "built or written.\n",
               points, builds);
    }
    return true;
}

static bool fail_with_first_reason(const ww_tuned *tuning, ww_error *error)
{
    char point[WW_PHRASE_BYTES] = "";
    ww_error reason = {"the budget is too small for one"};
    if (tuning->point_count > 0) {
        ww_format_tuned(tuning, tuning->points, point);
        ww_tuned_reason(tuning, tuning->points, &reason);
    }
    return ww_fail(error, "no point has a time, of %zu tried. With %s, %.3300s",
                   tuning->point_count, point, reason.message);
}

static bool report_score(const session *run, json_t *document, ww_error *error)
{
    const ww_tuning_request *asked = &run->asked;
    const ww_tuned *tuning = &run->tuning;
    ww_tuning_score score;
    if (!ww_score_tuning(&run->measured, tuning, &score, error)) {
        return false;
    }
    if (document) {
        json_object_update_new(document, ww_tuning_score_json(tuning, &run->measured, &score));
    } else {
        ww_print_tuning_score(tuning, &run->measured, &score,
                              !asked->options.is_sample &&
                                  tuning->trial_count < tuning->variants.count,
                              asked->worst);
    }
    return score.mean_error_percent <= asked->max_error_percent ||
           ww_fail(error, "the mean error is %.4g%%, above the limit of %g%%",
                   score.mean_error_percent, asked->max_error_percent);
}

// `document` is NULL for text.
static bool report(const session *run, json_t *document, ww_error *error)
{
    const ww_tuning_request *asked = &run->asked;
    const ww_tuned *tuning = &run->tuning;
    if (asked->is_validation) {
        return report_score(run, document, error);
    }
    if (document) {
        json_object_update_new(document, asked->is_sweep ? ww_tuning_totals_json(tuning)
                                                         : ww_tuning_json(tuning, asked->top));
    } else if (asked->is_sweep) {
        ww_print_tuning_totals(tuning);
    } else {
        ww_print_tuning(tuning, asked->top);
    }
    return true;
}

static bool record(const session *run, json_t *document, ww_error *error)
{
    const ww_tuning_request *asked = &run->asked;
    const ww_sweep_info info = {.kind = asked->is_validation ? "validate" : "tune",
                                .name = asked->name,
                                .command = ww_command_line()};
    ww_recorded recorded;
    if (!ww_record_tuning(&run->tuning, asked->is_validation ? &run->measured : NULL,
                          asked->measured_path, run->store, info, &recorded, error)) {
        return false;
    }
    if (document) {
        json_object_set_new(document, "db", ww_json_text(asked->db_path));
        json_object_set_new(document, "sweep", json_integer(recorded.sweep));
    } else {
        printf("%s %s sweep %lld.\n", asked->db_path,
               recorded.is_new ? "holds them as" : "held them already, as",
               (long long)recorded.sweep);
    }
    return true;
}

static bool tune(session *run, ww_error *error)
{
    ww_tuning_request *asked = &run->asked;
    const ww_store_options writing = {.writes = true, .warn = ww_print_warning};
    if (asked->db_path && !(run->store = ww_store_open(asked->db_path, &writing, error))) {
        return false;
    }
    asked->options.progress = show_progress;
    asked->options.progress_context = run;
    const bool is_tuned = ww_tune(&asked->problem, &asked->options, &run->tuning, error);
    ww_progress_bar_erase(&run->bar);
    if (!is_tuned || (!run->tuning.baseline && !fail_with_first_reason(&run->tuning, error))) {
        return false;
    }
    json_t *document = asked->as_json ? json_object() : NULL;
    const bool is_good = report(run, document, error);
    const bool is_kept = (!run->store || record(run, document, error)) &&
                         (!asked->t4_path || ww_write_t4(&run->tuning, asked->t4_path, error));
    if (document) {
        ww_print_json(document);
    }
    fflush(stdout);
    return is_good && is_kept;
}

ww_exit ww_run_tuning(ww_tuning_verb verb, int argc, char **argv)
{
    static session run;
    run.asked.is_validation = verb == WW_TUNE_VALIDATE;
    run.asked.is_sweep = verb == WW_TUNE_SWEEP;
    run.asked.options.seed = 1;
    run.asked.top = DEFAULT_TOP;
    run.asked.max_error_percent = INFINITY;
    run.bar.noun = "builds";
    ww_parse_tuning_request(argc, argv, &run.asked);
    ww_error error;
    const bool ok =
        read_files(&run, &error) && (run.asked.is_dry_run ? dry_run : tune)(&run, &error);
    ww_tuned_free(&run.tuning);
    ww_store_close(run.store);
    ww_timings_free(&run.measured);
    ww_problem_free(&run.asked.problem);
    ww_study_free(&run.asked.study);
    ww_source_arguments_free(&run.asked.source);
    return ok ? WW_EXIT_OK : ww_report_failure(&error);
}
