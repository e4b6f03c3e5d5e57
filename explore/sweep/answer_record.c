#include "explore/sweep/answer_record.h"

#include "explore/sweep/sweep.h"

static bool record_case(const ww_answer *answer, size_t case_index, ww_recorder *recorder,
                        ww_error *error)
{
    ww_point baseline;
    ww_answer_point(answer, 0, case_index, &baseline);
    const ww_stored_launch launch = {baseline.launch->path, &baseline.launch->prepared,
                                     &baseline.launch->gpu, &baseline.scenario,
                                     &baseline.prediction};
    bool ok = ww_record_launch(recorder, &launch, error);
    for (size_t i = 0; ok && i < answer->search.count; i++) {
        const ww_measurement timed = {.time_us = ww_answer_timed_us(answer, i),
                                      .source = answer->timing_command};
        if (answer->search.candidates[i].is_allowed && (i > 0 || ww_known(timed.time_us))) {
            ww_point point;
            ww_answer_point(answer, i, case_index, &point);
            ok = ww_record_point(recorder, &point.scenario, &point.prediction, error) &&
                 (!ww_known(timed.time_us) || ww_record_measurement(recorder, &timed, error));
        }
    }
    return ok;
}

bool ww_answer_record(const ww_answer *answer, ww_store *store, const char *command_line,
                      ww_recorded *recorded, ww_error *error)
{
    ww_space_record description;
    ww_space_record_init(&description, answer->search.problem.space);
    description.info.kind = "explore";
    description.info.command = command_line;
    ww_recorder *recorder = ww_recorder_start(store, &description.info, error);
    bool ok = recorder;
    for (size_t k = 0; ok && k < answer->search.case_count; k++) {
        ok = record_case(answer, k, recorder, error);
    }
    if (ok) {
        ok = ww_recorder_finish(recorder, recorded, error);
    } else {
        ww_recorder_abandon(recorder);
    }
    ww_space_record_free(&description);
    return ok;
}
