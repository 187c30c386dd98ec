#include "runtime/preview/light/glows.hpp"

namespace brickyard::preview {
namespace {

/// Rays find a body by chance often enough once a side of it is larger than both of these.
constexpr double glow_square_metres = 5, glow_square_voxels = 9;

double largest_side(const VoxelBox& box) {
  const glm::dvec3 size = box.size();
  return std::max({size.x * size.y, size.y * size.z, size.z * size.x});
}

}  // namespace

std::vector<Glows::Glow> Glows::scan(ChunkCoord at, const Chunk& chunk, const Stage& stage) {
  std::vector<Glow> glows;
  const auto add = [&](Glow glow) {
    const auto touches = [&](const Glow& other) { return !other.box.intersection(glow.box.grown(1)).empty(); };
    for (auto other = glows.end(); (other = std::ranges::find_if(glows, touches)) != glows.end(); glows.erase(other)) {
      glow = {glow.box.united(other->box), glow.power + other->power};
    }
    glows.push_back(glow);
  };
  chunk.filled().for_each([&](int slot) {
    const Brick& brick = chunk.brick(slot);
    brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
      const double emission = stage.materials()[look.material].optics.emission;
      if (emission > 0 && cells.any()) add({cells.bounds(regrid<3>(at) + offset_of(slot)), emission * cells.count()});
    });
  });
  const double too_large = std::max(glow_square_metres / (stage.voxel_size() * stage.voxel_size()), glow_square_voxels);
  std::erase_if(glows, [&](const Glow& glow) { return largest_side(glow.box) > too_large; });
  // Only the voxels at a body's surface give light.
  for (Glow& glow : glows) glow.power /= std::min({glow.box.size().x, glow.box.size().y, glow.box.size().z});
  return glows;
}

void Glows::catch_up(const Stage& stage) {
  all_.clear();
  if (std::ranges::none_of(stage.materials().all(), [](const Material& one) { return one.optics.emission > 0; }))
    return;
  std::unordered_map<ChunkCoord, Scanned> kept;
  for (const ChunkCoord at : stage.world().resident()) {
    Scanned& scanned = kept[at] = std::move(chunks_[at]);
    if (auto chunk = stage.world().share(at); chunk != scanned.chunk) scanned = {chunk, scan(at, *chunk, stage)};
    all_.insert(all_.end(), scanned.glows.begin(), scanned.glows.end());
  }
  chunks_ = std::move(kept);
}

void Glows::choose(const Stage& stage, const FrameSpace& space, layout::FrameRecord& frame) {
  if (std::exchange(version_, stage.version()) != stage.version()) catch_up(stage);
  const auto brightness = [&](const Glow& glow) {
    const double voxels = glm::distance(space.from_voxels(glow.box.min.vec()), glm::dvec3(frame.eye));
    return glow.power / (1 + std::pow(voxels * space.voxel_size, 2));
  };
  const auto end = all_.begin() + std::min<std::ptrdiff_t>(std::ssize(all_), layout::glow_limit);
  std::ranges::nth_element(all_, end, std::greater(), brightness);
  // A ray that is cast again must choose the same glow, wherever the eye has gone.
  std::ranges::sort(all_.begin(), end, {}, [](const Glow& glow) { return glow.box.min; });
  for (const Glow& glow : std::span(all_.begin(), end)) {
    frame.glows[frame.glow_count++] = {space.from_voxels(glow.box.min.vec()), static_cast<float>(glow.power),
                                       space.from_voxels(glow.box.max.vec())};
  }
}

}  // namespace brickyard::preview
