#include "explore/tune/dials.h"

#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "model/base/nearest.h"

const char *const ww_launch_part_names[WW_LAUNCH_PARTS] = {"block", "grid", "smem", "dynamic_smem",
                                                           "regs"};

// Above any number that a macro is given, and still exact.
static const double first_code = 4e15;

static bool read_number(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !end[strspn(end, "uUlLfF")] && isfinite(*number);
}

double ww_number_of_text(ww_variants *variants, const char *text)
{
    double number = 0;
    if (read_number(text, &number)) {
        return number;
    }
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        return *text == 't';
    }
    if (!json_object_get(variants->codes, text)) {
        json_object_set_new_nocheck(
            variants->codes, text,
            json_real(first_code + (double)json_object_size(variants->codes)));
    }
    return json_number_value(json_object_get(variants->codes, text));
}

static int dial_named(const ww_variants *variants, const char *name)
{
    for (int i = 0; i < variants->dial_count; i++) {
        const char *macro = ww_macro_name(variants->dials[i].name);
        if (strcmp(variants->dials[i].name, name) == 0 || (macro && strcmp(macro, name) == 0)) {
            return i;
        }
    }
    return WW_UNSET;
}

// A macro that does not vary, or a size in a problem file. The last definition holds.
static bool find_constant(const ww_variants *variants, const char *name, double *number)
{
    const json_t *size = json_object_get(variants->problem->file, name);
    *number = json_number_value(size);
    name = ww_macro_name(name) ? ww_macro_name(name) : name;
    const size_t length = strlen(name);
    for (size_t i = variants->source.flag_count; i-- > 0;) {
        const char *flag = variants->source.flags[i];
        if (strncmp(flag, "-D", 2) == 0 && strncmp(flag + 2, name, length) == 0 &&
            flag[2 + length] == '=') {
            return read_number(flag + 3 + length, number);
        }
    }
    return json_is_number(size);
}

typedef struct naming {
    ww_variants *variants;
    ww_launch_part part; // WW_LAUNCH_PARTS for a condition
} naming;

static bool resolve(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                    ww_error *error)
{
    const naming *place = context;
    ww_variants *variants = place->variants;
    if ((*name == '\'' || *name == '"') && compared_slot < WW_FIRST_LATE_SLOT) {
        char *text = strndup(name + 1, strlen(name) - 2);
        meaning->constant = text ? ww_number_of_text(variants, text) : WW_UNKNOWN;
        free(text);
        return true;
    }
    if ((meaning->slot = dial_named(variants, name)) != WW_UNSET ||
        find_constant(variants, name, &meaning->constant)) {
        return true;
    }
    if (json_object_get(variants->codes, name) || !strcmp(name, "true") || !strcmp(name, "false")) {
        meaning->constant = ww_number_of_text(variants, name);
        return true;
    }
    if (strcmp(name, "block") == 0 && place->part != WW_PART_BLOCK) {
        meaning->slot = WW_THREADS_SLOT;
        return true;
    }
    ww_constraint flags = {0};
    if (place->part == WW_LAUNCH_PARTS &&
        ww_constraint_resolve(name, compared_slot - WW_FIRST_LATE_SLOT, meaning, &flags, error)) {
        meaning->slot += meaning->slot == WW_UNSET ? 0 : WW_FIRST_LATE_SLOT;
        return !flags.names_speedup || ww_fail(error, "a space is bounded by time_us, not speedup");
    }
    ww_nearest nearest = ww_nearest_to(ww_macro_name(name) ? ww_macro_name(name) : name);
    for (const ww_dial *dial = variants->dials; dial < variants->dials + variants->dial_count;
         dial++) {
        ww_nearest_offer(&nearest,
                         ww_macro_name(dial->name) ? ww_macro_name(dial->name) : dial->name);
    }
    return ww_fail(error, "'%s' is not varied, and has no number from -D%s%s%s%s", name,
                   place->part == WW_LAUNCH_PARTS ? ", and is no knob or figure" : "",
                   *nearest.name ? "; the nearest that varies is '" : "", nearest.name,
                   *nearest.name ? "'" : "");
}

static bool parse_piece(naming *place, const char *text, size_t length, ww_expression *expression,
                        ww_error *error)
{
    const ww_vocabulary vocabulary = {resolve, place, "a name", true};
    char *piece = strndup(text, length);
    const bool ok = piece ? ww_expression_parse(piece, &vocabulary, expression, error)
                          : ww_fail(error, "out of memory");
    free(piece);
    return ok;
}

// A name may hold an x too, so each is tried as the end of a dimension.
static bool parse_extents(naming *place, const char *text, size_t length, ww_expression *extents,
                          int room, ww_error *error)
{
    int depth = 0;
    ww_error ignored;
    for (size_t at = 0; room > 1 && at < length; at++) {
        depth += (text[at] == '(') - (text[at] == ')');
        const bool is_comma = text[at] == ',';
        if (depth > 0 || (!is_comma && text[at] != 'x')) {
            continue;
        }
        ww_error *told = is_comma ? error : &ignored;
        if (parse_piece(place, text, at, extents, told) &&
            parse_extents(place, text + at + 1, length - at - 1, extents + 1, room - 1, told)) {
            return true;
        }
        ww_expression_free(extents);
        if (is_comma) {
            return false;
        }
    }
    return parse_piece(place, text, length, extents, error);
}

