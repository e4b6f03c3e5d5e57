#include "explore/queues/anchor_trace.h"

#include "explore/queues/evaluate.h"
#include "explore/queues/point_graph.h"

// Of the span. Less overtaking than this is put down to the clocks.
static const double TOLERATED_OVERTAKING = 0.005;

// No trace records the number of hardware queues. Where tasks overtook each other in the default's
// queues there were more, or they did not run one task at a time. Takes the first that the trace
// allows, else the nearest.
static void choose_queues(const ww_queue_workload *workload, ww_queue_settings *chosen)
{
    const ww_queue_settings usual = *chosen;
    int most = ww_min_int(workload->graph.stream_count, usual.slots);
    double least_us = INFINITY, tolerated_us = TOLERATED_OVERTAKING * workload->trace.span_us;
    for (int barrier_bit = usual.barrier_bit; barrier_bit >= 0; barrier_bit--) {
        ww_queue_settings tried = usual;
        tried.barrier_bit = barrier_bit;
        for (bool is_last = false; !is_last && least_us > tolerated_us;) {
            double overtaking_us = ww_overtaking_us(&workload->graph, workload->traced, &tried);
            if (overtaking_us < least_us) {
                least_us = overtaking_us;
                *chosen = tried;
            }
            is_last = tried.connections >= most;
            tried.connections = ww_min_int(2 * tried.connections, usual.slots);
        }
    }
}

bool ww_anchor_trace(ww_queue_study *study, ww_error *error)
{
    ww_queue_workload *workload = &study->workload;
    if (!workload->is_trace) {
        return true;
    }
    // Where the trace names no GPU, the one that is given is taken to be its own.
    ww_scenario scenario;
    ww_space_point(&study->space, &study->machine, 0, &scenario);
    const ww_gpu *gpu = study->machine.gpu.name[0] ? &study->machine.gpu : &scenario.gpu;
    ww_queue_settings usual = ww_usual_queue_settings(study, gpu);
    if (!gpu->name[0]) {
        usual.capacity_warps = ww_or(study->given[WW_QUEUE_CAPACITY_WARPS], 0);
    }
    study->traced = usual;
    choose_queues(workload, &study->traced);
    study->are_queues_inferred = study->traced.connections != usual.connections ||
                                 study->traced.barrier_bit != usual.barrier_bit;
    ww_graph *graph = &workload->graph;
    bool ok = ww_set_traced_footprints(study, gpu, graph, error) &&
              ww_fit_to_trace(graph, workload->traced, &study->traced, &study->replay, error);
    for (int i = 0; i < graph->task_count; i++) {
        graph->tasks[i].warps = WW_UNKNOWN; // each point has its own
    }
    return ok;
}
