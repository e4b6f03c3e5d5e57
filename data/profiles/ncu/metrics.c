#include "data/profiles/ncu/metrics.h"

#include <ctype.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "model/base/numbers.h"

const ww_metric_info ww_metrics[M_COUNT] = {
#define WW_METRIC(id, quantity, role, ...) {WW_QUANTITY_##quantity, WW_ROLE_##role, {__VA_ARGS__}},
#define WW_COUNTED WW_METRIC
#define WW_STALLED(id, reason, role, ...) WW_METRIC(id, REAL, role, __VA_ARGS__)
#include "data/profiles/ncu/metrics.def"
#undef WW_METRIC
#undef WW_COUNTED
#undef WW_STALLED
};

// An open hash table, since a details page looks up a name on every row. One name may stand for
// two metrics: "Memory Throughput" is a percentage and a rate.
enum { SLOTS = 2048 };
static struct {
    const char *name;
    ww_metric metric;
    int rank;
} slots[SLOTS];

static size_t first_slot(const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = hash * 31 + ((unsigned char)*name | 0x20U);
    }
    return hash % SLOTS;
}

static void index_names(void)
{
    for (ww_metric metric = 0; metric < M_COUNT; metric++) {
        for (int rank = 0; rank < WW_MAX_METRIC_NAMES && ww_metrics[metric].names[rank]; rank++) {
            size_t slot = first_slot(ww_metrics[metric].names[rank]);
            while (slots[slot].name) {
                slot = (slot + 1) % SLOTS;
            }
            slots[slot].name = ww_metrics[metric].names[rank];
            slots[slot].metric = metric;
            slots[slot].rank = rank;
        }
    }
}

static double seconds_in(const char *unit)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"ns", 1e-9},      {"us", 1e-6},      {"ms", 1e-3},
                 {"s", 1},          {"nsecond", 1e-9}, {"usecond", 1e-6},
                 {"msecond", 1e-3}, {"second", 1},     {"µs", 1e-6}};
    for (size_t i = 0; i < WW_LENGTH(units); i++) {
        if (strcasecmp(unit, units[i].name) == 0) {
            return units[i].seconds;
        }
    }
    return WW_UNKNOWN;
}

// Steps over the K of "Kbyte" or "KB", which is 1000, or the Ki of "KiB".
static double take_prefix(const char **unit)
{
    static const char prefixes[] = "KMGT";
    const char *text = *unit;
    const char *prefix = *text ? strchr(prefixes, *text) : NULL;
    if (!prefix || !(islower((unsigned char)text[1]) || text[1] == 'B' || text[1] == 'H')) {
        return 1;
    }
    bool binary = strncmp(text + 1, "iB", 2) == 0 || strncmp(text + 1, "ibyte", 5) == 0;
    *unit += binary ? 2 : 1;
    return pow(binary ? 1024 : 1000, (double)(prefix - prefixes + 1));
}

static double scale_of(const char *unit, ww_quantity quantity)
{
    if (quantity == WW_QUANTITY_TIME) {
        return seconds_in(unit);
    }
    double scale = take_prefix(&unit);
    const char *slash = strchr(unit, '/');
    switch (quantity) {
    case WW_QUANTITY_PERCENT:
        return !*unit || *unit == '%' ? 0.01 : WW_UNKNOWN;
    case WW_QUANTITY_RATE:
        return strcasecmp(unit, "hz") == 0 ? scale : scale / seconds_in(slash ? slash + 1 : "");
    case WW_QUANTITY_BYTES:
        return strncasecmp(unit, "byte", 4) == 0 || *unit == 'B' ? scale : WW_UNKNOWN;
    default:
        return scale;
    }
}

static bool find_exactly(const char *name, const char *unit, bool with_headings, ww_metric_use *use)
{
    bool found = false;
    for (size_t slot = first_slot(name); slots[slot].name; slot = (slot + 1) % SLOTS) {
        ww_quantity quantity = ww_metrics[slots[slot].metric].quantity;
        bool is_heading = quantity == WW_QUANTITY_HEADING;
        if ((is_heading && !with_headings) || strcasecmp(slots[slot].name, name) != 0) {
            continue;
        }
        if (!found || is_heading || !ww_known(use->scale)) {
            *use = (ww_metric_use){slots[slot].metric, slots[slot].rank, scale_of(unit, quantity)};
        }
        found = true;
    }
    return found;
}

bool ww_find_metric(const char *name, const char *unit, bool with_headings, ww_metric_use *use)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_names);
    if (find_exactly(name, unit, with_headings, use)) {
        return true;
    }
    char other[160];
    const char *bracket = strrchr(name, '(');
    if (strncmp(name, "sm__", 4) == 0 && strstr(name, ".sum")) {
        // A total over the SMs is the total over their schedulers.
        snprintf(other, sizeof other, "smsp%s", name + 2);
    } else if (bracket && strstr(bracket, "__") && name[strlen(name) - 1] == ')') {
        // "LABEL (NAME)", from --print-metric-name label-name.
        snprintf(other, sizeof other, "%.*s", (int)strlen(bracket) - 2, bracket + 1);
    } else {
        return false;
    }
    return find_exactly(other, unit, false, use);
}
