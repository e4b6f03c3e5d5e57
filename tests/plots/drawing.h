// What the tests of figures share.
#ifndef WW_TESTS_PLOTS_DRAWING_H
#define WW_TESTS_PLOTS_DRAWING_H

#include <stdio.h>
#include <unistd.h>

#include "model/base/numbers.h"
#include "tests/support/database.h"

#define must_run(...)                                                                              \
    do {                                                                                           \
        const ww_process_result *ran = run_warpwise(__VA_ARGS__);                                  \
        require(ran->status == 0, "%s", ran->errors);                                              \
    } while (0)

// Runs a tool that must succeed, in the scratch folder. What it printed lasts until the next call.
static inline const char *tool_output(const char *const *argv)
{
    static ww_process_result result;
    ww_process_result_free(&result);
    ww_error error;
    const ww_process process = {.argv = argv, .folder = scratch_path(".")};
    require(ww_run_process(&process, &result, &error), "%s", error.message);
    require(result.status == 0, "%s: %s%s", argv[0], result.errors, result.output);
    return result.output;
}
#define run_tool(...) tool_output((const char *const[]){__VA_ARGS__, NULL})

#endif
