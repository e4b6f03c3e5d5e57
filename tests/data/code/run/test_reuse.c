// Reuse found from a few blocks, against an exact LRU cache that sees every access of the launch,
// and against cases derived by hand. The kernels are made up: each is a list of accesses in a loop.
#include <stdio.h>

#include "data/code/run/reuse.h"
#include "data/profiles/profile_writer.h"
#include "model/demands/caches.h"
#include "model/question/knobs.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

// What a kernel leaves out is 0.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum { LANES = 32, MOST_SITES = 16, BUFFERS = 3, KIB = 1024, MIB = KIB * KIB, RUN_TRIPS = 3 };

// A word's index is a sum of these, each times its coefficient.
typedef struct site {
    ww_touch_kind kind;
    int buffer;
    long long base, lane, warp, trip, block[3];
    int loop; // loops follow one another; -1 for an access after them
} site;

typedef struct kernel {
    long long grid[3];
    int warps;
    int trips;
    long long loops;
    long long buffer_words[BUFFERS];
    long long site_count;
    site sites[MOST_SITES];
    long long row_blocks; // where not 0, a grid of one axis is folded into rows of this many
    long long rows;       // and those into planes of this many
    bool runs_every_trip;
    bool overlaps_loads; // the warp waits only after a trip's last load
    int blocks_run;
} kernel;

static long long blocks_of(const kernel *k)
{
    return k->grid[0] * k->grid[1] * k->grid[2];
}

static long long word_of(const kernel *k, const site *s, long long block, int warp, int trip,
                         int lane)
{
    const long long width = k->row_blocks ? k->row_blocks : k->grid[0];
    const long long height = k->rows ? k->rows : k->row_blocks ? blocks_of(k) : k->grid[1];
    return s->base + s->lane * lane + s->warp * warp + s->trip * trip +
           s->block[0] * (block % width) + s->block[1] * (block / width % height) +
           s->block[2] * (block / width / height);
}

static void add_trip(const kernel *k, long long block, int warp, int loop, int trip,
                     ww_stream *stream)
{
    for (const site *s = k->sites; s < k->sites + k->site_count; s++) {
        uint64_t addresses[LANES];
        for (int lane = 0; lane < LANES && s->loop == loop; lane++) {
            const uint64_t buffer = s->kind < WW_TOUCH_LOCAL_LOAD ? s->buffer + 1 : 0;
            addresses[lane] =
                (buffer << WW_REGION_SHIFT) + 4 * word_of(k, s, block, warp, trip, lane);
        }
        if (s->loop == loop) {
            ww_stream_add(stream, warp, 2 * (int)(s - k->sites), s->kind, addresses, ~0U, 4);
        }
    }
}

// As the executor does: a loop's first trips, a jump, and its last trip.
static bool run_block(long long block, ww_stream *stream, void *context)
{
    kernel *k = context;
    require(block >= 0 && block < blocks_of(k), "there is no block %lld", block);
    k->blocks_run++;
    for (int warp = 0; warp < k->warps; warp++) {
        for (int loop = 0; loop < k->loops; loop++) {
            size_t before = 0;
            size_t last = 0;
            for (int trip = 0; trip < k->trips; trip++) {
                if (trip == RUN_TRIPS && trip < k->trips - 1 && !k->runs_every_trip) {
                    ww_stream_repeat(stream, warp, before, last, k->trips - 1 - trip);
                    trip = k->trips - 1;
                }
                before = last;
                last = ww_stream_mark(stream, warp);
                add_trip(k, block, warp, loop, trip, stream);
            }
        }
        add_trip(k, block, warp, -1, 0, stream);
    }
    return true;
}

// Lanes come in the order of their addresses.
static int sectors_of(const kernel *k, const site *s, long long block, int warp, int trip,
                      long long sectors[LANES])
{
    int count = 0;
    for (int lane = 0; lane < LANES; lane++) {
        const long long sector = word_of(k, s, block, warp, trip, lane) / 8;
        if (count == 0 || sectors[count - 1] != sector) {
            sectors[count++] = sector;
        }
    }
    return count;
}

