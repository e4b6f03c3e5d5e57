#include <getopt.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "driver/run.hpp"

namespace
{

constexpr char HELP[] = R"(Usage: microbench [OPTION...] [FOLDER]
Times the suite on the first visible GPU (see CUDA_VISIBLE_DEVICES) and writes a file for each point
into FOLDER, by default "results". Points that the folder holds are kept, so the same command
resumes a run and tries its failed points again.

  --family NAME     only this family; may be repeated. They are calibration, occupancy, barriers,
                    spills, consolidation, queues and applications
  --ncu             then collect Nsight Compute profiles, with the clocks left alone
  --ncu-only        collect those profiles, and time nothing
  --ncu-seconds N   end the profiling after so long (400)
  --repeats N       timings of each point (15)
  --check N         words of each output to compare with the CPU (512)
  --timeout N       seconds after which a point has failed (30)
  --shrink N        make every problem N times smaller: a quick trial, whose times mean little
  --declare ARCH    print what each kernel declares for an architecture such as 90; needs no GPU
  --launch-once ID  launch FAMILY/KERNEL/POINT once, for a profiler; --timeout applies

Example: microbench --ncu h100 && warpwise calibrate h100 && warpwise validate h100
)";

struct UsageError : std::runtime_error {
    using runtime_error::runtime_error;
};

unsigned number_of(const char *option)
{
    char *end = nullptr;
    const long number = std::strtol(optarg, &end, 10);
    if (*end || number < 1 || number > 1000000000) {
        throw UsageError(std::string("--") + option + " takes a whole number from 1, not '" +
                         optarg + "'");
    }
    return static_cast<unsigned>(number);
}

const Family *family_named(const std::string &name)
{
    for (const Family &family : families()) {
        if (name == family.name) {
            return &family;
        }
    }
    throw UsageError("there is no family '" + name + "'");
}

void print_launch(const Point &point)
{
    const Launch &launch = point.launch;
    const Args &args = launch.args;
    std::printf("%s %s launch %u %u %u buf:16G,buf:16G,buf:16G", point.id().c_str(),
                launch.function.c_str(), launch.grid, launch.block, launch.smem_bytes);
    for (const unsigned word : {args.trips, args.size, args.mask, args.shift, args.words[0],
                                args.words[1], args.words[2]}) {
        std::printf(",u32:%u", word);
    }
    std::printf(",f32:%g,f32:%g", args.scale, args.offset);
    const auto warps_per_block = (launch.block + WARP - 1) / WARP;
    const double warps = 1.0 * launch.grid * warps_per_block;
    for (const auto &[key, total] : launch_totals(point.code, warps, point.traffic)) {
        std::printf(" %s=%.0f", key.c_str(), total);
    }
    std::printf("\n");
}

// A line for each count of each loop depth of each point: ID, function, block, depth, passes, key
// and count. Then one for its launch: ID, function, "launch", grid, block, shared bytes, the
// arguments as warpwise takes them, and each KEY=TOTAL. The card is a made-up one of that
// architecture.
void print_declarations(unsigned architecture)
{
    const Device device = {"",
                           architecture / 10,
                           architecture % 10,
                           100,
                           2048,
                           32,
                           65536,
                           102400,
                           101376,
                           1024,
                           40 << 20,
                           0,
                           0,
                           0,
                           size_t{16} << 30};
    const Plan plan = plan_for(device, 1, [](const Launch &launch) { return 2048 / launch.block; });
    for (const Family &family : families()) {
        for (const Point &point : points_of(family, plan)) {
            for (size_t depth = 0; depth < point.code.size() && point.launch.cap == 0; depth++) {
                for (const auto &[key, count] :
                     point.code[depth].counts + instructions("branches", 1)) {
                    std::printf("%s %s %u %zu %g %s %g\n", point.id().c_str(),
                                point.launch.function.c_str(), point.launch.block, depth,
                                point.code[depth].passes, key.c_str(), count);
                }
            }
            if (point.is_profile() && point.launch.cap == 0) {
                print_launch(point);
            }
        }
    }
}

int run_suite(Options &options)
{
    if (options.families.empty()) {
        for (const Family &family : families()) {
            options.families.push_back(&family);
        }
    }
    const int status = in_child([&] {
        const Plan plan = plan_here(options);
        resident_blocks({"empty"}); // fails where no kernel was built for this GPU
        begin_run(options.folder, plan);
        std::fprintf(stderr, "%s, %u SMs\n", plan.device.name.c_str(), plan.device.sm_count);
        return 0;
    });
    if (status != 0) {
        return 1;
    }
    const bool is_whole = !options.timings || time_families(options);
    if (options.profiles) {
        collect_profiles(options);
    }
    return is_whole ? 0 : 1;
}

int run_command(int argc, char **argv)
{
    static const option known[] = {{"family", required_argument, nullptr, 'f'},
                                   {"ncu", no_argument, nullptr, 'n'},
                                   {"ncu-only", no_argument, nullptr, 'o'},
                                   {"ncu-seconds", required_argument, nullptr, 'N'},
                                   {"repeats", required_argument, nullptr, 'r'},
                                   {"check", required_argument, nullptr, 'c'},
                                   {"timeout", required_argument, nullptr, 't'},
                                   {"shrink", required_argument, nullptr, 's'},
                                   {"declare", required_argument, nullptr, 'd'},
                                   {"launch-once", required_argument, nullptr, 'l'},
                                   {"help", no_argument, nullptr, 'h'},
                                   {}};
    Options options;
    const std::map<int, unsigned *> numbers = {{'N', &options.ncu_seconds},
                                               {'r', &options.repeats},
                                               {'c', &options.checks},
                                               {'t', &options.timeout_s},
                                               {'s', &options.shrink}};
    const char *single_point = nullptr;
    for (int key = 0, place = 0; (key = getopt_long(argc, argv, "h", known, &place)) != -1;) {
        if (numbers.count(key)) {
            *numbers.at(key) = number_of(known[place].name);
        } else if (key == 'f') {
            options.families.push_back(family_named(optarg));
        } else if (key == 'n' || key == 'o') {
            options.profiles = true;
            options.timings &= key == 'n';
        } else if (key == 'l') {
            single_point = optarg;
        } else if (key == 'd') {
            print_declarations(number_of("declare"));
            return 0;
        } else if (key == 'h') {
            std::fputs(HELP, stdout);
            return 0;
        } else {
            throw UsageError("bad option");
        }
    }
    if (argc - optind > 1) {
        throw UsageError("name one folder");
    }
    if (optind < argc) {
        options.folder = *argv[optind] ? argv[optind] : throw UsageError("the folder has no name");
    }
    if (single_point) {
        launch_point_once(options, single_point);
        return 0;
    }
    return run_suite(options);
}

} // namespace

int main(int argc, char **argv)
{
    try {
        return run_command(argc, argv);
    } catch (const UsageError &failure) {
        std::fprintf(stderr, "microbench: %s; see microbench --help\n", failure.what());
        return 2;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "microbench: %s\n", failure.what());
        return 1;
    }
}
