#include "data/code/opcodes.h"

#include <stdlib.h>
#include <string.h>

typedef struct opcode_kind {
    char name[10];
    ww_count kind;
} opcode_kind;

// Sorted by name. An opcode that is not
// here runs in the integer and logic pipe, or in the uniform one if it starts with U.
// WW_INSTRUCTIONS marks those that only take an issue slot.
static const opcode_kind kinds[] = {
    {"ATOM", WW_GLOBAL_ATOMICS},
    {"ATOMG", WW_GLOBAL_ATOMICS},
    {"ATOMS", WW_SHARED_ATOMICS},
    {"BAR", WW_BARRIERS},
    {"BGMMA", WW_TENSOR},
    {"BMMA", WW_TENSOR},
    {"BMOV", WW_BRANCHES},
    {"BRA", WW_BRANCHES},
    {"BREAK", WW_BRANCHES},
    {"BREV", WW_SPECIAL},
    {"BRX", WW_BRANCHES},
    {"BRXU", WW_BRANCHES},
    {"BSSY", WW_BRANCHES},
    {"BSYNC", WW_BRANCHES},
    {"CALL", WW_BRANCHES},
    {"DADD", WW_FP64},
    {"DEPBAR", WW_ASYNC_WAITS},
    {"DFMA", WW_FP64},
    {"DMMA", WW_TENSOR},
    {"DMNMX", WW_FP64},
    {"DMUL", WW_FP64},
    {"DSETP", WW_FP64},
    {"ERRBAR", WW_INSTRUCTIONS},
    {"EXIT", WW_BRANCHES},
    {"F2F", WW_SPECIAL},
    {"F2I", WW_SPECIAL},
    {"FADD", WW_FP32},
    {"FADD2", WW_FP32},
    {"FADD32I", WW_FP32},
    {"FCHK", WW_SPECIAL},
    {"FENCE", WW_INSTRUCTIONS},
    {"FFMA", WW_FP32},
    {"FFMA2", WW_FP32},
    {"FFMA32I", WW_FP32},
    {"FLO", WW_SPECIAL},
    {"FMUL", WW_FP32},
    {"FMUL2", WW_FP32},
    {"FMUL32I", WW_FP32},
    {"FRND", WW_SPECIAL},
    {"HADD2", WW_FP16},
    {"HFMA2", WW_FP16},
    {"HGMMA", WW_TENSOR},
    {"HMMA", WW_TENSOR},
    {"HMNMX2", WW_FP16},
    {"HMUL2", WW_FP16},
    {"HSET2", WW_FP16},
    {"HSETP2", WW_FP16},
    {"I2F", WW_SPECIAL},
    {"I2I", WW_SPECIAL},
    {"IDP", WW_INTEGER_MULTIPLIES},
    {"IGMMA", WW_TENSOR},
    {"IMAD", WW_INTEGER_MULTIPLIES},
    {"IMMA", WW_TENSOR},
    {"IMUL", WW_INTEGER_MULTIPLIES},
    {"JMP", WW_BRANCHES},
    {"JMX", WW_BRANCHES},
    {"LD", WW_GLOBAL_LOADS},
    {"LDC", WW_CONSTANT_LOADS},
    {"LDCU", WW_UNIFORM},
    {"LDG", WW_GLOBAL_LOADS},
    {"LDGDEPBAR", WW_INSTRUCTIONS},
    {"LDGSTS", WW_ASYNC_COPIES},
    {"LDL", WW_LOCAL_LOADS},
    {"LDS", WW_SHARED_LOADS},
    {"LDSM", WW_SHARED_LOADS},
    {"MATCH", WW_SHUFFLES},
    {"MEMBAR", WW_FENCES},
    {"MOVM", WW_SHUFFLES},
    {"MUFU", WW_SPECIAL},
    {"NANOSLEEP", WW_INSTRUCTIONS},
    {"NOP", WW_INSTRUCTIONS},
    {"OMMA", WW_TENSOR},
    {"POPC", WW_SPECIAL},
    {"QGMMA", WW_TENSOR},
    {"QMMA", WW_TENSOR},
    {"R2UR", WW_UNIFORM},
    {"RED", WW_GLOBAL_REDUCTIONS},
    {"REDG", WW_GLOBAL_REDUCTIONS},
    {"REDUX", WW_SHUFFLES},
    {"RET", WW_BRANCHES},
    {"S2R", WW_CONSTANT_LOADS},
    {"S2UR", WW_CONSTANT_LOADS},
    {"SHFL", WW_SHUFFLES},
    {"ST", WW_GLOBAL_STORES},
    {"STG", WW_GLOBAL_STORES},
    {"STL", WW_LOCAL_STORES},
    {"STS", WW_SHARED_STORES},
    {"STSM", WW_SHARED_STORES},
    {"SULD", WW_TEXTURES},
    {"SUST", WW_TEXTURES},
    {"SYNCS", WW_ASYNC_WAITS},
    {"TEX", WW_TEXTURES},
    {"TLD", WW_TEXTURES},
    {"TLD4", WW_TEXTURES},
    {"TXD", WW_TEXTURES},
    {"UBLKCP", WW_BULK_COPIES},
    {"UTCHMMA", WW_TENSOR},
    {"UTCIMMA", WW_TENSOR},
    {"UTCOMMA", WW_TENSOR},
    {"UTCQMMA", WW_TENSOR},
    {"UTMALDG", WW_BULK_COPIES},
    {"UTMASTG", WW_BULK_COPIES},
    {"VOTEU", WW_UNIFORM},
    {"WARPGROUP", WW_ASYNC_WAITS},
    {"WARPSYNC", WW_BRANCHES},
    {"XMAD", WW_INTEGER_MULTIPLIES},
    {"YIELD", WW_INSTRUCTIONS},
};

