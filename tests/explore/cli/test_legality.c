// Nothing is offered to paste that is not known to run.
#include <stdio.h>

#include "model/base/numbers.h"
#include "tests/support/testing.h"

static int use_scratch_cache(void **state)
{
    return setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

static const char *profile_with(const char *name, const char *launch, const char *per_warp)
{
    char text[512];
    snprintf(text, sizeof text,
             "[kernel]\nname = %s\n[device]\nname = h100\n[launch]\n%s\n[per_warp]\nfp32 = 500\n"
             "global_loads = 8\n%s\n",
             name, launch, per_warp);
    return write_scratch("profile.ini", text);
}

// Of the entry that is not the baseline: its lines to paste, or why there are none; or "" where it
// is not ranked. The text lasts until the next call.
static const char *verdict_of(json_t *answer)
{
    static char text[1024];
    text[0] = '\0';
    const json_t *ranked = json_object_get(answer, "ranked");
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        const json_t *entry = json_array_get(ranked, i);
        const json_t *paste = json_object_get(entry, "paste");
        const char *reason = json_string_value(json_object_get(entry, "rewrite_reason"));
        assert_true(!reason || (json_array_size(paste) == 0 && i > 0));
        strncat(text, reason ? reason : "", sizeof text / 4);
        for (size_t j = 0; j < json_array_size(paste); j++) {
            strncat(text, json_string_value(json_object_get(json_array_get(paste, j), "code")),
                    100);
        }
    }
    json_decref(answer);
    return text;
}
#define VERDICT(...) verdict_of(warpwise_json("explore", __VA_ARGS__, "--json"))

