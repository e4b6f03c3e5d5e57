// How many registers hold a value that is still to be used, at each instruction.
#ifndef WW_DATA_CODE_LIVENESS_H
#define WW_DATA_CODE_LIVENESS_H

#include "data/code/flow.h"

// Sets each instruction's live_regs: those live after it, and those that it uses.
bool ww_find_live_registers(ww_listing *listing, const ww_flow *flow, ww_error *error);

#endif
