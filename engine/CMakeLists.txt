add_library(scree_engine STATIC
  exec/cpu_threads.cpp
  runtime/body_record.cpp
  runtime/body_table.cpp
  runtime/checkpoint.cpp
  runtime/cpu_backend.cpp
  runtime/frame_exchange.cpp
  runtime/joint_set.cpp
  runtime/population.cpp
  runtime/prober.cpp
  runtime/shape_store.cpp
  runtime/step_cache.cpp
  runtime/step_queue.cpp
  runtime/storage.cpp
  runtime/validation.cpp
  runtime/worker.cpp
  runtime/world.cpp
  shapes/geometry.cpp
  shapes/hull.cpp
  shapes/mass_sums.cpp
  shapes/models.cpp
  shapes/part_set.cpp)
add_library(Scree::engine ALIAS scree_engine)
scree_compile_options(scree_engine)
target_include_directories(scree_engine PUBLIC include)

# The engine's own headers, for the parts of the project that write stages or test them.
add_library(scree_internals INTERFACE)
target_include_directories(scree_internals INTERFACE .)
target_link_libraries(scree_internals INTERFACE glm::glm)

target_link_libraries(scree_engine PRIVATE scree_internals TBB::tbb fmt::fmt Qhull::qhull_r PUBLIC Threads::Threads)
# Packing three-float vectors into registers costs the stages more than it saves.
set_property(SOURCE runtime/cpu_backend.cpp PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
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
