#include "tests/support/testing.h"

#include <stdio.h>

#include "data/io/ini_file.h"
#include "model/base/numbers.h"

enum { SEEN_BYTES = 8192 };

static bool note_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    char *seen = context;
    const size_t used = strlen(seen);
    snprintf(seen + used, SEEN_BYTES - used, "%ld:%s.%s=%s|", entry->line, entry->section,
             entry->key, entry->value);
    return strcmp(entry->key, "stop") != 0 || ww_fail(error, "stopped");
}

static const char *entries_of(const char *text)
{
    static char seen[SEEN_BYTES];
    static ww_error error;
    seen[0] = '\0';
    return ww_read_ini_text(text, "f.ini", note_entry, seen, &error) ? seen : error.message;
}

static void every_way_of_saving_a_file_gives_the_same_entries(void **state)
{
    static const char *const forms[] = {
        "[gpu]\nbase = a100\nsm_count = 8\n",
        "\xEF\xBB\xBF[gpu]\r\nbase = a100\r\nsm_count = 8",
        "[gpu]\rbase = a100\rsm_count = 8\r",
        "  [ GPU ] ; the card\n  Base=a100\n\tSM_COUNT: 8  \n",
        "[gpu]\nbase = \"a100\"  # quoted\nsm_count = 8 ; eight\n",
        "[gpu]\nbase\xC2\xA0=\xC2\xA0“a100”\nsm_count = '8'\n# the end\n"};
    for (size_t i = 0; i < WW_LENGTH(forms); i++) {
        assert_string_equal(entries_of(forms[i]), "2:gpu.base=a100|3:gpu.sm_count=8|");
    }
}

static void a_value_keeps_its_own_marks(void **state)
{
    assert_string_equal(entries_of("k = \"a #1 ; b\" # c"), "1:.k=a #1 ; b|");
    assert_string_equal(entries_of("k = f::{lambda()#1}"), "1:.k=f::{lambda()#1}|");
    assert_string_equal(entries_of("k = \"a\", \"b\""), "1:.k=\"a\", \"b\"|");
    assert_string_equal(entries_of("k = # nothing"), "1:.k=|");
}

static void a_long_line_is_read_whole(void **state)
{
    char text[6000];
    char expected[6000];
    snprintf(text, sizeof text, "k = %05000d\nn = 1\n", 7);
    snprintf(expected, sizeof expected, "1:.k=%05000d|2:.n=1|", 7);
    assert_string_equal(entries_of(text), expected);
}

static void a_fault_names_the_file_and_the_line(void **state)
{
    assert_contains(entries_of("a = 1\n\nno value here\n"), "f.ini:3: this line is not");
    assert_contains(entries_of("[open\n"), "f.ini:1: ");
    assert_string_equal(entries_of("a = 1\nstop = 1\nb = 2\n"), "f.ini:2: stopped");
    assert_contains(entries_of("[a section whose name is longer than the parser can hold]\na = 1"),
                    "shorten");

    char seen[SEEN_BYTES] = "";
    ww_error error;
    assert_false(ww_read_ini_file(scratch_path("absent.ini"), note_entry, seen, &error));
    assert_contains(error.message, "absent.ini: No such file");
    assert_false(ww_read_ini_file("tests", note_entry, seen, &error));
    assert_contains(error.message, "tests: this is a folder");

    const char *wide = scratch_path("wide.ini");
    FILE *file = fopen(wide, "w");
    require(file, "cannot write %s", wide);
    fwrite("\xFF\xFEk\0=\0\xB5\0\r\0\n\0", 1, 12, file);
    fclose(file);
    assert_true(ww_read_ini_file(wide, note_entry, seen, &error));
    assert_string_equal(seen, entries_of("k=µ"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_file_gives_the_same_entries),
        cmocka_unit_test(a_value_keeps_its_own_marks),
        cmocka_unit_test(a_long_line_is_read_whole),
        cmocka_unit_test(a_fault_names_the_file_and_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
