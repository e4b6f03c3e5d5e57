#include "explore/cli/gate.h"

#include "explore/cli/command.h"
#include "explore/report/text.h"

enum { REQUIRE = 0x1800, FAILURES_LISTED = 20, KERNEL_COLUMNS = 40 };

static const struct argp_option options[] = {{"require", REQUIRE, "CONDITION", 0,
                                              "Exit with status 3 unless this holds for every "
                                              "launch, as in 'spill_bytes==0' or 'speedup>=0.95'",
                                              0},
                                             {0}};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    ww_gate *gate = state->input;
    ww_error error;
    if (key != REQUIRE) {
        return ARGP_ERR_UNKNOWN;
    }
    if (gate->count == WW_MAX_CONSTRAINTS) {
        argp_error(state, "give at most %d of --require; 'and' joins them", WW_MAX_CONSTRAINTS);
    } else if (!ww_constraint_parse(text, &gate->conditions[gate->count++], &error)) {
        argp_failure(state, WW_EXIT_FAILURE, 0, "%s", error.message);
    }
    return 0;
}

const struct argp ww_gate_argp = {.options = options, .parser = parse_option};

static bool holds(const ww_constraint *condition, const ww_point *point, double reference_us,
                  char why[WW_PHRASE_BYTES])
{
    if (!point || !point->prediction.launchable) {
        ww_append_phrase(why, "it cannot %s", point ? "launch" : "be predicted");
        return false;
    }
    const ww_constraint_subject subject = {point->launch, &point->scenario, &point->prediction,
                                           reference_us};
    ww_constraint_describe(condition, &subject, why, WW_PHRASE_BYTES);
    return (condition->names_speedup && reference_us == 0) ||
           ww_constraint_holds(condition, &subject);
}

void ww_gate_check(ww_gate *gate, const ww_prepared_launch *launch, const ww_point *point,
                   double reference_us, json_t *object)
{
    json_t *unmet = json_array();
    for (const ww_constraint *condition = gate->conditions;
         condition < gate->conditions + gate->count; condition++) {
        char why[WW_PHRASE_BYTES] = "";
        if (holds(condition, point, reference_us, why)) {
            continue;
        }
        json_array_append_new(unmet, ww_json_text(condition->text));
        if (gate->failures++ < FAILURES_LISTED) {
            fprintf(stderr, "warpwise: '%s' does not hold for launch %s (%s)%s%s: %s\n",
                    condition->text, launch->profile.id,
                    ww_kernel_text(launch->profile.kernel, KERNEL_COLUMNS).text,
                    point ? " on " : "", point ? point->scenario.gpu.name : "", why);
        } else if (gate->failures == FAILURES_LISTED + 1) {
            fputs("warpwise: and so on; --json lists all, under \"unmet\"\n", stderr);
        }
    }
    if (gate->count > 0) {
        json_object_set(object, "unmet", unmet);
    }
    json_decref(unmet);
}

void ww_gate_free(ww_gate *gate)
{
    while (gate->count > 0) {
        ww_constraint_free(&gate->conditions[--gate->count]);
    }
}
