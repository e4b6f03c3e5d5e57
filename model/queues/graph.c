#include "model/queues/graph.h"

#include <stdlib.h>
#include <string.h>

// A repeat further back is harmless, and looking for it would make a wide join quadratic.
enum { REPEATS_SEARCHED = 16 };

bool ww_grow(void *items, size_t *room, size_t count, size_t item_bytes, ww_error *error)
{
    if (count <= *room) {
        return true;
    }
    void *array;
    memcpy(&array, items, sizeof array);
    array = reallocarray(array, 2 * count, item_bytes);
    if (!array) {
        return ww_fail(error, "out of memory");
    }
    memcpy(items, &array, sizeof array);
    *room = 2 * count;
    return true;
}

bool ww_graph_add_task(ww_graph *graph, const ww_task *task, ww_error *error)
{
    if (graph->task_count == WW_MAX_TASKS) {
        return ww_fail(error, "the graph has more than %d tasks; give a part of it", WW_MAX_TASKS);
    }
    size_t count = (size_t)graph->task_count + 1;
    if (!ww_grow(&graph->tasks, &graph->task_room, count, sizeof *task, error) ||
        !ww_grow(&graph->first_need, &graph->first_need_room, count + 1, sizeof(int), error)) {
        return false;
    }
    graph->tasks[count - 1] = *task;
    graph->first_need[count - 1] = graph->first_need[count] = graph->need_count;
    graph->task_count++;
    graph->stream_count = ww_max_int(graph->stream_count, task->stream + 1);
    return true;
}

bool ww_graph_add_need(ww_graph *graph, int need, ww_error *error)
{
    if (need == WW_UNSET) {
        return true;
    }
    int first = graph->first_need[graph->task_count - 1];
    for (int i = ww_max_int(first, graph->need_count - REPEATS_SEARCHED); i < graph->need_count;
         i++) {
        if (graph->needs[i] == need) {
            return true;
        }
    }
    if (graph->need_count == WW_MAX_NEEDS) {
        return ww_fail(error, "the graph has more than %d dependencies; give a part of it",
                       WW_MAX_NEEDS);
    }
    if (!ww_grow(&graph->needs, &graph->need_room, (size_t)graph->need_count + 1, sizeof(int),
                 error)) {
        return false;
    }
    graph->needs[graph->need_count++] = need;
    graph->first_need[graph->task_count] = graph->need_count;
    return true;
}

bool ww_graph_copy(const ww_graph *from, const int *more_needs, ww_graph *to, ww_error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < from->task_count; i++) {
        ok = ww_graph_add_task(to, &from->tasks[i], error);
        for (int k = from->first_need[i]; ok && k < from->first_need[i + 1]; k++) {
            ok = ww_graph_add_need(to, from->needs[k], error);
        }
        ok = ok && (!more_needs || ww_graph_add_need(to, more_needs[i], error));
    }
    return ok;
}

void ww_graph_free(ww_graph *graph)
{
    free(graph->tasks);
    free(graph->first_need);
    free(graph->needs);
    *graph = (ww_graph){0};
}
