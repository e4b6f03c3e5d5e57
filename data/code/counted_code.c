#include "data/code/counted_code.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/liveness.h"
#include "data/code/phases.h"
#include "data/code/segmenting.h"

static bool starts_file(const ww_listing *listing, int at)
{
    const char *file = listing->instructions[at].file;
    return file && (at == 0 || file != listing->instructions[at - 1].file);
}

static size_t text_bytes(const ww_listing *listing)
{
    size_t bytes = 0;
    for (int at = 0; at < listing->count; at++) {
        bytes += strlen(listing->instructions[at].text) + 1;
        bytes += starts_file(listing, at) ? strlen(listing->instructions[at].file) + 1 : 0;
    }
    return bytes;
}

static const char *keep_text(char **end, const char *text)
{
    const char *kept = *end;
    *end = stpcpy(*end, text) + 1;
    return kept;
}

static bool copy_code(const ww_listing *listing, const ww_counters *counters, const char *signature,
                      ww_counted_code *code, ww_error *error)
{
    const size_t count = (size_t)listing->count;
    ww_instruction *copies = malloc(count * sizeof *copies);
    char *end = malloc(text_bytes(listing) + strlen(signature) + 1);
    code->listing = (ww_listing){.count = listing->count, .instructions = copies, .text = end};
    if (!copies || !end || !ww_counters_init(&code->counters, listing->count, error)) {
        return ww_fail(error, "out of memory");
    }
    memcpy(code->counters.of, counters->of, count * sizeof *counters->of);
    code->signature = keep_text(&end, signature);
    const char *file = NULL;
    for (int at = 0; at < listing->count; at++) {
        copies[at] = listing->instructions[at];
        copies[at].text = keep_text(&end, copies[at].text);
        file = starts_file(listing, at) ? keep_text(&end, copies[at].file) : file;
        copies[at].file = copies[at].file ? file : NULL;
    }
    return true;
}

// Phases that the profile states are kept.
static bool find_phases(const ww_counted_code *code, const ww_flow *flow, ww_profile *profile,
                        ww_error *error)
{
    if (profile->hints.phase_count > 0 || profile->launch.regs <= 0) {
        return true;
    }
    double *runs = malloc((size_t)flow->block_count * sizeof *runs);
    for (int block = 0; runs && block < flow->block_count; block++) {
        runs[block] = code->counters.of[flow->blocks[block].first][WW_EXECUTIONS];
    }
    const bool ok =
        runs && ww_phases_of(&code->listing, flow, runs, &profile->launch, &profile->hints);
    free(runs);
    return ok || ww_fail(error, "out of memory");
}

static bool learn_from_code(ww_counted_code *code, ww_profile *profile, ww_error *error)
{
    if (!(ww_counters_sum(&code->counters, WW_EXECUTIONS) > 0)) {
        return true;
    }
    ww_flow flow;
    const bool ok = ww_flow_of(&code->listing, &flow, error) &&
                    ww_find_live_registers(&code->listing, &flow, error) &&
                    ww_segments_of(&code->listing, &code->counters, &profile->segments, error) &&
                    find_phases(code, &flow, profile, error);
    ww_flow_free(&flow);
    return ok;
}

bool ww_profile_set_code(ww_profile *profile, const ww_listing *listing,
                         const ww_counters *counters, const char *signature, ww_error *error)
{
    ww_counted_code *code = calloc(1, sizeof *code);
    if (!code) {
        return ww_fail(error, "out of memory");
    }
    atomic_init(&code->owners, 1);
    if (!copy_code(listing, counters, signature ? signature : "", code, error) ||
        !learn_from_code(code, profile, error)) {
        ww_counted_code_release(code);
        return false;
    }
    ww_counted_code_release(profile->code);
    profile->code = code;
    return true;
}

// Its owners see it as constant, and only their number changes.
static ww_counted_code *owned(const ww_counted_code *code)
{
    const union {
        const ww_counted_code *shared;
        ww_counted_code *own;
    } pointer = {code};
    return pointer.own;
}

const ww_counted_code *ww_counted_code_share(const ww_counted_code *code)
{
    if (code) {
        atomic_fetch_add(&owned(code)->owners, 1);
    }
    return code;
}

void ww_counted_code_release(const ww_counted_code *code)
{
    ww_counted_code *own = owned(code);
    if (own && atomic_fetch_sub(&own->owners, 1) == 1) {
        ww_listing_free(&own->listing);
        ww_counters_free(&own->counters);
        free(own);
    }
}
