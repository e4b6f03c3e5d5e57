// Figures that a details page gives only inside its advice: the largest stall reasons, the busiest
// pipe and the passes through shared memory. The advice is in English with decimal points, whatever
// the locale.
#include <stdlib.h>
#include <string.h>

#include "data/profiles/ncu/derive.h"

// How each sentence goes on after "spends N cycles being stalled".
static const struct {
    const char *words;
    ww_metric metric;
} stall_phrases[] = {
    {"sibling warps", M_STALL_BARRIER},
    {"dependency on a L1TEX", M_STALL_LONG_SCOREBOARD},
    {"dependency on a MIO", M_STALL_SHORT_SCOREBOARD},
    {"fixed latency", M_STALL_WAIT},
    {"execution pipe", M_STALL_MATH_THROTTLE},
    {"math execution", M_STALL_MATH_THROTTLE},
    {"the MIO", M_STALL_MIO_THROTTLE},
    {"local and global", M_STALL_LG_THROTTLE},
    {"local/global", M_STALL_LG_THROTTLE},
    {"for texture", M_STALL_TEX_THROTTLE},
    {"memory barrier", M_STALL_MEMBAR},
    {"branch target", M_STALL_BRANCH_RESOLVING},
    {"fetch an instruction", M_STALL_NO_INSTRUCTION},
    {"micro scheduler", M_STALL_NOT_SELECTED},
    {"dispatch stall", M_STALL_DISPATCH},
    {"EXIT", M_STALL_DRAIN},
    {"sleep state", M_STALL_SLEEPING},
    {"GMMA", M_STALL_GMMA},
    {"WARPGROUP", M_STALL_GMMA},
    {"immediate constant", M_STALL_IMC_MISS},
};

static void offer(double *metric, ww_metric which, const char *text, double scale)
{
    char *end;
    double value = strtod(text, &end);
    if (end > text && value >= 0 && value < 1e30) {
        metric[which] = ww_or(metric[which], value * scale);
    }
}

static const char *word_before(const char *start, const char *space)
{
    while (space > start && space[-1] != ' ') {
        space--;
    }
    return space;
}

static void read_stalls(const char *advice, double *metric)
{
    for (const char *at = advice; (at = strstr(at, " cycles being stalled")); at++) {
        size_t sentence_bytes = strcspn(at, ".");
        for (size_t i = 0; i < WW_LENGTH(stall_phrases); i++) {
            const char *words = stall_phrases[i].words;
            if (memmem(at, sentence_bytes < 200 ? sentence_bytes : 200, words, strlen(words))) {
                offer(metric, stall_phrases[i].metric, word_before(advice, at), 1);
                break;
            }
        }
    }
}

static void read_busiest_pipe(const char *advice, double *metric)
{
    static const char phrase[] = " is the highest-utilized pipeline (";
    const char *at = strstr(advice, phrase);
    if (!at) {
        return;
    }
    const char *word = word_before(advice, at);
    char pipe[16] = "";
    ww_metric_use use;
    memcpy(pipe, word, (size_t)(at - word) < sizeof pipe ? (size_t)(at - word) : 0);
    if (ww_find_metric(pipe, "%", false, &use) && use.metric < M_FIRST_TEXT) {
        // The table's share is of active cycles; newer versions state it of all cycles.
        static const char of_all[] = "%) based on elapsed";
        bool is_of_all = memmem(at, strnlen(at, 80), of_all, strlen(of_all));
        double active_share = metric[M_ACTIVE_CYCLES] / ww_elapsed_cycles(metric);
        offer(metric, use.metric, at + strlen(phrase),
              use.scale / (is_of_all && active_share > 0 ? ww_min(active_share, 1) : 1));
    }
}

void ww_read_advice(const char *advice, double *metric)
{
    if (!*advice) {
        return;
    }
    read_stalls(advice, metric);
    read_busiest_pipe(advice, metric);
    // "... a total of 2445066 excessive wavefronts (86% of the total 2838282 wavefronts)"
    const char *excess = strstr(advice, " excessive wavefronts (");
    const char *total = excess ? strstr(excess, " wavefronts)") : NULL;
    if (total) {
        offer(metric, M_SHARED_BANK_CONFLICTS, word_before(advice, excess), 1);
        offer(metric, M_SHARED_WAVEFRONTS, word_before(advice, total), 1);
    }
}
