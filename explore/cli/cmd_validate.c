#include <argp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "explore/cli/tune/command.h"
#include "explore/report/validate_report.h"

enum { GPU = 0x100, DB, MAX_ERROR, WORST, JSON };

typedef struct request {
    char **paths;
    const char *gpu;
    const char *db;
    double max_error_percent;
    double worst;
    bool is_json;
} request;

static const struct argp_option options[] = {
    {"gpu", GPU, "G", 0,
     "The GPU that they ran on. The default is RESULTS/gpu.ini if there is one, or else what they "
     "recorded",
     0},
    {"db", DB, "FILE", 0,
     "Record the scores and the points there, and join the measurements to its sweeps", 0},
    {"max-error", MAX_ERROR, "PERCENT", 0, "Exit 1 if the mean blind error is above this", 0},
    {"worst", WORST, "N", 0, "List the N points with the largest blind error", 0},
    {"json", JSON, NULL, 0, "Print one JSON document, with every point and anchor", 0},
    {0}};

static double amount_of(char *text, const char *option)
{
    const size_t length = strlen(text);
    if (length > 0 && text[length - 1] == '%') { // already in percent, and no share
        text[length - 1] = '\0';
    }
    double value = 0;
    ww_error error;
    if (!ww_parse_quantity(text, "", &value, &error) ||
        !(value >= 0 || ww_fail(&error, "it cannot be negative"))) {
        ww_error_locate(&error, option, 0);
        exit(ww_report_failure(&error));
    }
    return value;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    switch (key) {
    case GPU:
    case DB:
        *(key == GPU ? &asked->gpu : &asked->db) = text;
        return 0;
    case MAX_ERROR:
        asked->max_error_percent = amount_of(text, "--max-error");
        return 0;
    case WORST:
        asked->worst = amount_of(text, "--worst");
        return 0;
    case JSON:
        asked->is_json = true;
        return 0;
    case ARGP_KEY_ARGS:
        asked->paths = state->argv + state->next;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the suite's results, profiles, or a folder of profiles");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "RESULTS|PROFILE|FOLDER...",
    .doc =
        "Hold the model against measured times: the microbenchmark suite's, or those of any "
        "profiles. For each family it gives the blind error, the error when anchored on one point "
        "of each kernel, how well the points are ranked, and the loss from trusting the model's "
        "pick. Among profiles, each folder is a family.\v"
        "Example:\n"
        "  warpwise validate data/examples --worst 3\n"
        "  warpwise validate results --db study.db --max-error 10",
    .children = (const struct argp_child[]){
        {&ww_measured_help_argp, 0, "A tuner's measurements:", 1}, {0}}};

// Ends the recorder.
static bool finish_recording(ww_validation *validation, const json_t *scores, ww_store *store,
                             int *joined, ww_error *error)
{
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < json_array_size(scores); i++) {
        is_fine = ww_record_row(validation->recorder, "validation_scores",
                                json_incref(json_array_get(scores, i)), error);
    }
    if (!is_fine) {
        return false;
    }
    ww_recorder *recorder = validation->recorder;
    validation->recorder = NULL;
    return ww_recorder_finish(recorder, NULL, error) &&
           ww_join_outcomes(validation, store, joined, error);
}

static bool report(const request *asked, ww_validation *validation, ww_store *store,
                   ww_error *error)
{
    json_t *scores = ww_scores_json(validation);
    int joined = 0;
    const bool is_fine = !store || finish_recording(validation, scores, store, &joined, error);
    if (is_fine && asked->is_json) {
        ww_print_json(
            ww_validation_json(validation, scores, store ? json_integer(joined) : json_null()));
    } else if (is_fine) {
        ww_print_validation(validation, scores, asked->worst);
        if (store) {
            printf("\nRecorded in %s; %d measurements lie beside points of its sweeps.\n",
                   asked->db, joined);
        }
    }
    json_decref(scores);
    (void)fflush(stdout);
    const double mean = ww_score_of(validation->outcomes, validation->count, NULL).blind.mean;
    return is_fine && (mean <= asked->max_error_percent ||
                       ww_fail(error, "the mean blind error is %.4g%%, above the limit of %g%%",
                               mean, asked->max_error_percent));
}

static ww_exit run(int argc, char **argv)
{
    if (ww_asks_for_tuning(WW_TUNE_VALIDATE, argc, argv)) {
        return ww_run_tuning(WW_TUNE_VALIDATE, argc, argv);
    }
    request asked = {.max_error_percent = INFINITY};
    argp_parse(&command_argp, argc, argv, 0, NULL, &asked);
    static const ww_knob_use knobs[] = {{"block", true, NULL}, {"grid", true, NULL},
                                        {"work", true, NULL},  {"regs", true, NULL},
                                        {"smem", true, NULL},  {"clock", true, NULL}};
    const ww_sweep_info info = {.kind = "validate",
                                .command = ww_command_line(),
                                .knobs = knobs,
                                .knob_count = WW_LENGTH(knobs)};
    ww_validation validation = {.gpu_text = asked.gpu, .read.warn = ww_print_warning};
    ww_store *store = NULL;
    ww_error error;
    if (asked.db) {
        store = ww_store_open(
            asked.db, &(ww_store_options){.writes = true, .warn = ww_print_warning}, &error);
        validation.recorder = store ? ww_recorder_start(store, &info, &error) : NULL;
    }
    const bool is_fine = (!asked.db || validation.recorder) &&
                         ww_validate(asked.paths, &validation, &error) &&
                         report(&asked, &validation, store, &error);
    ww_recorder_abandon(validation.recorder);
    ww_store_close(store);
    ww_validation_free(&validation);
    return is_fine ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_validate = {"validate", "Hold the model against measured times", 100,
                                        run};
