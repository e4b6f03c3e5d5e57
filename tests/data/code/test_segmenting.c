// Chains, loads in flight, segments and live registers, on listings worked out by hand.
#include <gsl/gsl_rng.h>
#include <stdio.h>

#include "data/code/counted_code.h"
#include "data/profiles/profile_copy.h"
#include "model/kernel/segments.h"
#include "tests/support/testing.h"

enum { WARPS = 64, MOST_INSTRUCTIONS = 256 };

// Instructions are parted by '|'. "N*" before one says how often a warp runs it and those after,
// and "@@N" is the address of the Nth. The result lasts until the next call.
static const ww_profile *profile_of(const char *program)
{
    static ww_profile profile;
    static ww_instruction instructions[MOST_INSTRUCTIONS];
    static char texts[MOST_INSTRUCTIONS][64];
    static double counted[MOST_INSTRUCTIONS][WW_COUNTER_KINDS];
    ww_listing listing = {.instructions = instructions};
    double runs = 1;
    for (const char *at = program; *at; at += *at == '|') {
        char *end = NULL;
        const double stated = strtod(at, &end);
        runs = *end == '*' ? stated : runs;
        at = *end == '*' ? end + 1 : at;
        const int index = listing.count++;
        const int length = (int)strcspn(at, "|");
        snprintf(texts[index], sizeof texts[index], "%.*s", length, at);
        at += length;
        char *target = strstr(texts[index], "@@");
        if (target) {
            sprintf(target, "0x%lx", WW_INSTRUCTION_BYTES * strtoul(target + 2, NULL, 10));
        }
        ww_instruction_decode(texts[index], &instructions[index]);
        instructions[index].address = (uint64_t)index * WW_INSTRUCTION_BYTES;
        for (int kind = 0; kind < WW_COUNTER_KINDS; kind++) {
            counted[index][kind] = kind == WW_EXECUTIONS ? runs * WARPS : WW_UNKNOWN;
        }
    }
    ww_listing_link(&listing);
    ww_profile_free(&profile);
    ww_profile_init(&profile);
    profile.launch.regs = 32;
    ww_error error;
    require(ww_profile_set_code(&profile, &listing, &(ww_counters){listing.count, counted}, NULL,
                                &error),
            "%s", error.message);
    return &profile;
}

static ww_chain chain_of(const char *program)
{
    return ww_whole_chain(&profile_of(program)->segments);
}

// The fourth starts three latencies in; then come its own issue slot and the exit's.
static void dependent_arithmetic_is_on_the_chain(void **state)
{
    ww_chain chain =
        chain_of("FMUL R0, R0, R9|FMUL R0, R0, R9|FMUL R0, R0, R9|FMUL R0, R0, R9|EXIT");
    assert_near(chain.share[WW_LINK_ALU], 3.0 / 5, 1e-9);
    assert_near(chain.share[WW_LINK_ISSUE], 2.0 / 5, 1e-9);
    chain = chain_of("FMUL R0, R0, R9|FMUL R2, R2, R9|FMUL R3, R3, R9|FMUL R4, R4, R9|EXIT");
    assert_near(chain.share[WW_LINK_ALU], 0, 1e-9);
    assert_near(chain.share[WW_LINK_ISSUE], 1, 1e-9);
}

// Each of ten trips waits for the one before, and its branch issues under that wait.
static void a_chain_is_carried_round_a_loop(void **state)
{
    const ww_chain chain = chain_of("MOV R0, RZ|10*FMUL R0, R0, R9|@P0 BRA @@1|1*EXIT");
    assert_near(chain.share[WW_LINK_ALU], 10.0 / 22, 1e-9);
    assert_near(chain.share[WW_LINK_ISSUE], 3.0 / 22, 1e-9);
}

static void each_pipe_has_its_own_link(void **state)
{
    const ww_chain chain = chain_of("LDS R0, [R8]|LDS R2, [R8+0x4]|MUFU.RCP R3, R2|FADD R4, R3, R0|"
                                    "DADD R6, R4, R4|DADD R6, R6, R6|EXIT");
    assert_near(chain.share[WW_LINK_SHARED], 0.5, 1e-9);
    assert_near(chain.share[WW_LINK_SPECIAL], 1, 1e-9);
    assert_near(chain.share[WW_LINK_FP64], 0.5, 1e-9);
}

