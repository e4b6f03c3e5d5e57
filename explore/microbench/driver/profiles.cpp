// The optional step: Nsight Compute profiles of each kernel's anchor, and then, while time lasts,
// of the capped builds at the anchor's block size.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "driver/run.hpp"

namespace
{

constexpr int NOT_FOUND = 127;
constexpr unsigned PROFILE_LIMIT_S = 50;
constexpr unsigned EXPORT_LIMIT_S = 20;
constexpr unsigned TRIES = 2; // of an ncu that has given no profile yet

// Lines of a point's ID and its function's symbol.
std::string wanted_profiles(const Options &options)
{
    const Plan plan = plan_here(options);
    std::string anchors;
    std::string capped;
    for (const Family *family : options.families) {
        for (const Point &point : points_of(*family, plan)) {
            const Launch &launch = point.launch;
            if (point.is_profile() && progress_of(options.folder, point) != Progress::FAILED &&
                (point.is_anchor || (launch.cap > 0 && launch.block == ANCHOR_BLOCK))) {
                (point.is_anchor ? anchors : capped) +=
                    point.id() + " " + launch.function + "_cap" + std::to_string(launch.cap) + "\n";
            }
        }
    }
    return anchors + capped;
}

volatile std::sig_atomic_t ncu_group = 0;

void end_ncu_group(int signal_number)
{
    if (ncu_group > 0) {
        kill(-ncu_group, SIGKILL);
    }
    if (signal_number != SIGALRM) {
        std::signal(signal_number, SIG_DFL);
        std::raise(signal_number);
    }
}

// ncu gets a process group of its own, which is ended whole: a child that stayed behind would hold
// the GPU's counters.
int run_ncu(std::vector<std::string> words, const Path &output, unsigned limit_s)
{
    words.insert(words.begin(), "ncu");
    std::vector<char *> argv(words.size() + 1);
    std::transform(words.begin(), words.end(), argv.begin(),
                   [](std::string &word) { return word.data(); });
    for (const int signal_number : {SIGALRM, SIGHUP, SIGINT, SIGTERM}) {
        if (std::signal(signal_number, end_ncu_group) == SIG_IGN && signal_number != SIGALRM) {
            std::signal(signal_number, SIG_IGN); // as under nohup
        }
    }
    const pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0);
        if (dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO) < 0) {
            _exit(1);
        }
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        execvp(argv[0], argv.data());
        _exit(NOT_FOUND);
    }
    if (child < 0) {
        throw std::runtime_error("cannot start a process");
    }
    setpgid(child, child);
    ncu_group = child;
    alarm(limit_s);
    int status = 0;
    waitpid(child, &status, 0);
    alarm(0);
    kill(-child, SIGKILL);
    ncu_group = 0;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

// Gives the reason where there is no profile.
std::string profile_point(const Options &options, const Path &work, const std::string &id,
                          const std::string &symbol, unsigned limit_s)
{
    const Path report = work / "point.ncu-rep";
    const Path output = work / "output.txt";
    std::filesystem::remove(report);
    // The program also ends itself, in case ncu has moved it to another group.
    int status = run_ncu(
        {"--clock-control", "none", "--set", "full", "--kernel-name", symbol, "--launch-count", "1",
         "--export", report, std::filesystem::read_symlink("/proc/self/exe"), "--shrink",
         std::to_string(options.shrink), "--timeout", std::to_string(limit_s), "--launch-once", id},
        output, limit_s);
    if (status == NOT_FOUND) {
        return "ncu is not on PATH";
    }
    if (status == 128 + SIGKILL) {
        return "ncu was ended after " + std::to_string(limit_s) + " s";
    }
    if (read_file(output).find("ERR_NVGPUCTRPERM") != std::string::npos) {
        return "this user may not read the GPU's counters (ERR_NVGPUCTRPERM)";
    }
    if (status == 0 && std::filesystem::exists(report)) {
        status = run_ncu({"--import", report, "--csv", "--page", "raw", "--print-units", "base",
                          "--print-metric-instances", "details"},
                         output, EXPORT_LIMIT_S);
        if (status == 0) {
            write_file(options.folder / (id + ".ncu.csv"), read_file(output));
            return "";
        }
    }
    return "ncu failed with status " + std::to_string(status) + "\n" + read_file(output);
}

} // namespace

void collect_profiles(const Options &options)
{
    using Clock = std::chrono::steady_clock;
    const Path work = options.folder / "ncu.part";
    // By way of a file, so that no context of ours is open while ncu runs.
    in_child([&] {
        write_file(work / "wanted.txt", wanted_profiles(options));
        return 0;
    });
    std::istringstream wanted(read_file(work / "wanted.txt"));
    const auto deadline = Clock::now() + std::chrono::seconds(options.ncu_seconds);
    unsigned taken = 0;
    unsigned missing = 0;
    unsigned failures = 0;
    bool ncu_works = false; // then a failure is that point's own, and must not stop the rest
    for (std::string id, symbol; wanted >> id >> symbol;) {
        if (std::filesystem::exists(options.folder / (id + ".ncu.csv"))) {
            ncu_works = true;
            continue;
        }
        missing++;
        const auto left_s =
            std::chrono::ceil<std::chrono::seconds>(deadline - Clock::now()).count();
        if ((ncu_works || failures < TRIES) && left_s > 0) {
            const std::string problem =
                profile_point(options, work, id, symbol,
                              std::min(static_cast<unsigned>(left_s), PROFILE_LIMIT_S));
            std::fprintf(stderr, "%-58s %s\n", id.c_str(),
                         problem.empty() ? "profiled" : problem.c_str());
            ncu_works |= problem.empty();
            failures += !problem.empty();
            taken += problem.empty();
        }
    }
    std::filesystem::remove_all(work);
    std::printf("%u of %u missing profiles taken%s\n", taken, missing,
                taken < missing ? "; the timings need none, and --ncu again goes on from here"
                                : "");
}

void launch_point_once(const Options &options, const std::string &id)
{
    alarm(options.timeout_s);
    const Plan plan = plan_here(options);
    for (const Family &family : families()) {
        for (const Point &point :
             id.rfind(family.name, 0) == 0 ? points_of(family, plan) : Points{}) {
            if (point.id() == id) {
                Gpu(plan).launch_once(point);
                return;
            }
        }
    }
    throw std::runtime_error("there is no point " + id);
}
