// Loops, weights, trip counts and phases, on disassemblies small enough to work out by hand.
#include <stdio.h>

#include "data/code/build/code.h"
#include "data/code/phases.h"
#include "tests/support/testing.h"

// Numbers the instructions, which are parted by '|'. "@@N" is the address of the Nth.
static void load_at(unsigned base, const char *program, ww_build build, ww_code *code)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "\t.headerflags @\"EF_CUDA_SM86\"\n  /*%04x*/  ", base);
    unsigned address = base;
    for (const char *at = program; *at; at++) {
        if (*at == '|') {
            fprintf(out, " ;\n  /*%04x*/  ", address += WW_INSTRUCTION_BYTES);
        } else if (strncmp(at, "@@", 2) == 0) {
            char *end = NULL;
            fprintf(out, "0x%lx", base + WW_INSTRUCTION_BYTES * strtol(at + 2, &end, 10));
            at = end - 1;
        } else {
            fputc(*at, out);
        }
    }
    fclose(out);
    ww_error error;
    require(ww_code_of(text, &build, code, &error), "%s", error.message);
    free(text);
}

static ww_tally executed_by(const char *program, double trips, int expected_loops)
{
    ww_code code;
    load_at(0x7f80, program, (ww_build){0}, &code);
    assert_int_equal(code.flow.loop_count, expected_loops);
    ww_code_set_trips(&code, trips);
    const ww_tally executed = ww_code_executed(&code);
    ww_code_free(&code);
    return executed;
}

static const char nest[] = "MOV R1, R2|BAR.SYNC 0x0|FFMA R0, R0, R0, R0|@P0 BRA @@2|@P1 BRA @@1|"
                           "STG.E [R2.64], R0|EXIT|BRA @@7|NOP";

static void nested_loops_multiply(void **state)
{
    const ww_tally executed = executed_by(nest, 10, 2);
    assert_near(executed.count[WW_BARRIERS], 10, 1e-9);
    assert_near(executed.count[WW_FP32], 100, 1e-9);
    assert_near(executed.count[WW_GLOBAL_STORES], 1, 1e-9);
    assert_near(executed.count[WW_INSTRUCTIONS], 1 + 10 + 200 + 10 + 2, 1e-9);
}

static void every_form_of_loop_exit_is_known(void **state)
{
    const char *const programs[] = {
        "FFMA R0|BRA.U !UP0, @@0|STG.E R0|EXIT",
        "FFMA R0|@P0 CALL.REL.NOINC @@3|BRA @@0|STG.E R0|EXIT",
        "@P0 BRA @@3|FFMA R0|BRA @@0|STG.E R0|EXIT",
        "FFMA R0|@P0 BRA @@3|@P1 BRA @@0|STG.E R0|EXIT",
    };
    for (size_t i = 0; i < WW_LENGTH(programs); i++) {
        const ww_tally executed = executed_by(programs[i], 7, 1);
        assert_near(executed.count[WW_FP32], 7, 1e-9);
        assert_near(executed.count[WW_GLOBAL_STORES], 1, 1e-9);
    }
}

static void a_loops_guard_is_seldom_taken_however_it_is_laid_out(void **state)
{
    const char *const programs[] = {"@P0 BRA @@3|FFMA R0|@P1 BRA @@1|EXIT",
                                    "@P0 BRA @@4|FFMA R0|@P1 CALL.REL.NOINC @@4|BRA @@1|EXIT",
                                    "@P0 BRA @@3|MOV R0, RZ|BRA @@5|FFMA R0|@P1 BRA @@3|EXIT"};
    for (size_t i = 0; i < WW_LENGTH(programs); i++) {
        assert_within_share(executed_by(programs[i], 100, 1).count[WW_FP32], 100, 0.06);
    }
}

static void a_jump_back_from_cold_code_is_no_loop(void **state)
{
    const ww_tally executed =
        executed_by("BRA.DIV UR4, @@3|FFMA R0|EXIT|MUFU.RCP R0, R0|BRA @@1", 50, 0);
    assert_near(executed.count[WW_FP32], 1, 1e-9);
    assert_true(executed.count[WW_SPECIAL] < 0.01);
}

