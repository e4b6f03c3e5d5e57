// The report of `validate`, as text and as JSON.
#ifndef WW_EXPLORE_REPORT_VALIDATE_REPORT_H
#define WW_EXPLORE_REPORT_VALIDATE_REPORT_H

#include <jansson.h>

#include "explore/accuracy/validation.h"

// A flat object for each family, and last one for all, whose family is null.
json_t *ww_scores_json(const ww_validation *validation);

// Takes over `joined`.
json_t *ww_validation_json(const ww_validation *validation, json_t *scores, json_t *joined);

void ww_print_validation(const ww_validation *validation, const json_t *scores, double worst_count);

#endif
