#pragma once

#include <string>

#include <catch2/catch.hpp>

#include "bake/scene/load.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::test {

/// A scratch folder for levels that are given by their objects and their other keys.
class LevelFolder : public ScratchFolder {
 public:
  /// The objects start on line 2.
  std::filesystem::path level(const std::string& name, const std::string& objects, const std::string& keys = {}) const {
    return write(name + ".level.json", "{\"format\": 1, \"objects\": [\n" + objects + "],\n" + keys + "}");
  }

  [[nodiscard]] Scene scene(const std::string& objects, const std::string& keys = {}) const {
    Result<Scene> loaded = load_scene(level("root", objects, keys));
    if (!loaded) FAIL(loaded.error().message);
    return *std::move(loaded);
  }

  [[nodiscard]] std::string refusal(const std::string& objects, const std::string& keys = {}) const {
    const Result<Scene> loaded = load_scene(level("root", objects, keys));
    return loaded ? "accepted" : loaded.error().message;
  }
};

inline std::string prefab(const std::string& name) {
  return R"({"type": "prefab", "source": ")" + name + R"(.level.json"},)";
}

inline const Material& material_of(const Scene& scene, std::size_t placement) {
  return scene.catalog.materials[scene.placements.at(placement).material];
}

}  // namespace brickyard::test
