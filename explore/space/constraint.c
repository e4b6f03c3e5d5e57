#include "explore/space/constraint.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "model/base/nearest.h"

enum { MAX_TERMS = 256, MAX_DEPTH = 32, WORD_BYTES = 96 };

typedef enum term_kind {
    NUMBER,
    KNOB,
    FIGURE,
    OR,
    AND,
    LESS,
    AT_MOST,
    MORE,
    AT_LEAST,
    EQUAL,
    UNEQUAL,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER
} term_kind;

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

typedef struct ww_constraint_term {
    term_kind kind;
    double number;
    const ww_knob *knob;
    figure figure;
} term;

typedef enum level { EITHER, BOTH, COMPARISON, SUM, PRODUCT, OPERAND } level;

// A sign that starts another comes after it.
static const struct {
    const char *sign;
    level level;
    term_kind kind;
} operators[] = {
    {"||", EITHER, OR},        {"or", EITHER, OR},          {"&&", BOTH, AND},
    {"and", BOTH, AND},        {"<=", COMPARISON, AT_MOST}, {">=", COMPARISON, AT_LEAST},
    {"==", COMPARISON, EQUAL}, {"!=", COMPARISON, UNEQUAL}, {"=", COMPARISON, EQUAL},
    {"<", COMPARISON, LESS},   {">", COMPARISON, MORE},     {"+", SUM, ADD},
    {"-", SUM, SUBTRACT},      {"*", PRODUCT, MULTIPLY},    {"/", PRODUCT, DIVIDE},
    {"%", PRODUCT, REMAINDER}};

typedef struct parser {
    const char *next;
    int depth;
    ww_constraint *constraint;
    ww_error *error;
} parser;

static bool fail_here(const parser *state, const char *expected)
{
    return ww_fail(state->error,
                   "in the condition '%s', %s should come %s%s%s; an example is "
                   "'block*regs<=32768'",
                   state->constraint->text, expected, *state->next ? "before '" : "at the end",
                   state->next, *state->next ? "'" : "");
}

static bool emit(parser *state, term next)
{
    ww_constraint *constraint = state->constraint;
    if (constraint->term_count == MAX_TERMS) {
        return ww_fail(state->error, "a condition has at most %d terms; split it", MAX_TERMS);
    }
    constraint->terms[constraint->term_count++] = next;
    return true;
}

static bool accept(parser *state, const char *sign)
{
    state->next += strspn(state->next, " \t");
    const size_t length = strlen(sign);
    if (strncasecmp(state->next, sign, length) != 0 ||
        (isalpha((unsigned char)sign[0]) && isalpha((unsigned char)state->next[length]))) {
        return false;
    }
    state->next += length;
    return true;
}

// In `execution==block`, the second word is a choice and not the knob of that name.
static int choice_of_last_knob(const ww_constraint *constraint, const char *word)
{
    const term *last =
        constraint->term_count ? &constraint->terms[constraint->term_count - 1] : NULL;
    const char *const *choices = last && last->kind == KNOB ? last->knob->choices : NULL;
    for (int i = 0; choices && choices[i]; i++) {
        if (strcasecmp(choices[i], word) == 0) {
            return i;
        }
    }
    return WW_UNSET;
}

static bool parse_name(parser *state, const char *word)
{
    ww_constraint *constraint = state->constraint;
    const int choice = choice_of_last_knob(constraint, word);
    if (choice != WW_UNSET) {
        return emit(state, (term){.kind = NUMBER, .number = choice});
    }
    ww_nearest nearest = ww_nearest_to(word);
    for (figure i = 0; i < FIGURE_COUNT; i++) {
        if (strcasecmp(figure_names[i], word) == 0) {
            constraint->needs_prediction = true;
            constraint->names_regs |= i == REGS_USED || i == TIME_US || i == SPILL_BYTES;
            constraint->names_speedup |= i == SPEEDUP;
            return emit(state, (term){.kind = FIGURE, .figure = i});
        }
        ww_nearest_offer(&nearest, figure_names[i]);
    }
    const ww_knob *knob = ww_knob_find(word, state->error);
    if (!knob) {
        for (size_t i = 0; i < ww_knob_count; i++) {
            ww_nearest_offer(&nearest, ww_knobs[i].name);
        }
        return ww_fail(state->error,
                       "in the condition '%s', '%s' is no knob or figure; the nearest is '%s'",
                       constraint->text, word, nearest.name);
    }
    if (knob->type == WW_KNOB_GPU) {
        return ww_fail(state->error,
                       "in the condition '%s', gpu has no number; name one of its figures, such "
                       "as gpu.sm_count",
                       constraint->text);
    }
    constraint->needs_prediction |= knob->offset == offsetof(ww_scenario, config.grid_blocks) ||
                                    knob->offset == offsetof(ww_scenario, config.smem_bytes) ||
                                    knob->offset == offsetof(ww_scenario, config.carveout_bytes);
    constraint->names_regs |= knob->offset == offsetof(ww_scenario, config.regs_cap);
    return emit(state, (term){.kind = KNOB, .knob = knob});
}

static bool parse_level(parser *state, level at, bool *is_condition);

