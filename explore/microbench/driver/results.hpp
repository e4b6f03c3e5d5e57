// The results folder: run.ini, and FAMILY/KERNEL/POINT.ini for each point. A file appears whole or
// not at all, so a run can be stopped at any moment. docs/internals/microbench.md gives the format.
#ifndef MICROBENCH_RESULTS_HPP
#define MICROBENCH_RESULTS_HPP

#include <filesystem>

#include "driver/gpu.hpp"

using Path = std::filesystem::path;

std::string read_file(const Path &path); // "" where there is none
void write_file(const Path &path, const std::string &text);

// Starts the folder, or makes sure that the run which it holds is of this GPU and software.
void begin_run(const Path &folder, const Plan &plan);

enum class Progress { MISSING, FAILED, DONE };
Progress progress_of(const Path &folder, const Point &point);

// So that a run which resumes tries them again.
void forget_failures(const Path &family_folder);

void write_failure(const Path &folder, const Point &point, const std::string &problem);

// Without a measurement, the point is one that cannot launch. It gives a line for the user.
std::string write_result(const Path &folder, const Device &device, const Point &point,
                         const Measurement *measurement);

#endif
