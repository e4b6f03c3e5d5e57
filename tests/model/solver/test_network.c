#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>

#include "model/solver/network.h"
#include "tests/support/testing.h"

enum { MOST_WARPS = 4, BASE = MOST_WARPS + 1, CODES = BASE * BASE * BASE * BASE };

// A state is the number of warps at each server, as the digits of one number.
static const int place[WW_SERVER_COUNT] = {1, BASE, BASE *BASE, BASE *BASE *BASE};

static int queued_in(int code)
{
    int queued = 0;
    for (; code > 0; code /= BASE) {
        queued += code % BASE;
    }
    return queued;
}

static void add_move(gsl_matrix *balance, int from, int to, double rate)
{
    *gsl_matrix_ptr(balance, to, from) += rate;
    *gsl_matrix_ptr(balance, from, from) -= rate;
}

// Warps go from a delay through each server in turn. Solves the global balance equations.
static double rate_of_markov_chain(const double *service, double delay, int warps)
{
    int index[CODES];
    int states = 0;
    for (int code = 0; code < CODES; code++) {
        index[code] = queued_in(code) <= warps ? states++ : -1;
    }
    gsl_matrix *balance = gsl_matrix_calloc(states, states);
    for (int code = 0; code < CODES; code++) {
        if (queued_in(code) < warps) {
            add_move(balance, index[code], index[code + 1], (warps - queued_in(code)) / delay);
        }
        for (int server = 0; index[code] >= 0 && server < WW_SERVER_COUNT; server++) {
            const int next = server + 1 < WW_SERVER_COUNT ? place[server + 1] : 0;
            if (code / place[server] % BASE > 0) {
                add_move(balance, index[code], index[code - place[server] + next],
                         1 / service[server]);
            }
        }
    }
    gsl_vector *chance = gsl_vector_calloc(states);
    gsl_vector_view first_row = gsl_matrix_row(balance, 0);
    gsl_vector_set_all(&first_row.vector, 1);
    gsl_vector_set(chance, 0, 1);
    gsl_linalg_HH_svx(balance, chance);
    double rate = 0;
    for (int code = 0; code < CODES; code++) {
        rate += index[code] < 0
                    ? 0
                    : gsl_vector_get(chance, index[code]) * (warps - queued_in(code)) / delay;
    }
    gsl_vector_free(chance);
    gsl_matrix_free(balance);
    return rate;
}

static void equals_an_exact_markov_chain(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int trial = 0; trial < 25; trial++) {
        const double delay = gsl_ran_flat(random, 0.5, 30);
        ww_network network = {.schedulers = 1, .alone_cycles = delay};
        for (int server = 0; server < WW_SERVER_COUNT; server++) {
            network.service_cycles[server] = gsl_ran_flat(random, 0.1, 8);
            network.alone_cycles += network.service_cycles[server];
        }
        ww_curve curve;
        ww_solve_network(&network, MOST_WARPS, &curve);
        for (int warps = 1; warps <= MOST_WARPS; warps++) {
            assert_within_share(curve.rate[warps],
                                rate_of_markov_chain(network.service_cycles, delay, warps), 1e-9);
        }
    }
    gsl_rng_free(random);
}

// Erlang's loss formula gives the idle share of one repairman with `machines` machines.
static double machine_repair_rate(double service, double delay, int machines)
{
    double idle = 1;
    for (int n = 1; n <= machines; n++) {
        idle = delay / service * idle / (n + delay / service * idle);
    }
    return (1 - idle) / service;
}

static void each_scheduler_serves_its_own_warps(void **state)
{
    const ww_network network = {.schedulers = 4, .alone_cycles = 9, .service_cycles = {2}};
    ww_curve curve;
    ww_solve_network(&network, 64, &curve);
    assert_near(curve.rate[3], 3.0 / 9, 1e-12);
    for (int warps = 4; warps <= 64; warps += 4) {
        assert_within_share(curve.rate[warps], 4 * machine_repair_rate(2, 7, warps / 4), 1e-9);
    }
}

static double simulated_rate_with_constant_service(double service, double delay, int warps,
                                                   gsl_rng *random)
{
    enum { VISITS = 40000 };
    double arrival[16] = {0};
    for (int warp = 0; warp < warps; warp++) {
        arrival[warp] = gsl_ran_exponential(random, delay);
    }
    double free_at = 0;
    for (int visit = 0; visit < VISITS; visit++) {
        int next = 0;
        for (int warp = 1; warp < warps; warp++) {
            next = arrival[warp] < arrival[next] ? warp : next;
        }
        free_at = fmax(free_at, arrival[next]) + service;
        arrival[next] = free_at + gsl_ran_exponential(random, delay);
    }
    return VISITS / free_at;
}

static void half_regularity_follows_constant_service(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    const ww_network network = {
        .schedulers = 1, .alone_cycles = 8, .service_cycles = {1}, .regularity = {0.5}};
    ww_curve curve;
    ww_solve_network(&network, 16, &curve);
    for (int warps = 1; warps <= 16; warps++) {
        assert_within_share(curve.rate[warps],
                            simulated_rate_with_constant_service(1, 7, warps, random), 0.06);
    }
    gsl_rng_free(random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(equals_an_exact_markov_chain),
                                       cmocka_unit_test(each_scheduler_serves_its_own_warps),
                                       cmocka_unit_test(half_regularity_follows_constant_service)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
