#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cli/frame/option.hpp"
#include "runtime/preview/piece_display.hpp"
#include "runtime/preview/renderer.hpp"
#include "runtime/world/state.hpp"

namespace brickyard::cli {

/// The camera and renderer of a command that draws, and the options that set them.
class Photographer {
 public:
  /// They write to this object.
  [[nodiscard]] std::vector<Option> options();

  /// Checks the options, aims the camera at the level and its debris, and opens the renderer.
  [[nodiscard]] Result<> open(const Ledger& ledger, std::span<const PosedPiece> pieces);
  /// Sets the world that later pictures show.
  [[nodiscard]] Result<> show(const Ledger& ledger);
  /// `pieces` says where the state's debris is, and so the lights on it.
  [[nodiscard]] Result<preview::Frame> draw(const WorldState& state, std::span<const PosedPiece> pieces);

  [[nodiscard]] preview::Renderer& renderer() { return *renderer_; }
  [[nodiscard]] const preview::DrawSettings& settings() const { return settings_; }

 private:
  [[nodiscard]] Result<preview::Camera> aim(const Ledger& ledger, std::span<const PosedPiece> pieces) const;

  std::optional<glm::dvec3> eye_, target_, section_;
  glm::dvec3 section_normal_{0, 1, 0};
  double field_of_view_ = preview::Camera().field_of_view;
  std::optional<double> stereo_, exposure_;
  std::optional<preview::Quality> quality_;
  bool orthographic_ = false;
  int samples_ = 0;
  std::uint64_t voxel_bytes_ = 0;
  preview::DrawSettings settings_;
  preview::RendererOptions options_;

  preview::Camera camera_;
  std::optional<preview::Renderer> renderer_;
  preview::PieceDisplay display_;
};

}  // namespace brickyard::cli
