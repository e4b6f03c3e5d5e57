// A value that a file lacks is unknown, never zero: NaN for a real, WW_UNSET for a whole number.
#ifndef WW_MODEL_BASE_NUMBERS_H
#define WW_MODEL_BASE_NUMBERS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define WW_UNKNOWN ((double)NAN)
enum { WW_UNSET = -1 };

// A relative difference this small comes from rounding alone.
#define WW_SLACK 1e-9

#define WW_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static inline bool ww_known(double value)
{
    return !isnan(value);
}

static inline double ww_or(double value, double fallback)
{
    return isnan(value) ? fallback : value;
}

// Gives a value only to what has none yet.
static inline void ww_fill(double *place, double value)
{
    *place = ww_or(*place, value);
}

// Unlike fmin and fmax these compile to one instruction; they are for known values only.
static inline double ww_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double ww_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double ww_clamp(double value, double low, double high)
{
    return ww_min(ww_max(value, low), high);
}

// A share of nothing is 0.
static inline double ww_ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

static inline int ww_min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int ww_max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int ww_divide_up(int value, int unit)
{
    return (value + unit - 1) / unit;
}

static inline int ww_round_up(int value, int unit)
{
    return ww_divide_up(value, unit) * unit;
}

#endif
