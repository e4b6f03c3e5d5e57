#include "explore/report/queues_trace.h"

#include "explore/report/text.h"

static const double REPLAY_TOLERANCE = 0.02;

// Each is a sentence to add, with its leading space, or "" where the tool has no such flag.
typedef struct hints {
    const char *waits, *calls;
} hints;

static hints hints_for(const ww_trace_facts *trace)
{
    static const hints by_tool[WW_TRACE_TOOL_COUNT] = {
        [WW_TRACED_BY_PYTORCH] = {" enable_cuda_sync_events in the profiler's experimental_config "
                                  "records them.",
                                  ""},
        [WW_TRACED_BY_NSYS] = {" nsys profile --cuda-event-trace=true records them.", ""},
        [WW_TRACED_BY_ROCPROF] = {"", " rocprofv3 --hip-trace records the calls."}};
    hints own = by_tool[trace->tool];
    own.waits = trace->is_amd ? "" : own.waits; // PyTorch has them from CUPTI alone
    return own;
}

static double replay_error(const ww_queue_study *study)
{
    double span_us = study->workload.trace.span_us;
    return ww_ratio(study->replay.makespan_us - span_us, span_us);
}

bool ww_replay_misses(const ww_queue_study *study)
{
    return study->workload.is_trace && fabs(replay_error(study)) > REPLAY_TOLERANCE;
}

json_t *ww_replay_text(const ww_queue_study *study)
{
    const ww_replay *replay = &study->replay;
    const ww_short_text makespan = ww_time_text(replay->makespan_us);
    const ww_short_text span = ww_time_text(study->workload.trace.span_us);
    double percent = 100 * fabs(replay_error(study));
    if (!ww_replay_misses(study)) {
        return json_sprintf("With no what-if the replay takes %s, %.1f%% off the trace's %s. It is "
                            "fitted to the trace, so that is no evidence of accuracy.",
                            makespan.text, percent, span.text);
    }
    json_t *cause =
        replay->overtaking_tasks > 0
            ? json_sprintf("%d tasks overtook others that share their hardware queue in the model, "
                           "so the streams were mapped otherwise",
                           replay->overtaking_tasks)
            : json_string("tasks got room on the GPU in another order than the model gives it");
    json_t *text = json_sprintf("With no what-if the replay takes %s, %.1f%% %s than the trace's "
                                "%s: %s. Every figure may be as far off.",
                                makespan.text, percent, replay_error(study) > 0 ? "more" : "less",
                                span.text, json_string_value(cause));
    json_decref(cause);
    return text;
}

bool ww_blames_unexplained_gaps(const ww_queue_point *point, const ww_queue_estimate *estimate)
{
    return estimate->cause == WW_CAUSE_PACKET_DELAY &&
           point->unexplained_us > estimate->part_us[WW_CAUSE_PACKET_DELAY] / 2;
}

json_t *ww_trace_advice(const ww_queue_study *study, const ww_queue_point *point, int place)
{
    const ww_trace_facts *trace = &study->workload.trace;
    const ww_queue_estimate *estimate = &point->estimates[place];
    if (ww_blames_unexplained_gaps(point, estimate)) {
        return json_string("Look for what the trace leaves out: a wait for another GPU or a host "
                           "function, or another process on this GPU. --timeline shows when.");
    }
    if (estimate->cause != WW_CAUSE_HOST_SUBMISSION) {
        return NULL;
    }
    if (trace->tasks_without_call > study->workload.graph.task_count / 2) {
        return json_sprintf("Record the host's calls too: without them every gap counts as the "
                            "host's.%s",
                            hints_for(trace).calls);
    }
    return trace->tasks_in_graphs == 0
               ? NULL
               : json_string("Graphs are in use already. Remove host work and synchronisation "
                             "between launches, or launch more at a time. --submit-us 0 shows the "
                             "most that this gives.");
}

static void note_gpu(const ww_queue_study *study, const ww_queue_point *point, json_t *notes)
{
    if (!point->gpu.name[0]) {
        WW_NOTE(notes,
                "The trace names no GPU that is in the catalogue, so %s's default queues are "
                "assumed%s; give --gpu.",
                point->is_amd ? "HIP" : "CUDA",
                point->settings.capacity_warps > 0 ? "" : " and no limit on capacity");
    } else if (ww_space_setting(&study->space, "gpu") || ww_space_axis(&study->space, "gpu")) {
        WW_NOTE(notes, "--gpu sets the queues and the capacity. Kernels that --profile does not "
                       "cover keep their traced times.");
    }
    if (study->are_queues_inferred) {
        WW_NOTE(notes,
                "Tasks overtake each other as the default hardware queues would not let them, so "
                "the trace is taken to have run with --connections %d --barrier-bit %d.",
                study->traced.connections, study->traced.barrier_bit);
    }
}

