// Puts one value of an INI profile in its place.
#ifndef WW_DATA_PROFILES_INI_VALUES_H
#define WW_DATA_PROFILES_INI_VALUES_H

#include "data/profiles/ini_fields.h"
#include "model/base/error.h"

bool ww_set_ini_field(const ww_field *field, const char *text, ww_profile *profile,
                      ww_error *error);

#endif
