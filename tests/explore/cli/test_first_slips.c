// What a first-time user types or saves by mistake, and what the program says to it.
#include <ctype.h>
#include <stdio.h>

#include "model/base/numbers.h"
#include "tests/support/testing.h"

#define PARTICLES "data/examples/particles.ini"
#define DETAILS "data/examples/scan-details.txt"
#define LAUNCH "[launch]\nblock = 256\ngrid = 4096\nregs = 40\n[per_warp]\nfp32 = 200\n"

static void assert_says(const ww_process_result *result, int status, const char *words)
{
    require(result->status == status, "status %d: %s", result->status, result->errors);
    assert_contains(status == 0 ? result->output : result->errors, words);
}

static double first_time_us(json_t *launches)
{
    const double time_us = number_at(json_array_get(launches, 0), "time_us");
    json_decref(launches);
    return time_us;
}

static void summaries_start_with_a_capital(void **state)
{
    const char *line = strstr(run_warpwise("--help")->output, "\n  predict ");
    int commands = 0;
    for (; line && line[1] == ' '; line = strchr(line + 1, '\n'), commands++) {
        char first = 0;
        require(sscanf(line, "%*s %c", &first) == 1 && isupper((unsigned char)first), "%.60s",
                line);
    }
    assert_true(commands >= 14);
}

static void a_command_takes_the_short_help_flag(void **state)
{
    assert_says(run_warpwise("predict", "-h"), 0, "Usage: warpwise predict");
}

static void an_interval_keeps_the_unit_of_its_time(void **state)
{
    // Times from 10 ms are in ms, and this interval straddles that.
    const char *path =
        write_scratch("slow.ini", "[device]\nname = a100\n" LAUNCH "[measured]\ntime_us = 9990\n");
    const ww_process_result *result = run_warpwise("predict", path, "--clock", "1.01x");
    assert_says(result, 0, " us (80% interval");
    assert_contains(result->output, " us),");
}

static void a_profile_that_names_no_gpu_takes_the_one_given(void **state)
{
    const char *bare = write_scratch("bare.ini", LAUNCH);
    assert_says(run_warpwise("predict", bare), 1, "or give --gpu");
    // An MI210's wavefront has 64 threads, so the counts for each warp scale by the GPU given.
    const char *named = write_scratch("named.ini", "[device]\nname = mi210\n" LAUNCH);
    const double expected_us = first_time_us(warpwise_json("predict", named, "--json"));
    assert_near(first_time_us(warpwise_json("predict", bare, "--gpu", "mi210", "--json")),
                expected_us, 1e-9);

    const char *timed = write_scratch("timed.ini", LAUNCH "[measured]\ntime_us = 50\n");
    assert_within_share(first_time_us(warpwise_json("predict", timed, "--gpu", "t4", "--json")), 50,
                        1e-6);
    assert_contains(run_warpwise("explore", timed, "--gpu", "t4")->errors, "as measured on t4");
    assert_string_equal(run_warpwise("predict", DETAILS, "--gpu", "t4")->errors, "");
}

static void a_gpu_file_is_found_beside_the_profile(void **state)
{
    const char *profile = write_scratch("on-mine.ini", "[device]\nname = mine.ini\n" LAUNCH);
    assert_says(run_warpwise("predict", profile), 1, "there is no regular file 'mine.ini'");
    write_scratch("mine.ini", "[gpu]\nbase = a100\nsm_count = 37\n");
    assert_says(run_warpwise("predict", profile), 0, "(37 SMs");
}

static void files_of_other_kinds_are_named(void **state)
{
    assert_says(run_warpwise("predict", "data/examples/study.sweep"), 1, "is a sweep file");
    assert_says(run_warpwise("predict", "data/gpus/a100.ini"), 1, "give it with --gpu");
    const char *log = write_scratch("build.log", "ptxas info : Compiling entry function 'k'\n");
    assert_says(run_warpwise("explore", log), 1, "give it with --source");
    assert_says(run_warpwise("predict", write_scratch("run.log", "[gpu] ready\n")), 1,
                "no profile found");
    assert_says(run_warpwise("query", "study.db", "best"), 2, "--db FILE");
}

static const char *details_with(const char *script)
{
    const char *const argv[] = {"sed", script, DETAILS, NULL};
    const char *path = scratch_path("edited.txt");
    ww_process_result result;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv, .output_path = path}, &result, &error), "%s",
            error.message);
    ww_process_result_free(&result);
    return path;
}

#define ADVICE(BLANK)                                                                              \
    "$a\\    OPT" BLANK "On average, each warp of this kernel spends 19.5 cycles being stalled "   \
    "waiting for sibling warps at a CTA barrier."

static void tabs_in_text_read_as_spaces(void **state)
{
    const double without_us =
        first_time_us(warpwise_json("predict", DETAILS, "--block", "128", "--json"));
    const double spaced_us = first_time_us(
        warpwise_json("predict", details_with(ADVICE("   ")), "--block", "128", "--json"));
    assert_true(spaced_us != without_us);
    assert_near(first_time_us(warpwise_json("predict", details_with(ADVICE("\t")), "--block", "128",
                                            "--json")),
                spaced_us, 0);
}

