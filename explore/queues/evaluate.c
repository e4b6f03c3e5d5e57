#include "explore/queues/evaluate.h"

#include "explore/queues/point_graph.h"
#include "model/queues/estimate.h"

// The paper's platform, and the defaults of CUDA_DEVICE_MAX_CONNECTIONS and GPU_MAX_HW_QUEUES.
enum { QUEUES = 128, SLOTS = 20, QUANTUM_US = 100, CUDA_CONNECTIONS = 8, HIP_CONNECTIONS = 4 };
// For a trace whose GPU is not known: the most that CUDA takes, and that AMD Instinct GPUs map.
enum { MAX_CONNECTIONS = 32, AMD_SLOTS = 24 };
static const double WORTHWHILE_GAIN = 0.01; // of the makespan, for twice the connections

static bool is_amd(const ww_queue_study *study, const ww_gpu *gpu)
{
    return gpu->name[0] ? gpu->vendor == WW_VENDOR_AMD : study->workload.trace.is_amd;
}

static void locate(const ww_queue_study *study, uint64_t number, ww_queue_point *point)
{
    *point = (ww_queue_point){.number = number};
    for (int k = WW_QUEUE_KNOB_COUNT - 1; k >= 0; k--) {
        size_t count = study->axes[k].count ? study->axes[k].count : 1;
        point->places[k] = number % count;
        point->value[k] = WW_UNKNOWN;
        number /= count;
    }
    point->kernel_point = number;
    ww_scenario scenario;
    ww_space_point(&study->space, &study->machine, number, &scenario);
    point->gpu = scenario.gpu;
    point->is_amd = is_amd(study, &point->gpu);
    point->request.rate_per_s = ww_queue_point_choose(study, point, WW_QUEUE_RATE, WW_UNKNOWN);
}

static void choose_policies(const ww_queue_study *study, ww_queue_point *point)
{
    point->is_real = point->gpu.name[0] || study->workload.is_trace;
    bool shares = point->is_real || ww_queue_study_has(study, WW_QUEUE_CONNECTIONS);
    bool is_open = ww_known(point->request.rate_per_s);
    for (ww_queue_policy policy = 0; policy < WW_QUEUE_POLICY_COUNT; policy++) {
        bool is_wanted = study->policies ? study->policies >> policy & 1
                                         : policy != WW_QUEUES_SHARED || shares || is_open;
        if (is_wanted && (!is_open || policy <= WW_QUEUES_RR_BLIND)) {
            point->policies[point->policy_count++] = policy;
        }
    }
}

ww_queue_settings ww_usual_queue_settings(const ww_queue_study *study, const ww_gpu *gpu)
{
    bool amd = is_amd(study, gpu);
    int slots = gpu->name[0]               ? gpu->hardware_queues
                : amd                      ? AMD_SLOTS
                : study->workload.is_trace ? MAX_CONNECTIONS
                                           : SLOTS;
    ww_queue_settings usual = {
        .queues = QUEUES,
        .slots = slots,
        .quantum_us = QUANTUM_US,
        .packet_us = study->workload.trace.packet_us,
        .capacity_warps = gpu->name[0] ? (double)gpu->sm_count * gpu->max_warps_per_sm : 0,
        .connections = ww_min_int(amd ? HIP_CONNECTIONS : CUDA_CONNECTIONS, slots),
        .barrier_bit = amd,
        .shared_rotates = amd,
        .method = study->method};
    if (study->are_queues_inferred && amd == study->traced.shared_rotates) {
        usual.connections = ww_min_int(study->traced.connections, slots);
        usual.barrier_bit = study->traced.barrier_bit;
    }
    return usual;
}

