#include "runtime/lights/shining.hpp"

#include <algorithm>

namespace brickyard {
namespace {

/// Null for one that is as baked.
const Mount* mount_in(const WorldState& state, std::uint32_t fitting) {
  const auto found = state.mounts.find(fitting);
  return found == state.mounts.end() ? nullptr : found->second.get();
}

/// Whether a light would seem the same with either.
bool shine_alike(const Mount* one, const Mount* other) {
  if (one == other) return true;
  if (!one || !other) {
    const Mount& only = one ? *one : *other;
    return only.lit() && !only.piece && only.pose == Pose();
  }
  return one->lit() == other->lit() && (!one->lit() || (one->piece == other->piece && one->pose == other->pose));
}

}  // namespace

LightState state_of_light(const WorldState& state, std::uint32_t light, std::span<const PosedPiece> pieces) {
  const Catalog& catalog = state.ledger.package().catalog();
  LightState now{.position = catalog.lights[light].position, .axes = catalog.lights[light].axes};
  const auto fitting = std::ranges::lower_bound(catalog.fittings, light, {}, &Fitting::light);
  if (fitting == catalog.fittings.end() || fitting->light != light) return now;
  const Mount* mount = mount_in(state, static_cast<std::uint32_t>(fitting - catalog.fittings.begin()));
  if (!mount) return now;
  now.lit = mount->lit();
  if (!now.lit) return now;

  const auto move = [&](const Pose& pose) {
    now.position = pose.to_world(now.position);
    now.axes = pose.axes * now.axes;
  };
  move({mount->pose.axes, mount->pose.position * catalog.voxel_size});
  now.piece = mount->piece;
  if (!now.piece) return now;
  const auto piece =
      std::ranges::lower_bound(pieces, *now.piece, {}, [](const PosedPiece& it) { return it.debris->id; });
  if (piece != pieces.end() && piece->debris->id == now.piece) move(piece->pose);
  return now;
}

std::vector<Light> shining_lights(const WorldState& state, std::span<const PosedPiece> pieces) {
  const std::vector<Light>& baked = state.ledger.package().catalog().lights;
  std::vector<Light> lights;
  for (std::uint32_t index = 0; index < baked.size(); ++index) {
    const LightState now = state_of_light(state, index, pieces);
    if (!now.lit) continue;
    Light& light = lights.emplace_back(baked[index]);
    light.position = now.position;
    light.axes = now.axes;
  }
  return lights;
}

std::vector<std::uint32_t> changed_lights(const WorldState& before, const WorldState& after) {
  std::vector<std::uint32_t> lights;
  if (before.mounts == after.mounts) return lights;
  const std::vector<Fitting>& fittings = after.ledger.package().catalog().fittings;
  for (std::uint32_t fitting = 0; fitting < fittings.size(); ++fitting) {
    if (!shine_alike(mount_in(before, fitting), mount_in(after, fitting))) lights.push_back(fittings[fitting].light);
  }
  return lights;
}

}  // namespace brickyard
