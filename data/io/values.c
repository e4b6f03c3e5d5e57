#include "data/io/values.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "model/base/nearest.h"
#include "model/base/numbers.h"

enum { TEXT_BYTES = 96 };

#define KIB 1024.0
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)
#define DIGITS "0123456789"

typedef enum dimension { BYTES, FREQUENCY, TIME, BANDWIDTH, COUNT } dimension;

typedef struct unit_spelling {
    dimension measures;
    double size;
    const char *names; // each between spaces; case is ignored
} unit_spelling;

// KB is 1024 bytes, as in CUDA's manuals; Kbyte is 1000, as in Nsight Compute's exports.
static const unit_spelling spellings[] = {
    {BYTES, 1, " bytes byte B "},
    {BYTES, KIB, " K KB Ki KiB "},
    {BYTES, MIB, " M MB Mi MiB "},
    {BYTES, GIB, " G GB Gi GiB "},
    {BYTES, 1e3, " Kbyte "},
    {BYTES, 1e6, " Mbyte "},
    {BYTES, 1e9, " Gbyte "},
    {FREQUENCY, 1, " Hz "},
    {FREQUENCY, 1e3, " kHz "},
    {FREQUENCY, 1e6, " MHz "},
    {FREQUENCY, 1e9, " GHz G "},
    {TIME, 1, " ns nsec nsecond nanoseconds "},
    {TIME, 1e3, " us µs μs usec usecond microseconds "},
    {TIME, 1e6, " ms msec msecond milliseconds "},
    {TIME, 1e9, " s sec second seconds "},
    {BANDWIDTH, 1e6, " MB/s Mbyte/s "},
    {BANDWIDTH, 1e9, " GB/s Gbyte/s "},
    {BANDWIDTH, 1e12, " TB/s Tbyte/s "},
    {BANDWIDTH, GIB, " GiB/s "},
    {COUNT, 1e3, " K "},
    {COUNT, 1e6, " M "},
    {COUNT, 1e9, " G "},
    {COUNT, KIB, " Ki "},
    {COUNT, MIB, " Mi "},
    {COUNT, GIB, " Gi "},
};

static const char *const examples[] = {[BYTES] = "49152, 48K or 48KiB",
                                       [FREQUENCY] = "1500MHz or 1.5GHz",
                                       [TIME] = "20us or 1.5ms",
                                       [BANDWIDTH] = "900GB/s or 3.35TB/s",
                                       [COUNT] = "256, 0.5 or 2e6"};

// Within one dimension, or with `within` at -1 within any that is not a plain count.
static const unit_spelling *spelling_of(const char *name, int within)
{
    char padded[TEXT_BYTES + 2];
    snprintf(padded, sizeof padded, " %s ", name);
    for (size_t i = 0; i < WW_LENGTH(spellings) && !strchr(name, ' '); i++) {
        const int measures = (int)spellings[i].measures;
        if ((within < 0 ? measures != COUNT : measures == within) &&
            strcasestr(spellings[i].names, padded)) {
            return &spellings[i];
        }
    }
    return NULL;
}

static dimension dimension_of(const char *unit)
{
    const unit_spelling *own = spelling_of(unit, -1);
    return own ? own->measures : COUNT;
}

// False where the suffix is no unit of the same kind.
static bool convert(double *value, const char *suffix, const char *unit)
{
    const size_t length = strlen(suffix);
    const bool is_singular = strlen(unit) == length + 1 && unit[length] == 's' && length > 2;
    if (length == 0 || strcasecmp(suffix, unit) == 0 ||
        (is_singular && strncasecmp(suffix, unit, length) == 0)) {
        return true;
    }
    if (strcmp(suffix, "%") == 0 && (unit[0] == '\0' || strcmp(unit, "share") == 0)) {
        *value /= 100;
        return true;
    }
    const unit_spelling *own = spelling_of(unit, -1);
    const unit_spelling *typed = spelling_of(suffix, own ? (int)own->measures : COUNT);
    if (!typed) {
        return false;
    }
    // "64K registers" and "1K threads" are powers of two wherever they are written.
    const bool is_binary = strcmp(unit, "registers") == 0 || strcmp(unit, "threads") == 0;
    *value *= is_binary && typed->size == 1e3 ? KIB : typed->size;
    *value /= own ? own->size : 1;
    if (fabs(*value - round(*value)) < 1e-15 * fabs(*value)) {
        *value = round(*value);
    }
    return true;
}

// Removes thousands separators where they can be nothing else, and makes a decimal comma a point.
// False for a comma that may be either, or a list.
static bool settle_separators(char *digits, bool has_unit)
{
    const size_t lead = strspn(digits, DIGITS);
    const char mark = digits[lead];
    char *end = digits + lead;
    int groups = 0;
    while (lead >= 1 && lead <= 3 && digits[0] != '0' && mark && strchr(",._' ", mark) &&
           *end == mark && strspn(end + 1, DIGITS) == 3) {
        end += 4;
        groups++;
    }
    const bool fraction_follows = (*end == '.' || *end == ',') && *end != mark;
    if (groups > 1 || (groups == 1 && (fraction_follows || !strchr(",.", mark)))) {
        for (; groups > 0; groups--) {
            char *separator = digits + lead + 4 * (size_t)(groups - 1);
            memmove(separator, separator + 1, strlen(separator));
            end--;
        }
        if (fraction_follows) {
            *end = '.';
        }
    } else if (mark == ',') {
        const size_t decimals = strspn(digits + lead + 1, DIGITS);
        if (decimals == 0 || !((lead == 1 && digits[0] == '0') || (decimals < 3 && has_unit))) {
            return false;
        }
        digits[lead] = '.';
    }
    return true;
}

