// What loads and fetch each add to the schedulers' gains, in the simulator alone.
#include <stdio.h>

#include "tests/reference/sm_cases.h"

enum { CASES = 60, SCHEDULERS = WW_SCHEDULER_BAWS + 1 };

typedef struct variant {
    const char *title;
    bool has_loads;
    int fetch_ports; // of four schedulers: two are as wide as the issue
} variant;

// Schedulers can matter only with barriers, several blocks, and about enough warps to fill the
// issue.
static sm_case next_contested_case(unsigned long *seed)
{
    const simulated_core core = {0};
    for (;;) {
        sm_case sm = scheduler_case((*seed)++);
        const ww_sm_problem problem = problem_of_case(&sm, &core);
        const double fill = problem.cycle.blocks * sm.kernel.warps_per_block /
                            problem.network.alone_cycles / sm.machine.schedulers;
        if (sm.kernel.barriers > 0 && sm.kernel.loads > 0 && problem.cycle.blocks >= 2 &&
            sm.machine.schedulers == 4 && fill > 0.8 && fill < 3) {
            sm.machine.memory_service_cycles = 0;
            return sm;
        }
    }
}

// The same latency in many short waits, which cannot bunch: this is what a fluid model sees.
static void smear_loads(sm_case *sm)
{
    const double waits = sm->kernel.instructions * sm->kernel.dependent_share;
    sm->kernel.alu_latency_cycles +=
        (int)lround(sm->kernel.loads * sm->machine.memory_latency_cycles / waits);
    sm->kernel.loads = 0;
}

static void print_gains(const variant *run)
{
    double mean[SCHEDULERS] = {0};
    double most[SCHEDULERS] = {0};
    unsigned long seed = 0;
    for (int i = 0; i < CASES; i++) {
        sm_case sm = next_contested_case(&seed);
        sm.machine.fetch_ports = run->fetch_ports;
        if (!run->has_loads) {
            smear_loads(&sm);
        }
        double rates[SCHEDULERS];
        for (ww_scheduler scheduler = WW_SCHEDULER_LRR; scheduler <= WW_SCHEDULER_BAWS;
             scheduler++) {
            sm.machine.scheduler = scheduler;
            rates[scheduler] = sim_run(&sm.machine, &sm.kernel, seed).instructions_per_cycle;
            const double gain = 100 * (rates[scheduler] / rates[WW_SCHEDULER_LRR] - 1);
            mean[scheduler] += gain / CASES;
            most[scheduler] = ww_max(most[scheduler], gain);
        }
    }
    printf("| %s |", run->title);
    for (ww_scheduler scheduler = WW_SCHEDULER_GTO; scheduler <= WW_SCHEDULER_BAWS; scheduler++) {
        printf(" %+.1f%% (%+.0f%%) |", mean[scheduler], most[scheduler]);
    }
    putchar('\n');
}

int main(void)
{
    const variant variants[] = {{"latency spread evenly, perfect fetch", false, 0},
                                {"latency in loads, perfect fetch", true, 0},
                                {"loads, fetch as wide as the issue", true, 2},
                                {"loads, fetch half as wide", true, 1}};
    printf("Simulated gain over lrr: the mean (and the largest) of %d cases.\n\n"
           "| SM | gto | saws | mwf | baws |\n| --- | --- | --- | --- | --- |\n",
           CASES);
    for (size_t i = 0; i < WW_LENGTH(variants); i++) {
        print_gains(&variants[i]);
    }
    return 0;
}
