# Generates the OpenGL 4.5 loader from the specification that glad ships, with no download.
find_program(SCREE_GLAD glad REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${SCREE_GLAD} --quiet --reproducible --api gl:core=4.5 --extensions= --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(scree_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(scree_glad SYSTEM PUBLIC ${glad_dir}/include)
