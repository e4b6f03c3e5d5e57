// What the graph and trace readers' targets share: whatever is read must be an acyclic graph with a
// finite answer, and a refusal must name the file.
#ifndef WW_TESTS_QUEUE_TARGET_H
#define WW_TESTS_QUEUE_TARGET_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "explore/queues/anchor_trace.h"
#include "explore/queues/evaluate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef bool workload_reader(const char *path, ww_queue_workload *workload, ww_error *error);

static void check_answer(const ww_queue_study *study)
{
    const ww_graph *graph = &study->workload.graph;
    for (int i = 0; i < graph->task_count; i++) {
        for (int k = graph->first_need[i]; k < graph->first_need[i + 1]; k++) {
            if (graph->needs[k] < 0 || graph->needs[k] >= i) {
                abort();
            }
        }
    }
    ww_queue_point point;
    ww_error error;
    if (!ww_evaluate_queue_point(study, 0, &point, &error)) {
        abort();
    }
    for (int place = 0; place < point.policy_count; place++) {
        const ww_queue_estimate *estimate = &point.estimates[place];
        if (!isfinite(estimate->makespan_us + estimate->mean_wait_us + estimate->max_wait_us) ||
            !(estimate->idle_share >= 0 && estimate->idle_share <= 1)) {
            abort();
        }
    }
}

// The file's settings and profiles are not followed: they may name any other file.
static int read_as_workload(const uint8_t *data, size_t size, workload_reader *read)
{
    int file = memfd_create("workload", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (file < 0 || write(file, data, size) != (ssize_t)size) {
        abort();
    }
    static ww_queue_study study;
    ww_queue_study_init(&study);
    ww_error error = {""};
    if (!read(path, &study.workload, &error)) {
        if (!strstr(error.message, path)) {
            abort();
        }
    } else if (study.workload.graph.task_count > 0) {
        for (int k = 0; k < study.workload.kernel_count; k++) {
            free(study.workload.kernels[k].profile);
            study.workload.kernels[k].profile = NULL;
        }
        study.given[WW_QUEUE_SLOTS] = 1;
        study.given[WW_QUEUE_CAPACITY_WARPS] = 64;
        if (!ww_queue_study_open(&study, &error) || !ww_anchor_trace(&study, &error)) {
            abort();
        }
        check_answer(&study);
    }
    ww_queue_study_free(&study);
    close(file);
    return 0;
}

#endif
