// What the readers of Nsight Compute's exports share. Each form turns lines into records and hands
// them to ww_reader_emit.
#ifndef WW_DATA_PROFILES_READER_H
#define WW_DATA_PROFILES_READER_H

#include "data/io/input.h"
#include "data/profiles/ncu/code_finder.h"
#include "data/profiles/ncu/record.h"
#include "data/profiles/profile_copy.h"
#include "data/profiles/read_options.h"

enum { WW_MAX_LAUNCHES = 1000000 };

typedef struct ww_reader {
    ww_input input;
    ww_read_options options;
    ww_profile_visitor *visit;
    void *context;
    ww_error *error;
    ww_code_finder finder;
    ww_text preamble; // the lines before the form started, which an INI file may not skip
    long launches;    // emitted so far, those still waiting included
    long last_launch_line;
    int64_t last_launch_bytes;
    ww_decimal_mark mark; // AUTO until the file shows it
    ww_record *waiting;   // launches held back until then
    size_t waiting_count;
    bool warned_of_averages;
    bool warned_of_gpu;
} ww_reader;

typedef struct ww_form {
    // Whether this form starts at the line.
    bool (*starts_at)(const char *line);
    // Reads from that line to the end of the file.
    bool (*read)(ww_reader *reader, char *line, size_t length);
    // Whether ncu prints it, so that it may follow a program's output.
    bool is_in_logs;
} ww_form;

extern const ww_form ww_form_ini, ww_form_ncu_csv, ww_form_gui_csv, ww_form_ncu_text;

// The next line. It fails where no launch has been found for long, as in an endless pipe.
ww_input_status ww_reader_line(ww_reader *reader, char **line, size_t *length);

// Gives `take` this line and each one after it, until the file ends or it fails.
typedef bool ww_line_taker(void *state, char *line, size_t length);
bool ww_reader_take_lines(ww_reader *reader, char *line, size_t length, ww_line_taker *take,
                          void *state);

// Gives the default GPU to a launch that names none.
void ww_reader_assume_gpu(ww_reader *reader, ww_profile *profile);

// Gives the file's launch of that index to the visitor, with its code where that is wanted.
bool ww_reader_visit(ww_reader *reader, ww_profile *profile, long index);

// The file is getting somewhere, though nothing is emitted yet.
void ww_reader_note_launch(ww_reader *reader);

// The record may be restarted afterwards.
bool ww_reader_emit(ww_reader *reader, ww_record *record);

// Fails if launches are still held back, and frees them.
bool ww_reader_finish(ww_reader *reader, bool succeeded);

#endif
