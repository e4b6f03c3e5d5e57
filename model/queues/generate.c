#include "model/queues/generate.h"

#include <stdlib.h>

enum { MAX_KERNELS = 4, MAX_MATRIX_TILES = 1024 };
enum { FORK, BRANCH };
enum { DIAGONAL, PERIMETER, INTERNAL };
enum { POTRF, TRSM, SYRK, GEMM };

const char *const ww_graph_shape_names[] = {"chain", "fork-join", "streams", "wavefront",
                                            "lu",    "cholesky",  NULL};

// After a failure nothing more is added, so the generators need no checks of their own.
typedef struct builder {
    ww_graph *graph;
    ww_graph_size size;
    int *writer; // of each tile of a matrix, last
    ww_error *error;
    bool ok;
} builder;

static int add(builder *b, int kernel, int stream)
{
    b->ok = b->ok &&
            ww_graph_add_task(b->graph, &(ww_task){.kernel = kernel, .stream = stream}, b->error);
    return b->graph->task_count - 1;
}

static void need(builder *b, int task)
{
    b->ok = b->ok && ww_graph_add_need(b->graph, task, b->error);
}

static void chain(builder *b)
{
    for (int i = 0; i < b->size.depth && b->ok; i++) {
        need(b, add(b, 0, WW_UNSET) - 1);
    }
}

static void fork_join(builder *b)
{
    int fork = add(b, FORK, WW_UNSET);
    for (int round = 0; round < b->size.depth && b->ok; round++) {
        for (int i = 0; i < b->size.width; i++) {
            add(b, BRANCH, WW_UNSET);
            need(b, fork);
        }
        int join = add(b, FORK, WW_UNSET);
        for (int branch = fork + 1; branch < join; branch++) {
            need(b, branch);
        }
        fork = join;
    }
}

// One stream is filled before the next, the order in which shared queues hurt most.
static void streams(builder *b)
{
    for (int stream = 0; stream < b->size.width && b->ok; stream++) {
        for (int i = 0; i < b->size.depth; i++) {
            int task = add(b, 0, stream);
            need(b, i > 0 ? task - 1 : WW_UNSET);
        }
    }
}

// A tile needs the tiles above it and to its left. Each anti-diagonal is cut into runs.
static void wavefront(builder *b)
{
    int edge = b->size.tiles, run = b->size.tiles_per_task;
    int earlier_task = 0, earlier_top = 0, earlier_bottom = -1;
    for (int diagonal = 0; diagonal < 2 * edge - 1 && b->ok; diagonal++) {
        int top = ww_max_int(0, diagonal - edge + 1), bottom = ww_min_int(diagonal, edge - 1);
        int first_task = b->graph->task_count;
        for (int row = top; row <= bottom; row += run) {
            add(b, 0, WW_UNSET);
            int from = ww_max_int(row - 1, earlier_top) - earlier_top;
            int to = ww_min_int(ww_min_int(row + run - 1, bottom), earlier_bottom) - earlier_top;
            for (int i = from / run; to >= from && i <= to / run; i++) {
                need(b, earlier_task + i);
            }
        }
        earlier_task = first_task;
        earlier_top = top;
        earlier_bottom = bottom;
    }
}

// The last task added uses a rectangle of tiles, cut off at the matrix's edge.
static void use(builder *b, int row, int rows, int column, int columns, bool writes)
{
    int edge = b->size.tiles;
    for (int i = row; i < ww_min_int(row + rows, edge); i++) {
        for (int j = column; j < ww_min_int(column + columns, edge); j++) {
            int *writer = &b->writer[i * edge + j];
            need(b, *writer - 1);
            *writer = writes ? b->graph->task_count : *writer;
        }
    }
}

static void lu(builder *b)
{
    int edge = b->size.tiles, run = b->size.tiles_per_task;
    for (int k = 0; k < edge && b->ok; k++) {
        add(b, DIAGONAL, WW_UNSET);
        use(b, k, 1, k, 1, true);
        for (int i = k + 1; i < edge; i += run) {
            add(b, PERIMETER, WW_UNSET);
            use(b, k, 1, k, 1, false);
            use(b, k, 1, i, run, true);
            add(b, PERIMETER, WW_UNSET);
            use(b, k, 1, k, 1, false);
            use(b, i, run, k, 1, true);
        }
        for (int i = k + 1; i < edge; i += run) {
            for (int j = k + 1; j < edge; j += run) {
                add(b, INTERNAL, WW_UNSET);
                use(b, k, 1, j, run, false);
                use(b, i, run, k, 1, false);
                use(b, i, run, j, run, true);
            }
        }
    }
}

