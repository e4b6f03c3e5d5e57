#include "data/code/opcodes.h"
#include "tests/support/testing.h"

static double counted(const char *opcode, ww_count kind)
{
    double count[WW_COUNT_KINDS] = {0};
    ww_count_opcode(opcode, strlen(opcode), 1, count);
    return count[kind];
}

static void opcodes_go_to_their_pipes(void **state)
{
    static const struct {
        const char *opcode;
        ww_count kind;
    } cases[] = {{"ATOM.E.ADD", WW_GLOBAL_ATOMICS}, {"FFMA.FTZ", WW_FP32},
                 {"FSETP.GT.AND", WW_INTEGER},      {"IMAD.WIDE", WW_INTEGER_MULTIPLIES},
                 {"F2F.F64.F32", WW_FP64},          {"F2I.NTZ", WW_SPECIAL},
                 {"F2FP.PACK_AB", WW_INTEGER},      {"ULDC.64", WW_UNIFORM},
                 {"BAR.SYNC", WW_BARRIERS},         {"LDGSTS.E.128", WW_ASYNC_COPIES},
                 {"LDL.LU", WW_LOCAL_LOADS},        {"UTMALDG.2D", WW_BULK_COPIES},
                 {"WARPSYNC", WW_BRANCHES},         {"REDG.E.ADD", WW_GLOBAL_REDUCTIONS},
                 {"REDUX.SUM", WW_SHUFFLES}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        require(counted(cases[i].opcode, cases[i].kind) == 1, "%s", cases[i].opcode);
    }
    assert_near(counted("BAR.ARV", WW_BARRIERS), 0, 0);
    assert_near(counted("LDGDEPBARLONGER", WW_INTEGER), 1, 0);
}

static void wide_loads_fill_several_registers(void **state)
{
    assert_near(counted("LDG.E.LTC128B", WW_GLOBAL_LOAD_WORDS), 1, 0);
    assert_near(counted("LDG.E.LTC128B.128", WW_GLOBAL_LOAD_WORDS), 4, 0);
    assert_near(counted("LDS.64", WW_SHARED_LOAD_WORDS), 2, 0);
    assert_near(counted("LDSM.16.M88.4", WW_SHARED_LOAD_WORDS), 4, 0);
}

static void tensor_work_follows_shape_and_type(void **state)
{
    assert_near(counted("HMMA.16816.F16", WW_TENSOR_MACS), 16 * 8 * 16, 0);
    assert_near(counted("HMMA.16816.F16", WW_TENSOR_WIDE_MACS), 0, 0);
    assert_near(counted("HMMA.1688.F32.TF32", WW_TENSOR_WIDE_MACS), 2 * 16 * 8 * 8, 0);
    assert_near(counted("IMMA.16832.S8.S8.SAT", WW_TENSOR_MACS), 0.5 * 16 * 8 * 32, 0);
    assert_near(counted("IMMA.16864.S4.S4", WW_TENSOR_MACS), 0.25 * 16 * 8 * 64, 0);
    assert_near(counted("HGMMA.64x128x16.F32.BF16", WW_TENSOR_MACS), 0.25 * 64 * 128 * 16, 0);
    assert_near(counted("HGMMA.64x128x16.F32.BF16", WW_TENSOR_ASYNC), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(opcodes_go_to_their_pipes),
                                       cmocka_unit_test(wide_loads_fill_several_registers),
                                       cmocka_unit_test(tensor_work_follows_shape_and_type)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
