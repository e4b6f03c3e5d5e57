#include "explore/sweep/sweep.h"

#include <stdlib.h>
#include <time.h>

#include "data/store/points.h"
#include "data/store/sql.h"

enum {
    BATCH_POINTS = 32768, // of one transaction; their rows fit SQLite's cache
    CHUNK_POINTS = 128,   // that a thread takes at a time
    SAMPLE_POINTS = 4096
};

// A series is one launch on one GPU.
typedef struct plan {
    const ww_sweep *sweep;
    ww_store *store;
    int64_t gpu_count;
    int64_t gpu_stride; // the points of the axes after `gpu`
    int64_t series_points;
    int64_t *series_ids;
    ww_prediction *baselines; // of each launch
    ww_point_writer *writer;
    ww_sweep_outcome outcome;
} plan;

int64_t ww_sweep_points(const ww_sweep *sweep)
{
    return (int64_t)(ww_space_size(sweep->space) * sweep->launches->count);
}

bool ww_sweep_check_size(const ww_sweep *sweep, ww_error *error)
{
    const double points = (double)ww_space_size(sweep->space) * (double)sweep->launches->count;
    if (points > WW_MAX_SWEEP_POINTS) {
        return ww_fail(error,
                       "the sweep has %.3g points, past the limit of %g; give larger steps, or "
                       "search the space with 'warpwise explore'",
                       points, WW_MAX_SWEEP_POINTS);
    }
    return points / sweep->shard.count <= WW_MAX_RUN_POINTS ||
           ww_fail(error,
                   "the sweep has %.3g points, past the limit of %g for one run; give larger "
                   "steps, or split it with --shard I/%.0f",
                   points, WW_MAX_RUN_POINTS, ceil(points / WW_MAX_RUN_POINTS));
}

void ww_space_record_init(ww_space_record *record, const ww_space *space)
{
    size_t count = 0;
    for (int i = 0; i < space->axis_count; i++) {
        const ww_axis *axis = &space->axes[i];
        record->knobs[count++] = (ww_knob_use){axis->knob->name, true, axis->text};
    }
    for (int i = 0; i < space->setting_count; i++) {
        const ww_axis *setting = &space->settings[i];
        record->knobs[count++] = (ww_knob_use){setting->knob->name, false, setting->text};
    }
    sqlite3_str *lines = sqlite3_str_new(NULL);
    for (int i = 0; i < space->constraint_count; i++) {
        sqlite3_str_appendf(lines, "%s%s", i ? "\n" : "", space->constraints[i].text);
    }
    record->constraints = sqlite3_str_finish(lines);
    record->info = (ww_sweep_info){
        .knobs = record->knobs, .knob_count = count, .constraints = record->constraints};
}

void ww_space_record_free(ww_space_record *record)
{
    sqlite3_free(record->constraints);
}

static void evaluate_baseline(const ww_space *space, const ww_prepared_launch *launch,
                              ww_scenario *baseline, ww_prediction *prediction)
{
    ww_space_baseline(space, launch, baseline);
    ww_evaluate(&launch->prepared, &baseline->gpu, &baseline->config, prediction);
}

bool ww_record_space_launch(ww_recorder *recorder, const ww_space *space,
                            const ww_prepared_launch *launch, ww_error *error)
{
    ww_scenario baseline;
    ww_prediction prediction;
    evaluate_baseline(space, launch, &baseline, &prediction);
    const ww_stored_launch stored = {launch->path, &launch->prepared, &launch->gpu, &baseline,
                                     &prediction};
    return ww_record_launch(recorder, &stored, error);
}

static const ww_prepared_launch *launch_of(const plan *run, int64_t point)
{
    return &run->sweep->launches->launches[point / run->series_points / run->gpu_count];
}

// Puts the GPU back in its place among the axes.
static uint64_t space_point_of(const plan *run, int64_t point)
{
    const int64_t gpu = point / run->series_points % run->gpu_count;
    const int64_t rest = point % run->series_points;
    return (uint64_t)((rest / run->gpu_stride * run->gpu_count + gpu) * run->gpu_stride +
                      rest % run->gpu_stride);
}

