// The run of nvdisasm that starts before its input exists.
#include <unistd.h>

#include "data/code/build/head_start.h"
#include "tests/support/testing.h"

enum { AMPERE = 80 };

// NOP and EXIT.
static char instructions[] = "\x18\x79\0\0\0\0\0\0\0\0\0\0\0\xc0\x0f\0"
                             "\x4d\x79\0\0\0\0\0\0\0\0\x80\x03\0\xea\x0f\0";
static const ww_bytes code = {instructions, sizeof instructions - 1};

static void begin(ww_head_start *run)
{
    need_program("nvdisasm");
    ww_head_start_begin(run, AMPERE, scratch_path("code.bin"));
    if (run->waiting_architecture == 0) {
        print_message("skipped: this file system has no leases\n");
        skip();
    }
}

static void it_waits_for_code_of_its_architecture_and_serves_once(void **state)
{
    static ww_head_start run;
    begin(&run);
    sleep(1);
    ww_process_result result;
    assert_false(ww_head_start_use(&run, 90, &code, &result));
    assert_true(ww_head_start_use(&run, AMPERE, &code, &result));
    assert_contains(result.output, "NOP");
    assert_contains(result.output, "EXIT");
    ww_process_result_free(&result);
    assert_false(ww_head_start_use(&run, AMPERE, &code, &result));
    assert_int_not_equal(access(run.code_path, F_OK), 0);
}

static void a_run_that_is_not_needed_leaves_nothing(void **state)
{
    static ww_head_start run;
    begin(&run);
    ww_head_start_end(&run);
    assert_int_equal(run.waiting_architecture, 0);
    assert_int_not_equal(access(run.code_path, F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_waits_for_code_of_its_architecture_and_serves_once),
        cmocka_unit_test(a_run_that_is_not_needed_leaves_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
