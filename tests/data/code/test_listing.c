// Operands, labels and source pages. The expected registers are worked out by hand.
#include <stdio.h>

#include "data/code/source_page.h"
#include "tests/support/testing.h"

static void spell(const int *numbers, int count, char *text)
{
    *text = '\0';
    for (int i = 0; i < count; i++) {
        const int n = numbers[i];
        const int first = n >= WW_FIRST_UNIFORM_PREDICATE ? WW_FIRST_UNIFORM_PREDICATE
                          : n >= WW_FIRST_PREDICATE       ? WW_FIRST_PREDICATE
                          : n >= WW_FIRST_UNIFORM         ? WW_FIRST_UNIFORM
                                                          : 0;
        const bool is_uniform = first == WW_FIRST_UNIFORM || first == WW_FIRST_UNIFORM_PREDICATE;
        text += sprintf(text, "%s%s%c%d", i ? " " : "", is_uniform ? "U" : "",
                        n >= WW_FIRST_PREDICATE ? 'P' : 'R', n - first);
    }
}

static void each_form_has_its_registers(void **state)
{
    static const char *const cases[][3] = {
        {"@!P0 IADD3 R5, P1, PT, -R2.reuse, UR4, RZ", "R5 P1", "P0 R2 UR4"},
        {"IADD3.X R7, ~R3, c[0x0][0x164], RZ, P0, !PT", "R7", "R3 P0"},
        {"IMAD.WIDE.U32 R2, R0, 0x4, R6", "R2 R3", "R0 R6 R7"},
        {"IMAD.HI.U32 R4, R5, R7, R4", "R4", "R5 R7 R4"},
        {"ISETP.GE.U32.AND.EX P0, PT, R7, UR5, P2, P0", "P0", "R7 UR5 P2 P0"},
        {"ISETP.GE.S64.AND P0, PT, R6, UR6, PT", "P0", "R6 R7 UR6 UR7"},
        {"PLOP3.LUT P0, PT, P1, P2, UP3, 0xf8, 0x8f", "P0", "P1 P2 UP3"},
        {"LOP3.LUT P2, RZ, R9, R2, RZ, 0xfc, !PT", "P2", "R9 R2"},
        {"SHF.L.U64.HI R5, R4, 0x2, R9", "R5", "R4 R9"},
        {"SEL R9, R1, R8, P0", "R9", "R1 R8 P0"},
        {"VOTE.ANY R4, PT, !P1", "R4", "P1"},
        {"VOTEU.ANY UP0, P0", "UP0", "P0"},
        {"SHFL.BFLY P1, R3, R21, 0x1, 0x1f", "P1 R3", "R21"},
        {"DFMA R10, R8, -|R16|, 1", "R10 R11", "R8 R9 R16 R17"},
        {"I2F.F64 R10, R21", "R10 R11", "R21"},
        {"F2I.S64.TRUNC R4, R9", "R4 R5", "R9"},
        {"F2F.F32.F64 R0, R2", "R0", "R2 R3"},
        {"CS2R R10, SRZ", "R10 R11", ""},
        {"R2P PR, R3, 0x5", "P0 P2", "R3"},
        {"P2R R26, PR, RZ, 0x8", "R26", "P3"},
        {"LDG.E.128 R4, desc[UR8][R2.64+0x10]", "R4 R5 R6 R7", "R2 R3"},
        {"LDG.E.SYS R2, [R25.U32+UR4]", "R2", "R25 UR4 UR5"},
        {"STG.E.64.SYS [R2], R6", "", "R2 R3 R6 R7"},
        {"LDSM.16.M88.2 R4, [R0+UR13]", "R4 R5", "R0 UR13"},
        {"LDC.64 R2, c[0x3][R8+0x10]", "R2 R3", "R8"},
        {"LDGSTS.E.BYPASS.128 P3, [R9+0x1800][R20.64+0x200]", "", "P3 R9 R20 R21"},
        {"ATOMS.CAST.SPIN P0, [R2], R4, R5", "P0", "R2 R4 R5"},
        {"HMMA.16816.F32 R0, R4, R8, RZ", "R0 R1 R2 R3", "R4 R5 R6 R7 R8 R9"},
        {"DMMA.884 R0, R4, R6, R0", "R0 R1 R2 R3", "R4 R5 R6 R7 R0 R1 R2 R3"},
        {"@P0 BRA P1, `(.L_x_4)", "", "P0 P1"},
    };
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_instruction instruction;
        int numbers[WW_MAX_USED_REGISTERS];
        char text[256];
        ww_instruction_decode(cases[i][0], &instruction);
        spell(numbers, ww_registers_written(&instruction, numbers), text);
        require(strcmp(text, cases[i][1]) == 0, "%s writes %s", cases[i][0], text);
        spell(numbers, ww_registers_read(&instruction, numbers), text);
        require(strcmp(text, cases[i][2]) == 0, "%s reads %s", cases[i][0], text);
    }
}

