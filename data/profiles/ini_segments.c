#include "data/profiles/ini_segments.h"

#include <string.h>

// Shares that were typed with two digits add up to within this.
static const double rounding_share = 0.015;

#define KEY(id, key) #key,
static const char *const part_keys[] = {WW_PARTS(KEY)};
#undef KEY

void ww_start_ini_segments(ww_segments *segments)
{
    double values[WW_FIELDS_A_SEGMENT];
    for (size_t i = 0; i < WW_LENGTH(values); i++) {
        values[i] = WW_UNKNOWN;
    }
    for (int at = 0; at < WW_MAX_SEGMENTS; at++) {
        memcpy(&segments->of[at], values, sizeof values);
    }
}

static bool is_stated(const ww_segment *segment)
{
    double values[WW_FIELDS_A_SEGMENT];
    memcpy(values, segment, sizeof values);
    for (size_t i = 0; i < WW_LENGTH(values); i++) {
        if (ww_known(values[i])) {
            return true;
        }
    }
    return false;
}

// Segments that state no share of a part divide what is left of it, as they do the instructions.
static bool complete_part(ww_segments *segments, ww_part part, ww_error *error)
{
    ww_segment *end = segments->of + segments->count;
    double stated = 0;
    double others = 0;
    for (const ww_segment *at = segments->of; at < end; at++) {
        stated += ww_or(at->share[part], 0);
        others += ww_known(at->share[part]) ? 0 : at->share[WW_PART_INSTRUCTIONS];
    }
    if (stated > 1 + rounding_share || (others == 0 && stated < 1 - rounding_share)) {
        return ww_fail(error, "share_%s adds up to %g over the segments; make it add up to 1",
                       part_keys[part], stated);
    }
    // Shares that were written in full stay as they are.
    stated = fabs(stated - 1) < WW_SLACK ? 1 : stated;
    for (ww_segment *at = segments->of; at < end; at++) {
        at->share[part] /= others > 0 ? ww_max(stated, 1) : stated;
        ww_fill(&at->share[part],
                ww_max(1 - stated, 0) * ww_ratio(at->share[WW_PART_INSTRUCTIONS], others));
    }
    return true;
}

static void complete_chain(ww_chain *chain)
{
    bool has_links = false;
    for (int link = WW_LINK_ISSUE + 1; link < WW_LINK_COUNT; link++) {
        has_links |= chain->share[link] > 0;
        ww_fill(&chain->share[link], 0);
    }
    ww_fill(&chain->share[WW_LINK_ISSUE], has_links ? 1 - chain->share[WW_LINK_ALU] : 0);
    ww_fill(&chain->loads_in_flight, 0);
    ww_fill(&chain->covered_cycles, 0);
    ww_fill(&chain->live_regs, 0);
}

bool ww_finish_ini_segments(ww_segments *segments, ww_error *error)
{
    for (int at = 0; at < WW_MAX_SEGMENTS; at++) {
        ww_segment segment = segments->of[at];
        segments->of[at] = (ww_segment){0};
        if (!is_stated(&segment)) {
            continue;
        }
        if (!(segment.share[WW_PART_INSTRUCTIONS] > 0)) {
            return ww_fail(error, "[segment %d] needs a share_instructions above 0", at + 1);
        }
        ww_fill(&segment.repeats, 1);
        complete_chain(&segment.chain);
        segments->of[segments->count++] = segment;
    }
    for (int part = 0; part < WW_PART_COUNT && segments->count > 0; part++) {
        if (!complete_part(segments, (ww_part)part, error)) {
            return false;
        }
    }
    return true;
}