static void loads_are_in_flight_until_one_is_used(void **state)
{
    static const struct {
        const char *program;
        double loads;
    } cases[] = {
        {"LDG.E R0, [R8.64]|LDG.E R2, [R8.64+0x80]|LDG.E R3, [R8.64+0x100]|FFMA R0, R0, R2, "
         "R3|EXIT",
         3},
        {"LDG.E.64 R2, [R2.64]|LDG.E.64 R2, [R2.64]|LDG.E R0, [R2.64]|FADD R0, R0, R0|EXIT", 1},
        // Two to a trip, round a loop.
        {"NOP|50*LDG.E R0, [R8.64]|LDG.E R2, [R8.64+0x80]|FFMA R3, R0, R2, R3|@P0 BRA @@1|1*EXIT",
         2},
        // The few warps that use a load early do not take the wait from the others.
        {"LDG.E R0, [R8.64]|@P0 BRA @@3|0.125*FADD R2, R0, R0|1*FADD R3, R0, R0|EXIT", 1 / 1.125},
        // A load that few warps make is waited for by those.
        {"NOP|@P0 BRA @@3|0.25*LDG.E R0, [R8.64]|1*FADD R3, R0, R0|EXIT", 1}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_near(chain_of(cases[i].program).loads_in_flight, cases[i].loads, 1e-9);
    }
}

// The load's own issue slot and three more come before its use.
static void work_before_the_use_covers_a_load(void **state)
{
    const ww_chain chain = chain_of("LDG.E R0, [R8.64]|FMUL R2, R2, R9|FMUL R3, R3, R9|"
                                    "FMUL R4, R4, R9|FADD R5, R0, R0|EXIT");
    assert_near(chain.covered_cycles, 4, 1e-6);
}

// A warp runs 1 + 8 x 7 + 2 instructions. The first barrier ends the start, eight fills and seven
// branches back; the second, eight products; the end, the last branch and the store.
static void barriers_part_a_tiled_loop(void **state)
{
    const ww_segments *segments =
        &profile_of("MOV R3, RZ|8*LDG.E R0, [R8.64]|STS [R7], R0|BAR.SYNC 0x0|LDS R2, [R6]|"
                    "FFMA R3, R2, R2, R3|BAR.SYNC 0x0|@P0 BRA @@1|1*STG.E [R8.64], R3|EXIT")
             ->segments;
    static const double instructions[] = {1 + 24 + 7, 24, 3};
    static const double repeats[] = {8, 8, 1};
    assert_int_equal(segments->count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(segments->of[i].share[WW_PART_INSTRUCTIONS], instructions[i] / 59, 1e-9);
        assert_near(segments->of[i].repeats, repeats[i], 1e-9);
        assert_near(segments->of[i].share[WW_PART_READS], i == 0, 1e-9);
        assert_near(segments->of[i].share[WW_PART_FP32], i == 1, 1e-9);
        assert_near(segments->of[i].share[WW_PART_WRITES], i == 2, 1e-9);
    }
    assert_near(segments->of[0].chain.loads_in_flight, 1, 1e-9);
}

static void what_crosses_a_barrier_is_in_no_one_segment(void **state)
{
    static const char *const programs[] = {
        "LDG.E R0, [R8.64]|BAR.SYNC 0x0|FADD R2, R0, R0|EXIT",
        "LDGSTS.E [R7][R8.64]|BAR.SYNC 0x0|FADD R2, R0, R0|EXIT"};
    for (size_t i = 0; i < WW_LENGTH(programs); i++) {
        assert_near(profile_of(programs[i])->segments.of[0].share[WW_PART_READS], 0.5, 1e-9);
    }
    // Barriers for some of the warps part nothing.
    assert_int_equal(profile_of("NOP|BAR.SYNC 0x1, 0x80|BAR.ARV 0x2, 0x100|EXIT")->segments.count,
                     1);
}

static void stretches_of_one_mix_are_joined(void **state)
{
    char program[2048] = "";
    for (int i = 0; i < 10; i++) {
        snprintf(program + strlen(program), sizeof program - strlen(program), "%s%s",
                 "LDG.E R0, [R8.64]|STS [R7], R0|BAR.SYNC 0x0|FMUL R2, R2, R9|BAR.SYNC 0x0|",
                 i == 9 ? "EXIT" : "");
    }
    const ww_segments *segments = &profile_of(program)->segments;
    double repeats = 0;
    assert_int_equal(segments->count, WW_MAX_SEGMENTS);
    for (const ww_segment *at = segments->of; at < segments->of + segments->count; at++) {
        assert_true(at->share[WW_PART_FP32] == 0 || at->share[WW_PART_READS] == 0);
        repeats += at->repeats;
    }
    assert_near(repeats, 21, 1e-9);
}

