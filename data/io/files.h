// Questions about paths.
#ifndef WW_DATA_IO_FILES_H
#define WW_DATA_IO_FILES_H

#include <stdbool.h>
#include <stddef.h>

// Whether both exist and are one file, under any links.
bool ww_is_same_file(const char *path, const char *other);

bool ww_is_regular_file(const char *path);

// Writes the path of `name` as seen from the folder of the file `naming`. False where it does not
// fit in `room` bytes or does not exist.
bool ww_find_beside(const char *naming, const char *name, char *path, size_t room);

#endif
