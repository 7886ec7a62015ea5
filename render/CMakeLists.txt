include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

scree_embed_shaders(${PROJECT_SOURCE_DIR}/shaders ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)
add_library(scree_render STATIC
  passes/camera.cpp
  transfer/cpu_transfer.cpp
  transfer/fluid_scratch.cpp
  transfer/skin_scratch.cpp
  transfer/transfer.cpp
  skin/pliable_model.cpp
  skin/skin_layout.cpp
  skin/skin_mesh.cpp
  skin/smoothing.cpp
  skin/tetrahedron_tree.cpp
  gl/allocation.cpp
  gl/headless_context.cpp
  passes/fluid_pass.cpp
  passes/mesh.cpp
  passes/model_meshes.cpp
  gl/program.cpp
  passes/renderer.cpp
  passes/skin_pass.cpp
  gl/screenshot.cpp
  passes/viewport.cpp
  gl/targets.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)
if(SCREE_HAS_CUDA)
  target_sources(scree_render PRIVATE transfer/cuda_transfer.cpp transfer/instance_kernels.cu)
endif()
scree_compile_options(scree_render)
target_include_directories(scree_render PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(scree_render PUBLIC scree_engine scree_internals scree_glad PRIVATE fmt::fmt PkgConfig::stb PkgConfig::egl)