static bool parse_part(ww_variants *variants, ww_launch_part part, ww_error *error)
{
    const char *name = ww_launch_part_names[part];
    const char *text = json_string_value(json_object_get(variants->problem->settings, name));
    naming place = {variants, part};
    const int room = part <= WW_PART_GRID ? 3 : 1;
    const size_t length = text ? strlen(text) : 0;
    ww_error ignored;
    if (!text || parse_extents(&place, text, length, variants->launch[part], room, error) ||
        (text[0] == '(' && text[length - 1] == ')' &&
         parse_extents(&place, text + 1, length - 2, variants->launch[part], room, &ignored))) {
        return true;
    }
    ww_error_locate(error, name, 0);
    return false;
}

bool ww_parse_expressions(ww_variants *variants, ww_error *error)
{
    bool ok = true;
    for (ww_launch_part part = 0; ok && part < WW_LAUNCH_PARTS; part++) {
        ok = parse_part(variants, part, error) &&
             (part > WW_PART_GRID || variants->launch[part][0].text ||
              dial_named(variants, ww_launch_part_names[part]) != WW_UNSET ||
              ww_fail(
                  error,
                  "each build is run, which takes --args, --grid and --block; the last two may be "
                  "expressions, as in --block BX,BY --grid '4096/(BX*TILE),4096/BY'"));
    }
    const json_t *conditions = variants->problem->conditions;
    if (ok && json_array_size(conditions) > WW_MAX_CONDITIONS) {
        return ww_fail(error, "more than %d conditions; join some with 'and'", WW_MAX_CONDITIONS);
    }
    // A problem file's conditions are Python's, where a number is true unless it is 0.
    const ww_vocabulary vocabulary = {resolve, &(naming){variants, WW_LAUNCH_PARTS},
                                      "a macro, a knob, a figure", variants->problem->file != NULL};
    for (size_t i = 0; ok && i < json_array_size(conditions); i++) {
        const char *text = json_string_value(json_array_get(conditions, i));
        ww_expression *condition = &variants->conditions[variants->condition_count++];
        ok = ww_expression_parse(text, &vocabulary, condition, error) &&
             (condition->is_condition || vocabulary.takes_numbers_as_truth ||
              ww_fail(error, "'%.1000s' is a number, and a comparison is wanted", text));
    }
    return ok;
}

int ww_last_slot(const ww_expression *expression)
{
    int last = WW_UNSET;
    for (int cursor = 0, slot = 0;
         (slot = ww_expression_next_slot(expression, &cursor)) != WW_UNSET;) {
        last = ww_max_int(last, slot);
    }
    return last;
}

bool ww_launch_names_dial(const ww_variants *variants, int dial)
{
    for (int i = 0; i < 3 * WW_LAUNCH_PARTS; i++) {
        for (int cursor = 0, slot = 0;
             (slot = ww_expression_next_slot(&variants->launch[i / 3][i % 3], &cursor)) !=
             WW_UNSET;) {
            if (slot == dial) {
                return true;
            }
        }
    }
    return false;
}

typedef struct reading {
    const ww_variants *variants;
    const uint16_t *places;
    const ww_constraint_subject *subject;
} reading;

static double read_slot(int slot, const void *context)
{
    const reading *at = context;
    if (slot >= WW_FIRST_LATE_SLOT) {
        return ww_constraint_read(slot - WW_FIRST_LATE_SLOT, at->subject);
    }
    if (slot < WW_THREADS_SLOT) {
        return at->variants->dials[slot].numbers[at->places[slot]];
    }
    double block[3];
    ww_part_at(at->variants, WW_PART_BLOCK, at->places, block);
    return block[0] * block[1] * block[2];
}

double ww_value_at(const ww_variants *variants, const ww_expression *expression,
                   const uint16_t *places, const ww_constraint_subject *subject)
{
    return ww_expression_value(expression, read_slot, &(reading){variants, places, subject});
}

bool ww_part_at(const ww_variants *variants, ww_launch_part part, const uint16_t *places,
                double extents[3])
{
    extents[0] = extents[1] = extents[2] = 1;
    for (int i = 0; i < variants->dial_count; i++) {
        const ww_dial *dial = &variants->dials[i];
        if (strcmp(dial->name, ww_launch_part_names[part]) != 0) {
            continue;
        }
        long long shape[3] = {(long long)dial->numbers[places[i]], 1, 1};
        const char *text = json_string_value(json_array_get(dial->texts, places[i]));
        ww_error ignored;
        const bool is_read = !strchr(text, 'x') || ww_parse_shape(text, shape, &ignored);
        for (int axis = 0; axis < 3; axis++) {
            extents[axis] = (double)shape[axis];
        }
        return is_read;
    }
    const ww_expression *given = variants->launch[part];
    for (int axis = 0; axis < 3 && given[axis].text; axis++) {
        extents[axis] = ceil(ww_value_at(variants, &given[axis], places, NULL) * (1 - 1e-13));
    }
    return given[0].text != NULL;
}
