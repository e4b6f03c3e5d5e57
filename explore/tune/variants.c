#include "explore/tune/variants.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/runnable.h"
#include "explore/tune/setup.h"

// Combinations that are looked at before a space is refused: about half a minute's work.
static const double most_visits = 1e9;

typedef struct walk {
    ww_variants *variants;
    int depths[WW_MAX_CONDITIONS]; // how many dials each condition needs
    uint16_t places[WW_MAX_DIALS];
    size_t row;
    double visits;
    ww_error *error;
} walk;

static bool is_allowed(const walk *state, int depth)
{
    const ww_variants *variants = state->variants;
    for (int i = 0; i < variants->condition_count; i++) {
        if (state->depths[i] == depth &&
            !(fabs(ww_value_at(variants, &variants->conditions[i], state->places, NULL)) > 0)) {
            return false;
        }
    }
    return true;
}

static bool keep(walk *state)
{
    ww_variants *variants = state->variants;
    const size_t bytes = (size_t)variants->dial_count * sizeof *variants->places;
    if ((variants->count & (variants->count - 1)) == 0) {
        uint16_t *places = reallocarray(variants->places, 2 * variants->count + 1, bytes + 1);
        variants->places = places ? places : variants->places;
        size_t *rows = reallocarray(variants->rows, 2 * variants->count + 1, sizeof *rows);
        variants->rows = rows ? rows : variants->rows;
        if (!places || !rows) {
            return ww_fail(state->error, "out of memory");
        }
    }
    variants->rows[variants->count] = state->row;
    memcpy(variants->places + variants->count++ * (size_t)variants->dial_count, state->places,
           bytes);
    return true;
}

static size_t place_of(const ww_dial *dial, const json_t *text)
{
    size_t place = 0;
    while (place < dial->count && !json_equal(json_array_get(dial->texts, place), text)) {
        place++;
    }
    return place;
}

// A condition is tested as soon as it can be, which spares most of a large product.
static bool visit(walk *state, int depth)
{
    const ww_variants *variants = state->variants;
    if (++state->visits > most_visits || variants->count > WW_MAX_VARIANTS) {
        return ww_fail(state->error,
                       "the space is too large: it may have %d points, once its "
                       "conditions are met; give fewer values",
                       WW_MAX_VARIANTS);
    }
    if (!is_allowed(state, depth)) {
        return true;
    }
    if (depth == variants->dial_count) {
        return keep(state);
    }
    const ww_dial *dial = &variants->dials[depth];
    const char *macro = ww_macro_name(dial->name);
    const json_t *row = json_array_get(variants->problem->points, state->row);
    const json_t *listed = macro ? json_object_get(row, macro) : NULL;
    const size_t first = listed ? place_of(dial, listed) : 0;
    bool ok = true;
    for (size_t place = first; ok && place < (listed ? first + 1 : dial->count); place++) {
        state->places[depth] = (uint16_t)place;
        ok = visit(state, depth + 1);
    }
    return ok;
}

static bool list_variants(ww_variants *variants, ww_error *error)
{
    walk state = {.variants = variants, .error = error};
    for (int i = 0; i < variants->condition_count; i++) {
        const int slot = ww_last_slot(&variants->conditions[i]);
        state.depths[i] = slot == WW_THREADS_SLOT ? variants->dial_count : slot + 1;
    }
    bool ok = true;
    do {
        ok = visit(&state, 0);
    } while (ok && ++state.row < json_array_size(variants->problem->points));
    return ok && (variants->count > 0 ||
                  ww_fail(error, "none of the %.0f combinations meets the conditions",
                          variants->combinations));
}

// The first with the most of the usual values.
static void find_baseline(ww_variants *variants, const json_t *usual)
{
    size_t wanted[WW_MAX_DIALS];
    for (int i = 0; i < variants->dial_count; i++) {
        const ww_dial *dial = &variants->dials[i];
        const json_t *text = json_object_get(usual, dial->name);
        wanted[i] =
            place_of(dial, text ? text : json_object_get(variants->problem->settings, dial->name));
    }
    int most = 0;
    for (size_t variant = 0; variant < variants->count; variant++) {
        int same = 0;
        for (int i = 0; i < variants->dial_count; i++) {
            same += ww_variant_places(variants, variant)[i] == wanted[i];
        }
        variants->baseline = same > most ? variant : variants->baseline;
        most = ww_max_int(most, same);
    }
}

bool ww_variants_of(const ww_problem *problem, ww_variants *variants, ww_error *error)
{
    *variants = (ww_variants){.problem = problem, .codes = json_object(), .combinations = 1};
    json_t *usual = json_object();
    const bool ok = ww_set_up_dials(variants, usual, error) && list_variants(variants, error);
    if (ok) {
        find_baseline(variants, usual);
    }
    json_decref(usual);
    return ok;
}

