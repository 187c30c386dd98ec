#include "runtime/play/player.hpp"

#include "runtime/play/commands.hpp"
#include "runtime/query/firm_ray.hpp"
#include "runtime/world/metres.hpp"

namespace brickyard {
namespace {

Sighting sighting_of(const RayHit& hit) { return {hit.voxel, hit.face, hit.distance, HitSurface::at(hit)}; }

/// The voxel and face are the world's that are nearest to the piece's own.
Sighting sighting_of(const PieceHit& hit, std::span<const PosedPiece> pieces, double voxel_size) {
  const Pose& pose = std::ranges::find(pieces, hit.debris, [](const PosedPiece& own) { return own.debris->id; })->pose;
  const glm::dvec3 centre = pose.to_world((glm::dvec3(hit.voxel.vec()) + 0.5) * voxel_size);
  const Face face =
      std::ranges::max(all_faces, {}, [&](Face own) { return glm::dot(glm::dvec3(normal_of(own)), hit.normal); });
  return {VoxelCoord::of(glm::floor(centre / voxel_size)), face, hit.distance, hit.surface, hit.debris};
}

}  // namespace

Result<StepResult> Player::play(const Step& step) {
  return std::visit([&](const auto& own) { return run(own); }, step);
}

const Events& Player::note(const SimulationEvents& events) {
  events_ = &events;
  warnings_.insert(warnings_.end(), events.world->errors.begin(), events.world->errors.end());
  return *events.world;
}

Result<StepResult> Player::apply(Result<Command> command) {
  if (!command) return fail(command.error());
  BY_CHECK(simulation_.submit(*std::move(command)));
  const Outcome& outcome = note(simulation_.finish()).outcomes.back();
  if (outcome.error) return fail(*outcome.error);
  return outcome;
}

Result<StepResult> Player::run(const ViewerStep& step) {
  BY_CHECK(world_.set_viewers({{step.at, step.radius}}));
  simulation_.unpin();
  note(simulation_.finish());
  return Residency{world_.memory().resident_chunks};
}

/// Reads the chunks on the ray's way into a grid of its own, which leaves the world's residency as it is.
Result<std::optional<Sighting>> Player::sight_world(const Ray& ray) {
  const Ledger& ledger = world_.state()->ledger;
  Grid grid;
  grid.include(ledger.bounds());
  for (const RegionCoord region : ledger.regions()) grid.unlist(region);
  std::map<RegionCoord, std::shared_ptr<const IndexPage>> pages;
  while (true) {
    const RayHit hit = cast_firm_ray(grid, world_.catalog().materials, ray);
    if (hit.outcome != RayOutcome::not_resident) return hit ? std::optional(sighting_of(hit)) : std::nullopt;
    const ChunkCoord at = chunk_of(hit.voxel);
    if (const RegionCoord region = region_of(at); !pages.contains(region)) {
      BY_TRY(pages[region], ledger.page(region));
      grid.list(region, ledger.chunks(region, pages[region].get()));
    } else {
      BY_TRY(auto chunk, ledger.find(at).and_then(&ChunkRecord::load));
      grid.put(at, std::move(chunk));
    }
  }
}

Result<StepResult> Player::run(const RayStep& step) {
  BY_CHECK(Metres(world_.catalog().voxel_size).point(step.from));
  const Ray ray = Ray::in_metres(step.from, step.direction, step.range, world_.catalog().voxel_size);
  BY_TRY(std::optional<Sighting> nearest, sight_world(ray));
  const std::optional<PieceHit> hit =
      cast_ray(simulation_.pieces(), ray, world_.catalog().voxel_size, &world_.catalog().materials);
  if (hit && (!nearest || hit->distance < nearest->distance)) {
    nearest = sighting_of(*hit, simulation_.pieces(), world_.catalog().voxel_size);
  }
  return nearest;
}

Result<StepResult> Player::run(const CarveStep& step) { return apply(command_of(step, world_.catalog().voxel_size)); }

Result<StepResult> Player::run(const PlaceStep& step) { return apply(command_of(step, world_.catalog())); }

Result<StepResult> Player::run(const ShootStep& step) { return apply(command_of(step, world_.catalog().voxel_size)); }

Result<StepResult> Player::run(const BlastStep& step) { return apply(command_of(step, world_.catalog().voxel_size)); }

Result<StepResult> Player::run(const WaitStep& step) {
  for (auto left = std::lround(step.seconds * Simulation::ticks_per_second); left > 0; --left) {
    if (!watcher_ && simulation_.still()) break;
    for (const Outcome& outcome : note(simulation_.tick()).outcomes) {
      if (outcome.error) return fail(*outcome.error);
    }
    if (watcher_) BY_CHECK(watcher_());
  }
  return simulation_.counts();
}

Result<StepResult> Player::run(const ExpectStep& step) { return verdict_on(step, world_.state()->ledger); }

}  // namespace brickyard
