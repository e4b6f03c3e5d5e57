#include "data/queues/graph_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/ini_file.h"
#include "data/io/input.h"
#include "data/io/values.h"
#include "model/base/nearest.h"

enum { FORMAT_VERSION = 1, NAME_BYTES = 64 };
static const double LARGEST_VALUE = 1e12;

typedef enum key { TIME, WARPS, KERNEL, STREAM, SUBMIT, AFTER, PROFILE, LAUNCH, KEY_COUNT } key;
static const char *const key_names[KEY_COUNT] = {"time_us",   "warps", "kernel",  "stream",
                                                 "submit_us", "after", "profile", "launch"};
enum {
    TASK_KEYS = (1 << PROFILE) - 1,
    KERNEL_KEYS = 1 << TIME | 1 << WARPS | 1 << PROFILE | 1 << LAUNCH
};

// A task or a kernel, from its first mention on.
typedef struct entity {
    long mentioned_line, defined_line;
    unsigned keys_given;
    ww_task task;
    int last_need;      // a list through `needs`
    int placed;         // its number in the graph, once it has one
    int cursor, caller; // while its needs are being placed
} entity;

typedef struct table {
    const char *what;
    json_t *numbers;
    entity *items;
    size_t count, room;
} table;

typedef struct need {
    int task, next;
} need;

typedef struct reading {
    const char *path;
    ww_queue_workload *workload;
    table tasks, kernels;
    json_t *streams;
    need *needs;
    size_t need_count, need_room;
    int *in_file_order;
    size_t defined_count, defined_room;
    char section[NAME_BYTES];
} reading;

// Names ignore case, as section names do.
static int number_of(json_t *numbers, const char *name, size_t length, ww_error *error)
{
    char lower[NAME_BYTES] = "";
    if (length >= sizeof lower) {
        ww_error_set(error, "the name '%.20s...' is longer than %d bytes", name, NAME_BYTES - 1);
        return WW_UNSET;
    }
    for (size_t i = 0; i < length; i++) {
        lower[i] = (char)tolower((unsigned char)name[i]);
    }
    return ww_number_name(numbers, lower, error);
}

static int mention(table *t, const char *name, size_t length, long line, ww_error *error)
{
    int number = number_of(t->numbers, name, length, error);
    if (number == (int)t->count) {
        if (!ww_grow(&t->items, &t->room, t->count + 1, sizeof *t->items, error)) {
            return WW_UNSET;
        }
        t->items[t->count++] = (entity){.mentioned_line = line,
                                        .task = {WW_UNKNOWN, 0, WW_UNKNOWN, WW_UNSET, WW_UNSET},
                                        .last_need = WW_UNSET,
                                        .placed = WW_UNSET,
                                        .caller = WW_UNSET};
    }
    return number;
}

static const char *name_of(const table *t, int number)
{
    const char *name;
    json_t *value;
    json_object_foreach(t->numbers, name, value)
    {
        if (json_integer_value(value) == number) {
            return name;
        }
    }
    return "";
}

static int mention_kernel(reading *r, const char *name, long line, ww_error *error)
{
    int number = mention(&r->kernels, name, strlen(name), line, error);
    bool is_new = number == r->workload->kernel_count;
    return is_new && !ww_queue_workload_add_kernel(r->workload, name, error) ? WW_UNSET : number;
}

static bool add_need(reading *r, int task, int needed, ww_error *error)
{
    if (needed == WW_UNSET ||
        !ww_grow(&r->needs, &r->need_room, r->need_count + 1, sizeof *r->needs, error)) {
        return false;
    }
    r->needs[r->need_count] = (need){needed, r->tasks.items[task].last_need};
    r->tasks.items[task].last_need = (int)r->need_count++;
    return true;
}

static bool add_needs(reading *r, int task, const ww_ini_entry *entry, ww_error *error)
{
    static const char separators[] = ",; \t\"'";
    for (const char *name = entry->value; *(name += strspn(name, separators));) {
        size_t length = strcspn(name, separators);
        if (!add_need(r, task, mention(&r->tasks, name, length, entry->line, error), error)) {
            return false;
        }
        name += length;
    }
    return true;
}