void ww_variants_free(ww_variants *variants)
{
    for (int i = 0; i < variants->dial_count; i++) {
        json_decref(variants->dials[i].texts);
        free(variants->dials[i].numbers);
        free(variants->dials[i].positions);
    }
    for (int i = 0; i < 3 * WW_LAUNCH_PARTS; i++) {
        ww_expression_free(&variants->launch[i / 3][i % 3]);
    }
    for (int i = 0; i < variants->condition_count; i++) {
        ww_expression_free(&variants->conditions[i]);
    }
    ww_space_free(&variants->what_ifs);
    json_decref(variants->codes);
    json_decref(variants->flags);
    free(variants->flag_words);
    free(variants->places);
    free(variants->rows);
    *variants = (ww_variants){0};
}

const char *ww_variant_text(const ww_variants *variants, size_t variant, int dial)
{
    return json_string_value(
        json_array_get(variants->dials[dial].texts, ww_variant_places(variants, variant)[dial]));
}

static bool check_limits(const ww_gpu *gpu, const ww_call *call, ww_error *error)
{
    const double threads = (double)call->block[0] * (double)call->block[1] * (double)call->block[2];
    if (threads > gpu->max_threads_per_block) {
        return ww_fail(error, "a block has at most %d threads, not %.0f",
                       gpu->max_threads_per_block, threads);
    }
    if (call->block[2] > WW_DEEPEST_BLOCK) {
        return ww_fail(error, "a block has at most %d threads along z", WW_DEEPEST_BLOCK);
    }
    return (call->grid[1] <= WW_TALLEST_GRID && call->grid[2] <= WW_TALLEST_GRID) ||
           ww_fail(error, "a grid has at most %d blocks along y and z", WW_TALLEST_GRID);
}

bool ww_variant_call(const ww_variants *variants, size_t variant, ww_call *call,
                     int *dynamic_smem_bytes, ww_error *error)
{
    long long sizes[WW_LAUNCH_PARTS][3] = {0};
    *call = variants->call;
    for (ww_launch_part part = 0; part < WW_LAUNCH_PARTS; part++) {
        double extents[3];
        const bool is_given =
            ww_part_at(variants, part, ww_variant_places(variants, variant), extents);
        for (int axis = 0; is_given && axis < 3; axis++) {
            if (!(extents[axis] >= (part <= WW_PART_GRID) && extents[axis] <= INT_MAX)) {
                return ww_fail(error, "its %s comes to %g", ww_launch_part_names[part],
                               extents[axis]);
            }
            sizes[part][axis] = (long long)extents[axis];
        }
    }
    memcpy(call->block, sizes[WW_PART_BLOCK], sizeof call->block);
    memcpy(call->grid, sizes[WW_PART_GRID], sizeof call->grid);
    call->smem_bytes = (int)sizes[WW_PART_SMEM][0];
    call->regs = (int)sizes[WW_PART_REGS][0];
    *dynamic_smem_bytes = (int)sizes[WW_PART_DYNAMIC_SMEM][0];
    return check_limits(variants->gpus, call, error);
}

const char *ww_variant_failed_condition(const ww_variants *variants, size_t variant,
                                        const ww_constraint_subject *subject)
{
    const uint16_t *places = ww_variant_places(variants, variant);
    for (int i = 0; i < variants->condition_count; i++) {
        if (!(fabs(ww_value_at(variants, &variants->conditions[i], places, subject)) > 0)) {
            return variants->conditions[i].text;
        }
    }
    return NULL;
}

ww_digest ww_variant_build_key(const ww_variants *variants, size_t variant, const ww_gpu *gpu)
{
    const uint16_t *places = ww_variant_places(variants, variant);
    double regs[3];
    ww_part_at(variants, WW_PART_REGS, places, regs);
    regs[1] = ww_architecture_of(gpu);
    ww_digest key = ww_digest_add(ww_digest_start(), regs, sizeof regs);
    for (int i = 0; i < variants->dial_count; i++) {
        key = ww_digest_add(key, &places[i], variants->dials[i].is_compiled * sizeof *places);
    }
    return key;
}

static int by_digest(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(ww_digest));
}

size_t ww_variants_builds(const ww_variants *variants)
{
    size_t architectures = 0;
    for (size_t gpu = 0; gpu < variants->gpu_count; gpu++) {
        size_t first = 0;
        while (ww_architecture_of(&variants->gpus[first]) !=
               ww_architecture_of(&variants->gpus[gpu])) {
            first++;
        }
        architectures += first == gpu;
    }
    ww_digest *keys = calloc(variants->count, sizeof *keys);
    if (!keys) {
        return variants->count * architectures;
    }
    size_t count = 0;
    for (size_t i = 0; i < variants->count; i++) {
        ww_call call;
        int dynamic_bytes = 0;
        ww_error ignored;
        keys[count] = ww_variant_build_key(variants, i, variants->gpus);
        count += ww_variant_call(variants, i, &call, &dynamic_bytes, &ignored);
    }
    qsort(keys, count, sizeof *keys, by_digest);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        distinct += i == 0 || keys[i] != keys[i - 1];
    }
    free(keys);
    return distinct * architectures;
}
