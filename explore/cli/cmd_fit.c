#include <argp.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/catalogue/fitted.h"
#include "data/io/output.h"
#include "data/io/values.h"
#include "explore/accuracy/fit.h"
#include "explore/cli/command.h"
#include "model/question/evidence.h"

enum { OUT = 'o', QUICK = 0x100, KEEP, HOLD, WORST, JSON };

typedef struct request {
    char **paths;
    const char *out;
    const char *keep;
    bool is_quick;
    bool is_json;
    double worst;
    ww_fit_request fit;
} request;

static const struct argp_option options[] = {
    {"output", OUT, "FILE", 0, "Write the constants there; WARPWISE_MODEL=FILE then uses them", 0},
    {"quick", QUICK, NULL, 0, "Leave no source out: one fit, whose errors and intervals flatter it",
     0},
    {"keep-folds", KEEP, "FOLDER", 0,
     "Write SOURCE.ini there: the constants fitted without each source", 0},
    {"hold", HOLD, "NAME=VALUE", 0, "Keep a constant at a value, as to switch a mechanism off", 0},
    {"worst", WORST, "N", 0, "List the N worst launches, with modelled beside measured stalls", 0},
    {"json", JSON, NULL, 0, "Print one JSON document", 0},
    {0}};

static bool hold(char *text, ww_fit_request *fit, ww_error *error)
{
    char *equals = strchr(text, '=');
    if (!equals) {
        return ww_fail(error, "--hold takes NAME=VALUE, not '%s'", text);
    }
    *equals = '\0';
    char name[96];
    (void)snprintf(name, sizeof name, "%s%s", strchr(text, '.') ? "" : "model.", text);
    const ww_knob *knob = ww_knob_find(name, error);
    for (int i = 0; knob && i < WW_CONSTANT_COUNT; i++) {
        if (knob->offset == offsetof(ww_scenario, gpu.fitted) + ww_constant_table[i].offset) {
            fit->is_held[i] = true;
            return ww_parse_knob_value(knob, equals + 1, ww_constant_at(&fit->prior, i), error);
        }
    }
    return knob ? ww_fail(error, "'%s' is not one of the model's constants", text) : false;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    ww_error error;
    bool is_fine = true;
    switch (key) {
    case ARGP_KEY_INIT:
        is_fine = ww_prior_constants(&asked->fit.prior, &error);
        break;
    case OUT:
    case KEEP:
        *(key == OUT ? &asked->out : &asked->keep) = text;
        break;
    case QUICK:
    case JSON:
        *(key == QUICK ? &asked->is_quick : &asked->is_json) = true;
        break;
    case HOLD:
        is_fine = hold(text, &asked->fit, &error);
        break;
    case WORST:
        is_fine = ww_parse_quantity(text, "", &asked->worst, &error);
        break;
    case ARGP_KEY_ARGS:
        asked->paths = state->argv + state->next;
        break;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a folder of profiles");
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    if (!is_fine) {
        exit(ww_report_failure(&error));
    }
    return 0;
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "FOLDER|PROFILE...",
    .doc = "Refit the model's constants on profiles with measured times. Each folder that holds "
           "profiles is one source. The fit is repeated with each source left out, and the errors "
           "on those set the width of the 80% intervals.\v"
           "Example:\n"
           "  warpwise fit profiles/ -o ours.ini\n"
           "  WARPWISE_MODEL=ours.ini warpwise predict kernel.csv --blind"};

static bool write_constants(const char *path, ww_constants constants, const ww_samples *samples,
                            size_t left_out, ww_error *error)
{
    ww_output output;
    FILE *file = ww_output_start(&output);
    (void)fprintf(file, "; Written by `warpwise fit`, from these sources:\n");
    for (size_t source = 0; source < samples->source_count; source++) {
        const char *name = samples->sources[source];
        if (source != left_out) {
            (void)fprintf(file, ";   %.*s\n", (int)strcspn(name, "\r\n"), name);
        }
    }
    (void)fprintf(file, "[model]\nformat = %d\n", WW_CONSTANTS_FORMAT);
    for (int i = 0; i < WW_FIRST_RETIRED; i++) {
        (void)fprintf(file, "%s = %.4g\n", ww_constant_table[i].name,
                      *ww_constant_at(&constants, i));
    }
    return ww_output_end(&output, path, true, error);
}

static double error_percent(const ww_sample *sample, const ww_constants *constants)
{
    return 100 *
           fabs(ww_predict_sample(sample, constants).time_us / sample->profile.measured.time_us -
                1);
}

// Of one source, or of all where `source` is past the last.
static json_t *errors_of(const ww_samples *samples, size_t source, const ww_constants *fitted,
                         const ww_constants *folds)
{
    double *as_fitted = XNEWVEC(double, samples->count);
    double *left_out = XNEWVEC(double, samples->count);
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const ww_sample *sample = &samples->samples[i];
        if (sample->source == source || source == samples->source_count) {
            as_fitted[count] = error_percent(sample, fitted);
            left_out[count++] = folds ? error_percent(sample, &folds[sample->source]) : WW_UNKNOWN;
        }
    }
    json_t *row =
        json_pack("{so sI so so}", "source",
                  ww_json_text(source < samples->source_count ? samples->sources[source] : "all"),
                  "launches", (json_int_t)count, "fitted_error_percent",
                  ww_json_number(gsl_stats_mean(as_fitted, 1, count)), "left_out_error_percent",
                  ww_json_number(gsl_stats_mean(left_out, 1, count)));
    free(as_fitted);
    free(left_out);
    return row;
}

