// The members are those of ROCprofiler-SDK's cxx/serialization/save.hpp. Records name their kernel,
// GPU and call by numbers into three tables.
#include "data/queues/rocprof_trace.h"

#include <stdio.h>
#include <string.h>

#include "data/queues/json_stream.h"
#include "data/queues/trace_graph.h"

enum { AGENT_TYPE_GPU = 2, ID_BYTES = 24 };
static const double NS_PER_US = 1e3;

typedef struct reading reading;
typedef bool record_reader(reading *r, const json_t *record);

struct reading {
    ww_trace trace;
    json_t *gpus;    // the agents that are GPUs, in the order of their device numbers
    json_t *symbols; // by kernel_id
    json_t *kinds;   // of record, each with the names of its operations
    bool has_tables; // false while records are passed over, for a second reading
    int processes;
    record_reader *read_record;
    ww_error *error;
};

static long long handle_of(const json_t *object, const char *key)
{
    return ww_member_id(json_object_get(object, key), "handle", 0);
}

// WW_UNSET for the host.
static long long device_of(const reading *r, long long agent)
{
    for (size_t i = 0; i < json_array_size(r->gpus); i++) {
        if (handle_of(json_array_get(r->gpus, i), "id") == agent) {
            return (long long)i;
        }
    }
    return json_array_size(r->gpus) > 0 ? WW_UNSET : agent;
}

static ww_trace_event event_of(const json_t *record)
{
    return (ww_trace_event){
        .correlation = ww_member_id(json_object_get(record, "correlation_id"), "internal", 0),
        .stream = handle_of(record, "stream_id"),
        .start_us = ww_member_real(record, "start_timestamp") / NS_PER_US,
        .end_us = ww_member_real(record, "end_timestamp") / NS_PER_US};
}

static const char *operation_of(const reading *r, const json_t *record)
{
    const json_t *kind = json_array_get(r->kinds, (size_t)ww_member_id(record, "kind", WW_UNSET));
    const char *name = json_string_value(json_array_get(
        json_object_get(kind, "operations"), (size_t)ww_member_id(record, "operation", WW_UNSET)));
    return name ? name : "";
}

static const char *id_text(const json_t *object, char text[ID_BYTES])
{
    snprintf(text, ID_BYTES, "%lld", ww_member_id(object, "kernel_id", WW_UNSET));
    return text;
}

static bool read_dispatch(reading *r, const json_t *record)
{
    const json_t *info = json_object_get(record, "dispatch_info");
    char id[ID_BYTES];
    const json_t *symbol = json_object_get(r->symbols, id_text(info, id));
    const char *name = ww_member_text(symbol, "formatted_kernel_name");
    name = *name ? name : ww_member_text(symbol, "kernel_name");
    ww_task_kernel kernel = {.name = (char *)(*name ? name : id),
                             .grid_blocks = 1,
                             .block_threads = 1,
                             .regs = ww_member_real(symbol, "arch_vgpr_count") +
                                     ww_or(ww_member_real(symbol, "accum_vgpr_count"), 0),
                             .smem_bytes = ww_member_real(info, "group_segment_size")};
    for (char axis[] = "x"; *axis <= 'z'; ++*axis) { // the grid is in threads
        double threads = ww_member_real(json_object_get(info, "workgroup_size"), axis);
        threads = threads >= 1 ? threads : WW_UNKNOWN;
        kernel.block_threads *= threads;
        kernel.grid_blocks *=
            ceil(ww_member_real(json_object_get(info, "grid_size"), axis) / threads);
    }
    ww_trace_event event = event_of(record);
    event.device = device_of(r, handle_of(info, "agent_id"));
    // Where no stream is named, the hardware queue stands for one.
    event.stream = event.stream ? event.stream : -handle_of(info, "queue_id");
    return ww_trace_add_task(&r->trace, event, &kernel, r->error);
}

static bool read_copy(reading *r, const json_t *record)
{
    ww_trace_event event = event_of(record);
    event.device = device_of(r, handle_of(record, "dst_agent_id"));
    if (event.device == WW_UNSET) {
        event.device = device_of(r, handle_of(record, "src_agent_id"));
    }
    ww_task_kernel copy = {.name = (char[]){"memcpy"}, .is_copy = true};
    return event.device == WW_UNSET || ww_trace_add_task(&r->trace, event, &copy, r->error);
}

static bool read_call(reading *r, const json_t *record)
{
    return ww_trace_add_call(&r->trace, event_of(record), operation_of(r, record), r->error);
}

