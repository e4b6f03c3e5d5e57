#include "data/catalogue/fitted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/embedded.h"
#include "data/io/ini_file.h"
#include "data/io/values.h"

static bool set_constant(const ww_ini_entry *entry, void *scenario, ww_error *error)
{
    double value = 0;
    if (strcmp(entry->section, "model") != 0) {
        return ww_fail(error, "'%s' is outside [model]; 'warpwise fit' writes such files",
                       entry->key);
    }
    if (strcmp(entry->key, "format") == 0) {
        return ww_parse_quantity(entry->value, "", &value, error) &&
               (value <= WW_CONSTANTS_FORMAT ||
                ww_fail(error, "format %g is from a newer warpwise", value));
    }
    char name[96];
    (void)snprintf(name, sizeof name, "model.%s", entry->key);
    const ww_knob *knob = ww_knob_find(name, error);
    if (!knob || !ww_parse_knob_value(knob, entry->value, &value, error)) {
        return false;
    }
    ww_knob_set(knob, scenario, value);
    return true;
}

static bool read_embedded(const char *path, ww_scenario *scenario, ww_error *error)
{
    return ww_read_ini_text(ww_embedded_text(path), path, set_constant, scenario, error);
}

static const char *own_file;

void ww_use_constants_file(const char *path)
{
    own_file = path;
}

bool ww_fitted_constants(ww_constants *constants, ww_error *error)
{
    // Every launch of a file asks, so each thread parses once.
    static _Thread_local ww_scenario parsed;
    static _Thread_local bool is_parsed;
    if (!is_parsed) {
        is_parsed =
            read_embedded("data/fitted/model.ini", &parsed, error) &&
            (!own_file || !*own_file || ww_read_ini_file(own_file, set_constant, &parsed, error));
    }
    *constants = parsed.gpu.fitted;
    return is_parsed;
}

bool ww_prior_constants(ww_constants *constants, ww_error *error)
{
    ww_scenario parsed = {0};
    const bool is_read = read_embedded("data/fitted/prior.ini", &parsed, error);
    *constants = parsed.gpu.fitted;
    return is_read;
}
