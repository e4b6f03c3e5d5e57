#include "data/queues/nsys_trace.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/queues/trace_graph.h"

// A thread's ID is its process's, with the thread in the low 24 bits.
#define OF_PROCESS(id) "(?1 IS NULL OR " id " >> 24 = ?1 >> 24)"
#define EVENT_COLUMNS "correlationId, deviceId, streamId, start / 1e3, end / 1e3"

// Of every query below. CUPTI gives all ones for no stream and for no event.
enum { CORRELATION, DEVICE, STREAM, START, END, NAME, GRID, BLOCK, REGS, SMEM };
enum { EVENT_ID = START, IS_WAIT = END };

typedef struct reading {
    sqlite3 *database;
    sqlite3_value *process;
    long long device;
    ww_trace trace;
    ww_trace_event record; // the latest of `event_id`
    long long event_id;
    ww_error *error;
} reading;

typedef bool row_reader(reading *r, sqlite3_stmt *row);

static double real_at(sqlite3_stmt *row, int column)
{
    bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
    return is_null ? WW_UNKNOWN : sqlite3_column_double(row, column);
}

static const char *text_at(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

static ww_trace_event event_of(sqlite3_stmt *row)
{
    return (ww_trace_event){.correlation = sqlite3_column_int64(row, CORRELATION),
                            .device = sqlite3_column_int64(row, DEVICE),
                            .stream = sqlite3_column_int64(row, STREAM),
                            .start_us = real_at(row, START),
                            .end_us = real_at(row, END)};
}

static bool has_table(const reading *r, const char *table)
{
    int status =
        sqlite3_table_column_metadata(r->database, NULL, table, NULL, NULL, NULL, NULL, NULL, NULL);
    return status != SQLITE_ERROR; // a damaged file is reported by the query
}

static bool read_rows(reading *r, const char *table, const char *query, row_reader *read_row)
{
    if (!has_table(r, table)) {
        return true;
    }
    sqlite3_stmt *row;
    int status = sqlite3_prepare_v2(r->database, query, -1, &row, NULL);
    bool ok = true;
    if (status == SQLITE_OK) {
        if (r->process) {
            sqlite3_bind_value(row, 1, r->process);
        }
        sqlite3_bind_int64(row, 2, r->device);
        while (ok && (status = sqlite3_step(row)) == SQLITE_ROW) {
            ok = read_row(r, row);
        }
    }
    ok = ok && (status == SQLITE_DONE || ww_fail(r->error, "cannot read %s: %s; export it again",
                                                 table, sqlite3_errmsg(r->database)));
    sqlite3_finalize(row);
    return ok;
}

// Each process has its own queues and its own correlation numbers, so only one is read.
static bool read_process(reading *r, sqlite3_stmt *row)
{
    if (r->process) {
        r->trace.workload->trace.events_elsewhere += sqlite3_column_int(row, 1);
    } else {
        r->process = sqlite3_value_dup(sqlite3_column_value(row, 0));
    }
    return true;
}

static bool read_task(reading *r, sqlite3_stmt *row)
{
    ww_task_kernel kernel = {.name = (char *)text_at(row, NAME),
                             .is_copy = sqlite3_column_count(row) <= GRID,
                             .grid_blocks = real_at(row, GRID),
                             .block_threads = real_at(row, BLOCK),
                             .regs = real_at(row, REGS),
                             .smem_bytes = real_at(row, SMEM)};
    return ww_trace_add_task(&r->trace, event_of(row), &kernel, r->error);
}

// Unless nodes are traced, a CUDA graph is one row. Like a copy, it has no known footprint.
static bool read_graph(reading *r, sqlite3_stmt *row)
{
    ww_trace_event event = event_of(row);
    event.is_in_graph = true;
    r->trace.workload->trace.graph_rows++;
    return ww_trace_add_task(
        &r->trace, event, &(ww_task_kernel){.name = (char[]){"graph"}, .is_copy = true}, r->error);
}

static bool read_call(reading *r, sqlite3_stmt *row)
{
    return ww_trace_add_call(&r->trace, event_of(row), text_at(row, NAME), r->error);
}

// The rows come event by event, in the order of the calls.
static bool read_record_or_wait(reading *r, sqlite3_stmt *row)
{
    long long event_id = sqlite3_column_int64(row, EVENT_ID);
    if (!sqlite3_column_int(row, IS_WAIT)) {
        r->record = event_of(row);
        r->event_id = event_id;
        return true;
    }
    return ww_trace_add_wait(&r->trace, event_of(row),
                             event_id == r->event_id ? r->record : (ww_trace_event){0}, r->error);
}

static bool read_device(reading *r, sqlite3_stmt *row)
{
    ww_device *device = &r->trace.workload->trace.device;
    snprintf(device->name, sizeof device->name, "%s", text_at(row, 0));
    device->cc_major = ww_trace_count(real_at(row, 1));
    device->cc_minor = ww_trace_count(real_at(row, 2));
    device->sm_count = ww_trace_count(real_at(row, 3));
    return true;
}

static const struct {
    const char *table, *query;
    row_reader *read_row;
} sources[] = {
    {"CUPTI_ACTIVITY_KIND_KERNEL",
     "SELECT globalPid, count(*) FROM CUPTI_ACTIVITY_KIND_KERNEL GROUP BY 1"
     " ORDER BY sum(?2 IN (-1, deviceId)) DESC, 1",
     read_process},
    {"CUPTI_ACTIVITY_KIND_GRAPH_TRACE",
     "SELECT globalPid, count(*) FROM CUPTI_ACTIVITY_KIND_GRAPH_TRACE"
     " WHERE ?1 IS NULL OR globalPid >> 24 != ?1 >> 24 GROUP BY 1"
     " ORDER BY sum(?2 IN (-1, deviceId)) DESC, 1",
     read_process},
    {"CUPTI_ACTIVITY_KIND_GRAPH_TRACE",
     "SELECT " EVENT_COLUMNS " FROM CUPTI_ACTIVITY_KIND_GRAPH_TRACE WHERE " OF_PROCESS("globalPid"),
     read_graph},
    {"CUPTI_ACTIVITY_KIND_KERNEL",
     "SELECT " EVENT_COLUMNS ", value, 1.0 * gridX * gridY * gridZ, blockX * blockY * blockZ,"
     " registersPerThread, staticSharedMemory + dynamicSharedMemory FROM CUPTI_ACTIVITY_KIND_KERNEL"
     " LEFT JOIN StringIds ON StringIds.id = demangledName WHERE " OF_PROCESS("globalPid"),
     read_task},
    {"CUPTI_ACTIVITY_KIND_MEMCPY",
     "SELECT " EVENT_COLUMNS ", 'memcpy' FROM CUPTI_ACTIVITY_KIND_MEMCPY"
     " WHERE " OF_PROCESS("globalPid"),
     read_task},
    {"CUPTI_ACTIVITY_KIND_MEMSET",
     "SELECT " EVENT_COLUMNS ", 'memset' FROM CUPTI_ACTIVITY_KIND_MEMSET"
     " WHERE " OF_PROCESS("globalPid"),
     read_task},
    {"CUPTI_ACTIVITY_KIND_RUNTIME",
     "SELECT correlationId, 0, 0, start / 1e3, end / 1e3, value FROM CUPTI_ACTIVITY_KIND_RUNTIME"
     " LEFT JOIN StringIds ON StringIds.id = nameId WHERE " OF_PROCESS("globalTid"),
     read_call},
};

// Only a stream's wait names both a stream and an event; exports differ on syncType's numbers.
#define OWN_ROWS OF_PROCESS("globalPid")
#define RECORDS                                                                                    \
    "SELECT correlationId, deviceId, streamId, eventId, 0 FROM CUPTI_ACTIVITY_KIND_CUDA_EVENT"     \
    " WHERE " OWN_ROWS
#define WAITS                                                                                      \
    "SELECT correlationId, deviceId, streamId, eventId, 1"                                         \
    " FROM CUPTI_ACTIVITY_KIND_SYNCHRONIZATION"                                                    \
    " WHERE streamId != 0xFFFFFFFF AND eventId != 0xFFFFFFFF AND " OWN_ROWS

static bool read_events(reading *r)
{
    bool ok = has_table(r, "StringIds") ||
              ww_fail(r->error, "this database is not from 'nsys export --type sqlite'");
    for (size_t i = 0; ok && i < WW_LENGTH(sources); i++) {
        ok = read_rows(r, sources[i].table, sources[i].query, sources[i].read_row);
    }
    return ok && read_rows(r, "CUPTI_ACTIVITY_KIND_SYNCHRONIZATION",
                           has_table(r, "CUPTI_ACTIVITY_KIND_CUDA_EVENT") ? RECORDS
                               " UNION ALL " WAITS " ORDER BY 4, 1"
                                                                          : WAITS,
                           read_record_or_wait);
}

bool ww_read_nsys_trace(const char *path, long long device, ww_queue_workload *workload,
                        ww_error *error)
{
    reading r = {.device = device, .trace.workload = workload, .error = error};
    workload->trace.tool = WW_TRACED_BY_NSYS;
    bool ok = sqlite3_open_v2(path, &r.database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK ||
              ww_fail(error, "%s", sqlite3_errmsg(r.database));
    if (ok) {
        sqlite3_db_config(r.database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    }
    ok = ok && read_events(&r);
    bool has_graph = ok && ww_trace_to_graph(&r.trace, path, device, error);
    r.device = workload->trace.device_id;
    ok = ok && (!has_graph ||
                read_rows(&r, "TARGET_INFO_GPU",
                          "SELECT name, computeMajor, computeMinor, smCount FROM TARGET_INFO_GPU"
                          " WHERE id = ?2",
                          read_device));
    if (!ok) {
        ww_error_locate(error, path, 0);
    }
    sqlite3_value_free(r.process);
    sqlite3_close(r.database);
    ww_trace_free(&r.trace);
    return ok && has_graph;
}
