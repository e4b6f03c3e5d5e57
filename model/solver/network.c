#include "model/solver/network.h"

#include "model/base/numbers.h"

// An arriving warp waits for those it finds (the arrival theorem). The one in service is partly
// done, and the more regular the service, the less of it is left.
static double mean_wait_cycles(double service_cycles, double regularity, double arrivals_per_cycle,
                               double earlier_wait_cycles)
{
    return service_cycles * arrivals_per_cycle *
           (earlier_wait_cycles + (1 - regularity) * service_cycles);
}

void ww_solve_network(const ww_network *network, int warps, ww_curve *curve)
{
    const double *service = network->service_cycles;
    const double scheduler_share = 1.0 / network->schedulers;
    int busiest = WW_SERVER_SCHEDULER;
    double least_gap_cycles = service[busiest] * scheduler_share;
    for (int server = WW_SERVER_L1; server < WW_SERVER_COUNT; server++) {
        if (service[server] > least_gap_cycles) {
            busiest = server;
            least_gap_cycles = service[server];
        }
    }
    curve->rate[0] = 0;
    for (int server = 0; server < WW_SERVER_COUNT; server++) {
        curve->wait_cycles[0][server] = 0;
    }
    for (int n = 1; n <= warps; n++) {
        double *wait = curve->wait_cycles[n];
        // A warp's own scheduler has one warp fewer when every scheduler has.
        const int fewer = ww_max_int(n - network->schedulers, 0);
        wait[WW_SERVER_SCHEDULER] = mean_wait_cycles(
            service[WW_SERVER_SCHEDULER], network->regularity[WW_SERVER_SCHEDULER],
            curve->rate[fewer] * scheduler_share, curve->wait_cycles[fewer][WW_SERVER_SCHEDULER]);
        double cycles = network->alone_cycles + wait[WW_SERVER_SCHEDULER];
        for (int server = WW_SERVER_L1; server < WW_SERVER_COUNT; server++) {
            wait[server] = mean_wait_cycles(service[server], network->regularity[server],
                                            curve->rate[n - 1], curve->wait_cycles[n - 1][server]);
            cycles += wait[server];
        }
        // With regular service the estimate can pass a server's capacity: warps then wait there.
        if (cycles < n * least_gap_cycles) {
            wait[busiest] += n * least_gap_cycles - cycles;
            cycles = n * least_gap_cycles;
        }
        curve->rate[n] = n / cycles;
    }
}
