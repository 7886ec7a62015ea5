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
    SCREE_HAS_CUDA=$<BOOL:${SCREE_HAS_CUDA}>)
endfunction()