static bool read_amount(const ww_ini_entry *entry, const char *unit, double *value, ww_error *error)
{
    return ww_parse_quantity(entry->value, unit, value, error) &&
           ((*value >= 0 && *value <= LARGEST_VALUE) ||
            ww_fail(error, "%s = %s is out of range; give 0 to %g %s", entry->key, entry->value,
                    LARGEST_VALUE, unit));
}

static bool read_task_key(reading *r, int number, key k, const ww_ini_entry *entry, ww_error *error)
{
    ww_task *task = &r->tasks.items[number].task;
    switch (k) {
    case TIME:
        return read_amount(entry, "us", &task->time_us, error);
    case WARPS:
        return read_amount(entry, "warps", &task->warps, error);
    case SUBMIT:
        return read_amount(entry, "us", &task->submit_us, error);
    case KERNEL:
        task->kernel = mention_kernel(r, entry->value, entry->line, error);
        return task->kernel != WW_UNSET;
    case STREAM:
        task->stream = number_of(r->streams, entry->value, strlen(entry->value), error);
        return task->stream != WW_UNSET;
    default:
        return add_needs(r, number, entry, error);
    }
}

static bool read_kernel_key(ww_task_kernel *kernel, key k, const ww_ini_entry *entry,
                            ww_error *error)
{
    if (k == TIME || k == WARPS) {
        return k == TIME ? read_amount(entry, "us", &kernel->time_us, error)
                         : read_amount(entry, "warps", &kernel->warps, error);
    }
    char **text = k == PROFILE ? &kernel->profile : &kernel->launch;
    *text = strdup(entry->value);
    return *text || ww_fail(error, "out of memory");
}

static bool find_key(const ww_ini_entry *entry, unsigned allowed, key *found, ww_error *error)
{
    ww_nearest nearest = ww_nearest_to(entry->key);
    for (key k = 0; k < KEY_COUNT; k++) {
        if (allowed >> k & 1 && strcmp(entry->key, key_names[k]) == 0) {
            *found = k;
            return entry->value[0] || k == AFTER || ww_fail(error, "%s has no value", entry->key);
        }
    }
    for (key k = 0; k < KEY_COUNT; k++) {
        if (allowed >> k & 1) {
            ww_nearest_offer(&nearest, key_names[k]);
        }
    }
    return ww_fail(error, "unknown key '%s' in [%s]; the nearest is '%s', of %s", entry->key,
                   entry->section, nearest.name,
                   allowed == TASK_KEYS ? "time_us, warps, kernel, stream, submit_us and after"
                                        : "time_us, warps, profile and launch");
}

static bool read_entity_key(reading *r, table *t, const char *name, const ww_ini_entry *entry,
                            ww_error *error)
{
    bool is_task = t == &r->tasks;
    if (!name[0] || (is_task && strpbrk(name, ",; \t\"'"))) {
        return ww_fail(error, "[%s] needs a name of one word, as in [%s load]%s", entry->section,
                       t->what, is_task ? "" : ". A kernel profile goes after --profile");
    }
    key k;
    int number = is_task ? mention(t, name, strlen(name), entry->line, error)
                         : mention_kernel(r, name, entry->line, error);
    if (number == WW_UNSET || !find_key(entry, is_task ? TASK_KEYS : KERNEL_KEYS, &k, error)) {
        return false;
    }
    entity *e = &t->items[number];
    if (e->defined_line && strcmp(r->section, entry->section) != 0) {
        return ww_fail(error, "%s '%s' is defined at line %ld already; rename one", t->what, name,
                       e->defined_line);
    }
    if (e->keys_given >> k & 1 && k != AFTER) {
        return ww_fail(error, "%s '%s' has %s twice; remove one", t->what, name, entry->key);
    }
    if (is_task && !e->defined_line) {
        if (!ww_grow(&r->in_file_order, &r->defined_room, r->defined_count + 1, sizeof(int),
                     error)) {
            return false;
        }
        r->in_file_order[r->defined_count++] = number;
    }
    e->keys_given |= 1U << k;
    e->defined_line = e->defined_line ? e->defined_line : entry->line;
    return is_task ? read_task_key(r, number, k, entry, error)
                   : read_kernel_key(&r->workload->kernels[number], k, entry, error);
}

