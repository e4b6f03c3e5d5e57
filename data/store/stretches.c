#include "data/store/stretches.h"

#include <stdlib.h>

#include "data/store/sql.h"

static int64_t points_before(int64_t shards, int64_t shard_count, int64_t points)
{
    const int64_t longer = points % shard_count;
    return points / shard_count * shards + (shards < longer ? shards : longer);
}

ww_stretch ww_shard_stretch(ww_shard shard, int64_t points)
{
    return (ww_stretch){points_before(shard.number - 1, shard.count, points),
                        points_before(shard.number, shard.count, points)};
}

bool ww_planned_series(ww_store *store, int64_t sweep, int64_t *ids, size_t count, ww_error *error)
{
    sqlite3_stmt *select = ww_store_prepare(
        store, error, "SELECT series FROM series WHERE sweep = %lld AND role = 'points' ORDER BY 1",
        sweep);
    size_t found = 0;
    while (select && found < count && sqlite3_step(select) == SQLITE_ROW) {
        ids[found++] = sqlite3_column_int64(select, 0);
    }
    sqlite3_finalize(select);
    return select && (found == count ||
                      ww_fail_at(error, store->path, 0,
                                 "rows of sweep %lld are missing from the table 'series'; run it "
                                 "into a new file",
                                 (long long)sweep));
}

bool ww_note_factors(ww_store *store, int64_t sweep, const char *knob, json_t *factors,
                     int64_t stride, ww_error *error)
{
    char *list = json_dumps(factors, JSON_COMPACT | JSON_REAL_PRECISION(12));
    const bool ok = ww_sql_run(store, error,
                               "UPDATE sweep_knobs SET factors = %Q, stride = %lld WHERE sweep = "
                               "%lld AND knob = %Q AND varies AND factors IS NULL",
                               list, stride, sweep, knob);
    free(list);
    json_decref(factors);
    return ok;
}

bool ww_note_shard(ww_store *store, int64_t sweep, ww_shard shard, const char *command,
                   ww_error *error)
{
    return ww_sql_run(store, error, "INSERT OR IGNORE INTO shards VALUES (%lld, %d, %d, %Q)", sweep,
                      shard.number, shard.count, command);
}

// Stretches that touch are kept as one, so the end of a stretch is always the start of a gap.
bool ww_first_gap(ww_store *store, int64_t sweep, ww_stretch within, ww_stretch *gap,
                  ww_error *error)
{
    *gap = within;
    return ww_sql_integer(store, &gap->first, error,
                          "SELECT min(end_point, %lld) FROM stretches "
                          "WHERE sweep = %lld AND %lld BETWEEN first_point AND end_point",
                          within.end, sweep, within.first) &&
           ww_sql_integer(store, &gap->end, error,
                          "SELECT min(min(first_point), %lld) FROM stretches "
                          "WHERE sweep = %lld AND first_point > %lld",
                          within.end, sweep, gap->first);
}

bool ww_count_stored(ww_store *store, int64_t sweep, ww_stretch within, int64_t *points,
                     ww_error *error)
{
    *points = 0;
    return ww_sql_integer(store, points, error,
                          "SELECT sum(max(0, min(end_point, %lld) - max(first_point, %lld))) "
                          "FROM stretches WHERE sweep = %lld",
                          within.end, within.first, sweep);
}

json_t *ww_stored_stretches(ww_store *store, const char *digest, ww_error *error)
{
    return ww_store_select(store, error,
                           "SELECT first_point, end_point FROM stretches JOIN sweeps USING (sweep) "
                           "WHERE digest = %Q AND first_point < end_point",
                           digest);
}

ww_stretch ww_stretch_at(const json_t *stretches, size_t place)
{
    const json_t *row = json_array_get(stretches, place);
    return (ww_stretch){ww_integer_at(row, "first_point"), ww_integer_at(row, "end_point")};
}

bool ww_mark_stored(ww_store *store, int64_t sweep, ww_stretch stretch, ww_error *error)
{
    ww_stretch joined = stretch;
    return ww_sql_integer(
               store, &joined.first, error,
               "SELECT first_point FROM stretches WHERE sweep = %lld AND end_point = %lld", sweep,
               stretch.first) &&
           ww_sql_integer(store, &joined.end, error,
                          "DELETE FROM stretches WHERE sweep = %lld AND first_point = %lld "
                          "RETURNING end_point",
                          sweep, stretch.end) &&
           ww_sql_run(store, error, "INSERT OR REPLACE INTO stretches VALUES (%lld, %lld, %lld)",
                      sweep, joined.first, joined.end);
}
