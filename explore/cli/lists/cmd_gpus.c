#include <argp.h>
#include <stdlib.h>

#include "data/catalogue/gpu_names.h"
#include "data/profiles/gpu_resolve.h"
#include "explore/cli/command.h"

enum { KEY_JSON = 0x100 };

typedef struct request {
    char *gpu;
    bool json;
} request;

static error_t take_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    if (key == KEY_JSON) {
        asked->json = true;
    } else if (key == ARGP_KEY_ARG && !asked->gpu) {
        asked->gpu = text;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static double fp32_tflops(const ww_gpu *gpu)
{
    return 2 * gpu->fp32_lanes * gpu->sm_count * gpu->clock_mhz * 1e-6;
}

static json_t *summary_json(const ww_gpu *gpu)
{
    return json_pack(
        "{so so so ss sb sb si sf sf sf sf ss}", "name", ww_json_text(gpu->name), "display_name",
        ww_json_text(gpu->display_name), "architecture", ww_json_text(gpu->architecture), "vendor",
        gpu->vendor == WW_VENDOR_AMD ? "amd" : "nvidia", "generic", gpu->is_generic, "partition",
        gpu->is_partition, "sm_count", gpu->sm_count, "clock_mhz", gpu->clock_mhz, "fp32_tflops",
        fp32_tflops(gpu), "dram_gb_per_s", gpu->dram_gb_per_s, "l2_bytes", gpu->l2_bytes,
        "latency_basis", ww_basis_names[gpu->latency_basis]);
}

static json_t *record_json(const ww_gpu_record *record)
{
    const ww_gpu *gpu = &record->figures.gpu;
    json_t *figures = json_object();
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        const ww_figure_origin *origin = &record->origins[figure];
        json_object_set_new(
            figures, ww_gpu_figure_key(figure),
            json_pack("{sf ss ss so so}", "value", ww_gpu_figure_value(record, figure), "unit",
                      ww_gpu_figure_knob(figure)->unit, "basis", ww_basis_names[origin->basis],
                      "source", ww_json_text(origin->source), "measured_on",
                      ww_json_text(origin->measured_on[0] ? origin->measured_on : NULL)));
    }
    json_t *carveouts = json_array();
    for (int i = 0; i < gpu->carveout_count; i++) {
        json_array_append_new(carveouts, json_integer(gpu->carveout_bytes[i]));
    }
    json_t *gpcs = json_array();
    for (int i = 0; i < gpu->gpc_count; i++) {
        json_array_append_new(gpcs, json_integer(gpu->gpc_sms[i]));
    }
    json_t *document = summary_json(gpu);
    json_object_set_new(document, "carveouts", carveouts);
    json_object_set_new(document, "gpcs", gpcs);
    json_object_set_new(document, "figures", figures);
    return document;
}

static void print_record(const ww_gpu_record *record)
{
    const ww_gpu *gpu = &record->figures.gpu;
    printf("%s: %s (%s)%s\n\n", gpu->name, gpu->display_name, gpu->architecture,
           gpu->is_partition ? ", a partition of the card" : "");
    printf("%-27s %10s %-13s %-9s  %s\n", "Figure", "Value", "Unit", "Basis", "Source");
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        const ww_figure_origin *origin = &record->origins[figure];
        const double value = ww_gpu_figure_value(record, figure);
        printf("%-27s %10.*g %-13s %-9s  %s%s%s\n", ww_gpu_figure_key(figure), value < 1e4 ? 4 : 12,
               value, ww_gpu_figure_knob(figure)->unit, ww_basis_names[origin->basis],
               origin->source, origin->measured_on[0] ? ", on the " : "", origin->measured_on);
    }
    for (int i = 0; i < gpu->carveout_count; i++) {
        printf("%s%g%s", i ? ", " : "\nShared memory can be set to ",
               gpu->carveout_bytes[i] / 1024.0, i + 1 == gpu->carveout_count ? " KiB.\n" : "");
    }
    for (int i = 0; i < gpu->gpc_count; i++) {
        printf("%s%d%s", i ? ", " : "Clusters are placed on GPCs of ", gpu->gpc_sms[i],
               i + 1 == gpu->gpc_count ? " SMs.\n" : "");
    }
    if (gpu->vendor == WW_VENDOR_AMD) {
        puts("\nOccupancy follows LLVM's rules. Times on AMD GPUs are not validated.");
    }
}

