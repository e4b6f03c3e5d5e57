#include "tests/reference/sm_contests.h"

#include <stdio.h>
#include <stdlib.h>

static const double clear_gap = 1.05;

const contest scheduler_contest = {"scheduler", scheduler_case, WW_SCHEDULER_COUNT - 1};
const contest allocation_contest = {"allocation", allocation_case, WW_ALLOCATION_COUNT};

ww_policy_settings entrant_settings(const contest *kind, int entrant)
{
    ww_policy_settings settings = ww_policy_defaults();
    const bool is_scheduler = kind == &scheduler_contest;
    settings.scheduler =
        is_scheduler ? (ww_scheduler)(WW_SCHEDULER_LRR + entrant) : WW_SCHEDULER_GTO;
    settings.allocation = is_scheduler ? WW_ALLOCATION_BLOCK : (ww_allocation)entrant;
    return settings;
}

const char *entrant_name(const contest *kind, int entrant)
{
    const ww_policy_settings settings = entrant_settings(kind, entrant);
    return kind == &scheduler_contest ? ww_scheduler_names[settings.scheduler]
                                      : ww_allocation_policy_of(&settings)->name;
}

bout *simulate_bouts(const contest *kind, unsigned long first_seed, int count)
{
    bout *bouts = calloc((size_t)count, sizeof *bouts);
    if (!bouts) {
        abort();
    }
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < count; i++) {
        bouts[i].sm = kind->draw(first_seed + (unsigned long)i);
        for (int entrant = 0; entrant < kind->entrants; entrant++) {
            const ww_policy_settings settings = entrant_settings(kind, entrant);
            bouts[i].simulated[entrant] = simulate_case(&bouts[i].sm, &settings);
        }
    }
    return bouts;
}

agreement agreement_of(const contest *kind, const bout *bouts, int count)
{
    const simulated_core core = fitted_core();
    agreement found = {0};
    for (int i = 0; i < count; i++) {
        const ww_sim_result *simulated = bouts[i].simulated;
        double rates[MOST_ENTRANTS];
        for (int a = 0; a < kind->entrants; a++) {
            const ww_sm_state state = model_case(&bouts[i].sm, &core, entrant_settings(kind, a));
            const double error = fabs(state.rate / simulated[a].instructions_per_cycle - 1);
            rates[a] = state.rate;
            found.mean_error[a] += error / count;
            found.worst_error[a] = ww_max(found.worst_error[a], error);
            found.stall_error[a] += fabs(waiting_error(&state, &simulated[a])) / count;
            found.divergence_error[a] +=
                fabs(state.policy.phase_divergence - simulated[a].phase_divergence) / count;
        }
        for (int a = 0; a < kind->entrants; a++) {
            for (int b = 0; b < kind->entrants; b++) {
                if (simulated[a].instructions_per_cycle >
                    clear_gap * simulated[b].instructions_per_cycle) {
                    found.clear_pairs++;
                    found.same_winner += rates[a] > rates[b];
                }
            }
        }
    }
    return found;
}

void print_agreement(const contest *kind, const agreement *found, int count)
{
    printf("%-12s%12s%12s%14s%14s   (%d cases)\n", kind->knob, "mean error", "worst", "stall share",
           "divergence", count);
    for (int a = 0; a < kind->entrants; a++) {
        printf("%-12s%11.1f%%%11.1f%%%14.3f%14.3f\n", entrant_name(kind, a),
               100 * found->mean_error[a], 100 * found->worst_error[a], found->stall_error[a],
               found->divergence_error[a]);
    }
    printf("same winner in %d of the %d pairs that are over 5%% apart\n", found->same_winner,
           found->clear_pairs);
}
