foreach(package RapidJSON ZLIB TinyGLTF assimp)
  find_package(${package} ${SCREE_READERS_MODE})
  if(NOT ${package}_FOUND)
    message(STATUS "Scree::scenes is left out, because ${package} was not found")
    return()
  endif()
endforeach()

# The least that saves and restores a world. The tests under ThreadSanitizer build no more than this.
add_library(scree_snapshots STATIC
  io/snapshot/legacy_snapshot.cpp
  io/snapshot/snapshot_file.cpp
  io/spelling.cpp
  model/behaviour_lists.cpp
  model/body_places.cpp
  model/deformable_places.cpp
  model/emitter.cpp
  model/joint_places.cpp
  model/scene.cpp
  model/scene_joint.cpp
  model/scene_validation.cpp
  samples/reference_scenes.cpp)
scree_compile_options(scree_snapshots)
target_include_directories(scree_snapshots PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(scree_snapshots PUBLIC scree_engine fmt::fmt PRIVATE ZLIB::ZLIB)

add_library(scree_scenes STATIC
  io/export/bake.cpp
  io/export/glb_header.cpp
  io/export/glb_writer.cpp
  io/export/npy_frames.cpp
  io/export/npy_writer.cpp
  io/export/point_bake.cpp
  io/export/point_frames.cpp
  samples/catalogue.cpp
  io/export/dump.cpp
  io/file_types.cpp
  io/files.cpp
  io/output_file.cpp
  io/output_target.cpp
  io/import/gltf.cpp
  io/import/gltf_animation.cpp
  io/import/gltf_colliders.cpp
  io/import/gltf_file.cpp
  io/import/gltf_mesh.cpp
  io/import/gltf_references.cpp
  io/import/assimp_files.cpp
  io/import/mesh_files.cpp
  io/import/model_files.cpp
  io/import/obj.cpp
  io/import/ply.cpp
  io/import/polygons.cpp
  io/import/stl.cpp
  io/import/cell_mesh.cpp
  io/import/gmsh.cpp
  io/import/mesh_scanner.cpp
  io/import/vtk.cpp
  io/json/body_files.cpp
  io/json/deformable_meshes.cpp
  io/json/implied_keys.cpp
  io/json/joint_placement.cpp
  io/json/json_document.cpp
  io/json/json_fields.cpp
  io/json/json_values.cpp
  io/json/json_writer.cpp
  io/json/list_places.cpp
  io/json/references.cpp
  makers/cloth.cpp
  makers/editable_surface.cpp
  makers/facet_tree.cpp
  makers/lattice.cpp
  makers/lattice_fitting.cpp
  makers/placing.cpp
  makers/remeshing.cpp
  makers/ropes.cpp
  makers/solids.cpp
  makers/spacing.cpp
  makers/surface.cpp
  makers/topology.cpp
  makers/voxels.cpp
  model/actuation.cpp
  model/deformable_parts.cpp
  model/fluid_actions.cpp
  model/playback.cpp
  model/removal.cpp
  model/spout.cpp
  io/save_scene.cpp
  io/load_scene.cpp
  io/json/scene_json_reader.cpp
  io/json/scene_json_writer.cpp
  samples/buildings.cpp
  samples/cranes.cpp
  samples/crowd.cpp
  samples/fabrics.cpp
  samples/jellies.cpp
  samples/jointed.cpp
  samples/kit.cpp
  samples/liquids.cpp
  samples/machines.cpp
  samples/medley.cpp
  samples/rocks.cpp
  samples/soft_benchmarks.cpp
  samples/tank.cpp
  samples/waterworks.cpp
  samples/weather.cpp
  model/spawning.cpp
  model/doubtful_meshes.cpp
  model/unused_values.cpp)
scree_compile_options(scree_scenes)
# Its package has no target, and the name of this variable changed after 1.1.0.
target_include_directories(scree_scenes SYSTEM PUBLIC ${RAPIDJSON_INCLUDE_DIRS} ${RapidJSON_INCLUDE_DIRS})
target_link_libraries(scree_scenes PUBLIC scree_snapshots
  PRIVATE scree_internals TinyGLTF::TinyGLTF assimp::assimp)

# Editing a scene document.
add_library(scree_editing STATIC
  edit/copying.cpp
  edit/document.cpp
  edit/extents.cpp
  edit/fracture.cpp
  edit/glue.cpp
  edit/grouping.cpp
  edit/items.cpp
  edit/joining.cpp
  edit/patch.cpp
  edit/repeating.cpp
  edit/transformation.cpp
  edit/transforming.cpp)
scree_compile_options(scree_editing)
target_link_libraries(scree_editing PUBLIC scree_scenes PRIVATE scree_internals)

# Other programs get the same objects as a shared library. It takes the engine from Scree::engine, so that a process
# has one copy of it.
set_target_properties(scree_snapshots scree_scenes PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
add_library(scree_scenes_library SHARED $<TARGET_OBJECTS:scree_snapshots> $<TARGET_OBJECTS:scree_scenes>)
add_library(Scree::scenes ALIAS scree_scenes_library)
set_target_properties(scree_scenes_library PROPERTIES OUTPUT_NAME scree-scenes EXPORT_NAME scenes LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} INSTALL_RPATH $ORIGIN)
target_include_directories(scree_scenes_library INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(scree_scenes_library PUBLIC scree_library PRIVATE scree_platform fmt::fmt ZLIB::ZLIB
  TinyGLTF::TinyGLTF assimp::assimp)
target_link_options(scree_scenes_library PRIVATE LINKER:--exclude-libs,ALL)
