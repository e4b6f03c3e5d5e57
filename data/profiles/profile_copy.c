#include "data/profiles/profile_copy.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/counted_code.h"

bool ww_profile_copy(const ww_profile *from, ww_profile *to, ww_error *error)
{
    *to = *from;
    to->code = ww_counted_code_share(from->code);
    to->kernel = from->kernel ? strdup(from->kernel) : NULL;
    to->problem = from->problem ? strdup(from->problem) : NULL;
    to->notes = from->notes ? strdup(from->notes) : NULL;
    if ((from->notes && !to->notes) || (from->kernel && !to->kernel) ||
        (from->problem && !to->problem)) {
        ww_profile_free(to);
        return ww_fail(error, "out of memory");
    }
    return true;
}

void ww_profile_free(ww_profile *profile)
{
    ww_counted_code_release(profile->code);
    profile->code = NULL;
    free(profile->kernel);
    free(profile->problem);
    free(profile->notes);
    profile->kernel = profile->problem = profile->notes = NULL;
}
