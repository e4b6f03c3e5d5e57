#include "explore/report/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/demangle.h"

static const char *time_unit(double time_us, double *scale)
{
    *scale = time_us < 9999.5 ? 1 : time_us < 9999.5e3 ? 1e3 : 1e6;
    return time_us < 9999.5 ? "us" : time_us < 9999.5e3 ? "ms" : "s";
}

static int decimals_for(double value, int digits)
{
    const int whole_digits = value < 1 ? 1 : (int)log10(value) + 1;
    return digits > whole_digits ? digits - whole_digits : 0;
}

ww_short_text ww_time_text(double time_us)
{
    ww_short_text result = {"-"};
    if (isfinite(time_us)) {
        double scale = 1;
        const char *unit = time_unit(time_us, &scale);
        snprintf(result.text, sizeof result.text, "%.*f %s", decimals_for(time_us / scale, 4),
                 time_us / scale, unit);
    }
    return result;
}

ww_short_text ww_interval_text(double low_us, double high_us)
{
    ww_short_text result = {"-"};
    if (isfinite(low_us) && isfinite(high_us)) {
        double scale = 1;
        // The unit of the prediction, which lies midway in the logarithm.
        const char *unit = time_unit(sqrt(low_us * high_us), &scale);
        const int decimals = decimals_for(low_us / scale, 3);
        snprintf(result.text, sizeof result.text, "%.*f-%.*f %s", decimals, low_us / scale,
                 decimals, high_us / scale, unit);
    }
    return result;
}

ww_short_text ww_speedup_text(double speedup)
{
    ww_short_text result = {"-"};
    if (isfinite(speedup)) {
        snprintf(result.text, sizeof result.text, "%.*fx", decimals_for(speedup, 3), speedup);
    }
    return result;
}

// Cuts the parameter list, which is the parenthesis that closes the name.
static void cut_parameters(char *name)
{
    size_t end = strlen(name);
    int depth = 0;
    while (end > 1 && (depth > 0 || name[end - 1] == ')')) {
        end--;
        depth += (name[end] == ')') - (name[end] == '(');
        if (depth == 0) {
            name[end] = '\0';
            return;
        }
    }
}

// "at::native::fill<at::Half>" becomes "fill<Half>".
static void drop_namespaces(char *name)
{
    for (char *end = strstr(name, "::"); end; end = strstr(end, "::")) {
        char *start = end;
        if (start > name && (start[-1] == ')' || start[-1] == '>')) {
            const char *unnamed = start[-1] == ')' ? "(anonymous namespace)" : "<unnamed>";
            const size_t length = strlen(unnamed);
            start -= (size_t)(end - name) >= length && !memcmp(end - length, unnamed, length)
                         ? length
                         : 0;
        } else {
            while (start > name && (isalnum((unsigned char)start[-1]) || start[-1] == '_')) {
                start--;
            }
        }
        if (start < end) {
            memmove(start, end + 2, strlen(end + 2) + 1);
        }
        end = start < end ? start : end + 2;
    }
}

ww_short_text ww_kernel_text(const char *kernel, size_t columns)
{
    ww_short_text result = {"(unnamed)"};
    char *copy = kernel && kernel[0] ? strdup(ww_without_return_type(kernel)) : NULL;
    if (!copy) {
        return result;
    }
    cut_parameters(copy);
    // ncu takes the start of <unnamed>:: for a template's bracket, and drops all up to it.
    static const char half_a_scope[] = "unnamed>::";
    char *name =
        copy + (strncmp(copy, half_a_scope, strlen(half_a_scope)) ? 0 : strlen(half_a_scope));
    if (strlen(name) > columns) {
        drop_namespaces(name);
    }
    const bool is_cut = strlen(name) > columns;
    size_t length = is_cut ? columns - 3 : strlen(name);
    while (length > 0 && ((unsigned char)name[length] & 0xc0U) == 0x80) {
        length--;
    }
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, name, is_cut ? "..." : "");
    for (char *c = result.text; *c; c++) {
        *c = iscntrl((unsigned char)*c) ? '?' : *c;
    }
    free(copy);
    return result;
}

void ww_print_wrapped(const char *lead, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int bytes = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (bytes < 0) {
        return;
    }
    const int indent = printf("%s", lead);
    int column = indent;
    char *rest = NULL;
    for (char *word = strtok_r(text, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) {
        if (column > indent && column + 1 + (int)strlen(word) > WW_REPORT_COLUMNS) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf("%s%s", column > indent ? " " : "", word);
    }
    putchar('\n');
    free(text);
}

void ww_print_rule(bool follows_another)
{
    for (int column = -1; follows_another && column <= WW_REPORT_COLUMNS; column++) {
        putchar(column < 0 || column == WW_REPORT_COLUMNS ? '\n' : '-');
    }
}