static ww_profile profile_of(kernel *k, const ww_gpu *gpu)
{
    static ww_arguments arguments = {.count = BUFFERS};
    for (int i = 0; i < BUFFERS; i++) {
        arguments.list[i] =
            (ww_argument){.is_buffer = true, .buffer_bytes = 4 * k->buffer_words[i]};
    }
    ww_profile profile =
        bare_kernel(LANES * k->warps, blocks_of(k), 32, 3.0 * (double)k->site_count * k->trips);
    double *count = profile.count;
    const ww_count summed[] = {WW_GLOBAL_LOADS,       WW_GLOBAL_LOAD_SECTORS,
                               WW_GLOBAL_STORES,      WW_GLOBAL_STORE_SECTORS,
                               WW_LOCAL_LOAD_SECTORS, WW_GLOBAL_TAG_LOOKUPS};
    for (size_t i = 0; i < WW_LENGTH(summed); i++) {
        count[summed[i]] = 0;
    }
    for (const site *s = k->sites; s < k->sites + k->site_count; s++) {
        long long sectors[LANES];
        const double requests = (double)blocks_of(k) * k->warps * (s->loop < 0 ? 1 : k->trips);
        const double each = sectors_of(k, s, 0, 0, 0, sectors);
        if (s->kind < WW_TOUCH_LOCAL_LOAD) {
            const bool stores = s->kind == WW_TOUCH_STORE;
            count[stores ? WW_GLOBAL_STORES : WW_GLOBAL_LOADS] += requests;
            count[stores ? WW_GLOBAL_STORE_SECTORS : WW_GLOBAL_LOAD_SECTORS] += requests * each;
            count[WW_GLOBAL_TAG_LOOKUPS] += requests * (s->lane >= LANES ? LANES : 1);
        }
        count[WW_LOCAL_LOAD_SECTORS] += s->kind == WW_TOUCH_LOCAL_LOAD ? 4 * requests : 0;
    }
    ww_instruction *instructions = calloc(MOST_SITES, 2 * sizeof *instructions);
    require(instructions, "out of memory");
    const ww_listing listing = {2 * MOST_SITES, instructions};
    for (int i = 0; i < listing.count; i++) {
        const char *between = k->overlaps_loads ? "NOP" : "FADD R1, R0, R1";
        ww_instruction_decode(i % 2 ? between : "LDG.E R0, [R2.64]", &instructions[i]);
    }
    const ww_reuse_request request = {
        {k->grid[0], k->grid[1], k->grid[2]}, &listing, &arguments, run_block, k};
    ww_error error;
    require(ww_measure_reuse(&request, gpu, &profile, &error), "%s", error.message);
    free(instructions);
    return profile;
}

// Fully associative, over entries of `span` sectors that are filled one by one.
typedef struct lru_entry {
    int newer, older;
    unsigned sectors;
} lru_entry;

typedef struct lru {
    lru_entry *entries; // one for each that the buffers have; the first is the list's head
    long long first_of[BUFFERS];
    int span, held, room;
    double loads, misses;
} lru;

static void unlink_entry(lru *cache, int at)
{
    const lru_entry *entry = &cache->entries[at];
    cache->entries[entry->newer].older = entry->older;
    cache->entries[entry->older].newer = entry->newer;
    cache->held--;
}

static void touch(lru *cache, const site *s, long long sector)
{
    lru_entry *entries = cache->entries;
    const int at = (int)(cache->first_of[s->buffer] + sector / cache->span);
    const unsigned bit = 1U << sector % cache->span;
    cache->loads += s->kind == WW_TOUCH_LOAD;
    cache->misses += s->kind == WW_TOUCH_LOAD && !(entries[at].sectors & bit);
    if (entries[at].sectors) {
        unlink_entry(cache, at);
    }
    entries[at] = (lru_entry){0, entries[0].older, entries[at].sectors | bit};
    entries[entries[0].older].newer = at;
    entries[0].older = at;
    if (++cache->held > cache->room) {
        entries[entries[0].newer].sectors = 0;
        unlink_entry(cache, entries[0].newer);
    }
}