// Cards before architectures, each by vendor and age.
static int compare_gpus(const void *first, const void *second)
{
    const ww_gpu *a = first;
    const ww_gpu *b = second;
    if (a->is_generic != b->is_generic) {
        return a->is_generic - b->is_generic;
    }
    if (a->vendor != b->vendor) {
        return (int)a->vendor - (int)b->vendor;
    }
    const int by_architecture = strverscmp(a->architecture, b->architecture);
    return by_architecture ? by_architecture : strverscmp(a->name, b->name);
}

static void print_catalogue(const ww_gpu *gpus, size_t count)
{
    printf("%-15s %-7s %4s %5s %12s %9s %7s  %-9s  %s\n", "Name", "Arch", "SMs", "MHz",
           "FP32 TFLOP/s", "DRAM GB/s", "L2 MiB", "Latencies", "Card");
    for (const ww_gpu *gpu = gpus; gpu < gpus + count; gpu++) {
        if (!gpu->is_generic) {
            printf("%-15s %-7s %4d %5.0f %12.1f %9.0f %7.4g  %-9s  %s\n", gpu->name,
                   gpu->architecture, gpu->sm_count, gpu->clock_mhz, fp32_tflops(gpu),
                   gpu->dram_gb_per_s, gpu->l2_bytes / (1 << 20),
                   ww_basis_names[gpu->latency_basis], gpu->display_name);
        }
    }
    printf("\nArchitectures, each with the size of a typical card:");
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (gpus[i].is_generic) {
            printf("%s%s", listed++ % 12 ? " " : "\n  ", gpus[i].name);
        }
    }
    puts("\n\n'warpwise gpus NAME' gives every figure with its source.");
}

static bool list_catalogue(bool json, ww_error *error)
{
    size_t count = 0;
    for (const ww_embedded_file *entry = NULL; (entry = ww_next_gpu_entry(entry));) {
        count++;
    }
    ww_gpu *gpus = calloc(count + 1, sizeof *gpus);
    bool is_loaded = gpus || ww_fail(error, "out of memory");
    const ww_embedded_file *entry = NULL;
    for (size_t i = 0; i < count && is_loaded; i++) {
        char name[WW_GPU_NAME_BYTES];
        entry = ww_next_gpu_entry(entry);
        ww_gpu_entry_name(entry, name);
        is_loaded = ww_gpu_resolve(name, &gpus[i], error);
    }
    if (is_loaded) {
        qsort(gpus, count, sizeof *gpus, compare_gpus);
    }
    if (is_loaded && json) {
        json_t *all = json_array();
        for (size_t i = 0; i < count; i++) {
            json_array_append_new(all, summary_json(&gpus[i]));
        }
        ww_print_json(all);
    } else if (is_loaded) {
        print_catalogue(gpus, count);
    }
    free(gpus);
    return is_loaded;
}

static ww_exit run(int argc, char **argv)
{
    static const struct argp_option options[] = {
        {"json", KEY_JSON, NULL, 0, "print one JSON document", 0}, {0}};
    static const struct argp parser = {
        .options = options,
        .parser = take_option,
        .args_doc = "[G]",
        .doc =
            "List the catalogue of GPUs, or one GPU's figures with their units and sources. G is "
            "a catalogue name, an architecture, a GPU file, or a profile taken on that GPU.\v"
            "Example:\n  warpwise gpus a100\n\n"
            "A GPU file can be as short as:\n  base = a100\n  dram_gb_per_s = 3 TB/s"};
    request asked = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &asked);

    ww_error error;
    ww_gpu_record record;
    if (!asked.gpu) {
        return list_catalogue(asked.json, &error) ? WW_EXIT_OK : ww_report_failure(&error);
    }
    if (!ww_gpu_resolve_record(asked.gpu, &record, &error)) {
        return ww_report_failure(&error);
    }
    if (asked.json) {
        ww_print_json(record_json(&record));
    } else {
        print_record(&record);
    }
    return WW_EXIT_OK;
}

const ww_command ww_command_gpus = {"gpus", "List the GPUs, or one GPU's figures and sources", 130,
                                    run};
