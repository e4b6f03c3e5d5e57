#include "model/queues/arrivals.h"

#include <gsl/gsl_randist.h>

// The grids of the numerical integrals: instants of a rotation, counts of arrivals at each, and
// steps along the wait.
enum { AWAY_PHASES = 16, MAPPED_PHASES = 32, COUNTS = 24, STEPS = 400 };
enum { NEWTON_STEPS = 50, BISECTIONS = 25 }; // the last leaves a quantile good to 1 in 30 million
enum { MAX_REQUESTS = 1000000 };             // in a birth-death chain; a geometric series follows

// A count is taken to lie within so many deviations of its mean; a small Poisson count is skewed,
// and gets a few more.
static const double BUSY_REACH = 6, ARRIVALS_REACH = 4.5, SKEW_COUNTS = 4;
static const double RARE_COUNT = 1e-7; // a chance too small to move a 99% wait
static const double RARE_WAIT = 1e-4;  // the share of waits that the mean's integral leaves out
static const double RESCALED_WEIGHT = 1e100;     // well before a sum of weights can overflow
static const double UNSTABLE_LOAD = 1 - 1e-6;    // the series do not converge any closer to 1
static const double WHOLE_SLACK = 1e-9;          // lets a ratio that should be whole count as such
static const double SIEGMUND_DEVIATIONS = 0.583; // -zeta(1/2) / sqrt(2 pi)

// A server of requests of one length, with random arrivals: M/D/1.
typedef struct server {
    double time_us;
    double load;
    double decay; // of the wait's tail, for each time_us: the root of load (e^x - 1) = x
} server;

static server server_of(double time_us, double load)
{
    double decay = 2 * log(1 / load) + 1; // above the root, so Newton's steps fall to it
    for (int i = 0; i < NEWTON_STEPS; i++) {
        decay -= (load * expm1(decay) - decay) / (load * exp(decay) - 1);
    }
    return (server){time_us, load, decay};
}

// The chance of finding more work than this: Erlang's formula for the first two request times,
// and Cramer's exponential tail from there.
static double backlog_tail(const server *s, double work_us)
{
    double x = work_us / s->time_us, load = s->load, known = ww_min(x, 2);
    if (x < 0) {
        return 1;
    }
    double second = load * ww_max(known - 1, 0);
    double tail = 1 - (1 - load) * (exp(load * known) - second * exp(second));
    return ww_max(tail, 0) * (x > 2 ? exp(-s->decay * (x - 2)) : 1);
}

// Pollaczek and Khinchine.
static double mean_backlog_us(const server *s)
{
    return s->time_us * s->load / (2 * (1 - s->load));
}

typedef double wait_tail(const void *system, double wait_us);

static double quantile_us(wait_tail *tail, const void *system, double beyond, double scale_us)
{
    double low_us = 0, high_us = scale_us;
    while (tail(system, high_us) > beyond && isfinite(2 * high_us)) {
        high_us *= 2;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle_us = (low_us + high_us) / 2;
        *(tail(system, middle_us) > beyond ? &low_us : &high_us) = middle_us;
    }
    return low_us;
}

// Queues that stay mapped, of which only some can run at once.
typedef struct pool {
    server own[2];       // the queues with the most streams, and those with one fewer
    double fuller_share; // of requests
    server all;
    double room_wait_us; // what the limit adds to the mean
} pool;

// With exponential times, n requests lie evenly over the ways to fill the queues, so the number
// that are busy is hypergeometric. This is the mean of the number that can also run.
static double mean_running(int requests, int queues, int at_once)
{
    double ways = requests + queues - 1.0, mean = requests * (queues / ways);
    double reach =
        1 + BUSY_REACH * sqrt(ww_ratio(mean * (1 - queues / ways) * (queues - 1), ways - 1));
    double running = mean + reach <= at_once ? mean : at_once;
    for (int busy = (int)ww_max(mean - reach, 1); busy < at_once && mean + reach > at_once;
         busy++) {
        running -= (at_once - busy) * gsl_ran_hypergeometric_pdf((unsigned)busy, (unsigned)queues,
                                                                 (unsigned)requests - 1,
                                                                 (unsigned)requests);
    }
    return running;
}

// The number of requests is then a birth-death chain, and Little's law gives the wait.
static double exponential_wait_share(double offered, int queues, int at_once)
{
    double weight = 1, total = 1, requests = 0;
    for (int n = 1; weight > WW_ROUNDING * total; n++) {
        double running = mean_running(n, queues, at_once), ratio = offered / running;
        if (running > at_once * (1 - WHOLE_SLACK) || n == MAX_REQUESTS) {
            ratio = offered / at_once; // the rest is a geometric series
            weight *= ratio / (1 - ratio);
            return (requests + weight * (n + ratio / (1 - ratio))) / (total + weight) / offered - 1;
        }
        weight *= ratio;
        total += weight;
        requests += n * weight;
        if (total > RESCALED_WEIGHT) {
            weight /= total;
            requests /= total;
            total = 1;
        }
    }
    return requests / total / offered - 1;
}

