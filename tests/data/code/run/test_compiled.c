// files/kernels.cu as nvcc builds it: for one architecture of each kind of code, or with
// ARCHS="75 80 86 ..." for those. Values are compared with C's, and counts with hand derivations.
#include "data/code/build/build.h"
#include "tests/data/code/run/running.h"

enum { MOST_SHOWN = 128, THREADS = 64 };

static int architecture;
static char *disassembly;
static ww_build_list builds;
static ww_listing listing;

static char *output_of(const char *const *argv)
{
    ww_process_result result = {0};
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error) && result.status == 0,
            "%s failed: %s", argv[0], result.errors ? result.errors : error.message);
    char *output = strdup(result.output);
    ww_process_result_free(&result);
    return output;
}

static void forget_build(void)
{
    free(disassembly);
    disassembly = NULL;
    ww_build_list_free(&builds);
    ww_listing_free(&listing);
}

static void build(void)
{
    static const char *ptx;
    static const char *cubin;
    static int ptx_architecture;
    need_program("nvcc");
    need_program("nvdisasm");
    ptx = ptx ? ptx : scratch_path("kernels.ptx");
    cubin = cubin ? cubin : scratch_path("kernels.cubin");
    const int wanted = architecture < 80 ? 75 : architecture < 90 ? 80 : 90;
    if (ptx_architecture != wanted) {
        ptx_architecture = wanted;
        free(output_of((const char *const[]){"nvcc", "-ptx", formatted("-arch=compute_%d", wanted),
                                             "-o", ptx, "tests/data/code/run/files/kernels.cu",
                                             NULL}));
    }
    free(output_of((const char *const[]){"ptxas", formatted("-arch=sm_%d", architecture), ptx, "-o",
                                         cubin, NULL}));
    disassembly = output_of((const char *const[]){"nvdisasm", "--print-code", cubin, NULL});
    ww_bytes bytes;
    ww_error error;
    require(ww_bytes_read(cubin, &bytes, &error) &&
                ww_parse_cubin(bytes.data, bytes.size, &builds, &error),
            "%s", error.message);
    free(bytes.data);
}

static ww_run_request launch(const char *kernel, const char *grid, const char *block,
                             const char *arguments)
{
    ww_run_request request = request_of(&listing, grid, block, arguments);
    if (!disassembly) {
        build();
    }
    const char *start = strstr(disassembly, formatted("\n.text.%s:", kernel));
    require(start, "no kernel %s", kernel);
    const char *end = strstr(start, "\n//-----");
    char *text = strndup(start, end ? (size_t)(end - start) : SIZE_MAX);
    ww_error error;
    ww_listing_free(&listing);
    require(ww_listing_parse(text, &listing, &error), "%s", error.message);
    free(text);
    for (const ww_build *own = builds.builds; own < builds.builds + builds.count; own++) {
        if (strcmp(own->entry, kernel) == 0) {
            request.banks[2] = (ww_constant_bank){own->jump_tables.data, own->jump_tables.size};
            request.banks[3] = (ww_constant_bank){own->constants.data, own->constants.size};
        }
    }
    return request;
}

typedef struct shown {
    int count[THREADS];
    uint64_t values[THREADS][MOST_SHOWN];
} shown;

static bool take_shown(const ww_trace_step *step, void *context)
{
    shown *seen = context;
    if (strncmp(listing.instructions[step->instruction].opcode, "STG.E.U8", 8) != 0) {
        return true;
    }
    for (int lane = 0; lane < WW_LANES; lane++) {
        const int thread = step->warp * WW_LANES + lane;
        if (step->on >> lane & 1 && seen->count[thread] < MOST_SHOWN) {
            seen->values[thread][seen->count[thread]++] = step->addresses[lane];
        }
    }
    return true;
}