static void cholesky(builder *b)
{
    int edge = b->size.tiles;
    for (int k = 0; k < edge && b->ok; k++) {
        add(b, POTRF, WW_UNSET);
        use(b, k, 1, k, 1, true);
        for (int i = k + 1; i < edge; i++) {
            add(b, TRSM, WW_UNSET);
            use(b, k, 1, k, 1, false);
            use(b, i, 1, k, 1, true);
        }
        for (int i = k + 1; i < edge; i++) {
            for (int j = k + 1; j <= i; j++) {
                add(b, i == j ? SYRK : GEMM, WW_UNSET);
                use(b, i, 1, k, 1, false);
                use(b, j, 1, k, 1, false);
                use(b, i, 1, j, 1, true);
            }
        }
    }
}

// So that a graph that is too large is refused before it takes any memory.
static double count_tasks(ww_graph_shape shape, const ww_graph_size *size)
{
    if (shape < WW_GRAPH_WAVEFRONT) {
        double each = shape == WW_GRAPH_CHAIN ? 1 : size->width + (shape == WW_GRAPH_FORK_JOIN);
        return each * size->depth + (shape == WW_GRAPH_FORK_JOIN);
    }
    double tasks = 0;
    for (int rest = 0; rest < size->tiles; rest++) {
        if (shape == WW_GRAPH_WAVEFRONT) { // the anti-diagonals of rest + 1 tiles
            tasks +=
                (rest + 1 < size->tiles ? 2 : 1) * ww_divide_up(rest + 1, size->tiles_per_task);
        } else if (shape == WW_GRAPH_LU) {
            tasks += pow(1 + ww_divide_up(rest, size->tiles_per_task), 2);
        } else {
            tasks += (rest + 1.0) * (rest + 2) / 2;
        }
    }
    return tasks;
}

static const struct {
    void (*generate)(builder *b);
    const char *kernels[MAX_KERNELS + 1];
} shapes[WW_GRAPH_SHAPE_COUNT] = {
    [WW_GRAPH_CHAIN] = {chain, {"task"}},
    [WW_GRAPH_FORK_JOIN] = {fork_join, {"fork", "branch"}},
    [WW_GRAPH_STREAMS] = {streams, {"task"}},
    [WW_GRAPH_WAVEFRONT] = {wavefront, {"task"}},
    [WW_GRAPH_LU] = {lu, {"diagonal", "perimeter", "internal"}},
    [WW_GRAPH_CHOLESKY] = {cholesky, {"potrf", "trsm", "syrk", "gemm"}},
};

const char *ww_graph_kernel_name(ww_graph_shape shape, int kernel)
{
    return kernel < MAX_KERNELS ? shapes[shape].kernels[kernel] : NULL;
}

bool ww_generate_graph(ww_graph_shape shape, const ww_graph_size *size, ww_graph *graph,
                       ww_error *error)
{
    builder b = {.graph = graph, .size = *size, .error = error, .ok = true};
    bool is_matrix = shape == WW_GRAPH_LU || shape == WW_GRAPH_CHOLESKY;
    if (is_matrix && size->tiles > MAX_MATRIX_TILES) {
        return ww_fail(error, "%s takes at most %d tiles along an edge, not %d",
                       ww_graph_shape_names[shape], MAX_MATRIX_TILES, size->tiles);
    }
    double tasks = count_tasks(shape, size);
    if (tasks > WW_MAX_TASKS) {
        return ww_fail(error, "the graph would have %.0f tasks, and the limit is %d; give %s",
                       tasks, WW_MAX_TASKS,
                       shape < WW_GRAPH_WAVEFRONT   ? "a smaller depth or width"
                       : shape == WW_GRAPH_CHOLESKY ? "fewer tiles"
                                                    : "fewer tiles, or more for each task");
    }
    if (is_matrix) {
        b.writer = calloc((size_t)size->tiles * (size_t)size->tiles, sizeof *b.writer);
        if (!b.writer) {
            return ww_fail(error, "out of memory");
        }
    }
    shapes[shape].generate(&b);
    free(b.writer);
    return b.ok;
}
