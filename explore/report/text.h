// What the text reports share.
#ifndef WW_EXPLORE_REPORT_TEXT_H
#define WW_EXPLORE_REPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>

enum { WW_REPORT_COLUMNS = 100 };

// Small texts by value, so that a call can stand in printf's arguments.
typedef struct ww_short_text {
    char text[128];
} ww_short_text;

// Four digits and a unit: "336.7 us", "12.04 ms". "-" where it is unknown.
ww_short_text ww_time_text(double time_us);

// Both ends in one unit: "290-391 us".
ww_short_text ww_interval_text(double low_us, double high_us);

// "1.21x", or "-".
ww_short_text ww_speedup_text(double speedup);

// Without the return type and parameters, and if need be its namespaces and its end.
ww_short_text ww_kernel_text(const char *kernel, size_t columns);

// A line between two reports, where one came before.
void ww_print_rule(bool follows_another);

// Prints a paragraph, wrapped. Its first line starts with `lead`, and the others line up under the
// end of it.
void ww_print_wrapped(const char *lead, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
