#include "tests/support/testing.h"

#include "data/catalogue/gpu_names.h"
#include "data/profiles/gpu_resolve.h"

enum { MIB = 1 << 20 };

static ww_gpu_record record_of(const char *text)
{
    ww_gpu_record record;
    ww_error error;
    require(ww_gpu_resolve_record(text, &record, &error), "%s", error.message);
    return record;
}

static const char *refusal_of(const char *text)
{
    static ww_error error;
    ww_gpu gpu;
    require(!ww_gpu_resolve(text, &gpu, &error), "'%s' was accepted", text);
    return error.message;
}

static ww_device device_named(const char *name, int cc_major, int cc_minor, int sm_count)
{
    ww_profile profile;
    ww_profile_init(&profile);
    memcpy(profile.device.name, name, strlen(name) + 1);
    profile.device.cc_major = cc_major;
    profile.device.cc_minor = cc_minor;
    profile.device.sm_count = sm_count;
    return profile.device;
}

static ww_gpu gpu_of(ww_device device)
{
    ww_gpu gpu;
    ww_error error;
    require(ww_gpu_of_device(&device, &gpu, &error), "%s", error.message);
    return gpu;
}

static void every_entry_is_whole_and_plausible(void **state)
{
    for (const ww_embedded_file *entry = NULL; (entry = ww_next_gpu_entry(entry));) {
        char name[WW_GPU_NAME_BYTES];
        ww_gpu_entry_name(entry, name);
        const ww_gpu_record record = record_of(name);
        const ww_gpu *gpu = &record.figures.gpu;
        assert_string_equal(gpu->name, name);
        for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
            const ww_figure_origin *origin = &record.origins[figure];
            require(!strstr(origin->source, ".ini"), "%s: %s has no source", name,
                    ww_gpu_figure_key(figure));
            assert_int_equal(origin->basis == WW_BASIS_MEASURED,
                             strcmp(origin->measured_on, name) == 0);
            assert_true(!origin->measured_on[0] || ww_find_gpu_entry(origin->measured_on));
        }
        const double l2_gb_per_s = gpu->l2_bytes_per_cycle * gpu->clock_mhz / 1000;
        require(l2_gb_per_s > gpu->dram_gb_per_s && l2_gb_per_s < 10 * gpu->dram_gb_per_s,
                "%s: L2 gives %g GB/s", name, l2_gb_per_s);
        assert_true(gpu->l1_latency_cycles < gpu->l2_latency_cycles);
        assert_true(gpu->tensor_wide_macs_per_cycle <= gpu->tensor_macs_per_cycle);
        assert_true(!gpu->l1_is_unified || gpu->l1_bytes > gpu->smem_per_sm_bytes);
        assert_true(gpu->carveout_count == 0 ||
                    gpu->carveout_bytes[gpu->carveout_count - 1] == gpu->smem_per_sm_bytes);
    }
}

