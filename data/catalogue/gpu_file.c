#include "data/catalogue/gpu_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/ini_file.h"
#include "data/io/values.h"
#include "model/base/nearest.h"
#include "model/base/numbers.h"

#define KNOB_PREFIX "gpu."

const char *const ww_basis_names[3] = {[WW_BASIS_MEASURED] = "measured",
                                       [WW_BASIS_PUBLISHED] = "published",
                                       [WW_BASIS_ESTIMATED] = "estimated"};

// The figures stand together in the table of knobs, just before the fitted constants.
const ww_knob *ww_gpu_figure_knob(ww_gpu_figure figure)
{
    const size_t constants = sizeof(ww_constants) / sizeof(double);
    return &ww_knobs[ww_knob_count - constants - WW_GPU_FIGURE_COUNT + figure];
}

const char *ww_gpu_figure_key(ww_gpu_figure figure)
{
    return ww_gpu_figure_knob(figure)->name + strlen(KNOB_PREFIX);
}

double ww_gpu_figure_value(const ww_gpu_record *record, ww_gpu_figure figure)
{
    return ww_knob_get(ww_gpu_figure_knob(figure), &record->figures);
}

typedef struct gpu_reading {
    const char *path;
    ww_gpu_record *record;
    ww_figure_origin origin; // of the lines that follow
    char section[64];
    long line_of[WW_GPU_FIGURE_COUNT];
} gpu_reading;

#define COPY_TEXT(array, text) ((void)snprintf(array, sizeof(array), "%s", text))

static bool take_format(gpu_reading *reading, const char *value, ww_error *error)
{
    (void)reading;
    double format;
    return ww_parse_quantity(value, "", &format, error) &&
           (format == WW_GPU_FILE_FORMAT ||
            ww_fail(error, "this version reads GPU files of format %d, not %s; update warpwise",
                    WW_GPU_FILE_FORMAT, value));
}

static bool take_short_text(char *to, size_t room, const char *value, ww_error *error)
{
    if (value[0] == '\0' || strlen(value) >= room) {
        return ww_fail(error, "give a name of 1 to %zu bytes", room - 1);
    }
    memcpy(to, value, strlen(value) + 1);
    return true;
}

static bool take_name(gpu_reading *reading, const char *value, ww_error *error)
{
    ww_gpu *gpu = &reading->record->figures.gpu;
    if (strcmp(gpu->display_name, gpu->name) == 0) {
        COPY_TEXT(gpu->display_name, value);
    }
    return take_short_text(gpu->name, sizeof gpu->name, value, error);
}

static bool take_display_name(gpu_reading *reading, const char *value, ww_error *error)
{
    ww_gpu *gpu = &reading->record->figures.gpu;
    return take_short_text(gpu->display_name, sizeof gpu->display_name, value, error);
}

static bool take_architecture(gpu_reading *reading, const char *value, ww_error *error)
{
    ww_gpu *gpu = &reading->record->figures.gpu;
    const long capability = strncmp(value, "sm_", 3) == 0 ? strtol(value + 3, NULL, 10) : 0;
    gpu->vendor = strncmp(value, "gfx", 3) == 0 ? WW_VENDOR_AMD : WW_VENDOR_NVIDIA;
    if (gpu->vendor == WW_VENDOR_NVIDIA && (capability < 20 || capability > 999)) {
        return ww_fail(error, "'%s' is not an architecture; write it like sm_86 or gfx90a", value);
    }
    gpu->cc_major = (int)capability / 10;
    gpu->cc_minor = (int)capability % 10;
    return take_short_text(gpu->architecture, sizeof gpu->architecture, value, error);
}

static bool take_source(gpu_reading *reading, const char *value, ww_error *error)
{
    (void)error;
    COPY_TEXT(reading->origin.source, value[0] ? value : reading->path);
    reading->origin.measured_on[0] = '\0';
    return true;
}

static bool take_measured_on(gpu_reading *reading, const char *value, ww_error *error)
{
    return take_short_text(reading->origin.measured_on, sizeof reading->origin.measured_on, value,
                           error);
}

// Values of one knob, separated by commas.
static bool read_list(const char *text, const char *knob, int *values, int room, int *count,
                      ww_error *error)
{
    *count = 0;
    for (const char *next = text; *next != '\0'; next += *next == ',') {
        char item[64];
        const size_t length = strcspn(next, ",");
        (void)snprintf(item, sizeof item, "%.*s", (int)length, next);
        next += length;
        double value;
        if (!ww_parse_knob_value(ww_knob_find(knob, error), item, &value, error)) {
            return false;
        }
        if (*count == room) {
            return ww_fail(error, "give up to %d values", room);
        }
        values[(*count)++] = (int)value;
    }
    return true;
}

