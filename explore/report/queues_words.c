#include "explore/report/queues_words.h"

#include "explore/report/queues_trace.h"
#include "explore/report/text.h"

static const char *connections_variable(const ww_queue_point *point)
{
    return point->is_amd ? "GPU_MAX_HW_QUEUES" : "CUDA_DEVICE_MAX_CONNECTIONS";
}

static int streams_of(const ww_queue_point *point)
{
    return point->streams && !ww_known(point->request.rate_per_s) ? point->streams
                                                                  : point->settings.queues;
}

static json_t *arrival_diagnosis(const ww_queue_point *point, const ww_arrival_estimate *estimate)
{
    static const char *const limits[WW_QUEUE_CAUSE_COUNT] = {
        [WW_CAUSE_CRITICAL_PATH] = "each queue serves one request at a time",
        [WW_CAUSE_CAPACITY] = "the GPU's capacity bounds the requests that run at once",
        [WW_CAUSE_FALSE_DEPENDENCY] =
            "streams that share a queue wait for each other (false dependency)",
        [WW_CAUSE_QUEUE_MAPPING] = "a queue is served only while mapped (queue mapping)"};
    return json_sprintf(
        "%s at %.7g requests a second, %s %.7g: %s.",
        ww_known(estimate->mean_wait_us) ? "Stable" : "Unstable", point->request.rate_per_s,
        ww_known(estimate->mean_wait_us) ? "and up to" : "as waits grow without end from",
        estimate->unstable_rate_per_s, limits[estimate->limit]);
}

json_t *ww_queue_diagnosis(const ww_queue_point *point, int place)
{
    static const char *const causes[WW_QUEUE_CAUSE_COUNT][2] = {
        [WW_CAUSE_HOST_SUBMISSION] = {"Host submission",
                                      "the GPU waits for work that the host has not yet launched"},
        [WW_CAUSE_PACKET_DELAY] =
            {"Packet delay", "each task on the longest chain waits for its packet to be processed"},
        [WW_CAUSE_CAPACITY] = {"Capacity",
                               "tasks that could run together do not all fit on the GPU"},
        [WW_CAUSE_FALSE_DEPENDENCY] = {"False dependency",
                                       "ready tasks sit behind others in the same queue"},
        [WW_CAUSE_QUEUE_MAPPING] = {"Queue mapping",
                                    "ready tasks wait for their queues to get a slot"}};
    if (point->cannot_launch) {
        return json_sprintf(
            "A kernel cannot launch with these settings; 'warpwise predict' says why.");
    }
    if (ww_known(point->request.rate_per_s)) {
        return arrival_diagnosis(point, &point->arrivals[place]);
    }
    const ww_queue_estimate *estimate = &point->estimates[place];
    double part_us = estimate->part_us[estimate->cause];
    double percent = estimate->makespan_us > 0 ? 100 * part_us / estimate->makespan_us : 100;
    if (estimate->cause == WW_CAUSE_CRITICAL_PATH) {
        return json_sprintf(
            "The critical path is %.0f%% of the makespan, so the queues cost little or nothing.",
            percent);
    }
    if (ww_blames_unexplained_gaps(point, estimate)) {
        return json_sprintf(
            "Gaps before tasks cost %s, %.0f%% of the makespan. They count as packet "
            "delay, but most are too long for that, and the trace shows no cause.",
            ww_time_text(part_us).text, percent);
    }
    return json_sprintf("%s costs %s, %.0f%% of the makespan: %s.", causes[estimate->cause][0],
                        ww_time_text(part_us).text, percent, causes[estimate->cause][1]);
}

static json_t *connections_advice(const ww_queue_point *point)
{
    return json_sprintf("Set %s=%d for a makespan of %s.", connections_variable(point),
                        point->enough_connections, ww_time_text(point->enough_makespan_us).text);
}

static json_t *sharing_advice(const ww_queue_point *point)
{
    const ww_queue_settings *s = &point->settings;
    const int useful = point->is_real ? ww_min_int(s->queues, s->slots) : s->queues;
    if (ww_known(point->request.rate_per_s) && s->connections < useful) {
        return json_sprintf("Raise %s towards %d; --connections shows the gain.",
                            connections_variable(point), useful);
    }
    if (ww_known(point->request.rate_per_s)) {
        return json_string("More hardware queues are not to be had; batch the requests.");
    }
    if (point->enough_connections > point->settings.connections) {
        return connections_advice(point);
    }
    return json_string(
        "More hardware queues are not to be had or do not help; launch breadth first, "
        "across the streams, and give tasks that could overlap different streams.");
}