// Takes `together` warps at a time, in turn at each access, from blocks that are `pitch` apart.
static lru simulate(const kernel *k, int span, double bytes, int together, long long pitch)
{
    lru cache = {.span = span, .room = (int)(bytes / 32 / span)};
    long long all = 1;
    for (int i = 0; i < BUFFERS; i++) {
        cache.first_of[i] = all;
        all += k->buffer_words[i] / 8 / span + 1;
    }
    cache.entries = calloc((size_t)all, sizeof *cache.entries);
    require(cache.entries, "out of memory");
    const long long warps = blocks_of(k) / pitch * k->warps;
    for (long long first = 0; first < warps; first += together) {
        for (int step = 0; step <= k->loops * k->trips; step++) {
            const int loop = step < k->loops * k->trips ? step / k->trips : -1;
            for (const site *s = k->sites; s < k->sites + k->site_count; s++) {
                for (long long w = first; s->loop == loop && w < first + together && w < warps;
                     w++) {
                    long long sectors[LANES];
                    const int count = sectors_of(k, s, w / k->warps * pitch, (int)(w % k->warps),
                                                 step % k->trips, sectors);
                    for (int i = 0; i < count; i++) {
                        touch(&cache, s, sectors[i]);
                    }
                }
            }
        }
    }
    free(cache.entries);
    cache.entries = NULL;
    return cache;
}

// y = A x, with a row for each thread.
static kernel matrix_vector(long long rows, int columns)
{
    return (kernel){{rows / 256, 1, 1},
                    8,
                    columns,
                    1,
                    {rows * columns, columns, rows},
                    3,
                    {{WW_TOUCH_LOAD, 0, 0, columns, 32LL * columns, 1, {256LL * columns}},
                     {WW_TOUCH_LOAD, 1, .trip = 1},
                     {WW_TOUCH_STORE, 2, 0, 1, 32, 0, {256}, -1}}};
}

// C = A B, with an element for each thread of a block of 32 by 8.
static kernel product(long long n)
{
    return (kernel){{n / 32, n / 8, 1},
                    8,
                    (int)n,
                    1,
                    {n * n, n * n, n * n},
                    3,
                    {{WW_TOUCH_LOAD, 0, 0, 0, n, 1, {0, 8 * n}},
                     {WW_TOUCH_LOAD, 1, 0, 1, 0, n, {32}},
                     {WW_TOUCH_STORE, 2, 0, 1, n, 0, {32, 8 * n}, -1}}};
}

// Two passes over a row for each warp, as in a softmax.
static kernel two_passes(long long rows, int columns)
{
    return (kernel){{rows / 4, 1, 1},
                    4,
                    columns / 32,
                    2,
                    {rows * columns, rows * columns},
                    3,
                    {{WW_TOUCH_LOAD, 0, 0, 1, columns, 32, {4LL * columns}, 0},
                     {WW_TOUCH_LOAD, 0, 0, 1, columns, 32, {4LL * columns}, 1},
                     {WW_TOUCH_STORE, 1, 0, 1, columns, 32, {4LL * columns}, 1}}};
}

// A star of radius 2 along y and z, for blocks of 32 by 4. Each thread takes `depth` planes.
static kernel stencil(long long n, long long planes, int depth)
{
    const long long plane = n * (n + 4);
    const long long words = plane * (planes + 4);
    kernel k = {{n / 32, n / 4, planes / depth}, 4, depth, 1, {words, words}};
    const site centre = {
        WW_TOUCH_LOAD, 0, 2 * plane + 2 * n, 1, n, plane, {32, 4 * n, depth * plane}};
    const long long offsets[] = {0, -2 * n, -n, n, 2 * n, -2 * plane, -plane, plane, 2 * plane};
    for (size_t i = 0; i < WW_LENGTH(offsets); i++) {
        k.sites[k.site_count] = centre;
        k.sites[k.site_count++].base += offsets[i];
    }
    k.sites[k.site_count] = centre;
    k.sites[k.site_count].buffer = 1;
    k.sites[k.site_count++].kind = WW_TOUCH_STORE;
    return k;
}

static ww_gpu small_gpu(double l2_bytes)
{
    ww_gpu gpu = gpu_named("v100");
    gpu.sm_count = 4;
    gpu.l2_bytes = l2_bytes;
    return gpu;
}

static ww_misses misses_of(const kernel *k, const ww_profile *profile, const ww_gpu *gpu,
                           double sm_warps, double l1_bytes)
{
    const ww_residency residency = {k->warps, k->warps, sm_warps, (double)blocks_of(k) * k->warps,
                                    l1_bytes};
    return ww_misses_of(&profile->reuse, gpu, &residency);
}

