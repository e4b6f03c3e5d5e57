// Real exports and reports, through the command line.
#include <glob.h>
#include <stdio.h>
#include <unistd.h>
#include <utime.h>

#include "data/code/counted_code.h"
#include "data/profiles/ncu/kept_pages.h"
#include "tests/data/profiles/reading.h"

static json_t *first_of(json_t *launches)
{
    json_t *first = json_incref(json_array_get(launches, 0));
    json_decref(launches);
    return first;
}

static double time_on_h100(const char *path)
{
    json_t *launch =
        first_of(warpwise_json("predict", path, "--gpu", "h100", "--block", "256", "--json"));
    double time_us = number_at(launch, "time_us");
    json_decref(launch);
    return time_us;
}

static const char *form(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", need_corpus("formats/one-launch-many-forms"), name);
    return path;
}

static void twelve_forms_give_one_launch(void **state)
{
    // Files in a row hold the same counters.
    static const char *const groups[][7] = {
        {"raw-instances.csv"},
        {"raw.csv", "raw.de.csv", "raw.txt", "details-all.csv", "details-all.txt"},
        {"details.csv", "details.de.csv", "details.txt", "details.de.txt", "details.fr.txt"},
        {"per-kernel-summary.txt"}};
    for (size_t group = 0; group < WW_LENGTH(groups); group++) {
        const double reference_us = time_on_h100(form(groups[group][0]));
        print_message("%s on h100 at 256 threads: %+.1f%% from the full file\n", groups[group][0],
                      100 * (reference_us / time_on_h100(form(groups[0][0])) - 1));
        for (const char *const *name = groups[group]; *name; name++) {
            json_t *launch = first_of(warpwise_json("predict", form(*name), "--json"));
            assert_near(number_at(launch, "block"), 512, 0);
            assert_near(number_at(launch, "regs"), 18, 0);
            assert_near(number_at(launch, "warps_per_sm"), 48, 0);
            assert_near(number_at(launch, "time_us"), 336.7, 0.005);
            json_decref(launch);
            assert_within_share(time_on_h100(form(*name)), reference_us, 0.01);
        }
    }
}

static void other_peoples_files_are_answered_or_name_what_they_lack(void **state)
{
    static const struct {
        const char *file;
        double time_us;
        double warps; // the profiler's own figure; 0 where the file has no register count
    } files[] = {{"formats/gui-export-ncu-cli/exp_cute_csnippets.csv", 741.86, 16},
                 {"formats/kmer-text/ecoli_gpu_kmer_optimized_k12.txt", 4830, 24},
                 {"formats/superbench-cc100/cublaslt_ncu.log", 406.24, 12},
                 {"formats/llm-perf-opt-details/kernel_0003__ncu.details.csv", 23.42, 0},
                 {"formats/roofline-metrics-csv/saxpy.csv", 292.928, 0}};
    for (size_t i = 0; i < WW_LENGTH(files); i++) {
        const char *path = need_corpus(files[i].file);
        assert_near(launches_of(read_path(path), 1)->measured.time_us, files[i].time_us, 1e-6);
        if (files[i].warps == 0) {
            assert_contains(run_warpwise("predict", path)->errors, "lacks the register count");
            continue;
        }
        json_t *launch = first_of(warpwise_json("predict", path, "--json"));
        assert_near(number_at(launch, "warps_per_sm"), files[i].warps, 0);
        assert_near(number_at(launch, "time_us"), files[i].time_us, 0.005);
        json_decref(launch);
    }
}

static void assert_import_predicts_the_same(const char *path)
{
    const char *imported = scratch_path("imported.ini");
    assert_int_equal(run_warpwise("import", path, "-o", imported)->status, 0);
    json_t *before = warpwise_json("predict", path, "--gpu", "a100", "--regs", "32", "--json");
    json_t *after = warpwise_json("predict", imported, "--gpu", "a100", "--regs", "32", "--json");
    assert_int_equal(json_array_size(after), json_array_size(before));
    for (size_t i = 0; i < json_array_size(before); i++) {
        assert_within_share(
            json_number_value(json_object_get(json_array_get(after, i), "time_us")),
            json_number_value(json_object_get(json_array_get(before, i), "time_us")), 1e-5);
    }
    json_decref(before);
    json_decref(after);
}

static void import_keeps_the_examples_predictions(void **state)
{
    assert_import_predicts_the_same("data/examples/scan-details.txt");
    assert_import_predicts_the_same("data/examples/stencil.ini");
    assert_import_predicts_the_same("data/examples/application.ini");
}

static void import_keeps_real_predictions(void **state)
{
    assert_import_predicts_the_same(form("details.fr.txt"));
    assert_import_predicts_the_same(need_corpus("launches/mergesort-rtx3090/7345d54_profile.csv"));
    assert_import_predicts_the_same(
        need_corpus("formats/gui-export-ncu-cli/exp_cute_csnippets.csv"));
}

static void import_loses_no_file(void **state)
{
    const char *kept = write_scratch("kept.ini", "[kernel]\nname = kept\n");
    assert_int_equal(run_warpwise("import", write_scratch("bad.csv", "x\n"), "-o", kept)->status,
                     1);
    assert_contains(run_warpwise("import", kept, "-o", kept)->errors, "would overwrite");
    assert_string_equal(launches_of(read_path(kept), 1)->kernel, "kept");
    assert_int_equal(run_warpwise("import")->status, 2);
    assert_contains(run_warpwise("import", "--how")->output, "--print-metric-instances details");
}

