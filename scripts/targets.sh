# shellcheck shell=bash disable=SC2034,SC2154 # variables are shared with the scripts that source this
# How to build for, and emulate, each architecture.

every_target=(aarch64 armhf riscv64 s390x x86-64)

# select_target TARGET sets:
#   processor, triple
#   compiler       the command that compiles for the target
#   kernel_flags   what lets a user's kernel use the target's baseline vector set
#   models         "QEMU_CPU SET" for each CPU to emulate, SET being the best that it can run
#   emulator       the command, less its -cpu option
#   folder         where the target is built
select_target() {
    local qemu
    processor=$1 triple=$1-linux-gnu qemu=$1 kernel_flags=()
    case $1 in
    aarch64)
        models=("cortex-a53 neon")
        for bytes in 16 32 48 64 256; do models+=("max,sve-default-vector-length=$bytes sve"); done
        ;;
    armhf)
        processor=armv7l triple=arm-linux-gnueabihf qemu=arm kernel_flags=(-mfpu=neon)
        models=("cortex-a9 neon" "cortex-r5f swar")
        ;;
    riscv64)
        kernel_flags=(-march=rv64gcv)
        models=("rv64,v=false swar")
        for bits in 128 256 1024; do models+=("rv64,v=true,vext_spec=v1.0,vlen=$bits rvv"); done
        ;;
    s390x) models=("max swar") ;;
    x86-64)
        processor=x86_64 triple=x86_64-linux-gnu qemu=x86_64
        models=("qemu64 sse2" "Nehalem sse2" "Haswell,check=off avx2" "max,-xsave sse2")
        ;;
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

# cross_compile FOLDER [CMAKE_OPTION...]: builds for the selected target.
cross_compile() {
    CC=${compiler[*]} CXX=$triple-g++ compile "$@" -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_SYSTEM_PROCESSOR="$processor"
}

build_verifier() {
    cross_compile "$folder" -DBLITBENCH_VERIFIER_ONLY=ON
}
