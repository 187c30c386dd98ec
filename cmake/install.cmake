# What `cmake --install` and CPack give. Each part is a component, and nothing in it knows its prefix.

include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/install)
set(generated ${PROJECT_BINARY_DIR}/install)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Brickyard)

install(TARGETS brickyard_shared brickyard_static EXPORT BrickyardRuntimeTargets COMPONENT runtime)
install(EXPORT BrickyardRuntimeTargets NAMESPACE Brickyard:: DESTINATION ${package_folder} COMPONENT runtime)
install(DIRECTORY runtime/c/include/brickyard TYPE INCLUDE COMPONENT runtime)
install(DIRECTORY bindings DESTINATION ${CMAKE_INSTALL_DATADIR}/brickyard COMPONENT runtime FILES_MATCHING PATTERN *.cs)
file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(${templates}/brickyard.pc.in ${generated}/brickyard.pc @ONLY)
install(FILES ${generated}/brickyard.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)

write_basic_package_version_file(${generated}/BrickyardConfigVersion.cmake COMPATIBILITY SameMajorVersion)
foreach(component runtime cli)
  install(FILES ${templates}/BrickyardConfig.cmake ${generated}/BrickyardConfigVersion.cmake
          DESTINATION ${package_folder} COMPONENT ${component})
endforeach()

if(BRICKYARD_TOOLS)
  # A target that joins this export is Brickyard::EXPORT_NAME after find_package(Brickyard).
  set_target_properties(brickyard PROPERTIES EXPORT_NAME cli)
  install(TARGETS brickyard EXPORT BrickyardTargets COMPONENT cli)
  install(TARGETS brickyard-vdb COMPONENT cli)
  install(EXPORT BrickyardTargets NAMESPACE Brickyard:: DESTINATION ${package_folder} COMPONENT cli)
  install(FILES ${templates}/BrickyardLevels.cmake DESTINATION ${package_folder} COMPONENT cli)

  install(DIRECTORY samples DESTINATION ${CMAKE_INSTALL_DATADIR}/brickyard USE_SOURCE_PERMISSIONS COMPONENT samples)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT docs)
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT docs)
endif()

# brickyard_install_printed(PATH word...) installs what `brickyard word...` prints, so that the two cannot differ.
function(brickyard_install_printed path)
  set(file ${generated}/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${generated}/${folder})
  add_custom_command(OUTPUT ${file} COMMAND brickyard ${ARGN} > ${file} DEPENDS brickyard VERBATIM)
  list(JOIN ARGN _ name)
  add_custom_target(brickyard_${name} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} COMPONENT cli)
endfunction()
if(BRICKYARD_TOOLS AND NOT CMAKE_CROSSCOMPILING)
  brickyard_install_printed(bash-completion/completions/brickyard completion bash)
  brickyard_install_printed(fish/vendor_completions.d/brickyard.fish completion fish)
  brickyard_install_printed(zsh/vendor-completions/_brickyard completion zsh)
  brickyard_install_printed(brickyard/schemas/level.schema.json schema level)
  brickyard_install_printed(brickyard/schemas/scenario.schema.json schema scenario)
endif()

if(BRICKYARD_EDITOR)
  install(TARGETS brickyard-editor brickyard-vdb COMPONENT editor)
  install(FILES ${templates}/brickyard-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT editor)
  install(FILES ${templates}/brickyard.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT editor)
  install(FILES editor/ui/icons/brickyard.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
          COMPONENT editor)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT Brickyard CACHE STRING "Who maintains the packages")
set(CPACK_PACKAGE_DESCRIPTION "An editor and a command line bake levels into packages of voxels,\nand a runtime streams and destroys them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No linker knows of these, since they are loaded at run time.
if(BRICKYARD_EDITOR)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
endif()
if(BRICKYARD_PREVIEW)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
endif()
include(CPack)