static void standard_input_is_read(void **state)
{
    const char *argv[] = {getenv("WARPWISE"), "import", "-", NULL};
    ww_process_result result;
    ww_error error;
    assert_true(ww_run_process(&(ww_process){.argv = argv, .input = "[launch]\nblock = 16x4\n"},
                               &result, &error));
    assert_contains(result.output, "block = 16x4\n");
    assert_contains(result.errors, "standard input:2: the launch lacks a GPU");
    ww_process_result_free(&result);
}

static const char *write_damaged_report(void)
{
    FILE *file = fopen(scratch_path("damaged.ncu-rep"), "w");
    fwrite("NVR\0\377\377\377\177 and no more", 1, 20, file);
    fclose(file);
    return scratch_path("damaged.ncu-rep");
}

// With ncu installed this is its refusal, and without it, its absence.
static void an_unreadable_report_gets_the_export_command(void **state)
{
    assert_contains(complaint(read_path(write_damaged_report())),
                    "--csv --page raw --print-units base");
}

static void the_sample_reports_are_anchored_gzipped_too(void **state)
{
    need_program("ncu");
    glob_t samples;
    if (!find_sample_reports(&samples)) {
        print_message("this ncu has no extras/samples\n");
        skip();
        return;
    }
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        json_t *launch =
            first_of(warpwise_json("predict", samples.gl_pathv[i], "--code", "none", "--json"));
        assert_within_share(number_at(launch, "time_us"), number_at(launch, "measured_us"), 1e-6);
        json_decref(launch);
    }
    const char *argv[] = {"gzip", "-c", samples.gl_pathv[0], NULL};
    ww_process_result result;
    ww_error error;
    assert_true(ww_run_process(
        &(ww_process){.argv = argv, .output_path = scratch_path("report.gz")}, &result, &error));
    ww_process_result_free(&result);
    assert_true(launches_of(read_path(scratch_path("report.gz")), 1)->count[WW_INTEGER] > 0);
    globfree(&samples);
}

static bool any_launch(const ww_profile *profile, void *context)
{
    return true;
}

// The transpose fills a tile, waits at a barrier, and stores it. It was built with line
// information.
static void a_sample_report_gives_its_code_and_lines(void **state)
{
    need_program("ncu");
    glob_t samples;
    const char *report = NULL;
    for (size_t i = 0, found = find_sample_reports(&samples); found && i < samples.gl_pathc; i++) {
        report = strstr(samples.gl_pathv[i], "transposeCoalesced") ? samples.gl_pathv[i] : report;
    }
    if (!report) {
        print_message("this ncu has no extras/samples\n");
        skip();
        return;
    }
    static reading read;
    const ww_read_options options = {.wants_code = any_launch, .wants_lines = true};
    read.succeeded = ww_read_profiles(report, &options, keep_launch, &read, &read.error);
    const ww_profile *launch = launches_of(&read, 1);
    require(launch->code, "no code was found");
    assert_near(ww_counters_sum(&launch->code->counters, WW_EXECUTIONS),
                launch->count[WW_INSTRUCTIONS], 0);
    assert_contains(launch->code->listing.instructions[0].file, "sharedBankConflicts.cu");
    assert_int_equal(launch->segments.count, 2);
    assert_near(launch->segments.of[0].share[WW_PART_READS], 1, 1e-9);
    assert_near(launch->segments.of[1].share[WW_PART_WRITES], 1, 1e-9);
    const ww_segments first = launch->segments;
    ww_profile_free(&read.launch[0]);

    // Its two pages were kept, and give the same again.
    glob_t kept;
    glob(scratch_path("cache/warpwise/pages/*.csv.gz"), 0, NULL, &kept);
    assert_true(kept.gl_pathc >= 2);
    globfree(&kept);
    read.count = 0;
    read.succeeded = ww_read_profiles(report, &options, keep_launch, &read, &read.error);
    assert_memory_equal(launches_of(&read, 1)->segments.of, first.of, sizeof first.of);
    assert_non_null(launch->code->listing.instructions[0].file);
    ww_profile_free(&read.launch[0]);
    globfree(&samples);
}

static void the_oldest_kept_pages_make_room(void **state)
{
    const char *old = write_scratch("old.csv.gz", "");
    const char *recent = write_scratch("recent.csv.gz", "");
    assert_int_equal(truncate(old, WW_KEPT_PAGE_BYTES), 0);
    assert_int_equal(truncate(recent, 1), 0);
    assert_int_equal(utime(old, &(struct utimbuf){1, 1}), 0);
    ww_keep_page(write_scratch("export", "page"), scratch_path("new.csv.gz"));
    assert_int_not_equal(access(old, F_OK), 0);
    assert_int_equal(access(recent, F_OK), 0);
    assert_int_equal(access(scratch_path("new.csv.gz"), F_OK), 0);
}

int main(void)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_kept_pages_make_room),
        cmocka_unit_test(twelve_forms_give_one_launch),
        cmocka_unit_test(other_peoples_files_are_answered_or_name_what_they_lack),
        cmocka_unit_test(import_keeps_the_examples_predictions),
        cmocka_unit_test(import_keeps_real_predictions),
        cmocka_unit_test(import_loses_no_file),
        cmocka_unit_test(standard_input_is_read),
        cmocka_unit_test(a_sample_report_gives_its_code_and_lines),
        cmocka_unit_test(an_unreadable_report_gets_the_export_command),
        cmocka_unit_test(the_sample_reports_are_anchored_gzipped_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
