# The runtime alone, as a game would build it, with the pinned scenarios and the C sample. platforms.sh configures it.
cmake_minimum_required(VERSION 3.25)
project(brickyard_platforms LANGUAGES C CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/brickyard/bin)
add_subdirectory(../.. brickyard)

add_executable(brickyard-pinned pinned.cpp ../fixtures/worlds.cpp ../fixtures/random_worlds.cpp)
set_target_properties(brickyard-pinned PROPERTIES CXX_STANDARD 20 UNITY_BUILD ON COMPILE_OPTIONS "-O0;-ffp-contract=off")
target_link_libraries(brickyard-pinned PRIVATE brickyard_runtime)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_subdirectory(../../samples/embed embed)
