// The steps of a run. A fault in a kernel ruins its process's context, and the driver reads
// CUDA_DEVICE_MAX_CONNECTIONS only once, so the GPU is touched in child processes alone.
#ifndef MICROBENCH_RUN_HPP
#define MICROBENCH_RUN_HPP

#include "driver/results.hpp"

struct Options {
    Path folder = "results";
    std::vector<const Family *> families;
    unsigned repeats = 15;
    unsigned checks = 512;
    unsigned shrink = 1;
    unsigned timeout_s = 30;
    unsigned ncu_seconds = 400;
    bool timings = true;
    bool profiles = false;
};

// Gives the child's exit status, or 128 plus the signal. What it throws is printed, and is 1.
int in_child(const std::function<int()> &work);

Plan plan_here(const Options &options);

// False where a point failed, or the run could not go on.
bool time_families(const Options &options);

// Says why where it cannot profile; that is no failure of the run.
void collect_profiles(const Options &options);

// What ncu runs.
void launch_point_once(const Options &options, const std::string &id);

#endif