static void note_waits(const ww_queue_study *study, const ww_queue_point *point, json_t *notes)
{
    const ww_trace_facts *trace = &study->workload.trace;
    const ww_replay *replay = &study->replay;
    bool has_streams = study->workload.graph.stream_count > 1;
    if (trace->unresolved_waits > 0 && has_streams) {
        WW_NOTE(notes, "The trace lacks the events of %d of its waits between streams.%s",
                trace->unresolved_waits, trace->event_waits > 0 ? "" : hints_for(trace).waits);
    } else if (trace->event_waits == 0 && has_streams) {
        WW_NOTE(notes, "The trace records no waits between streams.%s", hints_for(trace).waits);
    }
    if (replay->inferred_waits > 0) {
        WW_NOTE(notes,
                "Tasks that follow an unrecorded wait, are in a graph or started late (%d) are "
                "taken to need the task of another stream that ended last before them.",
                replay->inferred_waits);
    }
    if (replay->unexplained_gaps > 0) {
        WW_NOTE(notes,
                "Gaps of over %g us that nothing in the trace explains (%d, of %s in all) are kept "
                "as measured, and count as packet delay. Without them this makespan would be "
                "%.0f%% less.",
                WW_LONGEST_LAUNCH_GAP_US, replay->unexplained_gaps,
                ww_time_text(replay->unexplained_gaps_us).text,
                100 * ww_ratio(point->unexplained_us, point->estimates[0].makespan_us));
    }
    if (trace->host_syncs > 0) {
        WW_NOTE(notes,
                "Between launches the host waited %s for the GPU, in %d synchronising call%s. That "
                "counts as host submission, and a what-if does not shorten it.",
                ww_time_text(trace->host_sync_us).text, trace->host_syncs,
                trace->host_syncs == 1 ? "" : "s");
    }
}

static void note_tasks(const ww_queue_study *study, json_t *notes)
{
    const ww_queue_workload *workload = &study->workload;
    const ww_trace_facts *trace = &workload->trace;
    if (trace->graph_rows > 0) {
        WW_NOTE(
            notes,
            "Each launch of a CUDA graph (%d) is one task, with no footprint and no gaps inside "
            "it. nsys profile --cuda-graph-trace=node records its kernels.",
            trace->graph_rows);
    }
    if (trace->overlapping_tasks > 0) {
        WW_NOTE(
            notes,
            "Tasks that started before the one ahead of them had ended (%d) count from that end.",
            trace->overlapping_tasks);
    }
    if (study->replay.contended_tasks > 0) {
        WW_NOTE(notes,
                "Kernels that were measured on a crowded GPU (%d) keep those times, and are not "
                "slowed for it again. Alone they may be faster.",
                study->replay.contended_tasks);
    }
    int shapeless = 0;
    for (int i = 0; i < workload->graph.task_count; i++) {
        const ww_task_kernel *kernel = &workload->kernels[workload->graph.tasks[i].kernel];
        shapeless += !kernel->is_copy && !ww_known(kernel->grid_blocks * kernel->block_threads);
    }
    if (shapeless > 0) {
        WW_NOTE(notes, "The trace has no launch shape (grid and block) for %d of its kernels.",
                shapeless);
    }
    if (trace->tasks_without_call > 0) {
        WW_NOTE(notes,
                "Tasks with no host call in the trace (%d) count as submitted when they started.%s",
                trace->tasks_without_call, hints_for(trace).calls);
    }
}

void ww_note_trace(const ww_queue_study *study, const ww_queue_point *point, json_t *notes)
{
    const ww_trace_facts *trace = &study->workload.trace;
    note_gpu(study, point, notes);
    note_waits(study, point, notes);
    note_tasks(study, notes);
    if (trace->events_elsewhere > 0) {
        WW_NOTE(
            notes,
            "Only device %lld of one process is read, without %d GPU events elsewhere; --device "
            "chooses another.",
            trace->device_id, trace->events_elsewhere);
    }
    if (trace->processes_unread > 0) {
        WW_NOTE(notes, "Only the first of the file's %d processes is read.",
                trace->processes_unread + 1);
    }
}
