// A question about queues: a workload, settings, and axes to vary. Its points are numbered.
#ifndef WW_EXPLORE_QUEUES_STUDY_H
#define WW_EXPLORE_QUEUES_STUDY_H

#include "data/queues/workload.h"
#include "explore/space/launches.h"
#include "explore/space/space.h"
#include "model/queues/settings.h"

typedef enum ww_queue_knob {
    WW_QUEUE_GRAPH,
#define KNOB(id, ...) WW_QUEUE_##id,
#include "explore/queues/knobs.def"
#undef KNOB
    WW_QUEUE_KNOB_COUNT
} ww_queue_knob;

extern const ww_knob ww_queue_knobs[WW_QUEUE_KNOB_COUNT];

// Start it with ww_queue_study_init, fill the first fields, then open it.
typedef struct ww_queue_study {
    const char *path;       // a graph file or a trace; or NULL
    long long device;       // of a trace; or WW_UNSET
    const char *profile;    // gives tasks their times and footprints; or NULL
    ww_selection selection; // in that profile
    ww_queue_method method;
    unsigned policies; // a bit for each asked for; 0 for those that suit the question

    double given[WW_QUEUE_KNOB_COUNT]; // unknown where not set
    ww_axis axes[WW_QUEUE_KNOB_COUNT]; // of no values where not varied
    ww_space space;                    // the kernels' and the GPU's knobs

    ww_queue_workload workload;
    ww_launch_list launches;
    int *launch_of_kernel;      // for each of the workload's kernels, or WW_UNSET
    int default_launch;         // for a task with no time of its own, or WW_UNSET
    ww_prepared_launch machine; // only its GPU, the workload's own; that has no name if unknown

    // Of a trace, once it is anchored.
    ww_queue_settings traced; // under which it is taken to have run
    bool are_queues_inferred; // since it rules out the usual ones
    ww_replay replay;
} ww_queue_study;

void ww_queue_study_init(ww_queue_study *study);
void ww_queue_study_free(ww_queue_study *study);

// Both take the knobs above, with '-' or '_', and those of ww_knobs.
bool ww_queue_study_set(ww_queue_study *study, const char *name, const char *value,
                        ww_error *error);
bool ww_queue_study_vary(ww_queue_study *study, const char *name, const char *values,
                         ww_error *error);

// Whether it is set or varied.
bool ww_queue_study_has(const ww_queue_study *study, ww_queue_knob knob);

// Names with commas between, or "all".
bool ww_queue_study_choose_policies(ww_queue_study *study, const char *names, ww_error *error);

bool ww_queue_study_choose_method(ww_queue_study *study, const char *name, ww_error *error);

// Reads the files. What is set already holds over a graph file's [settings].
bool ww_queue_study_open(ww_queue_study *study, ww_error *error);

uint64_t ww_queue_study_size(const ww_queue_study *study);

#endif
