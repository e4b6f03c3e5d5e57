#include "explore/queues/row.h"

static void put_real(json_t *row, const char *key, double value)
{
    json_object_set_new(row, key, isfinite(value) ? json_real(value) : json_null());
}

// 0 is none.
static void put_count(json_t *row, const char *key, int count)
{
    json_object_set_new(row, key, count > 0 ? json_integer(count) : json_null());
}

// Text that is not UTF-8 is left out.
static void put_text(json_t *row, const char *key, const char *text)
{
    json_t *string = text && text[0] ? json_string(text) : NULL;
    json_object_set_new(row, key, string ? string : json_null());
}

static void put_knob(json_t *row, const ww_knob *knob, double value)
{
    if (!ww_known(value) || knob->type == WW_KNOB_REAL) {
        put_real(row, knob->name, value);
    } else if (knob->type == WW_KNOB_CHOICE) {
        put_text(row, knob->name, knob->choices[(int)value]);
    } else {
        json_object_set_new(row, knob->name, json_integer((json_int_t)value));
    }
}

static void put_estimate(json_t *row, const ww_queue_point *point, int place)
{
    static const char *const part_keys[WW_QUEUE_CAUSE_COUNT] = {
        "critical_path_us", "host_submission_us",  "packet_delay_us",
        "capacity_us",      "false_dependency_us", "queue_mapping_us"};
    const ww_queue_estimate *estimate = &point->estimates[place];
    double known = point->cannot_launch ? WW_UNKNOWN : 1;
    put_real(row, "makespan_us", known * estimate->makespan_us);
    put_real(row, "speedup", point->estimates[0].makespan_us / estimate->makespan_us);
    put_real(row, "idle_share", known * estimate->idle_share);
    put_real(row, "mean_wait_us", known * estimate->mean_wait_us);
    put_real(row, "max_wait_us", known * estimate->max_wait_us);
    for (int cause = 0; cause < WW_QUEUE_CAUSE_COUNT; cause++) {
        put_real(row, part_keys[cause], known * estimate->part_us[cause]);
    }
    put_text(row, "cause", point->cannot_launch ? NULL : ww_queue_cause_names[estimate->cause]);
    put_count(row, "levels", point->levels);
    put_text(row, "method",
             point->cannot_launch
                 ? NULL
                 : ww_queue_method_names[estimate->placements > 0 ? WW_METHOD_SIMULATION
                                                                  : WW_METHOD_MODEL]);
    put_count(row, "placements", estimate->placements);
    const ww_queue_outcomes *outcomes = &estimate->outcomes;
    double flagged = outcomes->slow_share > 0 ? 1 : WW_UNKNOWN;
    json_object_set_new(row, "two_outcomes", json_boolean(outcomes->slow_share > 0));
    put_real(row, "makespan_low_us", flagged * outcomes->fastest_us);
    put_real(row, "makespan_high_us", flagged * outcomes->slowest_us);
    put_real(row, "slow_share", flagged * outcomes->slow_share);
}

static void put_arrivals(json_t *row, const ww_queue_point *point, int place)
{
    const ww_arrival_estimate *estimate = &point->arrivals[place];
    double known = point->cannot_launch ? WW_UNKNOWN : 1;
    put_real(row, "request_us", known * point->request.time_us);
    put_real(row, "load", known * estimate->load);
    put_real(row, "unstable_rate", known * estimate->unstable_rate_per_s);
    put_real(row, "idle_share", known * estimate->idle_share);
    put_real(row, "mean_wait_us", known * estimate->mean_wait_us);
    put_real(row, "p95_wait_us", known * estimate->p95_wait_us);
    put_real(row, "p99_wait_us", known * estimate->p99_wait_us);
    put_text(row, "cause", point->cannot_launch ? NULL : ww_queue_cause_names[estimate->limit]);
}

// A factor such as 0.5x is stored as what it makes of the first launch.
static void put_kernel_knobs(json_t *row, const ww_queue_study *study, const ww_queue_point *point)
{
    const ww_space *space = &study->space;
    const ww_prepared_launch *launch = &study->machine;
    for (size_t i = study->launches.count; i-- > 0;) {
        launch =
            study->launches.launches[i].profile.problem ? launch : &study->launches.launches[i];
    }
    ww_scenario scenario;
    ww_space_point(space, launch, point->kernel_point, &scenario);
    for (int i = 0; i < space->setting_count + space->axis_count; i++) {
        const ww_knob *knob = i < space->setting_count ? space->settings[i].knob
                                                       : space->axes[i - space->setting_count].knob;
        if (knob->type != WW_KNOB_GPU) {
            put_knob(row, knob, ww_knob_get(knob, &scenario));
        }
    }
}

json_t *ww_queue_row(const ww_queue_study *study, const ww_queue_point *point, int place)
{
    ww_queue_policy policy = point->policies[place];
    json_t *row = json_pack("{ss ss so sb}", "policy", ww_queue_policy_names[policy], "mechanism",
                            policy == WW_QUEUES_SHARED ? "shared" : "time-sliced", "applies",
                            point->is_real ? json_boolean(policy == WW_QUEUES_SHARED) : json_null(),
                            "launchable", !point->cannot_launch);
    (ww_known(point->request.rate_per_s) ? put_arrivals : put_estimate)(row, point, place);
    json_object_set_new(row, "point", json_integer((json_int_t)point->number));
    json_object_set_new(row, "tasks", json_integer(point->tasks));
    put_count(row, "streams", point->streams);
    double traced = study->workload.is_trace ? 1 : WW_UNKNOWN;
    put_real(row, "trace_span_us", traced * study->workload.trace.span_us);
    put_real(row, "replay_us", traced * study->replay.makespan_us);
    put_real(row, "unexplained_us", traced * point->unexplained_us);
    put_text(row, "file", study->path);
    put_text(row, "gpu", point->gpu.name);
    for (int k = 0; k < WW_QUEUE_KNOB_COUNT; k++) {
        put_knob(row, &ww_queue_knobs[k], point->value[k]);
    }
    put_kernel_knobs(row, study, point);
    return row;
}
