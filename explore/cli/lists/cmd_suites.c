#include <argp.h>
#include <stdlib.h>

#include "data/profiles/suites.h"
#include "explore/cli/command.h"

enum { KEY_JSON = 0x100, ABOUT_BYTES = 1024 };

typedef struct request {
    char *suite;
    bool json;
} request;

static error_t take_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    if (key == KEY_JSON) {
        asked->json = true;
    } else if (key == ARGP_KEY_ARG && !asked->suite) {
        asked->suite = text;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static void list_suites(json_t *rows)
{
    ww_suite suite;
    if (!rows) {
        printf("%-14s %7s  %s\n", "Name", "Kernels", "What it is");
    }
    for (int i = 0; ww_suite_at(i, &suite); i++) {
        if (rows) {
            json_array_append_new(rows, json_pack("{ss si ss}", "name", suite.name, "kernels",
                                                  suite.count, "about", suite.about));
        } else {
            printf("%-14s %7d  %s\n", suite.name, suite.count, suite.about);
        }
    }
    if (!rows) {
        puts(
            "\nGive a name wherever a profile is taken. 'warpwise suites NAME' lists its kernels.");
    }
}

// The comment that opens a profile says where it is from.
static void opening_comment(const char *text, const char *between_lines, char *about)
{
    size_t used = 0;
    for (const char *line = text; *line == '#' && used < ABOUT_BYTES;) {
        line += strspn(line, "# ");
        const size_t length = strcspn(line, "\n");
        used += (size_t)snprintf(about + used, ABOUT_BYTES - used, "%s%.*s",
                                 used ? between_lines : "", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

// A profile's file is named after its launch's ID.
static void list_kernels(const ww_suite *suite, json_t *rows)
{
    for (const ww_embedded_file *file = suite->profiles; file < suite->profiles + suite->count;
         file++) {
        const char *id = strrchr(file->path, '/') + 1;
        const int length = (int)strcspn(id, ".");
        char about[ABOUT_BYTES] = "";
        opening_comment(file->text, rows ? " " : "\n    ", about);
        if (rows) {
            json_array_append_new(rows, json_pack("{ss# ss ss}", "launch", id, length, "file",
                                                  file->path, "about", about));
        } else {
            printf("%.*s\n    %s\n", length, id, about);
        }
    }
}

static ww_exit run(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"json", KEY_JSON, NULL, 0, "Print one JSON document", 0}, {0}};
    static const struct argp parser = {
        .options = options,
        .parser = take_option,
        .args_doc = "[NAME]",
        .doc = "List the built-in suites of benchmark kernels, or one suite's kernels with their "
               "sources and inputs. NAME, or suite:NAME, stands wherever a profile is taken, and "
               "--launch chooses among its kernels.\v"
               "Examples:\n  warpwise suites rodinia\n"
               "  warpwise predict rodinia --launch hotspot --gpu h100\n"
               "  warpwise sweep rodinia --db study.db --vary gpu.l2_bytes=0.5x,1x,2x"};
    request asked = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &asked);

    ww_suite suite;
    ww_error error;
    if (asked.suite && !ww_find_suite(asked.suite, &suite, &error)) {
        return ww_report_failure(&error);
    }
    json_t *rows = asked.json ? json_array() : NULL;
    if (asked.suite) {
        list_kernels(&suite, rows);
    } else {
        list_suites(rows);
    }
    if (rows) {
        ww_print_json(rows);
    }
    return WW_EXIT_OK;
}

const ww_command ww_command_suites = {"suites", "List the built-in suites of benchmark kernels",
                                      135, run};
