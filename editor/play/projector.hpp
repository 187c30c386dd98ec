#pragma once

#include "editor/play/play_scene.hpp"
#include "formats/package/package.hpp"
#include "runtime/preview/piece_display.hpp"
#include "runtime/preview/renderer.hpp"

namespace brickyard::editor {

struct PlayPicture {
  preview::Camera camera;
  preview::Frame frame;
  double upload_seconds = 0, seconds = 0;  ///< By the clock. The second is of the whole picture.
  std::size_t gpu_bytes = 0;
  bool in_software = false;
};

/// Draws the scenes of one run, in their order, and gives a renderer only what has changed.
class Projector {
 public:
  explicit Projector(std::shared_ptr<const Package> package);

  /// Says that the renderer has drawn something else since the last scene.
  void forget_renderer() { resets_ = 0; }
  [[nodiscard]] Result<PlayPicture> draw(preview::Renderer& renderer, const PlayScene& scene,
                                         preview::DrawSettings settings);

 private:
  Result<> begin(preview::Renderer& renderer, const PlayScene& scene);
  [[nodiscard]] std::vector<preview::MovingPiece> pieces_of(const PlayScene& scene);

  std::shared_ptr<const Package> package_;
  Grid grenade_, charge_;
  preview::PieceDisplay display_;
  std::uint64_t resets_ = 0, world_revision_ = 0;  // Of the last scene.
  double time_ = 0;
};

}  // namespace brickyard::editor
