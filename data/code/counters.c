#include "data/code/counters.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/opcodes.h"

bool ww_counters_init(ww_counters *counters, int count, ww_error *error)
{
    *counters = (ww_counters){count, malloc((size_t)count * sizeof *counters->of)};
    for (int at = 0; counters->of && at < count; at++) {
        for (int kind = 0; kind < WW_COUNTER_KINDS; kind++) {
            counters->of[at][kind] = WW_UNKNOWN;
        }
    }
    return counters->of || ww_fail(error, "out of memory");
}

void ww_counters_free(ww_counters *counters)
{
    free(counters->of);
    *counters = (ww_counters){0};
}

double ww_counters_sum(const ww_counters *counters, ww_counter kind)
{
    double sum = 0;
    for (int at = 0; at < counters->count; at++) {
        sum += counters->of[at][kind];
    }
    return sum;
}

// Where an access's counters go; WW_COUNT_KINDS is nowhere.
typedef struct destinations {
    ww_count requests;
    ww_count sectors;
    ww_count local_sectors;
    ww_count wavefronts;
} destinations;

static const destinations destinations_of[] = {
    [WW_ACCESS_LOAD] = {WW_GLOBAL_LOAD_REQUESTS, WW_GLOBAL_LOAD_SECTORS, WW_LOCAL_LOAD_SECTORS,
                        WW_SHARED_LOAD_WAVEFRONTS},
    [WW_ACCESS_STORE] = {WW_GLOBAL_STORE_REQUESTS, WW_GLOBAL_STORE_SECTORS, WW_LOCAL_STORE_SECTORS,
                         WW_SHARED_STORE_WAVEFRONTS},
    [WW_ACCESS_ATOMIC] = {WW_COUNT_KINDS, WW_ATOMIC_SECTORS, WW_COUNT_KINDS,
                          WW_SHARED_ATOMIC_WAVEFRONTS},
    [WW_ACCESS_REDUCTION] = {WW_COUNT_KINDS, WW_REDUCTION_SECTORS, WW_COUNT_KINDS, WW_COUNT_KINDS},
    [WW_ACCESS_COPY] = {WW_GLOBAL_LOAD_REQUESTS, WW_GLOBAL_LOAD_SECTORS, WW_COUNT_KINDS,
                        WW_COUNT_KINDS}};

static void add(double *count, ww_count kind, double value)
{
    if (kind != WW_COUNT_KINDS) {
        count[kind] += value;
    }
}

static void add_access(const ww_instruction *instruction, const double *counter, double *count)
{
    const ww_memory memory = instruction->memory;
    const bool is_generic = memory == WW_MEMORY_GENERIC;
    if (memory == WW_MEMORY_NONE || memory == WW_MEMORY_CONSTANT || memory == WW_MEMORY_TEXTURE ||
        instruction->access == WW_ACCESS_BULK) {
        return;
    }
    const destinations *to = &destinations_of[instruction->access];
    if (memory == WW_MEMORY_GLOBAL || is_generic) {
        // A request looks up a line at least, which tells a report's from those predicated off.
        const double requests = ww_or(counter[WW_REQUESTS], counter[WW_EXECUTIONS]);
        add(count, to->requests, counter[WW_LINES] < requests ? counter[WW_LINES] : requests);
        add(count, to->sectors, counter[WW_SECTORS]);
        count[WW_GLOBAL_TAG_LOOKUPS] += counter[WW_LINES];
        count[WW_EXCESS_SECTORS] += counter[WW_SECTORS] - counter[WW_IDEAL_SECTORS];
    }
    if (memory == WW_MEMORY_LOCAL || is_generic) {
        add(count, to->local_sectors,
            is_generic ? ww_or(counter[WW_LOCAL_SECTORS], 0) : counter[WW_LOCAL_SECTORS]);
    }
    if (memory == WW_MEMORY_SHARED || is_generic || instruction->access == WW_ACCESS_COPY) {
        const double wavefronts =
            is_generic ? ww_or(counter[WW_WAVEFRONTS], 0) : counter[WW_WAVEFRONTS];
        add(count, to->wavefronts, wavefronts);
        count[WW_SHARED_WAVEFRONTS] += wavefronts;
        const double excess = wavefronts == 0 ? 0 : wavefronts - counter[WW_IDEAL_WAVEFRONTS];
        count[WW_SHARED_BANK_CONFLICTS] += excess;
        count[WW_EXCESS_WAVEFRONTS] += excess;
    }
}

void ww_counters_add_up(const ww_listing *listing, const ww_counters *counters, int first, int end,
                        double count[WW_COUNT_KINDS])
{
    for (int at = first; at < end; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        const double *counter = counters->of[at];
        if (counter[WW_EXECUTIONS] == 0) {
            continue;
        }
        count[WW_INSTRUCTIONS] += counter[WW_EXECUTIONS];
        const char *opcode =
            ww_makes_constant_of_halves(instruction) ? "IMAD.MOV" : instruction->opcode;
        ww_count_opcode(opcode, strlen(opcode), counter[WW_EXECUTIONS], count);
        count[WW_DIVERGENT_BRANCHES] += counter[WW_DIVERGENCES];
        // A shuffle passes once through shared memory's crossbar.
        count[WW_SHARED_WAVEFRONTS] +=
            ww_opcode_is(instruction, "SHFL") ? counter[WW_EXECUTIONS] : 0;
        add_access(instruction, counter, count);
    }
}
