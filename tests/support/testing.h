// What every test program shares. Tests run from the repository's root.
#ifndef WW_TESTS_TESTING_H
#define WW_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glob.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/process.h"

// cmocka leaves a failed test by longjmp; abort() tells the analyser that nothing follows.
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            print_error(__VA_ARGS__);                                                              \
            print_error("\n");                                                                     \
            fail();                                                                                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// Debian 12's cmocka has no double-precision assertion.
void check_near(double got, double expected, double tolerance, const char *what, const char *file,
                int line);
#define assert_near(got, expected, tolerance)                                                      \
    check_near(got, expected, tolerance, #got, __FILE__, __LINE__)
#define assert_within_share(got, expected, share)                                                  \
    assert_near(got, expected, fabs((double)(expected)) * (share))

void check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// Runs the program under test. The result lasts until the next call.
const ww_process_result *run_warpwise_argv(const char *const *arguments);
#define run_warpwise(...) run_warpwise_argv((const char *const[]){__VA_ARGS__, NULL})

// The same for a command that must succeed and print JSON. The caller releases the document.
json_t *warpwise_json_argv(const char *const *arguments);
#define warpwise_json(...) warpwise_json_argv((const char *const[]){__VA_ARGS__, NULL})

// Fails unless the key holds a number.
double number_at(const json_t *object, const char *key);

// A path in a folder that is removed at exit. It lasts as long.
const char *scratch_path(const char *name);
const char *write_scratch(const char *name, const char *text);

// These skip the test, and say so, where the tool or the corpus of real measurements is absent.
void need_program(const char *name);
const char *need_corpus(const char *relative_path);

// The reports that come with ncu. Free them with globfree.
bool find_sample_reports(glob_t *found);

#endif
