#include <stdlib.h>
#include <string.h>

#include "data/io/files.h"
#include "data/io/output.h"
#include "data/profiles/profile_gaps.h"
#include "data/profiles/profile_writer.h"
#include "explore/cli/command.h"
#include "explore/cli/options.h"
#include "explore/space/launches.h"

enum { HOW = 0x100, JSON };

typedef struct request {
    ww_question question;
    const char *path;
    const char *output_path;
    bool how;
    bool json;
} request;

static const struct argp_option options[] = {
    {"output", 'o', "FILE", 0, "Write to this file, not to standard output", 0},
    {"how", HOW, NULL, 0,
     "Print the ncu command that collects all that the model uses; with --gpu, only what that chip "
     "has",
     0},
    {"json", JSON, NULL, 0, "Print JSON in place of the INI profile or the command", 0},
    {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &asked->question;
        return 0;
    case 'o':
        asked->output_path = text;
        return 0;
    case HOW:
        asked->how = true;
        return 0;
    case JSON:
        asked->json = true;
        return 0;
    case ARGP_KEY_ARG:
        if (asked->path) {
            argp_error(state, "give one profile; name the file to write with -o");
        }
        asked->path = text;
        return 0;
    case ARGP_KEY_END:
        if (asked->how ? asked->path || asked->output_path
                       : !asked->path && asked->question.source.paths.count == 0) {
            argp_error(state, "give a profile, or --source with --args, or --how by itself");
        }
        if (asked->path && asked->question.space.setting_count > 0) {
            argp_error(state,
                       "a profile has its own launch, so --gpu, --grid, --block, --regs and "
                       "--smem go only with --source alone; 'warpwise predict' takes what-ifs");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "PROFILE\n--source FILE --grid N --block N --args LIST\n--how",
    .children = (const struct argp_child[]){{.argp = &ww_launch_question_argp}, {0}},
    .doc = "Turn any profile into the editable INI form, which gives the same predictions. PROFILE "
           "is an .ncu-rep report, any of ncu's CSV or text output, or - for standard input.\v"
           "Examples:\n"
           "  warpwise import report.ncu-rep --kernel gemm -o gemm.ini\n"
           "  warpwise import --source scale.cu --grid 4096 --block 256 --args buf:4M,0.5\n"
           "  warpwise import --how"};

static ww_exit print_how(const ww_space *space, bool as_json)
{
    const ww_axis *gpu = ww_space_setting(space, "gpu");
    char *metrics = ww_metrics_to_collect(gpu ? gpu->gpus : NULL);
    if (!metrics) {
        return ww_report_failure(&(ww_error){"out of memory"});
    }
    const char *const lines[][2] = {{"--csv", NULL},
                                    {"--page", "raw"},
                                    {"--print-units", "base"},
                                    {"--print-metric-instances", "details"},
                                    {"--log-file", "profile.csv"},
                                    {"--section", "LaunchStats"},
                                    {"--section", "Occupancy"},
                                    {"--metrics", metrics}};
    json_t *words = json_pack("[s]", "ncu");
    for (size_t i = 0; i < WW_LENGTH(lines); i++) {
        for (size_t j = 0; j < 2 && lines[i][j]; j++) {
            json_array_append_new(words, json_string(lines[i][j]));
        }
    }
    free(metrics);
    if (as_json) {
        ww_print_json(json_pack("{soss}", "command", words, "profile", "profile.csv"));
        return WW_EXIT_OK;
    }
    puts("# Each launch is replayed: choose a few with -k NAME, --launch-skip N and --launch-count "
         "N.\n"
         "# Then: warpwise predict profile.csv");
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        bool breaks = strcmp(word, "--log-file") == 0 || strcmp(word, "--metrics") == 0;
        printf("%s%s ", breaks ? "\\\n    " : "", word);
    }
    puts("\\\n    ./your_program");
    json_decref(words);
    return WW_EXIT_OK;
}

typedef struct conversion {
    const request *asked;
    FILE *text;
    json_t *launches; // NULL for INI
} conversion;

static void add_to_json(const ww_profile_entry *entry, void *launch)
{
    if (!json_object_get(launch, entry->section)) {
        json_object_set_new(launch, entry->section, json_object());
    }
    bool is_whole = entry->number == floor(entry->number) && entry->number < 0x1p62;
    json_object_set_new(json_object_get(launch, entry->section), entry->key,
                        entry->text ? ww_json_text(entry->text)
                        : is_whole  ? json_integer((json_int_t)entry->number)
                                    : ww_json_number(entry->number));
}

static bool convert_launch(const ww_prepared_launch *launch, void *context, ww_error *error)
{
    (void)error;
    conversion *out = context;
    ww_profile profile = launch->profile;
    if (out->asked->question.selection.mode == WW_BLIND) {
        ww_profile_blind(&profile);
    }
    if (profile.problem) {
        ww_print_warning(profile.problem, NULL);
    }
    if (out->launches) {
        json_t *object = json_object();
        ww_list_profile(&profile, add_to_json, object);
        json_array_append_new(out->launches, object);
    } else {
        ww_write_profile(&profile, out->text);
    }
    return true;
}

static bool convert(const request *asked, FILE *text, ww_error *error)
{
    const ww_word_list *sources = &asked->question.source.paths;
    for (size_t i = 0; asked->output_path && i <= sources->count; i++) {
        const char *input = i < sources->count ? sources->words[i] : asked->path;
        if (input && ww_is_same_file(input, asked->output_path)) {
            return ww_fail_at(error, input, 0, "-o would overwrite the %s; give another name",
                              input == asked->path ? "profile" : "source");
        }
    }
    conversion out = {asked, text, asked->json ? json_array() : NULL};
    if (!asked->json) {
        fputs("# A kernel profile, from `warpwise import`. Counts are totals over the launch.\n",
              text);
    }
    bool converted =
        ww_visit_launches(asked->path, &asked->question.selection, convert_launch, &out, error);
    if (asked->json) {
        json_dumpf(out.launches, text, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
        fputc('\n', text);
        json_decref(out.launches);
    }
    return converted;
}

static ww_exit run(int argc, char **argv)
{
    static request asked;
    asked.question.source.code.takes_own_cap = true;
    argp_parse(&command_argp, argc, argv, 0, NULL, &asked);
    if (asked.how) {
        return print_how(&asked.question.space, asked.json);
    }
    ww_output output;
    ww_error error;
    bool converted = convert(&asked, ww_output_start(&output), &error);
    converted = ww_output_end(&output, asked.output_path, converted, &error);
    ww_question_free(&asked.question);
    return converted ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_import = {"import", "Turn any profile into the editable INI form", 90,
                                      run};
