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

static void each_family_has_its_own_shapes(void **state)
{
    // On the A100 one FP64 multiply-add takes as long as 16 in FP16: 19.5 TFLOP/s against 312.
    assert_near(counted("DMMA.8x8x4", WW_TENSOR_MACS), 16 * 8 * 8 * 4, 0);
    assert_near(counted("DMMA.884", WW_TENSOR_FP64_MACS), 16 * 8 * 8 * 4, 0);
    assert_near(counted("DMMA.16x8x16", WW_TENSOR_MACS), 16 * 16 * 8 * 16, 0);
    // tcgen05 reads 32 bytes of K at any type, so each takes as long. Two SMs do twice the work.
    assert_near(counted("UTCHMMA", WW_TENSOR_MACS), 128 * 256 * 16, 0);
    assert_near(counted("UTCQMMA", WW_TENSOR_MACS), 0.5 * 128 * 256 * 32, 0);
    assert_near(counted("UTCOMMA.4X", WW_TENSOR_MACS), 0.25 * 128 * 256 * 64, 0);
    assert_near(counted("UTCHMMA.2CTA", WW_TENSOR_MACS), 256 * 256 * 16, 0);
    // The RTX 5090's counters give FP4 four times the peak of FP16, although it sums in FP32.
    assert_near(counted("OMMA.SF.16864.F32.E2M1.E2M1.UE4M3.4X", WW_TENSOR_MACS), 0.25 * 16 * 8 * 64,
                0);
    assert_near(counted("OMMA.SF.16864.F32.E2M1.E2M1.UE4M3.4X", WW_TENSOR_WIDE_MACS), 0, 0);
}

static void a_guess_is_reported(void **state)
{
    assert_near(counted("FUTURE.X", WW_UNKNOWN_OPCODES), 1, 0);
    assert_near(counted("HGMMA", WW_UNKNOWN_OPCODES), 1, 0); // it has lost its shape
    assert_near(counted("HMMA.16816.F32", WW_UNKNOWN_OPCODES), 0, 0);
}

// The instruction sets of Turing to Blackwell in the manual of the CUDA binary utilities, but for
// the matrix instructions, which are above.
static void every_documented_opcode_is_known(void **state)
{
    char names[] =
        "FADD FADD2 FADD32I FCHK FFMA FFMA32I FFMA2 FHADD FHFMA FMNMX FMNMX3 FMUL FMUL2 FMUL32I "
        "FSEL FSET FSETP FSWZADD MUFU HADD2 HADD2_32I HFMA2 HFMA2_32I HMNMX2 HMUL2 HMUL2_32I HSET2 "
        "HSETP2 DADD DFMA DMUL DSETP BMSK BREV FLO IABS IADD IADD3 IADD32I IDP IDP4A IMAD IMNMX "
        "IMUL IMUL32I ISCADD ISCADD32I ISETP LEA LOP LOP3 LOP32I POPC SHF SHL SHR VABSDIFF "
        "VABSDIFF4 VHMNMX VIADD VIADDMNMX VIMNMX VIMNMX3 F2F F2I I2F I2I I2IP I2FP F2IP FRND MOV "
        "MOV32I MOVM PRMT SEL SGXT SHFL PLOP3 PSETP P2R R2P FENCE LD LDC LDG LDGDEPBAR LDGMC "
        "LDGSTS LDL LDS LDSM STSM ST STG STL STS STAS SYNCS MATCH QSPC ATOM ATOMS ATOMG RED REDG "
        "REDAS CCTL CCTLL CCTLT ERRBAR MEMBAR CREDUX CS2UR LDCU R2UR REDUX S2UR UBMSK UBREV "
        "UCGABAR_ARV UCGABAR_WAIT UCLEA UFADD UF2F UF2FP UF2I UF2IP UFFMA UFLO UFMNMX UFMUL UFRND "
        "UFSEL UFSET UFSETP UI2F UI2FP UI2I UI2IP UIABS UIMNMX UIADD3 UIMAD UISETP ULDC ULEA ULEPC "
        "ULOP ULOP3 ULOP32I UMOV UP2UR UPLOP3 UPOPC UPRMT UPSETP UR2UP USEL USETMAXREG USGXT USHF "
        "USHL USHR UGETNEXTWORKID UMEMSETS UREDGR USTGR UVIADD UVIMNMX UVIRTCOUNT VOTEU WARPGROUP "
        "WARPGROUPSET UBLKCP UBLKPF UBLKRED UTMACCTL UTMACMDFLUSH UTMALDG UTMAPF UTMAREDG UTMASTG "
        "LDT LDTM STT STTM UTCATOMSWS UTCBAR UTCCP UTCSHIFT TEX TLD TLD4 TMML TXD TXQ SUATOM SULD "
        "SURED SUST ACQBULK ACQSHMINIT BMOV BPT BRA BREAK BRX BRXU BSSY BSYNC CALL CGAERRBAR ELECT "
        "ENDCOLLECTIVE EXIT JMP JMX JMXU KILL NANOSLEEP PREEXIT RET RPCMOV RTT WARPSYNC YIELD B2R "
        "BAR CS2R DEPBAR GETLMEMBASE LEPC NOP PMTRIG R2B S2R SETCTAID SETLMEMBASE VOTE";
    for (char *rest = names; rest;) {
        const char *name = strsep(&rest, " ");
        require(counted(name, WW_UNKNOWN_OPCODES) == 0, "%s is unknown", name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(opcodes_go_to_their_pipes),
                                       cmocka_unit_test(wide_loads_fill_several_registers),
                                       cmocka_unit_test(tensor_work_follows_shape_and_type),
                                       cmocka_unit_test(each_family_has_its_own_shapes),
                                       cmocka_unit_test(a_guess_is_reported),
                                       cmocka_unit_test(every_documented_opcode_is_known)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
