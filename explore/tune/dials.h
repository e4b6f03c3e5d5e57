// What varies in a problem, and expressions over it.
#ifndef WW_EXPLORE_TUNE_DIALS_H
#define WW_EXPLORE_TUNE_DIALS_H

#include "explore/space/space.h"
#include "explore/tune/problem.h"

enum { WW_MAX_DIALS = 64, WW_MAX_CONDITIONS = 128, WW_MAX_VARIANTS = 4000000 };

// A macro, or one of the knobs regs, block, grid and smem.
typedef struct ww_dial {
    const char *name;  // a macro's has its prefix
    json_t *texts;     // of its values
    double *numbers;   // text that is no number has a code of its own
    double *positions; // along a line, on which near values should have like times
    size_t count;
    bool is_compiled; // otherwise only the launch depends on it
} ww_dial;

typedef enum ww_launch_part {
    WW_PART_BLOCK,
    WW_PART_GRID,
    WW_PART_SMEM,
    WW_PART_DYNAMIC_SMEM,
    WW_PART_REGS,
    WW_LAUNCH_PARTS
} ww_launch_part;

typedef struct ww_variants {
    const ww_problem *problem;
    ww_source_options source; // with what a problem file adds, and no flag for a macro that varies
    const char *path;
    ww_call call;
    ww_space what_ifs; // the other knobs; where gpu varies, it is the first axis
    const ww_gpu *gpus;
    size_t gpu_count;

    ww_dial dials[WW_MAX_DIALS];
    int dial_count;
    ww_expression launch[WW_LAUNCH_PARTS][3]; // each has no text where it is not given
    ww_expression conditions[WW_MAX_CONDITIONS];
    int condition_count;
    json_t *codes;           // of text values
    const char **flag_words; // source.flags
    json_t *flags;           // what those point into

    double combinations; // before conditions
    size_t count;
    uint16_t *places; // dial_count for each variant
    size_t *rows;     // each one's place among the problem's points, where it lists them
    size_t baseline;
} ww_variants;

extern const char *const ww_launch_part_names[WW_LAUNCH_PARTS];

// An expression's slots are the dials, then the threads of a block, then those of a constraint.
enum { WW_THREADS_SLOT = WW_MAX_DIALS, WW_FIRST_LATE_SLOT };

// A value's number, or a code for its text.
double ww_number_of_text(ww_variants *variants, const char *text);

// Parses the launch and the conditions.
bool ww_parse_expressions(ww_variants *variants, ww_error *error);

// The highest slot that it names, or WW_UNSET.
int ww_last_slot(const ww_expression *expression);

bool ww_launch_names_dial(const ww_variants *variants, int dial);

// The subject is needed only for slots from WW_FIRST_LATE_SLOT.
double ww_value_at(const ww_variants *variants, const ww_expression *expression,
                   const uint16_t *places, const ww_constraint_subject *subject);

// From the part's dial, or else its expressions, rounded up; false where it has neither.
bool ww_part_at(const ww_variants *variants, ww_launch_part part, const uint16_t *places,
                double extents[3]);

#endif
