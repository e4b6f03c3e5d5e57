#include "data/io/files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool ww_is_same_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool ww_is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool ww_find_beside(const char *naming, const char *name, char *path, size_t room)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(naming, '/');
    const int folder_length = slash ? (int)(slash + 1 - naming) : 0;
    return (size_t)snprintf(path, room, "%.*s%s", folder_length, naming, name) < room &&
           access(path, F_OK) == 0;
}
