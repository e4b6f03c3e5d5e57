#include "model/queues/moments.h"

#include <stdint.h>

#include "model/base/numbers.h"

// A uniform difference reaches 1.73 deviations. Waits are skewed, and reach further; the figure was
// set against the simulator, on the development seeds of tests/model/queues/test_oracle.c.
static const double REACH_DEVIATIONS = 2.25;

// Waits that share an axis must not add up, so their signs follow no pattern of the graph.
static float sign_of(int source)
{
    uint32_t bits = (uint32_t)source * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return bits >> 31 ? -1.0F : 1.0F;
}

double ww_wait_variance(ww_random_wait wait)
{
    double middle_us = (wait.shortest_us + wait.longest_us) / 2;
    double width_us = wait.longest_us - wait.shortest_us;
    return wait.chance * ((1 - wait.chance) * middle_us * middle_us + width_us * width_us / 12);
}

double ww_wait_excess_us(ww_random_wait wait, double beyond_us)
{
    if (beyond_us >= wait.longest_us) {
        return 0;
    }
    if (beyond_us <= wait.shortest_us) {
        return ww_mean_wait_us(wait) - wait.chance * beyond_us;
    }
    double rest_us = wait.longest_us - beyond_us;
    return wait.chance * rest_us * rest_us / (2 * (wait.longest_us - wait.shortest_us));
}

void ww_add_delay(ww_random_time *time, double mean_us, double variance, int source)
{
    time->mean_us += mean_us;
    time->deviation_us[source % WW_MOMENT_AXES] += sign_of(source) * (float)sqrt(variance);
}

double ww_variance_between(const ww_random_time *a, const ww_random_time *b)
{
    float variance = 0;
    for (int k = 0; k < WW_MOMENT_AXES; k++) {
        float difference = a->deviation_us[k] - b->deviation_us[k];
        variance += difference * difference;
    }
    return variance;
}

// Clark's recurrence for the maximum, with a uniform difference in place of his normal one: a wait
// never exceeds one rotation, and normal tails would overrate a wide join.
double ww_take_later(ww_random_time *time, const ww_random_time *other, ww_random_wait typical)
{
    double variance = ww_variance_between(time, other), one_wait = ww_wait_variance(typical);
    double reach_us = REACH_DEVIATIONS * sqrt(variance);
    if (one_wait > 0) {
        // Times that differ by a single wait cannot differ by more than its longest.
        double headroom_us = typical.longest_us - ww_mean_wait_us(typical);
        reach_us = ww_min(reach_us, headroom_us * ww_max(variance / one_wait, 1));
    }
    double lead_us = fabs(other->mean_us - time->mean_us);
    double upset = lead_us < reach_us ? (1 - lead_us / reach_us) / 2 : 0;
    double chance = other->mean_us >= time->mean_us ? 1 - upset : upset;
    time->mean_us = ww_max(time->mean_us, other->mean_us) + upset * upset * reach_us;
    for (int k = 0; k < WW_MOMENT_AXES; k++) {
        time->deviation_us[k] += (float)chance * (other->deviation_us[k] - time->deviation_us[k]);
    }
    return chance;
}

void ww_share_delay(ww_random_time *time, const ww_random_time *before, const ww_random_time *after,
                    double chance)
{
    for (int k = 0; k < WW_MOMENT_AXES; k++) {
        time->deviation_us[k] += (float)chance * (after->deviation_us[k] - before->deviation_us[k]);
    }
}
