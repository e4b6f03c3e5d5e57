// Profiles that own their text.
#ifndef WW_DATA_PROFILES_PROFILE_COPY_H
#define WW_DATA_PROFILES_PROFILE_COPY_H

#include "model/base/error.h"
#include "model/kernel/profile.h"

// A copy that owns its text, to keep a profile past its visit.
bool ww_profile_copy(const ww_profile *from, ww_profile *to, ww_error *error);
void ww_profile_free(ww_profile *profile);

#endif
