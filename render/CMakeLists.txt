include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

scree_embed_shaders(${PROJECT_SOURCE_DIR}/shaders ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)
add_library(scree_render STATIC
  camera.cpp
  cpu_transfer.cpp
  headless_context.cpp
  mesh.cpp
  model_meshes.cpp
  program.cpp
  renderer.cpp
  screenshot.cpp
  shot.cpp
  targets.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)
if(SCREE_HAS_CUDA)
  target_sources(scree_render PRIVATE cuda_transfer.cpp instance_kernels.cu)
endif()
scree_compile_options(scree_render)
target_include_directories(scree_render PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(scree_render PUBLIC scree_engine scree_internals scree_glad PRIVATE fmt::fmt PkgConfig::stb PkgConfig::egl)
