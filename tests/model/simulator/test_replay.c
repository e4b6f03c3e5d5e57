// Traces and machines made by hand, with times derived by hand.
#include "model/simulator/replay.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

enum { ADD, FREE_ADD, LOAD, USE, BARRIER, DIVIDE, COPY, COMMIT, WAIT, END, MOST_EVENTS = 256 };
enum { ALU = 4, L1 = 30, L2 = 200, DRAM = 300, PORT = 4, BARRIER_CYCLES = 20, L1_BYTES = 2048 };

// Each is of that kind, and writes its first register where it has several.
#define INSTRUCTION(of, count, ...)                                                                \
    {                                                                                              \
        of, 1, .copies_left = WW_UNSET, .written = (count) > 1, .used = (count), .registers = {    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
static ww_trace_instruction instructions[] = {
    [ADD] = INSTRUCTION(WW_FP32, 2, 1, 1),
    [FREE_ADD] = INSTRUCTION(WW_FP32, 2, 2, 3),
    [LOAD] = INSTRUCTION(WW_GLOBAL_LOADS, 2, 4, 3),
    [USE] = INSTRUCTION(WW_INSTRUCTIONS, 1, 4),
    [BARRIER] = INSTRUCTION(WW_BARRIERS, 0, 0),
    [DIVIDE] = INSTRUCTION(WW_SPECIAL, 2, 2, 3),
    [COPY] = INSTRUCTION(WW_ASYNC_COPIES, 0, 0),
    [COMMIT] = {WW_INSTRUCTIONS, .commits_copies = true, .copies_left = WW_UNSET},
    [WAIT] = {WW_INSTRUCTIONS, .copies_left = 0},
    [END] = INSTRUCTION(WW_INSTRUCTIONS, 0, 0)};

static ww_gpu gpu;
static ww_sim_machine machine;
static ww_sim_neighbours neighbours;
static int miss_registers;
static ww_trace_event events[2][MOST_EVENTS];
static ww_touch touches[2][MOST_EVENTS];
static ww_warp_trace warps[2];
static double missed_sectors;

static int set_up(void **state)
{
    gpu = gpu_named("v100");
    gpu.clock_mhz = 1000;
    gpu.alu_latency_cycles = ALU;
    gpu.l1_latency_cycles = L1;
    gpu.l2_latency_cycles = L2;
    gpu.dram_extra_latency_ns = DRAM;
    gpu.sm_l2_bytes_per_cycle = (double)WW_LINE_BYTES / PORT;
    gpu.dram_gb_per_s = WW_LINE_BYTES;
    gpu.dram_efficiency = 1;
    machine = (ww_sim_machine){.schedulers = gpu.schedulers,
                               .barrier_cycles = BARRIER_CYCLES,
                               .warp_slots = 2,
                               .block_slots = 1};
    neighbours = (ww_sim_neighbours){.busy_sms = 1};
    miss_registers = WW_SIM_MISS_REGISTERS;
    for (int i = 0; i < 2; i++) {
        warps[i] = (ww_warp_trace){0, events[i], 0, touches[i]};
    }
    return 0;
}

static void run_times(int warp, int instruction, int times)
{
    for (int i = 0; i < times; i++) {
        events[warp][warps[warp].event_count++] =
            (ww_trace_event){instruction, WW_TRACE_ON_SM, 0, 0};
    }
}

// One instruction of the first warp, for that many whole lines.
static void read_lines(int instruction, int first, int count)
{
    events[0][warps->event_count++] =
        (ww_trace_event){instruction, WW_TRACE_LOAD, 1, (uint16_t)count};
    for (int i = 0; i < count; i++) {
        touches[0][warps->touch_count++] =
            (ww_touch)(1 + first + i) << WW_TOUCH_SECTOR_BITS | WW_TOUCH_SECTORS;
    }
}

// From the first instruction's issue to the last one's.
static double cycles_of(int warp_count)
{
    const ww_traces traces = {
        WW_LENGTH(instructions), instructions, 1, warp_count, warps, false, 0};
    const ww_sim_kernel kernel = {.blocks = 1, .warps_per_block = warp_count, .phase_count = 1};
    ww_sim_memory memory;
    ww_sim_result result = {0};
    assert_true(ww_sim_memory_start(&memory, &gpu, L1_BYTES, &neighbours));
    memory.miss_registers = miss_registers;
    assert_true(ww_sim_replay(&machine, kernel, &traces, &memory, &result));
    missed_sectors = memory.miss_sectors;
    ww_sim_memory_free(&memory);
    return result.cycles - 2;
}

static void a_chain_pays_its_latency_and_other_work_its_pipe(void **state)
{
    run_times(0, ADD, 11);
    assert_near(cycles_of(1), 10 * ALU, 0);
    set_up(state);
    run_times(0, FREE_ADD, 11);
    assert_near(cycles_of(1), 10 * 2, 0); // 16 lanes a scheduler
    set_up(state);
    run_times(0, DIVIDE, 11);
    assert_near(cycles_of(1), 10 * 8, 0); // 4 lanes
}

static void a_load_waits_for_the_level_that_has_its_line(void **state)
{
    read_lines(LOAD, 0, 1);
    run_times(0, USE, 1);
    assert_near(cycles_of(1), PORT + L2, 0);
    read_lines(LOAD, 0, 1);
    run_times(0, USE, 1);
    assert_near(cycles_of(1), PORT + L2 + 1 + L1, 0);
    assert_near(missed_sectors, 4, 0);
    neighbours.first_miss_chance = 1;
    assert_near(cycles_of(1), 1 + DRAM + L2 + 1 + L1, 0);
}

// L1 is one set of 16 lines.
static void the_least_recently_used_line_goes(void **state)
{
    read_lines(LOAD, 0, 16);
    read_lines(LOAD, 0, 16);
    cycles_of(1);
    assert_near(missed_sectors, 16 * 4, 0);
    set_up(state);
    read_lines(LOAD, 0, 17);
    read_lines(LOAD, 0, 17);
    cycles_of(1);
    assert_near(missed_sectors, 2 * 17 * 4, 0);
}

static void misses_overlap_as_far_as_there_are_registers(void **state)
{
    read_lines(LOAD, 0, 8);
    run_times(0, USE, 1);
    assert_near(cycles_of(1), 8 * PORT + L2, 0);
    miss_registers = 1;
    assert_near(cycles_of(1), 8 * (PORT + L2), 0);
}

static void a_copy_holds_its_warp_only_at_the_wait(void **state)
{
    read_lines(COPY, 0, 1);
    run_times(0, COMMIT, 1);
    run_times(0, ADD, 20);
    run_times(0, WAIT, 1);
    assert_near(cycles_of(1), PORT + L2, 0);
}

static void a_warp_that_exits_lets_the_barrier_go(void **state)
{
    run_times(0, BARRIER, 1);
    run_times(0, END, 1);
    run_times(1, ADD, 11);
    assert_near(cycles_of(2), 10 * ALU + 1 + BARRIER_CYCLES, 0);
}

// Every one of these is a jump, so each costs a fetch and a decode.
static void a_jump_empties_the_buffer(void **state)
{
    run_times(0, END, 11);
    assert_near(cycles_of(1), 10, 0);
    machine.fetch_ports = 1;
    assert_near(cycles_of(1), 1 + 10 * 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_chain_pays_its_latency_and_other_work_its_pipe, set_up),
        cmocka_unit_test_setup(a_load_waits_for_the_level_that_has_its_line, set_up),
        cmocka_unit_test_setup(the_least_recently_used_line_goes, set_up),
        cmocka_unit_test_setup(misses_overlap_as_far_as_there_are_registers, set_up),
        cmocka_unit_test_setup(a_copy_holds_its_warp_only_at_the_wait, set_up),
        cmocka_unit_test_setup(a_warp_that_exits_lets_the_barrier_go, set_up),
        cmocka_unit_test_setup(a_jump_empties_the_buffer, set_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
