// A running hash of all that decides a sweep's rows.
#ifndef WW_DATA_STORE_DIGEST_H
#define WW_DATA_STORE_DIGEST_H

#include <stdint.h>

#include "model/machine/gpu.h"

#define WW_EMPTY_DIGEST UINT64_C(14695981039346656037)

// Both take NULL. To the second, "32, 64" is "32,64".
void ww_digest_text(uint64_t *digest, const char *text);
void ww_digest_words(uint64_t *digest, const char *text);

void ww_digest_number(uint64_t *digest, double value);

// What no knob holds.
void ww_digest_layout(uint64_t *digest, const ww_gpu *gpu);

#endif
