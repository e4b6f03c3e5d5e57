#include "data/io/numerals.h"
#include "data/profiles/ncu/metrics.h"
#include "tests/support/testing.h"

static void numbers_are_read_both_ways(void **state)
{
    static const struct {
        const char *text;
        double with_point;
        double with_comma;
    } cases[] = {{"505649", 505649, 505649},
                 {"1,024", 1024, 1.024},
                 {"1.024", 1.024, 1024},
                 {"6,81", NAN, 6.81},
                 {"0.125", 0.125, NAN},
                 {"1234.567", 1234.567, NAN},
                 {"502,786.11", 502786.11, NAN},
                 {"502.786,11", NAN, 502786.11},
                 {"28.669.446", NAN, 28669446},
                 {"505\u202f649", 505649, 505649},
                 {"502 786,11", NAN, 502786.11},
                 {"1'024.5", 1024.5, NAN},
                 {"2,86,69,446", 28669446, NAN},
                 {"2.87E+07", 2.87e7, NAN},
                 {"-10", -10, -10},
                 {"53.42%", 53.42, NAN},
                 {"171401041 {929}", 171401041, 171401041},
                 {"27 (1: 32; 2: 31)", 27, 27},
                 {"(!) 101.20", 101.2, NAN},
                 {"n/a", NAN, NAN},
                 {"-nan", NAN, NAN},
                 {"no data", NAN, NAN}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ww_numeral got;
        require(ww_read_numeral(cases[i].text, &got), "%s was refused", cases[i].text);
        const double pairs[][2] = {{got.with_point, cases[i].with_point},
                                   {got.with_comma, cases[i].with_comma}};
        for (int way = 0; way < 2; way++) {
            require(isnan(pairs[way][1]) ? isnan(pairs[way][0])
                                         : fabs(pairs[way][0] / pairs[way][1] - 1) < 1e-15,
                    "%s gave %g", cases[i].text, pairs[way][0]);
        }
    }
}

static void what_is_no_number_is_refused(void **state)
{
    static const char *const texts[] = {"01.05.2024", "Jan 50", "1,2,3", "12abc", "1e400",
                                        "0x10",       "###",    "1e",    "2e%"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        ww_numeral got;
        require(!ww_read_numeral(texts[i], &got), "%s was accepted", texts[i]);
    }
}

static void units_scale_to_the_base(void **state)
{
    static const struct {
        const char *name;
        const char *unit;
        ww_metric metric;
        double scale;
    } cases[] = {{"Duration", "usecond", M_DURATION, 1e-6},
                 {"gpu__time_duration.sum", "ms", M_DURATION, 1e-3},
                 {"SM Frequency", "cycle/nsecond", M_SM_CLOCK, 1e9},
                 {"SM Frequency", "cycle/usecond", M_SM_CLOCK, 1e6},
                 {"SM Frequency", "Mhz", M_SM_CLOCK, 1e6},
                 {"Memory Throughput", "%", M_MEMORY_LOAD, 0.01},
                 {"Memory Throughput", "Tbyte/second", M_DRAM_RATE, 1e12},
                 {"Static Shared Memory Per Block", "Kbyte/block", M_SMEM_STATIC, 1000},
                 {"Static Shared Memory Per Block", "KiB", M_SMEM_STATIC, 1024},
                 {"dram__bytes_op_read.sum", "MB", M_DRAM_READ_BYTES, 1e6},
                 {"# SMs", "SM", M_SM_COUNT, 1},
                 {"sm__inst_executed.sum", "inst", M_INSTRUCTIONS, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ww_metric_use use;
        assert_true(ww_find_metric(cases[i].name, cases[i].unit, false, &use));
        assert_int_equal(use.metric, cases[i].metric);
        assert_within_share(use.scale, cases[i].scale, 1e-12);
    }
}

static void every_name_finds_its_own_metric(void **state)
{
    static const char *const units[WW_QUANTITY_HEADING + 1] = {[WW_QUANTITY_BYTES] = "byte",
                                                               [WW_QUANTITY_PERCENT] = "%",
                                                               [WW_QUANTITY_TIME] = "ns",
                                                               [WW_QUANTITY_RATE] = "hz"};
    for (ww_metric metric = 0; metric < M_COUNT; metric++) {
        const ww_metric_info *info = &ww_metrics[metric];
        const char *unit = units[info->quantity] ? units[info->quantity] : "";
        for (int rank = 0; rank < WW_MAX_METRIC_NAMES && info->names[rank]; rank++) {
            ww_metric_use use;
            require(ww_find_metric(info->names[rank], unit, info->quantity == WW_QUANTITY_HEADING,
                                   &use) &&
                        use.metric == metric && use.rank == rank,
                    "%s is taken by another metric", info->names[rank]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_are_read_both_ways),
                                       cmocka_unit_test(what_is_no_number_is_refused),
                                       cmocka_unit_test(units_scale_to_the_base),
                                       cmocka_unit_test(every_name_finds_its_own_metric)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
