#include "data/io/expression.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"

enum { MAX_TERMS = 256, MAX_DEPTH = 32, WORD_BYTES = 160 };

// clang-format off
typedef enum operation {
    NUMBER, SLOT, FUNCTION, CHOICE,
    OR, AND, NOT, LESS, AT_MOST, MORE, AT_LEAST, EQUAL, UNEQUAL,
    ADD, SUBTRACT, MULTIPLY, DIVIDE, DIVIDE_DOWN, REMAINDER, POWER, LEAST, MOST
} operation;
// clang-format on

// Its operands are earlier terms, and the last term is the whole.
typedef struct ww_term {
    operation operation;
    int of[3]; // of a slot, the first is its number
    double number;
    double (*function)(double);
} term;

typedef enum level { EITHER, BOTH, NEGATION, COMPARISON, SUM, PRODUCT, SIGNED } level;

// A sign that starts another comes after it.
static const struct {
    const char *sign;
    level level;
    operation operation;
} operators[] = {
    {"||", EITHER, OR},        {"or", EITHER, OR},          {"&&", BOTH, AND},
    {"and", BOTH, AND},        {"<=", COMPARISON, AT_MOST}, {">=", COMPARISON, AT_LEAST},
    {"==", COMPARISON, EQUAL}, {"!=", COMPARISON, UNEQUAL}, {"=", COMPARISON, EQUAL},
    {"<", COMPARISON, LESS},   {">", COMPARISON, MORE},     {"+", SUM, ADD},
    {"-", SUM, SUBTRACT},      {"*", PRODUCT, MULTIPLY},    {"//", PRODUCT, DIVIDE_DOWN},
    {"/", PRODUCT, DIVIDE},    {"%", PRODUCT, REMAINDER}};

static const struct {
    const char *name;
    term term;
} functions[] = {{"ceil", {FUNCTION, .function = ceil}}, {"floor", {FUNCTION, .function = floor}},
                 {"int", {FUNCTION, .function = trunc}}, {"abs", {FUNCTION, .function = fabs}},
                 {"sqrt", {FUNCTION, .function = sqrt}}, {"log2", {FUNCTION, .function = log2}},
                 {"min", {.operation = LEAST}},          {"max", {.operation = MOST}}};

typedef struct parser {
    const char *next;
    int depth;
    int compared_slot;
    const ww_vocabulary *vocabulary;
    ww_expression *expression;
    ww_error *error;
} parser;

static bool fail_here(const parser *state, const char *expected, const char *more)
{
    return ww_fail(state->error, "%s%s should come %s%.200s%s", expected, more,
                   *state->next ? "before '" : "at the end", state->next, *state->next ? "'" : "");
}

static int last(const parser *state)
{
    return state->expression->term_count - 1;
}

static bool is_condition(const parser *state, int at)
{
    const term *terms = state->expression->terms;
    while (terms[at].operation == CHOICE) {
        at = terms[at].of[0];
    }
    return terms[at].operation >= OR && terms[at].operation <= UNEQUAL;
}

static bool emit(parser *state, term next)
{
    if (last(state) + 1 == MAX_TERMS) {
        return ww_fail(state->error, "there are over %d terms; split it", MAX_TERMS);
    }
    if (next.operation >= OR && next.operation <= NOT &&
        !state->vocabulary->takes_numbers_as_truth &&
        !(is_condition(state, next.of[0]) && is_condition(state, next.of[1]))) {
        return ww_fail(state->error, "join whole comparisons, as in 'block==32 or block==256'");
    }
    state->expression->terms[state->expression->term_count++] = next;
    return true;
}

// With the last term as its right operand.
static bool join(parser *state, operation kind, int left)
{
    return emit(state, (term){.operation = kind, .of = {left, last(state)}});
}

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '.';
}

static bool accept(parser *state, const char *sign)
{
    state->next += strspn(state->next, " \t\r\n");
    const size_t length = strlen(sign);
    if (strncasecmp(state->next, sign, length) != 0 ||
        (isalpha((unsigned char)sign[0]) && is_in_word(state->next[length]))) {
        return false;
    }
    state->next += length;
    return true;
}

static bool expect(parser *state, const char *sign, const char *quoted)
{
    return accept(state, sign) || fail_here(state, quoted, "");
}

static bool parse_whole(parser *state);
static bool parse_level(parser *state, level at);

static bool parse_nested(parser *state, level at)
{
    if (++state->depth > MAX_DEPTH) {
        return ww_fail(state->error, "it nests over %d deep", MAX_DEPTH);
    }
    const bool ok = at == EITHER ? parse_whole(state) : parse_level(state, at);
    state->depth--;
    return ok;
}

