// predict --method simulate, and the equations held to it. The listings are written by hand.
#include <stdio.h>

#include "model/simulator/trace.h"
#include "tests/support/testing.h"

// R0 is the thread, R2 its place in the grid, R4 the address of its word of the first buffer, and
// R9 counts trips.
#define START                                                                                      \
    "S2R R0, SR_TID.X;S2R R2, SR_CTAID.X;MOV R9, RZ;IMAD R2, R2, c[0x0][0x0], R0;IMAD.WIDE R4, "   \
    "R2, 0x4, c[0x0][0x160];"
// To the first instruction after those, or the second.
#define AGAIN(trips, head)                                                                         \
    "IADD3 R9, R9, 0x1, RZ;ISETP.LT.AND P0, PT, R9, " trips ", PT;@P0 BRA " head ";"
#define STORE "IMAD.WIDE R6, R2, 0x4, c[0x0][0x168];STG.E [R6.64], R10;EXIT"
#define FOUR(code) code code code code

typedef struct kernel {
    const char *name, *code, *grid, *block;
} kernel;

static const kernel copy = {"copy", START "LDG.E R10, [R4.64];" STORE, "32768", "256"};
static const kernel polynomial = {
    "polynomial", START FOUR(FOUR("FFMA R10, R10, R11, R12;")) AGAIN("0x20", "0x50") STORE, "1728",
    "256"};
// A tile goes through shared memory, with two-way conflicts.
static const kernel tiles = {
    "tiles",
    START "LDG.E R11, [R4.64];STS [R0.X4], R11;BAR.SYNC 0x0;" FOUR(
        "LDS R12, [R0.X8];LDS R13, [R0.X8+0x4];FFMA R10, R12, R13, R10;") "BAR.SYNC 0x0;IADD3 R4, "
                                                                          "R4, 0x200000, "
                                                                          "RZ;" AGAIN("0x10",
                                                                                      "0x50") STORE,
    "1728", "256"};
// Each thread sums its own row of 2 KiB, and so needs one line to stay in L1: 4 KiB for each warp.
static const kernel rows = {"rows",
                            START "IMAD.WIDE R4, R2, 0x800, c[0x0][0x160];LDG.E R11, [R4.64];FADD "
                                  "R10, R10, R11;IADD3 R4, R4, 0x4, RZ;" AGAIN("0x40", "0x60")
                                      STORE,
                            "864", "256"};

static const char *listing_of(const kernel *one)
{
    char text[8192] = "Address,Source\n";
    size_t used = strlen(text);
    int address = 0;
    for (const char *code = one->code; *code; address += 16) {
        const size_t length = strcspn(code, ";");
        used += (size_t)snprintf(text + used, sizeof text - used, "0x%x,\"%.*s\"\n", address,
                                 (int)length, code);
        code += length + (code[length] == ';');
    }
    return write_scratch("kernel.csv", text);
}

#define PREDICT(one, gpu)                                                                          \
    "predict", "--source", listing_of(one), "--gpu", gpu, "--grid", (one)->grid, "--block",        \
        (one)->block, "--regs", "32", "--smem", "2048", "--args", "buf:512MiB,buf:32MiB",          \
        "--method", "simulate"

typedef struct answer {
    double time_us, hit_share;
} answer;

typedef struct both {
    answer equations, simulator;
    double blocks, sm_blocks, instructions;
} both;

static answer answer_in(const json_t *object)
{
    return (answer){number_at(object, "time_us"),
                    json_number_value(json_object_get(object, "l1_load_hit_share"))};
}

static both predicted(const kernel *one, const char *gpu, const char *setting)
{
    json_t *document = warpwise_json(PREDICT(one, gpu), "--set", setting, "--json");
    const json_t *point = json_array_get(document, 0);
    const json_t *simulation = json_object_get(point, "simulation");
    const both found = {answer_in(point), answer_in(simulation), number_at(simulation, "blocks"),
                        number_at(simulation, "sm_blocks"), number_at(simulation, "instructions")};
    json_decref(document);
    printf("%-11s%-5s%-26s %8.1f us, %3.0f%% hits; simulated %8.1f us, %3.0f%%\n", one->name, gpu,
           setting, found.equations.time_us, 100 * found.equations.hit_share,
           found.simulator.time_us, 100 * found.simulator.hit_share);
    return found;
}

