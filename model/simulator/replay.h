// Runs real traces on the simulated SM: a scoreboard, the pipes' rates, and memory.
#ifndef WW_MODEL_SIMULATOR_REPLAY_H
#define WW_MODEL_SIMULATOR_REPLAY_H

#include "model/simulator/memory.h"
#include "model/simulator/setup.h"

// Of the first `kernel.blocks` of the traces; the kernel's program is filled in here. `memory` has
// just been started. False where the host is out of memory.
bool ww_sim_replay(const ww_sim_machine *machine, ww_sim_kernel kernel, const ww_traces *traces,
                   ww_sim_memory *memory, ww_sim_result *result);

#endif