static json_t *advice_on_cause(const ww_queue_point *point, int place)
{
    if (point->cannot_launch) {
        return json_string("Lower the block size, the registers or the shared memory.");
    }
    bool is_open = ww_known(point->request.rate_per_s);
    switch (is_open ? point->arrivals[place].limit : point->estimates[place].cause) {
    case WW_CAUSE_HOST_SUBMISSION:
        return json_string("Launch sooner: capture the work in a CUDA or HIP graph, or remove host "
                           "work and synchronisation between launches. --submit-us 0 shows the "
                           "most that this gives.");
    case WW_CAUSE_PACKET_DELAY:
        return json_string("Fuse small tasks into fewer, longer ones.");
    case WW_CAUSE_CAPACITY:
        return json_string("Shorten the kernels or shrink their footprints; "
                           "--profile with --regs or --block shows how far.");
    case WW_CAUSE_FALSE_DEPENDENCY:
        return point->policies[place] == WW_QUEUES_SHARED
                   ? sharing_advice(point)
                   : json_string(
                         "Spread the tasks over more queues, or fuse them into fewer packets.");
    case WW_CAUSE_QUEUE_MAPPING:
        if (point->policies[place] == WW_QUEUES_SHARED) {
            return json_sprintf(
                "Set GPU_MAX_HW_QUEUES to %d or less, so that no queue is ever unmapped.",
                point->settings.slots);
        }
        return json_sprintf(
            "Use no more queues than the %d slots (--queues %d), so that none is ever unmapped.",
            point->settings.slots, point->settings.slots);
    default:
        return json_string(is_open ? "More streams, each with a hardware queue, raise the limit."
                                   : "Only shorter tasks or fewer dependencies can shorten it.");
    }
}

// More connections cost nothing to try, so they are named even where another loss is larger.
json_t *ww_queue_advice(const ww_queue_study *study, const ww_queue_point *point, int place)
{
    json_t *advice = ww_trace_advice(study, point, place);
    advice = advice ? advice : advice_on_cause(point, place);
    if (point->policies[place] != WW_QUEUES_SHARED ||
        point->enough_connections <= point->settings.connections ||
        point->estimates[place].cause == WW_CAUSE_FALSE_DEPENDENCY) {
        return advice;
    }
    json_t *more = connections_advice(point);
    json_t *both = json_sprintf("%s False dependencies cost time too. %s",
                                json_string_value(advice), json_string_value(more));
    json_decref(advice);
    json_decref(more);
    return both;
}

json_t *ww_queue_mechanism(const ww_queue_point *point)
{
    const ww_queue_settings *s = &point->settings;
    int streams = streams_of(point);
    return json_sprintf(
        "Shared queues apply to this GPU: %d stream%s on up to %d hardware queue%s (%s). %s",
        streams, streams == 1 ? "" : "s", s->connections, s->connections == 1 ? "" : "s",
        connections_variable(point),
        ww_is_oversubscribed(s, WW_QUEUES_SHARED, streams)
            ? "These outnumber the slots, so time slicing applies as well, and the shared figures "
              "include it."
            : "Time slicing does not; its policies show other schedulers.");
}

json_t *ww_queue_outcomes_text(const ww_queue_estimate *estimate)
{
    const ww_queue_outcomes *outcomes = &estimate->outcomes;
    return json_sprintf(
        "Under %s the tasks' queues decide between two: %.3g%% of %d placements are fast, from %s, "
        "and the others slow, up to %s. The makespan is their mean.",
        ww_queue_policy_names[estimate->policy], 100 * (1 - outcomes->slow_share),
        estimate->placements, ww_time_text(outcomes->fastest_us).text,
        ww_time_text(outcomes->slowest_us).text);
}

