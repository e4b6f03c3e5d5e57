// Copies by the tensor memory accelerator.
#include "data/code/run/machine.h"

static uint64_t uniform_word(const ww_machine *machine, const ww_operand *address, int word)
{
    const int number = address->uniform + word;
    return address->uniform != WW_UNSET && number < WW_FIRST_PREDICATE
               ? machine->warp->registers[number].of[0]
               : 0;
}

// A descriptor hides where a tile lies, but two are the same only if their coordinates are. So
// each descriptor gets a region, in which the coordinates step far enough to keep tiles apart.
static uint64_t tile_address(const ww_machine *machine, bool stores)
{
    enum { FIRST_REGION = 2 * WW_MAX_PARAMETERS, REGIONS = 251 };
    static const uint64_t strides[] = {1 << 10, 1 << 24, 0x9e377980, 0x5bd1e980, 0x3c6ef380};
    const ww_operand *const *addresses = machine->step->addresses;
    const char *rank = strpbrk(machine->step->instruction->opcode, "12345");
    uint64_t offset = 0;
    for (int axis = 0; rank && axis < *rank - '0'; axis++) {
        offset += strides[axis] * uniform_word(machine, addresses[0], (stores ? 1 : 2) + axis);
    }
    const uint64_t descriptor =
        uniform_word(machine, addresses[1], 0) + uniform_word(machine, addresses[1], 1);
    return ww_buffer_address(FIRST_REGION + (int)(descriptor % REGIONS)) +
           offset % WW_MAX_BUFFER_BYTES;
}

// "UBLKCP.S.G [shared], [global], size" copies a row, and "UTMALDG.2D [tile], [descriptor]" a tile.
void ww_do_bulk_copy(ww_machine *machine)
{
    enum { ROW_UNIT_BYTES = 16 };
    const ww_step *step = machine->step;
    const char *opcode = step->instruction->opcode;
    const bool is_tile = opcode[1] == 'T';
    const bool stores = is_tile ? !strstr(opcode, "LDG") : strstr(opcode, ".G.S") != NULL;
    uint64_t address = 0;
    double bytes = machine->tile_bytes;
    if (is_tile) {
        address = tile_address(machine, stores);
        machine->tally->tiles[stores] += machine->warp->weight;
        ww_remark_on(machine, machine->at, WW_REMARK_DESCRIPTOR, machine->at);
    } else {
        ww_lanes size;
        ww_read(machine, 0, size);
        address = uniform_word(machine, step->addresses[!stores], 1) << 32 |
                  uniform_word(machine, step->addresses[!stores], 0);
        bytes =
            strstr(opcode, ".G") ? ww_min((double)size[0] * ROW_UNIT_BYTES, WW_SHARED_BYTES) : 0;
        machine->tally->bulk_bytes[stores] += machine->warp->weight * bytes;
        if (machine->on & ~machine->known) {
            ww_count_guess(machine, WW_REMARK_ADDRESS);
        }
    }
    machine->has_hidden_writes |= !stores;
    for (int left = (int)ceil(bytes / WW_SECTOR_BYTES); machine->stream && left > 0;
         left -= WW_LANES) {
        for (int lane = 0; lane < WW_LANES; lane++, address += WW_SECTOR_BYTES) {
            machine->addresses[lane] = address;
        }
        ww_stream_add(machine->stream, machine->warp->index, step->first,
                      stores ? WW_TOUCH_STORE : WW_TOUCH_UNCACHED_LOAD, machine->addresses,
                      WW_ALL_LANES >> ww_max_int(WW_LANES - left, 0), WW_SECTOR_BYTES);
        machine->work += WW_SECTORS_PER_LINE;
    }
}
