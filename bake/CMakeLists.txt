brickyard_library(import PARTS import import/isolation PUBLIC brickyard_formats
  PRIVATE brickyard_image assimp::assimp fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          PkgConfig::minizip pugixml::pugixml)
brickyard_library(scene PARTS scene PUBLIC brickyard_level
  PRIVATE brickyard_image brickyard_import fmt::fmt TBB::tbb)
brickyard_library(bake PARTS color compose lint voxelize PUBLIC brickyard_runtime PRIVATE brickyard_json fmt::fmt TBB::tbb)
brickyard_library(cache PARTS cache PUBLIC brickyard_bake
  PRIVATE brickyard_import assimp::assimp fmt::fmt PkgConfig::zstd)
target_include_directories(brickyard_cache SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
brickyard_code_version(brickyard_cache)
brickyard_library(export PARTS export PUBLIC brickyard_runtime
  PRIVATE brickyard_bake brickyard_image brickyard_json fmt::fmt)
brickyard_library(templates PARTS templates PUBLIC brickyard_formats)
brickyard_embed(brickyard_templates sample_file ${PROJECT_SOURCE_DIR}/samples room/* house/* cottage/*)
