# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the scripts that source this
# How to build for, and emulate, each architecture.

every_target=(aarch64 armhf riscv64 s390x x86-64)

# select_target TARGET sets:
#   processor, triple
#   compiler    the command that compiles for the target
#   emulator    the command that runs its programs, less the -cpu option
#   folder      where it is built
select_target() {
    local qemu=$1
    processor=$1 triple=$1-linux-gnu
    case $1 in
    aarch64 | riscv64 | s390x) ;;
    armhf) processor=armv7l triple=arm-linux-gnueabihf qemu=arm ;;
    x86-64) processor=x86_64 triple=x86_64-linux-gnu qemu=x86_64 ;;
    *) die "unknown target '$1'; choose from: ${every_target[*]} all" ;;
    esac
    compiler=("$triple-gcc")
    # GCC has the RVV intrinsics only from version 14.
    [[ $1 == riscv64 ]] && compiler=(clang-19 "--target=$triple")
    emulator=("qemu-$qemu" -L "/usr/$triple")
    folder=$build/cross/$1
}

# require_targets TARGET...: the machine's own architecture needs no cross compiler.
require_targets() {
    local target groups=(cross)
    for target; do
        select_target "$target"
        [[ $processor == "$(uname -m)" ]] || groups+=("$target")
    done
    require "${groups[@]}"
}

# for_target configure|compile FOLDER [CMAKE_OPTION...]
for_target() {
    CC=${compiler[*]} CXX=$triple-g++ "$@" -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_SYSTEM_PROCESSOR="$processor"
}

build_verifier() {
    for_target compile "$folder" -DBLITBENCH_VERIFIER_ONLY=ON
}
