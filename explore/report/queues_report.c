#include "explore/report/queues_report.h"

#include <stdio.h>
#include <string.h>

#include "explore/queues/row.h"
#include "explore/report/queues_trace.h"
#include "explore/report/queues_words.h"
#include "explore/report/text.h"
#include "model/queues/generate.h"

static const char *const cause_texts[WW_QUEUE_CAUSE_COUNT] = {"critical path",    "host submission",
                                                              "packet delay",     "capacity",
                                                              "false dependency", "queue mapping"};

static void print_sentence(const char *lead, json_t *sentence)
{
    ww_print_wrapped(lead, "%s", json_string_value(sentence));
    json_decref(sentence);
}

static void print_head(const ww_queue_point *point)
{
    if (ww_known(point->request.rate_per_s)) {
        printf("%-9s %6s %12s %10s %10s %10s\n", "policy", "load", "unstable at", "mean wait",
               "95% wait", "99% wait");
    } else {
        printf("%-9s %10s %8s %6s %10s %10s  %-10s  %s\n", "policy", "makespan", "speedup", "idle",
               "mean wait", "max wait", "method", "cause");
    }
}

static void print_line(const ww_queue_point *point, int place)
{
    printf("%-8s%c ", ww_queue_policy_names[point->policies[place]],
           point->is_real && point->policies[place] == WW_QUEUES_SHARED ? '*' : ' ');
    if (point->cannot_launch) {
        puts("cannot launch");
    } else if (ww_known(point->request.rate_per_s)) {
        const ww_arrival_estimate *e = &point->arrivals[place];
        printf("%5.0f%% %10.6g/s %10s %10s %10s\n", 100 * e->load, e->unstable_rate_per_s,
               ww_time_text(e->mean_wait_us).text, ww_time_text(e->p95_wait_us).text,
               ww_time_text(e->p99_wait_us).text);
    } else {
        const ww_queue_estimate *e = &point->estimates[place];
        printf("%10s %8s %5.1f%% %10s %10s  %-10s  %s", ww_time_text(e->makespan_us).text,
               ww_speedup_text(point->estimates[0].makespan_us / e->makespan_us).text,
               100 * e->idle_share, ww_time_text(e->mean_wait_us).text,
               ww_time_text(e->max_wait_us).text,
               ww_queue_method_names[e->placements > 0 ? WW_METHOD_SIMULATION : WW_METHOD_MODEL],
               cause_texts[e->cause]);
        puts(e->outcomes.slow_share > 0 ? "; two outcomes" : "");
    }
}

static void print_workload(const ww_queue_study *study, const ww_queue_point *point)
{
    double shape = point->value[WW_QUEUE_GRAPH];
    const char *name = study->path       ? study->path
                       : ww_known(shape) ? ww_graph_shape_names[(int)shape]
                                         : "one task";
    if (point->cannot_launch) {
        ww_print_wrapped("Workload  ", "%s, with %s", name,
                         ww_kernel_text(point->cannot_launch, 60).text);
    } else if (ww_known(point->request.rate_per_s)) {
        ww_print_wrapped("Workload  ", "%.7g requests a second, each %s (%s)",
                         point->request.rate_per_s, ww_time_text(point->request.time_us).text,
                         name);
    } else {
        ww_print_wrapped("Workload  ",
                         "%s: %d task%s in %d level%s; the critical path, %s, is the lower bound",
                         name, point->tasks, point->tasks == 1 ? "" : "s", point->levels,
                         point->levels == 1 ? "" : "s",
                         ww_time_text(point->estimates[0].part_us[WW_CAUSE_CRITICAL_PATH]).text);
    }
}

static void print_settings(const ww_queue_point *point)
{
    const ww_queue_settings *s = &point->settings;
    if (point->gpu.name[0]) {
        ww_print_wrapped("GPU       ", "%s", point->gpu.display_name);
    }
    char capacity[48] = "no limit";
    if (s->capacity_warps > 0) {
        snprintf(capacity, sizeof capacity, "%.10g warps", s->capacity_warps);
    }
    ww_print_wrapped("Settings  ",
                     "queues %d, slots %d, quantum %g us, swap %g us, packet %.3g us, capacity %s",
                     s->queues, s->slots, s->quantum_us, s->swap_us, s->packet_us, capacity);
    if (point->is_real) {
        print_sentence("Mechanism ", ww_queue_mechanism(point));
    }
}

static void print_parts(const ww_queue_estimate *estimate)
{
    for (ww_queue_cause cause = 0; cause < WW_QUEUE_CAUSE_COUNT; cause++) {
        double share = ww_ratio(estimate->part_us[cause], estimate->makespan_us);
        if (share >= 0.0005) {
            printf("  %-17s %10s %5.1f%%\n", cause_texts[cause],
                   ww_time_text(estimate->part_us[cause]).text, 100 * share);
        }
    }
}

void ww_print_queue_report(const ww_queue_study *study, const ww_queue_point *point)
{
    print_workload(study, point);
    print_settings(point);
    if (study->workload.is_trace) {
        print_sentence("Replay    ", ww_replay_text(study));
    }
    putchar('\n');
    print_head(point);
    for (int place = 0; place < point->policy_count; place++) {
        print_line(point, place);
    }
    for (int place = 0; place < point->policy_count; place++) {
        if (point->estimates[place].outcomes.slow_share > 0) {
            putchar('\n');
            print_sentence("Outcomes  ", ww_queue_outcomes_text(&point->estimates[place]));
        }
    }
    printf("\nUnder %s%s:\n", ww_queue_policy_names[point->policies[0]],
           point->is_real && point->policies[0] == WW_QUEUES_SHARED ? " (*, which applies)" : "");
    print_parts(&point->estimates[0]);
    print_sentence("Cause     ", ww_queue_diagnosis(point, 0));
    print_sentence("Change    ", ww_queue_advice(study, point, 0));

    json_t *notes = ww_queue_assumptions(study, point);
    for (size_t i = 0; i < json_array_size(notes); i++) {
        fputs(i == 0 ? "\nAssumptions\n" : "", stdout);
        ww_print_wrapped("  - ", "%s", json_string_value(json_array_get(notes, i)));
    }
    json_decref(notes);
}

// Its name where there is no row.
static void print_cell(const ww_axis *axis, const json_t *row)
{
    const char *name = axis->knob->name;
    const json_t *value = json_object_get(row, name);
    int width = ww_max_int((int)strlen(name), 9);
    if (json_is_number(value)) {
        printf("%*.8g  ", width, json_number_value(value));
    } else {
        printf("%*s  ", width,
               !row                    ? name
               : json_is_string(value) ? json_string_value(value)
                                       : "-");
    }
}

static void print_cells(const ww_queue_study *study, const json_t *row)
{
    for (int i = 0; i < study->space.axis_count; i++) {
        print_cell(&study->space.axes[i], row);
    }
    for (int k = 0; k < WW_QUEUE_KNOB_COUNT; k++) {
        if (study->axes[k].count > 0) {
            print_cell(&study->axes[k], row);
        }
    }
}

void ww_print_queue_lines(const ww_queue_study *study, const ww_queue_point *point)
{
    if (point->number == 0) {
        print_cells(study, NULL);
        print_head(point);
    }
    json_t *row = ww_queue_row(study, point, 0);
    for (int place = 0; place < point->policy_count; place++) {
        print_cells(study, row);
        print_line(point, place);
    }
    json_decref(row);
}
