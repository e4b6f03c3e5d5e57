// Constant memory as the driver fills it for a launch, and where the other memories lie.
#ifndef WW_DATA_CODE_RUN_CONSTANTS_H
#define WW_DATA_CODE_RUN_CONSTANTS_H

#include "data/code/run/run_types.h"

enum {
    WW_LAUNCH_BANK_BYTES = 1 << 13,
    WW_STACK_TOP = 1 << 19,      // a thread has at most 512 KiB of local memory
    WW_SHARED_WINDOW = 0x7e0000, // the upper words of generic addresses
    WW_LOCAL_WINDOW = 0x7f0000
};

typedef struct ww_constant_memory {
    const ww_constant_bank *banks;
    int first_argument;
    int shared_start; // from Hopper, the driver's own part comes first
    uint8_t launch[WW_LAUNCH_BANK_BYTES];
    bool is_set[WW_LAUNCH_BANK_BYTES];
} ww_constant_memory;

// Fails where the code reads past the last argument.
bool ww_constants_of(const ww_run_request *request, ww_constant_memory *constants, ww_error *error);

// Up to 8 bytes. False, with a made-up value, where they are unknown.
bool ww_constant_at(const ww_constant_memory *constants, int bank, uint64_t offset, int bytes,
                    uint64_t *value);

static inline uint64_t ww_mix(uint64_t value)
{
    value = (value ^ value >> 31) * UINT64_C(0xbf58476d1ce4e5b9); // SplitMix64's multipliers
    value = (value ^ value >> 29) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 32;
}

// Stands in for unknown data, so that threads which read one place agree and others differ. It is
// small enough for an index, and rises along an array as a table of offsets does. A long one is
// aligned, since it may be a pointer.
static inline uint64_t ww_made_up(uint64_t address, int bytes)
{
    enum { PLACES = 4096, SPREAD = 16, ALIGNMENT = 256 };
    const uint64_t chance = ww_mix(address);
    return bytes < 4    ? chance & ((1U << (8 * bytes - 1)) - 1)
           : bytes == 8 ? (address / 8 % PLACES + 1) * ALIGNMENT
                        : (address / 4 % PLACES + 1) * SPREAD + chance % SPREAD;
}

// The bits of a float or a double between 0.5 and 2.
static inline uint64_t ww_made_up_real(uint64_t address, int bits)
{
    const uint64_t chance = ww_mix(address);
    return bits == 64 ? UINT64_C(0x3fe) << 52 | chance >> 11 : UINT64_C(0x7e) << 23 | chance >> 40;
}

#endif