static double mean_own_wait_us(const pool *p)
{
    return p->fuller_share * mean_backlog_us(&p->own[0]) +
           (1 - p->fuller_share) * mean_backlog_us(&p->own[1]);
}

static double own_tail(const void *system, double wait_us)
{
    const pool *p = system;
    return p->fuller_share * backlog_tail(&p->own[0], wait_us) +
           (1 - p->fuller_share) * backlog_tail(&p->own[1], wait_us);
}

// Those who wait for room at all wait as at one server of the whole speed.
static double room_tail(const void *system, double wait_us)
{
    const pool *p = system;
    return p->room_wait_us / mean_backlog_us(&p->all) * backlog_tail(&p->all, wait_us);
}

// Two waits that are seldom both long add like deviations.
static double pool_quantile_us(const pool *p, double beyond)
{
    return hypot(quantile_us(own_tail, p, beyond, p->own[0].time_us),
                 quantile_us(room_tail, p, beyond, p->own[0].time_us));
}

// Fixed times halve the wait of exponential ones, less so on many servers at a low load.
static double cosmetatos_correction(double offered, int servers)
{
    return (1 - offered / servers) * (servers - 1) * (sqrt(4 + 5.0 * servers) - 2) / (16 * offered);
}

static void estimate_pool(double time_us, double offered, int streams, int queues, int at_once,
                          ww_arrival_estimate *estimate)
{
    int most = ww_divide_up(streams, queues), fuller = streams - (most - 1) * queues;
    double load = offered / at_once;
    pool p = {.own = {server_of(time_us, offered * most / streams),
                      server_of(time_us, offered * ww_max_int(most - 1, 1) / streams)},
              .fuller_share = (double)fuller * most / streams,
              .all = server_of(time_us / at_once, load)};
    if (at_once < queues) {
        double halved_us = time_us * exponential_wait_share(offered, queues, at_once) / 2;
        double correction = cosmetatos_correction(offered, at_once);
        double even_us = mean_backlog_us(&(server){.time_us = time_us, .load = offered / queues});
        // Where a request would wait for both its queue and room, it waits once.
        double uneven_us = mean_own_wait_us(&p) - even_us;
        p.room_wait_us = ww_max(halved_us - even_us, 0) * (1 + correction) - uneven_us / at_once;
        p.room_wait_us = ww_max(p.room_wait_us, 0);
    }
    estimate->mean_wait_us = mean_own_wait_us(&p) + p.room_wait_us;
    estimate->p95_wait_us = pool_quantile_us(&p, 0.05);
    estimate->p99_wait_us = pool_quantile_us(&p, 0.01);
}

// An instant of the rotation, and the requests that came since the queue was last unmapped.
typedef struct phase {
    double at_us, weight;
    double work_us[COUNTS], chance[COUNTS];
} phase;

// One queue under rr-blind: a server with fixed vacations, like a lane at a traffic light.
typedef struct lane {
    double away_us, mapped_us;
    server full_speed; // as if it were never away
    server slowed;     // as if it were always there, at its average speed
    double relief_us;  // by which the backlog at the end of a stay is below the slowed server's
    phase phases[AWAY_PHASES + MAPPED_PHASES];
} lane;

// Poisson counts, in as many strides as it takes to span them.
static void count_arrivals(const server *s, phase *p)
{
    double mean = s->load * p->at_us / s->time_us, total = 0;
    double stride = ceil((2 * ARRIVALS_REACH * sqrt(mean) + SKEW_COUNTS) / COUNTS);
    double first = ww_max(round(mean - stride * COUNTS / 2), 0);
    for (int k = 0; k < COUNTS; k++) {
        double count = first + k * stride;
        p->work_us[k] = count * s->time_us;
        p->chance[k] = stride > 1 ? gsl_ran_gaussian_pdf(count - mean, sqrt(mean))
                                  : gsl_ran_poisson_pdf((unsigned)count, mean);
        total += p->chance[k];
    }
    for (int k = 0; k < COUNTS; k++) {
        p->chance[k] /= total;
    }
}

// The wait changes fastest at the two ends of a stay, so the phases lie closest there.
static void choose_phases(lane *l)
{
    double cycle_us = l->away_us + l->mapped_us, from_us = 0;
    for (int i = 0; i < AWAY_PHASES + MAPPED_PHASES; i++) {
        double to_us =
            i < AWAY_PHASES
                ? l->away_us * (i + 1) / AWAY_PHASES
                : l->away_us +
                      l->mapped_us * (1 - cos(M_PI * (i + 1 - AWAY_PHASES) / MAPPED_PHASES)) / 2;
        l->phases[i] =
            (phase){.at_us = (from_us + to_us) / 2, .weight = (to_us - from_us) / cycle_us};
        count_arrivals(&l->full_speed, &l->phases[i]);
        from_us = to_us;
    }
}

static double service_until_us(const lane *l, double time_us)
{
    double cycle_us = l->away_us + l->mapped_us, cycles = floor(time_us / cycle_us);
    return cycles * l->mapped_us + ww_max(time_us - cycles * cycle_us - l->away_us, 0);
}

