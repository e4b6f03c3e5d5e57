// What is read of a kernel without running it: its parameters, and its use of the block.
#include <stdio.h>

#include "data/code/block_use.h"
#include "data/code/signature.h"
#include "tests/support/testing.h"

static void declarations_give_patterns(void **state)
{
    const char *const cases[][2] = {
        {"k()", "''"},
        {"k(void)", "''"},
        {"void ns::k<(int)4, float>(const T2 *, unsigned long, double)", "buf:BYTES,u64:N,f64:X"},
        {"k(Pack<float, 4>, float (*)[8], unsigned n, long long m)",
         "TYPE:VALUE,buf:BYTES,u32:N,i64:N"},
        {"k(float rows[], bool flag, __half x, size_t half)", "buf:BYTES,u8:N,f16:X,u64:N"},
        {"(anonymous namespace)::k(unsigned char)", "u8:N"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_signature signature;
        assert_true(ww_signature_of(cases[i][0], NULL, &signature));
        char *pattern = ww_arguments_pattern(&signature);
        assert_string_equal(pattern, cases[i][1]);
        free(pattern);
    }
    ww_signature signature;
    assert_false(ww_signature_of("k", NULL, &signature));
}

static void a_declaration_is_found_among_others(void **state)
{
    char *found =
        ww_find_declaration("__global__ void sum2(int a) { sum(a); }\n"
                            "__global__ void __launch_bounds__(64)\nsum (\n  int *a, // in\n"
                            "  int n) {}",
                            "sum");
    assert_string_equal(found, "sum(int *a, int n)");
    free(found);
    assert_null(ww_find_declaration("__global__ void other(); void sum(int);", "sum"));
}

// k(struct {float *; int;}, float *, unsigned long long), as a cubin lays it out.
static void a_structs_padding_takes_no_value(void **state)
{
    const ww_signature layout = {
        3, {{.bytes = 16}, {.bytes = 8, .offset = 16}, {.bytes = 8, .offset = 24}}};
    ww_signature signature;
    assert_true(ww_signature_of("k(P, float*, unsigned long long)", &layout, &signature));
    ww_arguments arguments;
    ww_error error;
    require(ww_arguments_parse("buf:64,i32:2,u64:0,buf:8", &signature, &arguments, &error), "%s",
            error.message);
    const int offsets[] = {0, 8, 16, 24};
    for (size_t i = 0; i < WW_LENGTH(offsets); i++) {
        assert_int_equal(arguments.list[i].offset, offsets[i]);
    }
    assert_false(ww_arguments_parse("buf:64,i32:2,u64:7,buf:8", &signature, &arguments, &error));
}

static bool depends_on_x(int architecture, const char *const *instructions)
{
    char text[1024] = "/*0000*/ S2R R0, SR_CTAID.X ;\n/*0010*/ S2R R1, SR_TID.X ;\n";
    for (int i = 0; instructions[i]; i++) {
        snprintf(text + strlen(text), 128, "/*%04x*/ %s ;\n", 16 * (i + 2), instructions[i]);
    }
    ww_listing listing;
    ww_error error;
    require(ww_listing_parse(text, &listing, &error), "%s", error.message);
    ww_limits limits = {0};
    ww_find_block_use(&listing, architecture, &limits);
    ww_listing_free(&listing);
    assert_true(limits.depends_on_block[1]);
    return limits.depends_on_block[0];
}
#define DEPENDS(architecture, ...)                                                                 \
    depends_on_x(architecture, (const char *const[]){__VA_ARGS__, NULL})

static void only_a_global_index_is_free_of_the_block(void **state)
{
#define INDEX "IMAD R2, R0, c[0x0][0x0], R1"
    assert_false(DEPENDS(80, INDEX));
    assert_false(DEPENDS(80, INDEX, "MOV R3, c[0x0][0x0]", "IMAD R2, R3, c[0x0][0xc], R2"));
    assert_false(DEPENDS(80, "IMAD R2, R0, c[0x0][0x0], RZ", "IMAD.IADD R2, R2, 0x1, R1"));
    assert_false(DEPENDS(120, "LDCU UR4, c[0x0][0x360]", "IMAD R2, R0, UR4, R1"));
    assert_true(DEPENDS(120, INDEX));
    assert_true(DEPENDS(80, "IMAD R2, R0, 0x100, R1"));                 // a constant for blockDim
    assert_true(DEPENDS(80, "IADD3 R1, R1, c[0x0][0x0], RZ"));          // a row for each block
    assert_true(DEPENDS(80, INDEX, "ISETP.NE.AND P0, PT, R1, RZ, PT")); // thread 0 does more
    assert_true(DEPENDS(80, INDEX, "IMAD.WIDE R4, R0, R6, c[0x0][0x160]")); // a result a block
    assert_true(DEPENDS(80, INDEX, "BAR.SYNC 0x0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_give_patterns),
        cmocka_unit_test(a_declaration_is_found_among_others),
        cmocka_unit_test(a_structs_padding_takes_no_value),
        cmocka_unit_test(only_a_global_index_is_free_of_the_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
