// A block or a grid is pasted only where a run computes the same in it.
#include "model/base/numbers.h"
#include "tests/support/testing.h"

#define SHAPES "--source", "tests/data/code/files/shapes.cuh", "--gpu", "h100", "--entry"
#define SMALL "--grid", "48", "--block", "256", "--args", "buf:48KiB,buf:48KiB,768"
#define LARGE "--grid", "4096", "--block", "256", "--args", "buf:4MiB,buf:4MiB,1048576"

static int use_scratch_cache(void **state)
{
    return setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

static void need_toolkit(void)
{
    need_program("nvcc");
    need_program("nvdisasm");
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Of the first entry that is not the baseline: its last line to paste and that line's note, or why
// it has none. It releases the answer, and the text lasts until the next call.
static const char *verdict_of(json_t *answer)
{
    static char text[512];
    const json_t *ranked = json_object_get(answer, "ranked");
    const json_t *entry = json_array_get(ranked, 0);
    entry = json_array_get(ranked, json_is_true(json_object_get(entry, "is_baseline")));
    const json_t *paste = json_object_get(entry, "paste");
    const json_t *line = json_array_get(paste, json_array_size(paste) - 1);
    snprintf(text, sizeof text, "%s %s%s", text_at(line, "code"), text_at(line, "note"),
             text_at(entry, "rewrite_reason"));
    json_decref(answer);
    return text;
}
#define VERDICT(...) verdict_of(warpwise_json("explore", SHAPES, __VA_ARGS__, "--json"))

static const char same[] = "a run wrote the same places from the same inputs; test the result";
static const char other[] = "not seen to come from the same inputs";

static void a_macro_is_proven_as_any_block_is(void **state)
{
    need_toolkit();
    const char *const cases[][3] = {{"macro_sum", "block=128", same},
                                    {"macro_sum", "block=384", other}, // halving 3 leaves one out
                                    {"macro_means", "block=128", other},
                                    {"macro_lookup", "block=128", "if the code allows this size"},
                                    {"macro_lookup", "block=384", "could not be followed"},
                                    {"macro_tiles", "block=384", same}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(VERDICT(cases[i][0], SMALL, "--macro", "BLOCK", "--vary", cases[i][1]),
                        cases[i][2]);
    }
    assert_contains(VERDICT("macro_sum", "--macro", "BLOCK=256,128", "--regs", "1x"),
                    "a tree reduction needs a power of two");
}

static void values_that_come_of_the_block_keep_it(void **state)
{
    need_toolkit();
    const char *const cases[][2] = {
        {"block_means", other}, {"block_norms", other},  {"whole_mean", same},
        {"whole_max", same},    {"block_maxima", other}, {"masked", other},
        {"first_block", other}, {"by_grid", other},      {"by_lane", same},
        {"by_thread", other},   {"weighted", other},     {"by_function", other},
        {"by_extreme", other}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(VERDICT(cases[i][0], SMALL, "--vary", "block=1024"), cases[i][1]);
    }
    // No thread of either block reaches the mask's 768.
    assert_contains(VERDICT("masked", SMALL, "--vary", "block=512"), same);
}

static void another_grid_must_share_out_the_same_work(void **state)
{
    need_toolkit();
    const char *const cases[][2] = {{"strided_map", same},
                                    {"strided_owners", other},
                                    {"strided_sum", same},
                                    {"strided_norms", other},
                                    {"flattened", other}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        // One block in 4096 is less than two samples may differ by.
        assert_contains(VERDICT(cases[i][0], LARGE, "--vary", "grid=4095"), cases[i][1]);
    }
    assert_contains(VERDICT("strided_sum", SMALL, "--vary", "grid=2"), same);
    assert_contains(VERDICT("strided_norms", SMALL, "--vary", "grid=2"), other);
}

static void dynamic_shared_memory_grows_with_the_block(void **state)
{
    need_toolkit();
    assert_contains(VERDICT("dynamic_sum", SMALL, "--smem", "1024", "--vary", "block=512"),
                    "<<<24, 512, 2048>>>");
    assert_contains(VERDICT("dynamic_sum", SMALL, "--smem", "4096", "--vary", "block=512"),
                    "<<<24, 512, 4096>>>");
    assert_contains(VERDICT("dynamic_sum", SMALL, "--smem", "1024", "--vary", "block=384"), other);
}

static const json_t *finding_of(const json_t *answer, const char *fix)
{
    const json_t *findings = json_object_get(json_array_get(answer, 0), "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        if (strcmp(text_at(json_array_get(findings, i), "fix"), fix) == 0) {
            return json_array_get(findings, i);
        }
    }
    require(false, "%s is not found", fix);
}

static const char *line_of(const json_t *finding)
{
    return text_at(json_array_get(json_object_get(finding, "paste"), 0), "code");
}

// A wave is 8 blocks of 256 threads on each of 132 SMs.
static void advice_runs_the_grids_that_it_offers(void **state)
{
    need_toolkit();
    json_t *answer = warpwise_json("advise", SHAPES, "strided_map", "--grid", "32", "--block",
                                   "256", "--args", "buf:16MiB,buf:16MiB,4194304", "--json");
    assert_string_equal(line_of(finding_of(answer, "grid")), "<<<1056, 256>>>");
    json_decref(answer);
    // Each thread ends with an atomic on one word, so the fewest threads are the fastest.
    answer = warpwise_json("advise", SHAPES, "strided_sum", LARGE, "--json");
    assert_string_equal(line_of(finding_of(answer, "grid")), "<<<1056, 256>>>");
    json_decref(answer);
}

static void advice_agrees_with_the_code(void **state)
{
    need_toolkit();
    json_t *answer = warpwise_json("advise", SHAPES, "gapped", "--grid", "48", "--block", "256",
                                   "--args", "buf:384KiB,buf:96KiB,0", "--json");
    assert_contains(text_at(finding_of(answer, "coalesce"), "why"), "88% of the waste is in loads");
    json_decref(answer);
    answer = warpwise_json("advise", SHAPES, "block_means", "--grid", "12", "--block", "1024",
                           "--args", "buf:48KiB,buf:4,0", "--json");
    assert_contains(text_at(finding_of(answer, "divergence"), "how"), "Whole warps");
    json_decref(answer);
}

static void the_default_search_lists_each_block_once(void **state)
{
    need_toolkit();
    json_t *answer = warpwise_json("explore", SHAPES, "by_lane", "--grid", "12", "--block", "1024",
                                   "--args", "buf:48KiB,buf:48KiB,0", "--json");
    assert_string_equal(text_at(json_object_get(answer, "axes"), "block"),
                        "32,64,128,256,512,1024");
    json_decref(answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_macro_is_proven_as_any_block_is),
        cmocka_unit_test(values_that_come_of_the_block_keep_it),
        cmocka_unit_test(another_grid_must_share_out_the_same_work),
        cmocka_unit_test(dynamic_shared_memory_grows_with_the_block),
        cmocka_unit_test(advice_runs_the_grids_that_it_offers),
        cmocka_unit_test(advice_agrees_with_the_code),
        cmocka_unit_test(the_default_search_lists_each_block_once),
    };
    return cmocka_run_group_tests(tests, use_scratch_cache, NULL);
}