static bool parse_call(parser *state, const char *name)
{
    size_t which = 0;
    while (which < WW_LENGTH(functions) && strcmp(functions[which].name, name) != 0) {
        which++;
    }
    if (which == WW_LENGTH(functions)) {
        return ww_fail(state->error,
                       "'%s' is no function; there are ceil, floor, int, abs, sqrt, log2, min and "
                       "max",
                       name);
    }
    term call = functions[which].term;
    bool ok = parse_nested(state, EITHER);
    call.of[0] = last(state);
    ok = ok && (!call.function || emit(state, call));
    while (ok && !call.function && accept(state, ",")) {
        const int left = last(state);
        ok = parse_nested(state, EITHER) && join(state, call.operation, left);
    }
    return ok && expect(state, ")", "')'");
}

static size_t length_of_word(const char *text)
{
    if (*text == '\'' || *text == '"') {
        const char *end = strchr(text + 1, *text);
        return end ? (size_t)(end - text) + 1 : 0;
    }
    const bool is_number = isdigit((unsigned char)*text) || *text == '.';
    size_t length = 0;
    while (is_in_word(text[length]) || (is_number && (text[length] == '-' || text[length] == '+') &&
                                        tolower((unsigned char)text[length - 1]) == 'e')) {
        length++;
    }
    const size_t digits = text[length] == '[' ? strspn(text + length + 1, "0123456789") : 0;
    return length && digits && text[length + digits + 1] == ']' ? length + digits + 2 : length;
}

// A name that means nothing by itself may go on past a hyphen, as in scheduler==two-level.
static bool resolve_name(parser *state, char *word, ww_meaning *meaning)
{
    const ww_vocabulary *names = state->vocabulary;
    if (names->resolve(word, state->compared_slot, meaning, names->context, state->error)) {
        return true;
    }
    const size_t used = strlen(word);
    const size_t more = *state->next == '-' ? 1 + length_of_word(state->next + 1) : 0;
    snprintf(word + used, WORD_BYTES - used, "%.*s", (int)more, state->next);
    state->next += more;
    return more &&
           names->resolve(word, state->compared_slot, meaning, names->context, &(ww_error){0});
}

static bool parse_operand(parser *state)
{
    if (accept(state, "(")) {
        return parse_nested(state, EITHER) && expect(state, ")", "')'");
    }
    const size_t length = length_of_word(state->next);
    if (length == 0 || length >= WORD_BYTES) {
        return fail_here(state, state->vocabulary->operand, " or a number");
    }
    char word[WORD_BYTES] = "";
    memcpy(word, state->next, length);
    state->next += length;
    ww_meaning meaning = {WW_UNSET, strcmp(word, "True") == 0};
    bool ok = true;
    if (isdigit((unsigned char)word[0]) || word[0] == '.') {
        const char *unit = isalpha((unsigned char)word[length - 1]) ? "bytes" : "";
        ok = ww_parse_quantity(word, unit, &meaning.constant, state->error);
    } else if (accept(state, "(")) {
        return parse_call(state, word + (strncmp(word, "math.", 5) == 0 ? 5 : 0));
    } else if (strcmp(word, "True") != 0 && strcmp(word, "False") != 0) {
        ok = resolve_name(state, word, &meaning);
    }
    return ok && emit(state, (term){.operation = meaning.slot == WW_UNSET ? NUMBER : SLOT,
                                    .of = {meaning.slot == WW_UNSET ? 0 : meaning.slot},
                                    .number = meaning.constant});
}

static bool parse_signed(parser *state)
{
    if (accept(state, "-")) {
        const int zero = last(state) + 1;
        return emit(state, (term){.operation = NUMBER}) && parse_nested(state, SIGNED) &&
               join(state, SUBTRACT, zero);
    }
    if (!parse_operand(state)) {
        return false;
    }
    const int base = last(state);
    return !accept(state, "**") || (parse_nested(state, SIGNED) && join(state, POWER, base));
}

static bool accept_operator(parser *state, level at, operation *kind)
{
    for (size_t i = 0; i < WW_LENGTH(operators); i++) {
        if (operators[i].level == at && accept(state, operators[i].sign)) {
            *kind = operators[i].operation;
            return true;
        }
    }
    return false;
}

// Compares `left` with what comes next, whose term it gives, and joins that to any comparison
// before.
static bool compare(parser *state, operation kind, int left, operation joint, int *right)
{
    const term *compared = &state->expression->terms[left];
    const int before = last(state);
    state->compared_slot = compared->operation == SLOT ? compared->of[0] : WW_UNSET;
    const bool ok = parse_level(state, SUM);
    state->compared_slot = WW_UNSET;
    *right = last(state);
    return ok && join(state, kind, left) && (before == left || join(state, joint, before));
}

