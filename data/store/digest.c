#include "data/store/digest.h"

#include <string.h>

#include "model/base/numbers.h"

// FNV-1a.
static void digest_bytes(uint64_t *digest, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        *digest = (*digest ^ ((const unsigned char *)bytes)[i]) * 1099511628211U;
    }
}

void ww_digest_text(uint64_t *digest, const char *text)
{
    digest_bytes(digest, text ? text : "", text ? strlen(text) + 1 : 1);
}

void ww_digest_words(uint64_t *digest, const char *text)
{
    for (; text && *text; text++) {
        digest_bytes(digest, text, *text != ' ');
    }
    ww_digest_text(digest, "");
}

void ww_digest_number(uint64_t *digest, double value)
{
    const double canonical = ww_or(value, -INFINITY);
    digest_bytes(digest, &canonical, sizeof canonical);
}

void ww_digest_layout(uint64_t *digest, const ww_gpu *gpu)
{
    const int facts[] = {(int)gpu->vendor,
                         gpu->cc_major,
                         gpu->cc_minor,
                         (int)gpu->latency_basis,
                         gpu->is_generic,
                         gpu->is_partition,
                         gpu->l1_is_unified,
                         gpu->has_full_width_fp32,
                         gpu->has_shared_fp64_unit,
                         gpu->built_sm_count,
                         gpu->carveout_count,
                         gpu->gpc_count};
    ww_digest_text(digest, gpu->name);
    digest_bytes(digest, facts, sizeof facts);
    digest_bytes(digest, gpu->carveout_bytes, (size_t)gpu->carveout_count * sizeof(int));
    digest_bytes(digest, gpu->gpc_sms, (size_t)gpu->gpc_count * sizeof(int));
}