static void counters_alone_keep_the_block_of_threads_that_cooperate(void **state)
{
#define FLAT "regs = 64\nblock = 256\ngrid = 1000"
    const char *const cases[][5] = {
        {"k", FLAT, "", "block=128", "<<<2000, 128>>>"},
        {"k", "regs = 64\nblock = 256\ngrid = 1000\ndynamic_smem = 64", "", "block=128",
         "shared memory"},
        {"k", FLAT, "barriers = 1", "block=128", "barriers"},
        {"k", FLAT, "shuffles = 5", "block=128", "exchange values"},
        {"k", "regs = 64\nblock = 256\ngrid = 1000\ncluster = 2", "", "block=128", "clusters"},
        {"k", FLAT, "tensor = 4\ntensor_async = 4", "block=128", "warpgroup"},
        {"k", FLAT, "tensor = 4\ntensor_async = 4", "regs=40", "may refuse"},
        {"k", FLAT, "", "regs=16", "below 24"},
        {"k", FLAT, "", "block=96", "bounds check"},
        {"k", FLAT, "", "grid=500", "grid-stride"},
        {"k", "regs = 64\nblock = 256\ngrid = 1000\nsmem = 4096", "", "smem=2048",
         "less shared memory"},
        {"cub::DeviceScan", FLAT, "", "block=128", "a library"},
        {"k", "regs = 64\nblock = 32x8\ngrid = 40x50", "", "block=16x4",
         "<<<dim3(80, 100), dim3(16, 4)>>>"},
        {"k", "regs = 64\nblock = 8x8x4\ngrid = 4x6x10", "", "block=8x4x8",
         "<<<dim3(4, 12, 5), dim3(8, 4, 8)>>>"},
        {"k", "regs = 64\nblock = 32x8\ngrid = 2000", "", "block=32x4", "dimensions"},
        {"k", "regs = 64\nblock = 1024\ngrid = 64x64", "", "block=512", "same axes"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(
            VERDICT(profile_with(cases[i][0], cases[i][1], cases[i][2]), "--vary", cases[i][3]),
            cases[i][4]);
    }
}

// A kernel that loads 40 values and then stores them in another order, so that all are live.
static const char *ptx_with(const char *directives, const char *extra)
{
    enum { LIVE = 40 };
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    require(out, "out of memory");
    fprintf(out,
            ".version 8.0\n.target sm_90a\n.address_size 64\n.visible .entry k(.param .u64 p)\n"
            "%s\n{\n.reg .f32 f<%d>;\n.reg .b64 a;\nld.param.u64 a, [p];\n%s\n",
            directives, LIVE, extra);
    for (int i = 0; i < LIVE; i++) {
        fprintf(out, "ld.volatile.global.f32 f%d, [a+%d];\n", i, 4096 * i);
    }
    for (int i = LIVE; i-- > 0;) {
        fprintf(out, "st.volatile.global.f32 [a+%d], f%d;\n", 4096 * i + 4, i);
    }
    fputs("ret;\n}\n", out);
    fclose(out);
    const char *path = write_scratch("k.ptx", text);
    free(text);
    return path;
}

static void reqntid_fixes_the_block_and_takes_its_cap_as_a_directive(void **state)
{
    need_program("ptxas");
    need_program("nvdisasm");
    const char *ptx = ptx_with(".reqntid 128", "");
    assert_string_equal(VERDICT("--source", ptx, "--vary", "regs=32"), ".maxnreg 32");
    json_t *answer = warpwise_json("explore", "--source", ptx, "--vary", "regs=32", "--vary",
                                   "block=64,128", "--json");
    const json_t *ranked = json_object_get(answer, "ranked");
    assert_int_equal(json_array_size(ranked), 2);
    const json_t *capped = json_array_get(ranked, 1);
    assert_string_equal(json_string_value(json_object_get(capped, "gpu")), "h100");
    assert_near(number_at(capped, "block"), 128, 0);
    assert_true(number_at(capped, "regs_used") <= 32 &&
                number_at(capped, "spill_bytes_per_thread") > 0);
    json_decref(answer);
}

static void launch_bounds_and_setmaxnreg_are_honoured(void **state)
{
    need_program("ptxas");
    need_program("nvdisasm");
    const char *ptx =
        ptx_with(".maxntid 128\n.minnctapersm 1", "setmaxnreg.inc.sync.aligned.u32 256;");
    assert_string_equal(VERDICT("--source", ptx, "--vary", "block=256"), "");
    assert_string_equal(VERDICT("--source", ptx, "--vary", "regs=32"), "");
    assert_contains(VERDICT("--source", ptx, "--vary", "block=64"), "warpgroup");
}

static void a_cap_that_ptxas_refuses_is_one_point(void **state)
{
    need_program("ptxas");
    need_program("nvdisasm");
    // Its 32 accumulators must be in registers at once.
    const char *ptx = ptx_with(
        ".maxntid 128",
        "wgmma.fence.sync.aligned;\nwgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
        "{f0,f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,f11,f12,f13,f14,f15,f16,f17,f18,f19,f20,f21,f22,f23,"
        "f24,f25,f26,f27,f28,f29,f30,f31}, a, a, 1, 1, 1, 0, 0;\n"
        "wgmma.commit_group.sync.aligned;\nwgmma.wait_group.sync.aligned 0;\n"
        "st.global.v2.f32 [a], {f0, f31};");
    assert_string_equal(VERDICT("--source", ptx, "--vary", "regs=32"), "");
    assert_contains(run_warpwise("explore", "--source", ptx, "--vary", "regs=32")->output,
                    "ptxas cannot build it under a cap");
}

static void logs_give_each_build_its_registers_and_shared_memory(void **state)
{
    const char *log = write_scratch(
        "link.log",
        "nvlink info    : 0 bytes gmem\n"
        "nvlink info    : Function properties for 'k':\n"
        "nvlink info    : used 64 registers, used 1 barriers, 0 stack, 1024 bytes smem\n"
        "nvlink info    : Function properties for 'k':\n"
        "nvlink info    : used 40 registers, used 1 barriers, 0 stack, 9216 bytes smem\n");
    json_t *answer = warpwise_json("occupancy", "--source", log, "--block", "256", "--json");
    assert_near(number_at(answer, "blocks_per_sm"), 65536.0 / 64 / 256, 0);
    json_decref(answer);
    answer = warpwise_json(
        "explore", profile_with("k", "regs = 64\nblock = 256\ngrid = 1000\nsmem = 1024", ""),
        "--source", log, "--block", "1x", "--json");
    const json_t *ranked = json_object_get(answer, "ranked");
    assert_int_equal(json_array_size(ranked), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *entry = json_array_get(ranked, i);
        assert_near(number_at(entry, "smem"), number_at(entry, "regs_used") == 40 ? 9216 : 1024, 0);
    }
    json_decref(answer);
}

static void an_unrolling_factor_is_not_a_block(void **state)
{
    const ww_process_result *result =
        run_warpwise("explore", "--source=k.cu", "--macro=UNROLL=1,2,4");
    assert_int_equal(result->status, 2);
    assert_contains(result->errors, "not sizes of blocks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_alone_keep_the_block_of_threads_that_cooperate),
        cmocka_unit_test(reqntid_fixes_the_block_and_takes_its_cap_as_a_directive),
        cmocka_unit_test(launch_bounds_and_setmaxnreg_are_honoured),
        cmocka_unit_test(a_cap_that_ptxas_refuses_is_one_point),
        cmocka_unit_test(logs_give_each_build_its_registers_and_shared_memory),
        cmocka_unit_test(an_unrolling_factor_is_not_a_block),
    };
    return cmocka_run_group_tests(tests, use_scratch_cache, NULL);
}