static bool read_setting(reading *r, const ww_ini_entry *entry, ww_error *error)
{
    if (strcmp(entry->key, "version") == 0) {
        double version;
        return ww_parse_quantity(entry->value, "", &version, error) &&
               (version == FORMAT_VERSION ||
                ww_fail(error,
                        "this graph file is of version %s, and only %d is read; upgrade "
                        "warpwise",
                        entry->value, FORMAT_VERSION));
    }
    if (json_object_get(r->workload->settings, entry->key)) {
        return ww_fail(error, "%s is set twice; remove one", entry->key);
    }
    json_t *pair = json_pack("[oI]", json_string_nocheck(entry->value), (json_int_t)entry->line);
    return json_object_set_new_nocheck(r->workload->settings, entry->key, pair) == 0 ||
           ww_fail(error, "out of memory");
}

static bool read_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    reading *r = context;
    size_t length = strcspn(entry->section, " \t");
    const char *name = entry->section + length + strspn(entry->section + length, " \t");
    bool ok;
    if (length == strlen("task") && strncmp(entry->section, "task", length) == 0) {
        ok = read_entity_key(r, &r->tasks, name, entry, error);
    } else if (length == strlen("kernel") && strncmp(entry->section, "kernel", length) == 0) {
        ok = read_entity_key(r, &r->kernels, name, entry, error);
    } else if (length == 0 || strcmp(entry->section, "settings") == 0) {
        ok = read_setting(r, entry, error);
    } else {
        ok = ww_fail(error,
                     "unknown section [%s]; a graph file has [task NAME], [kernel NAME] and "
                     "[settings]. A kernel profile goes after --profile",
                     entry->section);
    }
    snprintf(r->section, sizeof r->section, "%s", entry->section);
    return ok;
}

static bool all_are_defined(const reading *r, const table *t, ww_error *error)
{
    for (size_t i = 0; i < t->count; i++) {
        if (t->items[i].defined_line) {
            continue;
        }
        ww_nearest nearest = ww_nearest_to(name_of(t, (int)i));
        const char *name;
        json_t *number;
        json_object_foreach(t->numbers, name, number)
        {
            if (t->items[json_integer_value(number)].defined_line) {
                ww_nearest_offer(&nearest, name);
            }
        }
        return ww_fail_at(error, r->path, t->items[i].mentioned_line,
                          "unknown %s '%s'; add a section [%s %s] with one key or more%s%s%s",
                          t->what, nearest.typed, t->what, nearest.typed,
                          nearest.name[0] ? ", or use the nearest, '" : "", nearest.name,
                          nearest.name[0] ? "'" : "");
    }
    return true;
}

// inih reports keys alone, so a bare [task b] would vanish, and a heading that was copied and not
// renamed would join the one above. Each task's heading must be followed by a new task's first key.
static bool no_task_is_lost(const reading *r, ww_error *error)
{
    ww_input input;
    if (!ww_input_open(&input, r->path, r->path, error)) {
        return false;
    }
    long open_heading = 0;
    size_t found = 0, length;
    for (char *line; ww_input_line(&input, &line, &length, error) == WW_INPUT_READ;) {
        line += strspn(line, " \t");
        if (*line == '[' && open_heading) {
            break;
        }
        if (*line == '[') {
            open_heading =
                tolower((unsigned char)line[1 + strspn(line + 1, " \t")]) == 't' ? input.line : 0;
        } else if (found < r->defined_count &&
                   r->tasks.items[r->in_file_order[found]].defined_line == input.line) {
            found++;
            open_heading = 0;
        }
    }
    ww_input_close(&input);
    return !open_heading ||
           ww_fail_at(error, r->path, open_heading,
                      "this task has no key, or the name of the one above; give it its own name "
                      "and a key ('after =' will do)");
}