// The model's edge is soft, so it must lie between exact caches that are larger and smaller.
static void require_between(double found, double with_more, double with_less, const char *what,
                            size_t which, double bytes, int warps)
{
    require(found >= 0.85 * with_more && found <= 1.15 * with_less,
            "%s of kernel %zu, with %g bytes and %d warps: %g is not between %g and %g", what,
            which, bytes, warps, found, with_more, with_less);
}

static void l1_misses_are_those_of_an_lru_cache(void **state)
{
    kernel kernels[] = {matrix_vector(2048, 64), two_passes(128, 1024), stencil(64, 32, 16)};
    ww_gpu gpu = small_gpu(MIB);
    for (size_t i = 0; i < WW_LENGTH(kernels); i++) {
        const long long pitch = kernels[i].grid[1] > 1 ? 5 : 1; // so that no two are neighbours
        const ww_profile profile = profile_of(&kernels[i], &gpu);
        for (int warps = 1; warps <= 64; warps *= 4) {
            for (int bytes = 8 * KIB; bytes <= 512 * KIB; bytes *= 8) {
                const lru more = simulate(&kernels[i], 4, 2.5 * bytes, warps, pitch);
                const lru less = simulate(&kernels[i], 4, bytes / 2.5, warps, pitch);
                require_between(misses_of(&kernels[i], &profile, &gpu, warps, bytes).l1_share,
                                more.misses / more.loads, less.misses / less.loads, "L1", i, bytes,
                                warps);
            }
        }
    }
}

static void dram_reads_are_those_of_an_lru_cache(void **state)
{
    kernel kernels[] = {product(128), two_passes(64, 4096), stencil(128, 16, 1),
                        stencil(128, 32, 8), product(128)};
    kernels[4].row_blocks = kernels[4].grid[0];
    kernels[4].grid[0] *= kernels[4].grid[1];
    kernels[4].grid[1] = 1;
    for (size_t i = 0; i < WW_LENGTH(kernels); i++) {
        kernel *k = &kernels[i];
        ww_gpu gpu = small_gpu(MIB);
        const ww_profile profile = profile_of(k, &gpu);
        for (int bytes = 32 * KIB; bytes <= 2 * MIB; bytes *= 4) {
            gpu.l2_bytes = bytes;
            const int warps = gpu.sm_count * k->warps;
            const double each = misses_of(k, &profile, &gpu, k->warps, 32 * KIB).dram_reads;
            require_between(each * (double)blocks_of(k) * k->warps,
                            simulate(k, 1, 1.5 * bytes, warps, 1).misses,
                            simulate(k, 1, bytes / 1.5, warps, 1).misses, "DRAM", i, bytes, warps);
        }
    }
}

// 8,192 rows of 4,096 words: each sector of A is asked for 8 times, and x is negligible.
static void a_loop_that_is_cut_short_stands_for_all_its_trips(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    kernel k = matrix_vector(8192, 4096);
    const ww_profile profile = profile_of(&k, &gpu);
    assert_within_share(profile.count[WW_DRAM_READ_BYTES], 4.0 * 8192 * 4096, 0.02);
    assert_within_share(profile.count[WW_GLOBAL_LOAD_MISS_SECTORS], 8192 * 4096 / 8.0, 0.02);

    // The second pass finds none of a row of 64 MiB in L2, and all of one of 64 KiB.
    k = two_passes(4, 16 * MIB);
    assert_within_share(profile_of(&k, &gpu).count[WW_DRAM_READ_BYTES], 2 * 4 * 64.0 * MIB, 0.02);
    k = two_passes(4, 16 * KIB);
    assert_within_share(profile_of(&k, &gpu).count[WW_DRAM_READ_BYTES], 4 * 64.0 * KIB, 0.001);
}

static void a_repeat_plays_back_what_running_every_trip_gives(void **state)
{
    const ww_gpu gpu = small_gpu(64 * KIB);
    kernel k = product(256);
    const ww_profile jumped = profile_of(&k, &gpu);
    k.runs_every_trip = true;
    const ww_profile run = profile_of(&k, &gpu);
    assert_memory_equal(&jumped.reuse, &run.reuse, sizeof run.reuse);
}

