find_package(ZLIB REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)

# The least that saves and restores a world. The tests under ThreadSanitizer build no more than this.
add_library(scree_snapshots STATIC actions.cpp rain.cpp record_layout.cpp reference_scenes.cpp snapshot_file.cpp)
scree_compile_options(scree_snapshots)
target_include_directories(scree_snapshots PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(scree_snapshots PUBLIC scree_engine fmt::fmt PRIVATE ZLIB::ZLIB)

add_library(scree_scenes STATIC
  bake/bake.cpp
  bake/glb_sink.cpp
  catalogue.cpp
  dump.cpp
  files.cpp
  import/gltf.cpp
  import/gltf_colliders.cpp
  import/gltf_file.cpp
  import/gltf_mesh.cpp
  import/mesh_files.cpp
  json_bodies.cpp
  json_joints.cpp
  json_text.cpp
  playback.cpp
  playing.cpp
  scene.cpp
  scene_json.cpp
  scene_json_writer.cpp
  showcase/buildings.cpp
  showcase/jointed.cpp
  showcase/kit.cpp
  showcase/machines.cpp
  showcase/rocks.cpp
  showcase/weather.cpp
  spawning.cpp
  spelling.cpp)
scree_compile_options(scree_scenes)
target_link_libraries(scree_scenes PUBLIC scree_snapshots
  PRIVATE scree_internals simdjson::simdjson TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader)

# glibc has iconv built in, but a prefix that brings libiconv also brings a header that renames the calls.
find_library(SCREE_ICONV iconv)
if(SCREE_ICONV)
  target_link_libraries(scree_scenes PRIVATE ${SCREE_ICONV})
endif()
