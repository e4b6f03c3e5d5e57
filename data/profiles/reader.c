// Settles a file's number format, and passes its launches on in order.
#include "data/profiles/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/ncu/derive.h"

enum { MAX_WAITING = 256, MAX_IDLE_LINES = 5000000, MAX_IDLE_BYTES = 256 << 20 };

ww_input_status ww_reader_line(ww_reader *reader, char **line, size_t *length)
{
    ww_input *input = &reader->input;
    if (input->line - reader->last_launch_line > MAX_IDLE_LINES ||
        input->bytes_read - reader->last_launch_bytes > MAX_IDLE_BYTES) {
        ww_error_set(reader->error,
                     "no launch ends within the limit of %d lines or %d MiB; keep the program's "
                     "own output apart with ncu --log-file, or split the file",
                     MAX_IDLE_LINES, MAX_IDLE_BYTES >> 20);
        ww_error_locate(reader->error, input->name, input->line);
        return WW_INPUT_FAILED;
    }
    return ww_input_line(input, line, length, reader->error);
}

bool ww_reader_take_lines(ww_reader *reader, char *line, size_t length, ww_line_taker *take,
                          void *state)
{
    ww_input_status status = WW_INPUT_READ;
    while (status == WW_INPUT_READ && take(state, line, length)) {
        status = ww_reader_line(reader, &line, &length);
    }
    return status == WW_INPUT_END;
}

static void warn_of_averages(ww_reader *reader, const ww_record *record)
{
    if (reader->warned_of_averages || !reader->options.warn ||
        strtol(ww_record_text(record, M_INVOCATIONS), NULL, 10) <= 1) {
        return;
    }
    ww_error warning;
    ww_error_set(&warning, "a summary gives each kernel's average launch, so totals count each "
                           "kernel once; export without --print-summary to count every launch");
    ww_error_locate(&warning, reader->input.name, record->line);
    reader->options.warn(warning.message, reader->options.warn_context);
    reader->warned_of_averages = true;
}

void ww_reader_assume_gpu(ww_reader *reader, ww_profile *profile)
{
    const char *gpu = reader->options.default_gpu;
    if (!gpu || *profile->device.name || profile->device.cc_major > 0) {
        return;
    }
    snprintf(profile->device.name, sizeof profile->device.name, "%s", gpu);
    if (ww_known(profile->measured.time_us) && reader->options.warn && !reader->warned_of_gpu) {
        ww_error warning;
        ww_error_set(&warning, "%s names no GPU, so its times are taken as measured on %s",
                     reader->input.name, profile->device.name);
        reader->options.warn(warning.message, reader->options.warn_context);
        reader->warned_of_gpu = true;
    }
}

bool ww_reader_visit(ww_reader *reader, ww_profile *profile, long index)
{
    const ww_read_options *options = &reader->options;
    const bool is_declined = options->source_page && strcmp(options->source_page, "none") == 0;
    const bool wants_code = !profile->problem && !is_declined && options->wants_code &&
                            options->wants_code(profile, reader->context);
    return (!wants_code || ww_find_code(&reader->finder, profile, index, reader->error)) &&
           reader->visit(profile, reader->context, reader->error);
}

static bool deliver(ww_reader *reader, const ww_record *record, long index)
{
    ww_profile profile;
    if (!ww_derive_profile(record, reader->mark, reader->input.name, &profile, reader->error)) {
        return false;
    }
    if (!*profile.id) {
        snprintf(profile.id, sizeof profile.id, "%ld", index);
    }
    warn_of_averages(reader, record);
    ww_reader_assume_gpu(reader, &profile);
    bool accepted = ww_reader_visit(reader, &profile, index);
    ww_profile_free(&profile);
    return accepted;
}

static ww_decimal_mark mark_shown_by(const ww_record *record)
{
    unsigned signs = record->signs_in_integers ? record->signs_in_integers : record->signs_in_reals;
    return signs == WW_SIGN_OF_POINT   ? WW_DECIMAL_POINT
           : signs == WW_SIGN_OF_COMMA ? WW_DECIMAL_COMMA
                                       : WW_DECIMAL_AUTO;
}

static bool fail_as_ambiguous(const ww_reader *reader, const ww_record *record, const char *why)
{
    return ww_fail_at(reader->error, reader->input.name, record->ambiguous_line,
                      "\"%s\" could have a decimal mark or a thousands separator, and %s; give "
                      "--decimal point or --decimal comma",
                      record->ambiguous, why);
}

static bool fail_as_unsettled(const ww_reader *reader)
{
    return fail_as_ambiguous(reader, &reader->waiting[0], "no other number settles which");
}

static bool hold_back(ww_reader *reader, ww_record *record)
{
    if (reader->waiting_count == MAX_WAITING) {
        return fail_as_unsettled(reader);
    }
    if (!reader->waiting && !(reader->waiting = calloc(MAX_WAITING, sizeof *record))) {
        return ww_fail(reader->error, "out of memory");
    }
    reader->waiting[reader->waiting_count++] = *record;
    memset(record->text, 0, sizeof record->text); // the copy owns it
    return true;
}

static void drop_waiting(ww_reader *reader)
{
    while (reader->waiting_count > 0) {
        ww_record_free(&reader->waiting[--reader->waiting_count]);
    }
}

void ww_reader_note_launch(ww_reader *reader)
{
    reader->last_launch_line = reader->input.line;
    reader->last_launch_bytes = reader->input.bytes_read;
}

bool ww_reader_emit(ww_reader *reader, ww_record *record)
{
    long index = reader->launches++;
    ww_reader_note_launch(reader);
    if (index == WW_MAX_LAUNCHES) {
        return ww_fail_at(reader->error, reader->input.name, record->line,
                          "more than the limit of %d launches; split the file", WW_MAX_LAUNCHES);
    }
    ww_decimal_mark shown = mark_shown_by(record);
    if (reader->mark == WW_DECIMAL_AUTO) {
        reader->mark = shown;
    }
    if (reader->mark == WW_DECIMAL_AUTO && (record->ambiguous_line || reader->waiting_count)) {
        return hold_back(reader, record);
    }
    if (record->ambiguous_line && shown != WW_DECIMAL_AUTO && shown != reader->mark &&
        reader->options.decimal_mark == WW_DECIMAL_AUTO) {
        return fail_as_ambiguous(reader, record, "the file mixes both formats");
    }
    for (size_t i = 0; i < reader->waiting_count; i++) {
        if (!deliver(reader, &reader->waiting[i], index - (long)(reader->waiting_count - i))) {
            return false;
        }
    }
    drop_waiting(reader);
    return deliver(reader, record, index);
}

bool ww_reader_finish(ww_reader *reader, bool succeeded)
{
    if (succeeded && reader->waiting_count > 0) {
        succeeded = fail_as_unsettled(reader);
    }
    drop_waiting(reader);
    free(reader->waiting);
    free(reader->preamble.bytes);
    reader->waiting = NULL;
    return succeeded;
}
