#include "model/simulator/memory.h"

#include <stdlib.h>

enum { FRAME_SHIFT = 56 }; // above any global line

static uint64_t mixed(uint64_t value)
{
    value = (value ^ value >> 31) * 0x9e3779b97f4a7c15;
    value = (value ^ value >> 29) * 0xbf58476d1ce4e5b9;
    return value >> 32;
}

// From 0 to 1. A line has the same lot under every policy, so that comparisons carry less noise.
static double lot_of(const ww_sim_memory *memory, uint64_t key)
{
    return (double)mixed(mixed(~key) + ((uint64_t)memory->neighbours.draw << 32)) * 0x1p-32;
}

static uint64_t line_of(ww_touch touch)
{
    return touch >> WW_TOUCH_SECTOR_BITS;
}

bool ww_sim_memory_start(ww_sim_memory *memory, const ww_gpu *gpu, int l1_bytes,
                         const ww_sim_neighbours *neighbours)
{
    *memory = (ww_sim_memory){.gpu = gpu,
                              .neighbours = *neighbours,
                              .miss_registers = WW_SIM_MISS_REGISTERS,
                              .sets = ww_max_int(l1_bytes / WW_LINE_BYTES / WW_SIM_WAYS, 1)};
    memory->lines = calloc((size_t)memory->sets * WW_SIM_WAYS, sizeof *memory->lines);
    memory->known = calloc(WW_SIM_KNOWN_LINES, sizeof *memory->known);
    return memory->lines && memory->known;
}

void ww_sim_memory_free(ww_sim_memory *memory)
{
    free(memory->lines);
    free(memory->known);
}

unsigned ww_sim_first_reads(ww_sim_memory *memory, ww_touch touch)
{
    ww_touch *known = &memory->known[mixed(line_of(touch)) % WW_SIM_KNOWN_LINES];
    const ww_touch before = line_of(*known) == line_of(touch) ? *known : 0;
    *known = before | touch;
    return (unsigned)(touch & ~before) & WW_TOUCH_SECTORS;
}

// Finds the line, or puts it in the place of its set's least recently used.
static ww_sim_line *find_line(ww_sim_memory *memory, ww_touch touch)
{
    const uint64_t set = mixed(line_of(touch)) * (uint64_t)memory->sets >> 32;
    ww_sim_line *ways = &memory->lines[set * WW_SIM_WAYS];
    ww_sim_line *oldest = ways;
    for (ww_sim_line *way = ways; way < ways + WW_SIM_WAYS; way++) {
        if (line_of(way->held) == line_of(touch)) {
            way->last_use = ++memory->uses;
            return way;
        }
        oldest = way->last_use < oldest->last_use ? way : oldest;
    }
    *oldest =
        (ww_sim_line){.held = touch & ~(ww_touch)WW_TOUCH_SECTORS, .last_use = ++memory->uses};
    return oldest;
}

static double serve(double *free_cycle, double from, double service_cycles)
{
    return *free_cycle = ww_max(*free_cycle, from) + service_cycles;
}

// With no miss register free, L1 stands still.
static double *take_miss_register(ww_sim_memory *memory)
{
    double *freed = &memory->freed_cycle[memory->next_register];
    memory->next_register = (memory->next_register + 1) % memory->miss_registers;
    memory->l1_cycle = ww_max(memory->l1_cycle, *freed);
    return freed;
}

// L2's input takes one packet at a time: a request, or a sector that is written.
static double pass_l2(ww_sim_memory *memory, double bytes, double packets)
{
    const ww_gpu *gpu = memory->gpu;
    return serve(&memory->l2_cycle, memory->l1_cycle,
                 ww_max(bytes, packets * gpu->l2_packet_bytes) * memory->neighbours.busy_sms /
                     gpu->l2_bytes_per_cycle);
}

static double pass_dram(ww_sim_memory *memory, double bytes)
{
    const ww_gpu *gpu = memory->gpu;
    const double bytes_per_cycle =
        ww_dram_bytes_per_us(gpu) / gpu->clock_mhz * gpu->dram_efficiency;
    return serve(&memory->dram_cycle, memory->l1_cycle,
                 bytes * memory->neighbours.busy_sms / bytes_per_cycle);
}

