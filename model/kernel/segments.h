// What follows from a kernel's segments and its counts.
#ifndef WW_MODEL_KERNEL_SEGMENTS_H
#define WW_MODEL_KERNEL_SEGMENTS_H

#include "model/kernel/profile.h"

// The part that a count is shared out by.
ww_part ww_part_of(ww_count kind);

// The part that counts the instructions of a link's kind.
ww_part ww_part_of_link(ww_link link);

// The segments' chains one after another.
ww_chain ww_whole_chain(const ww_segments *segments);

// A segment's part of a launch's counts.
void ww_segment_counts(const ww_segment *segment, const double *whole, double *part);

#endif