static bool parse_operand(parser *state, bool *is_condition)
{
    *is_condition = false;
    if (accept(state, "(")) {
        if (++state->depth > MAX_DEPTH) {
            return ww_fail(state->error, "a condition nests at most %d deep", MAX_DEPTH);
        }
        const bool ok = parse_level(state, EITHER, is_condition) &&
                        (accept(state, ")") || fail_here(state, "')'"));
        state->depth--;
        return ok;
    }
    char word[WORD_BYTES] = "";
    size_t length = 0;
    while (length + 1 < sizeof word &&
           (isalnum((unsigned char)*state->next) || *state->next == '_' || *state->next == '.')) {
        word[length++] = *state->next++;
    }
    if (length == 0) {
        return fail_here(state, "a knob, a figure or a number");
    }
    if (isalpha((unsigned char)word[0])) {
        return parse_name(state, word);
    }
    term number = {.kind = NUMBER};
    const char *unit = isalpha((unsigned char)word[length - 1]) ? "bytes" : "";
    return ww_parse_quantity(word, unit, &number.number, state->error) && emit(state, number);
}

static bool accept_operator(parser *state, level at, term_kind *kind)
{
    for (size_t i = 0; i < WW_LENGTH(operators); i++) {
        if (operators[i].level == at && accept(state, operators[i].sign)) {
            *kind = operators[i].kind;
            return true;
        }
    }
    return false;
}

static bool parse_level(parser *state, level at, bool *is_condition)
{
    if (at == OPERAND) {
        return parse_operand(state, is_condition);
    }
    if (!parse_level(state, at + 1, is_condition)) {
        return false;
    }
    for (term_kind kind = OR; accept_operator(state, at, &kind);) {
        bool right_is_condition = false;
        if (!parse_level(state, at + 1, &right_is_condition)) {
            return false;
        }
        // C would take 32<=block<=256 as always true.
        const bool joins_conditions = at < COMPARISON;
        if (*is_condition != joins_conditions || right_is_condition != joins_conditions) {
            return ww_fail(state->error,
                           "in the condition '%s', compare two numbers at a time, and join whole "
                           "comparisons, as in 'block>=32 and block<=256'",
                           state->constraint->text);
        }
        *is_condition = at <= COMPARISON;
        if (!emit(state, (term){.kind = kind})) {
            return false;
        }
    }
    return true;
}

bool ww_constraint_parse(const char *text, ww_constraint *constraint, ww_error *error)
{
    *constraint = (ww_constraint){.text = strdup(text), .terms = calloc(MAX_TERMS, sizeof(term))};
    parser state = {.next = text, .constraint = constraint, .error = error};
    bool is_condition = false;
    const bool ok = ((constraint->text && constraint->terms) || ww_fail(error, "out of memory")) &&
                    parse_level(&state, EITHER, &is_condition) &&
                    (!*state.next || fail_here(&state, "an operator")) &&
                    (is_condition || fail_here(&state, "a comparison"));
    if (!ok) {
        ww_constraint_free(constraint);
    }
    return ok;
}

void ww_constraint_free(ww_constraint *constraint)
{
    free(constraint->text);
    free(constraint->terms);
    *constraint = (ww_constraint){0};
}

static double value_of(const term *name, const ww_constraint_subject *subject)
{
    const ww_prediction *prediction = subject->prediction;
    if (name->kind == KNOB) {
        return ww_knob_in_force(name->knob, subject->launch, subject->scenario, prediction);
    }
    const double figures[FIGURE_COUNT] = {[REGS_USED] = prediction->needs.regs,
                                          [OCCUPANCY] = prediction->occupancy.occupancy,
                                          [BLOCKS_PER_SM] = prediction->occupancy.blocks_per_sm,
                                          [WARPS_PER_SM] = prediction->occupancy.warps_per_sm,
                                          [WAVES] = prediction->waves,
                                          [SPILL_BYTES] = prediction->spill_bytes_per_thread,
                                          [TIME_US] = prediction->time_us,
                                          [SPEEDUP] = subject->reference_us / prediction->time_us};
    return figures[name->figure];
}

static double combine(term_kind kind, double a, double b)
{
    switch (kind) {
    case OR:
        return a != 0 || b != 0;
    case AND:
        return a != 0 && b != 0;
    case LESS:
        return a < b;
    case AT_MOST:
        return a <= b;
    case MORE:
        return a > b;
    case AT_LEAST:
        return a >= b;
    case EQUAL:
        return a == b;
    case UNEQUAL:
        return a < b || a > b;
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return b == 0 ? WW_UNKNOWN : a / b;
    default:
        return fmod(a, b);
    }
}

void ww_constraint_describe(const ww_constraint *constraint, const ww_constraint_subject *subject,
                            char *text, size_t bytes)
{
    text[0] = '\0';
    for (const term *next = constraint->terms; next < constraint->terms + constraint->term_count;
         next++) {
        if (next->kind == KNOB || next->kind == FIGURE) {
            const double value = value_of(next, subject);
            const size_t used = strlen(text);
            snprintf(text + used, bytes - used,
                     ww_known(value) ? "%s%s is %.6g" : "%s%s is unknown", used ? ", " : "",
                     next->kind == KNOB ? next->knob->name : figure_names[next->figure], value);
        }
    }
}

bool ww_constraint_holds(const ww_constraint *constraint, const ww_constraint_subject *subject)
{
    double stack[MAX_TERMS];
    int height = 0;
    for (int i = 0; i < constraint->term_count; i++) {
        const term *next = &constraint->terms[i];
        if (next->kind == NUMBER) {
            stack[height++] = next->number;
        } else if (next->kind == KNOB || next->kind == FIGURE) {
            stack[height++] = value_of(next, subject);
        } else if (height >= 2) {
            height--;
            stack[height - 1] = combine(next->kind, stack[height - 1], stack[height]);
        }
    }
    return height == 1 && stack[0] != 0;
}
