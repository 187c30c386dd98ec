#include "runtime/world/state.hpp"

#include <algorithm>

namespace brickyard {

WorldState::WorldState(std::shared_ptr<const Package> package, std::shared_ptr<Swap> swap)
    : ledger(std::move(package), std::move(swap)) {
  const Catalog& catalog = ledger.package().catalog();
  for (const LoosePiece& piece : catalog.loose) {
    Grid grid;
    for (const auto& [at, bytes] : piece.chunks) grid.put(at, *decode_chunk(bytes, catalog.materials));
    const DebrisId id{debris_made++};
    debris.push_back(make_debris(id, grid, catalog));
    motions[id].rest = Rest::undisturbed;
  }
  for (std::uint32_t index = 0; index < catalog.fittings.size(); ++index) {
    if (catalog.fittings[index].loose) mounts[index] = std::make_shared<Mount>(Mount::of(catalog.fittings[index]));
  }
}

std::shared_ptr<const Debris> WorldState::find_debris(DebrisId id) const {
  const auto found = std::ranges::lower_bound(debris, id, {}, &Debris::id);
  return found != debris.end() && (*found)->id == id ? *found : nullptr;
}

std::vector<PosedPiece> WorldState::pieces() const {
  std::vector<PosedPiece> pieces;
  pieces.reserve(debris.size());
  for (const auto& piece : debris) {
    const auto motion = motions.find(piece->id);
    pieces.push_back({piece, motion == motions.end() ? Pose() : motion->second.pose});
  }
  return pieces;
}

}  // namespace brickyard
