// Finds the stored points that ask the question which a measurement answers.
#include <string.h>

#include "data/store/sql.h"
#include "data/store/store.h"

static bool is_asked(const ww_knob *knob)
{
    return knob->group == WW_KNOBS_LAUNCH || knob->group == WW_KNOBS_HARDWARE;
}

// The table has a column for each knob that a question can set, with -1 where it is as profiled.
static bool list_questions(ww_store *store, const ww_measured_point *points, size_t count,
                           ww_error *error)
{
    sqlite3_str *columns = sqlite3_str_new(NULL);
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        sqlite3_str_appendf(columns, is_asked(knob) ? ", \"%w\" NUMERIC" : "", knob->name);
    }
    bool ok =
        ww_sql_run(store, error,
                   "CREATE TEMP TABLE asked (kernel TEXT, gpu TEXT, measured_us, family, source%z);"
                   "CREATE INDEX temp.asked_launches ON asked (kernel, gpu, block, grid)",
                   sqlite3_str_finish(columns));
    for (const ww_measured_point *point = points; ok && point < points + count; point++) {
        const ww_scenario scenario = {.config = *point->config};
        json_t *row = json_pack("{sososososo}", "kernel", ww_sql_text(point->kernel), "gpu",
                                ww_sql_text(point->gpu), "measured_us",
                                ww_sql_real(point->measurement.time_us), "family",
                                ww_sql_text(point->measurement.family), "source",
                                ww_sql_text(point->measurement.source));
        for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
            if (is_asked(knob)) {
                const double value = ww_or(ww_knob_get(knob, &scenario), -1);
                json_object_set_new(row, knob->name,
                                    knob->choices && value >= 0
                                        ? json_string(knob->choices[(int)value])
                                        : json_real(value));
            }
        }
        ok = ww_sql_insert(store, "asked", row, error);
        json_decref(row);
    }
    return ok;
}

// On question a and result r, whose profiled point is b.
static char *conditions(void)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        const char *name = knob->name;
        if (strcmp(name, "block_x") == 0) {
            sqlite3_str_appendall(sql, " AND (r.block_x IS NULL OR a.block_x IN (-1, r.block_x))");
        } else if (knob->type != WW_KNOB_GPU && strncmp(name, "block_", 6) != 0) {
            sqlite3_str_appendf(sql, " AND (r.\"%w\" IS b.\"%w\" OR (r.sweep, %Q) NOT IN used",
                                name, name, name);
            sqlite3_str_appendf(
                sql, is_asked(knob) ? " OR a.\"%w\" <> -1) AND a.\"%w\" IN (-1, r.\"%w\")" : ")",
                name, name, name);
        }
    }
    return sqlite3_str_finish(sql);
}

// One pass over the points, since a query for each measurement would scan them all again.
bool ww_store_join_measurements(ww_store *store, const ww_measured_point *points, size_t count,
                                int *joined, ww_error *error)
{
    int64_t matches = 0;
    const bool ok =
        ww_sql_begin(store, error) && list_questions(store, points, count, error) &&
        ww_sql_run(
            store, error,
            "CREATE TEMP TABLE used AS SELECT sweep, knob FROM sweep_knobs;"
            "CREATE TEMP TABLE matches AS SELECT p.id, a.measured_us, a.family, a.source "
            "FROM profiled b CROSS JOIN sweeps w USING (sweep) "
            "CROSS JOIN results r ON r.profile = b.profile "
            "CROSS JOIN asked a ON a.kernel = b.kernel AND a.gpu = r.gpu "
            "CROSS JOIN series s ON s.profile = r.profile AND s.role = 'points' "
            "CROSS JOIN points p ON p.id = (s.series << %d) + r.point "
            "WHERE w.kind IN ('sweep', 'explore') AND b.kernel IN (SELECT kernel FROM asked)%z;"
            "INSERT INTO measurements SELECT * FROM matches EXCEPT SELECT * FROM measurements",
            WW_POINT_BITS, conditions()) &&
        ww_sql_integer(store, &matches, error, "SELECT count(*) FROM matches") &&
        ww_sql_run(store, error, "DROP TABLE asked; DROP TABLE used; DROP TABLE matches");
    *joined = (int)matches;
    return ww_sql_end(store, ok, error);
}
