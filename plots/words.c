#include "plots/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool is_derived(const ww_slice *slice, const char *column)
{
    return ww_has_role(slice, column, "expression") || ww_has_role(slice, column, "factor");
}

const char *ww_label_for(const ww_slice *slice, const char *name)
{
    const size_t bytes = strlen(name);
    for (int i = slice->request->labels.count - 1; i >= 0; i--) {
        const char *label = slice->request->labels.of[i];
        if (strncasecmp(label, name, bytes) == 0 && label[bytes] == '=') {
            json_object_set_new_nocheck(slice->words_used, label, json_true());
            return label + bytes + 1;
        }
    }
    return NULL;
}

const char *ww_unit_of(const ww_slice *slice, const char *column)
{
    return ends_with(column, "_us") && !is_derived(slice, column)
               ? "us"
               : ww_text_at(json_object_get(slice->columns, column), "unit");
}

// Any other column is called by its own name. A NULL unit is the stored one.
static const struct {
    const char *column;
    const char *name;
    const char *unit;
} titles[] = {{WW_LAUNCHES, "Kernel", ""},
              {"gpu", "GPU", ""},
              {"regs", "Register cap", "per thread"},
              {"regs_used", "Registers used", "per thread"},
              {"block", "Block size", NULL},
              {"block_x", "Block width", NULL},
              {"grid", "Grid size", NULL},
              {"work", "Problem size", "× the profile's"},
              {"smem", "Shared memory", "bytes per block"},
              {"carveout", "Shared-memory carve-out", NULL},
              {"clock", "SM clock", NULL},
              {"speedup", "Speedup over baseline", "×"},
              {"speedup_low", "Low", "×"},
              {"speedup_high", "High", "×"},
              {"worst_speedup", "Worst", "×"},
              {"best_speedup", "Best", "×"},
              {"common_speedup", "Common set", "×"},
              {"min_blocks", "Minimum blocks", "per SM"},
              {"blocks_per_sm", "Resident blocks", "per SM"},
              {"warps_per_sm", "Resident warps", "per SM"},
              {"dram_bytes", "DRAM traffic", NULL},
              {"spill_bytes_per_thread", "Spills", "bytes per thread"},
              {"gpu.sm_count", "SM count", ""},
              {"gpu.dram_gb_per_s", "DRAM bandwidth", NULL},
              {"gpu.l2_bytes", "L2 size", NULL},
              {"gpu.l1_bytes", "L1 size", NULL},
              {"gpu.l2_bytes_per_cycle", "L2 bandwidth", "bytes per cycle"},
              {"gpu.l2_latency_cycles", "L2 latency", NULL},
              {"gpu.l1_latency_cycles", "L1 latency", NULL},
              {"gpu.alu_latency_cycles", "Arithmetic latency", NULL},
              {"gpu.dram_extra_latency_ns", "DRAM latency", NULL},
              {"gpu.regs_per_sm", "Register file", "bytes"},
              {"gpu.smem_per_sm_bytes", "SM shared memory", NULL},
              {"gpu.max_warps_per_sm", "Warp slots", "per SM"},
              {"gpu.fp32_lanes", "FP32 lanes", "per SM"},
              {"gpu.fp64_lanes", "FP64 lanes", "per SM"},
              {"gpu.lsu_lanes", "Load/store lanes", "per SM"},
              {"gpu.issue_per_cycle", "Issue rate", "instructions per cycle"},
              {"queues", "Software queues", ""},
              {"slots", "Hardware slots", ""},
              {"rate", "Arrival rate", "requests/s"},
              {"idle_share", "Idle time", NULL}};

