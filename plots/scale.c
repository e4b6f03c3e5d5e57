#include "plots/scale.h"

#include "model/base/numbers.h"

void ww_scale_include(ww_scale *scale, double value)
{
    if (isfinite(value) && (!scale->is_log || value > 0)) {
        scale->low = scale->has_range ? ww_min(scale->low, value) : value;
        scale->high = scale->has_range ? ww_max(scale->high, value) : value;
        scale->has_range = true;
    }
}

double ww_scale_share(const ww_scale *scale, double value)
{
    return scale->is_log ? log(value / scale->low) / log(scale->high / scale->low)
                         : (value - scale->low) / (scale->high - scale->low);
}

double ww_scale_value(const ww_scale *scale, double share)
{
    return scale->is_log ? scale->low * pow(scale->high / scale->low, share)
                         : scale->low + share * (scale->high - scale->low);
}

double ww_scale_clamp(const ww_scale *scale, double value)
{
    return ww_clamp(value, ww_min(scale->low, scale->high), ww_max(scale->low, scale->high));
}

void ww_scale_pad(ww_scale *scale, double share)
{
    ww_scale_include(scale, scale->has_range ? scale->low : 1);
    if (scale->high - scale->low <= 1e-3 * fabs(scale->high)) {
        scale->low -= 0.1 * fabs(scale->low);
        scale->high += scale->high == 0 ? 1 : 0.1 * fabs(scale->high);
    }
    const double low = scale->low == 0 ? 0 : ww_scale_value(scale, -share);
    scale->high = ww_scale_value(scale, 1 + share);
    scale->low = low;
}

const char *ww_tick_text(json_t *pool, double value)
{
    const int thousands = fabs(value) < 1e6 ? 0 : ww_min_int((int)(log10(fabs(value)) / 3), 4);
    if (thousands > 0 && fmod(value, pow(1000, thousands) / 1000) != 0) {
        return ww_pooled(pool, "%.12g", value);
    }
    return ww_pooled(pool, "%s%.7g%.*s", value < 0 ? "−" : "", fabs(value) / pow(1000, thousands),
                     thousands > 0, &"  MGT"[thousands]);
}

typedef struct ruler {
    const ww_scale *scale;
    const ww_page *page;
    double length;
    bool is_across;
    ww_ticks ticks;
    bool fits;
} ruler;

static void offer(ruler *r, double value)
{
    const double share = ww_scale_share(r->scale, value);
    if (!r->fits || !(share > -1e-9 && share < 1 + 1e-9) ||
        (r->scale->is_whole && value != round(value))) {
        return;
    }
    ww_ticks *ticks = &r->ticks;
    json_t *pool = json_array();
    ticks->widest = ww_max(ticks->widest, ww_text_width(r->page, ww_tick_text(pool, value)));
    json_decref(pool);
    const double room =
        r->is_across ? ticks->widest + ww_text_width(r->page, "00") : 1.6 * ww_line_height(r->page);
    r->fits = ticks->count < WW_MOST_TICKS &&
              (ticks->count == 0 ||
               (share - ww_scale_share(r->scale, ticks->at[ticks->count - 1])) * r->length >= room);
    if (r->fits) {
        ticks->at[ticks->count++] = value;
    }
}

static void restart(ruler *r)
{
    r->ticks = (ww_ticks){0};
    r->fits = true;
}

static void try_steps(ruler *r, double step)
{
    restart(r);
    const double first = floor(r->scale->low / step);
    for (int i = 0; r->fits && (first + i - 1) * step <= r->scale->high; i++) {
        offer(r, first + i == 0 ? 0 : (first + i) * step);
    }
}

// `multiples` of every `stride`th power of the base; the list ends in 0.
static void try_powers(ruler *r, double base, int stride, const double *multiples)
{
    restart(r);
    const int first = stride * (int)floor(log(r->scale->low) / log(base) / stride);
    for (int power = first; r->fits && pow(base, power - 1) <= r->scale->high; power += stride) {
        for (const double *multiple = multiples; *multiple > 0; multiple++) {
            offer(r, *multiple * pow(base, power));
        }
    }
}

ww_ticks ww_scale_ticks(const ww_scale *scale, const ww_page *page, double length, bool is_across)
{
    static const double decades[][7] = {{1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1, 3}, {1}};
    static const double steps[] = {1, 2, 5};
    enum { SPARSEST = WW_LENGTH(decades) - 1, ATTEMPTS = 64 };
    ruler r = {.scale = scale, .page = page, .length = length, .is_across = is_across};
    const double span = scale->high - scale->low;
    for (int attempt = 0; !r.fits && attempt < ATTEMPTS; attempt++) {
        if (scale->is_log && scale->high > 3.5 * scale->low && scale->is_binary) {
            try_powers(&r, 2, attempt + 1, decades[SPARSEST]);
        } else if (scale->is_log && scale->high > 3.5 * scale->low) {
            try_powers(&r, 10, ww_max_int(attempt - SPARSEST + 1, 1),
                       decades[ww_min_int(attempt, SPARSEST)]);
        } else if (scale->is_binary) {
            try_steps(&r, exp2(floor(log2(span / 10)) + attempt));
        } else {
            const int decade = attempt / 3;
            try_steps(&r, steps[attempt % 3] * pow(10, floor(log10(span / 10)) + decade));
        }
    }
    return r.ticks;
}
