// Rows as a table for a paper, with the words and units of the figures.
#ifndef WW_PLOTS_LATEX_TABLE_H
#define WW_PLOTS_LATEX_TABLE_H

#include "data/store/sql.h"

// A booktabs tabular, as a string that the caller releases; NULL on failure.
json_t *ww_latex_table(ww_store *store, sqlite3_stmt *rows, ww_error *error);

#endif
