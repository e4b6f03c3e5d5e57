#include "data/store/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "data/profiles/profile_writer.h"
#include "data/store/sql.h"
#include "data/store/store.h"

json_t *ww_profile_text(const ww_profile *profile)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    if (stream) {
        ww_write_profile(profile, stream);
        fclose(stream);
    }
    json_t *string = ww_sql_text(text);
    free(text);
    return string;
}

json_t *ww_list_text(const int *numbers, int count)
{
    sqlite3_str *list = sqlite3_str_new(NULL);
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendf(list, "%s%d", i ? "," : "", numbers[i]);
    }
    char *text = sqlite3_str_finish(list);
    json_t *string = json_string(text ? text : "");
    sqlite3_free(text);
    return string;
}

static json_t *rung_json(const ww_spill_rung *rung)
{
    return json_pack("{sisisososososb}", "regs", rung->regs_cap, "regs_used", rung->regs_used,
                     "load_share", ww_sql_real(rung->load_share), "store_share",
                     ww_sql_real(rung->store_share), "other_share", ww_sql_real(rung->other_share),
                     "spill_bytes_per_thread", ww_sql_real(rung->bytes_per_thread), "is_estimate",
                     (int)rung->is_estimate);
}

static json_t *whole_or_null(int value)
{
    return value == WW_UNSET ? json_null() : json_integer(value);
}

static json_t *ladder_json(const ww_spill_ladder *ladder)
{
    json_t *caps = json_array();
    for (int i = 0; i < ladder->rung_count; i++) {
        json_array_append_new(caps, rung_json(&ladder->rungs[i]));
    }
    return json_pack("{sisososisisiso}", "architecture", ladder->architecture, "block",
                     whole_or_null(ladder->block_threads), "block_x",
                     whole_or_null(ladder->block_width), "smem_added_bytes",
                     ladder->smem_added_bytes, "regs_as_written", ladder->regs_as_written,
                     "regs_needed", ladder->regs_needed, "caps", caps);
}

json_t *ww_builds_text(const ww_spill_ladder *ladder)
{
    json_t *ladders = json_array();
    for (; ladder; ladder = ladder->next) {
        json_array_append_new(ladders, ladder_json(ladder));
    }
    char *text = json_array_size(ladders) ? json_dumps(ladders, JSON_REAL_PRECISION(12)) : NULL;
    json_t *string = ww_sql_text(text);
    free(text);
    json_decref(ladders);
    return string;
}