// A fits L2 with B and C, so each is read once. Of a block's loads, 8 rows of A and 32 columns of B
// are new to it.
static void a_product_reads_each_matrix_once_where_they_fit(void **state)
{
    const ww_gpu gpu = gpu_named("rtx4090");
    kernel k = product(2048);
    const ww_profile profile = profile_of(&k, &gpu);
    assert_within_share(profile.count[WW_DRAM_READ_BYTES], 2 * 4.0 * 2048 * 2048, 0.001);
    assert_within_share(profile.count[WW_L2_READ_SECTORS], 64 * 256 * (8 + 32) * 2048 / 8.0, 0.001);
    assert_in_range(k.blocks_run, 3, 5);
}

// Each block writes one word, so eight share a sector, though the buffer has room for more.
static void blocks_that_share_a_sector_write_it_once(void **state)
{
    const ww_gpu gpu = small_gpu(64 * KIB);
    kernel k = {
        {MIB, 1, 1},
        1,
        1,
        0,
        {32LL * MIB, 32LL * MIB},
        2,
        {{WW_TOUCH_LOAD, 0, 0, 1, 0, 0, {32}, -1}, {WW_TOUCH_STORE, 1, 0, 0, 0, 0, {1}, -1}}};
    const ww_profile profile = profile_of(&k, &gpu);
    assert_within_share(profile.count[WW_DRAM_WRITE_BYTES], 4.0 * MIB, 0.05);
    assert_within_share(profile.count[WW_DRAM_READ_BYTES], 128.0 * MIB, 0.001);
}

// Every block reads the same 256 words, which each of the 4 SMs fetches once.
static void a_table_that_all_blocks_read_stays_in_l1(void **state)
{
    const ww_gpu gpu = small_gpu(MIB);
    kernel k = {{64, 64, 1}, 2, 8, 1, {256}, 1, {{WW_TOUCH_LOAD, 0, 0, 1, 0, 32}}};
    assert_within_share(profile_of(&k, &gpu).count[WW_L2_READ_SECTORS], 4 * 256 / 8.0, 0.001);
    k.sites[0].kind = WW_TOUCH_UNCACHED_LOAD;
    const ww_profile past = profile_of(&k, &gpu);
    assert_within_share(past.count[WW_L2_READ_SECTORS], past.count[WW_GLOBAL_LOAD_SECTORS], 0.001);
    assert_within_share(past.count[WW_DRAM_READ_BYTES], 4 * 256, 0.001);
}

// An array of 64 words a thread is written and then read: 8 KiB a warp.
static void local_memory_hits_while_the_resident_frames_fit(void **state)
{
    const ww_gpu gpu = small_gpu(MIB);
    kernel k = {{64, 1, 1},
                4,
                64,
                2,
                {0},
                2,
                {{WW_TOUCH_LOCAL_STORE, .trip = 1}, {WW_TOUCH_LOCAL_LOAD, .trip = 1, .loop = 1}}};
    const ww_profile profile = profile_of(&k, &gpu);
    assert_near(profile.reuse.local_bytes, 8 * KIB, 0);
    assert_near(misses_of(&k, &profile, &gpu, 2, 64 * KIB).local_share, 0, 0);
    assert_near(misses_of(&k, &profile, &gpu, 32, 64 * KIB).local_share, 1, 0);
    // The frames of all 256 warps are resident, and are twice L2.
    assert_near(profile.count[WW_DRAM_READ_BYTES], 2 * MIB, 0);
}

static ww_traffic traffic_with(const ww_prepared *prepared, const ww_gpu *gpu, double warps,
                               ww_scheduler scheduler)
{
    ww_config config;
    ww_job job;
    ww_config_init(&config);
    config.policy.scheduler = scheduler;
    ww_job_of(prepared, gpu, &config, &job);
    return ww_traffic_of(&job, warps);
}

// 64 warps hold 256 KiB of lines, four times this L1, and so fetch each sector of A all 8 times.
static void throttling_and_a_greedy_scheduler_end_thrashing(void **state)
{
    ww_gpu gpu = gpu_named("v100");
    gpu.l1_bytes = 64 * KIB;
    kernel k = matrix_vector(MIB, 1024);
    const ww_profile profile = profile_of(&k, &gpu);
    const ww_prepared prepared = prepared_on(&profile, &gpu, WW_BLIND);
    const double sectors = MIB * 1024.0 / 8;
    assert_within_share(traffic_with(&prepared, &gpu, 64, WW_SCHEDULER_LRR).l2_reads, 8 * sectors,
                        0.04);
    assert_within_share(traffic_with(&prepared, &gpu, 1, WW_SCHEDULER_LRR).l2_reads, sectors, 0.05);
    // About 16 interleave: 4, and 200 cycles over the 16.5 that a request takes. They just fill L1.
    assert_true(traffic_with(&prepared, &gpu, 64, WW_SCHEDULER_GTO).l2_reads < 3 * sectors);
}

