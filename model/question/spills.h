// What a register cap does to a kernel's instructions. What they then cost is in
// model/demands/demands.h.
#ifndef WW_MODEL_QUESTION_SPILLS_H
#define WW_MODEL_QUESTION_SPILLS_H

#include "model/kernel/profile.h"
#include "model/question/config.h"

// Counts are warp instructions over the whole profiled launch. True local arrays are not in them.
typedef struct ww_spills {
    int regs_used;
    double loads;
    double stores;
    double other_instructions; // recomputation and moves, against the build with no cap
    double bytes_per_thread;   // of spill slots
    int smem_added_bytes;      // a block, where the build has other arrays than the profiled one
    bool is_estimate;          // not read from the disassembly of a build at this cap
} ww_spills;

// ptxas raises a lower cap to this.
enum { WW_LOWEST_CAP = 24 };

// One real build. Shares are executions for each instruction of the profiled launch.
typedef struct ww_spill_rung {
    int regs_cap;
    int regs_used;
    double load_share;
    double store_share;
    double other_share;
    double bytes_per_thread;
    bool is_estimate;     // a saved log has no loops to weigh
    int smem_added_bytes; // against the profiled launch
} ww_spill_rung;

// The builds for one architecture and, where a macro sets it, one block. The first ladder of a
// chain is the profiled launch's own.
struct ww_spill_ladder {
    int architecture;           // 86 for sm_86
    int block_threads;          // WW_UNSET where one build serves every block
    int block_width;            // WW_UNSET where no shape was given
    int most_block_threads;     // that its launch bounds allow, or 0
    int smem_added_bytes;       // as written, against the profiled launch
    int regs_as_written;        // with the source's own launch bounds and flags
    int regs_needed;            // what the compiler takes when nothing limits it
    int regs_refused;           // the highest cap at which ptxas gave up, or 0
    bool is_of_ptx;             // the user gave PTX, where a cap is a directive
    const char *macros[2];      // that set the block, as in ww_source_options
    int rung_count;             // at least 1
    const ww_spill_rung *rungs; // by ascending cap
    const ww_spill_ladder *next;
};

// The constants of the estimate from a profile alone.
typedef struct ww_spill_constants {
#define WW_SPILL_CONSTANT(name, value, help) double name;
#include "model/question/spills.def"
#undef WW_SPILL_CONSTANT
} ww_spill_constants;

extern const ww_spill_constants ww_fitted_spill_constants;

// Worked out once for a profile.
typedef struct ww_register_model {
    int regs_profiled;
    int regs_needed;
    int spare_regs;                // of those, the ones that a cap takes at no cost
    ww_spills profiled;            // what the profile's own counts hold
    const ww_spill_ladder *ladder; // NULL: all is estimated
    double instructions;           // of the profiled launch
    // The estimate. Spills start below live_regs, and grow as a power of the share that is missing.
    double live_regs;
    double exponent;
    double load_scale;
    double store_scale;
    double other_scale;
    double inner_regs;  // below these the inner loops spill too, whatever the kernel's size
    double inner_scale; // their loads
    double bytes_per_missing_reg;
    // The least and the most that live_regs may be. Both 0 unless it is guessed from how much the
    // profile spills.
    double plausible_live_regs[2];
} ww_register_model;

// Uses the profile's ladder where it has one. The profile's instruction count must be known.
void ww_register_model_of(const ww_profile *profile, const ww_gpu *gpu, ww_register_model *model);

// The estimate alone, with any constants: what the fit varies.
void ww_estimate_registers(const ww_profile *profile, const ww_gpu *gpu,
                           const ww_spill_constants *constants, ww_register_model *model);

// What the compiler takes for that many live registers.
int ww_regs_needed_with(double live_regs);

// The estimate for a profile that spills, had it that many live registers.
void ww_assume_live_regs(const ww_profile *profile, double live_regs, ww_register_model *model);

// On the hot path. At the profiled count it gives the spills that the profile's own counts hold.
ww_spills ww_spills_at(const ww_register_model *model, int regs_cap);

// The same for a what-if, from the builds for its GPU and block where there are any. A cap of
// WW_UNSET is the source as written.
ww_spills ww_spills_for(const ww_register_model *model, const ww_gpu *gpu, const ww_config *config);

// For a build of which only the log is known: what that many bytes of spill slots usually mean.
// regs_needed is the estimate's.
ww_spill_rung ww_rung_of_slots(int regs, double slot_bytes, int *regs_needed);

static inline int ww_architecture_of(const ww_gpu *gpu)
{
    return 10 * gpu->cc_major + gpu->cc_minor;
}

// The most registers a thread can have with that many warps on each of an SM's schedulers.
int ww_regs_for_warps(const ww_gpu *gpu, int warps_per_scheduler);

#endif
