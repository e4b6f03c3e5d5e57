#include <argp.h>
#include <errno.h>
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/catalogue/fitted.h"
#include "explore/cli/command.h"
#include "model/base/nearest.h"

static const ww_command *const commands[] = {
#define WW_COMMAND(name) &ww_command_##name,
#include "commands.inc"
#undef WW_COMMAND
    NULL};

enum { LAST_PLACE = 200 };

static char *command_line;

const char *ww_command_line(void)
{
    return command_line ? command_line : "";
}

static void print_quoted(FILE *stream, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (word[0] && word[strspn(word, plain)] == '\0') {
        fputs(word, stream);
        return;
    }
    fputc('\'', stream);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\'", stream);
        }
        fputc(*word, stream);
    }
    fputc('\'', stream);
}

static void record_command_line(int argc, char **argv)
{
    size_t bytes = 0;
    FILE *stream = open_memstream(&command_line, &bytes);
    if (!stream) {
        return;
    }
    fputs("warpwise", stream);
    for (int i = 1; i < argc; i++) {
        fputc(' ', stream);
        print_quoted(stream, argv[i]);
    }
    fclose(stream);
}

static void print_usage(FILE *stream)
{
    fputs("Usage: warpwise COMMAND [ARGUMENT...]\n"
          "What would this GPU kernel cost with another register cap, block size or GPU?\n\n",
          stream);
    for (int place = 0; place <= LAST_PLACE; place++) {
        for (const ww_command *const *command = commands; *command; command++) {
            if ((*command)->place == place) {
                fprintf(stream, "  %-11s%s\n", (*command)->name, (*command)->summary);
            }
        }
    }
    fputs(
        "\nExample:\n  warpwise predict profile.csv --regs 64 --gpu h100\n\n"
        "'warpwise COMMAND --help' describes a command; 'warpwise --version' gives the version.\n",
        stream);
}

static ww_exit run_command(int argc, char **argv)
{
    ww_nearest nearest = ww_nearest_to(argv[0]);
    for (const ww_command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, argv[0]) == 0) {
            static char title[64];
            snprintf(title, sizeof title, "warpwise %s", (*command)->name);
            argv[0] = title;
            return (*command)->run(argc, argv);
        }
        ww_nearest_offer(&nearest, (*command)->name);
    }
    fprintf(
        stderr,
        "warpwise: unknown command '%s'; the nearest is '%s', and 'warpwise --help' lists all\n",
        argv[0], nearest.name);
    return WW_EXIT_USAGE;
}

static ww_exit run(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return WW_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("warpwise " WW_VERSION);
        return WW_EXIT_OK;
    }
    static char help[] = "--help";
    if (argc == 3 && strcmp(argv[2], "-h") == 0) {
        argv[2] = help;
    }
    if (strcmp(argv[1], help) == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        if (argc > 2) {
            return run_command(2, (char *[]){argv[2], help, NULL});
        }
        print_usage(stdout);
        return WW_EXIT_OK;
    }
    return run_command(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    gsl_set_error_handler_off();
    signal(SIGXFSZ, SIG_IGN); // a file-size limit is then a failed write, with a message
    argp_err_exit_status = WW_EXIT_USAGE;
    record_command_line(argc, argv);
    // Checked here, or a fault in the user's constants would show as a fault of each GPU.
    ww_use_constants_file(getenv("WARPWISE_MODEL"));
    ww_constants constants;
    ww_error error;
    const ww_exit status =
        ww_fitted_constants(&constants, &error) ? run(argc, argv) : ww_report_failure(&error);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "warpwise: cannot write the result: %s\n", strerror(errno));
        return WW_EXIT_FAILURE;
    }
    return (int)status;
}
