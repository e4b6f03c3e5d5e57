#include "explore/report/simulation_report.h"

#include <stdio.h>

#include "explore/report/json.h"
#include "explore/report/text.h"

static ww_short_text percent_text(double share)
{
    ww_short_text percent = {"-"};
    if (ww_known(share)) {
        snprintf(percent.text, sizeof percent.text, "%.0f%%", 100 * share);
    }
    return percent;
}

static void print_row(const char *title, ww_short_text equations, ww_short_text simulated)
{
    printf("  %-24s%12s%12s\n", title, equations.text, simulated.text);
}

void ww_print_simulation(const ww_prediction *prediction, const ww_simulation *simulation)
{
    printf("\n%-26s%12s%12s\n", "Simulation", "equations", "simulator");
    print_row("Time", ww_time_text(prediction->time_us), ww_time_text(simulation->time_us));
    print_row("L1 hits of global loads", percent_text(prediction->l1_load_hit_share),
              percent_text(simulation->l1_load_hit_share));
    print_row("Warp cycles at barriers", percent_text(prediction->stalls[WW_STALL_BARRIER]),
              percent_text(simulation->barrier_share));
    const double gap = simulation->time_us / prediction->time_us - 1;
    const bool is_whole = simulation->blocks == simulation->sm_blocks && !simulation->is_cut;
    ww_print_wrapped("  ",
                     "The simulated time is %+.0f%% from the equations', as the mean of %d runs "
                     "(%s). Each took %s%d of one SM's %lld block%s: "
                     "%.0f instructions in %.0f cycles%s. Misses in L2 are the equations'.",
                     round(100 * gap) + 0.0, simulation->runs,
                     ww_interval_text(simulation->shortest_us, simulation->longest_us).text,
                     simulation->is_cut ? "the start of " : "", simulation->blocks,
                     simulation->sm_blocks, simulation->sm_blocks == 1 ? "" : "s",
                     simulation->instructions, simulation->cycles,
                     is_whole ? "" : "; the rest is extrapolated");
}

json_t *ww_simulation_json(const ww_simulation *simulation)
{
    return json_pack(
        "{so so so si so so so si sI sb so so}", "time_us", ww_json_number(simulation->time_us),
        "shortest_us", ww_json_number(simulation->shortest_us), "longest_us",
        ww_json_number(simulation->longest_us), "runs", simulation->runs, "l1_load_hit_share",
        ww_json_number(simulation->l1_load_hit_share), "barrier_share",
        ww_json_number(simulation->barrier_share), "instructions_per_cycle",
        ww_json_number(simulation->instructions_per_cycle), "blocks", simulation->blocks,
        "sm_blocks", (json_int_t)simulation->sm_blocks, "is_cut", simulation->is_cut,
        "instructions", ww_json_number(simulation->instructions), "cycles",
        ww_json_number(simulation->cycles));
}
