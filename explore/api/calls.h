// What the library's entry points share.
#ifndef WW_EXPLORE_API_CALLS_H
#define WW_EXPLORE_API_CALLS_H

#include <locale.h>

#include "explore/api/warpwise.h"
#include "explore/space/space.h"

// Between these, numbers are read and written the same way whatever the host program's locale.
typedef struct ww_call_frame {
    locale_t hosts_locale;
    ww_error error;
} ww_call_frame;

void ww_enter(ww_call_frame *frame);

// Gives `ok`, and hands the frame's error over unless it is.
bool ww_leave(const ww_call_frame *frame, bool ok, warpwise_error *error);

typedef struct ww_option {
    char name[32];     // cut short where it is no option's
    const char *value; // "" where there is none
} ww_option;

ww_option ww_split_option(const char *option);

// "KNOB=VALUE", "set=KNOB=VALUE", "vary=KNOB=VALUES" or "where=CONDITION".
bool ww_space_take_option(ww_space *space, const char *option, ww_error *error);

#endif
