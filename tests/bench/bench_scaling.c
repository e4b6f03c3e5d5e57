// Ten times the input may cost at most twelve times the processor time.
#include <stdio.h>
#include <unistd.h>

#include "data/io/input.h"
#include "model/base/numbers.h"
#include "tests/support/testing.h"
#include "tests/support/timing.h"

enum { FEW = 1000, REPEATS = 3 };

typedef struct inputs {
    const char *launches; // each of another kernel
    const char *sorted;   // a details page, by metric
    const char *db;
    const char *merged;
} inputs;

static inputs make_inputs(int count)
{
    const inputs made = {scratch_path("launches.ini"), scratch_path("sorted.csv"),
                         scratch_path("study.db"), scratch_path("merged.db")};
    ww_input example;
    ww_error error;
    require(ww_input_open(&example, "data/examples/gemm.ini", "", &error), "%s", error.message);
    FILE *file = fopen(made.launches, "w");
    for (int i = 0; i < count; i++) {
        fprintf(file, "[kernel]\nname = k%d\n%s", i, strstr(example.buffer, "[device]"));
    }
    fclose(file);
    ww_input_close(&example);
    static const char *const metrics[] = {"Block Size,,128", "Duration,us,100",
                                          "Executed Instructions,inst,4000000", "Grid Size,,1000",
                                          "Registers Per Thread,register/thread,32"};
    file = fopen(made.sorted, "w");
    fputs("ID,Kernel Name,CC,Metric Name,Metric Unit,Metric Value\n", file);
    for (int row = 0; row < count * (int)WW_LENGTH(metrics); row++) {
        fprintf(file, "%d,k,8.0,%s\n", row % count, metrics[row / count]);
    }
    fclose(file);
    return made;
}

static const char *const names[] = {"predict",
                                    "sweep, 2 points a launch",
                                    "merge",
                                    "query best",
                                    "validate",
                                    "validate --db, beside that sweep",
                                    "import of a sorted export"};

static void measure(int count, double *seconds)
{
    const inputs in = make_inputs(count);
    const char *const commands[WW_LENGTH(names)][8] = {
        {"warpwise", "predict", in.launches},
        {"warpwise", "sweep", in.launches, "--db", in.db, "--vary", "regs=1x,0.8x"},
        {"warpwise", "merge", in.db, "--db", in.merged},
        {"warpwise", "query", "--db", in.db, "best"},
        {"warpwise", "validate", in.launches},
        {"warpwise", "validate", in.launches, "--db", in.db},
        {"warpwise", "import", in.sorted}};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        unlink(in.db);
        unlink(in.merged);
        for (size_t i = 0; i < WW_LENGTH(names); i++) {
            const process_cost cost = cost_of_process(commands[i]);
            require(cost.status == 0, "%s ended with status %d", names[i], cost.status);
            seconds[i] = repeat ? ww_min(seconds[i], cost.cpu_seconds) : cost.cpu_seconds;
        }
    }
}

int main(void)
{
    double few[WW_LENGTH(names)];
    double many[WW_LENGTH(names)];
    measure(FEW, few);
    measure(10 * FEW, many);
    puts("10,000 launches, each of another kernel");
    bool met = true;
    for (size_t i = 0; i < WW_LENGTH(names); i++) {
        report_figure(names[i], many[i], "s");
        met &= report_at_most("  over the time for 1,000", many[i] / few[i], "x", 12);
    }
    return !met;
}
