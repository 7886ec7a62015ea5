add_library(scree_platform STATIC
  posix/cgroups.cpp posix/child_process.cpp posix/file_system.cpp posix/signals.cpp posix/system.cpp)
scree_compile_options(scree_platform)
set_target_properties(scree_platform PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(scree_platform PUBLIC ${PROJECT_SOURCE_DIR})
