// The model's fitted constants.
#ifndef WW_DATA_CATALOGUE_FITTED_H
#define WW_DATA_CATALOGUE_FITTED_H

#include "model/base/error.h"
#include "model/machine/constants.h"

enum { WW_CONSTANTS_FORMAT = 1 };

// For the whole program, before any other call. NULL or "" is none.
void ww_use_constants_file(const char *path);

// Those of data/fitted/model.ini, under those of that file.
bool ww_fitted_constants(ww_constants *constants, ww_error *error);

// Where a fit starts: data/fitted/prior.ini.
bool ww_prior_constants(ww_constants *constants, ww_error *error);

#endif
