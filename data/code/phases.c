#include "data/code/phases.h"

#include <stdlib.h>
#include <string.h>

// The paper's rule: a phase ends at a barrier or a fence, or where what is live has moved by a
// quarter, ten or more instructions in, with control flow converged.
static const double least_change = 0.25;
enum { LEAST_INSTRUCTIONS = 10 };

typedef struct stretch {
    int first;
    int end;
} stretch;

static bool touches_shared_memory(const ww_listing *listing, const ww_flow_block *block)
{
    for (int at = block->first; at < block->end; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        if (instruction->memory == WW_MEMORY_SHARED || instruction->access == WW_ACCESS_COPY ||
            instruction->access == WW_ACCESS_BULK || strstr(instruction->opcode, "GMMA") ||
            strncmp(instruction->opcode, "UTC", strlen("UTC")) == 0) {
            return true;
        }
    }
    return false;
}

static int outermost_loop(const ww_flow *flow, int block)
{
    int loop = flow->blocks[block].loop;
    while (loop != WW_UNSET && flow->loops[loop].parent != WW_UNSET) {
        loop = flow->loops[loop].parent;
    }
    return loop;
}

// The blocks from the first use of shared memory to the last, with the whole of their loops. Code
// that shows no use reaches it through generic pointers, and holds it throughout.
static stretch blocks_holding_smem(const ww_listing *listing, const ww_flow *flow)
{
    stretch used = {flow->block_count, 0};
    for (int block = 0; block < flow->block_count; block++) {
        if (touches_shared_memory(listing, &flow->blocks[block])) {
            used = (stretch){ww_min_int(used.first, block), block + 1};
        }
    }
    if (used.end == 0) {
        return (stretch){0, flow->block_count};
    }
    stretch held = used;
    for (int block = 0; block < flow->block_count; block++) {
        const int loop = outermost_loop(flow, block);
        if (loop != WW_UNSET && (loop == outermost_loop(flow, used.first) ||
                                 loop == outermost_loop(flow, used.end - 1))) {
            held = (stretch){ww_min_int(held.first, block), ww_max_int(held.end, block + 1)};
        }
    }
    return held;
}

typedef struct splitter {
    ww_phase *phases; // time_share holds executed instructions
    int count;
    int length;     // of the open phase, or 0 where none is open
    int start_regs; // live when it opened
    int divergence; // regions opened by BSSY and not yet joined
} splitter;

static void add_instruction(splitter *split, const ww_instruction *instruction, double runs,
                            int smem_bytes)
{
    const int live = instruction->live_regs;
    if (split->length >= LEAST_INSTRUCTIONS && split->divergence == 0 &&
        (abs(live - split->start_regs) >= least_change * split->start_regs ||
         smem_bytes != split->phases[split->count - 1].smem_bytes)) {
        split->length = 0;
    }
    if (split->length++ == 0) {
        split->count++;
        split->start_regs = live;
    }
    ww_phase *phase = &split->phases[split->count - 1];
    phase->time_share += runs;
    phase->regs = ww_max_int(phase->regs, live);
    phase->smem_bytes = ww_max_int(phase->smem_bytes, smem_bytes);
    split->divergence = ww_max_int(split->divergence + ww_opcode_is(instruction, "BSSY") -
                                       ww_opcode_is(instruction, "BSYNC"),
                                   0);
    if (ww_opcode_is(instruction, "BAR") || ww_opcode_is(instruction, "MEMBAR")) {
        split->length = 0;
    }
}

static ww_phase joined(const ww_phase *pair)
{
    return (ww_phase){pair[0].time_share + pair[1].time_share,
                      ww_max_int(pair[0].regs, pair[1].regs),
                      ww_max_int(pair[0].smem_bytes, pair[1].smem_bytes)};
}

// Time multiplied by the shares of the launch's registers and shared memory that are held.
static double holding_of(ww_phase phase, const ww_launch *launch)
{
    return phase.time_share * (ww_ratio(phase.regs, launch->regs) + (phase.smem_bytes > 0));
}

// Joins the neighbours that lose least by it, until few enough are left and all differ.
static void join_phases(splitter *split, const ww_launch *launch)
{
    while (split->count > 1) {
        int cheapest = 0;
        double least_loss = INFINITY;
        for (int at = 0; at + 1 < split->count; at++) {
            const ww_phase *pair = &split->phases[at];
            const double loss = holding_of(joined(pair), launch) - holding_of(pair[0], launch) -
                                holding_of(pair[1], launch);
            cheapest = loss < least_loss ? at : cheapest;
            least_loss = ww_min(loss, least_loss);
        }
        if (split->count <= WW_MAX_PHASES && least_loss > 1e-9) {
            return;
        }
        ww_phase *pair = &split->phases[cheapest];
        pair[0] = joined(pair);
        memmove(pair + 1, pair + 2, (size_t)(--split->count - cheapest - 1) * sizeof *pair);
    }
}

bool ww_phases_of(const ww_listing *listing, const ww_flow *flow, const double *runs,
                  const ww_launch *launch, ww_hints *hints)
{
    splitter split = {.phases = calloc((size_t)listing->count, sizeof *split.phases)};
    if (!split.phases) {
        return false;
    }
    const int smem_bytes =
        ww_max_int(launch->smem_static_bytes, 0) + ww_max_int(launch->smem_dynamic_bytes, 0);
    const stretch held = blocks_holding_smem(listing, flow);
    double instructions = 0;
    for (int at = 0; at < flow->block_count; at++) {
        instructions += runs[at] * (flow->blocks[at].end - flow->blocks[at].first);
    }
    for (int at = 0; at < flow->block_count; at++) {
        const ww_flow_block *block = &flow->blocks[at];
        for (int i = block->first; i < block->end && runs[at] > 0; i++) {
            add_instruction(&split, &listing->instructions[i], runs[at] / instructions,
                            at >= held.first && at < held.end ? smem_bytes : 0);
        }
    }
    join_phases(&split, launch);
    int most_live = 0;
    for (int at = 0; at < split.count; at++) {
        most_live = ww_max_int(most_live, split.phases[at].regs);
    }
    // A thread is given a few more registers than are ever live.
    for (int at = 0; at < split.count; at++) {
        hints->phases[at] = split.phases[at];
        hints->phases[at].regs = ww_max_int(split.phases[at].regs + launch->regs - most_live, 1);
    }
    hints->phase_count = split.count;
    free(split.phases);
    return true;
}