static void a_function_runs_as_often_as_its_calls(void **state)
{
    const ww_tally executed = executed_by(
        "CALL.REL.NOINC @@4|CALL.REL.NOINC @@4|@P0 BRA @@1|EXIT|DFMA R0|RET.REL.NODEC R2 0x0", 5,
        1);
    assert_near(executed.count[WW_FP64], 1 + 5, 1e-9);
}

static void slow_paths_are_rare_and_alternatives_share(void **state)
{
    const char division[] = "@!P0 BRA @@3|MOV R4, 0x30|CALL.REL.NOINC @@4|EXIT|DFMA R0|RET R4";
    assert_true(executed_by(division, 1, 0).count[WW_FP64] < 0.01);
    const char sine[] = "FSETP.GE.AND P0, PT, R2, 105615, PT|@!P0 BRA @@3|STL [R1], R2|EXIT";
    assert_true(executed_by(sine, 1, 0).count[WW_LOCAL_STORES] < 0.01);
    assert_near(executed_by("@P0 BRA @@3|FFMA R0|BRA @@4|DFMA R0|EXIT", 1, 0).count[WW_FP64], 0.5,
                1e-9);
    const ww_tally table =
        executed_by("BRX R2 -0x10|FFMA R0|BRA @@5|DFMA R0|BRA @@5|STG.E R0|EXIT", 1, 0);
    assert_near(table.count[WW_FP32], 0.5, 1e-9);
    assert_near(table.count[WW_GLOBAL_STORES], 1, 1e-9);
}

static ww_tally target_of(double instructions, double barriers, double fp32)
{
    ww_tally target;
    for (int kind = 0; kind < WW_TALLY_KINDS; kind++) {
        target.count[kind] = WW_UNKNOWN;
    }
    target.count[WW_INSTRUCTIONS] = instructions;
    target.count[WW_BARRIERS] = barriers;
    target.count[WW_FP32] = fp32;
    return target;
}

static void a_spill_costs_as_its_loop_runs(void **state)
{
    ww_code profiled;
    load_at(0, nest, (ww_build){0}, &profiled);
    // 200 outer trips of 3 inner ones.
    const ww_tally target = target_of(3 + 2 * 200 + 2 * 600, 200, 600);
    assert_true(ww_code_fit_trips(&profiled, &target) < 0.01);

    // The second has its inner loop unrolled twice.
    const char *const capped[] = {
        "STL [R1], R2|BAR.SYNC 0x0|STL [R1], R2|LDL R2, [R1]|FFMA R0|@P0 BRA @@3|@P1 BRA @@1|"
        "STG.E R0|EXIT",
        "STL [R1], R2|BAR.SYNC 0x0|STL [R1], R2|LDL R2, [R1]|FFMA R0|FFMA R0|@P0 BRA @@3|"
        "@P1 BRA @@1|STG.E R0|EXIT"};
    for (int i = 0; i < 2; i++) {
        ww_code code;
        load_at(0, capped[i], (ww_build){.spill_store_bytes = 8, .spill_load_bytes = 4}, &code);
        ww_code_weigh_like(&code, &profiled, WW_SAME_SOURCE);
        const ww_tally executed = ww_code_executed(&code);
        assert_within_share(executed.count[WW_SPILL_STORES], 201, 0.01);
        assert_within_share(executed.count[WW_SPILL_LOADS], 600.0 / (i + 1), 0.01);
        ww_code_free(&code);
    }
    const ww_tally alien = target_of(1000, 900, 0);
    assert_true(ww_code_fit_trips(&profiled, &alien) > 0.3);
    ww_code_free(&profiled);
}

static void arrays_are_kept_apart_from_spills(void **state)
{
    const char program[] =
        "STL [R1+0x4], R2|STL [R1+0x40], R2|LDL R2, [R7]|LDL.LU R3, [R1+0x40]|EXIT";
    uint32_t marks[] = {0x10, 0x30};
    const struct {
        ww_build build;
        double loads, stores;
    } cases[] = {{{.spill_offsets = marks, .spill_count = 2}, 1, 1},
                 {{.spill_store_bytes = 0}, 0, 0},
                 {{.spill_store_bytes = 4, .spill_load_bytes = 4}, 2.0 / 3, 4.0 / 3},
                 {{.spill_store_bytes = WW_UNSET}, 1, 2}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_code code;
        load_at(0, program, cases[i].build, &code);
        const ww_tally executed = ww_code_executed(&code);
        assert_near(executed.count[WW_SPILL_LOADS], cases[i].loads, 1e-9);
        assert_near(executed.count[WW_SPILL_STORES], cases[i].stores, 1e-9);
        assert_true(code.has_arrays);
        ww_code_free(&code);
    }
}

