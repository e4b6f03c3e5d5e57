#include "explore/search/answer.h"

#include <stdio.h>
#include <stdlib.h>

bool ww_answer_find(const ww_search_problem *problem, size_t top, ww_answer *answer,
                    ww_error *error)
{
    answer->timing_command = NULL;
    if (!ww_search_run(problem, &answer->search, error) ||
        !ww_rank(&answer->search, top, &answer->ranking, error) ||
        !ww_pareto_front(&answer->search, &answer->front, error)) {
        return false;
    }
    ww_shortlist(&answer->search, &answer->ranking, &answer->front, &answer->shortlist);
    return true;
}

void ww_answer_free(ww_answer *answer)
{
    ww_search_free(&answer->search);
}

void ww_answer_point(const ww_answer *answer, size_t candidate, size_t case_index, ww_point *point)
{
    ww_search_point(&answer->search, answer->search.candidates[candidate].configuration, case_index,
                    point);
}

ww_legality ww_answer_legality(const ww_answer *answer, size_t candidate)
{
    ww_legality legality = {WW_LEGAL, ""};
    for (size_t k = 0; k < answer->search.case_count && legality.kind == WW_LEGAL; k++) {
        ww_point point;
        ww_answer_point(answer, candidate, k, &point);
        legality = ww_legality_of(point.launch, &point.scenario);
    }
    return legality;
}

const size_t *ww_answer_best(const ww_answer *answer, ww_group group)
{
    for (size_t i = 0; i < answer->ranking.count; i++) {
        if (answer->search.candidates[answer->ranking.candidates[i]].group == group) {
            return &answer->ranking.candidates[i];
        }
    }
    return NULL;
}

const size_t *ww_answer_advised(const ww_answer *answer)
{
    const ww_search *search = &answer->search;
    const bool has_ties =
        !answer->timing_command && search->case_count == 1 && search->candidates[0].is_allowed;
    for (size_t i = 0; i < answer->ranking.count && answer->ranking.candidates[i] != 0; i++) {
        const size_t *next = &answer->ranking.candidates[i];
        ww_point point;
        ww_answer_point(answer, *next, 0, &point);
        if (search->candidates[*next].group == WW_GROUP_TODAY &&
            !(has_ties && ww_points_tie(&point, &search->baseline))) {
            return next;
        }
    }
    return NULL;
}

double ww_answer_timed_us(const ww_answer *answer, size_t candidate)
{
    for (size_t i = 0; answer->timing_command && i < answer->shortlist.count; i++) {
        if (answer->shortlist.candidates[i] == candidate) {
            return answer->timed_us[i];
        }
    }
    return WW_UNKNOWN;
}

static int by_timed_then_predicted(const void *a, const void *b, void *context)
{
    const ww_answer *answer = context;
    const size_t pair[2] = {*(const size_t *)a, *(const size_t *)b};
    double keys[2][3];
    for (int side = 0; side < 2; side++) {
        keys[side][0] = ww_or(ww_answer_timed_us(answer, pair[side]), INFINITY);
        keys[side][1] = answer->search.candidates[pair[side]].loss;
        keys[side][2] = (double)pair[side];
    }
    int key = 0;
    while (key < 2 && keys[0][key] == keys[1][key]) {
        key++;
    }
    return (keys[0][key] > keys[1][key]) - (keys[0][key] < keys[1][key]);
}

bool ww_answer_measure(ww_answer *answer, const char *command, void (*note)(const char *message),
                       ww_error *error)
{
    const ww_space *space = answer->search.problem.space;
    answer->timing_command = command;
    bool has_time = false;
    ww_error_set(error, "nothing on the shortlist can launch");
    for (size_t i = 0; i < answer->shortlist.count; i++) {
        ww_point point;
        ww_answer_point(answer, answer->shortlist.candidates[i], 0, &point);
        char changes[WW_PHRASE_BYTES];
        const bool differs = ww_format_changes(space->axes, space->axis_count, &point,
                                               &answer->search.baseline, changes);
        char message[WW_PHRASE_BYTES] = "";
        ww_append_phrase(message, "timing %zu of %zu, %s: ", i + 1, answer->shortlist.count,
                         differs ? changes : "the baseline");
        if (ww_time_point(command, &point, &answer->timed_us[i], error)) {
            ww_append_phrase(message, "%.6g us", answer->timed_us[i]);
            has_time = true;
        } else {
            ww_append_phrase(message, "%s", error->message);
            answer->timed_us[i] = WW_UNKNOWN;
        }
        note(message);
        ww_ranking_add(&answer->ranking, answer->shortlist.candidates[i]);
    }
    qsort_r(answer->ranking.candidates, answer->ranking.count, sizeof(size_t),
            by_timed_then_predicted, answer);
    return has_time || ww_fail(error, "--measure timed nothing");
}

double ww_answer_speedup(const ww_answer *answer)
{
    const size_t *best = ww_answer_best(answer, WW_GROUP_TODAY);
    return best ? *ww_search_times_us(&answer->search, 0) /
                      *ww_search_times_us(&answer->search, *best)
                : 1;
}
