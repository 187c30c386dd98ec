#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "formats/package/package.hpp"
#include "runtime/c/boundary.hpp"
#include "runtime/mesh/texture_array.hpp"

namespace brickyard::c {

/// A package's catalog as C sees it. It points into the package.
class LevelView {
 public:
  explicit LevelView(const Package& package);
  LevelView(const LevelView&) = delete;
  LevelView& operator=(const LevelView&) = delete;

  [[nodiscard]] const by_level& level() const { return level_; }
  /// Any thread may call it.
  [[nodiscard]] by_textures textures() const;

 private:
  const Catalog& catalog_;
  mutable std::mutex texture_mutex_;
  mutable std::optional<TextureArray> textures_;
  std::vector<by_material> materials_;
  std::vector<by_light> lights_;
  std::vector<std::vector<by_property>> properties_;
  std::vector<by_marker> markers_;
  by_level level_{};
};

}  // namespace brickyard::c
