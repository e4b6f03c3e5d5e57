#include "explore/api/calls.h"

#include <gsl/gsl_errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"

static locale_t plain_locale;

// GSL has one handler for the whole process, and without one it aborts. A host's own is kept.
static void start(void)
{
    gsl_error_handler_t *hosts = gsl_set_error_handler_off();
    if (hosts) {
        gsl_set_error_handler(hosts);
    }
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

void ww_enter(ww_call_frame *frame)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    frame->hosts_locale = uselocale(plain_locale);
    ww_error_set(&frame->error, "out of memory");
}

bool ww_leave(const ww_call_frame *frame, bool ok, warpwise_error *error)
{
    if (!ok && error) {
        snprintf(error->message, sizeof error->message, "%s", frame->error.message);
    }
    uselocale(frame->hosts_locale);
    return ok;
}

ww_option ww_split_option(const char *option)
{
    const size_t length = strcspn(option, "=");
    ww_option split = {.value = option + length + (option[length] == '=')};
    snprintf(split.name, sizeof split.name, "%.*s", (int)length, option);
    return split;
}

bool ww_space_take_option(ww_space *space, const char *option, ww_error *error)
{
    const ww_option split = ww_split_option(option);
    return strcmp(split.name, "vary") == 0 ? ww_space_vary(space, split.value, error)
           : strcmp(split.name, "where") == 0
               ? ww_space_where(space, split.value, error)
               : ww_space_set(space, strcmp(split.name, "set") == 0 ? split.value : option, error);
}

const char *warpwise_version(void)
{
    return WW_VERSION;
}

void warpwise_free(char *text)
{
    free(text);
}

char *warpwise_architecture(const char *gpu, warpwise_error *error)
{
    ww_call_frame frame;
    ww_enter(&frame);
    ww_gpu found;
    char *text =
        ww_gpu_resolve(gpu ? gpu : "", &found, &frame.error) ? strdup(found.architecture) : NULL;
    ww_leave(&frame, text, error);
    return text;
}