static bool read_agent(reading *r, const json_t *agent)
{
    if (ww_member_id(agent, "type", 0) == AGENT_TYPE_GPU) {
        json_array_append(r->gpus, (json_t *)agent);
    }
    return true;
}

static bool read_symbol(reading *r, const json_t *symbol)
{
    char id[ID_BYTES];
    json_object_set(r->symbols, id_text(symbol, id), (json_t *)symbol);
    return true;
}

static bool read_kind(reading *r, const json_t *kind)
{
    json_array_append(r->kinds, (json_t *)kind);
    return true;
}

static bool visit_record(ww_json_stream *stream, const char *key, void *context)
{
    (void)key;
    reading *r = context;
    json_t *record = ww_json_cut(stream) ? ww_json_parse(stream) : NULL;
    bool ok = record && r->read_record(r, record);
    json_decref(record);
    return ok;
}

static bool read_array(ww_json_stream *stream, reading *r, record_reader *read_record)
{
    r->read_record = read_record;
    return read_record && ww_json_peek(stream) == '[' ? ww_json_each(stream, '[', visit_record, r)
                                                      : ww_json_skip(stream);
}

static bool visit_records(ww_json_stream *stream, const char *key, void *context)
{
    return read_array(stream, context,
                      strcmp(key, "kernel_dispatch") == 0 ? read_dispatch
                      : strcmp(key, "memory_copy") == 0   ? read_copy
                      : strcmp(key, "hip_api") == 0       ? read_call
                                                          : NULL);
}

static bool visit_strings(ww_json_stream *stream, const char *key, void *context)
{
    return read_array(stream, context, strcmp(key, "buffer_records") == 0 ? read_kind : NULL);
}

static bool visit_process_member(ww_json_stream *stream, const char *key, void *context)
{
    reading *r = context;
    if (r->has_tables) {
        return strcmp(key, "buffer_records") == 0 ? ww_json_each(stream, '{', visit_records, r)
                                                  : ww_json_skip(stream);
    }
    if (strcmp(key, "strings") == 0) {
        return ww_json_each(stream, '{', visit_strings, r);
    }
    return read_array(stream, r,
                      strcmp(key, "agents") == 0           ? read_agent
                      : strcmp(key, "kernel_symbols") == 0 ? read_symbol
                                                           : NULL);
}

// Each process has its own queues and its own correlation numbers, so only the first is read.
static bool visit_process(ww_json_stream *stream, const char *key, void *context)
{
    (void)key;
    reading *r = context;
    return r->processes++ == 0 ? ww_json_each(stream, '{', visit_process_member, r)
                               : ww_json_skip(stream);
}

static bool visit_document(ww_json_stream *stream, const char *key, void *context)
{
    if (strcmp(key, WW_ROCPROF_KEY) != 0) {
        return ww_json_skip(stream);
    }
    return ww_json_peek(stream) == '[' ? ww_json_each(stream, '[', visit_process, context)
                                       : visit_process(stream, key, context);
}

static bool read_file(const char *path, reading *r)
{
    ww_json_stream stream;
    r->processes = 0;
    return ww_json_stream_open(&stream, path, r->error) &&
           ww_json_stream_close(&stream, ww_json_each(&stream, '{', visit_document, r));
}

bool ww_read_rocprof_trace(const char *path, long long device, ww_queue_workload *workload,
                           ww_error *error)
{
    reading r = {.trace.workload = workload,
                 .gpus = json_array(),
                 .symbols = json_object(),
                 .kinds = json_array(),
                 .error = error};
    ww_trace_facts *facts = &workload->trace;
    facts->tool = WW_TRACED_BY_ROCPROF;
    facts->is_amd = true;
    // The tables may follow the records, as they do once the keys are sorted.
    r.has_tables = read_file(path, &r);
    bool ok =
        r.has_tables && read_file(path, &r) && ww_trace_to_graph(&r.trace, path, device, error);
    const json_t *gpu = json_array_get(r.gpus, (size_t)facts->device_id);
    snprintf(facts->device.name, sizeof facts->device.name, "%s",
             ww_member_text(gpu, "product_name"));
    facts->device.sm_count = ww_trace_count(ww_member_real(gpu, "cu_count"));
    facts->processes_unread = r.processes - 1;
    json_decref(r.gpus);
    json_decref(r.symbols);
    json_decref(r.kinds);
    ww_trace_free(&r.trace);
    return ok;
}
