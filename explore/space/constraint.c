#include "explore/space/constraint.h"

#include <stdio.h>
#include <string.h>

#include "model/base/nearest.h"

// The slots of an expression are these, then the knobs.
typedef enum figure {
    REGS_USED,
    OCCUPANCY,
    BLOCKS_PER_SM,
    WARPS_PER_SM,
    WAVES,
    SPILL_BYTES,
    TIME_US,
    SPEEDUP,
    FIGURE_COUNT
} figure;

static const char *const figure_names[FIGURE_COUNT] = {"regs_used",    "occupancy", "blocks_per_sm",
                                                       "warps_per_sm", "waves",     "spill_bytes",
                                                       "time_us",      "speedup"};

static const ww_knob *knob_in(int slot)
{
    return slot >= FIGURE_COUNT && (size_t)slot < FIGURE_COUNT + ww_knob_count
               ? &ww_knobs[slot - FIGURE_COUNT]
               : NULL;
}

bool ww_constraint_resolve(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                           ww_error *error)
{
    ww_constraint *constraint = context;
    // In `execution==block`, the second word is a choice and not the knob of that name.
    const char *const *choices = knob_in(compared_slot) ? knob_in(compared_slot)->choices : NULL;
    const size_t quotes = *name == '\'' || *name == '"';
    const size_t length = strlen(name) - 2 * quotes;
    for (int i = 0; choices && choices[i]; i++) {
        if (strlen(choices[i]) == length && strncasecmp(choices[i], name + quotes, length) == 0) {
            *meaning = (ww_meaning){WW_UNSET, i};
            return true;
        }
    }
    ww_nearest nearest = ww_nearest_to(name);
    for (figure i = 0; i < FIGURE_COUNT; i++) {
        if (strcasecmp(figure_names[i], name) == 0) {
            constraint->needs_prediction = true;
            constraint->names_regs |= i == REGS_USED || i == TIME_US || i == SPILL_BYTES;
            constraint->names_speedup |= i == SPEEDUP;
            meaning->slot = (int)i;
            return true;
        }
        ww_nearest_offer(&nearest, figure_names[i]);
    }
    const ww_knob *knob = ww_knob_find(name, error);
    if (!knob) {
        for (size_t i = 0; i < ww_knob_count; i++) {
            ww_nearest_offer(&nearest, ww_knobs[i].name);
        }
        return ww_fail(error, "'%s' is no knob or figure; the nearest is '%s'", name, nearest.name);
    }
    if (knob->type == WW_KNOB_GPU) {
        return ww_fail(error, "gpu has no number; name one of its figures, such as gpu.sm_count");
    }
    constraint->needs_prediction |= knob->offset == offsetof(ww_scenario, config.grid_blocks) ||
                                    knob->offset == offsetof(ww_scenario, config.smem_bytes) ||
                                    knob->offset == offsetof(ww_scenario, config.carveout_bytes);
    constraint->names_regs |= knob->offset == offsetof(ww_scenario, config.regs_cap);
    meaning->slot = FIGURE_COUNT + (int)(knob - ww_knobs);
    return true;
}

bool ww_constraint_parse(const char *text, ww_constraint *constraint, ww_error *error)
{
    *constraint = (ww_constraint){0};
    const ww_vocabulary vocabulary = {ww_constraint_resolve, constraint, "a knob, a figure", false};
    if (!ww_expression_parse(text, &vocabulary, &constraint->expression, error)) {
        return false;
    }
    constraint->text = constraint->expression.text;
    if (!constraint->expression.is_condition) {
        ww_constraint_free(constraint);
        return ww_fail(error,
                       "'%.1000s' is a number, and a comparison is wanted, such as "
                       "'block*regs<=32768'",
                       text);
    }
    return true;
}

void ww_constraint_free(ww_constraint *constraint)
{
    ww_expression_free(&constraint->expression);
    *constraint = (ww_constraint){0};
}

double ww_constraint_read(int slot, const void *context)
{
    const ww_constraint_subject *subject = context;
    const ww_prediction *prediction = subject->prediction;
    if (slot >= FIGURE_COUNT) {
        return ww_knob_in_force(knob_in(slot), subject->launch, subject->scenario, prediction);
    }
    const double figures[FIGURE_COUNT] = {[REGS_USED] = prediction->needs.regs,
                                          [OCCUPANCY] = prediction->occupancy.occupancy,
                                          [BLOCKS_PER_SM] = prediction->occupancy.blocks_per_sm,
                                          [WARPS_PER_SM] = prediction->occupancy.warps_per_sm,
                                          [WAVES] = prediction->waves,
                                          [SPILL_BYTES] = prediction->spill_bytes_per_thread,
                                          [TIME_US] = prediction->time_us,
                                          [SPEEDUP] = subject->reference_us / prediction->time_us};
    return figures[slot];
}

void ww_constraint_describe(const ww_constraint *constraint, const ww_constraint_subject *subject,
                            char *text, size_t bytes)
{
    text[0] = '\0';
    for (int cursor = 0, slot = 0;
         (slot = ww_expression_next_slot(&constraint->expression, &cursor)) != WW_UNSET;) {
        const double value = ww_constraint_read(slot, subject);
        const size_t used = strlen(text);
        snprintf(text + used, bytes - used, ww_known(value) ? "%s%s is %.6g" : "%s%s is unknown",
                 used ? ", " : "", slot < FIGURE_COUNT ? figure_names[slot] : knob_in(slot)->name,
                 value);
    }
}

bool ww_constraint_holds(const ww_constraint *constraint, const ww_constraint_subject *subject)
{
    return ww_expression_value(&constraint->expression, ww_constraint_read, subject) == 1;
}
