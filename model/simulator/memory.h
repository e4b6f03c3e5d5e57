// The simulated SM's L1 with its miss registers, and its shares of L2 and DRAM. Every queue is
// first come, first served, so that a request's end is known when it is made.
#ifndef WW_MODEL_SIMULATOR_MEMORY_H
#define WW_MODEL_SIMULATOR_MEMORY_H

#include "model/machine/gpu.h"
#include "model/simulator/trace.h"

// The miss registers are as in Accel-Sim's configurations from Volta on.
enum { WW_SIM_MISS_REGISTERS = 512, WW_SIM_WAYS = 16, WW_SIM_KNOWN_LINES = 1 << 18 };

// The other SMs are not simulated, so what they leave in L2 is given as chances.
typedef struct ww_sim_neighbours {
    double busy_sms;
    double first_miss_chance;  // in L2, of a sector that this SM has not read before
    double repeat_miss_chance; // of one that it has
    double written_share;      // of the sectors that L2 takes, those that reach DRAM
    double latency_spread;     // a read takes up to this share more or less, by its line
    unsigned draw;             // of these chances
} ww_sim_neighbours;

typedef struct ww_sim_line {
    ww_touch held; // the line, and the sectors that are here or on their way
    uint64_t last_use;
    double filled_cycle[WW_SECTORS_PER_LINE];
} ww_sim_line;

typedef struct ww_sim_memory {
    const ww_gpu *gpu;
    ww_sim_neighbours neighbours;
    int miss_registers; // at most WW_SIM_MISS_REGISTERS
    int sets;
    ww_sim_line *lines;
    ww_touch *known; // what the SM has read from L2, by a hash of the line
    uint64_t uses;
    double freed_cycle[WW_SIM_MISS_REGISTERS]; // they are taken in turn
    int next_register;
    // When each is next free.
    double l1_cycle, read_port_cycle, write_port_cycle, l2_cycle, dram_cycle;
    double load_sectors, miss_sectors; // of global loads
} ww_sim_memory;

// False without memory. Free it then too.
bool ww_sim_memory_start(ww_sim_memory *memory, const ww_gpu *gpu, int l1_bytes,
                         const ww_sim_neighbours *neighbours);
void ww_sim_memory_free(ww_sim_memory *memory);

// Notes that the SM reads these sectors from L2, and gives those that it had not read before.
unsigned ww_sim_first_reads(ww_sim_memory *memory, ww_touch touch);

// Serves one instruction of the warp in that slot, and gives the cycle at which its result is back.
double ww_sim_access(ww_sim_memory *memory, const ww_trace_event *event, const ww_touch *touches,
                     int slot, double now);

// When the last request has left the queues beyond L1.
double ww_sim_drained_cycle(const ww_sim_memory *memory);

#endif
