// Prints a statement's rows as they come, so that memory does not grow with them.
#ifndef WW_EXPLORE_REPORT_QUERY_OUTPUT_H
#define WW_EXPLORE_REPORT_QUERY_OUTPUT_H

#include <sqlite3.h>

// Each gives SQLite's last status, which is SQLITE_DONE when all went well.
int ww_print_rows_as_table(sqlite3_stmt *rows);
int ww_print_rows_as_csv(sqlite3_stmt *rows);
int ww_print_rows_as_json(sqlite3_stmt *rows);

#endif