static void figures_stand_where_the_knob_table_has_them(void **state)
{
#define GPU_KNOB(field, unit, low, high, ...)                                                      \
    assert_string_equal(ww_gpu_figure_knob(WW_FIGURE_##field)->name, "gpu." #field);
#include "model/question/knobs_gpu.def"
#undef GPU_KNOB
}

// The vendors' headline rates, in TFLOP/s: FP32, FP64, and dense FP16 accumulating in FP32.
static void lanes_and_clocks_give_the_advertised_rates(void **state)
{
    static const struct {
        const char *name;
        double fp32, fp64, tensor;
    } cards[] = {{"gtx480", 1.345, 0.168, 0},     {"p100", 10.6, 5.3, 0},
                 {"v100", 15.7, 7.8, 125},        {"t4", 8.1, 0.254, 65},
                 {"a100", 19.5, 9.7, 312},        {"a40", 37.4, 0.585, 149.7},
                 {"rtx3090", 35.6, 0.556, 71},    {"l40", 90.5, 1.41, 181},
                 {"rtx4090", 82.6, 1.29, 165},    {"h100", 67, 33.5, 1070},
                 {"rtx5090", 104.8, 1.64, 209.5}, {"mi210", 22.6, 22.6, 181},
                 {"gtx580", 1.581, 0.198, 0},     {"h200-nvl", 60, 30, 965},
                 {"mi355x", 78.6, 78.6, 2517},    {"rx7900xtx", 61.4, 0.959, 123}};
    for (size_t i = 0; i < WW_LENGTH(cards); i++) {
        const ww_gpu gpu = record_of(cards[i].name).figures.gpu;
        const double tflops_a_lane = 2e-6 * gpu.sm_count * gpu.clock_mhz;
        assert_within_share(gpu.fp32_lanes * tflops_a_lane, cards[i].fp32, 0.01);
        assert_within_share(gpu.fp64_lanes * tflops_a_lane, cards[i].fp64, 0.01);
        assert_within_share(gpu.tensor_wide_macs_per_cycle * tflops_a_lane, cards[i].tensor, 0.01);
    }
}

static void names_are_found_as_people_and_drivers_write_them(void **state)
{
    static const char *const cases[][2] = {
        {"H100", "h100"},
        {"NVIDIA H100 80GB HBM3", "h100"},
        {"NVIDIA H100 PCIe", "h100-pcie"},
        {"RTX 2080 Ti", "rtx2080ti"},
        {"4090", "rtx4090"},
        {"Tesla V100-SXM2-32GB", "v100"},
        {"Tesla V100-PCIE-16GB", "v100-pcie"},
        {"NVIDIA A100 80GB PCIe", "a100-pcie-80gb"},
        {"NVIDIA A100-SXM4-80GB", "a100"},
        {"NVIDIA RTX A5000", "a5000"},
        {"NVIDIA T400 4GB", "t400"},
        {"AMD Instinct MI300X VF", "mi300x"},
        {"NVIDIA H800 PCIe", "h800-pcie"},
        {"H800 80GB PCIe", "h800-pcie"},
        {"A100 40GB PCIe", "a100-pcie-40gb"},
        {"A100 80GB", "a100"},
        {"Tesla P100-PCIE-16GB", "p100-pcie"},
        {"GeForce GTX 1060 3GB", "gtx1060-3gb"},
        {"GeForce GTX 1060 6GB", "gtx1060"},
        {"NVIDIA GH200 144G HBM3e", "gh200-144gb"},
        {"NVIDIA GH200 480GB", "gh200"},
        {"NVIDIA RTX PRO 6000 Blackwell Server Edition", "rtxpro6000-server"},
        {"NVIDIA RTX 4000 Ada Generation", "rtx4000ada"},
        {"4090 24GB", "rtx4090"},
        {"Jetson Nano", "jetson-nano"},
        {"8.6", "sm_86"},
        {"SM86", "sm_86"},
        {"compute_90a", "sm_90"},
        {"12.0", "sm_120"},
        {"gfx90a:xnack-", "gfx90a"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const ww_gpu_record record = record_of(cases[i][0]);
        assert_string_equal(record.figures.gpu.name, cases[i][1]);
    }
    assert_contains(refusal_of("rtx3900"), "the nearest is 'rtx3");
    assert_contains(refusal_of("RTX 4090 Laptop"), "unknown GPU");
    // Each of these is a card of another size than the one that it is nearly named like.
    static const char *const near_names[] = {
        "RTX 3060 8GB",         "RTX 3050 6GB",  "GTX 1060 5GB",   "H100 SXM5 94GB",
        "Tesla V100-SXM3-32GB", "AGX Orin 32GB", "A800 40GB PCIe", "PCIe"};
    for (size_t i = 0; i < WW_LENGTH(near_names); i++) {
        assert_contains(refusal_of(near_names[i]), "unknown GPU");
    }
    assert_contains(refusal_of("sm_99"), "unknown GPU");
    assert_contains(refusal_of(""), "unknown GPU");
    assert_contains(refusal_of("a100.ini"), "there is no regular file");
}

static void a_file_overrides_a_few_lines_of_its_base(void **state)
{
    write_scratch("wide.ini", "dram_gb_per_s = 3 TB/s\nbase = A100\n");
    const ww_gpu_record record = record_of(write_scratch(
        "mine.txt",
        "base = wide.ini\nclock = 1.2GHz\n[measured]\nsource = our lab\nl2_latency_cycles = 190"));
    const ww_gpu *gpu = &record.figures.gpu;
    assert_string_equal(gpu->name, "mine");
    assert_int_equal(gpu->sm_count, 108);
    assert_near(gpu->dram_gb_per_s, 3000, 0);
    assert_near(gpu->clock_mhz, 1200, 0);
    assert_int_equal(gpu->latency_basis, WW_BASIS_MEASURED);
    assert_string_equal(record.origins[WW_FIGURE_l2_latency_cycles].source, "our lab");
    assert_int_equal(record.origins[WW_FIGURE_dram_gb_per_s].basis, WW_BASIS_ESTIMATED);
    assert_contains(record.origins[WW_FIGURE_dram_gb_per_s].source, "wide.ini");
}

// The file has the figures of release 1.0.0 and no base, so every later knob needs a default.
static void a_file_from_before_a_knob_gets_its_default(void **state)
{
    const ww_gpu_record record = record_of("tests/release/frozen/1.0.0/no-base.ini");
    assert_string_equal(record.origins[WW_FIGURE_tensor_fp64_macs_per_cycle].source, "the default");
    assert_int_equal(record.origins[WW_FIGURE_tensor_fp64_macs_per_cycle].basis,
                     WW_BASIS_ESTIMATED);
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        ww_error error;
        require(
            ww_knob_check(ww_gpu_figure_knob(figure), ww_gpu_figure_value(&record, figure), &error),
            "%s", error.message);
    }
}

static void a_bad_file_gets_its_line_and_a_remedy(void **state)
{
    static const char *const cases[][2] = {
        {"base = a100\nsm_cuont = 4",
         "bad.ini:2: unknown key 'sm_cuont'; the nearest is 'sm_count'"},
        {"base = a100\nsm_count = 0", "bad.ini:2: gpu.sm_count = 0 is out of range"},
        {"base = a100\nsm_count = 4\nsm_count = 5",
         "bad.ini:3: sm_count is already given on line 2"},
        {"\nbase = a1000", "bad.ini:2: unknown GPU 'a1000'"},
        {"base = bad.ini", "leads back to itself"},
        {"base = a100\nformat = 2", "update warpwise"},
        {"base = a100\n[memory]\nl2_bytes = 8M", "no section [memory]"},
        {"base = a100\ncarveouts = 16K, 8K", "rising order"},
        {"architecture = sm_80\nsm_count = 4", "warp_size is not given"},
        {"", "base = a100"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(refusal_of(write_scratch("bad.ini", cases[i][0])), cases[i][1]);
    }
}

static void a_profile_goes_over_the_entry_of_its_name(void **state)
{
    ww_device device = device_named("NVIDIA GeForce RTX 3090", 8, 6, 82);
    device.clock_mhz = 1395;
    device.rated_clock_mhz = 1695;
    device.dram_gb_per_s = 904;
    const ww_gpu gpu = gpu_of(device);
    assert_string_equal(gpu.name, "rtx3090");
    assert_false(gpu.is_generic);
    assert_near(gpu.clock_mhz, 1395, 0);
    assert_near(gpu.dram_gb_per_s, 904, 0);
    assert_near(gpu.tensor_wide_macs_per_cycle, 256, 0);
    // The next launch, at another clock, does not see the first one's.
    device.clock_mhz = WW_UNKNOWN;
    assert_near(gpu_of(device).clock_mhz, 1695, 0);

    ww_gpu unused;
    ww_error error;
    device.max_warps_per_sm = 5000;
    assert_false(ww_gpu_of_device(&device, &unused, &error));
    assert_contains(error.message, "max_warps_per_sm");
}

static void an_unknown_card_is_built_on_its_architecture(void **state)
{
    const ww_gpu ampere = record_of("sm_86").figures.gpu;
    ww_device device = device_named("NVIDIA GeForce RTX 3050 Ti Laptop GPU", 8, 6, 20);
    device.l2_bytes = 2 * MIB;
    ww_gpu gpu = gpu_of(device);
    assert_true(gpu.is_generic);
    assert_string_equal(gpu.display_name, device.name);
    assert_within_share(gpu.l2_bytes_per_cycle, ampere.l2_bytes_per_cycle / 3, 1e-12);
    assert_within_share(gpu.dram_gb_per_s, ampere.dram_gb_per_s * 20 / 84, 1e-12);
    assert_near(gpu.tensor_wide_macs_per_cycle, ampere.tensor_macs_per_cycle / 2, 0);
    assert_near(gpu_of(device_named("GeForce GTX 1660 SUPER", 7, 5, 22)).tensor_macs_per_cycle, 0,
                0);

    gpu = gpu_of(device_named("NVIDIA Next", 14, 0, 200));
    assert_string_equal(gpu.architecture, "sm_140");
    assert_int_equal(gpu.sm_count, 200);
}

static void a_nameless_card_is_told_by_its_sm_count_or_bandwidth(void **state)
{
    const ww_gpu gpu = gpu_of(device_named("", 8, 6, 46));
    assert_contains(gpu.display_name, "rtx3070");
    assert_near(gpu.l2_bytes, 4 * MIB, 0);
    assert_near(gpu_of(device_named("", 8, 9, 46)).l2_bytes, 36 * MIB, 0);

    ww_device device = device_named("", 8, 6, WW_UNSET);
    device.dram_gb_per_s = 350;
    assert_int_equal(gpu_of(device).sm_count, 28); // an RTX 3060
}

static void a_mig_slice_is_flagged_and_gets_its_share(void **state)
{
    ww_device device = device_named("NVIDIA A100-SXM4-40GB MIG 1g.5gb", 8, 0, 14);
    device.l2_bytes = 5 * MIB;
    const ww_gpu gpu = gpu_of(device);
    const ww_gpu whole = record_of("a100-sxm4-40gb").figures.gpu;
    assert_true(gpu.is_partition);
    assert_within_share(gpu.l2_bytes_per_cycle, whole.l2_bytes_per_cycle / 8, 1e-12);
    assert_within_share(gpu.dram_gb_per_s, whole.dram_gb_per_s / 8, 0.05);
}

static void l2_keeps_its_speed_at_a_low_sm_clock(void **state)
{
    const ww_gpu usual = record_of("t4").figures.gpu;
    ww_device device = device_named("Tesla T4", 7, 5, 40);
    device.clock_mhz = usual.l2_floor_clock_mhz / 2;
    assert_within_share(gpu_of(device).l2_bytes_per_cycle, 2 * usual.l2_bytes_per_cycle, 1e-12);
}

static void a_profile_stands_for_its_gpu(void **state)
{
    const ww_gpu gpu = record_of(need_corpus("targets/18.csv")).figures.gpu;
    assert_string_equal(gpu.name, "v100");
    assert_in_range(gpu.clock_mhz, 1200, 1400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_entry_is_whole_and_plausible),
        cmocka_unit_test(figures_stand_where_the_knob_table_has_them),
        cmocka_unit_test(lanes_and_clocks_give_the_advertised_rates),
        cmocka_unit_test(names_are_found_as_people_and_drivers_write_them),
        cmocka_unit_test(a_file_overrides_a_few_lines_of_its_base),
        cmocka_unit_test(a_file_from_before_a_knob_gets_its_default),
        cmocka_unit_test(a_bad_file_gets_its_line_and_a_remedy),
        cmocka_unit_test(a_profile_goes_over_the_entry_of_its_name),
        cmocka_unit_test(an_unknown_card_is_built_on_its_architecture),
        cmocka_unit_test(a_nameless_card_is_told_by_its_sm_count_or_bandwidth),
        cmocka_unit_test(a_mig_slice_is_flagged_and_gets_its_share),
        cmocka_unit_test(l2_keeps_its_speed_at_a_low_sm_clock),
        cmocka_unit_test(a_profile_stands_for_its_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
