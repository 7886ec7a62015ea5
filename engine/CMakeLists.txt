add_library(scree_engine STATIC
  exec/cpu/cpu_threads.cpp
  runtime/admission.cpp
  runtime/body_record.cpp
  runtime/body_table.cpp
  runtime/caster.cpp
  runtime/checkpoint.cpp
  runtime/cpu_backend.cpp
  runtime/cpu_step.cpp
  runtime/drive_set.cpp
  runtime/frame_exchange.cpp
  runtime/joint_set.cpp
  runtime/population.cpp
  runtime/population_joints.cpp
  runtime/prober.cpp
  runtime/publisher.cpp
  runtime/shape_store.cpp
  runtime/step_cache.cpp
  runtime/step_queue.cpp
  runtime/storage.cpp
  world/input_validation.cpp
  runtime/worker.cpp
  runtime/world.cpp
  runtime/world_reading.cpp
  runtime/world_saving.cpp
  runtime/world_stepping.cpp
  shapes/geometry.cpp
  shapes/hull.cpp
  shapes/mass_sums.cpp
  shapes/models.cpp
  shapes/part_set.cpp
  shapes/requirements.cpp
  shapes/shape_checks.cpp)
scree_compile_options(scree_engine)
target_include_directories(scree_engine PUBLIC include)
set_target_properties(scree_engine PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(scree_engine PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)

# The engine's own headers, for the parts of the project that write stages or test them.
add_library(scree_internals INTERFACE)
target_include_directories(scree_internals INTERFACE .)
target_link_libraries(scree_internals INTERFACE glm::glm scree_platform)

set(dependencies scree_internals TBB::tbb fmt::fmt Qhull::qhull_r)
target_link_libraries(scree_engine PRIVATE ${dependencies} PUBLIC Threads::Threads)
# Packing three-float vectors into registers costs the stages more than it saves.
set(stage_options -fno-tree-slp-vectorize)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT SCREE_SANITIZE)
  # Clang's `flatten` goes only one call deep, and a lambda that it left out of a loop would lose the fma instruction.
  list(APPEND stage_options -mllvm -inline-threshold=100000)
endif()
set_property(SOURCE runtime/cpu_backend.cpp runtime/cpu_step.cpp PROPERTY COMPILE_OPTIONS ${stage_options})
set_property(SOURCE shapes/hull.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON) # qhull defines many short macros.
if(SCREE_SANITIZE MATCHES thread)
  target_compile_definitions(scree_engine PRIVATE SCREE_PLAIN_THREADS)
endif()

if(SCREE_HAS_CUDA)
  target_sources(scree_engine PRIVATE runtime/cuda_backend.cpp runtime/cuda_launcher.cu runtime/cuda_probe.cpp)
  # The static runtime looks for the driver only when asked, so the program starts without one.
  target_link_libraries(scree_internals INTERFACE CUDA::cudart_static)
else()
  target_sources(scree_engine PRIVATE runtime/no_cuda.cpp)
endif()

# Other programs get the same objects as a shared library. It keeps CUDA and its other dependencies to itself, so that
# they need neither nvcc nor those libraries' headers.
add_library(scree_library SHARED $<TARGET_OBJECTS:scree_engine>)
add_library(Scree::engine ALIAS scree_library)
set_target_properties(scree_library PROPERTIES OUTPUT_NAME scree EXPORT_NAME engine LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(scree_library INTERFACE cxx_std_20)
target_include_directories(scree_library INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(scree_library PRIVATE ${dependencies} Threads::Threads)
target_link_options(scree_library PRIVATE LINKER:--exclude-libs,ALL)