static bool take_carveouts(gpu_reading *reading, const char *value, ww_error *error)
{
    ww_gpu *gpu = &reading->record->figures.gpu;
    bool is_fine = read_list(value, "carveout", gpu->carveout_bytes, WW_MAX_CARVEOUTS,
                             &gpu->carveout_count, error);
    for (int i = 1; is_fine && i < gpu->carveout_count; i++) {
        is_fine = gpu->carveout_bytes[i] > gpu->carveout_bytes[i - 1] ||
                  ww_fail(error, "give the carveouts in rising order, like 0, 8K, 16K");
    }
    return is_fine;
}

static int larger_first(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

static bool take_gpcs(gpu_reading *reading, const char *value, ww_error *error)
{
    ww_gpu *gpu = &reading->record->figures.gpu;
    const bool is_fine =
        read_list(value, "gpu.sm_count", gpu->gpc_sms, WW_MAX_GPCS, &gpu->gpc_count, error);
    qsort(gpu->gpc_sms, (size_t)gpu->gpc_count, sizeof *gpu->gpc_sms, larger_first);
    return is_fine;
}

// Keys that are not figures. Those with no function belong to the heading.
static const struct {
    const char *key;
    bool (*take)(gpu_reading *reading, const char *value, ww_error *error);
} text_keys[] = {{"format", take_format},
                 {"base", NULL},
                 {"device_names", NULL},
                 {"variants", NULL},
                 {"name", take_name},
                 {"display_name", take_display_name},
                 {"architecture", take_architecture},
                 {"source", take_source},
                 {"measured_on", take_measured_on},
                 {"carveouts", take_carveouts},
                 {"gpcs", take_gpcs}};

static bool enter_section(gpu_reading *reading, const char *section, ww_error *error)
{
    COPY_TEXT(reading->section, section);
    reading->origin = (ww_figure_origin){.basis = WW_BASIS_ESTIMATED};
    COPY_TEXT(reading->origin.source, reading->path);
    for (size_t basis = 0; basis < WW_LENGTH(ww_basis_names); basis++) {
        if (strcmp(section, ww_basis_names[basis]) == 0) {
            reading->origin.basis = (ww_basis)basis;
            return true;
        }
    }
    return section[0] == '\0' || strcmp(section, "gpu") == 0 || strcmp(section, "model") == 0 ||
           ww_fail(error,
                   "a GPU file has no section [%s]; use [gpu], [measured], [published], "
                   "[estimated] or [model]",
                   section);
}

static bool take_knob(gpu_reading *reading, const ww_knob *knob, const char *text, ww_error *error)
{
    double value;
    if (!knob || !ww_parse_knob_value(knob, text, &value, error)) {
        return false;
    }
    ww_knob_set(knob, &reading->record->figures, value);
    return true;
}

static bool take_figure(gpu_reading *reading, ww_gpu_figure figure, const ww_ini_entry *entry,
                        ww_error *error)
{
    if (reading->line_of[figure] != 0) {
        return ww_fail(error, "%s is already given on line %ld; keep one of the two",
                       ww_gpu_figure_key(figure), reading->line_of[figure]);
    }
    reading->line_of[figure] = entry->line;
    reading->record->origins[figure] = reading->origin;
    return take_knob(reading, ww_gpu_figure_knob(figure), entry->value, error);
}

static bool refuse_key(const char *key, ww_error *error)
{
    ww_nearest nearest = ww_nearest_to(key);
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        ww_nearest_offer(&nearest, ww_gpu_figure_key(figure));
    }
    for (size_t i = 0; i < WW_LENGTH(text_keys); i++) {
        ww_nearest_offer(&nearest, text_keys[i].key);
    }
    return ww_fail(error,
                   "unknown key '%s'; the nearest is '%s', and 'warpwise gpus a100' lists all", key,
                   nearest.name);
}

