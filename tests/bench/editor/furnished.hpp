#pragma once

#include "editor/document/document.hpp"

namespace brickyard::bench {

inline constexpr double frame_ms = 16;

/// A scene's mesh, with 1,000 props in rows on its roof. Every tenth is a ball, of some thousand triangles.
inline Result<editor::Document> furnished(const std::filesystem::path& mesh) {
  Level level{.objects = {{.details = AssetObject{{mesh.filename().string()}}}}};
  for (int i = 0; i < 1000; ++i) {
    const glm::dvec3 place(glm::ivec3(i % 32, 0, i / 32));
    level.objects.push_back({.details = i % 10 == 9 ? ObjectDetails(SphereObject{0.6}) : BoxObject{{0.8, 0.9, 0.6}},
                             .position = place * 1.5 + glm::dvec3(1, 30, 1)});
  }
  return editor::Document::untitled(std::move(level), mesh.parent_path() / "edited.level.json");
}

}  // namespace brickyard::bench
