// The variants of a problem: each choice of what needs another build or another run.
#ifndef WW_EXPLORE_TUNE_VARIANTS_H
#define WW_EXPLORE_TUNE_VARIANTS_H

#include "data/code/build/bytes.h"
#include "explore/tune/dials.h"

// It must not move afterwards. Free it after a failure too.
bool ww_variants_of(const ww_problem *problem, ww_variants *variants, ww_error *error);
void ww_variants_free(ww_variants *variants);

static inline const uint16_t *ww_variant_places(const ww_variants *variants, size_t variant)
{
    return variants->places + variant * (size_t)variants->dial_count;
}

const char *ww_variant_text(const ww_variants *variants, size_t variant, int dial);

// Its dynamic shared memory is apart, since the static part is known only once it is built. Fails
// where an expression gives no size, or one that CUDA does not allow.
bool ww_variant_call(const ww_variants *variants, size_t variant, ww_call *call,
                     int *dynamic_smem_bytes, ww_error *error);

// The first condition on knobs or figures that it fails, or NULL.
const char *ww_variant_failed_condition(const ww_variants *variants, size_t variant,
                                        const ww_constraint_subject *subject);

// Variants with equal keys share a build.
ww_digest ww_variant_build_key(const ww_variants *variants, size_t variant, const ww_gpu *gpu);

// How many distinct builds the whole space needs.
size_t ww_variants_builds(const ww_variants *variants);

#endif
