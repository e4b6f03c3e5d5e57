// A launch of the library's profile, under a caller's options.
#ifndef WW_EXPLORE_API_PROFILE_H
#define WW_EXPLORE_API_PROFILE_H

#include "explore/api/calls.h"

// Fills a space that starts all zero with the profile's knobs and then the options; free it after a
// failure too. NULL where the launch is not there or cannot be predicted.
const ww_prepared_launch *ww_pose(const warpwise_profile *profile, size_t launch,
                                  const char *const *options, ww_space *space, ww_error *error);

#endif
