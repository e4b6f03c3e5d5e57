// A launch's counts. Sources are tried from best to worst and the first to give a count keeps it,
// so one that is free of time always wins.
#include <ctype.h>
#include <string.h>

#include "data/code/opcodes.h"
#include "data/profiles/ncu/derive.h"
#include "model/machine/gpu.h"

static const struct {
    ww_metric metric;
    ww_count kind;
} counted[] = {
#define WW_METRIC(...)
#define WW_COUNTED(id, ...) {M_##id, WW_##id},
#define WW_STALLED(...)
#include "data/profiles/ncu/metrics.def"
#undef WW_METRIC
#undef WW_COUNTED
#undef WW_STALLED
};

// The counts per opcode pass the total by less than this factor in any launch that repeats exactly.
static const double most_listed_excess = 1.25;

// Sectors by the instructions' addresses and by L1's own count differ by up to this share.
static const double sector_count_error = 0.1;

static void offer(ww_profile *profile, ww_count kind, double value)
{
    ww_fill(&profile->count[kind], value);
}

static void offer_from_time(ww_profile *profile, ww_count kind, double value)
{
    if (!ww_known(profile->count[kind]) && value >= 0) {
        profile->count[kind] = round(value);
        profile->count_from_time[kind] = true;
    }
}

// Unknown only where both are.
static double plus(double a, double b)
{
    return ww_known(a) ? a + ww_or(b, 0) : b;
}

static double sum_of_three(const double *first)
{
    return plus(plus(first[0], first[1]), first[2]);
}

// Counts are whole, so whatever lies between their digits separates thousands.
static double take_count(const char **text, const char *stops)
{
    double count = 0;
    for (const char *end = *text + strcspn(*text, stops); *text < end; ++*text) {
        count = isdigit((unsigned char)**text) ? count * 10 + (**text - '0') : count;
    }
    return count;
}

// "TOTAL (OPCODE: COUNT; ...)". Gives the total, or NaN for a list without names, or one that does
// not add up because a spreadsheet has cut it short.
static double count_opcodes(const char *list, double *count)
{
    double total = take_count(&list, "(");
    if (!*list || !(total > 0 && total < 1e30)) {
        return WW_UNKNOWN;
    }
    double by_kind[WW_COUNT_KINDS];
    memcpy(by_kind, count, sizeof by_kind);
    ww_clear_opcode_counts(by_kind);
    double listed = 0;
    while (*list == '(' || *list == ';') {
        const char *opcode = list + 1 + strspn(list + 1, " ");
        size_t length = strcspn(opcode, ":;");
        if (opcode[length] != ':' || !isupper((unsigned char)*opcode)) {
            return WW_UNKNOWN;
        }
        list = opcode + length;
        double executed = take_count(&list, ";)");
        ww_count_opcode(opcode, length, executed, by_kind);
        listed += executed;
    }
    if (*list != ')' || !(fabs(listed - total) <= 0.001 * total)) {
        return WW_UNKNOWN;
    }
    memcpy(count, by_kind, sizeof by_kind);
    return total;
}

static void offer_dram_total(ww_profile *profile, double bytes,
                             void (*give)(ww_profile *, ww_count, double))
{
    if (ww_known(bytes)) {
        give(profile, WW_DRAM_WRITE_BYTES,
             ww_max(bytes - ww_or(profile->count[WW_DRAM_READ_BYTES],
                                  round(bytes * (1 - ww_usual_write_share))),
                    0));
        give(profile, WW_DRAM_READ_BYTES, ww_max(bytes - profile->count[WW_DRAM_WRITE_BYTES], 0));
    }
}

static void combine_instructions(const double *metric, ww_profile *profile)
{
    offer(profile, WW_INSTRUCTIONS, metric[M_PATCHED_INSTRUCTIONS]);
    offer(profile, WW_SHARED_LOADS, plus(metric[M_PLAIN_SHARED_LOADS], metric[M_MATRIX_LOADS]));
    offer(profile, WW_BULK_COPIES, plus(metric[M_BULK_LOADS], metric[M_BULK_STORES]));
    offer(profile, WW_THREAD_FP32, sum_of_three(&metric[M_FADD]));
    offer(profile, WW_THREAD_FP64, sum_of_three(&metric[M_DADD]));
    offer(profile, WW_THREAD_FP16, sum_of_three(&metric[M_HADD]));
    // A details page gives spills as one figure. Each is taken to be stored once and loaded once.
    if (metric[M_SPILL_REQUESTS] > 0) {
        offer(profile, WW_LOCAL_LOADS, metric[M_SPILL_REQUESTS] / 2);
        offer(profile, WW_LOCAL_STORES, metric[M_SPILL_REQUESTS] / 2);
    }
}