static double read_beyond_l1(ww_sim_memory *memory, ww_touch touch)
{
    const ww_gpu *gpu = memory->gpu;
    const ww_sim_neighbours *others = &memory->neighbours;
    double *freed = take_miss_register(memory);
    const unsigned sectors = touch & WW_TOUCH_SECTORS;
    const unsigned first = ww_sim_first_reads(memory, touch);
    const unsigned missed =
        (lot_of(memory, line_of(touch)) < others->first_miss_chance ? first : 0) |
        (lot_of(memory, touch + memory->uses) < others->repeat_miss_chance ? sectors & ~first : 0);
    const double bytes = WW_SECTOR_BYTES * __builtin_popcount(sectors);
    double done =
        ww_max(pass_l2(memory, bytes, 1), serve(&memory->read_port_cycle, memory->l1_cycle,
                                                bytes / gpu->sm_l2_bytes_per_cycle));
    if (missed) {
        done = ww_max(done, pass_dram(memory, WW_SECTOR_BYTES * __builtin_popcount(missed)) +
                                gpu->dram_extra_latency_ns * gpu->clock_mhz / 1e3);
    }
    const double jitter = others->latency_spread * (2 * lot_of(memory, ~line_of(touch)) - 1);
    return *freed = done + gpu->l2_latency_cycles * (1 + jitter);
}

// L1 writes through. The way to L2 is half as wide as the way back.
static void write_beyond_l1(ww_sim_memory *memory, ww_touch touch)
{
    double *freed = take_miss_register(memory);
    const double bytes = WW_SECTOR_BYTES * __builtin_popcount(touch & WW_TOUCH_SECTORS);
    const double sent = serve(&memory->write_port_cycle, memory->l1_cycle,
                              2 * bytes / memory->gpu->sm_l2_bytes_per_cycle);
    *freed = ww_max(ww_max(sent, pass_l2(memory, bytes, 1 + bytes / WW_SECTOR_BYTES)),
                    pass_dram(memory, bytes * memory->neighbours.written_share));
}

// A sector that is on its way counts as a hit, and is waited for.
static double load(ww_sim_memory *memory, ww_touch touch, unsigned *missed)
{
    ww_sim_line *line = find_line(memory, touch);
    *missed = (unsigned)(touch & ~line->held) & WW_TOUCH_SECTORS;
    const double filled =
        *missed ? read_beyond_l1(memory, (touch & ~(ww_touch)WW_TOUCH_SECTORS) | *missed) : 0;
    line->held |= touch;
    double done = memory->l1_cycle + memory->gpu->l1_latency_cycles;
    for (int sector = 0; sector < WW_SECTORS_PER_LINE; sector++) {
        line->filled_cycle[sector] = *missed >> sector & 1 ? filled : line->filled_cycle[sector];
        done = touch >> sector & 1 ? ww_max(done, line->filled_cycle[sector]) : done;
    }
    return done;
}

static double touch_line(ww_sim_memory *memory, ww_trace_access access, ww_touch touch)
{
    if (access == WW_TRACE_STORE || access == WW_TRACE_LOCAL_STORE) {
        find_line(memory, touch)->held |= touch;
        if (touch & WW_TOUCH_SECTORS) {
            write_beyond_l1(memory, touch);
        }
        return memory->l1_cycle;
    }
    unsigned missed = touch & WW_TOUCH_SECTORS;
    const bool is_cached = access == WW_TRACE_LOAD || access == WW_TRACE_LOCAL_LOAD;
    const double done = is_cached ? load(memory, touch, &missed) : read_beyond_l1(memory, touch);
    if (access == WW_TRACE_ATOMIC) {
        write_beyond_l1(memory, touch);
    } else if (access != WW_TRACE_LOCAL_LOAD) {
        memory->load_sectors += __builtin_popcount(touch & WW_TOUCH_SECTORS);
        memory->miss_sectors += __builtin_popcount(missed);
    }
    return done;
}

double ww_sim_access(ww_sim_memory *memory, const ww_trace_event *event, const ww_touch *touches,
                     int slot, double now)
{
    const ww_gpu *gpu = memory->gpu;
    const double pass_cycles = 1 / gpu->l1_wavefronts_per_cycle;
    const double start = memory->l1_cycle = ww_max(memory->l1_cycle, now);
    const ww_touch frame =
        event->access >= WW_TRACE_LOCAL_LOAD ? (ww_touch)(slot + 1) << FRAME_SHIFT : 0;
    double done = start + (event->wavefronts - 1) * pass_cycles + gpu->shared_latency_cycles;
    for (int i = 0; i < event->touches; i++) {
        done = ww_max(done, touch_line(memory, event->access, touches[i] | frame));
        memory->l1_cycle += pass_cycles;
    }
    memory->l1_cycle = ww_max(memory->l1_cycle, start + ww_max(event->wavefronts * pass_cycles,
                                                               gpu->warp_size / gpu->lsu_lanes));
    return done;
}

double ww_sim_drained_cycle(const ww_sim_memory *memory)
{
    return ww_max(ww_max(memory->read_port_cycle, memory->write_port_cycle),
                  ww_max(memory->l2_cycle, memory->dram_cycle));
}