static void the_equations_agree_with_the_simulator(void **state)
{
    const kernel *const kernels[] = {&copy, &polynomial, &tiles};
    const char *const settings[] = {"scheduler=native", "scheduler=two-level",
                                    "gpu.max_blocks_per_sm=2", "allocation=zorua"};
    for (size_t k = 0; k < WW_LENGTH(kernels); k++) {
        for (size_t s = 0; s < WW_LENGTH(settings); s++) {
            const both found = predicted(kernels[k], "a100", settings[s]);
            assert_within_share(found.equations.time_us, found.simulator.time_us, 0.1);
        }
    }
}

// 32 warps need 128 KiB, and a T4's L1 has 64 KiB; 8 warps need 32. One load in eight opens a
// sector.
static void hits_follow_throttling_and_the_scheduler_in_both(void **state)
{
    const both throttled = predicted(&rows, "t4", "gpu.max_blocks_per_sm=1");
    assert_near(throttled.simulator.hit_share, 7.0 / 8, 0.02);
    assert_near(throttled.equations.hit_share, 7.0 / 8, 0.1);
    const both in_turn = predicted(&rows, "t4", "scheduler=lrr");
    assert_true(in_turn.simulator.hit_share < 0.2 && in_turn.equations.hit_share < 0.2);
    const both greedy = predicted(&rows, "t4", "scheduler=gto");
    assert_true(greedy.simulator.hit_share > in_turn.simulator.hit_share + 0.2);
    assert_true(greedy.equations.hit_share > in_turn.equations.hit_share + 0.2);
}

// Each thread stores four words in a row, one at a time. Unmerged, they would send L2 four times
// the sectors.
static void stores_to_one_sector_go_to_l2_once(void **state)
{
    const kernel words = {"words",
                          START "IMAD.WIDE R4, R2, 0x10, c[0x0][0x160];STG.E [R4.64], R2;STG.E "
                                "[R4.64+0x4], R2;STG.E [R4.64+0x8], R2;STG.E [R4.64+0xc], R2;EXIT",
                          "32768", "256"};
    const kernel vector = {"vector",
                           START "IMAD.WIDE R4, R2, 0x10, c[0x0][0x160];STG.E.128 [R4.64], R8;EXIT",
                           "32768", "256"};
    assert_within_share(predicted(&words, "a100", "scheduler=gto").simulator.time_us,
                        predicted(&vector, "a100", "scheduler=gto").simulator.time_us, 0.05);
}

static void the_report_says_how_much_was_simulated(void **state)
{
    const both part = predicted(&copy, "a100", "scheduler=gto");
    assert_near(part.sm_blocks, 304, 0); // 32768 over 108 SMs
    assert_true(part.blocks < part.sm_blocks);
    assert_near(part.instructions, part.blocks * 8 * 9, 0);
    const kernel endless = {
        "endless", START "FFMA R10, R10, R11, R12;" AGAIN("0x1000000", "0x50") STORE, "108", "128"};
    const char *text = run_warpwise(PREDICT(&endless, "a100"))->output;
    assert_contains(text, "equations   simulator");
    assert_contains(text, "extrapolated");
    const both cut = predicted(&endless, "a100", "scheduler=native");
    assert_true(cut.instructions <= WW_TRACE_BUDGET);
    assert_within_share(cut.simulator.time_us, cut.equations.time_us, 0.2);
}

static void refused(const ww_process_result *result, int status, const char *cause)
{
    assert_int_equal(result->status, status);
    assert_contains(result->errors, cause);
}

static void what_cannot_be_simulated_says_why(void **state)
{
    refused(run_warpwise("predict", "data/examples/scan.ini", "--method", "simulate"), 2,
            "takes --args");
    refused(run_warpwise("predict", "data/examples/scan.ini", "--method", "guess"), 2,
            "equations or simulate");
    refused(run_warpwise(PREDICT(&copy, "a100"), "--set", "work=2"), 1, "'work' has no trace");
    refused(run_warpwise(PREDICT(&copy, "a100"), "--set", "execution=throttle"), 1, "to throttle");
    refused(run_warpwise(PREDICT(&copy, "a100"), "--set", "gpu.max_warps_per_sm=96"), 1,
            "at most 64 warps");
    const kernel halves = {"halves", START "BAR.SYNC 0x1, 0x80;" STORE, "108", "128"};
    refused(run_warpwise(PREDICT(&halves, "a100")), 1, "the code has BAR.SYNC");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_equations_agree_with_the_simulator),
        cmocka_unit_test(hits_follow_throttling_and_the_scheduler_in_both),
        cmocka_unit_test(stores_to_one_sector_go_to_l2_once),
        cmocka_unit_test(the_report_says_how_much_was_simulated),
        cmocka_unit_test(what_cannot_be_simulated_says_why)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
