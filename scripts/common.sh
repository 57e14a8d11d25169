# shellcheck shell=bash
# Sourced by the scripts. Everything here writes to standard error, and fails with status 2,
# because standard output and status 1 belong to blitbench.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts that source this
build=$(realpath -m "${BLITBENCH_BUILD:-$root/build}")

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "${0##*/}: $*"
    exit 2
}

# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    say "$output"
    return 2
}

# configure FOLDER [CMAKE_OPTION...]: a folder that was configured by hand keeps its generator.
configure() {
    local generator="Unix Makefiles"
    command -v ninja >/dev/null && generator=Ninja
    mkdir -p "$1" || die "cannot build in $1; set BLITBENCH_BUILD to a folder that you can write"
    CMAKE_GENERATOR=$generator quietly flock "$1" cmake -S "$root" -B "$@" \
        -DBLITBENCH_WERROR="${BLITBENCH_WERROR:-OFF}"
}

# compile FOLDER [CMAKE_OPTION...]: the lock makes two runs at once take turns.
compile() {
    say "Building in $1"
    configure "$@" || die "the build could not be configured"
    local show=(quietly)
    [[ -t 2 ]] && show=()
    "${show[@]}" flock "$1" cmake --build "$1" --parallel "$(nproc)" >&2 || die "the build failed"
}

# compile_sanitised FOLDER: with Clang, which has libFuzzer; other builds cover GCC.
compile_sanitised() {
    CC=clang-19 CXX=clang++-19 compile "$1" -DBLITBENCH_TESTS=ON -DBLITBENCH_FUZZERS=ON \
        -DBLITBENCH_SANITIZE=address,undefined
}

# Sets `scratch` to a folder that goes when the script ends, however it ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}
