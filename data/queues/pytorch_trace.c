// Reads the PyTorch profiler's JSON. Traces run to gigabytes and are mostly CPU events, so the
// text is cut into one event at a time, and jansson parses only those that can matter.
#include "data/queues/pytorch_trace.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "data/queues/trace.h"

enum { MAX_VALUE_BYTES = 64 << 20, BUFFER_BYTES = 1 << 17 };

typedef struct reading {
    gzFile file;
    int byte; // the next, or EOF
    long line;
    char *text; // of the last value cut out
    size_t length, room;
    ww_trace trace;
    json_t *devices;
    bool has_events;
    ww_error *error;
} reading;

static void advance(reading *r)
{
    r->line += r->byte == '\n';
    r->byte = gzgetc(r->file);
}

static bool take(reading *r, int byte)
{
    while (isspace(r->byte)) {
        advance(r);
    }
    bool found = r->byte == byte;
    if (found) {
        advance(r);
    }
    return found;
}

static bool refuse_text(reading *r, const char *expected)
{
    if (r->byte == EOF) {
        return ww_fail(r->error, "the trace is cut off or damaged; copy or export it again");
    }
    return ww_fail(r->error, "this is not JSON: %s was expected", expected);
}

// Copies one value, by its quotes and brackets alone.
static bool cut_value(reading *r)
{
    take(r, ' ');
    bool in_string = false, is_escaped = false;
    int depth = 0;
    for (r->length = 0; r->byte != EOF; advance(r)) {
        int byte = r->byte;
        if (in_string) {
            in_string = is_escaped || byte != '"';
            is_escaped = !is_escaped && byte == '\\';
        } else if (depth == 0 && (byte == ',' || byte == ':' || byte == ']' || byte == '}')) {
            break;
        } else {
            in_string = byte == '"';
            depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        }
        if (r->length == MAX_VALUE_BYTES) {
            return ww_fail(r->error, "one value is over 64 MiB; is this a PyTorch profiler trace?");
        }
        if (r->length + 2 > r->room && !ww_grow(&r->text, &r->room, r->length + 2, 1, r->error)) {
            return false;
        }
        r->text[r->length++] = (char)byte;
    }
    if (r->byte == EOF || r->length == 0) {
        return refuse_text(r, "a value");
    }
    r->text[r->length] = '\0';
    return true;
}

static json_t *parse_value(reading *r)
{
    json_error_t problem;
    json_t *value =
        json_loadb(r->text, r->length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &problem);
    if (!value) {
        ww_error_set(r->error, "the value that ends here is not JSON: %s", problem.text);
    }
    return value;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// ROCm gives some numbers as text, such as "0x5a3c" for a stream.
static double real_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value)) {
        return json_number_value(value);
    }
    char *end;
    const char *text = text_at(object, key);
    double number = strtod(text, &end);
    return end > text && !*end ? number : WW_UNKNOWN;
}

static long long id_at(const json_t *object, const char *key, long long fallback)
{
    double value = real_at(object, key);
    return fabs(value) < 1e18 ? (long long)value : fallback;
}

static double volume_at(const json_t *object, const char *key)
{
    const json_t *extents = json_object_get(object, key);
    double volume = json_array_size(extents) > 0 ? 1 : 0;
    for (size_t i = 0; i < json_array_size(extents); i++) {
        volume *= json_number_value(json_array_get(extents, i));
    }
    return volume >= 1 && volume < 1e19 ? volume : WW_UNKNOWN;
}

static bool is_either(const char *category, const char *name, const char *other_name)
{
    return strcasecmp(category, name) == 0 || strcasecmp(category, other_name) == 0;
}

