#include "tests/reference/queue_cases.h"

#include <gsl/gsl_rng.h>
#include <stdio.h>
#include <stdlib.h>

#include "model/queues/generate.h"

static int whole(gsl_rng *random, int low, int high)
{
    return low + (int)gsl_rng_uniform_int(random, (unsigned long)high - (unsigned long)low + 1);
}

// Uniform in the logarithm.
static double scale(gsl_rng *random, double low, double high)
{
    return low * pow(high / low, gsl_rng_uniform(random));
}

static bool one_in(gsl_rng *random, int count)
{
    return whole(random, 1, count) == 1;
}

// Each task needs up to three of the `reach` before it.
static bool irregular_graph(gsl_rng *random, ww_graph *graph, ww_error *error)
{
    int count = whole(random, 30, 200), reach = whole(random, 3, 40);
    bool ok = true;
    for (int i = 0; i < count && ok; i++) {
        ok = ww_graph_add_task(graph, &(ww_task){.stream = WW_UNSET}, error);
        for (int needs = whole(random, 1, 3); needs > 0 && ok; needs--) {
            ok = ww_graph_add_need(graph, ww_max_int(i - whole(random, 1, reach), WW_UNSET), error);
        }
    }
    return ok;
}

static const char *draw_graph(gsl_rng *random, ww_graph *graph, ww_graph_size *size)
{
    int shape = whole(random, 0, WW_GRAPH_SHAPE_COUNT);
    size->tiles = shape == WW_GRAPH_WAVEFRONT ? whole(random, 8, 40) : whole(random, 4, 12);
    size->tiles_per_task = whole(random, 1 + size->tiles / 8, 2 + size->tiles / 3);
    size->depth = shape == WW_GRAPH_CHAIN ? whole(random, 10, 200) : whole(random, 8, 24);
    size->width = whole(random, 2, 24);
    ww_error error;
    if (!(shape == WW_GRAPH_SHAPE_COUNT ? irregular_graph(random, graph, &error)
                                        : ww_generate_graph(shape, size, graph, &error))) {
        abort();
    }
    return shape == WW_GRAPH_SHAPE_COUNT ? "irregular" : ww_graph_shape_names[shape];
}

queue_case draw_queue_case(queue_case_kind kind, unsigned long seed)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed);
    queue_case c = {0};
    ww_graph_size size;
    const char *shape;
    do {
        ww_graph_free(&c.graph);
        shape = draw_graph(random, &c.graph, &size);
    } while (kind != CASE_BURSTY && (c.graph.task_count < 100) != (kind == CASE_SMALL));

    ww_queue_settings *s = &c.settings;
    s->slots = (int)scale(random, 2, 33);
    s->queues = (int)fmin(ceil(s->slots * scale(random, 0.8, 8)), 128);
    s->quantum_us = scale(random, 20, 500);
    s->packet_us = one_in(random, 2) ? scale(random, 1, 10) : 0;
    s->swap_us = one_in(random, 2) ? scale(random, 1, 20) : 0;
    s->capacity_warps = one_in(random, 2) ? 320 : 0;
    s->cold_start = one_in(random, 4);
    s->connections = 1 << whole(random, 0, 5);
    s->barrier_bit = one_in(random, 2);
    s->shared_rotates = seed % 2;

    double task_us = scale(random, 10, 1000), warps = scale(random, 10, 400);
    double spread = one_in(random, 2) ? scale(random, 1, 4) : 1;
    double interval_us = kind == CASE_TRICKLED ? scale(random, 2, 20) : 0;
    int burst = 1;
    if (kind == CASE_BURSTY) {
        interval_us = task_us * scale(random, 0.05, 2);
        burst = (int)scale(random, 1, 32);
    }
    for (int i = 0; i < c.graph.task_count; i++) {
        c.graph.tasks[i].time_us = task_us * scale(random, 1 / spread, spread);
        c.graph.tasks[i].warps = ceil(warps * scale(random, 1 / spread, spread));
        c.graph.tasks[i].submit_us = (i - i % burst) * interval_us;
    }
    snprintf(c.text, sizeof c.text,
             "seed %lu: %s of %d, %.0f us (x%.1f) every %.0f, %.0f of %.0f warps; %d queues, %d "
             "slots, quantum %.0f, packet %.0f, swap %.0f",
             seed, shape, c.graph.task_count, task_us, spread, interval_us, warps,
             s->capacity_warps, s->queues, s->slots, s->quantum_us, s->packet_us, s->swap_us);
    gsl_rng_free(random);
    return c;
}

arrival_case draw_arrival_case(ww_queue_policy policy, unsigned long seed)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed);
    arrival_case c = {.arrivals = {.time_us = scale(random, 10, 1000), .warps = 32}};
    ww_queue_settings *s = &c.settings;
    s->connections = 1 << whole(random, 0, 5);
    s->slots = (int)scale(random, 2, 25);
    s->queues = policy == WW_QUEUES_SHARED ? (int)scale(random, 1, 65)
                                           : (int)ceil(s->slots * scale(random, 1, 5));
    s->quantum_us = scale(random, 50, 500);
    s->packet_us = one_in(random, 2) ? scale(random, 1, 10) : 0;
    s->swap_us = one_in(random, 2) ? scale(random, 1, 20) : 0;
    s->capacity_warps = one_in(random, 2) ? 32 * floor(scale(random, 1, 20)) : 0;

    double places = s->capacity_warps > 0 ? s->capacity_warps / 32 : INFINITY;
    if (policy == WW_QUEUES_SHARED) {
        places = fmin(places, s->queues / ceil((double)s->queues / s->connections));
    } else {
        places = fmin(places, s->slots) - s->swap_us / (s->quantum_us + s->swap_us);
    }
    double load = 0.05 + 0.75 * gsl_rng_uniform(random);
    c.arrivals.rate_per_s = load * places * 1e6 / (c.arrivals.time_us + s->packet_us);
    snprintf(c.text, sizeof c.text,
             "seed %lu: load %.2f, %.0f us, room for %.0f; %d queues, %d connections, %d slots, "
             "quantum %.0f, swap %.0f",
             seed, load, c.arrivals.time_us, s->capacity_warps / 32, s->queues, s->connections,
             s->slots, s->quantum_us, s->swap_us);
    gsl_rng_free(random);
    return c;
}
