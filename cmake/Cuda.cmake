# Sets SCREE_HAS_CUDA, and enables the language where a new enough toolkit is found.
set(SCREE_HAS_CUDA OFF)
if(NOT SCREE_CUDA)
  return()
endif()

find_package(CUDAToolkit 12.4 QUIET)
if(NOT CUDAToolkit_FOUND)
  message(STATUS "No CUDA toolkit of version 12.4 or later: building the CPU backend only")
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Later GPUs compile the last entry's PTX when the program first runs.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 90 CACHE STRING "CUDA architectures")
endif()
enable_language(CUDA)
# CMake 3.25.1 does not know the flag.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(SCREE_HAS_CUDA ON)
