// Graph files and traces: what is read from good ones, and what is said of bad ones.
#include <sqlite3.h>
#include <stdio.h>
#include <zlib.h>

#include "data/queues/workload_reader.h"
#include "tests/support/testing.h"

#define KERNEL(name, start, device, stream, correlation)                                           \
    "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"" name "\",\"ts\":" #start ",\"dur\":10,"         \
    "\"args\":{\"device\":" #device ",\"stream\":" #stream ",\"correlation\":" #correlation "}}"
#define WAIT(stream, correlation, on_stream, record)                                               \
    "{\"ph\":\"X\",\"cat\":\"cuda_sync\",\"name\":\"Stream Wait Event\",\"args\":{\"device\":0,"   \
    "\"stream\":" #stream ",\"correlation\":" #correlation ",\"wait_on_stream\":" #on_stream       \
    ",\"wait_on_cuda_event_record_corr_id\":" #record "}}"

static ww_queue_workload workload;

static const ww_graph *read_path(const char *path, long long device)
{
    ww_error error;
    ww_queue_workload_free(&workload);
    require(ww_read_queue_workload(path, device, &workload, &error), "%s", error.message);
    return &workload.graph;
}

static const ww_graph *read_text(const char *text)
{
    return read_path(write_scratch("input", text), WW_UNSET);
}