static void a_launchers_labels_are_named_as_the_cause(void **state)
{
    assert_says(run_warpwise("predict", details_with("s/^/[rank0]: /")), 1, "--log-file");
    assert_says(run_warpwise("predict", details_with("s/^/0: /")), 1, "a label");
}

static void wrapped_lines_and_rows_in_one_cell_are_refused(void **state)
{
    assert_says(run_warpwise("predict", details_with("s/^.\\{50\\}/&\\n/")), 1,
                "wrapped long lines");
    assert_says(run_warpwise("predict", details_with("$a\\--------")), 0, "336.7 us");
    const char *cells =
        write_scratch("cells.csv", "\"ID,\"\"Kernel Name\"\",\"\"Metric Name\"\"\"\n");
    assert_says(run_warpwise("predict", cells), 1, "each row is one cell");
}

static void doubled_line_ends_keep_a_wrapped_name_whole(void **state)
{
    const char *path = details_with("0,/^ *Duration/s//    device__attribute_display_name   NVIDIA "
                                    "GeForce RTX\\r\\r\\n        3070\\n    sm__unread.sum 1\\n&/");
    assert_says(run_warpwise("predict", path), 0, "on NVIDIA GeForce RTX 3070");
}

static void other_spellings_of_lists_get_the_right_one(void **state)
{
    static const char *const axes[] = {"regs=24-255", "regs=24..64", "regs=32 64", "regs=24;32",
                                       "clock=1,500"};
    for (size_t i = 0; i < WW_LENGTH(axes); i++) {
        assert_says(run_warpwise("explore", PARTICLES, "--vary", axes[i]), 1, "a list is a,b,c");
    }
    assert_null(strstr(run_warpwise("predict", PARTICLES, "--regs", "0")->errors, "a list"));
}

static void a_space_in_which_nothing_launches_says_so(void **state)
{
    assert_says(run_warpwise("explore", PARTICLES, "--vary", "block=2048,4096"), 0,
                "nothing that was searched can launch");
    assert_says(run_warpwise("explore", PARTICLES, "--vary", "regs=200"), 0, "is the baseline");
    assert_says(run_warpwise("predict", PARTICLES, "--set", "gpu.smem_per_sm_bytes=0"), 0,
                "5136 bytes over");
}

static void reports_keep_to_100_columns_on_any_gpu(void **state)
{
    static const char *const gpus[] = {"h100", "b200", "mi300x", "mi210", "gtx480"};
    const char *profile = write_scratch(
        "small.ini", "[device]\nname = a100\n[launch]\nblock = 32\ngrid = 9999\nregs = 16\nsmem = "
                     "16\nsgprs = 20\n[per_warp]\nfp32 = 9\nbarriers = 1\n");
    for (size_t i = 0; i < WW_LENGTH(gpus); i++) {
        const char *line = run_warpwise("predict", profile, "--gpu", gpus[i])->output;
        assert_contains(line, "Blocks allowed by");
        for (; *line; line += strcspn(line, "\n") + 1) {
            require(strcspn(line, "\n") <= 100, "too wide: %.150s", line);
        }
    }
}

static void names_lose_their_return_types(void **state)
{
    static const char *const names[][2] = {
        {"std::enable_if<!T7, void>::type gemv<int, 4>(T1)", "'gemv<int, 4>'"},
        {"enable_if_t<(2 > 1), void> scan<2>(int)", "'scan<2>'"},
        {"void unnamed>::tile<32>(float *)", "'tile<32>'"},
        {"test_enable_if(int, float)", "'test_enable_if'"},
        {"my first kernel", "'my first kernel'"}};
    for (size_t i = 0; i < WW_LENGTH(names); i++) {
        char text[256];
        snprintf(text, sizeof text, "[kernel]\nname = %s\n[device]\nname = t4\n" LAUNCH,
                 names[i][0]);
        assert_says(run_warpwise("predict", write_scratch("name.ini", text)), 0, names[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summaries_start_with_a_capital),
        cmocka_unit_test(a_command_takes_the_short_help_flag),
        cmocka_unit_test(an_interval_keeps_the_unit_of_its_time),
        cmocka_unit_test(a_profile_that_names_no_gpu_takes_the_one_given),
        cmocka_unit_test(a_gpu_file_is_found_beside_the_profile),
        cmocka_unit_test(files_of_other_kinds_are_named),
        cmocka_unit_test(tabs_in_text_read_as_spaces),
        cmocka_unit_test(a_launchers_labels_are_named_as_the_cause),
        cmocka_unit_test(wrapped_lines_and_rows_in_one_cell_are_refused),
        cmocka_unit_test(doubled_line_ends_keep_a_wrapped_name_whole),
        cmocka_unit_test(other_spellings_of_lists_get_the_right_one),
        cmocka_unit_test(a_space_in_which_nothing_launches_says_so),
        cmocka_unit_test(reports_keep_to_100_columns_on_any_gpu),
        cmocka_unit_test(names_lose_their_return_types)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