static bool take_event(reading *r, const json_t *object)
{
    const char *category = text_at(object, "cat"), *name = text_at(object, "name");
    const json_t *args = json_object_get(object, "args");
    ww_trace_event event = {.correlation = id_at(args, "correlation", 0),
                            .device = id_at(args, "device", id_at(object, "pid", 0)),
                            .stream = id_at(args, "stream", id_at(object, "tid", 0)),
                            .start_us = real_at(object, "ts")};
    event.end_us = event.start_us + real_at(object, "dur");
    if (strcmp(text_at(object, "ph"), "X") != 0) {
        return true;
    }
    if (is_either(category, "cuda_runtime", "runtime") || strcmp(category, "cuda_driver") == 0) {
        return ww_trace_add_call(&r->trace, event, name, r->error);
    }
    if (strcmp(category, "cuda_sync") == 0 && strcmp(name, "Stream Wait Event") == 0) {
        ww_trace_event record = {.correlation = id_at(args, "wait_on_cuda_event_record_corr_id", 0),
                                 .device = event.device,
                                 .stream = id_at(args, "wait_on_stream", WW_UNSET)};
        return ww_trace_add_wait(&r->trace, event, record, r->error);
    }
    ww_task_kernel kernel = {.name = (char *)name,
                             .is_copy = is_either(category, "gpu_memcpy", "memcpy") ||
                                        is_either(category, "gpu_memset", "memset"),
                             .grid_blocks = volume_at(args, "grid"),
                             .block_threads = volume_at(args, "block"),
                             .regs = real_at(args, "registers per thread"),
                             .smem_bytes = real_at(args, "shared memory")};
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

// After the opening bracket. A comma before the closing one is taken, as trace viewers do.
static bool read_events(reading *r)
{
    r->has_events = true;
    while (!take(r, ']')) {
        if (!cut_value(r)) {
            return false;
        }
        if (can_matter(r->text)) {
            json_t *event = parse_value(r);
            bool ok = event && take_event(r, event);
            json_decref(event);
            if (!ok) {
                return false;
            }
        }
        take(r, ',');
    }
    return true;
}

static bool read_member(reading *r)
{
    if (!cut_value(r) || !(take(r, ':') || refuse_text(r, "':'"))) {
        return false;
    }
    if (strstr(r->text, "\"traceEvents\"") == r->text) {
        return take(r, '[') ? read_events(r) : refuse_text(r, "an array of events");
    }
    bool has_devices = strstr(r->text, "\"deviceProperties\"") == r->text && !r->devices;
    return cut_value(r) && (!has_devices || (r->devices = parse_value(r)) != NULL);
}

static bool read_document(reading *r)
{
    while (r->byte >= 0xBB) { // a byte-order mark
        advance(r);
    }
    if (take(r, '[')) {
        return read_events(r);
    }
    bool ok = take(r, '{') || refuse_text(r, "'{'");
    while (ok && !take(r, '}')) {
        ok = read_member(r);
        take(r, ',');
    }
    return ok && (r->has_events || ww_fail(r->error, "this JSON has no traceEvents; give a trace "
                                                     "from torch.profiler's export_chrome_trace"));
}

static void describe_device(const json_t *devices, ww_trace_facts *facts)
{
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *found = json_array_get(devices, i);
        if (id_at(found, "id", WW_UNSET) == facts->device_id) {
            ww_device *device = &facts->device;
            snprintf(device->name, sizeof device->name, "%s", text_at(found, "name"));
            device->cc_major = ww_trace_count(real_at(found, "computeMajor"));
            device->cc_minor = ww_trace_count(real_at(found, "computeMinor"));
            device->sm_count = ww_trace_count(real_at(found, "numSms"));
            facts->is_amd |= strncmp(device->name, "AMD", 3) == 0;
        }
    }
}

bool ww_read_pytorch_trace(const char *path, long long device, ww_queue_workload *workload,
                           ww_error *error)
{
    reading r = {.file = gzopen(path, "rb"), .line = 1, .trace.workload = workload, .error = error};
    if (!r.file) {
        return ww_fail_at(error, path, 0, "%s", strerror(errno));
    }
    gzbuffer(r.file, BUFFER_BYTES);
    advance(&r);
    bool was_read = read_document(&r), ok = was_read && ww_trace_to_graph(&r.trace, device, error);
    if (ok) {
        describe_device(r.devices, &workload->trace);
    } else {
        ww_error_locate(error, path, was_read ? 0 : r.line);
    }
    gzclose(r.file);
    free(r.text);
    json_decref(r.devices);
    ww_trace_free(&r.trace);
    return ok;
}
