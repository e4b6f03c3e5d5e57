#include "data/profiles/profile_writer.h"

#include <string.h>

#include "data/profiles/ini_fields.h"

enum { TEXT_BYTES = 160 };

static double if_set(double whole)
{
    return whole < 0 ? WW_UNKNOWN : whole;
}

// One value is given as a number, several as text, and nothing where all are 0.
static void list_values(const double *values, int count, char buffer[TEXT_BYTES],
                        ww_profile_entry *entry)
{
    int length = 0;
    bool is_given = false;
    for (int i = 0; i < count; i++) {
        length += snprintf(buffer + length, (size_t)(TEXT_BYTES - length), " %.12g", values[i]);
        is_given |= values[i] > 0;
    }
    entry->number = is_given && count == 1 ? values[0] : WW_UNKNOWN;
    entry->text = is_given && count > 1 ? buffer + 1 : NULL;
}

static ww_profile_entry entry_of(const ww_field *field, const ww_profile *profile,
                                 char buffer[TEXT_BYTES])
{
    const void *place = (const char *)profile + field->offset;
    const int *shape = profile->launch.block_shape;
    const int *grid = profile->launch.grid_shape;
    ww_profile_entry entry = {field->section, field->key, NULL, WW_UNKNOWN};
    switch (field->type) {
    case WW_FIELD_REAL:
        entry.number = *(const double *)place;
        break;
    case WW_FIELD_INT:
        entry.number = if_set(*(const int *)place);
        break;
    case WW_FIELD_SWITCH:
        entry.text = *(const bool *)place ? "yes" : NULL;
        break;
    case WW_FIELD_FORMAT:
        entry.number = WW_PROFILE_FORMAT;
        break;
    case WW_FIELD_STRING:
        entry.text = *(char *const *)place;
        break;
    case WW_FIELD_CHARS:
        entry.text = place;
        break;
    case WW_FIELD_LIST:
        list_values(place, (int)field->most, buffer, &entry);
        break;
    case WW_FIELD_CAPABILITY:
        snprintf(buffer, TEXT_BYTES, "%d.%d", profile->device.cc_major, profile->device.cc_minor);
        entry.text = profile->device.cc_major > 0 ? buffer : NULL;
        break;
    case WW_FIELD_BLOCK:
        snprintf(buffer, TEXT_BYTES, shape[2] > 1 ? "%dx%dx%d" : "%dx%d", shape[0], shape[1],
                 shape[2]);
        entry.text = shape[1] > 1 || shape[2] > 1 ? buffer : NULL;
        entry.number = if_set(profile->launch.block_threads);
        break;
    case WW_FIELD_GRID_SHAPE:
        snprintf(buffer, TEXT_BYTES, grid[2] > 1 ? "%dx%dx%d" : "%dx%d", grid[0], grid[1], grid[2]);
        entry.text = grid[0] > 0 && (grid[1] > 1 || grid[2] > 1 || shape[1] > 1 || shape[2] > 1)
                         ? buffer
                         : NULL;
        break;
    case WW_FIELD_GRID:
        entry.number = if_set((double)profile->launch.grid_blocks);
        break;
    }
    return entry;
}

// A failed launch has a grid of 0, which no file may state.
static bool is_stated(const ww_field *field, const ww_profile_entry *entry,
                      const ww_profile *profile)
{
    size_t unused_phases =
        offsetof(ww_profile, hints.phases) + (size_t)profile->hints.phase_count * sizeof(ww_phase);
    if (strncmp(field->section, "phase", 5) == 0 && field->offset >= unused_phases) {
        return false;
    }
    return entry->text ? *entry->text != '\0' : entry->number >= field->least;
}

void ww_list_profile(const ww_profile *profile,
                     void (*visit)(const ww_profile_entry *entry, void *context), void *context)
{
    ww_field fields[WW_MAX_INI_FIELDS];
    size_t count = ww_list_ini_fields(fields) -
                   (size_t)(WW_MAX_SEGMENTS - profile->segments.count) * WW_FIELDS_A_SEGMENT;
    for (int timed = 0; timed <= 1; timed++) {
        for (const ww_field *field = fields; field < fields + count; field++) {
            bool is_timed = strcmp(field->section, "counts") == 0 &&
                            profile->count_from_time[ww_count_of_field(field)];
            char buffer[TEXT_BYTES];
            ww_profile_entry entry = entry_of(field, profile, buffer);
            entry.section = is_timed ? "counts_from_time" : entry.section;
            if (is_timed == timed && is_stated(field, &entry, profile)) {
                visit(&entry, context);
            }
        }
    }
}

typedef struct ini_output {
    FILE *file;
    const char *section;
} ini_output;

// Text that would read as a comment or as quoted goes in quotes that it does not hold.
static void write_text(const char *text, FILE *file)
{
    static const char *const quotes[][2] = {{"", ""}, {"\"", "\""}, {"'", "'"}, {"“", "”"}};
    int style = !strpbrk(text, "#;\"'") ? 0 : !strchr(text, '"') ? 1 : !strchr(text, '\'') ? 2 : 3;
    fputs(quotes[style][0], file);
    for (; *text; text++) {
        fputc(*text == '\n' || *text == '\r' ? ' ' : *text, file);
    }
    fputs(quotes[style][1], file);
}

static void write_entry(const ww_profile_entry *entry, void *context)
{
    ini_output *output = context;
    if (strcmp(entry->section, output->section) != 0) {
        fprintf(output->file, "\n[%s]\n", entry->section);
        output->section = entry->section;
    }
    if (strcmp(entry->key, "problem") == 0) {
        fputs("# Once this is mended here, delete the line.\n", output->file);
    }
    fprintf(output->file, "%s = ", entry->key);
    if (entry->text) {
        write_text(entry->text, output->file);
    } else if (entry->number == floor(entry->number) && fabs(entry->number) < 0x1p62) {
        fprintf(output->file, "%lld", (long long)entry->number); // much faster than %.0f
    } else {
        fprintf(output->file, entry->number == floor(entry->number) ? "%.0f" : "%.12g",
                entry->number);
    }
    fputc('\n', output->file);
}

void ww_write_profile(const ww_profile *profile, FILE *file)
{
    ww_list_profile(profile, write_entry, &(ini_output){file, ""});
}
