// Finds the name that a mistyped one was most likely meant to be.
#ifndef WW_MODEL_BASE_NEAREST_H
#define WW_MODEL_BASE_NEAREST_H

typedef struct ww_nearest {
    const char *typed;
    const char *name; // the best offered so far, or ""; not copied
    int distance;
} ww_nearest;

ww_nearest ww_nearest_to(const char *typed);
void ww_nearest_offer(ww_nearest *nearest, const char *name);

#endif
