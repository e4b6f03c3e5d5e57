// Whether a run at another launch shape does the work of the original.
#include "data/code/run/run.h"

static const double halo_share = 0.1; // of the span that is read

// How far two runs' figures may lie apart by chance.
typedef struct leeway {
    double bytes; // as shares
    double span;
    bool is_exact; // no guess has cut the spans short
} leeway;

static double size_of(ww_span span)
{
    return (double)(span.end - span.first);
}

static bool has_moved(ww_span from, ww_span to, double share)
{
    return fabs((double)to.first - (double)from.first) + fabs((double)to.end - (double)from.end) >
           share * size_of(from);
}

static bool buffers_agree(const ww_buffer_use *original, const ww_buffer_use *other, int number,
                          const leeway *allowed, ww_error *why)
{
    if (other->is_overrun && !original->is_overrun) {
        return ww_fail(why, "it reaches outside the buffer of argument %d", number);
    }
    if (fabs(other->written_bytes - original->written_bytes) >
        allowed->bytes * original->written_bytes) {
        return ww_fail(why, "it writes %.0f bytes of argument %d, where the original writes %.0f",
                       other->written_bytes, number, original->written_bytes);
    }

    if (allowed->is_exact &&
        (has_moved(original->written, other->written, allowed->span) ||
         (original->digest && other->digest && original->digest != other->digest))) {
        return ww_fail(why, "it writes other places of argument %d than the original", number);
    }
    // A halo makes the ends of what is read move a little.
    if (allowed->is_exact &&
        size_of(other->read) < size_of(original->read) * (1 - allowed->span - halo_share)) {
        return ww_fail(why, "it reads other places of argument %d than the original", number);
    }
    // Sharing can save reading a byte twice, but not reading it once.
    const double least = ww_min(original->read_bytes, size_of(original->read));
    return other->read_bytes >= least * (1 - allowed->bytes) ||
           ww_fail(why, "it reads %.0f bytes of argument %d, where the original reads %.0f",
                   other->read_bytes, number, original->read_bytes);
}

// Blocks that were not run may reach as far as the gaps between those that were.
static double span_error(const ww_run *run)
{
    return run->blocks_run < run->profile.launch.grid_blocks ? 2 / (double)run->blocks_run : 0;
}

bool ww_runs_agree(const ww_run *original, const ww_run *other, ww_error *why)
{
    if (other->overruns_shared && !original->overruns_shared) {
        return ww_fail(why, "it reaches past the end of its shared memory");
    }
    if (other->reads_unwritten_shared && !original->reads_unwritten_shared) {
        return ww_fail(why, "it reads shared memory that no thread has written");
    }
    // Sampled totals are a little off, and guessed ones more.
    const double guessed = ww_max(original->guessed_share, other->guessed_share);
    const double span = ww_max(span_error(original), span_error(other));
    const leeway allowed = {(span > 0 ? 0.02 : WW_SLACK) + guessed, span, guessed == 0};
    for (int i = 0; i < ww_min_int(original->buffer_count, other->buffer_count); i++) {
        if (!buffers_agree(&original->buffers[i], &other->buffers[i], i + 1, &allowed, why)) {
            return false;
        }
    }
    return true;
}
