// A command is one file, cmd_NAME.c, that defines ww_command_NAME. The build lists it.
#ifndef WW_CLI_COMMAND_H
#define WW_CLI_COMMAND_H

#include "explore/report/json.h"
#include "model/base/error.h"

typedef enum ww_exit {
    WW_EXIT_OK = 0,
    WW_EXIT_FAILURE = 1,
    WW_EXIT_USAGE = 2,
    WW_EXIT_UNMET = 3
} ww_exit;

typedef struct ww_command {
    const char *name;
    const char *summary; // one line of `warpwise --help`
    int place;           // its place in that list
    // argv[0] is "warpwise NAME", ready for argp_parse.
    ww_exit (*run)(int argc, char **argv);
} ww_command;

#define WW_COMMAND(name) extern const ww_command ww_command_##name;
#include "commands.inc"
#undef WW_COMMAND

// Prints "warpwise: MESSAGE" on standard error and gives WW_EXIT_FAILURE.
ww_exit ww_report_failure(const ww_error *error);

// Fits ww_read_options.warn.
void ww_print_warning(const char *message, void *unused);

// The command as typed, quoted for a shell, for the record that a database keeps.
const char *ww_command_line(void);

#endif
