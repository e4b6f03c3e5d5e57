#include "data/profiles/ncu/kept_pages.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "data/code/build/bytes.h"

enum { CHUNK_BYTES = 1 << 14 };

static bool add_contents(const char *path, ww_digest *digest)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    char chunk[CHUNK_BYTES];
    while (!feof(file) && !ferror(file)) {
        *digest = ww_digest_add(*digest, chunk, fread(chunk, 1, sizeof chunk, file));
    }
    const bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

bool ww_kept_page_path(const char *report, const char *page, char path[PATH_MAX])
{
    const char *cache_home = getenv("XDG_CACHE_HOME");
    const bool has_cache_home = cache_home && *cache_home;
    const char *root = has_cache_home ? cache_home : getenv("HOME");
    ww_digest key = ww_digest_add_text(ww_digest_start(), page);
    if (!root || *root != '/' || !add_contents(report, &key) ||
        snprintf(path, PATH_MAX, "%s%s/warpwise/pages/%016llx%016llx.csv.gz", root,
                 has_cache_home ? "" : "/.cache", (unsigned long long)(key >> 64),
                 (unsigned long long)key) >= PATH_MAX) {
        return false;
    }
    // A page holds the user's code, and is for them alone.
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    return true;
}

static bool compress_into(const char *export, gzFile packed)
{
    FILE *file = fopen(export, "rb");
    if (!file) {
        return false;
    }
    char chunk[CHUNK_BYTES];
    bool ok = true;
    while (ok && !feof(file)) {
        const size_t bytes = fread(chunk, 1, sizeof chunk, file);
        ok = !ferror(file) && gzfwrite(chunk, 1, bytes, packed) == bytes;
    }
    fclose(file);
    return ok;
}

// False where the pages fit already.
static bool drop_oldest(DIR *folder)
{
    char oldest[NAME_MAX + 1] = "";
    time_t earliest = 0;
    long long bytes = 0;
    rewinddir(folder);
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        struct stat file;
        if (strstr(entry->d_name, ".csv.gz") &&
            fstatat(dirfd(folder), entry->d_name, &file, 0) == 0) {
            bytes += file.st_size;
            if (!*oldest || file.st_mtime < earliest) {
                earliest = file.st_mtime;
                snprintf(oldest, sizeof oldest, "%s", entry->d_name);
            }
        }
    }
    return bytes > WW_KEPT_PAGE_BYTES && unlinkat(dirfd(folder), oldest, 0) == 0;
}

static void make_room_beside(const char *path)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s", (int)(basename(path) - path), path);
    DIR *folder = opendir(name);
    while (folder && drop_oldest(folder)) {
    }
    if (folder) {
        closedir(folder);
    }
}

// Another process sees the whole page or none of it.
void ww_keep_page(const char *export, const char *path)
{
    make_room_beside(path);
    char partial[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(partial, sizeof partial, "%s.XXXXXX", path);
    const int descriptor = mkstemp(partial);
    if (descriptor < 0) {
        return;
    }
    gzFile packed = gzdopen(descriptor, "wb1");
    const bool is_written = packed && compress_into(export, packed);
    const bool is_closed = packed ? gzclose(packed) == Z_OK : close(descriptor) == 0;
    if (!is_written || !is_closed || rename(partial, path) != 0) {
        unlink(partial);
    }
}