static void note_rotation(const ww_queue_point *point, json_t *notes)
{
    bool rotates = false;
    for (int i = 0; i < point->policy_count; i++) {
        rotates |= ww_queue_policy_rotates(point->policies[i]);
    }
    bool is_mapped = point->settings.queues > point->settings.slots;
    if (!rotates || !(is_mapped || point->streams > 1) || ww_known(point->request.rate_per_s)) {
        return;
    }
    WW_NOTE(notes,
            "The rr policies put each task in a random queue%s; their figures are means over that "
            "placement.",
            point->streams ? ", whatever its stream" : "");
}

static void note_methods(const ww_queue_point *point, json_t *notes)
{
    for (int i = 0; i < point->policy_count && point->levels > 0; i++) {
        if (!point->estimates[i].is_validated) {
            WW_NOTE(
                notes,
                "The figures for %s are the model's, outside the range where it is validated, and "
                "may be off several times over; %s.",
                ww_queue_policy_names[point->policies[i]],
                point->settings.method == WW_METHOD_MODEL
                    ? "leave out --method to simulate it"
                    : "with so many swaps a simulation would take too long");
        }
    }
}

static void note_real_queues(const ww_queue_study *study, const ww_queue_point *point,
                             json_t *notes)
{
    const ww_queue_settings *s = &point->settings;
    // A trace has its own delay, and a profile's time holds the launch overhead.
    if (point->gpu.name[0] && !study->workload.is_trace && point->tasks_from_profiles == 0 &&
        !ww_queue_study_has(study, WW_QUEUE_PACKET_US) && point->tasks > 1) {
        WW_NOTE(
            notes,
            "Tasks are assumed to follow each other with no gap; --packet-us %g adds this GPU's "
            "launch overhead to each.",
            point->gpu.launch_overhead_us);
    }
    if (point->value[WW_QUEUE_CONNECTIONS] > s->connections) {
        WW_NOTE(notes, "CUDA opens at most %d connections, so %g count as that many.",
                s->connections, point->value[WW_QUEUE_CONNECTIONS]);
    }
    if (ww_known(point->request.rate_per_s) && point->policies[0] == WW_QUEUES_SHARED &&
        !s->barrier_bit && s->queues > s->connections) {
        WW_NOTE(notes,
                "A shared queue is assumed to serve one request at a time. CUDA lets kernels of "
                "different streams in one queue overlap, so its real limit may be higher.");
    }
}

json_t *ww_queue_assumptions(const ww_queue_study *study, const ww_queue_point *point)
{
    json_t *notes = json_array();
    if (study->workload.is_trace) {
        ww_note_trace(study, point, notes);
    }
    if (ww_known(point->value[WW_QUEUE_TASK_US]) && !ww_queue_study_has(study, WW_QUEUE_TASK_US) &&
        !point->cannot_launch) {
        WW_NOTE(notes, "A task with no time is assumed to take %g us; give --task-us or --profile.",
                point->value[WW_QUEUE_TASK_US]);
    }
    if (point->value[WW_QUEUE_TASK_WARPS] == 0 &&
        (point->settings.capacity_warps > 0 || study->workload.is_trace)) {
        WW_NOTE(
            notes,
            "Tasks with no known footprint (%d of %d) are assumed to leave room for all others; "
            "--task-warps gives them one.",
            point->tasks_without_footprint, point->tasks);
    }
    if (point->tasks_from_profiles > 0) {
        WW_NOTE(notes,
                "Tasks that follow a kernel profile's prediction (%d of %d) carry its error.",
                point->tasks_from_profiles, point->tasks);
    }
    if (study->default_launch != WW_UNSET && study->launches.count > 1) {
        WW_NOTE(notes,
                "Tasks that name no kernel of the profile take its first launch; --launch or "
                "--kernel chooses another.");
    }
    if (ww_known(point->request.rate_per_s)) {
        WW_NOTE(
            notes,
            "Requests are all of one length, arrive independently, and go to a stream at random.");
    } else if (point->is_amd && point->settings.barrier_bit &&
               point->policies[0] == WW_QUEUES_SHARED) {
        WW_NOTE(notes,
                "A shared HIP queue is assumed to run one task at a time; --barrier-bit 0 lets "
                "them overlap.");
    }
    note_real_queues(study, point, notes);
    note_rotation(point, notes);
    note_methods(point, notes);
    return notes;
}
