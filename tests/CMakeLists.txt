include(Catch)

add_library(brickyard_test_main OBJECT main.cpp)
target_link_libraries(brickyard_test_main PUBLIC Catch2::Catch2)
target_compile_options(brickyard_test_main PRIVATE -O0)

brickyard_sources(fixtures fixtures)
add_library(brickyard_fixtures STATIC ${fixtures})
brickyard_unite(brickyard_fixtures)
target_link_libraries(brickyard_fixtures PUBLIC brickyard_runtime)
set_property(SOURCE fixtures/samples.cpp PROPERTY COMPILE_DEFINITIONS BRICKYARD_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

# brickyard_tests(NAME PARTS folder... LINKS target...) makes NAME_tests, and gives each of its cases to CTest.
function(brickyard_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PARTS;LINKS")
  brickyard_sources(sources ${arg_PARTS})
  add_executable(${name}_tests ${sources})
  brickyard_unite(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE brickyard_test_main brickyard_fixtures ${arg_LINKS})
  brickyard_compile_quickly(${name}_tests)
  # The first program's precompiled header serves all but Qt's, whose code is built to another model.
  if(name MATCHES "^(formats|editor)$")
    target_precompile_headers(${name}_tests PRIVATE
      <catch2/catch.hpp> <filesystem> <map> <random> <set> <span> <glm/glm.hpp> <tl/expected.hpp>)
  else()
    target_precompile_headers(${name}_tests REUSE_FROM formats_tests)
  endif()
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: ")
endfunction()

add_subdirectory(fuzz)
if(BRICKYARD_BENCH)
  add_subdirectory(bench)
endif()

brickyard_tests(formats PARTS formats/io formats/voxel formats/package)
brickyard_tests(image PARTS formats/image LINKS brickyard_image)
brickyard_tests(json PARTS formats/json LINKS brickyard_json)
brickyard_tests(world PARTS runtime/world runtime/support runtime/damage runtime/debris runtime/save runtime/play
                runtime/physics
                LINKS brickyard_play)
brickyard_tests(embed PARTS runtime/c runtime/lights runtime/replication LINKS brickyard_c)
brickyard_tests(level PARTS formats/level LINKS brickyard_level)
brickyard_tests(scene PARTS bake/scene LINKS brickyard_scene brickyard_image)
brickyard_tests(query PARTS runtime/query runtime/character LINKS brickyard_runtime)
brickyard_tests(import PARTS bake/import LINKS brickyard_import brickyard_image
                meshoptimizer::meshoptimizer PkgConfig::minizip)
brickyard_tests(mesh PARTS runtime/mesh LINKS brickyard_runtime)
brickyard_tests(export PARTS bake/export LINKS brickyard_export brickyard_image assimp::assimp)
brickyard_tests(cli PARTS cli LINKS brickyard_cli brickyard_image)
brickyard_tests(bake PARTS bake/cache bake/color bake/compose bake/generate/dungeon bake/generate/style
                bake/generate/terrain bake/lint bake/volume bake/voxelize
                LINKS brickyard_cache brickyard_dungeon brickyard_export brickyard_image brickyard_scene fmt::fmt TBB::tbb)
brickyard_tests(golden PARTS golden LINKS brickyard_bake brickyard_play brickyard_scene)
add_test(NAME "golden: the frozen files use every key of the schemas"
         COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/golden/keys_test.py $<TARGET_FILE:brickyard>)
brickyard_tests(faults PARTS faults LINKS brickyard_cli brickyard_image)
target_sources(faults_tests PRIVATE cli/run_cli.cpp)
if(CMAKE_BUILD_TYPE STREQUAL "Release") # A sanitizer needs more addresses than any cap allows.
  brickyard_tests(limits PARTS limits LINKS brickyard_vox PkgConfig::minizip)
  add_dependencies(limits_tests brickyard)
endif()
if(BRICKYARD_PREVIEW)
  brickyard_tests(preview PARTS runtime/preview LINKS brickyard_preview)
  add_test(NAME "golden: the commands, flags, JSON keys and C declarations are all still there"
           COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/golden/interface_test.py $<TARGET_FILE:brickyard>)
else()
  set_property(SOURCE cli/render_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
if(BRICKYARD_EDITOR)
  brickyard_tests(editor PARTS editor editor/document editor/live editor/play editor/tools editor/ui
                  LINKS brickyard_editor_ui Qt6::Test)
  target_link_libraries(faults_tests PRIVATE brickyard_editor)
else()
  set_property(SOURCE faults/editor_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_test(NAME "install: a moved installation bakes a game's levels under Ninja, plays, renders and completes"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()

add_executable(brickyard-pinned platforms/pinned.cpp)
target_link_libraries(brickyard-pinned PRIVATE brickyard_fixtures)
target_compile_options(brickyard-pinned PRIVATE -O0)
add_subdirectory(../samples/embed embed EXCLUDE_FROM_ALL) # For the lint's compile commands.
set(embed_test ${CMAKE_CURRENT_SOURCE_DIR}/install/embed_test.sh)
set(embed_arguments ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} $<TARGET_FILE:brickyard-pinned>)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME "embed: the hashes are the pinned ones, and the lean library serves find_package and pkg-config"
           COMMAND ${embed_test} installed ${embed_arguments})
  add_test(NAME "embed: FetchContent builds the runtime with nothing of the tools"
           COMMAND ${embed_test} fetched ${embed_arguments})
  set_tests_properties("embed: FetchContent builds the runtime with nothing of the tools" PROPERTIES COST 100)
endif()
add_test(NAME "embed: the guides' code is the samples'"
         COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/install/guide_test.py ${PROJECT_SOURCE_DIR})
add_test(NAME "embed: the C# binding is up to date"
         COMMAND python3 ${PROJECT_SOURCE_DIR}/bindings/csharp/generate.py --check)
