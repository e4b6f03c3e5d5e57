#include "data/code/opcodes.h"

#include <stdlib.h>
#include <string.h>

#include "model/machine/gpu.h"

enum { NAME_BYTES = 16, WARPS_PER_WARPGROUP = 4 };

// Maxwell to Blackwell, the commonest kinds first. Each name stands between spaces.
// WW_INSTRUCTIONS marks those that only take an issue slot.
static const struct {
    ww_count kind;
    const char *names;
} kinds[] = {
    {WW_INTEGER,
     " BFE BFI BMSK CS2R CSET CSETP DECOMPRESS F2FP F2IP FCMP FMNMX FMNMX3 FSEL FSET FSETP I2FP "
     "I2IP IABS IADD IADD3 IADD32I ICMP IMNMX ISCADD ISCADD32I ISET ISETP LEA LEPC LOP LOP3 LOP32I "
     "MOV MOV32I MOV64IUR P2R PLOP3 PRMT PSET PSETP QSPC R2P RRO SEL SGXT SHF SHL SHR SPARSIFY "
     "VABSDIFF VABSDIFF4 VIADD VIADDMNMX VIMNMX VIMNMX3 VISET VOTE "},
    {WW_FP32, " FADD FADD2 FADD32I FFMA FFMA2 FFMA32I FHADD FHADD2 FHFMA FHFMA2 FHMUL2 FMUL FMUL2 "
              "FMUL32I FSWZADD "},
    {WW_INTEGER_MULTIPLIES, " IDP IDP4A IMAD IMADSP IMUL IMUL32I XMAD "},
    {WW_GLOBAL_LOADS, " LD LDG LDGMC "},
    {WW_GLOBAL_STORES, " ST STG USTGR "},
    {WW_SHARED_LOADS, " LDS LDSM "},
    {WW_SHARED_STORES, " STAS STS STSM "},
    {WW_LOCAL_LOADS, " LDL "},
    {WW_LOCAL_STORES, " STL "},
    {WW_BRANCHES,
     " BMOV BPT BRA BREAK BRK BRX BRXU BSSY BSYNC CAL CALL CONT ELECT ENDCOLLECTIVE EXIT JCAL JMP "
     "JMX JMXU KILL PBK PCNT PEXIT PRET RET RPCMOV RTT SSY SYNC WARPSYNC "},
    {WW_FP16, " HADD2 HADD2_32I HFMA2 HFMA2_32I HMNMX2 HMUL2 HMUL2_32I HSET2 HSETP2 VHMNMX "},
    {WW_FP64, " DADD DFMA DMNMX DMUL DSET DSETP "},
    {WW_SPECIAL, " BREV F2F F2I FCHK FLO FRND I2F I2I MUFU POPC "},
    {WW_UNIFORM,
     " CS2UR LDCU R2UR UBMSK UBREV UCLEA UF2F UF2FP UF2I UF2IP UFADD UFFMA UFLO UFMNMX UFMUL UFRND "
     "UFSEL UFSET UFSETP UGETNEXTWORKID UI2F UI2FP UI2I UI2IP UIABS UIADD3 UIMAD UIMNMX UISETP "
     "ULDC ULEA ULEPC ULOP ULOP3 ULOP32I UMOV UP2UR UPLOP3 UPOPC UPRMT UPSETP UR2UP USEL "
     "USETMAXREG USETSHMSZ USGXT USHF USHL USHR UVIADD UVIMNMX UVIRTCOUNT VOTEU "},
    {WW_CONSTANT_LOADS, " LDC S2R S2UR "},
    {WW_TENSOR,
     " BGMMA BMMA DMMA HGMMA HMMA IGMMA IMMA OMMA QGMMA QMMA UTCHMMA UTCIMMA UTCOMMA UTCQMMA "},
    {WW_BARRIERS, " BAR UCGABAR_WAIT "},
    {WW_ASYNC_WAITS, " ACQBULK ACQSHMINIT DEPBAR SYNCS SYNCSU USYNCS WARPGROUP "},
    {WW_FENCES, " MEMBAR "},
    {WW_SHUFFLES, " CREDUX MATCH MOVM REDUX SHFL "},
    {WW_GLOBAL_ATOMICS, " ATOM ATOMG "},
    {WW_GLOBAL_REDUCTIONS, " RED REDG UREDGR "},
    {WW_SHARED_ATOMICS, " ATOMS REDAS REDS "},
    {WW_ASYNC_COPIES, " LDGSTS "},
    {WW_BULK_COPIES, " UBLKCP UBLKRED UTMALDG UTMAREDG UTMASTG "},
    {WW_TEXTURES, " SUATOM SULD SURED SUST TEX TEXS TLD TLD4 TLD4S TLDS TMML TXD TXQ "},
    {WW_INSTRUCTIONS, " ARRIVES B2R CCTL CCTLL CCTLT CGAERRBAR ERRBAR FENCE GETLMEMBASE LDGDEPBAR "
                      "LDT LDTM NANOSLEEP NOP PMTRIG PREEXIT R2B SETCTAID SETLMEMBASE STT STTM "
                      "UBLKL2CCTL UBLKPF UCGABAR_ARV UMEMSETS UTCATOMSWS UTCBAR UTCCP UTCSHIFT "
                      "UTMACCTL UTMACMDFLUSH UTMAL2CCTL UTMAPF WARPGROUPSET YIELD "},
};

