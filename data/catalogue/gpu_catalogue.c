#include "data/catalogue/gpu_catalogue.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "data/catalogue/fitted.h"
#include "data/catalogue/gpu_device.h"
#include "data/catalogue/gpu_names.h"
#include "data/io/files.h"

// Files may name files; a longer chain is taken for a loop.
enum { MAX_FILE_DEPTH = 8 };

typedef struct lookup {
    ww_device_reader *read_device;
    int depth; // files passed on the way here
} lookup;

static lookup one_deeper(lookup from)
{
    return (lookup){from.read_device, from.depth + 1};
}

static bool resolve(const char *text, lookup from, ww_gpu_record *record, ww_error *error);

static bool start_record(ww_gpu_record *record, ww_error *error)
{
    memset(record, 0, sizeof *record);
    return ww_fitted_constants(&record->figures.gpu.fitted, error);
}

static bool apply_entry(const ww_embedded_file *entry, ww_gpu_record *record, ww_error *error)
{
    ww_gpu_heading heading;
    if (!ww_read_gpu_heading(entry->path, entry->text, &heading, error)) {
        return false;
    }
    if (heading.base[0] != '\0') {
        const ww_embedded_file *base = ww_find_gpu_entry(heading.base);
        if (base ? !apply_entry(base, record, error) : !ww_fail_unknown_gpu(heading.base, error)) {
            return false;
        }
    }
    return ww_apply_gpu_file(entry->path, entry->text, record, error);
}

// What was measured on one card is an estimate for any other.
static void settle_bases(ww_gpu_record *record)
{
    ww_gpu *gpu = &record->figures.gpu;
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        ww_figure_origin *origin = &record->origins[figure];
        if (origin->measured_on[0] != '\0' && strcmp(origin->measured_on, gpu->name) != 0) {
            origin->basis = WW_BASIS_ESTIMATED;
        }
    }
    gpu->latency_basis = record->origins[WW_FIGURE_l2_latency_cycles].basis;
}

static bool load_entry(const ww_embedded_file *entry, ww_gpu_record *record, ww_error *error)
{
    if (!start_record(record, error) || !apply_entry(entry, record, error)) {
        return false;
    }
    settle_bases(record);
    record->figures.gpu.is_generic = ww_gpu_entry_is_architecture(entry);
    record->figures.gpu.is_stock = !record->figures.gpu.is_generic;
    return true;
}

static bool fail_as_unknown(const char *text, ww_error *error)
{
    const char *extension = strrchr(text, '.');
    if (strchr(text, '/') || (extension && extension[1] > '9')) {
        // A file is read more than once, which a pipe does not allow.
        return ww_fail(error,
                       "there is no regular file '%s'; give a GPU file, a profile, or a name from "
                       "'warpwise gpus'",
                       text);
    }
    return ww_fail_unknown_gpu(text, error);
}

// A base that is a file is looked for beside the file that names it.
static bool load_base(const char *path, const ww_gpu_heading *heading, lookup from,
                      ww_gpu_record *record, ww_error *error)
{
    if (heading->base[0] == '\0') {
        return start_record(record, error);
    }
    char beside[PATH_MAX];
    const bool is_beside = !ww_find_gpu_entry(heading->base) &&
                           ww_find_beside(path, heading->base, beside, sizeof beside) &&
                           ww_is_regular_file(beside);
    if (!resolve(is_beside ? beside : heading->base, one_deeper(from), record, error)) {
        if (from.depth == 0) {
            ww_error_locate(error, path, heading->base_line);
        }
        return false;
    }
    return true;
}

static bool has_capability(const ww_gpu *gpu, const ww_device *device)
{
    return device->cc_major <= 0 || gpu->vendor == WW_VENDOR_AMD ||
           (gpu->cc_major == device->cc_major && gpu->cc_minor == ww_max_int(device->cc_minor, 0));
}

// Infinite where the card cannot be the device, or nothing tells.
static double distance_to(const ww_gpu *card, const ww_device *device)
{
    if (device->sm_count > 0 ? card->sm_count != device->sm_count : !(device->dram_gb_per_s > 0)) {
        return INFINITY;
    }
    return device->dram_gb_per_s > 0 ? fabs(card->dram_gb_per_s - device->dram_gb_per_s) : 0;
}

// A details page names no card, but its compute capability nearly does, with the SM count and
// the DRAM bandwidth. Of cards that are as near, the one with the shortest name is the common one.
static bool load_twin(const ww_device *device, const ww_embedded_file *architecture,
                      ww_gpu_record *record, ww_error *error)
{
    char family[WW_GPU_NAME_BYTES];
    ww_gpu_entry_name(architecture, family);
    const ww_embedded_file *twin = NULL;
    double least = INFINITY;
    for (const ww_embedded_file *entry = NULL; (entry = ww_next_gpu_entry(entry));) {
        if (ww_gpu_entry_is_architecture(entry) || !strstr(entry->text, family) ||
            !load_entry(entry, record, error) || !has_capability(&record->figures.gpu, device)) {
            continue;
        }
        const double distance = distance_to(&record->figures.gpu, device);
        if (distance < least ||
            (twin && distance == least && strlen(entry->path) < strlen(twin->path))) {
            twin = entry;
            least = distance;
        }
    }
    return twin && load_entry(twin, record, error);
}

