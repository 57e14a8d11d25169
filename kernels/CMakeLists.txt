# A file's name decides how it is built:
#   NAME.simd.c   once for each instruction set, over that set's header in simd/
#   NAME_ISA.c    with that set's flags, and only where the set exists
#   NAME.c        once, for any CPU of the architecture
set(every_isa scalar swar sse2 avx2 avx512 neon sve rvv)
set(isas scalar swar)
set(flags_scalar -fno-tree-vectorize -fno-tree-slp-vectorize)
set(flags_swar ${flags_scalar})
set(flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
set(flags_avx512 ${flags_avx2} -mavx512f -mavx512bw -mavx512vl -mavx512dq)

include(CheckCSourceCompiles)
function(add_isa_if_it_compiles isa header statement)
  list(JOIN flags_${isa} " " CMAKE_REQUIRED_FLAGS)
  check_c_source_compiles("#include <${header}>\nint main(void) { ${statement}; }" BLIT_HAS_${isa})
  if(BLIT_HAS_${isa})
    set(isas ${isas} ${isa} PARENT_SCOPE)
  endif()
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND isas sse2 avx2 avx512)
  # Elsewhere the padding is up to seven instructions, which run on every row.
  set(align_loops -falign-loops=32)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND isas neon)
  set(flags_sve -march=armv8.2-a+sve)
  add_isa_if_it_compiles(sve arm_sve.h "return (int)svcntb()")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^arm")
  set(flags_neon -mfpu=neon)
  add_isa_if_it_compiles(neon arm_neon.h "return vgetq_lane_u8(vdupq_n_u8(0), 0)")
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv64")
  set(flags_rvv -march=rv64gcv)
  add_isa_if_it_compiles(rvv riscv_vector.h "vuint8m2x2_t pair; return (int)__riscv_vsetvlmax_e8m2()")
endif()

# Kernels are optimised in every build type: they rely on inlining through constant arguments.
# Fixed alignment keeps their times from moving when unrelated code does.
set(BLIT_KERNEL_FLAGS -O2 -falign-functions=64 ${align_loops} CACHE INTERNAL "")

add_library(blit_headers INTERFACE)
target_include_directories(blit_headers INTERFACE include)

function(add_kernel_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE . include)
  target_compile_options(${target} PRIVATE ${BLIT_KERNEL_FLAGS} -fvisibility=hidden)
  foreach(isa IN LISTS isas)
    string(TOUPPER ${isa} upper)
    target_compile_definitions(${target} PRIVATE BLIT_HAS_${upper})
  endforeach()
  set(objects ${objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE portable CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE generic CONFIGURE_DEPENDS *.simd.c)
list(JOIN every_isa "|" any_isa)
list(FILTER portable EXCLUDE REGEX "(\\.simd|_(${any_isa}))\\.c$")
add_kernel_objects(blit_portable ${portable})
# These have plain loops over pixels, which GCC vectorises only at -O3.
set_source_files_properties(prepared/picture.c prepared/bands.c prepared/batch.c PROPERTIES COMPILE_OPTIONS -O3)
foreach(isa IN LISTS isas)
  file(GLOB_RECURSE specific CONFIGURE_DEPENDS *_${isa}.c)
  add_kernel_objects(blit_${isa} ${generic} ${specific})
  target_compile_options(blit_${isa} PRIVATE ${flags_${isa}})
  target_compile_definitions(blit_${isa} PRIVATE BLIT_ISA=${isa} BLIT_SIMD_HEADER="simd/${isa}.h")
endforeach()

add_library(blit SHARED ${objects})
add_library(blit_static STATIC ${objects})
set_target_properties(blit PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(blit_static PROPERTIES OUTPUT_NAME blit
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
foreach(library blit blit_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_library(blit::${library} ALIAS ${library})
endforeach()

# The harness also sees the table of every kernel, which the installed library hides.
add_library(blit_catalogue INTERFACE)
target_include_directories(blit_catalogue INTERFACE dispatch)
target_link_libraries(blit_catalogue INTERFACE blit_static)
