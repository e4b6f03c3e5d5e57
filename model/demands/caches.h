// The traffic at each level of the memory system, as residency and cache sizes change it.
#ifndef WW_MODEL_DEMANDS_CACHES_H
#define WW_MODEL_DEMANDS_CACHES_H

#include "model/question/job.h"

// Sectors over the whole launch.
typedef struct ww_traffic {
    double global_misses; // loads that miss L1
    double local_sectors;
    double local_misses;
    double l2_reads;
    double l2_writes;
    double dram_reads;
    double added_spill_reads; // of those, against the profile's spills; may be negative
    double dram_writes;
} ww_traffic;

// With that many warps on an SM. At the profiled point it is the profile's own counts.
ww_traffic ww_traffic_of(const ww_job *job, double resident_warps);

// What the profile's reuse alone says of that. All zero for a profile of counters alone.
ww_misses ww_job_misses(const ww_job *job, double resident_warps);

#endif