static bool record_series(const plan *run, ww_recorder *recorder, ww_error *error)
{
    const ww_space *space = run->sweep->space;
    for (int64_t point = 0; point < ww_sweep_points(run->sweep); point += run->series_points) {
        const ww_prepared_launch *launch = launch_of(run, point);
        const bool starts_launch = point / run->series_points % run->gpu_count == 0;
        ww_scenario scenario;
        ww_space_point_as_typed(space, launch, space_point_of(run, point), &scenario);
        if ((starts_launch && !ww_record_space_launch(recorder, space, launch, error)) ||
            !ww_plan_series(recorder, &scenario, run->series_points, error)) {
            return false;
        }
    }
    return true;
}

// Launches differ in the value that 0.5x gives, so over many the factor names the design point.
static bool note_factors(const plan *run, const ww_axis *axis, int64_t stride, ww_error *error)
{
    json_t *factors = json_array();
    for (size_t i = 0; i < axis->count && axis->values[i].is_relative; i++) {
        const double factor = axis->values[i].number;
        json_array_append_new(factors, factor == floor(factor) ? json_integer((json_int_t)factor)
                                                               : json_real(factor));
    }
    if (json_array_size(factors) < axis->count) {
        json_decref(factors);
        return true;
    }
    return ww_note_factors(run->store, run->outcome.sweep, axis->knob->name, factors, stride,
                           error);
}

// Records what the sweep is, or finds it in the file.
static bool register_sweep(plan *run, const ww_sweep_info *info, ww_error *error)
{
    ww_recorder *recorder = ww_recorder_start(run->store, info, error);
    if (!recorder || !record_series(run, recorder, error)) {
        ww_recorder_abandon(recorder);
        return false;
    }
    ww_recorded recorded;
    if (!ww_recorder_finish(recorder, &recorded, error)) {
        return false;
    }
    run->outcome.sweep = recorded.sweep;
    int64_t stride = run->series_points;
    for (int i = 0; i < run->sweep->space->axis_count; i++) {
        const ww_axis *axis = &run->sweep->space->axes[i];
        stride /= axis->gpus ? 1 : (int64_t)axis->count;
        if (!note_factors(run, axis, stride, error)) {
            return false;
        }
    }
    const size_t series_count = run->sweep->launches->count * (size_t)run->gpu_count;
    run->series_ids = calloc(series_count, sizeof *run->series_ids);
    return (run->series_ids || ww_fail(error, "out of memory")) &&
           ww_planned_series(run->store, recorded.sweep, run->series_ids, series_count, error) &&
           ww_note_shard(run->store, recorded.sweep, run->sweep->shard, info->command, error) &&
           (run->writer = ww_point_writer_new(run->store, info, error));
}

static bool start_plan(plan *run, const ww_sweep *sweep, ww_store *store, ww_error *error)
{
    *run = (plan){.sweep = sweep, .store = store, .gpu_count = 1, .gpu_stride = 1};
    for (int i = 0; i < sweep->space->axis_count; i++) {
        const ww_axis *axis = &sweep->space->axes[i];
        run->gpu_count = axis->gpus ? (int64_t)axis->count : run->gpu_count;
        run->gpu_stride = axis->gpus ? 1 : run->gpu_stride * (int64_t)axis->count;
    }
    run->series_points = (int64_t)ww_space_size(sweep->space) / run->gpu_count;
    run->baselines = calloc(sweep->launches->count, sizeof *run->baselines);
    if (!run->baselines) {
        return ww_fail(error, "out of memory");
    }
    for (size_t i = 0; i < sweep->launches->count; i++) {
        ww_scenario scenario;
        evaluate_baseline(sweep->space, &sweep->launches->launches[i], &scenario,
                          &run->baselines[i]);
    }
    ww_space_record record;
    ww_space_record_init(&record, sweep->space);
    record.info.kind = "sweep";
    record.info.name = sweep->name;
    record.info.command = sweep->command;
    const bool ok = register_sweep(run, &record.info, error);
    ww_space_record_free(&record);
    return ok;
}

static void end_plan(plan *run)
{
    ww_point_writer_free(run->writer);
    free(run->series_ids);
    free(run->baselines);
}