static bool copy_trimmed(const char *text, char copy[TEXT_BYTES], ww_error *error)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    if (length == 0) {
        return ww_fail(error, "the value is empty");
    }
    if (length >= TEXT_BYTES) {
        return ww_fail(error, "'%.40s...' is too long for a value", text);
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    return true;
}

bool ww_parse_quantity(const char *text, const char *unit, double *value, ww_error *error)
{
    char copy[TEXT_BYTES];
    if (!copy_trimmed(text, copy, error)) {
        return false;
    }
    char *digits = copy + (copy[0] == '+' || copy[0] == '-');
    if (!settle_separators(digits, unit[0] != '\0')) {
        return ww_fail(error,
                       "the comma in '%s' is ambiguous; write one number, with a point for "
                       "decimals and no thousands separator",
                       text);
    }
    // strtod alone would also take "nan", "inf" and hexadecimal.
    const bool is_decimal = isdigit((unsigned char)digits[digits[0] == '.']) &&
                            tolower((unsigned char)digits[1]) != 'x';
    char *suffix = copy;
    double number = is_decimal ? strtod(copy, &suffix) : 0;
    if (!is_decimal || !convert(&number, suffix + strspn(suffix, " \t"), unit)) {
        return ww_fail(error, "'%s' is not a number%s%s; write it like %s", text,
                       unit[0] ? " of " : "", unit, examples[dimension_of(unit)]);
    }
    if (!isfinite(number)) {
        return ww_fail(error, "'%s' is too large", text);
    }
    *value = number + 0.0; // never -0
    return true;
}

static size_t extent_separator_bytes(const char *text)
{
    if (strncmp(text, "×", strlen("×")) == 0) {
        return strlen("×");
    }
    return text[0] != '\0' && strchr("xX*,", text[0]);
}

bool ww_parse_shape(const char *text, long long shape[3], ww_error *error)
{
    char copy[TEXT_BYTES];
    if (!copy_trimmed(text, copy, error)) {
        return false;
    }
    char *next = copy + (strncmp(copy, "dim3", 4) == 0 ? 4 : 0);
    char *last = copy + strlen(copy) - 1;
    const bool is_bracketed = *next != '\0' && strchr("([{", *next) && strchr(")]}", *last);
    if (is_bracketed) {
        next++;
        *last = '\0';
    }
    shape[0] = shape[1] = shape[2] = 1;
    double product = 1;
    for (int axis = 0; axis < 3; axis++) {
        char *end = next;
        while (*end && extent_separator_bytes(end) == 0) {
            end++;
        }
        if (*end == ',' && !is_bracketed && strspn(end + 1, DIGITS) == 3) {
            return ww_fail(error,
                           "the comma in '%s' is ambiguous; write a number with no thousands "
                           "separator, or a shape such as 32x8",
                           text);
        }
        const size_t separator = extent_separator_bytes(end);
        *end = '\0';
        double extent;
        if (!ww_parse_quantity(next, "threads", &extent, error) || extent < 1 ||
            extent != floor(extent) || product * extent > 1e18) {
            break;
        }
        product *= extent;
        shape[axis] = (long long)extent;
        if (separator == 0) {
            return true;
        }
        next = end + separator;
    }
    return ww_fail(error,
                   "'%s' is not a size or a shape; write whole numbers from 1, like 256, "
                   "32x8 or (32, 8, 1)",
                   text);
}

static bool parse_choice(const ww_knob *knob, const char *word, double *value, ww_error *error)
{
    char listed[512] = "";
    ww_nearest nearest = ww_nearest_to(word);
    for (int i = 0; knob->choices[i]; i++) {
        if (strcasecmp(knob->choices[i], word) == 0) {
            *value = i;
            return true;
        }
        ww_nearest_offer(&nearest, knob->choices[i]);
        const size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s%s", i ? ", " : "", knob->choices[i]);
    }
    return ww_fail(error, "'%s' is not a choice; the nearest is '%s', of %s", word, nearest.name,
                   listed);
}

static bool parse_switch(const char *word, double *value, ww_error *error)
{
    static const char *const words[] = {"0", "1", "no", "yes", "false", "true", "off", "on"};
    for (size_t i = 0; i < WW_LENGTH(words); i++) {
        if (strcasecmp(words[i], word) == 0) {
            *value = (double)(i % 2);
            return true;
        }
    }
    return ww_fail(error, "'%s' is not yes or no", word);
}

static bool parse_unchecked(const ww_knob *knob, const char *word, double *value, ww_error *error)
{
    if (knob->type == WW_KNOB_GPU) {
        return ww_fail(error, "a GPU has a name and no number");
    }
    if (knob->type == WW_KNOB_CHOICE) {
        return parse_choice(knob, word, value, error);
    }
    if (knob->type == WW_KNOB_BOOL) {
        return parse_switch(word, value, error);
    }
    const bool may_be_shape = strcmp(knob->name, "block") == 0 || strcmp(knob->name, "grid") == 0 ||
                              strcmp(knob->name, "cluster") == 0;
    if (may_be_shape && (strpbrk(word, "xX*([{") || strstr(word, "×"))) {
        long long shape[3];
        if (!ww_parse_shape(word, shape, error)) {
            return false;
        }
        *value = (double)(shape[0] * shape[1] * shape[2]);
        return true;
    }
    return ww_parse_quantity(word, knob->unit, value, error);
}

bool ww_parse_knob_value(const ww_knob *knob, const char *text, double *value, ww_error *error)
{
    char word[TEXT_BYTES];
    if (!copy_trimmed(text, word, error) || !parse_unchecked(knob, word, value, error)) {
        ww_error_locate(error, knob->name, 0);
        return false;
    }
    return ww_knob_check(knob, *value, error);
}
