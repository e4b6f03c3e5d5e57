// ncu's exports, on small files whose right values can be read off them.
#include <stdio.h>
#include <zlib.h>

#include "tests/data/profiles/reading.h"

#define RAW_HEADER                                                                                 \
    "ID,Kernel Name,Block Size,Grid Size,CC,launch__registers_per_thread,gpu__time_duration.sum"
#define RAW_UNITS "\n,,,,,register/thread,us"
#define RAW_ROW "\n0,k,\"(32, 8, 1)\",\"(10, 20, 1)\",8.6,18,336.70"
#define DETAILS_HEADER                                                                             \
    "ID;Kernel Name;Block Size;Grid Size;CC;Metric Name;Metric Unit;Metric Value\n"
#define DETAIL(id, rest) #id ";k;(32, 8, 1);(10, 20, 1);8.6;" rest "\n"
#define DETAILS(id, time)                                                                          \
    DETAIL(id, "Registers Per Thread;register/thread;18") DETAIL(id, "Duration;" time)
#define TEXT_HEADER "  k (10, 20, 1)x(32, 8, 1), Context 1, Stream 7, Device 0, CC 8.6\n"
#define TEXT TEXT_HEADER "    Registers Per Thread register/thread 18\n    Duration us 336.70\n"

static void assert_is_the_launch(const ww_profile *launch)
{
    require(!launch->problem, "%s", launch->problem);
    assert_string_equal(launch->kernel, "k");
    assert_int_equal(launch->launch.block_threads, 256);
    assert_int_equal(launch->launch.grid_blocks, 200);
    assert_int_equal(launch->launch.regs, 18);
    assert_near(launch->measured.time_us, 336.7, 1e-9);
}

static void every_form_gives_the_same_launch(void **state)
{
    static const char *const files[] = {
        RAW_HEADER RAW_UNITS RAW_ROW,
        "\ufeffMy run,,\r\n,,\r\n" RAW_HEADER "\r\n,,,,,,\r\n,,,,,register/thread,us\r" RAW_ROW
        "\r\n,,,,,,\r\n",
        "==PROF== Connected\n[device]\nid,3\nsay \"hi\n" RAW_HEADER RAW_UNITS RAW_ROW
        "\n==PROF== Disconnected\nsum, 3\n",
        "ID\tKernel Name\tBlock Size\tGrid "
        "Size\tlaunch__registers_per_thread\tgpu__time_duration.sum\r\t\t\t\t\tns\r0\tk\t(32, 8, "
        "1)\t(10, 20, 1)\t18\t336.700\r",
        "ID,Kernel Name,Kernel "
        "Time,launch__block_size,launch__grid_size,launch__registers_per_thread,gpu__time_duration."
        "sum\n,,,,,,msecond\n0,k,2021-Jan-01,256,200,18,0.3367\n",
        "ID,Function Name,Grid Size,Block Size [block],gpu__time_duration.sum "
        "[us],launch__registers_per_thread\n0,k,\"10, 20, 1\",\"32, 8, 1\",336.7,18\n",
        "ID,0\nFunction Name,k\nDemangled Name,k\nGrid Size,\"10,   20,    1\"\nBlock Size "
        "[block],\"  32,    8,    1\"\ngpu__time_duration.sum "
        "[us],336.70\nlaunch__registers_per_thread [register/thread],18\n",
        DETAILS_HEADER DETAILS(0, "us;336,7"),
        "Kernel Name,Block Size,Grid Size,Invocations,Metric Name,Metric "
        "Unit,Minimum,Maximum,Average\nk,256,200,1,Duration,us,1.00,900.00,336.70\nk,256,200,1,"
        "Registers Per Thread,,18.00,18.00,18.00\n",
        TEXT_HEADER "\u00a0\u00a0Registers\u00a0Per Thread\u00a018\nDuration "
                    "(gpu__time_duration.sum) us 336.70\n",
        "program output\n[1] app@127.0.0.1\n" TEXT "Done in 5 s\n",
        "  k, 2021-Jan-01 12:00:00, Context 1, Stream 7\n  Duration nsecond 336 700\n  Block Size "
        "256\n  Grid Size 200\n  Registers Per Thread 18\n",
        "  k (10, 20, 1)x(32, 8, 1), Device 0, CC 8.6, Invocations 1\n  Duration ns 1 000,00 900 "
        "000,00 336 700,00\n  Registers Per Thread 18,00 18,00 18,00\n"};
    for (size_t i = 0; i < WW_LENGTH(files); i++) {
        assert_is_the_launch(launches_of(read_text(files[i]), 1));
    }
}

static void gzip_and_utf16_are_read(void **state)
{
    gzFile packed = gzopen(scratch_path("profile.gz"), "wb");
    gzwrite(packed, "\xff\xfe", 2);
    for (const char *c = RAW_HEADER RAW_UNITS RAW_ROW "\r\n"; *c; c++) {
        gzwrite(packed, (char[]){*c, 0}, 2);
    }
    gzclose(packed);
    assert_is_the_launch(launches_of(read_path(scratch_path("profile.gz")), 1));
}