static void combine_traffic(const double *metric, ww_profile *profile)
{
    offer(profile, WW_SHARED_BANK_CONFLICTS,
          plus(metric[M_LOAD_CONFLICTS], metric[M_STORE_CONFLICTS]));
    offer(profile, WW_EXCESS_SECTORS,
          ww_max(0, metric[M_ADDRESSED_SECTORS] - metric[M_IDEAL_SECTORS]));
    offer(profile, WW_GLOBAL_LOAD_SECTORS, metric[M_GLOBAL_LOAD_BYTES] / WW_SECTOR_BYTES);
    offer(profile, WW_GLOBAL_STORE_SECTORS, metric[M_GLOBAL_STORE_BYTES] / WW_SECTOR_BYTES);
    offer(profile, WW_GLOBAL_LOAD_MISS_SECTORS,
          profile->count[WW_GLOBAL_LOAD_SECTORS] * ww_max(0, 1 - metric[M_GLOBAL_LOAD_HITS]));
    offer(profile, WW_ATOMIC_WAVEFRONTS, plus(metric[M_ATOM_WAVEFRONTS], metric[M_RED_WAVEFRONTS]));
    offer(profile, WW_LOCAL_WAVEFRONTS,
          plus(metric[M_LOCAL_LOAD_WAVEFRONTS], metric[M_LOCAL_STORE_WAVEFRONTS]));
    offer(profile, WW_TEXTURE_WAVEFRONTS, sum_of_three(&metric[M_SAMPLER_WAVEFRONTS]));
    offer(profile, WW_ATOMIC_MISS_SECTORS, sum_of_three(&metric[M_RED_MISSES]));
    offer(profile, WW_HOST_SECTORS, plus(metric[M_SYSTEM_SECTORS], metric[M_PEER_SECTORS]));
    offer(profile, WW_DRAM_READ_BYTES, metric[M_DRAM_READ_SECTORS] * WW_SECTOR_BYTES);
    offer(profile, WW_DRAM_WRITE_BYTES, metric[M_DRAM_WRITE_SECTORS] * WW_SECTOR_BYTES);
    offer_dram_total(profile, metric[M_DRAM_BYTES], offer);
    const double *count = profile->count;
    double written =
        ww_or(count[WW_L2_WRITE_SECTORS],
              ww_or(count[WW_GLOBAL_STORE_SECTORS], count[WW_DRAM_WRITE_BYTES] / WW_SECTOR_BYTES));
    double sectors = ww_or(metric[M_L2_SECTORS], metric[M_L2_BYTES] / WW_SECTOR_BYTES);
    offer(profile, WW_L2_READ_SECTORS, ww_max(0, sectors - ww_or(written, 0)));
}

// Atomics' misses stand for their distinct sectors, but not where a load or an earlier launch has
// brought those into L2. That shows where one request alone addresses more of them than ever
// missed.
static void doubt_atomic_misses(const double *metric, double *count)
{
    const double others = count[WW_GLOBAL_LOAD_SECTORS] + count[WW_GLOBAL_STORE_SECTORS];
    const double addressed = metric[M_ADDRESSED_SECTORS] - (1 + sector_count_error) * others;
    const double each = ww_ratio(addressed, count[WW_GLOBAL_ATOMICS] + count[WW_GLOBAL_REDUCTIONS]);
    if (each > count[WW_ATOMIC_MISS_SECTORS] + 1) {
        count[WW_ATOMIC_MISS_SECTORS] = WW_UNKNOWN;
    }
}

// Shares of a peak need the GPU to become counts, so model/kernel/recovery.c does those.
static void recover_from_rates(const double *metric, ww_profile *profile)
{
    double sms = ww_known_positive(profile->device.sm_count);
    double seconds = profile->measured.time_us / 1e6;
    // An average over the schedulers holds no time, but is not among the columns of --blind.
    offer_from_time(profile, WW_INSTRUCTIONS,
                    metric[M_SCHEDULER_INSTRUCTIONS] * WW_SCHEDULERS_PER_SM * sms);
    offer_from_time(profile, WW_DIVERGENT_BRANCHES,
                    metric[M_SCHEDULER_DIVERGENT] * WW_SCHEDULERS_PER_SM * sms);
    offer_from_time(profile, WW_DRAM_READ_BYTES, metric[M_DRAM_READ_RATE] * seconds);
    offer_from_time(profile, WW_DRAM_WRITE_BYTES, metric[M_DRAM_WRITE_RATE] * seconds);
    offer_dram_total(profile, metric[M_DRAM_RATE] * seconds, offer_from_time);
}

static double at_most(double value, double most)
{
    return value > most ? most : value;
}

// Opcodes are counted in a pass of their own, on patched code, where a loop that polls or retries
// runs for another number of trips. Their mix is kept, and the hardware's total.
static void scale_opcodes(double listed, double total, double *count)
{
    for (int kind = WW_FP32; kind <= WW_TEXTURES && listed > most_listed_excess * total; kind++) {
        count[kind] = round(count[kind] * total / listed);
    }
}

double ww_derive_counts(const ww_record *record, const double *metric, ww_profile *profile)
{
    double listed = count_opcodes(ww_record_text(record, M_FULL_OPCODES), profile->count);
    if (!ww_known(listed)) {
        listed = count_opcodes(ww_record_text(record, M_BASIC_OPCODES), profile->count);
    }
    scale_opcodes(listed, metric[M_INSTRUCTIONS], profile->count);
    for (size_t i = 0; i < WW_LENGTH(counted); i++) {
        offer(profile, counted[i].kind, metric[counted[i].metric]);
    }
    offer(profile, WW_INSTRUCTIONS, listed);
    combine_instructions(metric, profile);
    combine_traffic(metric, profile);
    doubt_atomic_misses(metric, profile->count);
    recover_from_rates(metric, profile);
    profile->active_threads = at_most(ww_known_positive(metric[M_ACTIVE_THREADS]), 32);
    profile->unpredicated_threads = at_most(ww_known_positive(metric[M_UNPREDICATED_THREADS]), 32);
    profile->l1_hit_share = at_most(metric[M_L1_HITS], 1);
    profile->l2_hit_share = at_most(metric[M_L2_HITS], 1);
    return listed;
}