// `live` has a letter for each of 40 instructions: a is 10 registers, b 12 and c 30.
static ww_hints phases_with(const char *live, int barrier_at, int diverges_at)
{
    char program[1024] = "";
    for (int at = 0; at < 40; at++) {
        const char *opcode = at == 39            ? "EXIT"
                             : at == barrier_at  ? "BAR.SYNC 0x0|"
                             : at == diverges_at ? "BSSY B0, 0x0|"
                                                 : "FFMA R0|";
        snprintf(program + strlen(program), sizeof program - strlen(program), "%s", opcode);
    }
    ww_code code;
    load_at(0, program, (ww_build){0}, &code);
    for (int at = 0; at < 40; at++) {
        code.listing.instructions[at].live_regs = live[at] == 'a' ? 10 : live[at] == 'b' ? 12 : 30;
    }
    ww_hints hints = {0};
    assert_true(ww_phases_of(&code.listing, &code.flow, code.runs,
                             &(ww_launch){.regs = 32, .smem_static_bytes = 512}, &hints));
    ww_code_free(&code);
    return hints;
}

static void phases_follow_the_papers_rule(void **state)
{
    // A change of 20% starts no phase, and one of 200% does.
    const char rise[] = "aaaaaaaaaabbbbbbbbbbbbbbbbbbbbcccccccccc";
    ww_hints hints = phases_with(rise, -1, -1);
    assert_int_equal(hints.phase_count, 2);
    assert_near(hints.phases[0].time_share, 0.75, 1e-9);
    assert_int_equal(hints.phases[0].regs, 14);
    assert_int_equal(hints.phases[1].regs, 32);
    assert_int_equal(phases_with(rise, 9, -1).phase_count, 3);
    assert_int_equal(phases_with(rise, -1, 5).phase_count, 1);
    // Within ten instructions of a phase's start, the rise belongs to it.
    hints = phases_with("aaaaacccccaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 9, -1);
    assert_int_equal(hints.phase_count, 2);
    assert_int_equal(hints.phases[0].regs, 32);
    assert_near(hints.phases[0].time_share, 0.25, 1e-9);
}

static void shared_memory_is_held_from_first_use_to_last(void **state)
{
    char program[1024] = "";
    for (int at = 0; at < 30; at++) {
        const char *opcode = at == 15 ? "LDS R0|" : at == 19 ? "@P0 BRA @@10|" : "FFMA R0|";
        snprintf(program + strlen(program), sizeof program - strlen(program), "%s%s", opcode,
                 at == 29 ? "EXIT" : "");
    }
    ww_code code;
    load_at(0, program, (ww_build){0}, &code);
    ww_code_set_trips(&code, 4);
    for (int at = 0; at < code.listing.count; at++) {
        code.listing.instructions[at].live_regs = 20;
    }
    ww_hints hints = {0};
    assert_true(ww_phases_of(&code.listing, &code.flow, code.runs,
                             &(ww_launch){.regs = 24, .smem_dynamic_bytes = 512}, &hints));
    assert_int_equal(hints.phase_count, 3);
    assert_int_equal(hints.phases[0].smem_bytes + hints.phases[2].smem_bytes, 0);
    assert_int_equal(hints.phases[1].smem_bytes, 512);
    assert_near(hints.phases[1].time_share, 40.0 / 61, 1e-9);
    ww_code_free(&code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_multiply),
        cmocka_unit_test(every_form_of_loop_exit_is_known),
        cmocka_unit_test(a_loops_guard_is_seldom_taken_however_it_is_laid_out),
        cmocka_unit_test(a_jump_back_from_cold_code_is_no_loop),
        cmocka_unit_test(a_function_runs_as_often_as_its_calls),
        cmocka_unit_test(slow_paths_are_rare_and_alternatives_share),
        cmocka_unit_test(a_spill_costs_as_its_loop_runs),
        cmocka_unit_test(arrays_are_kept_apart_from_spills),
        cmocka_unit_test(phases_follow_the_papers_rule),
        cmocka_unit_test(shared_memory_is_held_from_first_use_to_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