// WW_UNKNOWN_OPCODES for one that is not in the table.
static ww_count kind_of(const char *name)
{
    char word[NAME_BYTES + 2] = " ";
    const size_t length = strlen(name);
    memcpy(word + 1, name, length + 1);
    word[length + 1] = ' ';
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        if (!strchr(name, ' ') && strstr(kinds[i].names, word)) {
            return kinds[i].kind;
        }
    }
    return WW_UNKNOWN_OPCODES;
}

// Registers that one load fills.
static double words_of(const char *name, const char *modifiers)
{
    if (strcmp(name, "LDSM") == 0) {
        return strstr(modifiers, ".4") ? 4 : strstr(modifiers, ".2") ? 2 : 1;
    }
    if (strstr(modifiers, ".256")) {
        return 8;
    }
    return strstr(modifiers, ".128") ? 4 : strstr(modifiers, ".64") ? 2 : 1;
}

// M x N x K, from ".64x128x16", or from ".16816" and ".884", where M is 16 or 8 and N is 8.
static double shape_macs(const char *modifiers)
{
    const char *at = modifiers;
    while ((at = strchr(at, '.')) &&
           !(at[1] >= '1' && at[1] <= '9' && at[2] != 'C' && at[2] != 'X')) {
        at++; // past what is no number, or is .2CTA or .4X
    }
    if (!at) {
        return WW_UNKNOWN;
    }
    char *end;
    double macs = (double)strtol(at + 1, &end, 10);
    if (*end == 'x') {
        while (*end == 'x') {
            macs *= (double)strtol(end + 1, &end, 10);
        }
    } else if (strncmp(at, ".168", 4) == 0) {
        macs = 16.0 * 8 * (double)strtol(at + 4, NULL, 10);
    } else {
        macs = strncmp(at, ".88", 3) == 0 ? 8.0 * 8 * (double)strtol(at + 3, NULL, 10) : 0;
    }
    return macs > 0 && macs < 1e9 ? macs : WW_UNKNOWN;
}

// How long one multiply-add of this type takes, against one in FP16.
static double relative_cost(char type, const char *modifiers)
{
    const double sparsity = strstr(modifiers, ".SP") ? 0.5 : 1;
    switch (type) {
    case 'D':
        return WW_FP64_TENSOR_COST;
    case 'H':
        return sparsity * (strstr(modifiers, "TF32") ? 2 : 1);
    case 'B':
        return 1.0 / 16;
    default:
        return sparsity *
               (type == 'O' || strstr(modifiers, ".S4") || strstr(modifiers, ".U4") ? 0.25 : 0.5);
    }
}

// One warp's work, in FP16 multiply-adds; unknown where the opcode has no shape.
static double stated_work(const char *name, const char *modifiers)
{
    // Volta issues four 8x8x4 products as four steps, or as two when it accumulates in FP16.
    const double steps = name[0] == 'H' && strstr(modifiers, ".884.F16") ? 2 : 1;
    const double warps = strstr(name, "GMMA") ? WARPS_PER_WARPGROUP : 1;
    return shape_macs(modifiers) * relative_cost(name[0], modifiers) * steps / warps;
}

// The family's commonest shape. K is 32 bytes whatever the type, so the work is that of FP16.
// tcgen05 never has its shape in the opcode, and one instruction can drive two SMs.
static double usual_work(const char *name, const char *modifiers)
{
    if (name[0] == 'U') {
        return (strstr(modifiers, ".2CTA") ? 256.0 : 128.0) * 256 * 16;
    }
    if (name[0] == 'D') {
        return 8.0 * 8 * 4 * WW_FP64_TENSOR_COST;
    }
    return strstr(name, "GMMA") ? 64.0 * 128 * 16 / WARPS_PER_WARPGROUP : 16.0 * 8 * 16;
}

static bool has_any(const char *modifiers, const char *a, const char *b)
{
    return strstr(modifiers, a) || strstr(modifiers, b);
}

