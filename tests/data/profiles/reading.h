// What the readers' tests share: a file's launches, read into memory.
#ifndef WW_TESTS_DATA_PROFILES_READING_H
#define WW_TESTS_DATA_PROFILES_READING_H

#include "data/profiles/profile_reader.h"
#include "tests/support/testing.h"

enum { MOST_KEPT = 16 };

typedef struct reading {
    bool succeeded;
    ww_error error;
    int count;
    ww_profile launch[MOST_KEPT];
} reading;

static inline bool keep_launch(const ww_profile *profile, void *context, ww_error *error)
{
    reading *read = context;
    return read->count++ >= MOST_KEPT ||
           ww_profile_copy(profile, &read->launch[read->count - 1], error);
}

// The result lasts until the next call.
static inline const reading *read_path_as(const char *path, ww_decimal_mark mark)
{
    static reading read;
    for (int i = 0; i < MOST_KEPT; i++) {
        ww_profile_free(&read.launch[i]);
    }
    read.count = 0;
    read.error.message[0] = '\0';
    read.succeeded = ww_read_profiles(path, &(ww_read_options){.decimal_mark = mark}, keep_launch,
                                      &read, &read.error);
    return &read;
}

static inline const reading *read_path(const char *path)
{
    return read_path_as(path, WW_DECIMAL_AUTO);
}

static inline const reading *read_text(const char *text)
{
    return read_path(write_scratch("profile", text));
}

// The file's launches, which must number `count`.
static inline const ww_profile *launches_of(const reading *read, int count)
{
    require(read->succeeded, "%s", read->error.message);
    require(read->count == count, "%d launches, not %d", read->count, count);
    return read->launch;
}

static inline const ww_profile *only_launch(const char *text)
{
    const ww_profile *launch = launches_of(read_text(text), 1);
    require(!launch->problem, "%s", launch->problem);
    return launch;
}

// The error, or else the last launch's problem.
static inline const char *complaint(const reading *read)
{
    const char *text =
        !read->succeeded ? read->error.message : read->launch[read->count - 1].problem;
    require(text, "nothing was reported");
    return text;
}

#endif
