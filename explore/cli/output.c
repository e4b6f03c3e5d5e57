#include <stdio.h>

#include "explore/cli/command.h"

ww_exit ww_report_failure(const ww_error *error)
{
    fprintf(stderr, "warpwise: %s\n", error->message);
    return WW_EXIT_FAILURE;
}

void ww_print_warning(const char *message, void *unused)
{
    (void)unused;
    fprintf(stderr, "warpwise: warning: %s\n", message);
}
