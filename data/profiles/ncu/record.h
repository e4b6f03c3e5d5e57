// What one of Nsight Compute's exports says about one launch, before it is understood.
#ifndef WW_DATA_PROFILES_NCU_RECORD_H
#define WW_DATA_PROFILES_NCU_RECORD_H

#include "data/io/numerals.h"
#include "data/profiles/ncu/metrics.h"

typedef struct ww_text {
    char *bytes; // ends in a zero; NULL until something is appended
    size_t length;
    size_t capacity;
} ww_text;

// False when memory runs out.
bool ww_text_append(ww_text *text, const char *bytes, size_t length);

// Signs of which decimal mark a file uses.
enum { WW_SIGN_OF_POINT = 1, WW_SIGN_OF_COMMA = 2 };

typedef struct ww_record {
    long line;
    unsigned char held[M_COUNT];     // 0, or 1 plus the rank of the name that gave the value
    ww_numeral number[M_FIRST_TEXT]; // in base units; the two differ only where it is ambiguous
    float unit_size[M_FIRST_TEXT];   // 1000 where the value was rounded to Kbyte
    ww_text text[M_COUNT - M_FIRST_TEXT];
    unsigned signs_in_integers;
    unsigned signs_in_reals;
    bool duration_failed; // the duration is there, and is "nan"
    long ambiguous_line;  // of the first ambiguous number, or 0
    char ambiguous[16];
    long fault_line; // of the first value that could not be read, or 0
    char fault[240];
} ww_record;

// A record starts as zeros, and keeps its memory from one launch to the next.
void ww_record_restart(ww_record *record, long line);
void ww_record_free(ww_record *record);

void ww_record_put(ww_record *record, const ww_metric_use *use, const char *value, long line);
void ww_record_put_text(ww_record *record, ww_metric metric, const char *text, size_t length);
void ww_record_fault(ww_record *record, long line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void ww_record_misaligned(ww_record *record, long line);
void ww_record_cut_off(ww_record *record, long line);

// "" where the launch has none.
const char *ww_record_text(const ww_record *record, ww_metric metric);

#endif
