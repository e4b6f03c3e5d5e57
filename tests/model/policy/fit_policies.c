// Fits the policies' constants to the simulator, and writes the two files that hold them.
#include <gsl/gsl_multifit_nlinear.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/reference/sm_contests.h"

enum { CASES = 900, ROUNDS = 12 };

typedef struct constant {
    const char *name;
    double value;
    const char *help;
} constant;

#define FITTED(name, value, help) {#name, value, help},
static const constant constants[] = {
#include "tests/reference/sm_fitted.def"

#include "model/question/policy_fitted.def"
};
#undef FITTED

enum { COUNT = WW_LENGTH(constants), CORE_COUNT = sizeof(simulated_core) / sizeof(double) };

// Gaps between schedulers are small beside the error that they share, so they weigh more.
static struct {
    const contest *kind;
    double rate_weight, gap_weight, stall_weight;
    bout *bouts;
} contests[] = {{&scheduler_contest, 0.5, 2.5, 0.15, NULL},
                {&allocation_contest, 1.5, 0.5, 0, NULL}};

// Squared, this grows as the error itself beyond 1%: the fit is of the mean error, not its square.
static double softened(double error)
{
    const double scale = 0.01;
    return copysign(scale * sqrt(2 * (hypot(1, error / scale) - 1)), error);
}

// The unknowns are logarithms, which keeps every constant positive.
static int residuals(const gsl_vector *logs, void *unused, gsl_vector *out)
{
    double values[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = exp(gsl_vector_get(logs, i));
    }
    simulated_core core;
    memcpy(&core, values, sizeof core);
    size_t row = 0;
    for (size_t c = 0; c < WW_LENGTH(contests); c++) {
        const int entrants = contests[c].kind->entrants;
        for (const bout *one = contests[c].bouts; one < contests[c].bouts + CASES; one++) {
            double errors[MOST_ENTRANTS];
            double shared = 0;
            for (int a = 0; a < entrants; a++) {
                ww_policy_settings settings = entrant_settings(contests[c].kind, a);
                memcpy(&settings.fitted, values + CORE_COUNT, sizeof settings.fitted);
                const ww_sm_state state = model_case(&one->sm, &core, settings);
                errors[a] = ww_or(state.rate / one->simulated[a].instructions_per_cycle - 1, 1);
                shared += errors[a] / entrants;
                const double waiting = ww_or(waiting_error(&state, &one->simulated[a]), 1);
                gsl_vector_set(out, row++, softened(contests[c].stall_weight * waiting));
            }
            for (int a = 0; a < entrants; a++) {
                gsl_vector_set(out, row++, softened(contests[c].rate_weight * errors[a]));
                gsl_vector_set(out, row++, softened(contests[c].gap_weight * (errors[a] - shared)));
            }
        }
    }
    return GSL_SUCCESS;
}

// Whole blocks make the model a staircase, so slopes are taken over a wide step.
static int slopes(const gsl_vector *logs, void *step, gsl_matrix *out)
{
    const double width = *(const double *)step;
    gsl_vector *moved = gsl_vector_alloc(COUNT);
    gsl_vector *below = gsl_vector_alloc(out->size1);
    for (size_t i = 0; i < COUNT; i++) {
        gsl_vector_view column = gsl_matrix_column(out, i);
        gsl_vector_memcpy(moved, logs);
        gsl_vector_set(moved, i, gsl_vector_get(logs, i) - width / 2);
        residuals(moved, NULL, below);
        gsl_vector_set(moved, i, gsl_vector_get(logs, i) + width / 2);
        residuals(moved, NULL, &column.vector);
        gsl_vector_sub(&column.vector, below);
        gsl_vector_scale(&column.vector, 1 / width);
    }
    gsl_vector_free(moved);
    gsl_vector_free(below);
    return GSL_SUCCESS;
}

static void fit(gsl_vector *logs, size_t rows, double step)
{
    gsl_multifit_nlinear_fdf problem = {
        .f = residuals, .df = slopes, .n = rows, .p = COUNT, .params = &step};
    gsl_multifit_nlinear_parameters options = gsl_multifit_nlinear_default_parameters();
    options.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_workspace *work =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &options, rows, COUNT);
    gsl_multifit_nlinear_init(logs, &problem, work);
    for (int round = 0; round < ROUNDS && gsl_multifit_nlinear_iterate(work) == GSL_SUCCESS;
         round++) {
        gsl_vector_memcpy(logs, gsl_multifit_nlinear_position(work));
    }
    gsl_multifit_nlinear_free(work);
}

static bool write_constants(const char *path, const gsl_vector *logs, size_t first, size_t end)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        return false;
    }
    fprintf(file,
            "// FITTED(name, value, help). Fitted to the simulator in tests/reference/, not to "
            "hardware, on\n"
            "// %d cases of each kind from seed %d, which no test uses. `make fit-policies` writes "
            "this.\n",
            CASES, FIRST_FITTING_SEED);
    for (size_t i = first; i < end; i++) {
        fprintf(file, "FITTED(%s, %.3f, \"%s\")\n", constants[i].name, exp(gsl_vector_get(logs, i)),
                constants[i].help);
    }
    return fclose(file) == 0;
}

int main(void)
{
    size_t rows = 0;
    for (size_t c = 0; c < WW_LENGTH(contests); c++) {
        contests[c].bouts = simulate_bouts(contests[c].kind, FIRST_FITTING_SEED, CASES);
        rows += (size_t)contests[c].kind->entrants * CASES * 3;
    }
    gsl_vector *logs = gsl_vector_alloc(COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        gsl_vector_set(logs, i, log(ww_max(constants[i].value, 0.01)));
    }
    fit(logs, rows, 0.5);
    fit(logs, rows, 0.1);
    const bool is_written =
        write_constants("tests/reference/sm_fitted.def", logs, 0, CORE_COUNT) &&
        write_constants("model/question/policy_fitted.def", logs, CORE_COUNT, COUNT);
    gsl_vector_free(logs);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
