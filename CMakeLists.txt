cmake_minimum_required(VERSION 3.25)
project(brickyard VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "The toolchain for games in which every wall can be breached")

option(BRICKYARD_TOOLS "Build the bake and the command line, not only the runtime" ${PROJECT_IS_TOP_LEVEL})
option(BRICKYARD_TESTS "Build the tests (needs the tools)" ${BRICKYARD_TOOLS})
option(BRICKYARD_BENCH "Build the benchmarks (needs the tests, and the peers that they measure)" OFF)
option(BRICKYARD_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(formats)
add_subdirectory(runtime)
if(BRICKYARD_TOOLS)
  add_subdirectory(bake)
  add_subdirectory(cli)
endif()
if(BRICKYARD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