static int compare_names(const void *name, const void *entry)
{
    return strcmp(name, ((const opcode_kind *)entry)->name);
}

static ww_count kind_of(const char *name)
{
    const opcode_kind *found = bsearch(name, kinds, WW_LENGTH(kinds), sizeof *kinds, compare_names);
    if (found) {
        return found->kind;
    }
    return name[0] == 'U' ? WW_UNIFORM : WW_INTEGER;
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

// Multiply-adds of one warp, from the shape: "64x128x16" for four warps, or "16816" for one.
static double shape_macs(const char *name, const char *modifiers)
{
    static const struct {
        char shape[8];
        double macs;
    } shapes[] = {{".16816", 2048}, {".16832", 4096}, {".16864", 8192}, {".1688", 1024},
                  {".1684", 512},   {".8816", 1024},  {".8832", 2048},  {".884", 256}};
    if (strchr(modifiers, 'x')) {
        double macs = 0.25;
        for (const char *at = strpbrk(modifiers, "123456789"); at;) {
            char *end = NULL;
            macs *= (double)strtol(at, &end, 10);
            at = *end == 'x' ? end + 1 : NULL;
        }
        return macs;
    }
    // Volta issues four 8x8x4 products as four steps, or as two when it accumulates in FP16.
    if (name[0] == 'H' && strstr(modifiers, ".884.F16")) {
        return 512;
    }
    for (size_t i = 0; i < WW_LENGTH(shapes); i++) {
        if (strstr(modifiers, shapes[i].shape)) {
            return shapes[i].macs;
        }
    }
    // The shape is not in the opcode: take the commonest one of that family.
    if (name[0] == 'U') {
        return 128.0 * 256 * 16;
    }
    return strstr(name, "GMMA") ? 64.0 * 128 * 16 / 4 : name[0] == 'D' ? 256 : 2048;
}

// How long one multiply-add of this type takes, against one in FP16.
static double relative_cost(const char *name, const char *modifiers)
{
    const char *type = name[0] == 'U' ? name + strlen("UTC") : name;
    const double sparsity = strstr(modifiers, ".SP") ? 0.5 : 1;
    switch (*type) {
    case 'D':
        return 16;
    case 'H':
        return sparsity * (strstr(modifiers, "TF32") ? 2 : 1);
    case 'B':
        return 1.0 / 16;
    default:
        return sparsity *
               (*type == 'O' || strstr(modifiers, ".S4") || strstr(modifiers, ".U4") ? 0.25 : 0.5);
    }
}

static void count_tensor(const char *name, const char *modifiers, double executed, double *count)
{
    const double macs = executed * shape_macs(name, modifiers) * relative_cost(name, modifiers);
    count[WW_TENSOR_MACS] += macs;
    count[WW_TENSOR_WIDE_MACS] += strstr(modifiers, ".F32") ? macs : 0;
    count[WW_TENSOR_ASYNC] += name[0] == 'U' || strstr(name, "GMMA") ? executed : 0;
}

void ww_clear_opcode_counts(double count[WW_COUNT_KINDS])
{
    for (int kind = WW_FP32; kind <= WW_TEXTURES; kind++) {
        count[kind] = 0;
    }
}

void ww_count_opcode(const char *opcode, size_t length, double warp_instructions,
                     double count[WW_COUNT_KINDS])
{
    char name[sizeof kinds[0].name + 1] = "";
    char modifiers[64] = "";
    const char *dot = memchr(opcode, '.', length);
    const size_t name_length = dot ? (size_t)(dot - opcode) : length;
    memcpy(name, opcode, name_length < sizeof name ? name_length : sizeof name - 1);
    const size_t rest = length - name_length;
    memcpy(modifiers, opcode + name_length, rest < sizeof modifiers ? rest : sizeof modifiers - 1);

    ww_count kind = kind_of(name);
    if (kind == WW_SPECIAL && strstr(modifiers, ".F64")) {
        kind = WW_FP64; // conversions of doubles run in their pipe
    } else if (kind == WW_BARRIERS && strstr(modifiers, ".ARV")) {
        kind = WW_INSTRUCTIONS; // arrives without waiting
    }
    if (kind != WW_INSTRUCTIONS) {
        count[kind] += warp_instructions;
    }
    if (kind == WW_GLOBAL_LOADS) {
        count[WW_GLOBAL_LOAD_WORDS] += warp_instructions * words_of(name, modifiers);
        count[WW_GENERIC_LOADS] += strcmp(name, "LD") == 0 ? warp_instructions : 0;
    } else if (strcmp(name, "MOV") == 0) {
        count[WW_MOVES] += warp_instructions;
    } else if (kind == WW_SHARED_LOADS) {
        count[WW_SHARED_LOAD_WORDS] += warp_instructions * words_of(name, modifiers);
    } else if (kind == WW_TENSOR) {
        count_tensor(name, modifiers, warp_instructions, count);
    }
}