static void numbers_and_addresses_keep_their_parts(void **state)
{
    ww_instruction one;
    ww_instruction_decode("STS.128 [R23.X16+-0x100], R4", &one);
    assert_true(one.memory == WW_MEMORY_SHARED && one.access == WW_ACCESS_STORE);
    assert_true(one.access_bytes == 16 && one.operands[0].scale == 16);
    assert_true(one.operands[0].value == -256);
    ww_instruction_decode("HFMA2 R2, -R3.H1_H1, c[0x2][0x8], -INF , 0.5", &one);
    assert_string_equal(one.operands[1].name, "H1_H1");
    assert_true(one.operands[2].bank == 2 && one.operands[2].value == 8);
    assert_true(one.operands[3].real == -INFINITY && one.operands[4].real == 0.5);
}

static void labels_and_lines_are_followed(void **state)
{
    ww_listing listing;
    ww_error error;
    assert_true(ww_listing_parse("k:\n\t//## File \"a b.cu\", line 9\n"
                                 "  /*0000*/  NOP ;\n.L_x_1:\n"
                                 "\t//## File \"c.h\", line 3\n"
                                 "  /*0010*/  @P0 BRA `(.L_x_1) ;\n"
                                 "  /*0020*/  CALL.REL.NOINC `($k$f) ;\n"
                                 "  /*0030*/  CALL.ABS.NOINC `(vprintf) ;\n$k$f:\n"
                                 "  /*0040*/  RET.REL.NODEC R6 `(k) ;\n",
                                 &listing, &error));
    const ww_instruction *code = listing.instructions;
    assert_true(code[1].target == 1 && code[1].is_conditional && code[2].target == 4);
    assert_true(code[3].target == WW_UNSET && code[4].target == WW_UNSET);
    assert_true(code[0].line == 9 && code[2].line == 3);
    assert_string_equal(code[0].file, "a b.cu");
    assert_string_equal(code[1].text, "@P0 BRA `(.L_x_1)");
    ww_listing_free(&listing);
}

static void a_page_gives_each_launch_its_code_and_counters(void **state)
{
    const char *path =
        write_scratch("page.csv", "==WARNING== old report\n\"Kernel Name\",\"k(float *, int)\",\n"
                                  "\"Address\",\"Source\",\"inst_executed\",\"L2 Sectors Global\"\n"
                                  "\"0x7f00\",\"      LDG.E R2, [R2.64]\",\"1,024\",\"4096.0\"\n"
                                  "\"0x7f10\",\"@P0   BRA 0x7f00\",\"1,024\",\"-\"\n"
                                  "Kernel Name,old()\nAddress,Source\n0x10,???\n"
                                  ";Kernel Name;bare()\r\n;ADDRESS;source\r\n;0x10;EXIT\r\n");
    ww_source_page page;
    ww_error error;
    require(ww_source_page_read(path, &page, &error), "%s", error.message);
    assert_int_equal(page.count, 3);
    const ww_page_kernel *first = &page.kernels[0];
    assert_string_equal(first->name, "k(float *, int)");
    assert_int_equal(first->listing.instructions[1].target, 0);
    double count[WW_COUNT_KINDS] = {0};
    ww_counters_add_up(&first->listing, &first->counters, 0, 2, count);
    assert_true(count[WW_INSTRUCTIONS] == 2048 && count[WW_GLOBAL_LOAD_SECTORS] == 4096);
    assert_true(count[WW_GLOBAL_LOADS] == 1024 && !ww_known(count[WW_GLOBAL_TAG_LOOKUPS]));
    assert_int_equal(page.kernels[1].listing.count, 0);
    assert_string_equal(page.kernels[2].name, "bare()");
    assert_false(ww_known(ww_counters_sum(&page.kernels[2].counters, WW_EXECUTIONS)));
    ww_source_page_free(&page);
}

static void a_spoilt_page_is_refused_with_its_cause(void **state)
{
    static const char *const cases[][2] = {
        {"ID,Name\n1,k\n", "no source page"},
        {"Address,Source\n0x20,NOP\n0x10,EXIT\n", "page.csv:3: the address does not follow"},
        {"Address,Source\n0x20,\"MOV R1", "cut short"},
        {"Address,Source,inst_executed\n0x20,NOP,1.2E+07\n", "is rounded"},
        {"Address,Source\nint i;,NOP\n", "no address"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_source_page page;
        ww_error error;
        assert_false(ww_source_page_read(write_scratch("page.csv", cases[i][0]), &page, &error));
        assert_contains(error.message, cases[i][1]);
        ww_source_page_free(&page);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_has_its_registers),
        cmocka_unit_test(numbers_and_addresses_keep_their_parts),
        cmocka_unit_test(labels_and_lines_are_followed),
        cmocka_unit_test(a_page_gives_each_launch_its_code_and_counters),
        cmocka_unit_test(a_spoilt_page_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