static const shown *shown_by(ww_run_request request, long long block)
{
    static shown seen;
    ww_error error;
    memset(&seen, 0, sizeof seen);
    require(ww_trace_block(&request, block, take_shown, &seen, &error), "%s", error.message);
    return &seen;
}

static void check_expressions(const uint64_t *got, const uint32_t words[3], const uint64_t pairs[2])
{
    const uint32_t a = words[0];
    const uint32_t b = words[1];
    const uint32_t c = words[2];
    const uint64_t x = pairs[0];
    const uint64_t y = pairs[1];
#define EXPRESSION(text)                                                                           \
    require(*got++ == (uint64_t)(text),                                                            \
            "sm_%d: %s is %#lx and not %#lx, of %#x %#x %#x %#lx %#lx", architecture, #text,       \
            got[-1], (uint64_t)(text), a, b, c, x, y);
#define INTRINSIC(cuda, c) EXPRESSION(c)
#include "tests/data/code/run/files/expressions.def"
}

// Of any size, and often at an edge of the range.
static uint64_t drawn(unsigned short seed[3])
{
    static const uint64_t edges[] = {0, 1, UINT64_MAX, INT32_MAX, UINT32_MAX, INT64_MAX, 32};
    const uint64_t any = (uint64_t)jrand48(seed) << 32 ^ (uint32_t)jrand48(seed);
    const long kind = nrand48(seed) % 4;
    return kind == 0 ? edges[any % WW_LENGTH(edges)] : kind == 1 ? any >> any % 64 : any;
}

static void arithmetic_is_that_of_c(void **state)
{
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < 4; round++) {
        uint32_t words[THREADS][3];
        uint64_t pairs[THREADS][2];
        for (int i = 0; i < THREADS * 6; i++) {
            words[i / 6][i % 3] = (uint32_t)drawn(seed);
            pairs[i / 6][i % 2] = drawn(seed);
        }
        const char *first = write_words("words", words, sizeof words);
        const char *second = write_words("pairs", pairs, sizeof pairs);
        const shown *seen = shown_by(
            launch("by_thread", "1", "64", formatted("file:%s,file:%s", first, second)), 0);
        for (int t = 0; t < THREADS; t++) {
            check_expressions(seen->values[t], words[t], pairs[t]);
        }
        for (int t = 0; t < 4; t++) {
            seen = shown_by(launch("by_warp", "1", "32",
                                   formatted("u32:%u,u32:%u,u32:%u,u64:%lu,u64:%lu", words[t][0],
                                             words[t][1], words[t][2], pairs[t][0], pairs[t][1])),
                            0);
            check_expressions(seen->values[t], words[t], pairs[t]);
        }
    }
}

static void values_pass_between_threads_and_through_every_memory(void **state)
{
    const uint32_t words[8] = {70, 71, 72, 73, 74, 75, 76, 77};
    const char *path = write_words("eight", words, sizeof words);
    const shown *seen = shown_by(launch("across", "2x5", "64", formatted("file:%s", path)), 7);
    for (uint64_t t = 0; t < THREADS; t++) {
        const uint64_t first = t / 32 * 32;
        const uint64_t place = t % 8;
        const uint64_t expected[] = {3 * (first + 5),
                                     place < 2 ? t : t - 2,
                                     t % 32 > 28 ? t : t + 3,
                                     t ^ 9,
                                     t < 32 ? 0x49249249 : 0x92492492,
                                     t < 32 ? 3 : 0,
                                     UINT64_C(0xf) << t % 32 / 4 * 4,
                                     t < 32 ? 496 : 1520,
                                     13,
                                     (63 - t) * (63 - t),
                                     1,
                                     t + 100 * place,
                                     t % 3 == 0   ? place * place
                                     : t % 3 == 1 ? t + 100 * place
                                                  : words[place],
                                     64 + 1000 * 5 + 1000000 * 3};
        assert_int_equal(seen->count[t], WW_LENGTH(expected));
        for (size_t i = 0; i < WW_LENGTH(expected); i++) {
            require(seen->values[t][i] == expected[i], "sm_%d: value %zu of thread %lu is %lu",
                    architecture, i, t, seen->values[t][i]);
        }
    }
}

