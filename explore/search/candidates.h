// A search's problem, and the configurations that it has visited.
#ifndef WW_EXPLORE_SEARCH_CANDIDATES_H
#define WW_EXPLORE_SEARCH_CANDIDATES_H

#include "explore/space/build_targets.h"
#include "explore/space/point.h"

// Bounds a search's memory to a few hundred megabytes.
enum { WW_MAX_EVALUATIONS = 4000000 };

typedef enum ww_search_method {
    WW_SEARCH_BY_SIZE,
    WW_SEARCH_EXHAUSTIVE,
    WW_SEARCH_PRUNED,
    WW_SEARCH_ANNEAL,
    WW_SEARCH_METHOD_COUNT
} ww_search_method;

extern const char *const ww_search_method_names[WW_SEARCH_METHOD_COUNT];

// A configuration is a place on each axis but the last `across_axes`. A case is a launch and a
// place on each of those last axes. One configuration has to serve all the cases.
typedef struct ww_search_problem {
    const ww_space *space;
    int across_axes;
    const ww_prepared_launch *launches; // none with a problem
    size_t launch_count;
    ww_search_method method;
    unsigned long seed;
} ww_search_problem;

enum { WW_MAX_CASES = 1000 };

// The number of the configuration that has the settings alone.
#define WW_BASELINE UINT64_MAX

// Candidates are ranked within their group.
typedef enum ww_group {
    WW_GROUP_TODAY,
    WW_GROUP_HARDWARE, // it changes a knob that a programmer cannot
    WW_GROUP_REWRITE,  // it is not known to be legal
    WW_GROUP_COUNT
} ww_group;

typedef struct ww_candidate {
    uint64_t configuration;
    // Its time over the best one found, with the launches summed, in the worst of the other cases.
    // Infinite where it cannot launch.
    double loss;
    bool is_allowed; // by the constraints and the builds that exist, in every case
    ww_group group;
    int change_count; // knobs that differ from the baseline
    int regs_cap;     // this and the rest: in the first case
    int regs_used;
    int warps_per_sm;
} ww_candidate;

typedef struct ww_search {
    ww_search_problem problem; // with the method that was used
    ww_space baselines;        // the settings and the cases' axes; it owns nothing
    ww_point baseline;         // in the first case
    uint64_t configuration_count;
    size_t case_count;
    uint64_t evaluated; // points, once for each case; the baseline is not counted

    size_t count;
    ww_candidate *candidates; // the baseline, then all that were visited
    double *times_us;         // of each candidate, in each case
    double *best_times_us;    // in each case

    size_t capacity;
    uint32_t *slots; // a hash table of places in `candidates`
} ww_search;

// The axes that make up a configuration.
static inline int ww_search_axis_count(const ww_search *search)
{
    return search->problem.space->axis_count - search->problem.across_axes;
}

static inline const double *ww_search_times_us(const ww_search *search, size_t candidate)
{
    return &search->times_us[candidate * search->case_count];
}

// False where a constraint rules it out. The prediction is made all the same.
bool ww_search_point(const ww_search *search, uint64_t configuration, size_t case_index,
                     ww_point *point);

// Whether the point is on a long axis of caps, between two builds. Such a point is not ranked.
bool ww_lacks_build(const ww_space *space, const ww_point *point);

// The place of the axis `regs` among them, or WW_UNSET.
int ww_search_regs_axis(const ww_search *search);

void ww_search_places(const ww_search *search, uint64_t configuration, size_t places[WW_MAX_AXES]);
uint64_t ww_search_configuration(const ww_search *search, const size_t places[WW_MAX_AXES]);

bool ww_search_reserve(ww_search *search, uint64_t candidate_count, ww_error *error);

// Fills one reserved candidate, and gives the calls of the model that it took. It may be called
// from several threads. `first_case` may be NULL.
size_t ww_search_fill(const ww_search *search, size_t candidate, uint64_t configuration,
                      ww_point *first_case);

// Evaluates a configuration unless it was visited before, and gives its place among the candidates.
// `first_case`, which may be NULL, gets its point either way.
bool ww_search_visit(ww_search *search, uint64_t configuration, size_t *candidate,
                     ww_point *first_case, ww_error *error);

// Updates best_times_us with a candidate's.
void ww_search_note_times(ww_search *search, size_t candidate);

// Against best_times_us as they stand.
double ww_search_loss(const ww_search *search, size_t candidate);

#endif
