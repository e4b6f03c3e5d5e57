#include "tests/data/code/run/running.h"

static ww_arguments arguments;

static const ww_signature gemm = {4,
                                  {{WW_PARAMETER_SIGNED, 4, WW_UNSET},
                                   {WW_PARAMETER_POINTER, 8, WW_UNSET},
                                   {WW_PARAMETER_REAL, 4, WW_UNSET},
                                   {WW_PARAMETER_UNSIGNED, 1, WW_UNSET}}};

static const ww_argument *parsed(const char *text, const ww_signature *signature)
{
    ww_error error;
    ww_arguments_free(&arguments);
    require(ww_arguments_parse(text, signature, &arguments, &error), "%s", error.message);
    return arguments.list;
}

static void refused(const char *text, const ww_signature *signature, const char *cause)
{
    ww_error error;
    ww_arguments_free(&arguments);
    assert_false(ww_arguments_parse(text, signature, &arguments, &error));
    assert_contains(error.message, cause);
}

static void values_are_laid_out_as_in_c(void **state)
{
    const ww_argument *list =
        parsed("i8:-1,u64:18446744073709551615,f16:-1.5,f32:0.5,buf:4M,f64:2", NULL);
    const int offsets[] = {0, 8, 16, 20, 24, 32};
    const uint64_t bits[] = {0xff, UINT64_MAX, 0xbe00, 0x3f000000, 0, UINT64_C(1) << 62};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(list[i].offset, offsets[i]);
        assert_int_equal(list[i].bits, bits[i]);
    }
    assert_true(list[4].is_buffer && list[4].buffer_bytes == 4 << 20 && !list[4].contents);
}

static void a_signature_gives_the_types_as_people_type_them(void **state)
{
    const ww_argument *list = parsed(" 1e3 , BUF: 64, 2.0f,true,", &gemm);
    assert_int_equal(list[0].bits, 1000);
    assert_int_equal(list[1].offset, 8);
    assert_int_equal(list[2].bits, 0x40000000);
    assert_int_equal(list[3].bits, 1);
    assert_false(parsed("0x10,0,1,0", &gemm)[1].is_buffer);
}

// struct {float *data; int n;}, which has four bytes of padding.
static void values_fill_a_struct_with_or_without_its_padding(void **state)
{
    const ww_signature packed = {2, {{WW_PARAMETER_OPAQUE, 16, 0}, {WW_PARAMETER_POINTER, 8, 16}}};
    assert_int_equal(parsed("buf:8,i32:1,i32:0,buf:8", &packed)[3].offset, 16);
    assert_int_equal(parsed("buf:8,i32:1,buf:8", &packed)[2].offset, 16);
    assert_int_equal(arguments.count, 3);
}

static void mistakes_are_named(void **state)
{
    refused("1,buf:8,1", &gemm, "takes 4 arguments, and 3 are given");
    refused("1,buf:8,1,1,1", &gemm, "too many");
    refused("1,4096,1,1", &gemm, "argument 2, '4096': the parameter is a pointer");
    refused("1.5,buf:8,1,1", &gemm, "not a whole number");
    refused("i64:1,buf:8,1,1", &gemm, "a whole number of 4 bytes");
    refused("1,buf:8,1,256", &gemm, "does not fit in 8 unsigned bits");
    refused("1024", NULL, "its type is not known");
    refused("int:1024", NULL, "i32:1024");
    refused("buf:-1", NULL, "argument 1");
    refused("file:absent.npy", NULL, "cannot open absent.npy");
    refused("file:tests", NULL, "not a plain file");
}

static void an_array_of_numpy_loses_its_header(void **state)
{
    char bytes[136] =
        "\x93NUMPY\1\0\x76\0{'descr': '<i4', 'fortran_order': False, 'shape': (2,), }";
    bytes[128] = 7;
    const char *path = write_words("rows.npy", bytes, sizeof bytes);
    const ww_argument *array = parsed(formatted("file:%s", path), NULL);
    assert_int_equal(array->buffer_bytes, 8);
    assert_int_equal(*(const int32_t *)array->contents, 7);
    refused(formatted("file:%s", write_words("cut.npy", bytes, 100)), NULL, "inside its header");
    refused(formatted("file:%s", write_words("zip.npz", "PK\3\4", 4)), NULL, "numpy.save");
    *strchr(bytes + 10, '<') = '>';
    refused(formatted("file:%s", write_words("big.npy", bytes, sizeof bytes)), NULL, "big-endian");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_laid_out_as_in_c),
        cmocka_unit_test(a_signature_gives_the_types_as_people_type_them),
        cmocka_unit_test(values_fill_a_struct_with_or_without_its_padding),
        cmocka_unit_test(mistakes_are_named), cmocka_unit_test(an_array_of_numpy_loses_its_header)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
