set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(SCREE_SANITIZE)
  add_compile_options(-fsanitize=${SCREE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SCREE_SANITIZE})
endif()

if(SCREE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

function(scree_compile_options target)
  # No contraction into fma on either side: that is what gives the CPU and the GPU the same bits.
  # The first flag undoes what a project that embeds Scree may have asked for, and the last gives it speed regardless.
  set(host -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
           -Wno-missing-field-initializers $<$<CONFIG:>:-O2>)
  if(NOT target STREQUAL scree_engine AND NOT SCREE_SANITIZE)
    list(APPEND host $<$<CONFIG:Release>:-O2>) # Only the stages repay the time that -O3 takes to compile.
  endif()
  # Warning 20012 is about glm's defaulted constructors.
  set(device --fmad=false --expt-relaxed-constexpr --diag-suppress=20012 -lineinfo
             -Xcompiler=-ffp-contract=off)
  if(SCREE_WERROR)
    list(APPEND host -Werror)
    # A kernel that spills or uses local memory fails the build.
    list(APPEND device -Werror=all-warnings -Xptxas=--warn-on-spills,--warn-on-local-memory-usage)
  endif()
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${host}>" "$<$<COMPILE_LANGUAGE:CUDA>:${device}>")
  target_compile_definitions(${target} PRIVATE
    SCREE_HAS_CUDA=$<BOOL:${SCREE_HAS_CUDA}> SCREE_ASSERTIONS=$<OR:$<CONFIG:Debug>,$<BOOL:${SCREE_TESTS}>>)
endfunction()

# Adds files that instantiate tasks, as engine/exec/instantiate.h describes. Each is compiled for the CPU, and those of
# one call are compiled together for the GPU, since most of nvcc's time on a small file goes on headers.
function(scree_add_kernels target)
  # Packing three-float vectors into registers costs the stages more than it saves.
  set(options -fno-tree-slp-vectorize)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT SCREE_SANITIZE)
    # Clang's `flatten` goes only one call deep, and a lambda that it left out of a loop would lose the fma instruction.
    list(APPEND options -mllvm -inline-threshold=100000)
  endif()
  if(SCREE_SANITIZE MATCHES address)
    # Watching the scope of every inlined vector would keep them all in memory, and slow a step a hundredfold.
    list(APPEND options -fno-sanitize-address-use-after-scope)
  endif()
  target_sources(${target} PRIVATE ${ARGN})
  set_property(SOURCE ${ARGN} PROPERTY COMPILE_OPTIONS ${options})
  if(SCREE_HAS_CUDA)
    string(MAKE_C_IDENTIFIER ${ARGV1} name)
    list(TRANSFORM ARGN REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n" OUTPUT_VARIABLE includes)
    list(JOIN includes "" includes)
    file(CONFIGURE OUTPUT ${name}.cu CONTENT "${includes}")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu)
    set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()
