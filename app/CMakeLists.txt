find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
# Debian describes Dear ImGui to pkg-config only, and conda-forge's CMake package asks for Vulkan's headers.
find_library(SCREE_IMGUI_LIBRARY imgui REQUIRED)
find_path(SCREE_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(SCREE_IMGUI_BACKENDS imgui_impl_glfw.h PATHS ${SCREE_IMGUI_HEADERS} PATH_SUFFIXES backends NO_DEFAULT_PATH REQUIRED)
find_package(Jolt QUIET)

# All of the program that needs no window, so that the tests can link it.
add_library(scree_app_core STATIC
  bench/comparison.cpp
  bench/rewind_trial.cpp
  bench/state_quality.cpp
  director.cpp
  divergence.cpp
  preferences.cpp
  session/cargo.cpp
  session/hands.cpp
  session/journal.cpp
  session/survey.cpp
  staging.cpp
  timed_run.cpp
  timeline.cpp
  timings.cpp)
scree_compile_options(scree_app_core)
target_link_libraries(scree_app_core PUBLIC scree_scenes scree_internals PRIVATE simdjson::simdjson)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedFont.cmake)
scree_embed_font(${CMAKE_CURRENT_BINARY_DIR}/ui_font.cpp)
add_executable(scree
  ${CMAKE_CURRENT_BINARY_DIR}/ui_font.cpp
  bench/bench_command.cpp
  bench/library_trial.cpp
  cinema.cpp
  commands.cpp
  completion.cpp
  controls.cpp
  desk.cpp
  gui.cpp
  info_command.cpp
  main.cpp
  man_page.cpp
  options.cpp
  panels/file_dialog.cpp
  panels/files_tab.cpp
  panels/help_panel.cpp
  panels/inspector_panel.cpp
  panels/kernel_panel.cpp
  panels/notice_panel.cpp
  panels/pipeline_panel.cpp
  panels/rescue_panel.cpp
  panels/scene_panel.cpp
  panels/scenery_panel.cpp
  panels/spawn_tab.cpp
  panels/timeline_panel.cpp
  panels/tool_bar.cpp
  panels/view_tab.cpp
  panels/widgets.cpp
  panels/world_tab.cpp
  pointer.cpp
  render_command.cpp
  run_command.cpp
  sandbox.cpp
  sandbox_command.cpp
  verify_command.cpp
  video_writer.cpp
  window.cpp)
scree_compile_options(scree)
target_compile_definitions(scree PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
target_include_directories(scree SYSTEM PRIVATE ${SCREE_IMGUI_HEADERS} ${SCREE_IMGUI_BACKENDS})
target_link_libraries(scree PRIVATE
  scree_app_core scree_render CLI11::CLI11 ${SCREE_IMGUI_LIBRARY} glfw PkgConfig::stb ${CMAKE_DL_LIBS})
set_property(SOURCE bench/bench_command.cpp PROPERTY COMPILE_DEFINITIONS SCREE_HAS_JOLT=$<BOOL:${Jolt_FOUND}>)

if(Jolt_FOUND)
  # A library of its own, so that Jolt's instruction-set flags reach nothing else.
  add_library(scree_jolt_peer STATIC bench/jolt_peer.cpp)
  scree_compile_options(scree_jolt_peer)
  target_link_libraries(scree_jolt_peer PRIVATE scree_scenes Jolt::Jolt)
  # Jolt's package sets these by the user's build type, but they have to match the library's, which has neither.
  target_compile_options(scree_jolt_peer PRIVATE -UJPH_DEBUG_RENDERER -UJPH_PROFILE_ENABLED)
  target_link_libraries(scree PRIVATE scree_jolt_peer)
endif()
