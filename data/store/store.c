// Opening the file: whose it is, its version, and waiting for its locks.
#include <endian.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/io/embedded.h"
#include "data/store/columns.h"
#include "data/store/sql.h"
#include "data/store/store.h"

enum {
    APPLICATION_ID = 0x57415250, // "WARP"
    DEFAULT_WAIT_SECONDS = 30,
    RETRY_MS = 10,
    QUIET_RETRIES = 100,
    // Holds a whole transaction of a sweep, so that readers are kept out only while it commits.
    CACHE_KIB = 20480
};

// SQLite's file header, as 32-bit big-endian words.
enum { HEADER_WORDS = 25, USER_VERSION_WORD = 15, APPLICATION_ID_WORD = 17 };

static bool check_identity(const char *path, int64_t application, int64_t version, ww_error *error)
{
    if (application != APPLICATION_ID) {
        return ww_fail_at(error, path, 0,
                          "not a warpwise database, and left untouched; name another file");
    }
    if (version > WW_STORE_VERSION) {
        return ww_fail_at(error, path, 0,
                          "its schema is version %lld and this warpwise knows up to %d, so it is "
                          "left untouched; use a newer warpwise or another file",
                          (long long)version, WW_STORE_VERSION);
    }
    return true;
}

// Reads the header as bytes: SQLite would replay another program's journal just by looking.
static bool check_header(const char *path, bool writes, ww_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (writes && errno == ENOENT && path[0]) ||
               ww_fail_at(error, path, 0, "%s; 'warpwise sweep --db FILE' makes a database",
                          strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return ww_fail_at(error, path, 0, "not a file; name a database file, such as study.db");
    }
    if (status.st_size == 0) {
        return true;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return ww_fail_at(error, path, 0, "%s", strerror(errno));
    }
    uint32_t header[HEADER_WORDS] = {0};
    const bool is_sqlite = fread(header, sizeof header, 1, file) == 1 &&
                           memcmp(header, "SQLite format 3", sizeof "SQLite format 3") == 0;
    fclose(file);
    return check_identity(path, is_sqlite ? be32toh(header[APPLICATION_ID_WORD]) : 0,
                          be32toh(header[USER_VERSION_WORD]), error);
}

// Waits for as long as the lock's holder keeps writing, and wait_seconds more.
static int wait_for_lock(void *context, int retries)
{
    ww_store *store = context;
    struct stat status = {0};
    stat(store->path, &status);
    if (retries == 0 || status.st_mtim.tv_sec != store->last_written.tv_sec ||
        status.st_mtim.tv_nsec != store->last_written.tv_nsec) {
        store->last_written = status.st_mtim;
        store->idle_seconds = 0;
    }
    if (retries == QUIET_RETRIES && store->options.warn && !store->has_warned) {
        ww_error notice;
        ww_error_set(&notice, "%s: waiting for another program that is using it", store->path);
        store->options.warn(notice.message, store->options.warn_context);
        store->has_warned = true;
    }
    store->idle_seconds += 1e-3 * sqlite3_sleep(RETRY_MS);
    return store->idle_seconds < store->options.wait_seconds;
}

// Under the lock, since another writer may have made the tables since the header was read.
static bool check_or_create_schema(ww_store *store, ww_error *error)
{
    int64_t application = 0;
    int64_t version = 0;
    int64_t tables = 0;
    if (!ww_sql_integer(store, &tables, error, "SELECT count(*) FROM sqlite_master") ||
        !ww_sql_integer(store, &application, error, "PRAGMA application_id") ||
        !ww_sql_integer(store, &version, error, "PRAGMA user_version")) {
        return false;
    }
    if (tables > 0) {
        return check_identity(store->path, application, version, error);
    }
    if (!store->options.writes) {
        return ww_fail_at(error, store->path, 0,
                          "it is empty; 'warpwise sweep --db FILE' fills it");
    }
    return ww_sql_run(store, error, "PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                      APPLICATION_ID, WW_STORE_VERSION,
                      ww_embedded_text("data/store/schema.sql")) &&
           ww_update_columns(store, error) && ww_update_views(store, error);
}

static bool connect_to(ww_store *store, const char *name, ww_error *error)
{
    // A reader also asks for write access, to undo what a killed writer left half done. SQLite
    // settles for reading where the file allows no more.
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                      (store->options.writes ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(name, &store->db, flags, NULL) != SQLITE_OK) {
        return ww_store_fail(store, error);
    }
    sqlite3_busy_handler(store->db, wait_for_lock, store);
    // A mistyped "column" must be an error, not a string.
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    if (!store->options.writes) {
        return check_or_create_schema(store, error) && ww_lend_newer_views(store, error) &&
               ww_sql_run(store, error, "PRAGMA query_only = ON");
    }
    // The page size counts only for a new file. Rows are wide, and larger pages waste less.
    return ww_sql_run(
               store, error,
               "PRAGMA page_size = 16384; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -%d",
               CACHE_KIB) &&
           ww_sql_begin(store, error) &&
           ww_sql_end(store, check_or_create_schema(store, error), error);
}

static ww_store *open_named(const char *path, const char *name, const ww_store_options *options,
                            ww_error *error)
{
    ww_store *store = calloc(1, sizeof *store);
    if (!store || !(store->path = strdup(path))) {
        free(store);
        ww_error_set(error, "out of memory");
        return NULL;
    }
    if (options) {
        store->options = *options;
    }
    if (store->options.wait_seconds <= 0) {
        store->options.wait_seconds = DEFAULT_WAIT_SECONDS;
    }
    if (!connect_to(store, name, error)) {
        ww_store_close(store);
        return NULL;
    }
    return store;
}

ww_store *ww_store_open(const char *path, const ww_store_options *options, ww_error *error)
{
    if (!check_header(path, options && options->writes, error)) {
        return NULL;
    }
    // "./" keeps names such as ":memory:" and "file:x" plain file names.
    char name[PATH_MAX + 2];
    snprintf(name, sizeof name, "%s%s", path[0] == '/' ? "" : "./", path);
    return open_named(path, name, options, error);
}

ww_store *ww_store_open_scratch(ww_error *error)
{
    return open_named("memory", ":memory:", &(ww_store_options){.writes = true}, error);
}

void ww_store_close(ww_store *store)
{
    if (store) {
        for (size_t i = 0; i < WW_LENGTH(store->inserts); i++) {
            sqlite3_finalize(store->inserts[i]);
        }
        sqlite3_close_v2(store->db);
        free(store->path);
        free(store);
    }
}