static bool count_tensor(const char *name, const char *modifiers, double executed, double *count)
{
    const bool is_tcgen05 = name[0] == 'U';
    const bool is_warpgroup = strstr(name, "GMMA");
    const char type = name[is_tcgen05 ? strlen("UTC") : 0];
    const bool is_fp4 =
        type == 'O' ||
        (type == 'Q' && (has_any(modifiers, ".E2M", ".E3M2") || strstr(modifiers, ".SF")));
    const double stated = is_tcgen05 ? WW_UNKNOWN : stated_work(name, modifiers);
    const double macs = executed * ww_or(stated, usual_work(name, modifiers));
    count[WW_TENSOR_MACS] += macs;
    // GeForce cards halve the rate of FP32 accumulation, but not for block-scaled types.
    const bool is_scaled = type == 'O' || strstr(modifiers, ".SF");
    count[WW_TENSOR_WIDE_MACS] += !is_scaled && strstr(modifiers, ".F32") ? macs : 0;
    count[WW_TENSOR_FP64_MACS] += type == 'D' ? macs : 0;
    count[WW_TENSOR_ASYNC] += is_tcgen05 || is_warpgroup ? executed : 0;
    count[WW_TENSOR_WARPGROUP] += is_warpgroup ? executed : 0;
    count[WW_TENSOR_INTEGER] += type == 'I' || type == 'B' ? executed : 0;
    count[WW_TENSOR_BF16] += has_any(modifiers, ".BF16", ".TF32") ? executed : 0;
    count[WW_TENSOR_FP8] += type == 'Q' && !is_fp4 ? executed : 0;
    count[WW_TENSOR_FP4] += is_fp4 ? executed : 0;
    return ww_known(stated);
}

// The parts of a kind that cost more or less than the rest of it.
static void count_parts(ww_count kind, const char *name, const char *modifiers, double executed,
                        double *count)
{
    const bool is_atomic = kind == WW_GLOBAL_ATOMICS || kind == WW_GLOBAL_REDUCTIONS;
    const bool is_float = strstr(modifiers, ".F") || strstr(modifiers, ".BF16");
    count[WW_FLOAT_ATOMICS] += is_atomic && is_float ? executed : 0;
    count[WW_SPIN_ATOMICS] += kind == WW_SHARED_ATOMICS && strstr(modifiers, ".CAS") ? executed : 0;
    count[WW_GENERIC_STORES] += strcmp(name, "ST") == 0 ? executed : 0;
    count[WW_SPECIAL_READS] += kind == WW_CONSTANT_LOADS && name[0] == 'S' ? executed : 0;
    const bool is_wide = has_any(modifiers, ".WIDE", ".HI");
    count[WW_WIDE_MULTIPLIES] += kind == WW_INTEGER_MULTIPLIES && is_wide ? executed : 0;
    count[WW_FP64_CONVERSIONS] += kind == WW_FP64 && name[0] != 'D' ? executed : 0;
}

void ww_clear_opcode_counts(double count[WW_COUNT_KINDS])
{
    for (int kind = WW_FP32; kind <= WW_TEXTURES; kind++) {
        count[kind] = 0;
    }
}

bool ww_count_opcode(const char *opcode, size_t length, double warp_instructions,
                     double count[WW_COUNT_KINDS])
{
    char name[NAME_BYTES] = "";
    char modifiers[64] = "";
    const char *dot = memchr(opcode, '.', length);
    const size_t name_length = dot ? (size_t)(dot - opcode) : length;
    memcpy(name, opcode, name_length < sizeof name ? name_length : sizeof name - 1);
    const size_t rest = length - name_length;
    memcpy(modifiers, opcode + name_length, rest < sizeof modifiers ? rest : sizeof modifiers - 1);

    ww_count kind = kind_of(name);
    bool is_known = kind != WW_UNKNOWN_OPCODES;
    if (!is_known) {
        kind = name[0] == 'U' ? WW_UNIFORM : WW_INTEGER;
    } else if (kind == WW_SPECIAL && strstr(modifiers, ".F64")) {
        kind = WW_FP64; // conversions of doubles run in their pipe
    } else if (kind == WW_BARRIERS && strstr(modifiers, ".ARV")) {
        kind = WW_INSTRUCTIONS; // arrives without waiting
    }
    if (kind != WW_INSTRUCTIONS) {
        count[kind] += warp_instructions;
    }
    count_parts(kind, name, modifiers, warp_instructions, count);
    if (kind == WW_GLOBAL_LOADS) {
        count[WW_GLOBAL_LOAD_WORDS] += warp_instructions * words_of(name, modifiers);
        count[WW_GENERIC_LOADS] += strcmp(name, "LD") == 0 ? warp_instructions : 0;
    } else if (strcmp(name, "MOV") == 0) {
        count[WW_MOVES] += warp_instructions;
    } else if (kind == WW_SHARED_LOADS) {
        count[WW_SHARED_LOAD_WORDS] += warp_instructions * words_of(name, modifiers);
    } else if (kind == WW_TENSOR) {
        is_known = count_tensor(name, modifiers, warp_instructions, count);
    }
    count[WW_UNKNOWN_OPCODES] += is_known ? 0 : warp_instructions;
    return is_known;
}