static void tables_are_read_unless_the_host_fills_them(void **state)
{
    const shown *seen = shown_by(launch("tables", "1", "32", "u32:5"), 0);
    for (int t = 0; t < WW_LANES; t++) {
        assert_int_equal(seen->values[t][0], ((int[]){99, 100, 101, 140})[t % 4]);
        assert_int_equal(seen->count[t], 5 + t % 8 <= 10 ? 2 : 1);
        assert_int_equal(seen->values[t][1], 5 + t % 8 <= 10 ? (5 + t % 8) * 1000 + t : 0);
    }
    assert_contains(notes_of(run_of(launch("host_bound", "1", "32", "buf:128"))),
                    "depends on constant memory");
}

// A warp is two rows of 16. For each tile it loads two half lines of each matrix.
static void a_tiled_product_has_the_counts_derived_by_hand(void **state)
{
    const double n = 4096;
    const double warps = n * n / 32;
    const double tiles = warps * n / 16;
    const ww_run *run =
        run_of(launch("product", "256x256", "16x16", "buf:64M,buf:64M,buf:64M,i32:4096"));
    const double *count = run->profile.count;
    assert_near(count[WW_FP32], 16 * tiles, 1);
    assert_near(count[WW_BARRIERS], 2 * tiles, 1);
    assert_near(count[WW_GLOBAL_LOAD_SECTORS], 8 * tiles, 1);
    assert_near(count[WW_GLOBAL_STORE_SECTORS], 4 * warps, 1);
    assert_near(count[WW_GLOBAL_TAG_LOOKUPS], 4 * tiles + 2 * warps, 1);
    assert_near(count[WW_SHARED_STORE_WAVEFRONTS], 2 * tiles, 1);
    // 16 single loads, and four of 128 bits that take two wavefronts each.
    assert_near(count[WW_SHARED_LOAD_WAVEFRONTS], (16 + 4 * 2) * tiles, 1);
    assert_near(count[WW_SHARED_BANK_CONFLICTS], 0, 0);
    assert_true(run->instructions_run < 1e-3 * count[WW_INSTRUCTIONS]);
    assert_int_equal(run->note_count, 1);
}

// Row r has r % 4 entries, all in column 8 * (r % 32): each in a sector of its own.
static void a_sparse_product_follows_its_files(void **state)
{
    enum { ROWS = 256 };
    int32_t starts[ROWS + 1] = {0};
    int32_t columns[2 * ROWS];
    for (int row = 0; row < ROWS; row++) {
        starts[row + 1] = starts[row] + row % 4;
        for (int at = starts[row]; at < starts[row + 1]; at++) {
            columns[at] = 8 * (row % 32);
        }
    }
    const char *first = write_words("starts", starts, sizeof starts);
    const char *second = write_words("columns", columns, sizeof columns);
    const ww_run *run = run_of(
        launch("sparse", "4", "64", formatted("file:%s,file:%s,buf:1024,buf:1024", first, second)));
    assert_near(run->guessed_share, 0, 0);
    assert_near(run->profile.count[WW_GLOBAL_LOADS], 8 * (2 + 3 * 2), 0);
    assert_near(run->buffers[2].read_bytes, 4 * starts[ROWS], 0);
    // For each warp: 4 and 5 sectors of starts, three trips over 6 of columns, and 48 of x.
    assert_near(run->profile.count[WW_GLOBAL_LOAD_SECTORS], 8 * (9 + 18 + 48), 0);

    ww_run_request blind = launch("sparse", "4", "64", "buf:1028,buf:2048,buf:1024,buf:1024");
    assert_contains(notes_of(run_of(blind)), "depends on data loaded");
    blind.unknown_trips = 1000;
    run = run_of(blind);
    assert_contains(notes_of(run), "the 1000 trips given");
    assert_near(run->profile.count[WW_GLOBAL_LOADS], 8 * (2 + 1000 * 2), 0);
}