static void launches_come_in_order_and_units_change_by_row(void **state)
{
    const ww_profile *launch = launches_of(read_text(DETAILS_HEADER DETAILS(4, "us;2,50") DETAILS(
                                               5, "ms;1,25") DETAILS_HEADER DETAILS(5, "ns;900")),
                                           3);
    assert_string_equal(launch[1].id, "5");
    assert_near(launch[0].measured.time_us, 2.5, 1e-9);
    assert_near(launch[1].measured.time_us, 1250, 1e-9);
    assert_near(launch[2].measured.time_us, 0.9, 1e-9);
    assert_string_equal(only_launch(DETAILS_HEADER DETAILS(3.0, "us;2"))->id, "3");
    assert_string_equal(launches_of(read_text(TEXT TEXT), 2)[1].id, "1");
    launch = launches_of(
        read_text("ID;7;8\nFunction Name;a;b\ngpu__time_duration.sum [us];1,5;2,5\n"), 2);
    assert_string_equal(launch[1].kernel, "b");
    assert_near(launch[1].measured.time_us, 2.5, 1e-9);
}

static void the_number_format_is_settled_once_for_the_file(void **state)
{
    // Only the second launch's instruction count, which is whole, shows what the point means.
    const ww_profile *launch =
        launches_of(read_text(DETAILS_HEADER DETAILS(0, "us;1.024") DETAILS(1, "us;2")
                                  DETAIL(1, "Executed Instructions;inst;19.532")),
                    2);
    assert_near(launch[0].measured.time_us, 1024, 1e-9);
    assert_near(launch[1].count[WW_INSTRUCTIONS], 19532, 0);

    const char *path = write_scratch("ambiguous.csv", DETAILS_HEADER DETAILS(0, "us;1,024"));
    assert_contains(complaint(read_path(path)), "ambiguous.csv:3: \"1,024\"");
    assert_contains(complaint(read_path(path)), "--decimal");
    assert_near(launches_of(read_path_as(path, WW_DECIMAL_POINT), 1)->measured.time_us, 1024, 1e-9);
    assert_near(launches_of(read_path_as(path, WW_DECIMAL_COMMA), 1)->measured.time_us, 1.024,
                1e-9);
    assert_contains(complaint(read_text(DETAILS_HEADER DETAILS(0, "us;1.5") DETAILS(1, "us;1,024")
                                            DETAIL(1, "SM Frequency;Ghz;1,5"))),
                    "mixes");
}

static int smem_of(const char *rows)
{
    char file[1024];
    snprintf(file, sizeof file,
             TEXT "Driver Shared Memory Per Block Kbyte/block 1.02\nShared Memory Configuration "
                  "Size Kbyte 102.40\n%s",
             rows);
    const ww_profile *launch = only_launch(file);
    assert_int_equal(launch->launch.carveout_bytes, 102400);
    assert_int_equal(launch->device.smem_reserved_bytes, 1024);
    return launch->launch.smem_dynamic_bytes;
}

// Two blocks of 50176 bytes and the driver's 1024 fill 102400 exactly; one byte more leaves one
// block. Both print as 50.18 Kbyte.
static void a_rounded_size_is_settled_by_the_files_occupancy(void **state)
{
    assert_int_equal(
        smem_of(
            "Dynamic Shared Memory Per Block Kbyte/block 50.18\nBlock Limit Shared Mem block 2\n"),
        50176);
    assert_int_equal(
        smem_of(
            "Dynamic Shared Memory Per Block Kbyte/block 50.18\nBlock Limit Shared Mem block 1\n"),
        50177);
    assert_int_equal(smem_of("Dynamic Shared Memory Per Block Kbyte/block "
                             "50.18\nlaunch__shared_mem_per_block_allocated Kbyte/block 51.33\n"),
                     50177);
    assert_int_equal(smem_of("Dynamic Shared Memory Per Block Kbyte/block 49.15\n"), 49152);
    assert_int_equal(smem_of("Dynamic Shared Memory Per Block byte/block 49150\n"), 49150);
}

static void opcodes_are_counted_only_from_a_whole_list(void **state)
{
    const ww_profile *launch =
        only_launch(TEXT "sass__inst_executed_per_opcode_with_modifier_all 3,100 (FFMA: 2,000; "
                         "LDG.E.128:\n   1,000; BAR.SYNC: 100)\n");
    assert_near(launch->count[WW_INSTRUCTIONS], 3100, 0);
    assert_near(launch->count[WW_GLOBAL_LOAD_WORDS], 4000, 0);
    assert_near(launch->count[WW_BARRIERS], 100, 0);
    launch = only_launch(
        RAW_HEADER
        ",sass__inst_executed_per_opcode_with_modifier_all,sass__inst_executed_per_opcode" RAW_UNITS
            RAW_ROW ",30 (FFMA: 20; BAR.SY,30 (FFMA: 20; BAR: 10)\n");
    assert_near(launch->count[WW_BARRIERS], 10, 0);
    assert_true(
        isnan(only_launch(TEXT "sass__inst_executed_per_opcode 30 (FFMA: 20)\n")->count[WW_FP32]));
    assert_true(
        isnan(only_launch(TEXT "sass__inst_executed_per_opcode 30 (20; 10)\n")->count[WW_FP32]));
}

