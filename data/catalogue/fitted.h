// The model's fitted constants.
#ifndef WW_DATA_CATALOGUE_FITTED_H
#define WW_DATA_CATALOGUE_FITTED_H

#include "model/base/error.h"
#include "model/machine/constants.h"

enum { WW_CONSTANTS_FORMAT = 1 };

// Those of data/fitted/model.ini, under those of the file that WARPWISE_MODEL names, if it is set.
bool ww_fitted_constants(ww_constants *constants, ww_error *error);

// Where a fit starts: data/fitted/prior.ini.
bool ww_prior_constants(ww_constants *constants, ww_error *error);

#endif
