include(CMakePackageConfigHelpers)

# The library.
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Scree)
install(TARGETS scree_library EXPORT ScreeConfig)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/scree TYPE INCLUDE)
install(EXPORT ScreeConfig NAMESPACE Scree:: DESTINATION ${config_dir})
write_basic_package_version_file(ScreeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ScreeConfigVersion.cmake DESTINATION ${config_dir})

# The manual, laid out as in the checkout so that its links hold.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/scree)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE copyright DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/assets
  DESTINATION ${doc_dir})

if(SCREE_APP)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  install(TARGETS scree)
  install(FILES scree.desktop DESTINATION ${share}/applications)
  install(FILES scree-mime.xml DESTINATION ${share}/mime/packages RENAME scree.xml)
  install(FILES ${PROJECT_SOURCE_DIR}/assets/scree.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
  install(FILES ${PROJECT_SOURCE_DIR}/docs/scene.schema.json DESTINATION ${share}/scree)

  # Installs what the program prints for these arguments.
  function(install_printed name destination)
    add_custom_command(OUTPUT ${name} COMMAND scree ${ARGN} > ${name} DEPENDS scree VERBATIM)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${destination})
  endfunction()
  install_printed(scree.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
  install_printed(scree.bash ${share}/bash-completion/completions completion bash)
  install_printed(_scree ${share}/zsh/vendor-completions completion zsh)
  install_printed(scree.fish ${share}/fish/vendor_completions.d completion fish)
  add_custom_target(scree_manual ALL DEPENDS scree.1 scree.bash _scree scree.fish)
endif()

set(CPACK_GENERATOR TGZ)
find_program(SCREE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(SCREE_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME scree)
set(CPACK_PACKAGE_CONTACT "The Scree project" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_VENDOR "The Scree project")
set(CPACK_PACKAGE_DESCRIPTION "A desktop physics sandbox and a C++20 rigid-body library. The physics runs
with CUDA where there is a GPU, and bit for bit the same on the CPU.")
set(CPACK_PACKAGE_FILE_NAME scree-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(SCREE_APP)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1) # GLFW opens it at run time, where dpkg-shlibdeps cannot see.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
endif()
include(CPack)