// A stream runs its tasks in the file's order.
static bool chain_streams(reading *r, ww_error *error)
{
    size_t streams = json_object_size(r->streams);
    int *last = calloc(streams + 1, sizeof *last); // a task's number, plus one
    bool ok = last || ww_fail(error, "out of memory");
    for (size_t i = 0; ok && streams > 0 && i < r->defined_count; i++) {
        int task = r->in_file_order[i], stream = r->tasks.items[task].task.stream;
        if (stream == WW_UNSET) {
            ok = ww_fail_at(error, r->path, r->tasks.items[task].defined_line,
                            "task '%s' has no stream and others have; give one to all or to none",
                            name_of(&r->tasks, task));
        } else {
            ok = last[stream] == 0 || add_need(r, task, last[stream] - 1, error);
            last[stream] = task + 1;
        }
    }
    free(last);
    return ok;
}

// `last` needs `first`, and the callers lead from `last` back to it.
static bool refuse_cycle(const reading *r, int first, int last, ww_error *error)
{
    enum { SHOWN = 12 };
    char names[(SHOWN + 1) * (NAME_BYTES + 8)] = "";
    int shown = 0;
    for (int task = last; task != first && shown <= SHOWN; task = r->tasks.items[task].caller) {
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s -> ",
                 shown++ < SHOWN ? name_of(&r->tasks, task) : "...");
    }
    const char *name = name_of(&r->tasks, first);
    return ww_fail_at(error, r->path, r->tasks.items[first].defined_line,
                      "a cycle, each task waiting for the one before: %s -> %s%s; remove one of "
                      "these%s",
                      name, names, name,
                      json_object_size(r->streams) ? " (a stream runs in the file's order)" : "");
}

static bool place(reading *r, entity *e, ww_error *error)
{
    ww_graph *graph = &r->workload->graph;
    e->placed = graph->task_count;
    bool ok = ww_graph_add_task(graph, &e->task, error);
    for (int k = e->last_need; ok && k != WW_UNSET; k = r->needs[k].next) {
        ok = ww_graph_add_need(graph, r->tasks.items[r->needs[k].task].placed, error);
    }
    return ok;
}

// Depth first, so that a task follows what it needs and otherwise keeps its place in the file.
static bool place_with_needs(reading *r, int root, ww_error *error)
{
    entity *tasks = r->tasks.items;
    tasks[root].caller = root;
    tasks[root].cursor = tasks[root].last_need;
    for (int task = root; tasks[root].placed == WW_UNSET;) {
        if (tasks[task].cursor == WW_UNSET) {
            if (!place(r, &tasks[task], error)) {
                return false;
            }
            task = tasks[task].caller;
            continue;
        }
        need next = r->needs[tasks[task].cursor];
        tasks[task].cursor = next.next;
        if (tasks[next.task].placed == WW_UNSET) {
            if (tasks[next.task].caller != WW_UNSET) {
                return refuse_cycle(r, next.task, task, error);
            }
            tasks[next.task].caller = task;
            tasks[next.task].cursor = tasks[next.task].last_need;
            task = next.task;
        }
    }
    return true;
}

bool ww_read_graph_file(const char *path, ww_queue_workload *workload, ww_error *error)
{
    reading r = {.path = path,
                 .workload = workload,
                 .tasks = {.what = "task", .numbers = json_object()},
                 .kernels = {.what = "kernel", .numbers = json_object()},
                 .streams = json_object()};
    workload->settings = json_object();
    bool ok = ww_read_ini_file(path, read_entry, &r, error) && no_task_is_lost(&r, error) &&
              all_are_defined(&r, &r.tasks, error) && all_are_defined(&r, &r.kernels, error) &&
              chain_streams(&r, error);
    for (size_t i = 0; ok && i < r.defined_count; i++) {
        ok = place_with_needs(&r, r.in_file_order[i], error);
    }
    json_decref(r.tasks.numbers);
    json_decref(r.kernels.numbers);
    json_decref(r.streams);
    free(r.tasks.items);
    free(r.kernels.items);
    free(r.needs);
    free(r.in_file_order);
    return ok;
}
