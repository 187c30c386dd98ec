#include "editor/play/projector.hpp"

#include "bake/compose/stopwatch.hpp"

namespace brickyard::editor {
namespace {

/// A block of the level's voxels, as near to a size as they allow, in two colours by turns from the bottom up.
Grid striped_block(const Catalog& catalog, glm::dvec3 metres, Color one, Color other) {
  constexpr double voxels_limit = 256, stripe_metres = 0.15;
  const glm::ivec3 size = glm::clamp(glm::round(metres / catalog.voxel_size), 1.0, voxels_limit);
  Grid grid;
  if (catalog.materials.all().empty()) return grid;
  grid.include({{}, VoxelCoord::of(size)});
  for (int y = 0; y < size.y; ++y) {
    const VoxelBox layer{{0, y, 0}, {size.x, y + 1, size.z}};
    const Look look{{}, std::fmod((y + 0.5) * catalog.voxel_size / stripe_metres, 2) < 1 ? one : other};
    bricks_in(layer).for_each(
        [&](BrickCoord at) { grid.edit(chunk_of(at)).fill(slot_of(at), BrickMask::of(layer, at), look); });
  }
  return grid;
}

}  // namespace

Projector::Projector(std::shared_ptr<const Package> package)
    : package_(std::move(package)),
      grenade_(striped_block(package_->catalog(), {0.05, 0.1, 0.05}, Color::hex(0x44552f), Color::hex(0x44552f))),
      charge_(striped_block(package_->catalog(), {0.1, package_->catalog().weapons.charge.length, 0.05},
                            Color::hex(0xf2c12e), Color::hex(0x24262b))) {}

Result<> Projector::begin(preview::Renderer& renderer, const PlayScene& scene) {
  if (resets_ == 0) {
    // What is not resident would otherwise go on showing as it was in another level.
    renderer.set_world({});
    renderer.set_pieces({});
    BY_CHECK(renderer.set_catalog(package_->catalog()));
    BY_CHECK(renderer.upload(scene.camera.eye));
  }
  renderer.clear_particles();
  renderer.add_particles({});
  renderer.set_world(scene.world);
  display_ = {};
  resets_ = scene.resets;
  world_revision_ = scene.world_revision;
  time_ = 0;
  return {};
}

std::vector<preview::MovingPiece> Projector::pieces_of(const PlayScene& scene) {
  std::vector<preview::MovingPiece> pieces = display_.show(scene.pieces);
  std::uint64_t id = ~std::uint64_t{0};
  for (const Explosive& explosive : scene.explosives) {
    const Grid& voxels = explosive.kind == WeaponKind::grenade ? grenade_ : charge_;
    const glm::dvec3 middle = glm::dvec3(voxels.bounds().size()) * (package_->catalog().voxel_size / 2);
    // One that has only just left the hand would fill the picture.
    if (glm::distance(explosive.pose.position, scene.camera.eye) < glm::length(middle) * 4 &&
        explosive.kind == WeaponKind::grenade)
      continue;
    pieces.push_back({id--, voxels, explosive.pose.axes, explosive.pose.to_world(-middle)});
  }
  return pieces;
}

Result<PlayPicture> Projector::draw(preview::Renderer& renderer, const PlayScene& scene,
                                    preview::DrawSettings settings) {
  Stopwatch watch;
  if (scene.resets != resets_) BY_CHECK(begin(renderer, scene));
  if (std::exchange(world_revision_, scene.world_revision) != scene.world_revision) renderer.set_world(scene.world);
  renderer.set_pieces(pieces_of(scene));
  std::vector<Light> lights = scene.lights;
  lights.insert(lights.end(), scene.flashes.begin(), scene.flashes.end());
  renderer.set_lights(lights);
  for (const auto& [time, burst] : scene.bursts) {
    renderer.advance_particles(time - std::exchange(time_, time));
    renderer.add_particles(burst);
  }
  renderer.advance_particles(scene.time - std::exchange(time_, scene.time));
  BY_CHECK(renderer.upload(scene.camera.eye));

  PlayPicture picture{.camera = scene.camera, .upload_seconds = watch.lap()};
  settings.floor = scene.floor;
  BY_TRY(picture.frame, renderer.draw(scene.camera, settings));
  picture.seconds = picture.upload_seconds + watch.lap();
  picture.gpu_bytes = renderer.memory().brick_bytes;
  picture.in_software = renderer.in_software();
  return picture;
}

}  // namespace brickyard::editor
