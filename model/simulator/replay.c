#include "model/simulator/replay.h"

#include <limits.h>
#include <stdlib.h>

#include "model/simulator/state.h"

// Each scheduler has its own of these. The load/store unit is the SM's.
typedef enum pipe {
    PIPE_FP32,
    PIPE_MULTIPLY, // the lanes of the FP32 pipe that multiply integers
    PIPE_INTEGER,
    PIPE_FP64,
    PIPE_SPECIAL,
    PIPE_TENSOR,
    PIPE_ADDRESS, // indexed constants and special registers
    PIPE_LSU,
    PIPE_NONE,
    PIPE_COUNT
} pipe;

// Assumed: the load/store unit takes an instruction while it is less than this far behind.
static const double lsu_queue_cycles = 32;
enum { COPY_GROUPS = 64 }; // the most that a wait can leave under way

typedef struct cost {
    pipe pipes[2];
    double busy_cycles[2];
    double latency_cycles;
} cost;

typedef struct warp_state {
    const ww_trace_event *first, *next, *end;
    const ww_touch *touches;
    double phase_end;                     // as a share of its events
    long ready_cycle[WW_TRACE_REGISTERS]; // doubled, plus 1 for what comes from memory
    long copies_cycle;                    // when all its asynchronous copies are done
    long group_cycle[COPY_GROUPS];
    int groups;
} warp_state;

typedef struct replay {
    const ww_traces *traces;
    ww_sim_memory *memory;
    ww_warp_set wanting[PIPE_COUNT]; // for their next instruction
    double free_cycle[WW_SIM_MAX_SCHEDULERS][PIPE_COUNT];
    warp_state warps[WW_SIM_MAX_WARPS];
    cost costs[];
} replay;

static cost in_pipe(pipe taken, double busy_cycles, double latency_cycles)
{
    return (cost){{taken, PIPE_NONE}, {busy_cycles, 0}, latency_cycles};
}

static double tensor_rate(const ww_trace_instruction *instruction, const ww_gpu *gpu)
{
    const double rate = instruction->is_fp64_tensor   ? ww_fp64_tensor_rate(gpu)
                        : instruction->is_wide_tensor ? gpu->tensor_wide_macs_per_cycle
                                                      : 0;
    return rate > 0 ? rate : ww_max(gpu->tensor_macs_per_cycle, gpu->fp32_lanes);
}

static cost cost_of(const ww_trace_instruction *instruction, const ww_gpu *gpu)
{
    // Over the SM's lanes, this gives the cycles of one scheduler's.
    const double work = instruction->turns * gpu->warp_size * gpu->schedulers;
    const double alu = gpu->alu_latency_cycles;
    switch (instruction->kind) {
    case WW_FP32:
        return in_pipe(PIPE_FP32, work / gpu->fp32_lanes, alu);
    case WW_FP16:
        return in_pipe(PIPE_FP32, work / (gpu->fp16_lanes > 0 ? gpu->fp16_lanes : gpu->fp32_lanes),
                       alu);
    case WW_INTEGER_MULTIPLIES:
        return (cost){{PIPE_MULTIPLY, PIPE_FP32},
                      {work / ww_multiply_lanes(gpu), work / gpu->fp32_lanes},
                      alu};
    case WW_INTEGER:
        return in_pipe(PIPE_INTEGER, work / gpu->integer_lanes, alu);
    case WW_FP64:
        return in_pipe(PIPE_FP64, work / gpu->fp64_lanes, gpu->fp64_latency_cycles);
    case WW_SPECIAL:
        return in_pipe(PIPE_SPECIAL, work / gpu->special_lanes, gpu->special_latency_cycles);
    case WW_TENSOR:
        return in_pipe(PIPE_TENSOR,
                       instruction->turns * gpu->schedulers / tensor_rate(instruction, gpu),
                       gpu->tensor_latency_cycles);
    case WW_CONSTANT_LOADS:
        return in_pipe(PIPE_ADDRESS, gpu->schedulers, gpu->shuffle_latency_cycles);
    default:
        // In counts.def, all that is listed from shuffles on passes the load/store unit.
        return in_pipe(instruction->kind >= WW_SHUFFLES ? PIPE_LSU : PIPE_NONE, 0, alu);
    }
}

static void want_pipes(replay *run, int slot, const ww_trace_event *event, bool wants)
{
    for (int i = 0; i < 2; i++) {
        ww_warp_set *wanting = &run->wanting[run->costs[event->instruction].pipes[i]];
        *wanting = wants ? *wanting | ww_only(slot) : *wanting & ~ww_only(slot);
    }
}

static void start(ww_sim *sm, int slot)
{
    replay *run = sm->kernel->context;
    const ww_sim_block *block = &sm->blocks[sm->warps[slot].block];
    const int width = run->traces->warps_per_block;
    const ww_warp_trace *trace =
        &run->traces->warps[(block->arrival + 1) * width - block->unstarted];
    run->warps[slot] = (warp_state){.first = trace->events,
                                    .next = trace->events,
                                    .end = trace->events + trace->event_count,
                                    .touches = trace->touches,
                                    .phase_end = sm->kernel->phases[0].time_share};
    want_pipes(run, slot, trace->events, true);
}

static ww_warp_set able(ww_sim *sm, int scheduler, ww_warp_set ready)
{
    replay *run = sm->kernel->context;
    double *free_cycle = run->free_cycle[scheduler];
    free_cycle[PIPE_LSU] = run->memory->l1_cycle - lsu_queue_cycles;
    for (pipe taken = 0; taken < PIPE_NONE; taken++) {
        if ((ready & run->wanting[taken]) && (long)free_cycle[taken] > sm->now) {
            ready &= ~run->wanting[taken];
            sm->retry_cycle = (long)ww_min((double)sm->retry_cycle, free_cycle[taken]);
        }
    }
    return ready;
}

