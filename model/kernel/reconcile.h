// Opcodes say what was issued, and L1's own counters where it went.
#ifndef WW_MODEL_KERNEL_RECONCILE_H
#define WW_MODEL_KERNEL_RECONCILE_H

#include "model/kernel/profile.h"

// Moves the global loads and stores that made no request to local or shared memory, or to the idle
// accesses. The counts of local accesses and their sectors must be known.
void ww_reconcile_accesses(double count[WW_COUNT_KINDS]);

#endif