// A request waits longer than w if the work that it finds and its own exceed the service on offer.
// It finds what the last stay left, and what came since, less what was served.
static double lane_tail(const void *system, double wait_us)
{
    const lane *l = system;
    double time_us = l->full_speed.time_us, tail = 0;
    for (const phase *p = l->phases; p < l->phases + WW_LENGTH(l->phases); p++) {
        double spare_us = service_until_us(l, p->at_us + time_us + wait_us) - time_us, carried = 0;
        for (int k = 0; k < COUNTS; k++) {
            double left_us = spare_us - p->work_us[k];
            if (left_us < 0) {
                carried += p->chance[k];
            } else if (p->chance[k] > RARE_COUNT) {
                carried += p->chance[k] * ww_max(backlog_tail(&l->slowed, left_us + l->relief_us),
                                                 backlog_tail(&l->full_speed, left_us));
            }
        }
        double fresh = backlog_tail(&l->full_speed, spare_us - service_until_us(l, p->at_us));
        tail += p->weight * ww_max(carried, fresh);
    }
    return tail;
}

static void estimate_lane(double time_us, double away_us, double mapped_us,
                          ww_arrival_estimate *estimate)
{
    double cycle_us = away_us + mapped_us, load = estimate->load;
    lane l = {.away_us = away_us,
              .mapped_us = mapped_us,
              .full_speed = server_of(time_us, load * mapped_us / cycle_us),
              .slowed = server_of(time_us, load)};
    // Seen once a cycle, a random walk's maximum is lower by a share of a full step's deviation
    // (Siegmund), and a request longer than a stay by half a stay.
    l.relief_us =
        away_us / cycle_us * ww_min(SIEGMUND_DEVIATIONS * sqrt(mapped_us * time_us), mapped_us / 2);
    choose_phases(&l);
    double longest_us = quantile_us(lane_tail, &l, RARE_WAIT, time_us);
    for (int step = 0; step < STEPS; step++) {
        double x = (step + 0.5) / STEPS; // the wait is longest x^2, for fine steps near 0
        estimate->mean_wait_us += lane_tail(&l, longest_us * x * x) * 2 * x * longest_us / STEPS;
    }
    estimate->p95_wait_us = quantile_us(lane_tail, &l, 0.05, time_us);
    estimate->p99_wait_us = quantile_us(lane_tail, &l, 0.01, time_us);
}

ww_arrival_estimate ww_estimate_arrivals(const ww_arrivals *arrivals,
                                         const ww_queue_settings *settings, ww_queue_policy policy)
{
    bool shares = policy == WW_QUEUES_SHARED && !ww_is_oversubscribed(settings, policy, 0);
    int queues = policy == WW_QUEUES_SHARED ? ww_shared_queues(settings, 0) : settings->queues;
    int mapped = shares ? queues : ww_min_int(queues, settings->slots), at_once = mapped;
    double time_us = arrivals->time_us;
    if (settings->capacity_warps > 0 && arrivals->warps > 0) {
        at_once =
            (int)ww_clamp(settings->capacity_warps / arrivals->warps + WHOLE_SLACK, 1, mapped);
        time_us *= ww_max(arrivals->warps / settings->capacity_warps, 1);
    }
    time_us += settings->packet_us;
    bool rotates = !shares && at_once < queues;
    double period_us = settings->quantum_us + settings->swap_us;
    double mapped_us = at_once * period_us - settings->swap_us;

    ww_arrival_estimate estimate = {.policy = policy};
    // The queue with the most streams is the first to be overrun.
    double servers =
        ww_min(at_once, (double)settings->queues / ww_divide_up(settings->queues, queues));
    double offered = arrivals->rate_per_s * time_us / 1e6;
    estimate.unstable_rate_per_s = 1e6 / time_us * (rotates ? mapped_us / period_us : servers);
    estimate.load = arrivals->rate_per_s / estimate.unstable_rate_per_s;
    estimate.idle_share = ww_max(1 - offered / at_once, 0);
    estimate.limit = at_once < mapped && at_once <= servers ? WW_CAUSE_CAPACITY
                     : mapped < queues                      ? WW_CAUSE_QUEUE_MAPPING
                     : queues < settings->queues            ? WW_CAUSE_FALSE_DEPENDENCY
                                                            : WW_CAUSE_CRITICAL_PATH;
    if (estimate.load >= UNSTABLE_LOAD) {
        estimate.mean_wait_us = estimate.p95_wait_us = estimate.p99_wait_us = WW_UNKNOWN;
        return estimate;
    }
    if (rotates) {
        estimate_lane(time_us, queues * period_us - mapped_us, mapped_us, &estimate);
    } else {
        estimate_pool(time_us, offered, settings->queues, queues, at_once, &estimate);
    }
    estimate.mean_wait_us += time_us - arrivals->time_us;
    estimate.p95_wait_us += time_us - arrivals->time_us;
    estimate.p99_wait_us += time_us - arrivals->time_us;
    return estimate;
}
