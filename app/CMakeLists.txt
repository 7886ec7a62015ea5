find_package(CLI11 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(glfw3 REQUIRED)
# Debian describes Dear ImGui to pkg-config only, and conda-forge's CMake package asks for Vulkan's headers.
find_library(SCREE_IMGUI_LIBRARY imgui REQUIRED)
find_path(SCREE_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(SCREE_IMGUI_BACKENDS imgui_impl_glfw.h PATHS ${SCREE_IMGUI_HEADERS} PATH_SUFFIXES backends NO_DEFAULT_PATH REQUIRED)
find_package(Jolt QUIET)

# All of the program that needs no window, so that the tests can link it.
add_library(scree_app_core STATIC
  bench/comparison.cpp
  bench/editing_bench.cpp
  bench/rewind_bench.cpp
  bench/state_quality.cpp
  session/session_client.cpp
  cli/console.cpp
  cli/divergence.cpp
  cli/failure_log.cpp
  cli/warning_quota.cpp
  sandbox/preferences.cpp
  editor/materials.cpp
  editor/stock.cpp
  session/autosave.cpp
  session/document_mirror.cpp
  session/session_building.cpp
  session/scene_merge.cpp
  session/tool_controller.cpp
  session/journal.cpp
  session/picking.cpp
  session/replies.cpp
  session/rider.cpp
  session/session.cpp
  session/inspection.cpp
  session/camera_framing.cpp
  session/deformable_spawner.cpp
  session/fluid_spawner.cpp
  session/integrator_comparison.cpp
  profiling/timed_run.cpp
  profiling/timeline.cpp
  profiling/timings.cpp
  profiling/history.cpp)
scree_compile_options(scree_app_core)
target_link_libraries(scree_app_core PUBLIC scree_editing scree_internals)

find_file(SCREE_UI_FONT NAMES Inter-Regular.otf Inter-Regular.ttf InterVariable.ttf DejaVuSans.ttf
  PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter rsms-inter-fonts inter truetype/dejavu TTF)
set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB bundled RELATIVE ${assets} CONFIGURE_DEPENDS ${assets}/gallery/*.jpg ${assets}/parts/*.json)
list(TRANSFORM bundled REPLACE ".+" "\\0;${assets}/\\0")
if(SCREE_UI_FONT)
  list(APPEND bundled font ${SCREE_UI_FONT})
endif()
include(${PROJECT_SOURCE_DIR}/cmake/BundleFiles.cmake)
scree_bundle_files(${CMAKE_CURRENT_BINARY_DIR}/bundled_files.cpp ${bundled})

add_executable(scree
  ${CMAKE_CURRENT_BINARY_DIR}/bundled_files.cpp
  bench/bench_command.cpp
  bench/library_bench.cpp
  bench/locality_bench.cpp
  capture/capture.cpp
  cli/commands.cpp
  cli/completion.cpp
  sandbox/tools/keyboard_input.cpp
  sandbox/ui_state.cpp
  sandbox/window/gui.cpp
  cli/info_command.cpp
  cli/main.cpp
  cli/man_page.cpp
  cli/options.cpp
  cli/output_checks.cpp
  sandbox/panels/dialogs/file_dialog.cpp
  sandbox/panels/tabs/files_tab.cpp
  sandbox/panels/dialogs/help.cpp
  sandbox/panels/inspector_panel.cpp
  sandbox/panels/deformable_inspector.cpp
  sandbox/window/property_widgets.cpp
  sandbox/panels/profiling/kernel_panel.cpp
  sandbox/panels/dialogs/notices.cpp
  sandbox/panels/profiling/pipeline_panel.cpp
  sandbox/panels/dialogs/rescue.cpp
  sandbox/panels/tabs/scene_panel.cpp
  sandbox/panels/dialogs/scenery.cpp
  sandbox/panels/tabs/spawn_tab.cpp
  sandbox/panels/profiling/timeline_panel.cpp
  sandbox/tools/tool_bar.cpp
  sandbox/panels/tabs/view_tab.cpp
  sandbox/window/widgets.cpp
  sandbox/panels/tabs/world_tab.cpp
  sandbox/tools/mouse_input.cpp
  sandbox/tools/ride_input.cpp
  cli/render_command.cpp
  cli/run_command.cpp
  sandbox/sandbox.cpp
  cli/sandbox_command.cpp
  cli/verify_command.cpp
  capture/video_writer.cpp
  sandbox/window/ui_report.cpp
  sandbox/window/window.cpp
  sandbox/panels/fluid_inspector.cpp
  sandbox/panels/dialogs/unsaved_work.cpp
  sandbox/panels/tabs/gallery.cpp
  sandbox/safekeeping.cpp
  sandbox/ui_replies.cpp
  sandbox/window/fonts.cpp
  sandbox/building/add_gesture.cpp
  sandbox/building/build_commands.cpp
  sandbox/building/build_pointer.cpp
  sandbox/building/editor.cpp
  sandbox/building/gizmo.cpp
  sandbox/building/markers.cpp
  sandbox/building/select_gesture.cpp
  sandbox/building/panels/add_tab.cpp
  sandbox/building/panels/arrange_tab.cpp
  sandbox/building/panels/behaviour_inspector.cpp
  sandbox/building/panels/build_bar.cpp
  sandbox/building/panels/item_inspector.cpp
  sandbox/building/panels/outliner.cpp
  sandbox/building/panels/table_editor.cpp)
scree_compile_options(scree)
target_compile_definitions(scree PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
target_include_directories(scree SYSTEM PRIVATE ${SCREE_IMGUI_HEADERS} ${SCREE_IMGUI_BACKENDS})
target_link_libraries(scree PRIVATE
  scree_app_core scree_render CLI11::CLI11 Fontconfig::Fontconfig ${SCREE_IMGUI_LIBRARY} glfw PkgConfig::stb ${CMAKE_DL_LIBS})
set_property(SOURCE bench/bench_command.cpp bench/locality_bench.cpp PROPERTY COMPILE_DEFINITIONS SCREE_HAS_JOLT=$<BOOL:${Jolt_FOUND}>)

if(Jolt_FOUND)
  # A library of its own, so that Jolt's instruction-set flags reach nothing else.
  add_library(scree_jolt_bench STATIC bench/jolt_bench.cpp)
  scree_compile_options(scree_jolt_bench)
  target_link_libraries(scree_jolt_bench PRIVATE scree_scenes Jolt::Jolt)
  # Jolt's package sets these by the user's build type, but they have to match the library's, which has neither.
  target_compile_options(scree_jolt_bench PRIVATE -UJPH_DEBUG_RENDERER -UJPH_PROFILE_ENABLED)
  target_link_libraries(scree PRIVATE scree_jolt_bench)
endif()
