#include <stdio.h>
#include <string.h>

#include "data/catalogue/gpu_names.h"
#include "data/io/output.h"
#include "data/profiles/gpu_resolve.h"
#include "explore/accuracy/calibration.h"

static const ww_estimate *estimate_of(const ww_calibration *calibration, ww_gpu_figure figure)
{
    for (size_t i = 0; i < calibration->count; i++) {
        const ww_estimate *estimate = &calibration->estimates[i];
        if (estimate->figure == figure && !estimate->unused_because) {
            return estimate;
        }
    }
    return NULL;
}

// What was fitted, and whatever else sets the card apart from its base.
static void write_figures(FILE *file, const ww_calibration *calibration, const ww_gpu_record *base,
                          ww_basis basis)
{
    const ww_basis fitted_basis = calibration->caveat ? WW_BASIS_ESTIMATED : WW_BASIS_MEASURED;
    bool has_heading = false;
    for (ww_gpu_figure figure = 0; figure < WW_GPU_FIGURE_COUNT; figure++) {
        const ww_estimate *estimate = estimate_of(calibration, figure);
        const ww_figure_origin *origin = &calibration->card.origins[figure];
        const double value = ww_gpu_figure_value(&calibration->card, figure);
        const bool is_attribute = origin->basis == WW_BASIS_MEASURED;
        const ww_basis own_basis = estimate       ? fitted_basis
                                   : is_attribute ? WW_BASIS_PUBLISHED
                                                  : origin->basis;
        if (own_basis != basis || (!estimate && value == ww_gpu_figure_value(base, figure))) {
            continue;
        }
        if (!has_heading) {
            (void)fprintf(file, "\n[%s]\n", ww_basis_names[basis]);
            has_heading = true;
        }
        if (estimate) {
            (void)fprintf(file, "source = %s: %s, %zu points, +-%.2g at 95%%\n%s = %.5g\n",
                          calibration->caveat ? calibration->caveat : "the microbenchmark suite",
                          estimate->kernel, estimate->points, estimate->uncertainty, estimate->name,
                          estimate->value);
        } else {
            (void)fprintf(file, "source = %s\n%s = %.12g\n",
                          is_attribute ? "the card's attributes" : origin->source,
                          ww_gpu_figure_key(figure), value);
        }
    }
}

bool ww_write_calibrated_gpu(const ww_calibration *calibration, const char *path, ww_error *error)
{
    const ww_gpu *card = &calibration->card.figures.gpu;
    const ww_embedded_file *entry = card->is_generic
                                        ? ww_find_architecture_entry(card->cc_major, card->cc_minor)
                                        : ww_find_gpu_entry(card->name);
    if (!entry) {
        return ww_fail_unknown_gpu(card->name, error);
    }
    char base_name[WW_GPU_NAME_BYTES];
    ww_gpu_entry_name(entry, base_name);
    ww_gpu_record base;
    if (!ww_gpu_resolve_record(base_name, &base, error)) {
        return false;
    }
    ww_output output;
    FILE *file = ww_output_start(&output);
    (void)fprintf(file,
                  "; Written by `warpwise calibrate`.\n[gpu]\nformat = %d\nbase = %s\n"
                  "name = %s-calibrated\narchitecture = %s\ndisplay_name = \"%.70s, %s\"\n",
                  WW_GPU_FILE_FORMAT, base_name, base_name, card->architecture, card->display_name,
                  calibration->caveat ? "not measured" : "calibrated");
    for (ww_basis basis = 0; basis < WW_LENGTH(ww_basis_names); basis++) {
        write_figures(file, calibration, &base, basis);
    }
    return ww_output_end(&output, path, true, error);
}