static bool load_stand_in(const ww_device *device, ww_gpu_record *record, ww_error *error)
{
    const ww_embedded_file *architecture =
        ww_find_architecture_entry(device->cc_major, device->cc_minor);
    if (!architecture) {
        return device->name[0] != '\0'
                   ? fail_as_unknown(device->name, error)
                   : ww_fail(error,
                             "the profile names neither its GPU nor its compute capability; "
                             "give it with --gpu, or export with ncu --csv, which keeps them");
    }
    const bool has_twin = device->name[0] == '\0' && load_twin(device, architecture, record, error);
    if (!has_twin && !load_entry(architecture, record, error)) {
        return false;
    }
    ww_gpu *gpu = &record->figures.gpu;
    gpu->cc_major = ww_min_int(device->cc_major, 99);
    gpu->cc_minor = (int)ww_clamp(device->cc_minor, 0, 9);
    (void)snprintf(gpu->architecture, sizeof gpu->architecture, "sm_%hhu%hhu",
                   (unsigned char)gpu->cc_major, (unsigned char)gpu->cc_minor);
    if (device->name[0] != '\0') {
        (void)snprintf(gpu->name, sizeof gpu->name, "%.63s", device->name);
        (void)snprintf(gpu->display_name, sizeof gpu->display_name, "%s", device->name);
    } else if (has_twin) {
        (void)snprintf(gpu->display_name, sizeof gpu->display_name, "%s GPU like the %s",
                       gpu->architecture, gpu->name);
        (void)snprintf(gpu->name, sizeof gpu->name, "%s", gpu->architecture);
    }
    gpu->is_generic = true;
    settle_bases(record);
    return true;
}

// The record that the device's attributes go over.
static bool load_card(const ww_device *device, ww_gpu_record *record, ww_error *error)
{
    const ww_embedded_file *entry = ww_find_gpu_entry(device->name);
    if (!entry || !load_entry(entry, record, error) ||
        !has_capability(&record->figures.gpu, device)) {
        return load_stand_in(device, record, error);
    }
    if (strchr(device->name, ' ')) {
        ww_gpu *gpu = &record->figures.gpu;
        (void)snprintf(gpu->display_name, sizeof gpu->display_name, "%s", device->name);
    }
    return true;
}

// Measured DRAM clocks differ a little from launch to launch.
static bool is_same_card(const ww_device *a, const ww_device *b)
{
    const double a_gb_per_s = ww_or(a->dram_gb_per_s, 0);
    return strcmp(a->name, b->name) == 0 && a->cc_major == b->cc_major &&
           a->cc_minor == b->cc_minor && a->sm_count == b->sm_count &&
           (a->name[0] != '\0' ||
            fabs(a_gb_per_s - ww_or(b->dram_gb_per_s, 0)) <= 0.1 * a_gb_per_s);
}

static bool record_of_device(const ww_device *device, lookup from, ww_gpu_record *record,
                             ww_error *error)
{
    // Every launch of a file asks, so each thread keeps the last card that it loaded.
    static _Thread_local struct {
        bool is_loaded;
        ww_device device;
        ww_gpu_record record;
    } last;
    if (strpbrk(device->name, "./") && ww_is_regular_file(device->name)) {
        return resolve(device->name, one_deeper(from), record, error) &&
               ww_apply_device(device, record, error);
    }
    if (!last.is_loaded || !is_same_card(&last.device, device)) {
        last.device = *device;
        last.is_loaded = load_card(device, &last.record, error);
    }
    *record = last.record;
    return last.is_loaded && ww_apply_device(device, record, error);
}

static bool load_profile(const char *path, lookup from, ww_gpu_record *record, ww_error *error)
{
    ww_device device;
    if (!from.read_device(path, &device, error)) {
        return false;
    }
    if (!record_of_device(&device, from, record, error)) {
        if (from.depth == 0) {
            ww_error_locate(error, path, 0);
        }
        return false;
    }
    return true;
}

static bool load_file(const char *path, lookup from, ww_gpu_record *record, ww_error *error)
{
    if (from.depth > MAX_FILE_DEPTH) {
        return ww_fail(error, "'%s' leads back to itself; start from a catalogue entry", path);
    }
    ww_gpu_heading heading;
    const bool is_read = ww_read_gpu_heading(path, NULL, &heading, error);
    const char *extension = strrchr(path, '.');
    const bool is_gpu_file =
        heading.base_line != 0 ||
        (!heading.is_profile &&
         (heading.sm_count != WW_UNSET || (extension && strcasecmp(extension, ".ini") == 0)));
    if (!is_gpu_file) {
        return load_profile(path, from, record, error);
    }
    if (!is_read || !load_base(path, &heading, from, record, error) ||
        !ww_apply_gpu_file(path, NULL, record, error)) {
        return false;
    }
    record->figures.gpu.latency_basis = record->origins[WW_FIGURE_l2_latency_cycles].basis;
    return true;
}

static bool resolve(const char *text, lookup from, ww_gpu_record *record, ww_error *error)
{
    const ww_embedded_file *entry = strchr(text, '/') ? NULL : ww_find_gpu_entry(text);
    if (entry && !(strchr(text, '.') && ww_is_regular_file(text))) {
        return load_entry(entry, record, error);
    }
    if (ww_is_regular_file(text)) {
        return load_file(text, from, record, error);
    }
    return fail_as_unknown(text, error);
}

bool ww_catalogue_resolve(const char *text, ww_device_reader *read_device, ww_gpu_record *record,
                          ww_error *error)
{
    return resolve(text, (lookup){read_device, 0}, record, error);
}

bool ww_catalogue_device(const ww_device *device, ww_device_reader *read_device,
                         ww_gpu_record *record, ww_error *error)
{
    return record_of_device(device, (lookup){read_device, 0}, record, error);
}
