# A whole run on this machine's GPU. Whatever goes wrong, what was measured until then is packed.
set -u

usage() {
    cat <<'END'
Usage: sh measure.sh [--only timings|profiles] [--seconds N] [--to FOLDER] NAME [OPTION...]
Builds the suite for this machine's GPU, times it into the folder NAME, and packs that as
NAME-timings.tar.gz. Then it takes Nsight Compute profiles and packs all as NAME-profiles.tar.gz.

  --only HALF   one half, which needs nothing from the other
  --seconds N   the most that each half may take, building and packing included (540)
  --to FOLDER   where the archives go (here)
  OPTION        is passed to the suite, as in --family spills
END
}

refuse() {
    echo "measure.sh: $1; see --help" >&2
    exit 2
}

halves='timings profiles'
seconds=540
archives=.
while :; do
    case ${1-} in
    -h | --help) usage; exit 0 ;;
    --only) halves=${2-} ;;
    --seconds) seconds=${2-} ;;
    --to) archives=${2-} ;;
    '' | -*) refuse 'name the results folder, after the options above' ;;
    *) break ;;
    esac
    [ -n "${2-}" ] || refuse "$1 takes a value"
    shift 2
done
case $halves in 'timings profiles' | timings | profiles) ;; *) refuse '--only takes timings or profiles' ;; esac
case $seconds in 0* | *[!0-9]*) refuse '--seconds takes a whole number from 1' ;; esac
results=${1%/}
shift
name=$(basename "$results")
log=$results.log
mkdir -p "$archives" "$(dirname "$results")" || exit 1
build=$(mktemp -d) || exit 1
trap 'rm -rf "$build"' EXIT

# Of a half's time, a tenth is kept for ending processes and for packing.
working_seconds=$((seconds - seconds / 10))
grace_seconds=$((seconds / 40 + 1))
child=
is_stopped=
trap 'is_stopped=yes; [ -z "$child" ] || kill "$child"' HUP INT TERM

seconds_left() {
    left=$((started + working_seconds - $(date +%s)))
    echo $((left > 1 ? left : 1))
}

# timeout leads a process group of its own, which is ended whole.
in_time() {
    : >> "$log"
    logged=$(wc -l < "$log")
    timeout --kill-after="$grace_seconds" "$(seconds_left)" "$@" >> "$log" 2>&1 < /dev/null &
    child=$!
    wait "$child"
    outcome=$?
    [ -z "$is_stopped" ] || wait "$child"
    kill -s KILL -- "-$child" 2> /dev/null
    child=
    tail -n +$((logged + 1)) "$log" | tail -n 5
    case $outcome in 124 | 137) echo "measure.sh: the time ran out; the same command goes on from here" ;; esac
    return "$outcome"
}

# Where the driver does not tell the architecture, the suite is built for all.
build_suite() {
    local_archs=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2> /dev/null |
        sed -n 's/^ *\([0-9][0-9]*\)\.\([0-9]\) *$/\1\2/p' | sort -u | xargs)
    archs=${ARCHS:-$local_archs}
    echo "Building for ${archs:-every architecture}; the log is $log"
    in_time make -s -C "$(dirname "$0")" -j"$(nproc)" BUILD="$build" ${archs:+"ARCHS=$archs"}
}

pack() {
    archive=$archives/$name-$1.tar.gz
    folder=
    [ ! -d "$results" ] || folder=$name
    tar -cz --exclude='*.part' -C "$(dirname "$results")" "$name.log" ${folder:+"$folder"} > "$archive.part" &&
        mv "$archive.part" "$archive" && echo "Packed $archive"
}

status=0
for half in $halves; do
    started=$(date +%s)
    if [ ! -x "$build/microbench" ] && ! build_suite; then
        pack "$half"
        exit 1
    fi
    echo "Taking the $half"
    if [ "$half" = timings ]; then
        in_time "$build/microbench" "$@" "$results"
    else
        in_time "$build/microbench" --ncu-only --ncu-seconds "$(seconds_left)" "$@" "$results"
    fi || status=1
    pack "$half" || status=1
    [ -z "$is_stopped" ] || exit 1
done
exit "$status"