typedef struct batch {
    ww_stretch stretch;
    int64_t points[BATCH_POINTS]; // WW_UNSET where a constraint rules the point out
    bool is_impossible[BATCH_POINTS];
    double cells[];
} batch;

static batch *new_batch(const plan *run, ww_error *error)
{
    batch *rows =
        calloc(1, sizeof(batch) + BATCH_POINTS * ww_point_cell_count(run->writer) * sizeof(double));
    if (!rows) {
        ww_error_set(error, "out of memory");
    }
    return rows;
}

static double *cells_at(const plan *run, batch *rows, int64_t place)
{
    return rows->cells + (size_t)place * ww_point_cell_count(run->writer);
}

static void evaluate_into(const plan *run, int64_t point, batch *rows, int64_t place)
{
    const ww_prepared_launch *launch = launch_of(run, point);
    ww_scenario scenario;
    ww_prediction prediction;
    rows->points[place] = WW_UNSET;
    if (ww_space_evaluate(run->sweep->space, launch, space_point_of(run, point), &scenario,
                          &prediction)) {
        rows->points[place] = point;
        rows->is_impossible[place] = ww_gpu_is_impossible(&scenario.gpu);
        if (scenario.config.min_blocks > 0) {
            ww_space_point_as_typed(run->sweep->space, launch, space_point_of(run, point),
                                    &scenario);
        }
        ww_point_cells(run->writer, &launch->prepared,
                       &run->baselines[launch - run->sweep->launches->launches], &scenario,
                       &prediction, cells_at(run, rows, place));
    }
}

static bool insert_places(const plan *run, batch *rows, ww_stretch places, ww_sweep_outcome *tally,
                          ww_error *error)
{
    for (int64_t place = places.first; place < places.end; place++) {
        const int64_t point = rows->points[place];
        if (point != WW_UNSET &&
            !ww_insert_point(run->writer, run->series_ids[point / run->series_points], point,
                             cells_at(run, rows, place), error)) {
            return false;
        }
        tally->rows += point != WW_UNSET;
        tally->impossible += point != WW_UNSET && rows->is_impossible[place];
        tally->evaluated++;
    }
    return true;
}

// Gaps are looked up again under the write lock, since another run may have filled some.
static bool store_batch(plan *run, batch *rows, ww_error *error)
{
    if (!ww_sql_begin(run->store, error)) {
        return false;
    }
    ww_sweep_outcome tally = run->outcome;
    const int64_t first = rows->stretch.first;
    ww_stretch gap;
    bool ok = ww_first_gap(run->store, tally.sweep, rows->stretch, &gap, error);
    while (ok && gap.first < gap.end) {
        const ww_stretch places = {gap.first - first, gap.end - first};
        ok = insert_places(run, rows, places, &tally, error) &&
             ww_mark_stored(run->store, tally.sweep, gap, error) &&
             ww_first_gap(run->store, tally.sweep, rows->stretch, &gap, error);
    }
    ok = ww_sql_end(run->store, ok, error);
    run->outcome = ok ? tally : run->outcome;
    return ok;
}

// One thread stores a batch while the others evaluate the next, and joins them when it is done.
// They meet once a batch, as OpenMP's threads spin while they wait and a machine may be shared.
static bool store_and_evaluate(plan *run, batch *ready, batch *next, ww_error *error)
{
    bool ok = true;
#pragma omp parallel num_threads(run->sweep->threads)
    {
#pragma omp master
        ok = ready->stretch.first == ready->stretch.end || store_batch(run, ready, error);
#pragma omp for schedule(dynamic, CHUNK_POINTS) nowait
        for (int64_t point = next->stretch.first; point < next->stretch.end; point++) {
            evaluate_into(run, point, next, point - next->stretch.first);
        }
    }
    return ok;
}

static bool report_progress(const plan *run, ww_stretch shard, ww_error *error)
{
    int64_t done = 0;
    const bool ok = ww_count_stored(run->store, run->outcome.sweep, shard, &done, error);
    if (ok && run->sweep->progress && shard.first < shard.end) {
        run->sweep->progress(done, shard.end - shard.first, run->sweep->progress_context);
    }
    return ok;
}

