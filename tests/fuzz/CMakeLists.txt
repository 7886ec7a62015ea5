target_compile_options(scree_scenes PRIVATE -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/ignorelist.txt)

foreach(reader scene snapshot gltf obj stl ply gmsh vtk)
  add_executable(fuzz_${reader} reader_fuzzer.cpp)
  scree_compile_options(fuzz_${reader})
  target_compile_definitions(fuzz_${reader} PRIVATE SCREE_FUZZ_READER="${reader}")
  target_link_libraries(fuzz_${reader} PRIVATE scree_scenes)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
