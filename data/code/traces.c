#include "data/code/traces.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/chains.h"
#include "data/code/opcodes.h"

_Static_assert((int)WW_TRACE_REGISTERS >= (int)WW_REGISTER_NUMBERS, "the scoreboard is too small");

// Each block's trace starts the executor again, and more of them than this add nothing.
enum {
    MOST_BLOCKS = 256,
    MOST_WARPS = 32,
    MOST_WORDS = 8,
    LANES_PER_SECTOR = WW_SECTOR_BYTES / WW_WORD_BYTES
};

typedef struct recorder {
    const ww_listing *listing;
    ww_traces *traces;
    ww_warp_trace *warps; // of the block
    double most_size;
    const ww_instruction *refused;
    bool is_out_of_memory;
    // Of each warp's last request, where that was a global store.
    int stored_count[MOST_WARPS];
    ww_touch stored[MOST_WARPS][WW_LANES];
} recorder;

static void describe(const ww_instruction *instruction, ww_trace_instruction *described)
{
    double count[WW_COUNT_KINDS] = {0};
    ww_count_opcode(instruction->opcode, strlen(instruction->opcode), 1, count);
    // Each kind comes before its parts.
    ww_count kind = WW_FP32;
    while (kind <= WW_TEXTURES && (count[kind] == 0 || kind == WW_UNKNOWN_OPCODES)) {
        kind++;
    }
    const bool waits = ww_opcode_is(instruction, "DEPBAR") && instruction->operand_count > 1 &&
                       strcmp(instruction->operands[0].name, "SB0") == 0;
    *described = (ww_trace_instruction){
        .kind = kind > WW_TEXTURES ? WW_INSTRUCTIONS : kind,
        .turns = kind == WW_TENSOR ? count[WW_TENSOR_MACS] : 1 + count[WW_WIDE_MULTIPLIES],
        .is_wide_tensor = count[WW_TENSOR_WIDE_MACS] > 0,
        .is_fp64_tensor = count[WW_TENSOR_FP64_MACS] > 0,
        .commits_copies = ww_opcode_is(instruction, "LDGDEPBAR"),
        .copies_left = waits ? (int)instruction->operands[1].value : WW_UNSET};
    int numbers[2 * WW_MAX_USED_REGISTERS];
    const int written = ww_registers_written(instruction, numbers);
    const int used = written + ww_registers_read(instruction, numbers + written);
    described->used = ww_min_int(used, WW_TRACE_OPERANDS);
    described->written = ww_min_int(written, described->used);
    for (int i = 0; i < described->used; i++) {
        described->registers[i] = (int16_t)numbers[i];
    }
    const bool is_beyond =
        count[WW_TENSOR_ASYNC] > 0 ||
        (kind == WW_ASYNC_WAITS && !ww_opcode_is(instruction, "DEPBAR ACQBULK")) ||
        (kind == WW_BARRIERS && !ww_is_block_barrier(instruction));
    described->kind = is_beyond ? WW_BULK_COPIES : described->kind;
}

// Makes room for one more item; the room doubles.
static void *grown(recorder *state, void *items, size_t count, size_t item_bytes)
{
    void *larger = count & (count - 1) ? items : reallocarray(items, 2 * count + 1, item_bytes);
    state->is_out_of_memory |= !larger;
    return larger ? larger : items;
}

static void touch(recorder *state, ww_warp_trace *warp, ww_trace_event *event, uint64_t line,
                  int sector)
{
    const ww_touch added = line << WW_TOUCH_SECTOR_BITS | 1U << sector;
    for (size_t i = warp->touch_count; i-- > warp->touch_count - event->touches;) {
        if (warp->touches[i] >> WW_TOUCH_SECTOR_BITS == line) {
            warp->touches[i] |= added;
            return;
        }
    }
    warp->touches = grown(state, warp->touches, warp->touch_count, sizeof *warp->touches);
    if (!state->is_out_of_memory) {
        warp->touches[warp->touch_count++] = added;
        event->touches++;
    }
}

static ww_trace_access access_of(const ww_trace_step *step, ww_access access)
{
    if (step->memory == WW_MEMORY_LOCAL) {
        return access == WW_ACCESS_LOAD ? WW_TRACE_LOCAL_LOAD : WW_TRACE_LOCAL_STORE;
    }
    if (step->memory != WW_MEMORY_GLOBAL || !step->addresses) {
        return step->on ? WW_TRACE_ON_SM : WW_TRACE_IDLE;
    }
    return access == WW_ACCESS_STORE                                     ? WW_TRACE_STORE
           : access == WW_ACCESS_ATOMIC || access == WW_ACCESS_REDUCTION ? WW_TRACE_ATOMIC
           : step->is_uncached                                           ? WW_TRACE_UNCACHED_LOAD
                                                                         : WW_TRACE_LOAD;
}

// Local memory interleaves the threads of a warp word by word.
static void add_touches(recorder *state, const ww_trace_step *step, int words,
                        ww_trace_event *event)
{
    ww_warp_trace *warp = &state->warps[step->warp];
    for (uint32_t left = step->on; left; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        const uint64_t address = step->addresses[lane];
        if (step->memory == WW_MEMORY_GLOBAL) {
            touch(state, warp, event, address / WW_LINE_BYTES,
                  (int)(address % WW_LINE_BYTES / WW_SECTOR_BYTES));
        }
        for (int word = 0; step->memory == WW_MEMORY_LOCAL && word < words; word++) {
            touch(state, warp, event, address / WW_WORD_BYTES + (uint64_t)word,
                  lane / LANES_PER_SECTOR);
        }
    }
}