static bool store_shard(plan *run, batch *ready, batch *next, ww_error *error)
{
    const ww_stretch shard = ww_shard_stretch(run->sweep->shard, ww_sweep_points(run->sweep));
    ready->stretch = (ww_stretch){shard.first, shard.first};
    do {
        const ww_stretch rest = {ready->stretch.end, shard.end};
        if (!ww_first_gap(run->store, run->outcome.sweep, rest, &next->stretch, error)) {
            return false;
        }
        if (next->stretch.end - next->stretch.first > BATCH_POINTS) {
            next->stretch.end = next->stretch.first + BATCH_POINTS;
        }
        if (!store_and_evaluate(run, ready, next, error) || !report_progress(run, shard, error)) {
            return false;
        }
        batch *stored = ready;
        ready = next;
        next = stored;
    } while (ready->stretch.first < ready->stretch.end);
    return true;
}

bool ww_sweep_run(const ww_sweep *sweep, ww_store *store, ww_sweep_outcome *outcome,
                  ww_error *error)
{
    plan run;
    batch *first = start_plan(&run, sweep, store, error) ? new_batch(&run, error) : NULL;
    batch *second = first ? new_batch(&run, error) : NULL;
    const bool ok = second && store_shard(&run, first, second, error);
    *outcome = run.outcome;
    free(first);
    free(second);
    end_plan(&run);
    return ok;
}

static bool used_bytes(ww_store *store, int64_t *bytes, ww_error *error)
{
    return ww_sql_integer(store, bytes, error,
                          "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
}

// Of the sample, in processor time, which other programs do not disturb.
typedef struct sample_cost {
    ww_sweep_outcome tally;
    double evaluate_seconds;
    double insert_seconds;
} sample_cost;

// One point from each of `count` equal parts. The golden ratio keeps it out of step with the axes.
static bool store_sample(const plan *run, ww_stretch shard, int count, sample_cost *cost,
                         ww_error *error)
{
    batch *rows = new_batch(run, error);
    if (!rows) {
        return false;
    }
    const clock_t start = clock();
    for (int part = 0; part < count; part++) {
        const ww_stretch span =
            ww_shard_stretch((ww_shard){part + 1, count}, shard.end - shard.first);
        const double offset = fmod(part * 0.6180339887498949, 1) * (double)(span.end - span.first);
        evaluate_into(run, shard.first + span.first + (int64_t)offset, rows, part);
    }
    const clock_t evaluated = clock();
    const bool ok = insert_places(run, rows, (ww_stretch){0, count}, &cost->tally, error);
    cost->evaluate_seconds = (double)(evaluated - start) / CLOCKS_PER_SEC;
    cost->insert_seconds = (double)(clock() - evaluated) / CLOCKS_PER_SEC;
    free(rows);
    return ok;
}

bool ww_sweep_estimate_cost(const ww_sweep *sweep, ww_sweep_estimate *estimate, ww_error *error)
{
    ww_store *store = ww_store_open_scratch(error);
    if (!store) {
        return false;
    }
    const ww_stretch shard = ww_shard_stretch(sweep->shard, ww_sweep_points(sweep));
    const int64_t points = shard.end - shard.first;
    const int count = points < SAMPLE_POINTS ? (int)points : SAMPLE_POINTS;
    plan run;
    sample_cost cost = {.evaluate_seconds = 0};
    int64_t fixed_bytes = 0;
    int64_t bytes = 0;
    const bool ok = start_plan(&run, sweep, store, error) &&
                    used_bytes(store, &fixed_bytes, error) && ww_sql_begin(store, error) &&
                    store_sample(&run, shard, count, &cost, error) &&
                    used_bytes(store, &bytes, error);
    const double scale = ww_ratio((double)points, (double)count);
    // One thread inserts, so more threads help only until that is all that is left.
    const double seconds =
        ww_max(cost.insert_seconds, (cost.evaluate_seconds + cost.insert_seconds) / sweep->threads);
    *estimate = (ww_sweep_estimate){
        .rows = round(scale * (double)cost.tally.rows),
        .seconds = scale * seconds,
        .bytes = round((double)fixed_bytes + scale * (double)(bytes - fixed_bytes))};
    end_plan(&run);
    ww_store_close(store);
    return ok;
}