// Gives when its result is ready, in the scoreboard's form.
static long execute(ww_sim *sm, int slot, const ww_trace_event *event)
{
    replay *run = sm->kernel->context;
    const cost *own = &run->costs[event->instruction];
    const int scheduler = slot % sm->machine->schedulers;
    const double now = (double)sm->now;
    if (own->pipes[0] != PIPE_LSU) {
        for (int i = 0; i < 2; i++) {
            double *free_cycle = &run->free_cycle[scheduler][own->pipes[i]];
            *free_cycle = ww_max(*free_cycle, now) + own->busy_cycles[i];
        }
        return 2 * (long)(now + ww_max(own->latency_cycles, own->busy_cycles[0]));
    }
    warp_state *warp = &run->warps[slot];
    const double done = ww_sim_access(run->memory, event, warp->touches, slot, now);
    warp->touches += event->touches;
    sm->memory_free_cycle = ww_max(sm->memory_free_cycle, ww_sim_drained_cycle(run->memory));
    sm->first_scheduler = (scheduler + 1) % sm->machine->schedulers;
    return event->access == WW_TRACE_IDLE ? 0 : 2 * (long)done + (event->touches > 0);
}

static long later(long a, long b)
{
    return a > b ? a : b;
}

// When the warp's next instruction has its operands, and its results' registers to itself.
static long operands_ready(const replay *run, const warp_state *warp)
{
    const ww_trace_instruction *next = &run->traces->instructions[warp->next->instruction];
    long ready = 0;
    for (int i = 0; i < next->used; i++) {
        const long cycle = warp->ready_cycle[next->registers[i]];
        ready = i >= next->written || cycle % 2 ? later(ready, cycle) : ready;
    }
    const int group = warp->groups - 1 - next->copies_left;
    return next->copies_left != WW_UNSET && group >= 0
               ? later(ready, warp->group_cycle[group % COPY_GROUPS])
               : ready;
}

static bool ends_phase(const ww_sim *sm, int slot, warp_state *warp)
{
    const int next = sm->warps[slot].phase + 1;
    if (next >= sm->kernel->phase_count ||
        (double)(warp->next - warp->first) < warp->phase_end * (double)(warp->end - warp->first)) {
        return false;
    }
    warp->phase_end += sm->kernel->phases[next].time_share;
    return true;
}

static void go_on(ww_sim *sm, int slot, const ww_trace_event *issued, long swap_cycles)
{
    replay *run = sm->kernel->context;
    warp_state *warp = &run->warps[slot];
    const ww_count kind = run->traces->instructions[issued->instruction].kind;
    want_pipes(run, slot, warp->next, true);
    if (warp->next->instruction != issued->instruction + 1) {
        ww_sim_flush(sm, slot);
    }
    const long ready = operands_ready(run, warp);
    const long branch_cycles =
        kind == WW_BRANCHES ? (long)run->memory->gpu->fitted.branch_cycles : 0;
    long wait_cycles = later(ready / 2 - sm->now, branch_cycles) - 1;
    wait_cycles = swap_cycles + (wait_cycles > 0 ? wait_cycles + ww_sim_table_cycles(sm) : 0);
    sm->on_memory |= ready % 2 && ready / 2 > sm->now + 1 ? ww_only(slot) : 0;
    if (kind == WW_BARRIERS && issued->access != WW_TRACE_IDLE) {
        ww_sim_reach_barrier(sm, slot, wait_cycles);
    } else if (ends_phase(sm, slot, warp)) {
        ww_sim_end_phase(sm, slot, wait_cycles);
    } else if (wait_cycles > 0) {
        ww_sim_sleep(sm, slot, 1 + wait_cycles);
    }
}

static void issue(ww_sim *sm, int slot, long swap_cycles)
{
    replay *run = sm->kernel->context;
    warp_state *warp = &run->warps[slot];
    const ww_trace_event *event = warp->next++;
    const ww_trace_instruction *instruction = &run->traces->instructions[event->instruction];
    want_pipes(run, slot, event, false);
    const long ready = execute(sm, slot, event);
    for (int i = 0; i < instruction->written; i++) {
        warp->ready_cycle[instruction->registers[i]] = ready;
    }
    if (instruction->kind == WW_ASYNC_COPIES) {
        warp->copies_cycle = later(warp->copies_cycle, ready);
    } else if (instruction->commits_copies) {
        warp->group_cycle[warp->groups++ % COPY_GROUPS] = warp->copies_cycle;
    }
    if (warp->next == warp->end) {
        ww_sim_exit(sm, slot);
    } else {
        go_on(sm, slot, event, swap_cycles);
    }
}

bool ww_sim_replay(const ww_sim_machine *machine, ww_sim_kernel kernel, const ww_traces *traces,
                   ww_sim_memory *memory, ww_sim_result *result)
{
    static const ww_sim_program program = {start, issue, able};
    replay *run = calloc(1, sizeof *run + (size_t)traces->instruction_count * sizeof(cost));
    if (!run) {
        return false;
    }
    run->traces = traces;
    run->memory = memory;
    for (int i = 0; i < traces->instruction_count; i++) {
        run->costs[i] = cost_of(&traces->instructions[i], memory->gpu);
    }
    kernel.program = &program;
    kernel.context = run;
    *result = ww_sim_run(machine, &kernel, 1);
    result->cycles = ww_max(result->cycles, ww_sim_drained_cycle(memory));
    free(run);
    return true;
}
