// usage: fit_spills LADDERS.json SPILLS.def
// Fits the estimate's constants to real ladders, and reports its error on kernels left out.
#include <gsl/gsl_multimin.h>
#include <gsl/gsl_statistics.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/spill_ladders.h"

static const struct {
    const char *name;
    const char *help;
    size_t offset;
} fields[] = {
#define WW_SPILL_CONSTANT(name, value, help) {#name, help, offsetof(ww_spill_constants, name)},
#include "model/question/spills.def"
#undef WW_SPILL_CONSTANT
};

enum { FIELDS = WW_LENGTH(fields), ITERATIONS = 3000 };

static const ww_spill_constants start = {.live_share = 0.9,
                                         .exponent = 1.5,
                                         .loads = 0.5,
                                         .stores = 0.3,
                                         .other = 0.1,
                                         .slot_bytes = 5,
                                         .size_exponent = 0.5,
                                         .branch_relief = 50,
                                         .inner_regs = 72,
                                         .inner_loads = 0.3};

// About how many issue slots of time an access takes, so that errors count as they do in time.
static const double access_weight = 8;
// Errors in the size of the slots matter less, and not at all for the first few.
static const double bytes_weight = 0.2;
static const double few_bytes = 32;

static real_ladders all;

static double *field_of(ww_spill_constants *constants, size_t field)
{
    return (double *)((char *)constants + fields[field].offset);
}

static ww_spill_constants constants_at(const gsl_vector *logs)
{
    ww_spill_constants constants = start;
    for (size_t field = 0; field < FIELDS; field++) {
        *field_of(&constants, field) *= exp(gsl_vector_get(logs, field));
    }
    constants.live_share = ww_min(constants.live_share, 1);
    return constants;
}

static double distance(double estimated, double real, double floor)
{
    return fabs(log((floor + estimated) / (floor + real)));
}

// Each ladder counts once, however many rungs it has.
static double loss_of(const gsl_vector *logs, void *left_out)
{
    const ww_spill_constants constants = constants_at(logs);
    double loss = 0;
    for (const real_ladder *ladder = all.ladders; ladder < all.ladders + all.count; ladder++) {
        spill_pair pairs[MOST_REAL_RUNGS];
        const size_t count = strcmp(ladder->kernel, left_out) == 0
                                 ? 0
                                 : pairs_of_lowering(&all.gpu, ladder, &constants, pairs);
        for (const spill_pair *pair = pairs; pair < pairs + count; pair++) {
            loss += (distance(pair->estimated.loads, pair->real.load_share, 1 / access_weight) +
                     distance(pair->estimated.stores, pair->real.store_share, 1 / access_weight) +
                     distance(pair->estimated.other_instructions, pair->real.other_share, 1) +
                     bytes_weight * distance(pair->estimated.bytes_per_thread,
                                             pair->real.bytes_per_thread, few_bytes)) /
                    (double)count;
        }
    }
    return loss;
}

static ww_spill_constants fit_without(const char *left_out)
{
    double logs[FIELDS] = {0};
    double steps[FIELDS];
    gsl_vector_view logs_view = gsl_vector_view_array(logs, FIELDS);
    gsl_vector_view steps_view = gsl_vector_view_array(steps, FIELDS);
    gsl_vector_set_all(&steps_view.vector, -0.2);
    gsl_multimin_function problem = {loss_of, FIELDS, (void *)left_out};
    gsl_multimin_fminimizer *simplex =
        gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, FIELDS);
    gsl_multimin_fminimizer_set(simplex, &problem, &logs_view.vector, &steps_view.vector);
    for (int i = 0; i < ITERATIONS && gsl_multimin_fminimizer_size(simplex) > 1e-5; i++) {
        gsl_multimin_fminimizer_iterate(simplex);
    }
    const ww_spill_constants constants = constants_at(simplex->x);
    gsl_multimin_fminimizer_free(simplex);
    return constants;
}

typedef struct trial {
    const char *name;
    size_t count;
    size_t need_count;
    spill_pair pairs[MOST_PAIRS];
    spill_pair needs[MOST_LADDERS * MOST_REAL_RUNGS];
} trial;

static void print_trial(const trial *done)
{
    const spill_errors errors = errors_of(done->pairs, done->count);
    printf("%-22s %6zu %9.1f%% %9.1f%% %9.1f%% %9.2f %9.2f", done->name, done->count,
           100 * errors.instructions, 100 * errors.instructions_tenth, 100 * errors.ignoring_spills,
           errors.accesses_factor, errors.slot_bytes_factor);
    static double misses[WW_LENGTH(done->needs)];
    for (size_t i = 0; i < done->need_count; i++) {
        misses[i] =
            fabs((double)done->needs[i].estimated.regs_used / done->needs[i].real.regs_used - 1);
    }
    if (done->need_count > 0) {
        printf(" %9.0f%%", 100 * gsl_stats_median(misses, 1, done->need_count));
    }
    putchar('\n');
}

static void report_left_out(void)
{
    static trial trials[4];
    trials[0].name = "lowering";
    trials[1 + RAISING].name = "raising";
    trials[1 + RAISING_WITH_STACK].name = "raising, stack known";
    trials[1 + LOWERING_FURTHER].name = "lowering further";
    ww_spill_constants constants = start;
    for (const real_ladder *ladder = all.ladders; ladder < all.ladders + all.count; ladder++) {
        if (ladder == all.ladders || strcmp(ladder->kernel, ladder[-1].kernel) != 0) {
            constants = fit_without(ladder->kernel);
        }
        trials->count +=
            pairs_of_lowering(&all.gpu, ladder, &constants, trials->pairs + trials->count);
        for (spill_question question = RAISING; question <= LOWERING_FURTHER; question++) {
            trial *own = &trials[1 + question];
            own->count += pairs_of_spilling(&all.gpu, ladder, &constants, question,
                                            own->pairs + own->count, own->needs, &own->need_count);
        }
    }
    printf("%zu ladders, each estimated with constants fitted without its kernel.\n"
           "%29s %-32s %-19s %s\n%-22s %6s %10s %10s %10s %9s %9s %10s\n",
           all.count, "", "  error in instructions:", "median factor in:", "median in:", "", "caps",
           "mean", "90th pct", "no spills", "accesses", "slots", "need");
    for (size_t i = 0; i < WW_LENGTH(trials); i++) {
        print_trial(&trials[i]);
    }
}

int main(int argc, char **argv)
{
    FILE *out = argc == 3 && read_real_ladders(argv[1], &all) ? fopen(argv[2], "w") : NULL;
    if (!out) {
        fputs("usage: fit_spills LADDERS.json SPILLS.def; the first must be readable, and of "
              "format 1\n",
              stderr);
        return 1;
    }
    ww_spill_constants constants = fit_without("");
    fprintf(out,
            "// WW_SPILL_CONSTANT(name, value, help). `make spill-fit` writes the values, from\n"
            "// %s. See docs/internals/spills.md.\n",
            argv[1]);
    for (size_t field = 0; field < FIELDS; field++) {
        fprintf(out, "WW_SPILL_CONSTANT(%s, %.3f, \"%s\")\n", fields[field].name,
                *field_of(&constants, field), fields[field].help);
    }
    report_left_out();
    return fclose(out) != 0;
}