// "gpu.l2_packet_bytes" in bytes is "L2 packet". A macro keeps its spelling.
static const char *plain_name(json_t *pool, const char *column, const char *unit)
{
    static const char *const capitals[] = {"sm",   "l1",   "l2",  "dram", "fp16",
                                           "fp32", "fp64", "alu", "lsu"};
    if (starts_with(column, "macro.")) {
        return column + strlen("macro.");
    }
    column += starts_with(column, "gpu.") ? strlen("gpu.") : 0;
    const char *ending = ww_pooled(pool, "_%s", unit);
    char name[128];
    snprintf(name, sizeof name, "%.*s",
             (int)(strlen(column) - (*unit && ends_with(column, ending) ? strlen(ending) : 0)),
             column);
    for (char *word = name; *word;) {
        const size_t bytes = strcspn(word, "_.");
        size_t raised = word == name;
        for (size_t i = 0; i < WW_LENGTH(capitals); i++) {
            raised =
                strlen(capitals[i]) == bytes && starts_with(word, capitals[i]) ? bytes : raised;
        }
        for (size_t i = 0; i < raised; i++) {
            word[i] = (char)toupper((unsigned char)word[i]);
        }
        word += bytes;
        if (*word) {
            *word++ = ' ';
        }
    }
    return ww_pooled(pool, "%s", name);
}

static ww_quantity labelled(json_t *pool, ww_quantity q)
{
    q.label = *q.unit ? ww_pooled(pool, "%s (%s)", q.name, q.unit) : q.name;
    return q;
}

ww_quantity ww_quantity_in(json_t *pool, const char *column, const char *unit, double typical)
{
    unit = ends_with(column, "_us") ? "us" : unit;
    ww_quantity q = {
        .column = column, .name = plain_name(pool, column, unit), .unit = unit, .factor = 1};
    for (size_t i = 0; i < WW_LENGTH(titles); i++) {
        if (strcmp(column, titles[i].column) == 0) {
            q.name = titles[i].name;
            q.unit = titles[i].unit ? titles[i].unit : q.unit;
        }
    }
    q.factor = strcmp(column, "gpu.regs_per_sm") == 0 ? WW_WORD_BYTES : 1;
    q.is_share = strcmp(column, "occupancy") == 0 || starts_with(column, "stall_") ||
                 starts_with(column, "load") || ends_with(column, "_share");
    q.is_more_better = strcmp(column, "occupancy") == 0 || starts_with(column, "speedup") ||
                       ends_with(column, "s_per_sm");
    if (q.is_share) {
        q.unit = "%";
        q.factor = 100;
    } else if (strcmp(q.unit, "us") == 0) {
        q.unit = typical >= 2e6 ? "s" : typical >= 2e3 ? "ms" : "µs";
        q.factor = typical >= 2e6 ? 1e-6 : typical >= 2e3 ? 1e-3 : 1;
    } else if (starts_with(q.unit, "bytes") && q.factor * typical >= 8192) {
        const int power = ww_min_int((int)(log2(q.factor * typical / 2) / 10), 3);
        q.unit = ww_pooled(pool, "%ciB%s", " KMG"[power], q.unit + strlen("bytes"));
        q.factor *= exp2(-10 * power);
    }
    return labelled(pool, q);
}

ww_quantity ww_quantity_of(const ww_slice *slice, const char *column, double typical)
{
    ww_quantity q = ww_quantity_in(slice->pool, column, ww_unit_of(slice, column), typical);
    if (is_derived(slice, column)) {
        const bool is_factor = ww_has_role(slice, column, "factor");
        q = (ww_quantity){.column = column,
                          .name = is_factor ? q.name : column,
                          .unit = ww_unit_of(slice, column),
                          .factor = 1,
                          .is_more_better = ww_integer_at(json_object_get(slice->columns, column),
                                                          "is_more_better")};
    }
    const char *label = ww_label_for(slice, strcmp(column, WW_LAUNCHES) == 0 ? "kernel" : column);
    q.name = label ? label : q.name;
    return labelled(slice->pool, q);
}

const char *ww_name_in_a_sentence(const ww_slice *slice, const char *column)
{
    const char *name = ww_quantity_of(slice, column, 0).name;
    return *name && islower((unsigned char)name[1]) && !ww_label_for(slice, column)
               ? ww_pooled(slice->pool, "%c%s", tolower((unsigned char)*name), name + 1)
               : name;
}

double ww_shown(const ww_quantity *quantity, const json_t *row)
{
    return quantity->factor * ww_real_at(row, quantity->column);
}

