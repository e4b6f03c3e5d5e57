// Finds the stored points that ask the question which a measurement answers.
#include <string.h>

#include "data/store/sql.h"
#include "data/store/store.h"

// Appends the conditions on result r, whose profiled point is b.
static void append_conditions(sqlite3_str *sql, const ww_config *config)
{
    const ww_scenario measured = {.config = *config};
    for (size_t i = 0; i < ww_knob_count; i++) {
        const ww_knob *knob = &ww_knobs[i];
        const bool is_config = knob->group == WW_KNOBS_LAUNCH || knob->group == WW_KNOBS_HARDWARE;
        const double value = is_config ? ww_knob_get(knob, &measured) : WW_UNKNOWN;
        if (knob->type == WW_KNOB_GPU || strncmp(knob->name, "block_", 6) == 0) {
            continue;
        }
        if (!ww_known(value)) {
            sqlite3_str_appendf(sql,
                                " AND (r.\"%w\" IS b.\"%w\" OR (r.sweep, %Q) NOT IN "
                                "(SELECT sweep, knob FROM sweep_knobs))",
                                knob->name, knob->name, knob->name);
        } else if (knob->choices) {
            sqlite3_str_appendf(sql, " AND r.\"%w\" = %Q", knob->name, knob->choices[(int)value]);
        } else {
            sqlite3_str_appendf(sql, " AND r.\"%w\" = %!.17g", knob->name, value);
        }
    }
    if (config->block_width != WW_UNSET) {
        sqlite3_str_appendf(sql, " AND (r.block_x IS NULL OR r.block_x = %d)", config->block_width);
    }
}

bool ww_store_join_measurement(ww_store *store, const ww_measured_point *point,
                               const ww_measurement *measurement, int *joined, ww_error *error)
{
    *joined = 0;
    int64_t candidates = 0;
    if (!ww_sql_integer(store, &candidates, error,
                        "SELECT count(*) FROM profiles JOIN sweeps USING (sweep) "
                        "WHERE kernel = %Q AND kind IN ('sweep', 'explore')",
                        point->kernel)) {
        return false;
    }
    if (candidates == 0) {
        return true;
    }
    sqlite3_str *conditions = sqlite3_str_new(NULL);
    append_conditions(conditions, point->config);
    json_t *matches =
        ww_store_select(store, error,
                        "SELECT p.id FROM profiled b JOIN sweeps w USING (sweep) "
                        "CROSS JOIN results r ON r.profile = b.profile "
                        "CROSS JOIN series s ON s.profile = r.profile AND s.role = 'points' "
                        "CROSS JOIN points p ON p.id = (s.series << %d) + r.point "
                        "WHERE w.kind IN ('sweep', 'explore') AND b.kernel = %Q AND r.gpu = %Q%z",
                        WW_POINT_BITS, point->kernel, point->gpu, sqlite3_str_finish(conditions));
    bool ok = matches != NULL;
    for (size_t i = 0; ok && i < json_array_size(matches); i++) {
        const json_int_t id = ww_integer_at(json_array_get(matches, i), "id");
        ok = ww_sql_run(store, error,
                        "INSERT INTO measurements SELECT %lld, %!.17g, %Q, %Q "
                        "EXCEPT SELECT * FROM measurements WHERE id = %lld",
                        id, measurement->time_us, measurement->family, measurement->source, id);
        *joined += ok;
    }
    json_decref(matches);
    return ok;
}
