// ptxas logs, PTX directives and kernel names. None of it needs NVIDIA's tools.
#include "data/code/build/kernel_names.h"
#include "data/code/build/ptx.h"
#include "model/base/numbers.h"
#include "tests/support/testing.h"

// As ptxas 13.0 prints it, with a called function after the kernel, and as 11 does.
static const char two_builds[] =
    "nvcc -c k.cu\r\n"
    "ptxas info    : Compiling entry function '_Z1kPf' for 'sm_86'\r\n"
    "ptxas info    : Function properties for _Z1kPf\r\n"
    "    168 bytes stack frame, 356 bytes spill stores, 340 bytes spill loads\r\n"
    "ptxas info    : Used 24 registers, used 1 barriers, 176 bytes cumulative stack size, 512 "
    "bytes smem, 372 bytes cmem[0]\r\n"
    "ptxas info    : Function properties for _Z6helperfi\r\n"
    "    8 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads\r\n"
    "2>ptxas info    : Compiling entry function '_Z1kPf' for 'sm_90a'\n"
    "2>ptxas info    : Function properties for _Z1kPf\n"
    "2>    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
    "2>ptxas info    : Used 56 registers, 372 bytes cmem[0]";

static void a_log_gives_each_build(void **state)
{
    ww_build_list list = {0};
    ww_error error;
    require(ww_parse_ptxas_log(two_builds, &list, &error) && list.count == 2, "%s", error.message);
    const ww_build *build = list.builds;
    assert_string_equal(build->entry, "_Z1kPf");
    const int got[] = {build->architecture,     build->regs,
                       build->stack_bytes,      build->spill_store_bytes,
                       build->spill_load_bytes, build->smem_bytes,
                       build->barriers,         build[1].architecture,
                       build[1].regs,           build[1].spill_store_bytes,
                       build[1].smem_bytes,     build[1].barriers};
    const int expected[] = {86, 24, 176, 356, 340, 512, 1, 90, 56, 0, 0, WW_UNSET};
    assert_memory_equal(got, expected, sizeof got);
    ww_build_list_free(&list);
}

static void a_bad_log_says_why(void **state)
{
    const char *const cases[][2] = {
        {"", "nvcc -Xptxas -v"},
        {"Compiling entry function 'k' for 'sm_80'\n", "cut short"},
        {"\nCompiling entry function 'k' for 'sm_80'\nCompiling entry function 'j' for 'sm_80'",
         "line 3: a kernel starts before"},
        {"Compiling entry function 'k' for 'sm_80'\nnvlink info : Function properties for 'j':",
         "line 2: a kernel starts before"},
        {"Compiling entry function 'k' for 'sm_80'\nUsed 99999999999999 registers", "1 to 255"},
        {"Compiling entry function 'k'", "no architecture"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_build_list list = {0};
        ww_error error;
        assert_false(ww_parse_ptxas_log(cases[i][0], &list, &error));
        assert_contains(error.message, cases[i][1]);
        ww_build_list_free(&list);
    }
}

static void only_the_chosen_kernels_limits_are_lifted(void **state)
{
    char ptx[] = "// .entry ghost\n.extern .entry declared(.param .u32 a);\n"
                 ".visible .entry k1(\n.param .u64 a\n)\n.maxntid 32, 4, 1\n.minnctapersm 2\n{ }\n"
                 ".entry k() .pragma \"nounroll\"; .maxnreg 40 .reqntid 64 { .maxnreg 1 }";
    ww_build_list list = {0};
    ww_error error;
    assert_true(ww_ptx_entries(ptx, &list, &error));
    assert_int_equal(list.count, 2);
    ww_build_list_free(&list);

    ww_ptx_limits limits = ww_ptx_lift_limits(ptx, "k");
    assert_true(limits.has_any);
    assert_int_equal(limits.block_threads, 64);
    assert_contains(ptx, ".maxntid 32, 4, 1\n.minnctapersm 2\n");
    assert_contains(ptx, "\"nounroll\";             .reqntid 64 { .maxnreg 1 }");
    limits = ww_ptx_lift_limits(ptx, "k1");
    assert_int_equal(limits.block_threads, 128);
    assert_contains(ptx, ")\n                 \n               \n{ }");
    assert_false(ww_ptx_lift_limits(ptx, "k1").has_any);
}

static void kernels_are_found_as_profilers_spell_them(void **state)
{
    const char *const entries[] = {
        "_Z4tileILi16ELb1EEvPKf",  // void tile<16, true>(float const*)
        "_Z4tileILi32ELb1EEvPKf",  // void tile<32, true>(float const*)
        "_ZN2ns4scanIjLj8EEEvPT_", // void ns::scan<unsigned int, 8u>(unsigned int*)
        "_Z3addPf",                // add(float*)
        "_Z3addPd",                // add(double*)
        "plain",
        "_ZN1a4copyEPf",
        "_ZN1b4copyEPf",
        "_Z4tileILi16ELb1EEvPKf"};
    ww_build_list list = {0};
    for (size_t i = 0; i < WW_LENGTH(entries); i++) {
        assert_non_null(ww_build_list_add(&list, entries[i], strlen(entries[i])));
    }
    const struct {
        const char *wanted;
        int entry;
    } cases[] = {{"void tile<(int)32, (bool)1>(const float *)", 1},
                 {"tile<16, 1>", 0},
                 {"_Z4tileILi32ELb1EEvPKf", 1},
                 {"void scan<unsigned int, 8>(T1 *)", 2},
                 {"scan", 2},
                 {"add(double *)", 4},
                 {"std::enable_if<!T2, void>::type tile<16, 1>(const float *)", 0},
                 {"plain", 5},
                 {"void plain<model>(int)", 5},
                 {"b::copy", 7},
                 {"void a::copy(float *)", 6}};
    ww_error error;
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        require(ww_find_kernel(&list, cases[i].wanted, &error) == &list.builds[cases[i].entry],
                "%s: %s", cases[i].wanted, error.message);
    }
    assert_null(ww_find_kernel(&list, "tile", &error));
    assert_string_equal(error.message,
                        "more than one kernel fits 'tile'; choose one with --entry:\n"
                        "  void tile<16, true>(float const*)\n"
                        "  void tile<32, true>(float const*)");
    assert_null(ww_find_kernel(&list, "til", &error));
    assert_contains(error.message, "no kernel fits 'til'");
    assert_contains(error.message, "\n  add(double*)");
    assert_null(ww_find_kernel(&list, NULL, &error));
    // Another instance of a template is another kernel, even where it is the only one.
    assert_null(ww_find_kernel(&(ww_build_list){1, list.builds}, "tile<64, 1>", &error));
    ww_build_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_gives_each_build),
        cmocka_unit_test(a_bad_log_says_why),
        cmocka_unit_test(only_the_chosen_kernels_limits_are_lifted),
        cmocka_unit_test(kernels_are_found_as_profilers_spell_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
