// The reports that come with ncu hold each instruction's counters from a real GPU.
#include "data/code/source_page.h"
#include "tests/data/code/run/running.h"

// The launches are those of the samples' sources. Sobel's branches depend on its image.
static const struct {
    const char *name;
    const char *grid;
    const char *block;
    const char *arguments;
    bool needs_data;
} samples[] = {
    {"/addConstDouble.", "12288", "256", "i32:3145728,buf:24M,f64:10,buf:24M", false},
    {"/addConstDouble3.", "4096", "256", "i32:1048576,buf:24M,f64:10,buf:24M", false},
    {"/transposeCoalesced.", "256x256", "32x8", "buf:256M,buf:256M,i32:8192,i32:8192", false},
    {"/transposeNoBankConflicts.", "256x256", "32x8", "buf:256M,buf:256M,i32:8192,i32:8192", false},
    {"/sobelFloat.", "64x64", "16x16", "buf:4M,buf:4M,i32:1024,i32:1024", true},
    {"/sobelDouble.", "64x64", "16x16", "buf:4M,buf:4M,i32:1024,i32:1024", true}};

static void compare(const ww_page_kernel *kernel, size_t sample)
{
    ww_run_request request = request_of(&kernel->listing, samples[sample].grid,
                                        samples[sample].block, samples[sample].arguments);
    request.measured = samples[sample].needs_data ? &kernel->counters : NULL;
    const ww_run *run = run_of(request);
    assert_within_share(run->profile.count[WW_INSTRUCTIONS],
                        ww_counters_sum(&kernel->counters, WW_EXECUTIONS), 0.02);
    assert_within_share(ww_counters_sum(&run->counters, WW_SECTORS),
                        ww_counters_sum(&kernel->counters, WW_SECTORS), 0.02);
    for (int at = 0; !samples[sample].needs_data && at < kernel->listing.count; at++) {
        for (ww_counter kind = WW_EXECUTIONS; kind < WW_STALL_SAMPLES; kind++) {
            const double got = run->counters.of[at][kind];
            require(fabs(got - ww_or(kernel->counters.of[at][kind], got)) < 0.5,
                    "%s: counter %d of %s is %g", samples[sample].name, kind,
                    kernel->listing.instructions[at].text, got);
        }
    }
}

static void the_samples_run_as_they_were_measured(void **state)
{
    need_program("ncu");
    glob_t found;
    size_t compared = 0;
    for (size_t i = 0, any = find_sample_reports(&found);
         any && i < found.gl_pathc * WW_LENGTH(samples); i++) {
        const char *report = found.gl_pathv[i / WW_LENGTH(samples)];
        if (!strstr(report, samples[i % WW_LENGTH(samples)].name)) {
            continue;
        }
        const char *argv[] = {"ncu",   "--import",       report, "--page", "source",
                              "--csv", "--print-source", "sass", NULL};
        const ww_process export = {argv, .output_path = scratch_path(formatted("%zu.csv", i))};
        ww_process_result result;
        ww_source_page page;
        ww_error error;
        require(ww_run_process(&export, &result, &error) &&
                    ww_source_page_read(export.output_path, &page, &error),
                "%s", error.message);
        compare(&page.kernels[0], i % WW_LENGTH(samples));
        ww_process_result_free(&result);
        ww_source_page_free(&page);
        compared++;
    }
    globfree(&found);
    if (compared == 0) {
        print_message("this ncu has no extras/samples\n");
        skip();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_samples_run_as_they_were_measured)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