static void check_path_refused(const char *path, const char *part)
{
    ww_error error;
    ww_queue_workload_free(&workload);
    assert_false(ww_read_queue_workload(path, WW_UNSET, &workload, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, part);
}

static void check_refused(const char *text, const char *part)
{
    check_path_refused(write_scratch("input", text), part);
}

// A bit for each task that it needs.
static unsigned needs_of(const ww_graph *graph, int task)
{
    unsigned bits = 0;
    for (int k = graph->first_need[task]; k < graph->first_need[task + 1]; k++) {
        bits |= 1U << graph->needs[k];
    }
    return bits;
}

static void tasks_may_come_in_any_order_and_any_case(void **state)
{
    const ww_graph *graph =
        read_text("\xEF\xBB\xBF[Task Last]\r\ntime_us = 1.5 ms\r\nAfter = A, b\r\n"
                  "[task a]\ntime_us = 10\nsubmit_us = 3\nwarps = 4\n"
                  "[task b]\ntime_us = 20 # short\nafter = a\nafter = a\n");
    assert_int_equal(graph->task_count, 3);
    assert_near(graph->tasks[0].submit_us + graph->tasks[0].warps, 7, 0);
    assert_near(graph->tasks[2].time_us, 1500, 0);
    assert_int_equal(needs_of(graph, 1), 1);
    assert_int_equal(needs_of(graph, 2), 3);
}

static void a_stream_runs_in_the_files_order(void **state)
{
    const ww_graph *graph =
        read_text("[task a]\nstream = x\n[task b]\nstream = y\n[task c]\nstream = X\n");
    assert_int_equal(graph->stream_count, 2);
    assert_int_equal(needs_of(graph, 1), 0);
    assert_int_equal(needs_of(graph, 2), 1);
}

static void faults_in_a_graph_are_refused_by_name(void **state)
{
    check_refused("[task a]\nafter = c\n[task b]\nafter = a\n[task c]\nafter = b\n",
                  "a -> b -> c -> a");
    check_refused("[task a]\nafter = a\n", "a -> a");
    check_refused("[task a]\nstream = 1\nafter = b\n[task b]\nstream = 1\n",
                  "a stream runs in the file's order");
    check_refused("[task load]\ntime_us = 1\n[task b]\nafter = laod\n", ":4: unknown task 'laod'");
    check_refused("[task load]\ntime_us = 1\n[task b]\nafter = laod\n", "nearest, 'load'");
    check_refused("[task a]\nkernel = gemm\n", "unknown kernel 'gemm'");
    check_refused("[task a]\ntime = 1\n", "the nearest is 'time_us'");
    check_refused("[task a]\ntime_us = -1\n", "out of range");
    check_refused("[task a]\ntime_us = 1\ntime_us = 2\n", "has time_us twice");
    check_refused("[task a]\ntime_us = 1\n[task b]\nwarps = 1\n[task a]\nwarps = 1\n",
                  "at line 2 already");
    check_refused("[task a]\nstream = 1\n[task b]\nwarps = 1\n", "task 'b' has no stream");
    check_refused("[task a b]\nwarps = 1\n", "a name of one word");
    check_refused("[settings]\nversion = 2\n", "version 2");
    check_refused("[launch]\nblock = 256\n", "--profile");
    check_refused("[kernel]\nname = add\n", "--profile");
    check_refused("[task a]\ndepends = b\n", "and after");
}

static void no_task_is_dropped_in_silence(void **state)
{
    check_refused("[task a]\nwarps = 1\n[task b]\n# to come\n[task c]\nafter = a\n",
                  ":3: this task has no key");
    check_refused("[task a]\r\nwarps = 1\r\n\r\n  [ Task b]", ":4: this task has no key");
    check_refused("[task a]\nwarps = 1\n[task a]\ntime_us = 2\n",
                  ":3: this task has no key, or the name");
    assert_int_equal(
        read_text("[settings]\r[task a]\r# [task x]\rafter =\r[task b]\rafter =")->task_count, 2);
}

static void a_long_chain_does_not_exhaust_the_stack(void **state)
{
    enum { TASKS = 100000 };
    FILE *file = fopen(scratch_path("long.graph"), "w");
    require(file, "cannot write");
    for (int i = 1; i < TASKS; i++) {
        fprintf(file, "[task t%d]\nafter = t%d\n", i, i + 1);
    }
    fprintf(file, "[task t%d]\nafter =\n", TASKS);
    fclose(file);
    assert_int_equal(read_path(scratch_path("long.graph"), WW_UNSET)->need_count, TASKS - 1);
}

// The copy starts 6 us after its call returns, and each queued kernel 2 us after the copy ends.
static void a_pytorch_trace_gives_streams_waits_and_submissions(void **state)
{
    const ww_graph *graph = read_path("data/examples/two-streams.json", WW_UNSET);
    assert_int_equal(graph->task_count, 4);
    assert_int_equal(graph->stream_count, 2);
    assert_int_equal(needs_of(graph, 2), 1); // the event was recorded before the first kernel
    assert_int_equal(needs_of(graph, 3), 2);
    assert_near(graph->tasks[3].submit_us, 1810 - 1010 - 2, 0);
    assert_near(workload.trace.packet_us, 2, 0);
    assert_near(workload.kernels[graph->tasks[2].kernel].grid_blocks, 162, 0);
    assert_int_equal(workload.trace.device.sm_count, 108);
}

static void a_wait_passes_through_a_stream_with_no_task(void **state)
{
    const ww_graph *graph = read_text("[" KERNEL("b", 50, 0, 3, 9) "," WAIT(3, 5, 2, 4) "," WAIT(
        2, 3, 1, 2) "," KERNEL("a } \\\" ]", 0, 0, 1, 1) ",]");
    assert_int_equal(graph->stream_count, 2);
    assert_int_equal(needs_of(graph, 1), 1);
    assert_string_equal(workload.kernels[graph->tasks[0].kernel].name, "a } \" ]");
    assert_int_equal(workload.trace.tasks_without_call, 2);
}

static void the_busiest_device_is_read_unless_one_is_chosen(void **state)
{
    const char *path = scratch_path("trace.json.gz");
    gzFile file = gzopen(path, "w");
    gzputs(file, "{\"x\": 1, \"traceEvents\": [" KERNEL("a", 0, 0, 1, 1) "," KERNEL(
                     "b", 0, 1, 1, 2) "," KERNEL("b", 20, 1, 1, 3) "], \"y\": null}");
    gzclose(file);
    assert_int_equal(read_path(path, WW_UNSET)->task_count, 2);
    assert_int_equal(workload.trace.events_elsewhere, 1);
    assert_int_equal(read_path(path, 0)->task_count, 1);
}

static void faults_in_a_trace_say_what_is_missing(void **state)
{
    check_refused("{\"traceEvents\": [{\"ph\": \"X\", \"cat\": \"cpu_op\"}]}", "no GPU events");
    check_refused("{\"events\": []}", "no traceEvents");
    check_refused("{\"traceEvents\": [\n" KERNEL("a", 0, 0, 1, 1) ",\n{\"ph",
                  ":3: the trace is cut off");
    check_refused("[" KERNEL("a", null, 0, 1, 1) "]", "'a' has no valid start");
    check_refused("[" KERNEL("a", 0x, 0, 1, 1) "]", "not JSON");
    check_path_refused(write_scratch("run.nsys-rep", "NVIDIA"), "nsys export --type sqlite");
    check_path_refused(write_scratch("run.json", "// saved\n{}"), ":1: this is not a trace's JSON");
    check_path_refused("data", "folder");
}

// Numbers and names as C prints them.
static void what_json_forbids_does_not_refuse_a_trace(void **state)
{
    const char *text = "[{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"inf\t\xB5\", \"ts\": 1, "
                       "\"dur\": 2.5, \"args\": {\"a\": inf, \"b\": [-nan, NaN, -Infinity, 1e999], "
                       "\"c\": null, \"registers per thread\": inf}}]";
    assert_near(read_text(text)->tasks[0].time_us, 2.5, 0);
    assert_string_equal(workload.kernels[0].name, "inf??");
    assert_false(ww_known(workload.kernels[0].regs));
    check_refused("[" KERNEL("a", inf, 0, 1, 1) "]", "'a' has no valid start");
}

static const char *as_utf16(const char *text)
{
    FILE *file = fopen(scratch_path("wide"), "w");
    fputs("\xFF\xFE", file);
    for (; *text; text++) {
        fprintf(file, "%c%c", *text, 0);
    }
    fclose(file);
    return scratch_path("wide");
}

static void traces_and_graphs_are_read_as_utf16(void **state)
{
    assert_int_equal(read_path(as_utf16("[" KERNEL("a", 0, 0, 1, 1) "]"), WW_UNSET)->task_count, 1);
    check_path_refused(as_utf16("[task a]\r\nwarps = 1\r\n[task b]\r\n"),
                       ":3: this task has no key");
}

// A task whose call precedes the trace has no number, and two threads' calls can cross.
static void a_stream_is_in_the_order_of_its_starts(void **state)
{
    read_text(
        "[" KERNEL("c", 40, 0, 1, 0) "," KERNEL("b", 20, 0, 1, 1) "," KERNEL("a", 0, 0, 1, 2) "]");
    for (int i = 0; i < 3; i++) {
        assert_near(workload.traced[i].start_us, 20 * i, 0);
        assert_near(workload.graph.tasks[i].time_us, 10, 0);
    }
}

static void a_rocprof_trace_gives_copies_kernels_and_calls(void **state)
{
    const ww_graph *graph = read_path("data/examples/rocprof.json", WW_UNSET);
    assert_int_equal(graph->task_count, 3);
    assert_int_equal(needs_of(graph, 1), 1);
    assert_true(workload.traced[2].follows_wait && workload.trace.tasks_without_call == 0);
    assert_near(workload.trace.span_us, 400, 0);
    assert_string_equal(workload.trace.device.name, "AMD Instinct MI210");
    const ww_task_kernel *kernel = &workload.kernels[graph->tasks[1].kernel];
    assert_string_equal(kernel->name, "stencil9(float*)");
    assert_near(kernel->grid_blocks, 16 * 10, 0);
    assert_near(kernel->block_threads + kernel->regs, 256 + 48, 0);
    check_refused("{\"rocprofiler-sdk-tool\": [{\"buffer_records\": {}}]}", "--kernel-trace");
}

static const char *database_of(const char *name, const char *statements)
{
    sqlite3 *database;
    sqlite3_open(scratch_path(name), &database);
    require(sqlite3_exec(database, statements, NULL, NULL, NULL) == SQLITE_OK, "%s",
            sqlite3_errmsg(database));
    sqlite3_close(database);
    return scratch_path(name);
}

// Event 1 is recorded twice; the wait follows the record before it. Another process reuses the IDs.
static void an_nsys_database_gives_one_process_and_its_waits(void **state)
{
    const ww_graph *graph = read_path(
        database_of(
            "trace.sqlite",
            "CREATE TABLE StringIds(id, value);"
            "INSERT INTO StringIds VALUES (1, 'k'), (2, 'cudaLaunchKernel_v7000');"
            "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId,"
            " globalPid, demangledName DEFAULT 1, gridX DEFAULT 2, gridY DEFAULT 3, gridZ DEFAULT "
            "1,"
            " blockX DEFAULT 64, blockY DEFAULT 1, blockZ DEFAULT 1, registersPerThread DEFAULT 32,"
            " staticSharedMemory DEFAULT 8, dynamicSharedMemory DEFAULT 4);"
            "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, "
            "globalPid) VALUES"
            " (1000, 3500, 0, 7, 1, 5 << 24), (4000, 5000, 0, 7, 4, 5 << 24), (4000, 5000, 0, 8, "
            "6, 5 << 24),"
            " (0, 1, 0, 7, 1, 6 << 24);"
            "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, correlationId, globalTid, "
            "nameId);"
            "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (0, 500, 1, (5 << 24) + 9, 2), (0, 1, "
            "4, (6 << 24) + 9, 2);"
            "CREATE TABLE CUPTI_ACTIVITY_KIND_CUDA_EVENT(deviceId, streamId, correlationId, "
            "globalPid, eventId);"
            "INSERT INTO CUPTI_ACTIVITY_KIND_CUDA_EVENT VALUES (0, 7, 2, 5 << 24, 1), (0, 7, 5, 5 "
            "<< 24, 1);"
            "CREATE TABLE CUPTI_ACTIVITY_KIND_SYNCHRONIZATION(deviceId, streamId, correlationId, "
            "globalPid, eventId);"
            "INSERT INTO CUPTI_ACTIVITY_KIND_SYNCHRONIZATION VALUES (0, 8, 3, 5 << 24, 1);"),
        WW_UNSET);
    assert_int_equal(graph->task_count, 3);
    assert_near(graph->tasks[0].time_us, 2.5, 0);
    assert_int_equal(needs_of(graph, 2), 1);
    assert_near(workload.kernels[0].grid_blocks + workload.kernels[0].smem_bytes, 6 + 12, 0);
    assert_int_equal(workload.trace.events_elsewhere, 1);
    assert_int_equal(workload.trace.tasks_without_call, 2);
    check_path_refused(database_of("cpu.sqlite", "CREATE TABLE StringIds(id, value)"),
                       "no GPU events");
    check_path_refused(database_of("other.sqlite", "CREATE TABLE t(x)"), "not from 'nsys export");
}

static void a_cuda_graph_that_is_one_row_is_a_task(void **state)
{
    const ww_graph *graph = read_path(
        database_of(
            "graph.sqlite",
            "CREATE TABLE StringIds(id, value);"
            "CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE"
            "(start, end, deviceId, streamId, correlationId, globalPid);"
            "INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (0, 7000, 0, 7, 1, 1 << 24),"
            " (9000, 12000, 0, 7, 2, 1 << 24), (0, 1, 0, 7, 1, 2 << 24)"),
        WW_UNSET);
    assert_int_equal(graph->task_count, 2);
    assert_int_equal(workload.trace.events_elsewhere, 1);
    assert_near(workload.trace.span_us, 12, 0);
    const char *report = run_warpwise("queues", scratch_path("graph.sqlite"))->output;
    assert_contains(report, "--cuda-graph-trace=node");
    assert_null(strstr(report, "capture the work"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_may_come_in_any_order_and_any_case),
        cmocka_unit_test(a_stream_runs_in_the_files_order),
        cmocka_unit_test(faults_in_a_graph_are_refused_by_name),
        cmocka_unit_test(no_task_is_dropped_in_silence),
        cmocka_unit_test(a_long_chain_does_not_exhaust_the_stack),
        cmocka_unit_test(a_pytorch_trace_gives_streams_waits_and_submissions),
        cmocka_unit_test(a_wait_passes_through_a_stream_with_no_task),
        cmocka_unit_test(the_busiest_device_is_read_unless_one_is_chosen),
        cmocka_unit_test(faults_in_a_trace_say_what_is_missing),
        cmocka_unit_test(what_json_forbids_does_not_refuse_a_trace),
        cmocka_unit_test(traces_and_graphs_are_read_as_utf16),
        cmocka_unit_test(a_stream_is_in_the_order_of_its_starts),
        cmocka_unit_test(a_rocprof_trace_gives_copies_kernels_and_calls),
        cmocka_unit_test(a_cuda_graph_that_is_one_row_is_a_task),
        cmocka_unit_test(an_nsys_database_gives_one_process_and_its_waits),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ww_queue_workload_free(&workload);
    return failed;
}
