#include "data/code/build/code.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/opcodes.h"

static int bytes_moved(const ww_instruction *instruction)
{
    return strstr(instruction->opcode, ".128") ? 16 : strstr(instruction->opcode, ".64") ? 8 : 4;
}

// Older compilers mark nothing. Their spills are among the accesses at fixed places in the frame,
// beside those of arrays: the log says what share, and without one a "last use" reload tells.
static double unmarked_spill_share(const ww_listing *listing, const ww_build *build)
{
    double slot_bytes = 0;
    bool has_last_use = false;
    for (int at = 0; at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        slot_bytes += instruction->is_stack_slot ? bytes_moved(instruction) : 0;
        has_last_use |= instruction->is_stack_slot && strstr(instruction->opcode, ".LU");
    }
    if (build->spill_store_bytes == WW_UNSET) {
        return has_last_use;
    }
    return ww_min(ww_ratio(build->spill_store_bytes + build->spill_load_bytes, slot_bytes), 1);
}

// Gives the share of each marked access that is spill.
static double mark_spills(ww_listing *listing, const ww_build *build)
{
    for (size_t i = 0; i < build->spill_count; i++) {
        const uint32_t at = build->spill_offsets[i] / WW_INSTRUCTION_BYTES;
        if (at < (uint32_t)listing->count) {
            listing->instructions[at].is_spill = true;
        }
    }
    if (build->spill_count > 0) {
        return 1;
    }
    for (int at = 0; at < listing->count; at++) {
        listing->instructions[at].is_spill = listing->instructions[at].is_stack_slot;
    }
    return unmarked_spill_share(listing, build);
}

static ww_tally tally_of(const ww_listing *listing, const ww_flow_block *block, double spill_share)
{
    ww_tally tally = {0};
    double count[WW_COUNT_KINDS] = {[WW_INSTRUCTIONS] = block->end - block->first};
    for (int at = block->first; at < block->end; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        const double spill = instruction->is_spill ? spill_share : 0;
        ww_count_opcode(instruction->opcode, strlen(instruction->opcode), 1, count);
        tally.count[WW_SPILL_LOADS] += ww_opcode_is(instruction, "LDL") ? spill : 0;
        tally.count[WW_SPILL_STORES] += ww_opcode_is(instruction, "STL") ? spill : 0;
    }
    memcpy(tally.count, count, WW_OPCODE_KINDS * sizeof *count);
    return tally;
}

bool ww_code_of(const char *disassembly, const ww_build *build, ww_code *code, ww_error *error)
{
    *code = (ww_code){0};
    if (!ww_listing_parse(disassembly, &code->listing, error) ||
        !ww_flow_of(&code->listing, &code->flow, error)) {
        return false;
    }
    const size_t blocks = (size_t)code->flow.block_count;
    code->tallies = calloc(blocks, sizeof *code->tallies);
    code->runs = calloc(blocks, sizeof *code->runs);
    code->trips = calloc(blocks, sizeof *code->trips);
    if (!code->tallies || !code->runs || !code->trips) {
        return ww_fail(error, "out of memory");
    }
    const double spill_share = mark_spills(&code->listing, build);
    for (size_t block = 0; block < blocks; block++) {
        code->tallies[block] = tally_of(&code->listing, &code->flow.blocks[block], spill_share);
        const double *count = code->tallies[block].count;
        code->has_arrays |= count[WW_LOCAL_LOADS] > count[WW_SPILL_LOADS] ||
                            count[WW_LOCAL_STORES] > count[WW_SPILL_STORES];
    }
    ww_code_set_trips(code, 1);
    return true;
}

void ww_code_free(ww_code *code)
{
    ww_listing_free(&code->listing);
    ww_flow_free(&code->flow);
    free(code->tallies);
    free(code->trips);
    free(code->runs);
    *code = (ww_code){0};
}

ww_tally ww_code_executed(const ww_code *code)
{
    ww_tally executed = {0};
    for (int block = 0; block < code->flow.block_count; block++) {
        const double runs = code->scale * code->runs[block];
        for (int kind = 0; kind < WW_TALLY_KINDS; kind++) {
            executed.count[kind] += runs * code->tallies[block].count[kind];
        }
    }
    return executed;
}

void ww_code_weigh_by(ww_code *code, const ww_counters *counters, double warps)
{
    code->scale = 1;
    for (int block = 0; block < code->flow.block_count; block++) {
        code->runs[block] = counters->of[code->flow.blocks[block].first][WW_EXECUTIONS] / warps;
    }
}

void ww_code_set_trips(ww_code *code, double trips)
{
    for (int loop = 0; loop < code->flow.loop_count; loop++) {
        code->trips[loop] = trips;
    }
    code->scale = 1;
    ww_flow_runs(&code->flow, code->trips, code->runs);
}
