brickyard_library(import PARTS import PUBLIC brickyard_formats
  PRIVATE brickyard_image assimp::assimp fmt::fmt nlohmann_json::nlohmann_json)
brickyard_library(scene PARTS scene PUBLIC brickyard_level
  PRIVATE brickyard_image brickyard_import fmt::fmt TBB::tbb)