// A store sends L2 no sector that the warp's last request stored to: see docs/internals/caches.md.
static void merge_stores(recorder *state, int index, const ww_trace_event *event)
{
    const ww_warp_trace *warp = &state->warps[index];
    const int count = event->access == WW_TRACE_STORE ? event->touches : 0;
    ww_touch whole[WW_LANES];
    for (int i = 0; i < count; i++) {
        ww_touch *own = &warp->touches[warp->touch_count - (size_t)(count - i)];
        whole[i] = *own;
        for (int j = 0; j < state->stored_count[index]; j++) {
            const ww_touch last = state->stored[index][j];
            *own &= (last ^ *own) <= WW_TOUCH_SECTORS ? ~(last & WW_TOUCH_SECTORS) : *own;
        }
    }
    memcpy(state->stored[index], whole, (size_t)count * sizeof *whole);
    state->stored_count[index] = count;
}

static bool record(const ww_trace_step *step, void *context)
{
    recorder *state = context;
    const ww_instruction *instruction = &state->listing->instructions[step->instruction];
    const ww_count kind = state->traces->instructions[step->instruction].kind;
    if (step->on && (kind == WW_BULK_COPIES || kind == WW_TEXTURES)) {
        state->refused = instruction;
    }
    ww_trace_event event = {step->instruction, (uint8_t)access_of(step, instruction->access),
                            (uint8_t)ww_min_int(step->wavefronts, UINT8_MAX), 0};
    if (event.access > WW_TRACE_ON_SM) {
        const int words =
            ww_min_int(ww_divide_up(instruction->access_bytes, WW_WORD_BYTES), MOST_WORDS);
        event.wavefronts = (uint8_t)ww_max_int(event.wavefronts, words);
        add_touches(state, step, words, &event);
        merge_stores(state, step->warp, &event);
    }
    ww_warp_trace *warp = &state->warps[step->warp];
    warp->events = grown(state, warp->events, warp->event_count, sizeof *warp->events);
    if (state->is_out_of_memory || state->refused) {
        return false;
    }
    warp->events[warp->event_count++] = event;
    state->traces->size += 1 + event.touches;
    // Warps take turns, and each must have had one.
    const bool is_cut = state->traces->size >= state->most_size &&
                        state->warps[state->traces->warps_per_block - 1].event_count > 0;
    state->traces->is_cut |= is_cut;
    return !is_cut;
}

static bool record_block(const ww_run_request *request, long long block, recorder *state,
                         ww_error *error)
{
    ww_traces *traces = state->traces;
    state->warps = &traces->warps[(size_t)traces->blocks++ * (size_t)traces->warps_per_block];
    memset(state->stored_count, 0, sizeof state->stored_count);
    if (!ww_trace_block(request, block, record, state, error)) {
        return false;
    }
    if (state->refused) {
        return ww_fail(error,
                       "the code has %s, and the simulator has no textures, bulk copies, warpgroup "
                       "instructions or barriers of part of a block",
                       state->refused->opcode);
    }
    return !state->is_out_of_memory || ww_fail(error, "out of memory");
}

bool ww_record_traces(const ww_run_request *request, const ww_sm_share *share, ww_traces *traces,
                      ww_error *error)
{
    const ww_listing *listing = request->listing;
    const int threads = (int)(request->block[0] * request->block[1] * request->block[2]);
    const long long most =
        share->count <= MOST_BLOCKS ? share->count : MOST_BLOCKS - MOST_BLOCKS % share->resident;
    *traces = (ww_traces){.instruction_count = listing->count,
                          .warps_per_block = ww_divide_up(threads, WW_LANES)};
    traces->instructions = calloc((size_t)listing->count, sizeof *traces->instructions);
    traces->warps = calloc((size_t)(most * traces->warps_per_block), sizeof *traces->warps);
    if (!traces->instructions || !traces->warps) {
        return ww_fail(error, "out of memory");
    }
    for (int i = 0; i < listing->count; i++) {
        describe(&listing->instructions[i], &traces->instructions[i]);
    }
    recorder state = {.listing = listing, .traces = traces};
    bool ok = true;
    while (ok && traces->blocks < most) {
        const double next_round = ww_min(share->resident, (double)(most - traces->blocks));
        if (traces->blocks > 0 && traces->blocks % share->resident == 0 &&
            traces->size * (1 + next_round / traces->blocks) > WW_TRACE_BUDGET) {
            break;
        }
        state.most_size = traces->size + (double)WW_TRACE_BUDGET / share->resident;
        ok = record_block(request, share->first + traces->blocks * share->stride, &state, error);
    }
    return ok;
}

void ww_traces_free(ww_traces *traces)
{
    for (int i = 0; i < traces->blocks * traces->warps_per_block; i++) {
        free(traces->warps[i].events);
        free(traces->warps[i].touches);
    }
    free(traces->warps);
    free(traces->instructions);
}
