#include <argp.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "explore/cli/command.h"
#include "model/base/numbers.h"

enum { KEY_GPU = 0x100, KEY_JSON };

static const ww_label groups[] = {
    [WW_KNOBS_LAUNCH] = {"launch", "The launch: what a programmer can change today"},
    [WW_KNOBS_HARDWARE] = {"hardware", "Policies that need other hardware"},
    [WW_KNOBS_GPU] = {"gpu", "The GPU"},
    [WW_KNOBS_MODEL] = {"model", "The model's fitted constants"}};

typedef struct request {
    char *part; // of a knob's name or help
    char *gpu;
    bool json;
} request;

static error_t take_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    switch (key) {
    case KEY_GPU:
        asked->gpu = text;
        return 0;
    case KEY_JSON:
        asked->json = true;
        return 0;
    case ARGP_KEY_ARG:
        asked->part = text;
        return state->arg_num == 0 ? 0 : ARGP_ERR_UNKNOWN;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool is_chosen(const request *asked, const ww_knob *knob)
{
    return !asked->part || strcasestr(knob->name, asked->part) ||
           strcasestr(knob->help, asked->part);
}

// Unknown where the value comes from the profile, or from a GPU that was not named.
static double default_of(const request *asked, const ww_knob *knob, const ww_scenario *scenario)
{
    return knob->group == WW_KNOBS_GPU && !asked->gpu ? WW_UNKNOWN : ww_knob_get(knob, scenario);
}

static json_t *knob_json(const ww_knob *knob, double value)
{
    static const char *const types[] = {
        [WW_KNOB_INT] = "integer",  [WW_KNOB_INT64] = "integer", [WW_KNOB_REAL] = "real",
        [WW_KNOB_BOOL] = "boolean", [WW_KNOB_CHOICE] = "choice", [WW_KNOB_GPU] = "gpu"};
    json_t *choices = knob->choices ? json_array() : json_null();
    for (const char *const *choice = knob->choices; choice && *choice; choice++) {
        json_array_append_new(choices, json_string(*choice));
    }
    const bool has_range = !knob->choices && knob->type != WW_KNOB_GPU;
    return json_pack("{ss ss ss ss so so so so ss}", "name", knob->name, "group",
                     groups[knob->group].key, "type", types[knob->type], "unit", knob->unit, "low",
                     ww_json_number(has_range ? knob->low : WW_UNKNOWN), "high",
                     ww_json_number(has_range ? knob->high : WW_UNKNOWN), "choices", choices,
                     "default",
                     knob->choices && ww_known(value) ? json_string(knob->choices[(int)value])
                                                      : ww_json_number(value),
                     "help", knob->help);
}

static void print_knob(const ww_knob *knob, double value)
{
    printf("  %-32s ", knob->name);
    if (knob->choices) {
        for (const char *const *choice = knob->choices; *choice; choice++) {
            printf("%s%s", choice == knob->choices ? "" : ", ", *choice);
        }
    } else if (knob->type == WW_KNOB_GPU) {
        printf("a name or a file");
    } else if (knob->type == WW_KNOB_BOOL) {
        printf("yes or no");
    } else {
        printf("%.8g to %.8g%s%s", knob->low, knob->high, knob->unit[0] ? " " : "", knob->unit);
    }
    if (ww_known(value) && (knob->choices || knob->type == WW_KNOB_BOOL)) {
        printf("; default %s", knob->choices ? knob->choices[(int)value]
                               : value > 0   ? "yes"
                                             : "no");
    } else if (ww_known(value)) {
        printf("; default %.9g", value);
    }
    printf("\n      %s\n", knob->help);
}

// Gives the number of knobs shown. They go into `listed`, or where that is NULL, are printed.
static int show_group(const request *asked, ww_knob_group group, const ww_scenario *scenario,
                      json_t *listed)
{
    int shown = 0;
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        if (knob->group != group || !is_chosen(asked, knob)) {
            continue;
        }
        if (listed) {
            json_array_append_new(listed, knob_json(knob, default_of(asked, knob, scenario)));
        } else {
            printf("%s%s", shown ? "" : groups[group].title, shown ? "" : "\n");
            print_knob(knob, default_of(asked, knob, scenario));
        }
        shown++;
    }
    return shown;
}

static ww_exit run(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"gpu", KEY_GPU, "G", 0, "show that GPU's figures as the defaults", 0},
        {"json", KEY_JSON, NULL, 0, "print one JSON array", 0},
        {0}};
    static const struct argp parser = {
        .options = options,
        .parser = take_option,
        .args_doc = "[TEXT]",
        .doc = "List what --set and --vary can change, or the knobs whose name or help holds TEXT. "
               "A knob with no default keeps the profile's own value.\v"
               "Example:\n  warpwise knobs latency --gpu a100"};
    request asked = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &asked);

    // Without --gpu, any GPU serves to bring in the fitted constants.
    ww_error error;
    ww_scenario scenario;
    ww_config_init(&scenario.config);
    if (!ww_gpu_resolve(asked.gpu ? asked.gpu : "a100", &scenario.gpu, &error)) {
        return ww_report_failure(&error);
    }
    json_t *listed = asked.json ? json_array() : NULL;
    int shown = 0;
    for (ww_knob_group group = 0; group < WW_LENGTH(groups); group++) {
        shown += show_group(&asked, group, &scenario, listed);
    }
    if (shown == 0 && !ww_knob_find(asked.part, &error)) {
        json_decref(listed);
        return ww_report_failure(&error);
    }
    if (listed) {
        ww_print_json(listed);
    }
    return WW_EXIT_OK;
}

const ww_command ww_command_knobs = {"knobs", "List what --set and --vary can change", 140, run};