static void a_count_wins_over_a_rate_and_a_rate_is_not_blind(void **state)
{
    ww_profile launch = *only_launch(TEXT "Memory Throughput Gbyte/s 100\n");
    assert_near(launch.count[WW_DRAM_READ_BYTES] + launch.count[WW_DRAM_WRITE_BYTES], 33.67e6, 1);
    ww_profile_blind(&launch);
    assert_true(isnan(launch.count[WW_DRAM_READ_BYTES]));
    launch = *only_launch(TEXT "Memory Throughput Gbyte/s 100\ndram__sectors_read.sum sector 10\n");
    ww_profile_blind(&launch);
    assert_near(launch.count[WW_DRAM_READ_BYTES], 320, 0);
    assert_true(isnan(launch.count[WW_LOCAL_LOADS]));
}

static void a_details_page_gives_what_follows_from_it(void **state)
{
    const ww_profile *launch = only_launch(
        TEXT
        "DRAM Frequency Ghz 7.00\nMemory Throughput Gbyte/s 224.10\nDRAM Throughput % 50.00\n"
        "Executed Instructions inst 184,000\nAvg. Executed Instructions Per Scheduler inst 1,000\n"
        "Elapsed Cycles cycle 1,000\nSM Active Cycles cycle 500\nL1/TEX Cache Throughput % 80\n"
        "Block Limit SM block 32\nBlock Limit Barriers block 9\nLocal Memory Spilling Requests 64\n"
        "OPT FP64 is the highest-utilized pipeline (60.0%) based on active cycles. Each warp "
        "spends\n"
        "    20.5 cycles being stalled waiting for sibling warps at a CTA barrier.\n");
    assert_near(launch->device.dram_gb_per_s, 64 * 7, 1e-9);
    assert_int_equal(launch->device.sm_count, 46);
    assert_int_equal(launch->launch.named_barriers, 7);
    assert_near(launch->measured.load[WW_STATION_L1], 0.4, 1e-12);
    assert_near(launch->measured.load[WW_STATION_FP64], 0.3, 1e-12);
    assert_near(launch->measured.stall_cycles[WW_REASON_BARRIER], 20.5, 0);
    assert_near(launch->count[WW_LOCAL_LOADS] + launch->count[WW_LOCAL_STORES], 64, 0);
}

// 19532 blocks at 3 an SM make 141.54 waves on 46 SMs.
static void an_old_page_gives_its_gpu_through_its_occupancy(void **state)
{
    const ww_profile *launch = only_launch(
        "  k, 2021-Jan-01 12:00:00, Context 1, Stream 7\nDuration usecond 336.70\nBlock Size 512\n"
        "Grid Size 19,532\nRegisters Per Thread 18\nDriver Shared Memory Per Block Kbyte/block "
        "1.02\n"
        "Waves Per SM 141.54\nBlock Limit SM block 16\nTheoretical Active Warps per SM warp 48\n"
        "Theoretical Occupancy % 100\n");
    assert_int_equal(10 * launch->device.cc_major + launch->device.cc_minor, 86);
    assert_int_equal(launch->device.sm_count, 46);
}

static void names_are_demangled_and_unwrapped(void **state)
{
    const ww_profile *launch =
        only_launch("  _Z4scanIiEvPT_ (1, 1, 1)x(32, 1, 1), Context 1, Stream 7, Device 0, CC 8.6\n"
                    "  device__attribute_display_name NVIDIA GeForce RTX\n     3070\n"
                    "  launch__registers_per_thread 18\n  gpu__time_duration.sum us 2\n");
    assert_string_equal(launch->kernel, "void scan<int>(int*)");
    assert_string_equal(launch->device.name, "NVIDIA GeForce RTX 3070");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_launch),
        cmocka_unit_test(gzip_and_utf16_are_read),
        cmocka_unit_test(launches_come_in_order_and_units_change_by_row),
        cmocka_unit_test(the_number_format_is_settled_once_for_the_file),
        cmocka_unit_test(a_rounded_size_is_settled_by_the_files_occupancy),
        cmocka_unit_test(opcodes_are_counted_only_from_a_whole_list),
        cmocka_unit_test(a_count_wins_over_a_rate_and_a_rate_is_not_blind),
        cmocka_unit_test(a_details_page_gives_what_follows_from_it),
        cmocka_unit_test(an_old_page_gives_its_gpu_through_its_occupancy),
        cmocka_unit_test(names_are_demangled_and_unwrapped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
