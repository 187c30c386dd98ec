# What find_package(Brickyard) gives: the program as Brickyard::cli, and the function brickyard_add_levels.
cmake_policy(VERSION 3.20...3.25)

include(${CMAKE_CURRENT_LIST_DIR}/BrickyardTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/BrickyardLevels.cmake)
