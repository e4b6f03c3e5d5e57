#include "data/profiles/ncu/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

enum { MAX_TEXT_BYTES = 1 << 20 };

bool ww_text_append(ww_text *text, const char *bytes, size_t length)
{
    if (text->length + length >= text->capacity) {
        size_t capacity = text->length + text->length / 2 + length + 32;
        char *grown = realloc(text->bytes, capacity);
        if (!grown) {
            return false;
        }
        text->bytes = grown;
        text->capacity = capacity;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
    return true;
}

void ww_record_restart(ww_record *record, long line)
{
    record->line = line;
    memset(record->held, 0, sizeof record->held);
    for (size_t i = 0; i < WW_LENGTH(record->text); i++) {
        record->text[i].length = 0;
    }
    record->signs_in_integers = record->signs_in_reals = 0;
    record->ambiguous_line = record->fault_line = 0;
    record->duration_failed = false;
}

void ww_record_free(ww_record *record)
{
    for (size_t i = 0; i < WW_LENGTH(record->text); i++) {
        free(record->text[i].bytes);
        record->text[i] = (ww_text){0};
    }
}

void ww_record_fault(ww_record *record, long line, const char *format, ...)
{
    if (record->fault_line) {
        return;
    }
    record->fault_line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record->fault, sizeof record->fault, format, arguments);
    va_end(arguments);
}

// These two explain any bad value on the same row, so they replace its message.
void ww_record_misaligned(ww_record *record, long line)
{
    record->fault_line = 0;
    ww_record_fault(record, line,
                    "the row has more cells than the header; put quotes around cells that hold the "
                    "delimiter, such as numbers with commas");
}

void ww_record_cut_off(ww_record *record, long line)
{
    record->fault_line = 0;
    ww_record_fault(record, line, "the file is cut off in this launch; copy or export it again");
}

const char *ww_record_text(const ww_record *record, ww_metric metric)
{
    const ww_text *text = &record->text[metric - M_FIRST_TEXT];
    return text->length ? text->bytes : "";
}

// Pieces are joined with a space, as text output wraps long values at one.
void ww_record_put_text(ww_record *record, ww_metric metric, const char *text, size_t length)
{
    ww_text *held = &record->text[metric - M_FIRST_TEXT];
    if (held->length + length > MAX_TEXT_BYTES) {
        return;
    }
    if ((held->length && !ww_text_append(held, " ", 1)) || !ww_text_append(held, text, length)) {
        ww_record_fault(record, record->line, "out of memory");
    }
}

// Settles a numeral that can be read only one way, and notes what that says about the file.
static void take_signs(ww_record *record, bool is_integer, ww_numeral *numeral)
{
    bool point = ww_known(numeral->with_point);
    bool comma = ww_known(numeral->with_comma);
    bool point_is_whole = numeral->with_point == floor(numeral->with_point);
    bool comma_is_whole = numeral->with_comma == floor(numeral->with_comma);
    if (point && comma) {
        if (!is_integer || point_is_whole == comma_is_whole) {
            return;
        }
        point = point_is_whole;
    }
    bool is_whole = point ? point_is_whole : comma_is_whole;
    *(is_integer && is_whole ? &record->signs_in_integers : &record->signs_in_reals) |=
        point ? WW_SIGN_OF_POINT : WW_SIGN_OF_COMMA;
    numeral->with_point = numeral->with_comma = point ? numeral->with_point : numeral->with_comma;
}

static bool is_integer(const ww_metric_use *use)
{
    ww_quantity quantity = ww_metrics[use->metric].quantity;
    if (quantity == WW_QUANTITY_TIME) {
        return use->scale < 1e-8; // nanoseconds
    }
    return (quantity == WW_QUANTITY_WHOLE || quantity == WW_QUANTITY_BYTES) && use->scale == 1;
}

static bool put_number(ww_record *record, const ww_metric_use *use, const char *value, long line)
{
    const char *name = ww_metrics[use->metric].names[use->rank];
    ww_numeral numeral;
    if (!ww_read_numeral(value, &numeral)) {
        ww_record_fault(record, line,
                        "%s is \"%.24s\", which is not a number; export it again, and do not save "
                        "it from a spreadsheet that turns numbers into dates",
                        name, value);
        return false;
    }
    if (!ww_known(numeral.with_point) && !ww_known(numeral.with_comma)) {
        record->duration_failed |= use->metric == M_DURATION && strcasestr(value, "nan");
        return false;
    }
    if (!ww_known(use->scale) && (numeral.with_point != 0 || numeral.with_comma != 0)) {
        ww_record_fault(record, line,
                        "the unit of %s is missing or unknown; keep the units as ncu wrote them "
                        "(on a raw page, the row under the header)",
                        name);
        return false;
    }
    if (numeral.with_point != numeral.with_comma) {
        take_signs(record, is_integer(use), &numeral);
    }
    if (use->metric == M_REGS &&
        !(numeral.with_point == floor(numeral.with_point) && numeral.with_point >= 0)) {
        ww_record_fault(
            record, line,
            "%s is \"%.24s\", which is no count; check that the columns line up with the header",
            name, value);
        return false;
    }
    if (numeral.with_point != numeral.with_comma && !record->ambiguous_line) {
        record->ambiguous_line = line;
        snprintf(record->ambiguous, sizeof record->ambiguous, "%s", value);
    }
    double scale = ww_or(use->scale, 1);
    record->number[use->metric] =
        (ww_numeral){numeral.with_point * scale, numeral.with_comma * scale};
    record->unit_size[use->metric] = (float)scale;
    return true;
}

void ww_record_put(ww_record *record, const ww_metric_use *use, const char *value, long line)
{
    ww_metric metric = use->metric;
    if (metric == M_ADVICE) {
        ww_record_put_text(record, metric, value, strlen(value));
        return;
    }
    if (!*value || (record->held[metric] && record->held[metric] <= use->rank + 1)) {
        return;
    }
    if (metric >= M_FIRST_TEXT) {
        record->text[metric - M_FIRST_TEXT].length = 0;
        ww_record_put_text(record, metric, value, strlen(value));
    } else if (!put_number(record, use, value, line)) {
        return;
    }
    record->held[metric] = (unsigned char)(use->rank + 1);
}
