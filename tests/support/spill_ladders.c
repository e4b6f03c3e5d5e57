#include "tests/support/spill_ladders.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <jansson.h>
#include <stdio.h>

#include "data/profiles/gpu_resolve.h"

static const double notable_share = 0.01;

static bool read_ladder(json_t *object, real_ladder *ladder)
{
    const char *kernel = NULL;
    json_t *rungs = NULL;
    bool ok =
        json_unpack(object, "{sssisFso}", "kernel", &kernel, "regs_needed", &ladder->regs_needed,
                    "branch_share", &ladder->branch_share, "rungs", &rungs) == 0 &&
        json_array_size(rungs) <= MOST_REAL_RUNGS;
    snprintf(ladder->kernel, sizeof ladder->kernel, "%s", ok ? kernel : "");
    ladder->rung_count = (int)json_array_size(rungs);
    for (int i = 0; ok && i < ladder->rung_count; i++) {
        ww_spill_rung *rung = &ladder->rungs[i];
        ok = json_unpack(json_array_get(rungs, (size_t)i), "[iFFFF]", &rung->regs_cap,
                         &rung->load_share, &rung->store_share, &rung->other_share,
                         &rung->bytes_per_thread) == 0;
    }
    return ok;
}

bool read_real_ladders(const char *path, real_ladders *all)
{
    json_t *document = json_load_file(path, 0, NULL);
    const json_t *ladders = json_object_get(document, "ladders");
    all->count = json_array_size(ladders);
    ww_error error;
    bool ok = json_integer_value(json_object_get(document, "format")) == 1 &&
              all->count <= MOST_LADDERS && ww_gpu_resolve("a100", &all->gpu, &error);
    for (size_t i = 0; ok && i < all->count; i++) {
        ok = read_ladder(json_array_get(ladders, i), &all->ladders[i]);
    }
    json_decref(document);
    return ok;
}

static double added_by(const ww_spill_rung *rung)
{
    return rung->load_share + rung->store_share + rung->other_share;
}

ww_register_model model_of_rung(const ww_gpu *gpu, const real_ladder *ladder,
                                const ww_spill_rung *profiled, const ww_spill_constants *constants,
                                bool knows_stack)
{
    ww_profile profile;
    ww_profile_init(&profile);
    profile.launch.regs = profiled->regs_cap;
    profile.launch.stack_bytes = knows_stack ? (int)profiled->bytes_per_thread : WW_UNSET;
    profile.count[WW_INSTRUCTIONS] = 1 + added_by(profiled);
    profile.count[WW_BRANCHES] = ladder->branch_share;
    profile.count[WW_LOCAL_LOADS] = profiled->load_share;
    profile.count[WW_LOCAL_STORES] = profiled->store_share;
    ww_register_model model;
    ww_estimate_registers(&profile, gpu, constants, &model);
    return model;
}

size_t pairs_of_lowering(const ww_gpu *gpu, const real_ladder *ladder,
                         const ww_spill_constants *constants, spill_pair *pairs)
{
    const ww_register_model model = model_of_rung(
        gpu, ladder, &(ww_spill_rung){.regs_cap = ladder->regs_needed}, constants, false);
    for (int i = 0; i < ladder->rung_count; i++) {
        pairs[i] = (spill_pair){ww_spills_at(&model, ladder->rungs[i].regs_cap), ladder->rungs[i]};
    }
    return (size_t)ladder->rung_count;
}

size_t pairs_of_spilling(const ww_gpu *gpu, const real_ladder *ladder,
                         const ww_spill_constants *constants, spill_question question,
                         spill_pair *pairs, spill_pair *needs, size_t *need_count)
{
    size_t count = 0;
    for (int i = 0; i < ladder->rung_count; i++) {
        const ww_spill_rung *profiled = &ladder->rungs[i];
        const ww_register_model model =
            model_of_rung(gpu, ladder, profiled, constants, question == RAISING_WITH_STACK);
        if (model.regs_needed == model.regs_profiled) {
            continue;
        }
        needs[(*need_count)++] =
            (spill_pair){{.regs_used = model.regs_needed}, {.regs_used = ladder->regs_needed}};
        const bool lowers = question == LOWERING_FURTHER;
        for (int j = lowers ? 0 : i + 1; j < (lowers ? i : ladder->rung_count); j++) {
            pairs[count++] =
                (spill_pair){ww_spills_at(&model, ladder->rungs[j].regs_cap), ladder->rungs[j]};
        }
    }
    return count;
}

static double factor_between(double a, double b)
{
    return a > 0 && b > 0 ? ww_max(a / b, b / a) : INFINITY;
}

static double quantile(double *values, size_t count, double share)
{
    gsl_sort(values, 1, count);
    return values[(size_t)(share * (double)(count - 1))];
}

spill_errors errors_of(const spill_pair *pairs, size_t count)
{
    static double misses[MOST_PAIRS];
    static double access_factors[MOST_PAIRS];
    static double byte_factors[MOST_PAIRS];
    size_t notable = 0;
    double ignoring = 0;
    for (size_t i = 0; i < count; i++) {
        const ww_spills *estimated = &pairs[i].estimated;
        const ww_spill_rung *real = &pairs[i].real;
        const double accesses = estimated->loads + estimated->stores;
        misses[i] =
            fabs(accesses + estimated->other_instructions - added_by(real)) / (1 + added_by(real));
        ignoring += fabs(added_by(real)) / (1 + added_by(real));
        access_factors[notable] = factor_between(accesses, real->load_share + real->store_share);
        byte_factors[notable] = factor_between(estimated->bytes_per_thread, real->bytes_per_thread);
        notable += real->load_share + real->store_share > notable_share;
    }
    return (spill_errors){gsl_stats_mean(misses, 1, count), quantile(misses, count, 0.9),
                          ignoring / (double)count, quantile(access_factors, notable, 0.5),
                          quantile(byte_factors, notable, 0.5)};
}
