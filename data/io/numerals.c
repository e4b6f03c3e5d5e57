#include "data/io/numerals.h"

#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

static const double LARGEST = 1e30;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// The bytes of a thousands separator that stands before a digit, or 0.
static size_t separator_bytes(const char *text, char decimal_mark)
{
    // Spaces of three widths, Windows's one-byte no-break space, and the Swiss apostrophes.
    static const char *const others[] = {" ", "\u202f", "\u2009", "\xa0", "'", "\u2019"};
    if (*text == '.' || *text == ',') {
        return *text != decimal_mark && is_digit(text[1]);
    }
    for (size_t i = 0; *text && i < WW_LENGTH(others); i++) {
        size_t bytes = strlen(others[i]);
        if (strncmp(text, others[i], bytes) == 0 && is_digit(text[bytes])) {
            return bytes;
        }
    }
    return 0;
}

static int take_digits(const char **text, double *value)
{
    const char *digits = *text;
    double whole = *value;
    int count = 0;
    for (; is_digit(digits[count]); count++) {
        whole = whole * 10 + (digits[count] - '0');
    }
    *text += count;
    *value = whole;
    return count;
}

// Groups have three digits; in India all but the last have two.
static bool take_whole_part(const char **text, char decimal_mark, double *value)
{
    int digits = take_digits(text, value);
    if (digits == 0 || digits > 3 || *value == 0) {
        return digits > 0;
    }
    digits = 3;
    for (size_t bytes; (bytes = separator_bytes(*text, decimal_mark)) > 0;) {
        *text += bytes;
        digits = take_digits(text, value);
        if (digits != 2 && digits != 3) {
            return false;
        }
    }
    return digits == 3;
}

// A list of instances, their number or a change from a baseline may follow: "27 (...)", "27 {8}".
static bool ends_number(const char *text)
{
    while (*text == ' ' || *text == '%') {
        text++;
    }
    return !*text || *text == '(' || *text == '{';
}

static double value_with(const char *text, char decimal_mark)
{
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    double value = 0;
    if (!take_whole_part(&text, decimal_mark, &value)) {
        return WW_UNKNOWN;
    }
    double divisor = 1;
    if (*text == decimal_mark) {
        text++;
        for (int digits = take_digits(&text, &value); digits > 0; digits--) {
            divisor *= 10;
        }
    }
    if ((*text == 'e' || *text == 'E') && is_digit(text[1 + (text[1] == '+' || text[1] == '-')])) {
        char *end;
        value *= pow(10, (double)strtol(text + 1, &end, 10));
        text = end;
    }
    value /= divisor;
    return ends_number(text) && value < LARGEST ? sign * value : WW_UNKNOWN;
}

static bool marks_missing(const char *text)
{
    static const char *const marks[] = {"",          "n/a",    "na",   "nan",  "-nan",
                                        "-nan(ind)", "inf",    "-inf", "#n/a", "-",
                                        "no data",   "<null>", "null"};
    for (size_t i = 0; i < WW_LENGTH(marks); i++) {
        size_t bytes = strlen(marks[i]);
        if (strncasecmp(text, marks[i], bytes) == 0 && ends_number(text + bytes) &&
            (bytes > 0 || *text != '(')) {
            return true;
        }
    }
    return false;
}

bool ww_read_numeral(const char *text, ww_numeral *numeral)
{
    const char *rest = text;
    double value = 0;
    if (take_digits(&rest, &value) > 0 && !*rest && value < LARGEST) {
        *numeral = (ww_numeral){value, value};
        return true;
    }
    text += strspn(text, " ");
    if (strncmp(text, "(!) ", 4) == 0) { // the profiler's mark for a doubtful value
        text += 4;
    }
    *numeral = (ww_numeral){value_with(text, '.'), value_with(text, ',')};
    return ww_known(numeral->with_point) || ww_known(numeral->with_comma) || marks_missing(text);
}