// Unrolled four times, it fetches each sector twice however small L1 is, unless warps take turns.
static void loads_that_are_in_flight_together_share_a_fetch(void **state)
{
    const ww_gpu gpu = gpu_named("v100");
    kernel k = {{4096, 1, 1}, 8, 256, 1, {1024LL * MIB}, 4, .overlaps_loads = true};
    for (int i = 0; i < 4; i++) {
        k.sites[i] = (site){WW_TOUCH_LOAD, 0, i, 1024, 32LL * 1024, 4, {256LL * 1024}};
    }
    const ww_profile profile = profile_of(&k, &gpu);
    assert_near(misses_of(&k, &profile, &gpu, 64, 32 * KIB).l1_share, 2 / 8.0, 0.005);
    const ww_residency in_turn = {8, 8, 64, 8 * 4096, 32 * KIB, .takes_turns = true};
    assert_near(ww_misses_of(&profile.reuse, &gpu, &in_turn).l1_share, 1, 0.005);
}

// Rows of 1,024 words, 512 to a plane of 2 MiB. An L2 of 1 MiB keeps rows and loses planes.
static void rows_and_planes_are_found_in_a_grid_of_one_axis(void **state)
{
    const ww_gpu gpu = small_gpu(MIB);
    const long long row = 1024;
    const long long plane = 512 * row;
    const long long offsets[] = {-plane, -row, 0, row, plane};
    kernel k = {{256 * plane / 128, 1, 1}, 4, 1, 0, {258 * plane}, WW_LENGTH(offsets)};
    for (size_t i = 0; i < WW_LENGTH(offsets); i++) {
        k.sites[i] = (site){WW_TOUCH_LOAD, 0, plane + offsets[i], 1, 32, 0, {128}, -1};
    }
    assert_within_share(profile_of(&k, &gpu).count[WW_DRAM_READ_BYTES], 3 * 4.0 * 256 * plane,
                        0.02);
}

// Blocks take the parts of a buffer in turn, and its size is four times L2's.
static void a_short_cycle_hits_and_a_long_one_misses(void **state)
{
    const ww_gpu gpu = small_gpu(MIB);
    kernel k = {{32768, 1, 1},     8, 1, 0, {MIB}, 1, {{WW_TOUCH_LOAD, 0, 0, 1, 32, 0, {256}, -1}},
                .row_blocks = 4096};
    assert_within_share(profile_of(&k, &gpu).count[WW_DRAM_READ_BYTES], 8 * 4 * MIB, 0.001);
    // Eight parts, eight times each, and then the next eight.
    k.row_blocks = k.rows = 8;
    k.sites[0].block[2] = 8LL * 256;
    assert_within_share(profile_of(&k, &gpu).count[WW_DRAM_READ_BYTES], 4 * MIB, 0.001);
}

// Each thread stores four words in a row, one at a time: 16 sectors a warp, each asked for 4 times.
static void stores_in_a_row_merge_and_turing_fills_their_sectors(void **state)
{
    kernel k = {{MIB, 1, 1}, 1, 4, 1, {128LL * MIB}, 1, {{WW_TOUCH_STORE, 0, 0, 4, 0, 1, {128}}}};
    const ww_gpu ampere = gpu_named("rtx3090");
    const ww_gpu turing = gpu_named("t4");
    const ww_profile profile = profile_of(&k, &ampere);
    assert_near(profile.count[WW_L2_WRITE_SECTORS], 16.0 * MIB, 0);
    assert_near(profile.count[WW_DRAM_READ_BYTES], 0, 0);
    assert_near(profile_of(&k, &turing).count[WW_DRAM_READ_BYTES], 512.0 * MIB, 0);
}

