// The JSON of the figure that a test drew last.
#ifndef WW_TESTS_PLOTS_LAST_FIGURE_H
#define WW_TESTS_PLOTS_LAST_FIGURE_H

#include "tests/plots/drawing.h"

static json_t *figure;

static inline int release_figure(void **state)
{
    json_decref(figure);
    return 0;
}

#define plot(...)                                                                                  \
    do {                                                                                           \
        need_program("gnuplot");                                                                   \
        json_t *drawn = warpwise_json("plot", __VA_ARGS__, "--json");                              \
        json_decref(figure);                                                                       \
        figure = drawn;                                                                            \
    } while (0)

static inline const json_t *row(size_t index)
{
    return json_array_get(json_object_get(figure, "rows"), index);
}

static inline const char *said(const char *key)
{
    return json_string_value(json_object_get(figure, key));
}

#endif
