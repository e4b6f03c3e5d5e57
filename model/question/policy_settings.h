// The policy knobs, and what the policies add to a prediction.
#ifndef WW_MODEL_QUESTION_POLICY_SETTINGS_H
#define WW_MODEL_QUESTION_POLICY_SETTINGS_H

typedef enum ww_scheduler {
#define WW_SCHEDULER(id, policy, name, favours_oldest) WW_SCHEDULER_##id,
#include "model/question/schedulers.def"
#undef WW_SCHEDULER
    WW_SCHEDULER_COUNT
} ww_scheduler;

extern const char *const ww_scheduler_names[WW_SCHEDULER_COUNT + 1]; // ends in NULL

typedef enum ww_allocation {
    WW_ALLOCATION_BLOCK,
    WW_ALLOCATION_WARP,
    WW_ALLOCATION_ZORUA,
    WW_ALLOCATION_COUNT
} ww_allocation;

typedef enum ww_execution {
    WW_EXECUTION_BLOCK,
    WW_EXECUTION_AGGREGATE,
    WW_EXECUTION_SHUFFLE,
    WW_EXECUTION_DELEGATE,
    WW_EXECUTION_THROTTLE,
    WW_EXECUTION_COUNT
} ww_execution;

// Each is the knob zorua.NAME.
typedef struct ww_zorua_settings {
    double threshold;
    double step;
    double max_threshold;
    double deadband_cycles;
    double epoch_cycles;
    double table_cycles;
    double swap_heat;
    int logical_warps;
    int logical_blocks;
    int regs_unit;
    int smem_unit_bytes;
} ww_zorua_settings;

typedef struct ww_policy_constants {
#define FITTED(name, value, help) double name;
#include "model/question/policy_fitted.def"
#undef FITTED
} ww_policy_constants;

typedef struct ww_policy_settings {
    ww_scheduler scheduler;
    ww_allocation allocation;
    ww_execution execution;
    int unroll_warps;
    int throttle_warps; // 0: the best
    int group_warps;    // of one scheduler, under two-level
    double fetch_width; // over the issue width
    ww_zorua_settings zorua;
    ww_policy_constants fitted;
} ww_policy_settings;

// model/question/policy_report.def says what each figure means.
typedef struct ww_policy_report {
#define POLICY_FIGURE(name, unit, help) double name;
#include "model/question/policy_report.def"
#undef POLICY_FIGURE
} ww_policy_report;

ww_policy_settings ww_policy_defaults(void);

#endif
