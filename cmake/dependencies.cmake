# Every library comes from the system. The runtime needs only the first group.

find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Single precision is too coarse some kilometres from the origin.
if(BRICKYARD_PHYSICS)
  pkg_search_module(bullet REQUIRED IMPORTED_TARGET bullet-float64 bullet)
endif()

if(BRICKYARD_TOOLS)
  find_package(assimp CONFIG REQUIRED)
  find_package(CLI11 CONFIG REQUIRED)
  find_package(fmt CONFIG REQUIRED)
  find_package(meshoptimizer CONFIG REQUIRED)
  pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
  find_package(nlohmann_json CONFIG REQUIRED)
  find_package(pugixml CONFIG REQUIRED)
  find_package(TBB CONFIG REQUIRED)
  find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
  # FindOpenVDB lies beside the library, and turns BUILD_SHARED_LIBS on for whoever calls it.
  block(PROPAGATE OpenVDB_VERSION)
    find_path(OPENVDB_MODULE_DIR FindOpenVDB.cmake PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/OpenVDB
              lib/cmake/OpenVDB lib64/cmake/OpenVDB REQUIRED)
    list(APPEND CMAKE_MODULE_PATH ${OPENVDB_MODULE_DIR})
    find_package(OpenVDB REQUIRED)
  endblock()
endif()

# Vulkan itself is loaded at run time, so that a program starts on a machine without it.
if(BRICKYARD_PREVIEW)
  find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
  find_program(GLSLC glslc HINTS $ENV{VULKAN_SDK}/bin REQUIRED)
endif()

if(BRICKYARD_EDITOR)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Svg Test Widgets)
endif()

if(BRICKYARD_TESTS)
  find_package(Catch2 2.13 CONFIG REQUIRED)
endif()