static void a_measurement_gives_the_level_and_more_cache_never_hurts(void **state)
{
    const ww_gpu gpu = gpu_named("v100");
    kernel kernels[] = {matrix_vector(MIB, 256), product(2048), two_passes(8192, 2048),
                        stencil(512, 512, 4)};
    for (size_t i = 0; i < 2 * WW_LENGTH(kernels); i++) {
        ww_profile profile = profile_of(&kernels[i / 2], &gpu);
        double *count = profile.count;
        count[WW_DRAM_READ_BYTES] *= i % 2 ? 0.5 : 0.9;
        count[WW_L2_READ_SECTORS] = count[WW_GLOBAL_LOAD_MISS_SECTORS] *= i % 2 ? 0.7 : 1;
        const ww_prepared prepared = prepared_on(&profile, &gpu, WW_BLIND);
        const ww_traffic same = traffic_with(&prepared, &gpu, 64, WW_SCHEDULER_NATIVE);
        assert_within_share(same.l2_reads, count[WW_L2_READ_SECTORS], 1e-12);
        assert_within_share(32 * same.dram_reads, count[WW_DRAM_READ_BYTES], 1e-12);
        ww_gpu other = gpu;
        other.l1_bytes = 8 * KIB;
        other.l2_bytes = 64 * KIB;
        ww_traffic before = traffic_with(&prepared, &other, 64, WW_SCHEDULER_NATIVE);
        assert_true(before.dram_reads >= same.dram_reads);
        for (int step = 0; step < 80; step++) {
            other.l1_bytes += step % 2 ? other.l1_bytes / 5 : 0;
            other.l2_bytes *= step % 2 ? 1 : 1.3;
            const ww_traffic after = traffic_with(&prepared, &other, 64, WW_SCHEDULER_NATIVE);
            assert_true(after.l2_reads <= before.l2_reads &&
                        after.dram_reads <= before.dram_reads &&
                        after.dram_writes <= before.dram_writes);
            before = after;
        }
    }
}

static void reuse_is_written_and_read_back(void **state)
{
    const ww_gpu gpu = gpu_named("v100");
    kernel k = stencil(256, 512, 1);
    ww_profile profile = profile_of(&k, &gpu);
    strcpy(profile.device.name, "v100");
    const char *path = scratch_path("stencil.ini");
    FILE *file = fopen(path, "w");
    require(file, "cannot write %s", path);
    ww_write_profile(&profile, file);
    fclose(file);

    ww_scenario smaller = {.gpu = gpu};
    ww_prediction expected;
    const ww_prepared prepared = prepared_on(&profile, &gpu, WW_BLIND);
    ww_config_init(&smaller.config);
    smaller.gpu.l2_bytes = MIB;
    ww_evaluate(&prepared, &smaller.gpu, &smaller.config, &expected);
    json_t *answer = warpwise_json("predict", path, "--set", "gpu.l2_bytes=1048576", "--json");
    assert_true(expected.dram_bytes > 1.2 * prepared.baseline.dram_bytes);
    assert_within_share(number_at(json_array_get(answer, 0), "time_us"), expected.time_us, 1e-6);
    json_decref(answer);
}

// Each thread sums its own row of 1,024 words, and adds the sum to one word.
static const char row_sums[] = "Address,Source\n"
                               "0x00,\"S2R R0, SR_TID.X\"\n"
                               "0x10,\"S2R R1, SR_CTAID.X\"\n"
                               "0x20,\"IMAD R0, R1, c[0x0][0x0], R0\"\n"
                               "0x30,\"SHF.L.U32 R0, R0, 0xa, RZ\"\n"
                               "0x40,\"IADD3 R1, R0, 0x400, RZ\"\n"
                               "0x50,\"MOV R4, 0x4\"\n"
                               "0x60,\"IMAD.WIDE R2, R0, R4, c[0x0][0x160]\"\n"
                               "0x70,\"LDG.E R5, [R2.64]\"\n"
                               "0x80,\"FADD R6, R6, R5\"\n"
                               "0x90,\"IADD3 R0, R0, 0x1, RZ\"\n"
                               "0xa0,\"ISETP.NE.AND P0, PT, R0, R1, PT\"\n"
                               "0xb0,\"@P0 BRA 0x60\"\n"
                               "0xc0,\"MOV R2, c[0x0][0x168]\"\n"
                               "0xd0,\"MOV R3, c[0x0][0x16c]\"\n"
                               "0xe0,\"RED.E.ADD.F32.FTZ.RN.STRONG.GPU [R2.64], R6\"\n"
                               "0xf0,\"EXIT\"\n";

