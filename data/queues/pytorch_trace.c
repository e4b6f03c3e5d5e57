#include "data/queues/pytorch_trace.h"

#include <stdio.h>
#include <string.h>

#include "data/queues/json_stream.h"
#include "data/queues/trace_graph.h"

typedef struct reading {
    ww_trace trace;
    json_t *devices;
    bool has_events;
    ww_error *error;
} reading;

static double volume_at(const json_t *object, const char *key)
{
    const json_t *extents = json_object_get(object, key);
    double volume = json_array_size(extents) > 0 ? 1 : 0;
    for (size_t i = 0; i < json_array_size(extents); i++) {
        volume *= ww_trace_real(json_array_get(extents, i));
    }
    return volume >= 1 && volume < 1e19 ? volume : WW_UNKNOWN;
}

static bool is_either(const char *category, const char *name, const char *other_name)
{
    return strcasecmp(category, name) == 0 || strcasecmp(category, other_name) == 0;
}

static bool take_event(reading *r, const json_t *object)
{
    const char *category = ww_member_text(object, "cat"), *name = ww_member_text(object, "name");
    const json_t *args = json_object_get(object, "args");
    ww_trace_event event = {.correlation = ww_member_id(args, "correlation", 0),
                            .device = ww_member_id(args, "device", ww_member_id(object, "pid", 0)),
                            .stream = ww_member_id(args, "stream", ww_member_id(object, "tid", 0)),
                            .start_us = ww_member_real(object, "ts")};
    event.end_us = event.start_us + ww_member_real(object, "dur");
    if (strcmp(ww_member_text(object, "ph"), "X") != 0) {
        return true;
    }
    if (is_either(category, "cuda_runtime", "runtime") || strcmp(category, "cuda_driver") == 0) {
        return ww_trace_add_call(&r->trace, event, name, r->error);
    }
    if (strcmp(category, "cuda_sync") == 0 && strcmp(name, "Stream Wait Event") == 0) {
        ww_trace_event record = {.correlation =
                                     ww_member_id(args, "wait_on_cuda_event_record_corr_id", 0),
                                 .device = event.device,
                                 .stream = ww_member_id(args, "wait_on_stream", WW_UNSET)};
        return ww_trace_add_wait(&r->trace, event, record, r->error);
    }
    ww_task_kernel kernel = {.name = (char *)name,
                             .is_copy = is_either(category, "gpu_memcpy", "memcpy") ||
                                        is_either(category, "gpu_memset", "memset"),
                             .grid_blocks = volume_at(args, "grid"),
                             .block_threads = volume_at(args, "block"),
                             .regs = ww_member_real(args, "registers per thread"),
                             .smem_bytes = ww_member_real(args, "shared memory")};
    return !(kernel.is_copy || strcasecmp(category, "kernel") == 0) ||
           ww_trace_add_task(&r->trace, event, &kernel, r->error);
}

static bool can_matter(const char *text)
{
    // Without their first letters, which older profilers write as capitals.
    static const char *const endings[] = {"ernel\"", "emcpy\"", "emset\"", "untime\"", "\"cuda_"};
    for (size_t i = 0; i < WW_LENGTH(endings); i++) {
        if (strstr(text, endings[i])) {
            return true;
        }
    }
    return false;
}

// Most events are the CPU's.
static bool visit_event(ww_json_stream *stream, const char *key, void *context)
{
    (void)key;
    if (!ww_json_cut(stream)) {
        return false;
    }
    if (!can_matter(stream->text)) {
        return true;
    }
    json_t *event = ww_json_parse(stream);
    bool ok = event && take_event(context, event);
    json_decref(event);
    return ok;
}

static bool visit_member(ww_json_stream *stream, const char *key, void *context)
{
    reading *r = context;
    if (strcmp(key, "traceEvents") == 0) {
        r->has_events = true;
        return ww_json_each(stream, '[', visit_event, r);
    }
    if (strcmp(key, "deviceProperties") != 0 || r->devices) {
        return ww_json_skip(stream);
    }
    r->devices = ww_json_cut(stream) ? ww_json_parse(stream) : NULL;
    return r->devices != NULL;
}

static bool read_document(ww_json_stream *stream, reading *r)
{
    if (ww_json_peek(stream) == '[') {
        return ww_json_each(stream, '[', visit_event, r);
    }
    return ww_json_each(stream, '{', visit_member, r) &&
           (r->has_events ||
            ww_fail(r->error, "this JSON has no traceEvents; give a trace from torch.profiler's "
                              "export_chrome_trace, or from rocprofv3 --output-format json"));
}

// ROCm's events number the host's processors too, and all GPUs whether visible or not. So their
// device is no id in the list, and is known only where all that are listed are alike.
static const json_t *find_device(const json_t *devices, const ww_trace_facts *facts)
{
    const json_t *first = json_array_get(devices, 0), *same_id = NULL;
    bool are_alike = true;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        same_id = ww_member_id(device, "id", WW_UNSET) == facts->device_id ? device : same_id;
        are_alike &= strcmp(ww_member_text(device, "name"), ww_member_text(first, "name")) == 0;
    }
    return are_alike ? first : facts->is_amd ? NULL : same_id;
}

static void describe_device(const json_t *devices, ww_trace_facts *facts)
{
    facts->is_amd |= strncmp(ww_member_text(json_array_get(devices, 0), "name"), "AMD", 3) == 0;
    const json_t *found = find_device(devices, facts);
    ww_device *device = &facts->device;
    snprintf(device->name, sizeof device->name, "%s", ww_member_text(found, "name"));
    device->cc_major = ww_trace_count(ww_member_real(found, "computeMajor"));
    device->cc_minor = ww_trace_count(ww_member_real(found, "computeMinor"));
    device->sm_count = ww_trace_count(ww_member_real(found, "numSms"));
}

bool ww_read_pytorch_trace(const char *path, long long device, ww_queue_workload *workload,
                           ww_error *error)
{
    reading r = {.trace.workload = workload, .error = error};
    ww_json_stream stream;
    workload->trace.tool = WW_TRACED_BY_PYTORCH;
    bool ok = ww_json_stream_open(&stream, path, error) &&
              ww_json_stream_close(&stream, read_document(&stream, &r)) &&
              ww_trace_to_graph(&r.trace, path, device, error);
    describe_device(r.devices, &workload->trace);
    json_decref(r.devices);
    ww_trace_free(&r.trace);
    return ok;
}
