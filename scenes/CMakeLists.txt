find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)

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
  rain.cpp
  record_layout.cpp
  reference_scenes.cpp
  scene.cpp
  scene_json.cpp
  scene_json_writer.cpp
  showcase/buildings.cpp
  showcase/jointed.cpp
  showcase/kit.cpp
  showcase/machines.cpp
  showcase/rocks.cpp
  showcase/weather.cpp
  snapshot_file.cpp
  spawning.cpp
  spelling.cpp)
scree_compile_options(scree_scenes)
target_include_directories(scree_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(scree_scenes PUBLIC scree_engine fmt::fmt
  PRIVATE scree_internals simdjson::simdjson ZLIB::ZLIB TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader)
