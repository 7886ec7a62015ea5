add_library(scree_scenes STATIC
  catalogue.cpp
  dump.cpp
  files.cpp
  json_text.cpp
  playing.cpp
  rain.cpp
  reference_scenes.cpp
  scene.cpp
  scene_json.cpp
  scene_json_writer.cpp
  showcase.cpp
  snapshot_file.cpp
  spelling.cpp)
scree_compile_options(scree_scenes)
target_include_directories(scree_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(scree_scenes PUBLIC scree_engine fmt::fmt PRIVATE simdjson::simdjson ZLIB::ZLIB)
