// One kernel launch, whatever file it was read from.
#ifndef WW_MODEL_KERNEL_PROFILE_H
#define WW_MODEL_KERNEL_PROFILE_H

#include <stdint.h>

#include "model/base/numbers.h"
#include "model/kernel/reuse.h"
#include "model/kernel/segment.h"
#include "model/machine/station.h"

typedef enum ww_count {
#define WW_COUNT(id, key, unit, help) WW_##id,
#include "model/kernel/counts.def"
#undef WW_COUNT
    WW_COUNT_KINDS
} ww_count;

typedef struct ww_count_info {
    const char *key;
    const char *unit;
    const char *help;
} ww_count_info;

extern const ww_count_info ww_counts[WW_COUNT_KINDS];

// Of DRAM's bytes where only their total is known: two reads for each write, as in adding arrays.
static const double ww_usual_write_share = 1.0 / 3;

// What the profiler recorded about the GPU.
typedef struct ww_device {
    char name[96]; // "NVIDIA A40"; in an INI profile, anything that --gpu takes
    int cc_major;
    int cc_minor;
    int sm_count;
    int max_warps_per_sm;
    int max_blocks_per_sm;
    int regs_per_sm;
    int smem_per_sm_bytes;
    int smem_per_block_max_bytes;
    int smem_reserved_bytes;
    int l2_slices;
    int dram_bus_bits;
    double l2_bytes;
    double clock_mhz;       // the SM clock during the launch
    double rated_clock_mhz; // the device attribute
    double dram_gb_per_s;   // peak, at the memory clock during the launch where that is recorded
    double fp32_lanes;      // multiply-adds a cycle on one SM
    double fp64_lanes;
    bool is_partition; // a MIG slice, virtual GPU or green context
} ww_device;

typedef struct ww_launch {
    int block_threads;
    int block_shape[3];
    int64_t grid_blocks;
    int grid_shape[3]; // it holds only where its product is grid_blocks
    int regs;
    int agprs; // AMD only
    int sgprs; // AMD only
    int smem_static_bytes;
    int smem_dynamic_bytes;
    int carveout_bytes; // the shared-memory size that the SM was set to
    int named_barriers;
    int cluster_blocks;
    int stack_bytes; // local memory a thread
} ww_launch;

static inline bool ww_has_shared_memory(const ww_launch *launch)
{
    return launch->smem_static_bytes > 0 || launch->smem_dynamic_bytes > 0;
}

// What a kernel's code says of the launches and builds that it allows. All zero without the code.
typedef struct ww_limits {
    const char *refusal;      // why its own block and grid cannot launch, or NULL; borrowed
    int block_threads;        // the most that its launch bounds allow, or 0
    bool requires_block;      // .reqntid: any other block fails to launch
    bool has_own_cap;         // a directive, beside which ptxas ignores -maxrregcount
    bool sets_registers;      // setmaxnreg: its warps trade registers within the block's pool
    bool has_code;            // its instructions were read, which tells the rest
    bool depends_on_block[3]; // along x, y, z: not only through blockIdx * blockDim + threadIdx
} ww_limits;

// The profiler's stall reasons; those with no entry of their own go to WW_REASON_OTHER.
typedef enum ww_reason {
    WW_REASON_SELECTED,
    WW_REASON_NOT_SELECTED,
    WW_REASON_WAIT,
    WW_REASON_SHORT_SCOREBOARD,
    WW_REASON_LONG_SCOREBOARD,
    WW_REASON_MATH_THROTTLE,
    WW_REASON_MIO_THROTTLE,
    WW_REASON_LG_THROTTLE,
    WW_REASON_TEX_THROTTLE,
    WW_REASON_BARRIER,
    WW_REASON_MEMBAR,
    WW_REASON_BRANCH_RESOLVING,
    WW_REASON_NO_INSTRUCTION,
    WW_REASON_DISPATCH,
    WW_REASON_DRAIN,
    WW_REASON_SLEEPING,
    WW_REASON_GMMA,
    WW_REASON_OTHER,
    WW_REASON_COUNT
} ww_reason;

// Everything that contains time. --blind ignores all of it.
typedef struct ww_measured {
    double time_us;
    double stall_cycles[WW_REASON_COUNT]; // warp cycles for each instruction issued
    double load[WW_STATION_COUNT];        // share of each station's peak over the launch, 0 to 1
    double sm_load;                       // the busiest unit of the SM, 0 to 1
    double memory_load;                   // the busiest unit of the memory system, 0 to 1
    double achieved_warps_per_sm;         // while the SM was active
    double theoretical_warps_per_sm;      // the profiler's occupancy figure
    double sm_active_share;               // of the launch's cycles, averaged over SMs
} ww_measured;

enum { WW_MAX_PHASES = 8 };

// A stretch of the kernel with its own live resources.
typedef struct ww_phase {
    double time_share;
    int regs;
    int smem_bytes;
} ww_phase;

// What counters cannot tell and a person may state.
typedef struct ww_hints {
    double instruction_parallelism; // independent arithmetic instructions in flight for one warp
    double memory_parallelism;      // global loads in flight for one warp
    double arrival_skew;            // deviation over mean of a warp's time between barriers
    double working_set_bytes;       // distinct bytes of global memory touched
    int regs_needed;                // registers at which nothing spills
    double doubt;                   // what guessed counts add to the interval, as a log ratio
    double out_of_bounds;           // 1 where a run of the launch left its memory, or trapped
    // For the execution policies:
    double uniform_share;        // of instructions, the same in all of a block's warps
    double replicated_reg_share; // of registers, needed again for each warp folded into one
    double dynamic_index_share;  // of shared-memory accesses, indexed at run time
    double fixed_block_shape;    // 1 where the algorithm fixes the block's shape, 0 where not
    // For the allocation policies:
    int phase_count;
    ww_phase phases[WW_MAX_PHASES];
} ww_hints;

// Real builds of the kernel at several register caps: see model/question/spills.h.
typedef struct ww_spill_ladder ww_spill_ladder;

// The machine code, which the model never reads: see data/code/counted_code.h.
typedef struct ww_counted_code ww_counted_code;

#define WW_NOTE_SEPARATOR " | "

typedef struct ww_profile {
    char id[24];   // the file's own ID
    char *kernel;  // the whole name, demangled; owned by whoever made the profile
    char *problem; // why the launch cannot be predicted, or NULL; owned likewise
    char *notes;   // how the counts were made, in sentences, or NULL; owned likewise
    ww_device device;
    ww_launch launch;
    ww_limits limits;
    double count[WW_COUNT_KINDS];
    bool count_from_time[WW_COUNT_KINDS]; // recovered from a rate or a percentage, so not blind
    double active_threads;                // of a warp, for the average instruction
    double unpredicated_threads;          // the same, less those predicated off
    double l1_hit_share;                  // of sectors, loads and stores together
    double l2_hit_share;
    ww_measured measured;
    ww_hints hints;
    ww_reuse reuse;
    ww_segments segments;
    const ww_spill_ladder *ladder; // NULL without source; not owned
    const ww_counted_code *code;   // or NULL; owned like the text
} ww_profile;

// Everything unknown.
void ww_profile_init(ww_profile *profile);

// The count, with local loads or stores taken from their sectors where only those are known.
double ww_profile_count(const ww_profile *profile, ww_count kind);

// Forgets the measured time and everything that was derived from it.
void ww_profile_blind(ww_profile *profile);

#endif
