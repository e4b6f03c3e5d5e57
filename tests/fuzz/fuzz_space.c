// Each line is an axis, a setting and a constraint in turn; whatever is taken is then evaluated.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "explore/space/space.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The knob `gpu` opens files, and has its own readers and targets.
static bool names_gpu(const char *line)
{
    line += strspn(line, " \t\v\f\r");
    return strncasecmp(line, "gpu", 3) == 0 && line[3] != '.';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static ww_prepared_launch launch = {
        .profile.launch = {.block_threads = 256, .block_shape = {32, 8, 1}}};
    static ww_space space;
    char *text = strndup((const char *)data, size);
    ww_error error;
    for (char *rest = text, *line = NULL; (line = strsep(&rest, "\n"));) {
        if (!names_gpu(line)) {
            ww_space_vary(&space, line, &error);
            ww_space_set(&space, line, &error);
        }
        ww_space_where(&space, line, &error);
    }
    const uint64_t points[] = {0, ww_space_size(&space) / 2, ww_space_size(&space) - 1};
    for (size_t i = 0; i < WW_LENGTH(points); i++) {
        ww_scenario scenario;
        ww_space_point(&space, &launch, points[i], &scenario);
        ww_space_allows(&space, &launch, &scenario, &launch.prepared.baseline);
        for (int axis = 0; axis < space.axis_count; axis++) {
            const ww_knob *knob = space.axes[axis].knob;
            if (!ww_knob_check(knob, ww_knob_get(knob, &scenario), &error)) {
                abort();
            }
        }
    }
    ww_space_free(&space);
    free(text);
    return 0;
}
