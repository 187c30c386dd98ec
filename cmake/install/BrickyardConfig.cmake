# What find_package(Brickyard) gives. With the runtime: Brickyard::shared and Brickyard::static. With the command line:
# Brickyard::cli, and the function brickyard_add_levels.
cmake_policy(VERSION 3.20...3.25)

include(${CMAKE_CURRENT_LIST_DIR}/BrickyardRuntimeTargets.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/BrickyardTargets.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/BrickyardLevels.cmake OPTIONAL)
