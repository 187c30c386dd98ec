#pragma once

#include <map>
#include <span>
#include <vector>

#include "runtime/debris/posed_piece.hpp"
#include "runtime/preview/moving_piece.hpp"

namespace brickyard::preview {

/// Turns debris into what a renderer takes. It keeps each piece's grid from one frame to the next, so that only
/// changes are uploaded.
class PieceDisplay {
 public:
  [[nodiscard]] std::vector<MovingPiece> show(std::span<const PosedPiece> pieces) {
    std::map<std::shared_ptr<const Debris>, Grid> earlier = std::exchange(grids_, {});
    std::vector<MovingPiece> shown;
    shown.reserve(pieces.size());
    for (const auto& [debris, pose] : pieces) {
      auto kept = earlier.extract(debris);
      const auto own = kept ? grids_.insert(std::move(kept)).position : grids_.emplace(debris, debris->grid()).first;
      shown.push_back({static_cast<std::uint64_t>(debris->id), own->second, pose.axes, pose.position});
    }
    return shown;
  }

 private:
  std::map<std::shared_ptr<const Debris>, Grid> grids_;
};

}  // namespace brickyard::preview
