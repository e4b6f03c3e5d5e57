#!/bin/sh
# Prints C source that holds the given files, so that the program needs no data folder.
set -e
echo '#include "data/io/embedded.h"'
index=0
for path; do
    echo "static const unsigned char file_$index[] = {"
    od -An -v -tu1 "$path" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done
echo 'const ww_embedded_file ww_embedded_files[] = {'
index=0
for path; do
    echo "{\"$path\", (const char *)file_$index},"
    index=$((index + 1))
done
echo '{0, 0}};'
