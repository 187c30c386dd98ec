brickyard_library(import PARTS import import/isolation PUBLIC brickyard_formats
  PRIVATE brickyard_image assimp::assimp fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          PkgConfig::minizip pugixml::pugixml TBB::tbb)
brickyard_library(volume PARTS volume PUBLIC brickyard_formats PRIVATE brickyard_vox fmt::fmt TBB::tbb)
brickyard_library(generate PARTS generate generate/terrain PUBLIC brickyard_formats PRIVATE TBB::tbb)
brickyard_library(dungeon PARTS generate/dungeon PUBLIC brickyard_generate brickyard_level PRIVATE fmt::fmt)
brickyard_compile_quickly(brickyard_dungeon)
brickyard_library(style PARTS generate/style PUBLIC brickyard_generate brickyard_level)
brickyard_embed(brickyard_style embedded_style ${CMAKE_CURRENT_SOURCE_DIR}/generate/style/built_in *.json)
brickyard_library(scene PARTS scene PUBLIC brickyard_generate brickyard_level brickyard_style brickyard_volume
  PRIVATE brickyard_dungeon brickyard_image brickyard_import fmt::fmt TBB::tbb)
brickyard_library(bake PARTS color compose lint voxelize PUBLIC brickyard_generate brickyard_runtime brickyard_style
  brickyard_volume PRIVATE brickyard_json fmt::fmt TBB::tbb)
# Lanes are passed only between functions that are compiled for the same instructions.
target_compile_options(brickyard_bake PUBLIC -Wno-psabi)
brickyard_library(cache PARTS cache PUBLIC brickyard_bake
  PRIVATE brickyard_import assimp::assimp fmt::fmt PkgConfig::zstd)
target_include_directories(brickyard_cache SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
brickyard_code_version(brickyard_cache)
brickyard_library(export PARTS export PUBLIC brickyard_runtime
  PRIVATE brickyard_bake brickyard_image brickyard_json brickyard_vox fmt::fmt)
brickyard_library(templates PARTS templates PUBLIC brickyard_formats)
brickyard_embed(brickyard_templates sample_file ${PROJECT_SOURCE_DIR}/samples room/* house/* cottage/*
  dungeon/* landscape/* town/*)

# The one program that links OpenVDB. With hidden symbols, the library and its headers would each keep their own half of
# a static value, and crash.
brickyard_sources(sources vdb)
add_executable(brickyard-vdb ${sources} color/srgb.cpp)
set_target_properties(brickyard-vdb PROPERTIES CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN OFF)
set_property(SOURCE vdb/grids.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>) # The library has the hot loops.
target_include_directories(brickyard-vdb PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(brickyard-vdb PRIVATE glm::glm OpenVDB::openvdb TBB::tbb tl::expected)
add_dependencies(brickyard_scene brickyard-vdb)
