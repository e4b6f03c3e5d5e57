#include "explore/advice/pairing.h"

#include <jansson.h>
#include <stdlib.h>

#include "data/code/build/kernel_names.h"

const char *const ww_match_keys[WW_MATCH_NONE + 1] = {"name", "instance", "function", "left-over",
                                                      "none"};

// The places of the free launches that have this one's key, the first last; NULL without memory.
static json_t *queue_of(json_t *queues, const ww_prepared_launch *launch, ww_match match)
{
    static const ww_likeness likeness[] = {WW_SAME_PARAMETERS, WW_SAME_ARGUMENTS, WW_SAME_FUNCTION,
                                           WW_UNLIKE};
    char *key = ww_kernel_key(launch->profile.kernel, likeness[match]);
    if (key && !json_object_get(queues, key)) {
        json_object_set_new_nocheck(queues, key, json_array());
    }
    json_t *queue = json_object_get(queues, key);
    free(key);
    return queue;
}

// Gives how many pairs it made.
static size_t pair_by(ww_match match, ww_pair *pairs, size_t count, const ww_launch_list *after,
                      bool *is_taken)
{
    json_t *queues = json_object();
    for (size_t i = after->count; i-- > 0;) {
        if (!is_taken[i]) {
            json_array_append_new(queue_of(queues, &after->launches[i], match),
                                  json_integer((json_int_t)i));
        }
    }
    size_t made = 0;
    for (ww_pair *pair = pairs; pair < pairs + count; pair++) {
        json_t *queue = pair->after ? NULL : queue_of(queues, pair->before, match);
        const size_t waiting = json_array_size(queue);
        if (waiting > 0) {
            const json_int_t place = json_integer_value(json_array_get(queue, waiting - 1));
            json_array_remove(queue, waiting - 1);
            is_taken[place] = true;
            *pair = (ww_pair){pair->before, &after->launches[place], match};
            made++;
        }
    }
    json_decref(queues);
    return made;
}

ww_pair *ww_pair_launches(const ww_launch_list *before, const ww_launch_list *after, size_t *count)
{
    ww_pair *pairs = calloc(before->count + after->count + 1, sizeof *pairs);
    bool *is_taken = calloc(after->count + 1, sizeof *is_taken);
    if (!pairs || !is_taken) {
        free(pairs);
        free(is_taken);
        return NULL;
    }
    for (*count = 0; *count < before->count; ++*count) {
        pairs[*count] = (ww_pair){&before->launches[*count], NULL, WW_MATCH_NONE};
    }
    size_t made = 0;
    for (ww_match match = WW_MATCH_NAME; match < WW_MATCH_NONE; match++) {
        // A kernel that was renamed can be told only where it is the one left on each side.
        if (match != WW_MATCH_LEFT_OVER ||
            (made + 1 == before->count && made + 1 == after->count)) {
            made += pair_by(match, pairs, *count, after, is_taken);
        }
    }
    for (size_t i = 0; i < after->count; i++) {
        if (!is_taken[i]) {
            pairs[(*count)++] = (ww_pair){NULL, &after->launches[i], WW_MATCH_NONE};
        }
    }
    free(is_taken);
    return pairs;
}