static void print_table(const json_t *rows)
{
    printf("Mean blind error, %%\n%-32s %8s %8s %9s\n", "source", "launches", "fitted", "left out");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_t *left_out = json_object_get(row, "left_out_error_percent");
        printf("%-32s %8.0f %8.1f", json_string_value(json_object_get(row, "source")),
               json_number_value(json_object_get(row, "launches")),
               json_number_value(json_object_get(row, "fitted_error_percent")));
        printf(json_is_null(left_out) ? "\n" : " %9.1f\n", json_number_value(left_out));
    }
}

static void print_worst(const ww_samples *samples, const ww_constants *constants, double most)
{
    double *errors = XNEWVEC(double, samples->count);
    size_t *order = XNEWVEC(size_t, samples->count);
    for (size_t i = 0; i < samples->count; i++) {
        errors[i] = -error_percent(&samples->samples[i], constants);
    }
    gsl_sort_index(order, errors, 1, samples->count);
    printf("\nThe worst as fitted. Stalls are modelled/measured, in %%.\n");
    for (size_t i = 0; i < samples->count && (double)i < most; i++) {
        const ww_sample *sample = &samples->samples[order[i]];
        const ww_prediction prediction = ww_predict_sample(sample, constants);
        double shares[WW_STALL_COUNT];
        const bool has_stalls = ww_measured_stalls(&sample->profile.measured, shares);
        printf("%+5.0f%% %s: %s;",
               100 * (prediction.time_us / sample->profile.measured.time_us - 1), sample->label,
               ww_bottleneck_label(prediction.bottleneck)->key);
        for (int stall = 0; has_stalls && stall < WW_STALL_BLOCK_EXIT; stall++) {
            printf(" %s %.0f/%.0f", ww_stall_labels[stall].key,
                   100 * prediction.stalls[stall] / (1 - prediction.stalls[WW_STALL_BLOCK_EXIT]),
                   100 * shares[stall]);
        }
        putchar('\n');
    }
    free(errors);
    free(order);
}

static bool write_results(const request *asked, const ww_samples *samples, ww_constants *fits,
                          bool has_folds, ww_error *error)
{
    const ww_constants *whole = &fits[samples->source_count];
    bool is_fine =
        !asked->out || write_constants(asked->out, *whole, samples, samples->source_count, error);
    if (asked->keep && has_folds) {
        (void)mkdir(asked->keep, 0777); // a failure shows when the first file is written
        for (size_t source = 0; is_fine && source < samples->source_count; source++) {
            char *path = concat(asked->keep, "/", samples->sources[source], ".ini", NULL);
            fits[source].saturated_spread = whole->saturated_spread;
            fits[source].latency_spread = whole->latency_spread;
            is_fine = write_constants(path, fits[source], samples, source, error);
            free(path);
        }
    }
    return is_fine;
}

static bool fit_and_report(const request *asked, const ww_samples *samples, ww_error *error)
{
    // One fit without each source, and last the fit on all.
    const size_t sources = samples->source_count;
    const bool has_folds = !asked->is_quick && sources > 1;
    ww_constants *fits = XNEWVEC(ww_constants, sources + 1);
    ww_fit_constants(samples, &asked->fit, has_folds, fits);
    ww_constants *whole = &fits[sources];
    if (has_folds) {
        ww_fit_spreads(samples, fits, whole);
    }
    json_t *rows = json_array();
    json_t *constants = json_object();
    for (size_t source = 0; source <= sources; source++) {
        json_array_append_new(rows, errors_of(samples, source, whole, has_folds ? fits : NULL));
    }
    for (int i = 0; i < WW_CONSTANT_COUNT; i++) {
        json_object_set_new(constants, ww_constant_table[i].name,
                            ww_json_number(*ww_constant_at(whole, i)));
    }
    json_t *document = json_pack("{so so}", "sources", rows, "constants", constants);
    if (asked->is_json) {
        ww_print_json(document);
    } else {
        print_table(rows);
        if (asked->worst > 0) {
            print_worst(samples, whole, asked->worst);
        }
        json_decref(document);
    }
    const bool is_written = write_results(asked, samples, fits, has_folds, error);
    free(fits);
    return is_written;
}

static ww_exit run(int argc, char **argv)
{
    request asked = {0};
    ww_samples samples;
    ww_error error;
    argp_parse(&command_argp, argc, argv, 0, NULL, &asked);
    const bool is_fine = ww_load_samples(asked.paths, ww_print_warning, &samples, &error) &&
                         fit_and_report(&asked, &samples, &error);
    ww_samples_free(&samples);
    return is_fine ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_fit = {"fit", "Refit the model's constants on your own profiles", 120,
                                   run};