static void the_maths_library_takes_no_slow_path(void **state)
{
    const ww_run *run = run_of(launch("library", "1", "32", "buf:128,buf:128"));
    assert_near(run->guessed_share, 0, 0);
    for (int at = 0; at < listing.count; at++) {
        const ww_instruction *instruction = &listing.instructions[at];
        assert_true(run->counters.of[at][WW_EXECUTIONS] <=
                    !ww_opcode_is(instruction, "CALL STL DMUL"));
    }
}

static void copies_are_counted(void **state)
{
    const double *count = run_of(launch("staged", "10", "32", "buf:512,buf:512"))->profile.count;
    assert_near(count[WW_ASYNC_COPIES], architecture >= 80 ? 10 : 0, 0);
    assert_near(count[WW_GLOBAL_LOAD_SECTORS], 10 * 16, 0);
    assert_near(count[WW_SHARED_WAVEFRONTS], 10 * (4 + 4), 0);
    if (architecture >= 90) {
        count = run_of(launch("in_bulk", "1000", "32", "buf:4096000"))->profile.count;
        assert_near(count[WW_BULK_COPIES], 2000, 1e-6);
        assert_near(count[WW_L2_READ_SECTORS], 1000 * 4096 / 32.0, 1);
        assert_near(count[WW_L2_WRITE_SECTORS], 1000 * 1024 / 32.0, 1);
        assert_near(count[WW_GLOBAL_LOAD_SECTORS], 0, 0);
    }
}

static void extrapolated_loops_count_as_those_run_in_full(void **state)
{
    static const int shapes[] = {0, 1, 2, 3, 4, 7, 100};
    for (size_t i = 0; i < WW_LENGTH(shapes); i++) {
        const int trips = shapes[i] == 0 ? 100000 : 3001;
        ww_run_request request =
            launch("loops", "1", "32", formatted("buf:1M,i32:%d,u64:%d", shapes[i], trips));
        const ww_run *quick = run_of(request);
        request.is_exhaustive = true;
        const ww_run *full = run_of(request);
        for (ww_counter kind = WW_EXECUTIONS; kind <= WW_SECTORS; kind++) {
            const double got = ww_counters_sum(&quick->counters, kind);
            const double truth = ww_counters_sum(&full->counters, kind);
            // What comes round slowly and steers no branch is averaged over too few trips.
            require(fabs(got - truth) <= (kind >= WW_LINES        ? 0.1
                                          : kind == WW_THREADS_ON ? 0.001
                                                                  : 0) *
                                             truth,
                    "sm_%d: counter %d of shape %d is %g and not %g", architecture, kind, shapes[i],
                    got, truth);
        }
        assert_int_equal(quick->note_count, 1);
        assert_true(shapes[i] != 0 || quick->instructions_run < full->instructions_run / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_c),
        cmocka_unit_test(values_pass_between_threads_and_through_every_memory),
        cmocka_unit_test(tables_are_read_unless_the_host_fills_them),
        cmocka_unit_test(a_tiled_product_has_the_counts_derived_by_hand),
        cmocka_unit_test(a_sparse_product_follows_its_files),
        cmocka_unit_test(the_maths_library_takes_no_slow_path),
        cmocka_unit_test(copies_are_counted),
        cmocka_unit_test(extrapolated_loops_count_as_those_run_in_full)};
    const char *chosen = getenv("ARCHS");
    char *rest = (char *)(chosen ? chosen : "75 90 120");
    int failures = 0;
    while ((architecture = (int)strtol(rest, &rest, 10)) > 0) {
        failures += cmocka_run_group_tests(tests, NULL, NULL);
        forget_build();
    }
    return failures;
}
