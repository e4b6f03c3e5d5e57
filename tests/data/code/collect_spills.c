// usage: collect_spills LADDERS.json KERNEL.cu...
// Writes each kernel's real ladders, on three architectures, for fit_spills.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/bytes.h"
#include "data/code/build/source.h"
#include "data/io/process.h"
#include "data/profiles/gpu_resolve.h"
#include "data/profiles/profile_reader.h"

enum { LOWEST_CAP = 24, CAP_STEP = 8, CAPS = 29 };

static const char *const gpus[] = {"a100", "h100", "rtx5090"};

// The estimate's need is what the build with no cap takes, and not what ptxas takes when offered
// more.
static int uncapped_regs(const ww_source *source)
{
    int regs = 0;
    ww_build_report build;
    for (size_t cursor = 0; ww_source_next_build(source, &cursor, &build);) {
        regs = build.regs_cap == WW_UNSET ? build.regs : regs;
    }
    return regs;
}

static void print_ladder(FILE *out, const char *path, const char *gpu, int regs_needed,
                         const ww_profile *profile)
{
    const ww_spill_ladder *ladder = profile->ladder;
    fprintf(out,
            "{\"kernel\": \"%s\", \"gpu\": \"%s\", \"regs_needed\": %d, \"branch_share\": %.5f, "
            "\"rungs\": [",
            basename(path), gpu, regs_needed,
            profile->count[WW_BRANCHES] / profile->count[WW_INSTRUCTIONS]);
    for (int i = 0; i < ladder->rung_count && ladder->rungs[i].regs_cap < regs_needed; i++) {
        const ww_spill_rung *rung = &ladder->rungs[i];
        fprintf(out, "%s[%d, %.4f, %.4f, %.4f, %.0f]", i ? ", " : "", rung->regs_cap,
                rung->load_share, rung->store_share, rung->other_share, rung->bytes_per_thread);
    }
    fputs("]}", out);
}

static bool collect(FILE *out, const char *path, const char *gpu_name, ww_error *error)
{
    int caps[CAPS];
    for (int i = 0; i < CAPS; i++) {
        caps[i] = LOWEST_CAP + i * CAP_STEP;
    }
    const ww_source_options options = {.paths = &path,
                                       .path_count = 1,
                                       .entry = strstr(path, "attention") ? "attention<64>" : NULL};
    const ww_source_targets targets = {.caps = caps, .cap_count = CAPS};
    ww_source *source = ww_source_open(&options, error);
    ww_gpu gpu;
    ww_profile profile = {0};
    const bool ok = source && ww_gpu_resolve(gpu_name, &gpu, error) &&
                    ww_source_assume_profile(source, &gpu, &targets, &profile, error) &&
                    ww_source_attach(source, &gpu, &targets, &profile, error) == WW_ATTACHED;
    if (ok) {
        print_ladder(out, path, gpu_name, uncapped_regs(source), &profile);
    }
    ww_profile_free(&profile);
    ww_source_close(source);
    return ok;
}

static bool print_heading(FILE *out, ww_error *error)
{
    ww_process_result version;
    if (!ww_run_process(&(ww_process){.argv = (const char *const[]){"ptxas", "--version", NULL}},
                        &version, error)) {
        return false;
    }
    const char *release = strstr(version.output, "release");
    release = release ? release : "";
    fprintf(out,
            "{\"format\": 1, \"made_by\": \"make spill-ladders\", \"ptxas\": \"%.*s\",\n"
            "\"note\": \"Real builds; no GPU ran them. Counts are for each instruction of the "
            "build with no cap, with %d trips of each loop.\",\n"
            "\"columns\": [\"cap\", \"spill_loads\", \"spill_stores\", \"other_instructions\", "
            "\"slot_bytes\"],\n\"ladders\": [",
            (int)strcspn(release, "\n"), release, WW_ASSUMED_TRIPS);
    ww_process_result_free(&version);
    return true;
}

int main(int argc, char **argv)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    ww_error error = {"usage: collect_spills LADDERS.json KERNEL.cu..."};
    bool ok = out && argc > 2 && print_heading(out, &error);
    for (int i = 2; ok && i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        for (size_t gpu = 0; ok && gpu < WW_LENGTH(gpus); gpu++) {
            fputs(i == 2 && gpu == 0 ? "\n" : ",\n", out);
            ok = collect(out, argv[i], gpus[gpu], &error);
        }
    }
    ok = ok && fputs("\n]}\n", out) >= 0 && fflush(out) == 0 &&
         ww_bytes_write(argv[1], text, size, &error);
    if (out) {
        fclose(out);
    }
    free(text);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return !ok;
}
