// NVIDIA's compiler as a library, which is loaded when first asked for. It reads none of the
// host's headers, so it starts sooner than nvcc; its code is not always the same.
#ifndef WW_DATA_CODE_BUILD_NVRTC_H
#define WW_DATA_CODE_BUILD_NVRTC_H

#include "data/code/build/bytes.h"

// Its version, as a digest. Fails, with the remedy, where it is not installed.
bool ww_nvrtc_version(ww_digest *version, ww_error *error);

// `flags` are nvcc's, and end in NULL. Any number of threads may call it at once.
bool ww_nvrtc_compile(const char *path, const char *const *flags, ww_bytes *ptx, ww_error *error);

#endif