static void choose_settings(const ww_queue_study *study, ww_queue_point *point)
{
#define CHOOSE(id, fallback) ww_queue_point_choose(study, point, WW_QUEUE_##id, fallback)
    ww_queue_settings *s = &point->settings;
    *s = ww_usual_queue_settings(study, &point->gpu);
    s->queues = (int)CHOOSE(
        QUEUES,
        point->streams ? ww_min(point->streams, ww_queue_knobs[WW_QUEUE_QUEUES].high) : s->queues);
    s->slots = (int)CHOOSE(SLOTS, s->slots);
    s->quantum_us = CHOOSE(QUANTUM_US, s->quantum_us);
    s->swap_us = CHOOSE(SWAP_US, s->swap_us);
    s->packet_us = CHOOSE(PACKET_US, s->packet_us);
    s->capacity_warps = CHOOSE(CAPACITY_WARPS, s->capacity_warps);
    s->cold_start = CHOOSE(COLD_START, s->cold_start) != 0;
    if (point->policies[0] == WW_QUEUES_SHARED || point->is_real) {
        s->connections = (int)CHOOSE(CONNECTIONS, s->connections);
        if (point->is_real && !point->is_amd) {
            s->connections = ww_min_int(s->connections, s->slots); // CUDA opens no more
        }
        s->barrier_bit = CHOOSE(BARRIER_BIT, s->barrier_bit) != 0;
    }
#undef CHOOSE
}

static bool find_enough_connections(ww_queue_plan *plan, ww_queue_point *point, ww_error *error)
{
    ww_queue_settings more = point->settings;
    int most = ww_min_int(point->streams ? point->streams : more.queues,
                          point->is_real ? more.slots : MAX_CONNECTIONS);
    point->enough_connections = more.connections;
    point->enough_makespan_us = point->estimates[0].makespan_us;
    while (more.connections < most) {
        more.connections = ww_min_int(2 * more.connections, most);
        ww_queue_estimate estimate;
        if (!ww_estimate_queues(plan, &more, point->policies, 1, &estimate, error)) {
            return false;
        }
        if (estimate.makespan_us < (1 - WORTHWHILE_GAIN) * point->enough_makespan_us) {
            point->enough_connections = more.connections;
            point->enough_makespan_us = estimate.makespan_us;
        }
    }
    return true;
}

static bool estimate_graph(const ww_graph *graph, ww_queue_point *point, ww_error *error)
{
    ww_queue_plan plan;
    if (!ww_queue_plan_init(&plan, graph, error)) {
        return false;
    }
    point->levels = plan.levels;
    bool ok = ww_estimate_queues(&plan, &point->settings, point->policies, point->policy_count,
                                 point->estimates, error);
    if (ok && point->policies[0] == WW_QUEUES_SHARED &&
        point->estimates[0].part_us[WW_CAUSE_FALSE_DEPENDENCY] >
            WW_NOTABLE_SHARE * point->estimates[0].makespan_us) {
        ok = find_enough_connections(&plan, point, error);
    }
    ww_queue_plan_free(&plan);
    return ok;
}

// A request runs the graph's tasks one after another in its queue.
static bool estimate_arrivals(const ww_graph *graph, ww_queue_point *point, ww_error *error)
{
    ww_arrivals *request = &point->request;
    double work = 0;
    request->time_us = (graph->task_count - 1) * point->settings.packet_us;
    for (int i = 0; i < graph->task_count; i++) {
        request->time_us += graph->tasks[i].time_us;
        work += graph->tasks[i].time_us * graph->tasks[i].warps;
    }
    if (request->time_us < ww_queue_knobs[WW_QUEUE_TASK_US].low) {
        return ww_fail(error, "a request takes no time; give its tasks a time_us");
    }
    request->warps = work / request->time_us;
    for (int i = 0; i < point->policy_count; i++) {
        point->arrivals[i] = ww_estimate_arrivals(request, &point->settings, point->policies[i]);
    }
    return true;
}

bool ww_evaluate_queue_point(const ww_queue_study *study, uint64_t number, ww_queue_point *point,
                             ww_error *error)
{
    locate(study, number, point);
    choose_policies(study, point);
    if (point->policy_count == 0) {
        return ww_fail(error, "open arrivals are modelled for shared and rr-blind; choose either");
    }
    ww_graph graph = {0};
    bool ok = ww_queue_point_graph(study, point, &graph, error);
    if (ok) {
        choose_settings(study, point);
        ok = point->cannot_launch ||
             (ww_known(point->request.rate_per_s) ? estimate_arrivals
                                                  : estimate_graph)(&graph, point, error);
    }
    if (ok && point->levels > 0 && study->replay.unexplained_gaps > 0) {
        ok = ww_weigh_unexplained(&graph, &point->settings, &point->unexplained_us, error);
    }
    ww_graph_free(&graph);
    return ok;
}