static void registers_live_from_a_write_to_its_last_use(void **state)
{
    // R2 and R3 stay live round the loop, and R0 lives through a write under a predicate.
    const ww_listing *listing =
        &profile_of("CS2R R2, SRZ|MOV R0, RZ|@P0 MOV R0, 0x1|4*LDG.E.128 R4, [R2.64]|"
                    "FFMA R0, R4, R7, R0|@P1 BRA @@3|1*STS [RZ], R0|EXIT")
             ->code->listing;
    static const int live[] = {2, 3, 3, 7, 5, 3, 1, 0};
    for (int at = 0; at < listing->count; at++) {
        assert_int_equal(listing->instructions[at].live_regs, live[at]);
    }
}

// Twelve instructions hold one register, and those after the barrier up to five.
static void phases_follow_the_live_registers(void **state)
{
    char program[2048] = "";
    for (int at = 0; at < 24; at++) {
        snprintf(program + strlen(program), sizeof program - strlen(program), "%s",
                 at < 11    ? "FMUL R0, R0, R0|"
                 : at == 11 ? "BAR.SYNC 0x0|"
                 : at == 12 ? "LDS.128 R4, [R0]|"
                 : at < 23  ? "HMMA.16816.F32 R4, R4, R4, R4|"
                            : "EXIT");
    }
    const ww_profile *profile = profile_of(program);
    assert_near(profile->segments.of[0].chain.live_regs, 1, 0);
    assert_near(profile->segments.of[1].chain.live_regs, 5, 0);
    assert_near(profile->hints.phases[0].time_share, 0.5, 1e-9);
    assert_int_equal(profile->hints.phases[0].regs, 32 - 4);
    assert_int_equal(profile->hints.phases[1].regs, 32);
}

// Counters need not agree with the control flow, as in a page that was edited.
static void any_counters_give_shares_that_add_up(void **state)
{
    static const char *const forms[] = {
        "LDG.E R%d, [R2.64]", "FFMA R%d, R0, R2, R3", "BAR.SYNC 0x%d", "@P0 BRA @@%d",
        "@P1 BRA @@%d",       "LDS R%d, [R4]",        "@P0 EXIT",      "CALL.REL.NOINC @@%d"};
    static const double runs[] = {0, 0.01, 0.4, 1, 1, 7, 1e3, 1e12};
    enum { LENGTH = 40 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    for (int round = 0; round < 300; round++) {
        char program[4096] = "NOP";
        for (int at = 1; at < LENGTH; at++) {
            const char *form = forms[gsl_rng_uniform_int(random, WW_LENGTH(forms))];
            const int head = (int)strcspn(form, "%");
            char number[8] = "";
            if (form[head]) {
                snprintf(number, sizeof number, "%lu", gsl_rng_uniform_int(random, LENGTH));
            }
            snprintf(program + strlen(program), sizeof program - strlen(program), "|%g*%.*s%s%s",
                     runs[gsl_rng_uniform_int(random, WW_LENGTH(runs))], head, form, number,
                     form[head] ? form + head + 2 : "");
        }
        const ww_segments *segments = &profile_of(program)->segments;
        for (int part = 0; part < WW_PART_COUNT; part++) {
            double sum = 0;
            for (int i = 0; i < segments->count; i++) {
                sum += segments->of[i].share[part];
            }
            require(fabs(sum - 1) < 1e-6, "part %d adds up to %g in %s", part, sum, program);
        }
        const ww_chain chain = ww_whole_chain(segments);
        require(chain.loads_in_flight > 0 && isfinite(chain.loads_in_flight + chain.covered_cycles),
                "%s", program);
    }
    gsl_rng_free(random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dependent_arithmetic_is_on_the_chain),
        cmocka_unit_test(a_chain_is_carried_round_a_loop),
        cmocka_unit_test(each_pipe_has_its_own_link),
        cmocka_unit_test(loads_are_in_flight_until_one_is_used),
        cmocka_unit_test(work_before_the_use_covers_a_load),
        cmocka_unit_test(barriers_part_a_tiled_loop),
        cmocka_unit_test(what_crosses_a_barrier_is_in_no_one_segment),
        cmocka_unit_test(stretches_of_one_mix_are_joined),
        cmocka_unit_test(registers_live_from_a_write_to_its_last_use),
        cmocka_unit_test(phases_follow_the_live_registers),
        cmocka_unit_test(any_counters_give_shares_that_add_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
