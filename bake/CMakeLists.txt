brickyard_library(import PARTS import PUBLIC brickyard_formats
  PRIVATE brickyard_image assimp::assimp fmt::fmt nlohmann_json::nlohmann_json)
