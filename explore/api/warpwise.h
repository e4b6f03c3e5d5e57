/* The warpwise library: what a GPU kernel would cost, and why. The manual's page is library.md.
 *
 * Any number of threads may call it at once, with the same handles too, until one is closed. It
 * never prints or exits. A call that fails gives NULL or false, and fills `error` unless that is
 * NULL.
 *
 * A list is an array of strings that ends in NULL; NULL is the empty list. Options are written as
 * on the command line without the dashes: "regs=64", "gpu=h100", "gpu.sm_count=2x", "blind". */
#ifndef WARPWISE_H
#define WARPWISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

#define WARPWISE_VERSION "1.1.0"

/* Of the library that is loaded. A later one does all that this header says. */
const char *warpwise_version(void);

typedef struct warpwise_error {
    char message[4096];
} warpwise_error;

/* For any text that a function returns as `char *`. */
void warpwise_free(char *text);

/* As in "sm_80", for anything that the knob `gpu` takes. */
char *warpwise_architecture(const char *gpu, warpwise_error *error);

/* The launches of a profile, or the one that is made from a kernel's code. */
typedef struct warpwise_profile warpwise_profile;

/* `path` is NULL for code alone. The options are those of `warpwise sweep` that choose launches or
 * give code ("kernel=gemm", "source=k.cu", "args=buf:4M,1024"), and knobs, which then hold for
 * every question. Code is built and run for those knobs and for any "vary=KNOB=VALUES". */
warpwise_profile *warpwise_open(const char *path, const char *const *options,
                                warpwise_error *error);
void warpwise_close(warpwise_profile *profile);

size_t warpwise_launch_count(const warpwise_profile *profile);

/* These last as long as the profile. They are NULL for a launch that is not there. */
const char *warpwise_launch_id(const warpwise_profile *profile, size_t launch);
const char *warpwise_launch_kernel(const warpwise_profile *profile, size_t launch);

/* What was odd about the input, a line each; "" if nothing was. */
const char *warpwise_warnings(const warpwise_profile *profile);

/* One launch's object of `warpwise predict --json` and `warpwise advise --json`. */
char *warpwise_predict(const warpwise_profile *profile, size_t launch, const char *const *knobs,
                       warpwise_error *error);
char *warpwise_advise(const warpwise_profile *profile, size_t launch, const char *const *knobs,
                      warpwise_error *error);

/* Many points of one launch, as rows of numbers. Close it before its profile. */
typedef struct warpwise_batch warpwise_batch;

/* The options are knobs, "vary=KNOB=VALUES" and "where=CONDITION". A column is a knob, "speedup",
 * or a figure of the view `results`, such as "time_us". What is unknown is NaN. */
warpwise_batch *warpwise_batch_open(const warpwise_profile *profile, size_t launch,
                                    const char *const *options, const char *const *columns,
                                    warpwise_error *error);
void warpwise_batch_close(warpwise_batch *batch);

/* The points of the varied knobs, before any condition. The last knob changes fastest. */
uint64_t warpwise_batch_size(const warpwise_batch *batch);

/* Evaluates up to `count` of those from `first`, and gives the number of rows that it wrote: one
 * for each point that meets the conditions. */
size_t warpwise_batch_sweep(const warpwise_batch *batch, uint64_t first, size_t count,
                            double *rows);

/* Evaluates points of your own, each a number for each of `knobs`, in a batch that varies nothing.
 * A point that breaks a condition has a row of NaN. */
bool warpwise_batch_points(const warpwise_batch *batch, const char *const *knobs,
                           const double *points, size_t count, double *rows, warpwise_error *error);

/* What a number stands for in a column such as "gpu", "scheduler" or "bottleneck". NULL in a column
 * of plain numbers, and for a number that stands for nothing. */
char *warpwise_batch_label(const warpwise_batch *batch, size_t column, double value);

/* Called by one thread at a time. False stops the search, which then fails. */
typedef bool warpwise_progress(size_t done, size_t total, void *context);

/* Builds and runs a kernel under each value of its macros, and gives a JSON array, the fastest
 * first, of "configuration", "time_us", "time_low_us", "time_high_us" and "failure". The options
 * are those of `warpwise explore`: code, knobs, "vary=macro.NAME=VALUES", "where=", "budget=",
 * "seed=" and "problem=". `points` may list the space, as a JSON array of objects of macros. It and
 * `progress` may be NULL. */
char *warpwise_tune(const char *const *options, const char *points, warpwise_progress *progress,
                    void *context, warpwise_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
