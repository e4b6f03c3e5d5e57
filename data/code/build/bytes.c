#include "data/code/build/bytes.h"

#include "data/io/output.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool ww_bytes_read(const char *path, ww_bytes *bytes, ww_error *error)
{
    *bytes = (ww_bytes){0};
    FILE *file = fopen(path, "rbe");
    FILE *memory = file ? open_memstream(&bytes->data, &bytes->size) : NULL;
    char piece[1 << 15];
    for (size_t got = 0; memory && (got = fread(piece, 1, sizeof piece, file)) > 0;) {
        fwrite(piece, 1, got, memory);
    }
    const int cause = errno;
    const bool is_whole = memory && !ferror(file) && !ferror(memory);
    const bool ok = memory && fclose(memory) == 0 && is_whole;
    if (file) {
        fclose(file);
    }
    if (!ok) {
        free(bytes->data);
        *bytes = (ww_bytes){0};
        return ww_fail_at(error, path, 0, "cannot read it: %s", strerror(cause));
    }
    return true;
}

bool ww_bytes_write(const char *path, const void *data, size_t size, ww_error *error)
{
    return ww_write_file(path, data, size, error) ||
           ww_fail(error, "%s, or choose another folder with --cache", error->message);
}

ww_digest ww_digest_start(void)
{
    return (ww_digest)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d;
}

ww_digest ww_digest_add(ww_digest digest, const void *data, size_t size)
{
    const ww_digest prime = (ww_digest)1 << 88 | 0x13b;
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ ((const unsigned char *)data)[i]) * prime;
    }
    // The size keeps "ab" then "c" apart from "a" then "bc".
    return (digest ^ size) * prime;
}

ww_digest ww_digest_add_text(ww_digest digest, const char *text)
{
    return ww_digest_add(digest, text, text ? strlen(text) : 0);
}
