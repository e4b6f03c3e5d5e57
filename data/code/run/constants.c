#include "data/code/run/constants.h"

#include <string.h>

// Places in bank 0, as nvcc's code for each architecture reads them.
typedef struct bank_layout {
    int block_shape;
    int grid_shape;
    int shared_window;
    int local_window;
    int stack_top;
    int dynamic_shared_bytes;
    int descriptor;
    int first_argument;
    int shared_start;
} bank_layout;

static const bank_layout volta = {0x0, 0xc, 0x18, 0x20, 0x28, 0x2c, 0x118, 0x160, 0};
static const bank_layout hopper = {0x0, 0xc, 0x18, 0x20, 0x28, 0x2c, 0x208, 0x210, 1024};
static const bank_layout blackwell = {0x360, 0x370, 0x2f0, 0x2f8, 0x37c, 0x2ac, 0x358, 0x380, 1024};

enum {
    USER_BANK = 3,  // __constant__ variables
    SYMBOL_BANK = 4 // the addresses of __device__ variables
};

// The last place in that range which the code names, or WW_UNSET.
static int last_read(const ww_listing *listing, int first, int end)
{
    int last = WW_UNSET;
    for (int at = 0; at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        for (int i = 0; i < instruction->operand_count; i++) {
            const ww_operand *operand = &instruction->operands[i];
            if (operand->kind == WW_OPERAND_CONSTANT && operand->bank == 0 &&
                operand->value >= first && operand->value < end) {
                last = ww_max_int(last, (int)operand->value);
            }
        }
    }
    return last;
}

// From the code itself, which may have been built for another GPU than the one asked about. A
// kernel starts by reading its stack pointer, and from Hopper on only a load can do so.
static const bank_layout *layout_of(const ww_run_request *request)
{
    const ww_listing *listing = request->listing;
    for (int at = 0; at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        const ww_operand *from =
            &instruction->operands[ww_max_int(instruction->operand_count - 1, 0)];
        if (instruction->operands[0].number != WW_STACK_POINTER ||
            from->kind != WW_OPERAND_CONSTANT) {
            continue;
        }
        const bool is_old = !ww_opcode_is(instruction, "LDC") ||
                            last_read(listing, volta.first_argument, hopper.descriptor) != WW_UNSET;
        return from->value == blackwell.stack_top ? &blackwell : is_old ? &volta : &hopper;
    }
    const int major = request->gpu->cc_major;
    return major > 9 ? &blackwell : major == 9 ? &hopper : &volta;
}

static void put(ww_constant_memory *constants, int offset, int bytes, uint64_t value)
{
    if (offset >= 0 && bytes >= 0 && bytes <= 8 && offset <= WW_LAUNCH_BANK_BYTES - bytes) {
        memcpy(constants->launch + offset, &value, (size_t)bytes);
        memset(constants->is_set + offset, true, (size_t)bytes);
    }
}

bool ww_constants_of(const ww_run_request *request, ww_constant_memory *constants, ww_error *error)
{
    const bank_layout *layout = layout_of(request);
    *constants = (ww_constant_memory){.banks = request->banks,
                                      .first_argument = layout->first_argument,
                                      .shared_start = layout->shared_start};
    for (int axis = 0; axis < 3; axis++) {
        put(constants, layout->block_shape + 4 * axis, 4, (uint64_t)request->block[axis]);
        put(constants, layout->grid_shape + 4 * axis, 4, (uint64_t)request->grid[axis]);
    }
    put(constants, layout->shared_window, 8, (uint64_t)WW_SHARED_WINDOW << 32);
    put(constants, layout->local_window, 8, (uint64_t)WW_LOCAL_WINDOW << 32);
    put(constants, layout->stack_top, 4, WW_STACK_TOP);
    put(constants, layout->dynamic_shared_bytes, 4, (uint64_t)request->smem_dynamic_bytes);
    put(constants, layout->descriptor, 8, 0);
    int end = 0;
    for (int i = 0; i < request->arguments->count; i++) {
        const ww_argument *argument = &request->arguments->list[i];
        put(constants, layout->first_argument + argument->offset, argument->bytes,
            argument->is_buffer ? ww_buffer_address(i) : argument->bits);
        end = ww_max_int(end, argument->offset + argument->bytes);
    }
    const int last =
        last_read(request->listing, layout->first_argument + end, WW_LAUNCH_BANK_BYTES);
    return last == WW_UNSET ||
           ww_fail(error,
                   "an argument is missing or too narrow: those given take %d bytes, and the "
                   "kernel reads one that starts at byte %d",
                   end, last - layout->first_argument);
}

// A variable that the host fills before the launch is zeros in the cubin, which a table that the
// source fills is not for long.
static bool is_left_to_host(const ww_constant_bank *bank, uint64_t offset)
{
    enum { NEAR_BYTES = 16 };
    const uint8_t *bytes = bank->data;
    for (uint64_t at = offset < NEAR_BYTES ? 0 : offset - NEAR_BYTES;
         at < offset + NEAR_BYTES && at < bank->bytes; at++) {
        if (bytes[at]) {
            return false;
        }
    }
    return true;
}

bool ww_constant_at(const ww_constant_memory *constants, int bank, uint64_t offset, int bytes,
                    uint64_t *value)
{
    const size_t size = (size_t)bytes;
    *value = 0;
    if (bank == 0 && offset <= WW_LAUNCH_BANK_BYTES - size && constants->is_set[offset]) {
        memcpy(value, constants->launch + offset, size); // the rest may be padding
        return true;
    }
    if (bank == SYMBOL_BANK) {
        const uint64_t address = ww_buffer_address(WW_MAX_PARAMETERS + (uint8_t)(offset / 8));
        *value = bytes == 8 ? address : offset % 8 ? address >> 32 : 0;
        return true;
    }
    const ww_constant_bank *given =
        bank > 0 && bank < WW_CONSTANT_BANKS ? &constants->banks[bank] : NULL;
    if (given && given->data && given->bytes >= size && offset <= given->bytes - size &&
        !(bank == USER_BANK && is_left_to_host(given, offset))) {
        memcpy(value, (const char *)given->data + offset, size);
        return true;
    }
    *value = ww_made_up(offset, bytes);
    return false;
}