static double hit_share_with(const char *path, const char *first, const char *second)
{
    json_t *answer = warpwise_json("predict", path, "--set", "gpu.l1_bytes=65536", "--set", first,
                                   "--set", second, "--json");
    const double share = number_at(json_array_get(answer, 0), "l1_load_hit_share");
    json_decref(answer);
    return share;
}

static void a_listing_gives_hit_rates_that_follow_the_policies(void **state)
{
    const char *path = scratch_path("rows.ini");
    const ww_process_result *result = run_warpwise(
        "import", "--source", write_scratch("rows.csv", row_sums), "--gpu", "a100", "--grid",
        "4096", "--block", "256", "--regs", "16", "--args", "buf:4294967296,buf:4", "-o", path);
    require(result->status == 0, "%s", result->errors);
    assert_near(hit_share_with(path, "scheduler=lrr", "execution=block"), 0, 0.01);
    assert_near(hit_share_with(path, "execution.warps=1", "execution=throttle"), 7 / 8.0, 0.01);
    assert_true(hit_share_with(path, "scheduler=gto", "execution=block") > 0.75);

    json_t *profile = warpwise_json("import", path, "--json");
    const json_t *counts = json_object_get(json_array_get(profile, 0), "counts");
    assert_within_share(number_at(counts, "reduction_sectors"), 4096 * 256, 1e-9);
    json_decref(profile);
}

static void a_class_with_too_few_numbers_is_named(void **state)
{
    const char *path =
        write_scratch("short.ini", "[kernel]\nname = k\n[reuse]\nwithin_1 = 1 0.5\n");
    const ww_process_result *result = run_warpwise("predict", path);
    assert_int_not_equal(result->status, 0);
    assert_contains(result->errors, "short.ini:4: within_1: give 7 numbers");
}

// Each of 4,096 warps checks 32 words of its own, four sectors, and then updates them.
static void atomics_on_words_just_loaded_are_still_on_distinct_sectors(void **state)
{
    kernel k = {.grid = {512, 1, 1},
                .warps = 8,
                .trips = 1,
                .buffer_words = {512LL * 256},
                .site_count = 2,
                .sites = {{WW_TOUCH_LOAD, .lane = 1, .warp = 32, .block = {256}, .loop = -1},
                          {WW_TOUCH_ATOMIC, .lane = 1, .warp = 32, .block = {256}, .loop = -1}}};
    const ww_gpu gpu = gpu_named("a100");
    assert_within_share(profile_of(&k, &gpu).count[WW_ATOMIC_MISS_SECTORS], 4096 * 4, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(l1_misses_are_those_of_an_lru_cache),
        cmocka_unit_test(dram_reads_are_those_of_an_lru_cache),
        cmocka_unit_test(atomics_on_words_just_loaded_are_still_on_distinct_sectors),
        cmocka_unit_test(a_loop_that_is_cut_short_stands_for_all_its_trips),
        cmocka_unit_test(a_repeat_plays_back_what_running_every_trip_gives),
        cmocka_unit_test(a_product_reads_each_matrix_once_where_they_fit),
        cmocka_unit_test(blocks_that_share_a_sector_write_it_once),
        cmocka_unit_test(a_table_that_all_blocks_read_stays_in_l1),
        cmocka_unit_test(local_memory_hits_while_the_resident_frames_fit),
        cmocka_unit_test(throttling_and_a_greedy_scheduler_end_thrashing),
        cmocka_unit_test(loads_that_are_in_flight_together_share_a_fetch),
        cmocka_unit_test(rows_and_planes_are_found_in_a_grid_of_one_axis),
        cmocka_unit_test(a_short_cycle_hits_and_a_long_one_misses),
        cmocka_unit_test(stores_in_a_row_merge_and_turing_fills_their_sectors),
        cmocka_unit_test(a_measurement_gives_the_level_and_more_cache_never_hurts),
        cmocka_unit_test(reuse_is_written_and_read_back),
        cmocka_unit_test(a_listing_gives_hit_rates_that_follow_the_policies),
        cmocka_unit_test(a_class_with_too_few_numbers_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
