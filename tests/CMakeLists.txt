find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

function(scree_add_tests target)
  add_executable(${target} ${ARGN})
  scree_compile_options(${target})
  target_link_libraries(${target} PRIVATE scree_snapshots scree_internals GTest::gmock GTest::gtest_main)
  target_compile_definitions(${target} PRIVATE SCREE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  # The tests are quick as they are, and compile in far less time.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Og>)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 1200)
endfunction()

scree_add_tests(scree_tests
  engine/collision/convex_test.cpp
  engine/collision/part_pairs_test.cpp
  engine/collision/round_patch_test.cpp
  engine/collision/seam_test.cpp
  engine/collision/separation_test.cpp
  engine/collision/swept_pair_test.cpp
  engine/deformable/contact_test.cpp
  engine/deformable/deformables_in_world_test.cpp
  engine/deformable/elasticity_test.cpp
  engine/exec/exact_sums_test.cpp
  engine/exec/executors_test.cpp
  engine/exec/kernel_stamps_test.cpp
  engine/exec/memory_test.cpp
  engine/fluid/flow_test.cpp
  engine/fluid/fluids_in_world_test.cpp
  engine/fluid/particle_queries_test.cpp
  engine/fluid/vacancy_test.cpp
  engine/fluid/walls_test.cpp
  engine/pipeline/subsystems_test.cpp
  engine/query/casts_test.cpp
  engine/query/filters_test.cpp
  engine/query/precision_test.cpp
  engine/rigid/body_options_test.cpp
  engine/rigid/characters_test.cpp
  engine/rigid/colouring_test.cpp
  engine/rigid/convoys_test.cpp
  engine/rigid/couplings_test.cpp
  engine/rigid/dormancy_test.cpp
  engine/rigid/drives_test.cpp
  engine/rigid/events_test.cpp
  engine/rigid/hard_cases_test.cpp
  engine/rigid/invariants_test.cpp
  engine/rigid/joint_control_test.cpp
  engine/rigid/joint_patching_test.cpp
  engine/rigid/joints_test.cpp
  engine/rigid/locality_test.cpp
  engine/rigid/materials_test.cpp
  engine/rigid/mechanics_test.cpp
  engine/rigid/mechanisms_test.cpp
  engine/rigid/motion_edits_test.cpp
  engine/rigid/pairs_test.cpp
  engine/rigid/properties_test.cpp
  engine/rigid/restitution_test.cpp
  engine/rigid/scale_test.cpp
  engine/rigid/sleep_test.cpp
  engine/rigid/substeps_test.cpp
  engine/rigid/triggers_test.cpp
  engine/rigid/vehicles_test.cpp
  engine/rigid/warning_log_test.cpp
  engine/shapes/compound_mass_test.cpp
  engine/shapes/hull_test.cpp
  engine/shapes/mesh_test.cpp
  engine/shapes/shapes_test.cpp
  engine/spatial/grid_test.cpp
  engine/spatial/hilbert_curve_test.cpp
  engine/world/determinism_test.cpp
  engine/world/faults_test.cpp
  engine/world/interaction_test.cpp
  engine/world/world_test.cpp
  platform/cgroups_test.cpp
  scenes/edit/breaking_test.cpp
  scenes/edit/document_test.cpp
  scenes/edit/transforming_test.cpp
  scenes/io/couplings_in_files_test.cpp
  scenes/io/deformables_in_files_test.cpp
  scenes/io/export/bake_test.cpp
  scenes/io/export/dump_test.cpp
  scenes/io/files_test.cpp
  scenes/io/fluids_in_files_test.cpp
  scenes/io/import/gltf_test.cpp
  scenes/io/import/mesh_files_test.cpp
  scenes/io/import/volume_meshes_test.cpp
  scenes/io/json/deformable_meshes_test.cpp
  scenes/io/json/json_writer_test.cpp
  scenes/io/json/key_effects_test.cpp
  scenes/io/json/object_keys.cpp
  scenes/io/json/scene_json_test.cpp
  scenes/io/json/scene_reference.cpp
  scenes/io/json/scene_reference_test.cpp
  scenes/io/output_file_test.cpp
  scenes/io/round_trip_test.cpp
  scenes/io/save_scene_test.cpp
  scenes/io/snapshot/snapshot_file_test.cpp
  scenes/io/snapshot/snapshot_versions_test.cpp
  scenes/makers/makers_test.cpp
  scenes/model/behaviour_test.cpp
  scenes/model/emitter_test.cpp
  scenes/model/playback_test.cpp
  scenes/model/scene_test.cpp
  scenes/model/spawning_test.cpp
  scenes/model/spout_test.cpp
  scenes/samples/catalogue_test.cpp
  scenes/samples/parts_test.cpp
  scenes/samples/showcase_test.cpp)
target_link_libraries(scree_tests PRIVATE scree_editing ZLIB::ZLIB)
scree_add_kernels(scree_tests engine/kernels.cpp)

# A program of its own, so that the quick suite can afford to build it with ThreadSanitizer.
scree_add_tests(scree_thread_tests
  engine/world/embedding_test.cpp engine/pipeline/frames_test.cpp engine/world/soak_test.cpp)

if(SCREE_APP)
  find_package(X11 REQUIRED)
  scree_add_tests(scree_app_tests
    app/bench/state_quality_test.cpp
    app/capture/video_writer_test.cpp
    app/cli/command_line_test.cpp
    app/cli/divergence_test.cpp
    app/cli/outputs_test.cpp
    app/cli/points_test.cpp
    app/cli/sandbox_command_test.cpp
    app/cli/warning_quota_test.cpp
    app/session/building_test.cpp
    app/sandbox/building_window_test.cpp
    app/session/deformables_test.cpp
    app/session/fluids_test.cpp
    app/session/journal_test.cpp
    app/session/session_test.cpp
    app/profiling/timeline_test.cpp
    app/profiling/timings_test.cpp
    app/cli/render_command_test.cpp
    app/sandbox/frame_blend_test.cpp
    app/sandbox/preferences_test.cpp
    app/sandbox/tools_test.cpp
    app/sandbox/window_test.cpp
    render/fluid/fluid_stages_test.cpp
    render/passes/fluid_pass_test.cpp
    render/passes/occlusion_test.cpp
    render/passes/renderer_test.cpp
    render/passes/skin_pass_test.cpp
    render/skin/skin_stages_test.cpp
    render/transfer/instances_test.cpp
    support/file_drop.cpp
    support/window_fixture.cpp
    support/process.cpp)
  target_link_libraries(scree_app_tests PRIVATE scree_app_core scree_render PkgConfig::stb X11::X11)
  set_property(SOURCE support/file_drop.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON) # Xlib defines many short macros.
  add_dependencies(scree_app_tests scree)
  if(SCREE_INSTALL)
    add_subdirectory(product)
  endif()
endif()