static bool parse_members(parser *state, int left)
{
    const bool is_list = accept(state, "[");
    bool ok = is_list || expect(state, "(", "'['");
    int member = 0;
    do {
        ok = ok && compare(state, EQUAL, left, OR, &member);
    } while (ok && accept(state, ","));
    return ok && (is_list ? expect(state, "]", "']'") : expect(state, ")", "')'"));
}

static bool parse_comparisons(parser *state)
{
    bool ok = parse_level(state, SUM);
    int left = last(state);
    if (ok && accept(state, "not")) {
        return expect(state, "in", "'in'") && parse_members(state, left) &&
               join(state, NOT, last(state));
    }
    if (ok && accept(state, "in")) {
        return parse_members(state, left);
    }
    for (operation kind = LESS; ok && accept_operator(state, COMPARISON, &kind);) {
        ok = compare(state, kind, left, AND, &left);
    }
    return ok;
}

static bool parse_level(parser *state, level at)
{
    if (at == SIGNED) {
        return parse_signed(state);
    }
    if (at == COMPARISON) {
        return parse_comparisons(state);
    }
    if (at == NEGATION && (accept(state, "not") || accept(state, "!"))) {
        return parse_nested(state, NEGATION) && join(state, NOT, last(state));
    }
    bool ok = parse_level(state, at + 1);
    for (operation kind = OR; ok && accept_operator(state, at, &kind);) {
        const int left = last(state);
        ok = parse_level(state, at + 1) && join(state, kind, left);
    }
    return ok;
}

static bool parse_whole(parser *state)
{
    const bool ok = parse_level(state, EITHER);
    if (!ok || !accept(state, "if")) {
        return ok;
    }
    term choice = {.operation = CHOICE, .of = {last(state)}};
    if (!parse_level(state, EITHER) || !expect(state, "else", "'else'")) {
        return false;
    }
    choice.of[2] = last(state);
    if (!parse_nested(state, EITHER)) {
        return false;
    }
    choice.of[1] = last(state);
    return emit(state, choice);
}

bool ww_expression_parse(const char *text, const ww_vocabulary *vocabulary,
                         ww_expression *expression, ww_error *error)
{
    *expression = (ww_expression){.text = strdup(text), .terms = calloc(MAX_TERMS, sizeof(term))};
    parser state = {text, 0, WW_UNSET, vocabulary, expression, error};
    if (((expression->text && expression->terms) || ww_fail(error, "out of memory")) &&
        parse_whole(&state) && (!*state.next || fail_here(&state, "an operator", ""))) {
        expression->is_condition = is_condition(&state, last(&state));
        return true;
    }
    const ww_error cause = *error;
    ww_expression_free(expression);
    return ww_fail(error, "in '%.1000s', %.2000s", text, cause.message);
}

void ww_expression_free(ww_expression *expression)
{
    free(expression->text);
    free(expression->terms);
    *expression = (ww_expression){0};
}

double ww_slot_in_array(int slot, const void *values)
{
    return ((const double *)values)[slot];
}

static bool is_true(double value)
{
    return value < 0 || value > 0;
}

static double combine(const term *next, const double *values)
{
    const double a = values[next->of[0]];
    const double b = values[next->of[1]];
    switch (next->operation) {
    case FUNCTION:
        return next->function(a);
    case CHOICE:
        return is_true(values[next->of[2]]) ? a : b;
    case OR:
        return is_true(a) || is_true(b);
    case AND:
        return is_true(a) && is_true(b);
    case NOT:
        return a == 0;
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
    case DIVIDE_DOWN:
        return b == 0 ? WW_UNKNOWN : floor(a / b);
    case REMAINDER:
        return b == 0 ? WW_UNKNOWN : a - b * floor(a / b);
    case POWER:
        return pow(a, b);
    default:
        return !ww_known(a + b) ? WW_UNKNOWN : (a < b) == (next->operation == LEAST) ? a : b;
    }
}

double ww_expression_value(const ww_expression *expression, ww_slot_reader *read,
                           const void *context)
{
    double values[MAX_TERMS];
    double value = values[0] = WW_UNKNOWN;
    for (int i = 0; i < expression->term_count; i++) {
        const term *next = &expression->terms[i];
        value = values[i] = next->operation == NUMBER ? next->number
                            : next->operation == SLOT ? read(next->of[0], context)
                                                      : combine(next, values);
    }
    return value;
}

int ww_expression_next_slot(const ww_expression *expression, int *cursor)
{
    while (*cursor < expression->term_count) {
        const term *next = &expression->terms[(*cursor)++];
        if (next->operation == SLOT) {
            return next->of[0];
        }
    }
    return WW_UNSET;
}