const char *ww_amount_text(const ww_slice *slice, const char *column, double stored)
{
    if (!ww_known(stored)) {
        return "cannot launch";
    }
    const ww_quantity q = ww_quantity_of(slice, column, stored);
    const double shown = stored * q.factor;
    const bool is_sign = q.is_share || strcmp(q.unit, "×") == 0;
    return ww_pooled(slice->pool, fabs(shown) < 999 ? "%.3g%s%s" : "%.0f%s%s", shown,
                     is_sign || !*q.unit ? "" : " ", q.unit);
}

const char *ww_value_text(const ww_slice *slice, const char *column, const json_t *row)
{
    const json_t *value = json_object_get(row, column);
    return json_is_string(value)    ? json_string_value(value)
           : json_is_integer(value) ? ww_pooled(slice->pool, "%lld", json_integer_value(value))
           : json_is_real(value)
               ? ww_pooled(slice->pool, json_real_value(value) < 1e6 ? "%.6g" : "%.0f",
                           json_real_value(value))
               : "none";
}

// A unit that only says what is counted goes without saying.
const char *ww_value_in_words(const ww_slice *slice, const char *column, const json_t *row)
{
    static const char *const counted[] = {"per ",  "threads",  "blocks", "registers",
                                          "warps", "barriers", "lanes"};
    const double stored = ww_real_at(row, column);
    const char *text = ww_value_text(slice, column, row);
    if (!ww_known(stored)) {
        const char *label = ww_label_for(slice, text);
        return label ? label : text;
    }
    const ww_quantity q = ww_quantity_of(slice, column, stored);
    const char *unit = starts_with(q.unit, "×") ? "×" : q.unit;
    for (size_t i = 0; i < WW_LENGTH(counted); i++) {
        unit = starts_with(unit, counted[i]) ? "" : unit;
    }
    return ww_pooled(slice->pool, "%s%s%s",
                     q.factor == 1 ? text : ww_pooled(slice->pool, "%.4g", q.factor * stored),
                     isalpha((unsigned char)*unit) || starts_with(unit, "µ") ? " " : "", unit);
}

const char *ww_setting_text(const ww_slice *slice, const char *column, const json_t *row)
{
    return ww_pooled(slice->pool, "%s %s", ww_quantity_of(slice, column, 0).name,
                     ww_value_in_words(slice, column, row));
}

const char *ww_setting_in_a_sentence(const ww_slice *slice, const char *column, const json_t *row)
{
    return ww_pooled(slice->pool, "%s %s", ww_name_in_a_sentence(slice, column),
                     ww_value_in_words(slice, column, row));
}

const char *ww_subject_of(const ww_slice *slice)
{
    const json_t *first = slice->first;
    if (slice->sweep == 0) {
        return "";
    }
    if (!json_object_get(slice->columns, WW_LAUNCHES)) {
        const char *file = basename(ww_text_at(first, "file"));
        const char *gpu = ww_slice_varies(slice, "gpu") ? "" : ww_text_at(first, "gpu");
        const json_t *sizes = ww_slice_select(
            slice,
            "SELECT iif(min(tasks) = max(max(tasks), 2),  printf(', %%,d tasks', tasks), "
            "'') || iif(min(slots) = max(slots) AND max(mechanism) <> 'shared', "
            "printf(', %%d slots', slots), '') AS text %s",
            slice->from);
        return ww_pooled(slice->pool, "%s%s%s%s", *file ? file : ww_text_at(first, "graph"),
                         *gpu ? " on " : "", gpu, ww_text_at(json_array_get(sizes, 0), "text"));
    }
    const json_t *gpus = ww_slice_select(
        slice,
        "SELECT DISTINCT ifnull(nullif(gpu_title, ''), gpu) AS title FROM series "
        "WHERE role = 'points' AND (profile, gpu) IN (SELECT DISTINCT profile, gpu %s)",
        slice->from);
    const char *gpu =
        json_array_size(gpus) == 1 ? ww_text_at(json_array_get(gpus, 0), "title") : "";
    const char *kernel =
        ww_slice_varies(slice, WW_LAUNCHES)
            ? ""
            : slice->request->shorten(slice->pool, ww_text_at(first, "kernel"), 50);
    return ww_pooled(slice->pool, "%s%s%s", kernel, *kernel && *gpu ? " on " : "", gpu);
}
