#include "cli/review/snapshots.hpp"

#ifdef BRICKYARD_PREVIEW

#include "formats/image/image.hpp"
#include "runtime/preview/renderer.hpp"
#include "runtime/preview/show_ledger.hpp"
#include "runtime/world/state.hpp"

namespace brickyard::cli {
namespace {

using preview::Camera, preview::DrawSettings, preview::Renderer;

constexpr std::size_t pins_limit = 20, close_ups_limit = 4;
constexpr glm::ivec2 wide_size{768, 480}, close_size{384, 240};
/// From the target to the eye.
constexpr glm::dvec3 front{0.8, 0.6, 1}, back{-0.8, 0.6, -1}, steep{0.45, 1, 0.6};
/// A close-up shows this many voxels around its finding, and cuts away what is a quarter of that above it.
constexpr double close_reach = 32;

class Snapshotter {
 public:
  Snapshotter(Renderer& renderer, std::span<const Finding> findings, double voxel_size)
      : renderer_(renderer), findings_(findings), voxel_size_(voxel_size) {}

  Result<Snapshot> wide(const VoxelBox& bounds, glm::dvec3 side) {
    const Camera camera = Camera{.eye = side, .field_of_view = 35}.framing(
        glm::dvec3(bounds.min.vec()) * voxel_size_, glm::dvec3(bounds.max.vec()) * voxel_size_, wide_size);
    BY_TRY(Snapshot snapshot, take(camera, {.size = wide_size}));
    for (std::size_t i = 0; i < std::min(findings_.size(), pins_limit); ++i) pin(i, camera, wide_size, snapshot);
    return snapshot;
  }

  Result<Snapshot> close(std::size_t finding) {
    const glm::dvec3 target = position_of(finding), reach(close_reach * voxel_size_);
    const Camera camera{.eye = target + steep * 2.0 * reach, .target = target, .field_of_view = 45};
    const preview::SectionPlane section{target + glm::dvec3(0, reach.y / 4, 0)};
    BY_TRY(Snapshot snapshot, take(camera, {.size = close_size, .section = section}));
    pin(finding, camera, close_size, snapshot);
    snapshot.close_up_of = finding;
    return snapshot;
  }

 private:
  [[nodiscard]] glm::dvec3 position_of(std::size_t finding) const {
    return (glm::dvec3(findings_[finding].at->vec()) + 0.5) * voxel_size_;
  }

  Result<Snapshot> take(const Camera& camera, DrawSettings settings) {
    settings.samples = renderer_.in_software() ? 2 : 32;
    settings.quality = renderer_.fluid_quality();
    settings.light_steps = DrawSettings::until_settled;
    settings.ambient = 0.5;  // A finding may lie where no light does.
    BY_TRY(const preview::Frame frame, renderer_.draw(camera, settings));
    return Snapshot{encode_jpeg(frame.picture)};
  }

  void pin(std::size_t finding, const Camera& camera, glm::ivec2 size, Snapshot& snapshot) const {
    if (!findings_[finding].at) return;
    const glm::dvec3 seen = camera.project(position_of(finding), size);
    const glm::dvec2 place = glm::dvec2(seen) / glm::dvec2(size);
    if (seen.z > 0 && place == glm::clamp(place, 0.0, 1.0)) snapshot.pins.push_back({finding, place});
  }

  Renderer& renderer_;
  std::span<const Finding> findings_;
  double voxel_size_;
};

}  // namespace

Result<std::vector<Snapshot>> take_snapshots(std::shared_ptr<const Package> package,
                                             std::span<const Finding> findings) {
  const VoxelBox bounds = package->info().totals.bounds;
  const double voxel_size = package->catalog().voxel_size;
  if (bounds.empty()) return bad_input("the level has no voxels");
  const WorldState state(std::move(package));
  BY_TRY(Renderer renderer, Renderer::open());
  BY_CHECK(preview::show_ledger(renderer, state.ledger, glm::dvec3(bounds.max.vec()) * voxel_size));
  Snapshotter snapshotter(renderer, findings, voxel_size);
  std::vector<Snapshot> snapshots;
  for (const glm::dvec3 side : {front, back}) {
    BY_TRY(snapshots.emplace_back(), snapshotter.wide(bounds, side));
  }
  for (std::size_t i = 0, taken = 0; i < std::min(findings.size(), pins_limit) && taken < close_ups_limit; ++i) {
    if (!findings[i].at || !bounds.grown(static_cast<int>(close_reach)).contains(*findings[i].at)) continue;
    BY_TRY(snapshots.emplace_back(), snapshotter.close(i));
    ++taken;
  }
  return snapshots;
}

}  // namespace brickyard::cli

#else

brickyard::Result<std::vector<brickyard::cli::Snapshot>> brickyard::cli::take_snapshots(
    std::shared_ptr<const Package> /*package*/, std::span<const Finding> /*findings*/) {
  return fail(Fault::machine, "this Brickyard was built without its preview");
}

#endif