static bool take_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    gpu_reading *reading = context;
    if (strcmp(entry->section, reading->section) != 0 &&
        !enter_section(reading, entry->section, error)) {
        return false;
    }
    // The names of knobs work as keys too.
    const char *key = strcmp(entry->key, "clock") == 0 ? "clock_mhz" : entry->key;
    key += strncmp(key, KNOB_PREFIX, strlen(KNOB_PREFIX)) == 0 ? strlen(KNOB_PREFIX) : 0;
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        if (strcmp(key, ww_gpu_figure_key(figure)) == 0) {
            return take_figure(reading, figure, entry, error);
        }
    }
    for (size_t i = 0; i < WW_LENGTH(text_keys); i++) {
        if (strcmp(key, text_keys[i].key) == 0) {
            return !text_keys[i].take || text_keys[i].take(reading, entry->value, error);
        }
    }
    const bool has_prefix = strncmp(key, "model.", strlen("model.")) == 0;
    if (!has_prefix && strcmp(entry->section, "model") != 0) {
        return refuse_key(key, error);
    }
    char name[320];
    (void)snprintf(name, sizeof name, "%s%s", has_prefix ? "" : "model.", key);
    return take_knob(reading, ww_knob_find(name, error), entry->value, error);
}

static bool read_entries(const char *path, const char *text, ww_ini_visitor *visit, void *context,
                         ww_error *error)
{
    return text ? ww_read_ini_text(text, path, visit, context, error)
                : ww_read_ini_file(path, visit, context, error);
}

// Until the file says otherwise, a GPU is named after it.
static void name_after_file(ww_gpu *gpu, const char *path)
{
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *extension = strrchr(file + (file[0] == '.'), '.');
    const size_t length = extension ? (size_t)(extension - file) : strlen(file);
    (void)snprintf(gpu->name, sizeof gpu->name, "%.*s", (int)length, file);
    COPY_TEXT(gpu->display_name, gpu->name);
}

static void fill_in_defaults(ww_gpu_record *record)
{
    static const double defaults[WW_GPU_FIGURE_COUNT] = {
#define AFTER_HELP(help, value, ...) value
#define GPU_KNOB(field, unit, low, high, ...) AFTER_HELP(__VA_ARGS__, WW_UNKNOWN, ),
#include "model/question/knobs_gpu.def"
#undef GPU_KNOB
    };
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        ww_figure_origin *origin = &record->origins[figure];
        if (origin->source[0] == '\0' && ww_known(defaults[figure])) {
            ww_knob_set(ww_gpu_figure_knob(figure), &record->figures, defaults[figure]);
            *origin = (ww_figure_origin){.basis = WW_BASIS_ESTIMATED, .source = "the default"};
        }
    }
}

bool ww_apply_gpu_file(const char *path, const char *text, ww_gpu_record *record, ww_error *error)
{
    name_after_file(&record->figures.gpu, path);
    record->figures.gpu.is_stock = false;
    gpu_reading reading = {.path = path, .record = record};
    if (!enter_section(&reading, "", error) ||
        !read_entries(path, text, take_entry, &reading, error)) {
        return false;
    }
    fill_in_defaults(record);
    ww_note_layout(&record->figures.gpu);
    const char *missing = record->figures.gpu.architecture[0] ? NULL : "architecture";
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT && !missing; figure++) {
        missing = record->origins[figure].source[0] ? NULL : ww_gpu_figure_key(figure);
    }
    return !missing || ww_fail_at(error, path, 0,
                                  "%s is not given; add it, or start from a catalogue entry with a "
                                  "line such as 'base = a100'",
                                  missing);
}

static bool take_heading_entry(const ww_ini_entry *entry, void *context, ww_error *error)
{
    ww_gpu_heading *heading = context;
    double count;
    if (strcmp(entry->key, "base") == 0) {
        if (heading->base_line != 0) {
            return ww_fail(error, "base is already given on line %ld; keep one of the two",
                           heading->base_line);
        }
        heading->base_line = entry->line;
        return take_short_text(heading->base, sizeof heading->base, entry->value, error);
    }
    if (strcmp(entry->key, "device_names") == 0) {
        COPY_TEXT(heading->device_names, entry->value);
    } else if (strcmp(entry->key, "variants") == 0) {
        COPY_TEXT(heading->variants, entry->value);
    } else if (strcmp(entry->key, "sm_count") == 0 &&
               ww_parse_knob_value(ww_gpu_figure_knob(WW_FIGURE_sm_count), entry->value, &count,
                                   error)) {
        heading->sm_count = (int)count;
    }
    heading->is_profile |= strcmp(entry->key, "block") == 0 || strcmp(entry->key, "grid") == 0;
    heading->is_profile |= strcmp(entry->section, "device") == 0;
    return true;
}

bool ww_read_gpu_heading(const char *path, const char *text, ww_gpu_heading *heading,
                         ww_error *error)
{
    *heading = (ww_gpu_heading){.sm_count = WW_UNSET};
    return read_entries(path, text, take_heading_entry, heading, error);
}
