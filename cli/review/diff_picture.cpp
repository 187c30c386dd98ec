#include "cli/review/diff_picture.hpp"

#include <cmath>

#include "runtime/query/ray.hpp"

namespace brickyard::cli {
namespace {

constexpr Color paper = Color::hex(0xf7f5f0), grey = Color::hex(0xcfcdc8), ring_color = Color::hex(0x2b2926);
constexpr Color green = Color::hex(0x2fb563), red = Color::hex(0xe8483f), amber = Color::hex(0xf5ae1b);
/// Along each side of a pixel.
constexpr int samples = 2;

glm::vec3 rgb(Color color) { return {color.r, color.g, color.b}; }

/// An orthographic camera. Lengths are voxels, and places are in samples from the top left.
class SlantView {
 public:
  SlantView(const VoxelBox& box, glm::ivec2 size)
      : size_(size), middle_(glm::dvec3(box.min.vec() + box.max.vec()) / 2.0) {
    const auto [low, high] = outline(box);
    scale_ = 0.92 * std::min(size.x / (high.x - low.x), size.y / (high.y - low.y));
  }

  /// The least rectangle around a box.
  [[nodiscard]] std::pair<glm::dvec2, glm::dvec2> outline(const VoxelBox& box) const {
    const glm::dvec3 half = glm::dvec3(box.size()) / 2.0, offset = glm::dvec3(box.min.vec()) + half - middle_;
    const glm::dvec2 place =
        glm::dvec2(size_) / 2.0 + scale_ * glm::dvec2(glm::dot(offset, right_), glm::dot(offset, down_));
    const glm::dvec2 reach = scale_ * glm::dvec2(glm::dot(half, glm::abs(right_)), glm::dot(half, glm::abs(down_)));
    return {place - reach, place + reach};
  }
  [[nodiscard]] double depth_of(VoxelCoord at) const { return glm::dot(glm::dvec3(at.vec()) - middle_, ahead_); }
  [[nodiscard]] Ray ray(glm::ivec2 sample, double from_depth) const {
    const glm::dvec2 offset = (glm::dvec2(sample) + 0.5 - glm::dvec2(size_) / 2.0) / scale_;
    return {middle_ + right_ * offset.x + down_ * offset.y + ahead_ * from_depth, ahead_};
  }
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] double scale() const { return scale_; }

 private:
  glm::ivec2 size_;
  glm::dvec3 middle_;
  double scale_ = 1;
  glm::dvec3 ahead_ = -glm::normalize(glm::dvec3(0.7, 0.75, 1));
  glm::dvec3 right_ = glm::normalize(glm::cross(ahead_, glm::dvec3(0, 1, 0))), down_ = glm::cross(ahead_, right_);
};

/// The nearest voxel that each sample has met so far.
class DepthLayer {
 public:
  struct Sample {
    float depth = HUGE_VALF;
    Color color = paper;
  };

  explicit DepthLayer(const SlantView& view) : view_(view), samples_(std::size_t(view.size().x) * view.size().y) {}

  /// Each set of voxels in its colour.
  void draw(ChunkCoord at, std::initializer_list<std::pair<const ChunkMask*, Color>> parts) {
    Chunk chunk;
    for (const auto& [cells, color] : parts) {
      for (int slot = 0; slot < chunk_bricks; ++slot) {
        if ((*cells)[slot].any()) chunk.fill(slot, (*cells)[slot], {{}, color});
      }
    }
    if (chunk.empty()) return;
    Grid grid;
    grid.put(at, std::move(chunk));
    const auto [low, high] = view_.outline(grid.bounds());
    const glm::ivec2 first = glm::max(low, 0.0), end = glm::min(high + 1.0, glm::dvec2(view_.size()));
    const double nearest = view_.depth_of(grid.bounds().max) - 1;
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) trace(grid, {x, y}, nearest);
    }
  }
  [[nodiscard]] const Sample& at(glm::ivec2 place) const { return samples_[index_of(place)]; }

 private:
  [[nodiscard]] std::size_t index_of(glm::ivec2 place) const { return std::size_t(place.y) * view_.size().x + place.x; }

  void trace(const Grid& grid, glm::ivec2 place, double from_depth) {
    constexpr std::array<float, 3> shades = {0.68F, 1, 0.84F};
    Sample& sample = samples_[index_of(place)];
    if (sample.depth < from_depth) return;
    const RayHit hit = cast_ray(grid, view_.ray(place, from_depth));
    if (!hit || from_depth + hit.distance >= sample.depth) return;
    const glm::u8vec3 color = rgb(HitSurface::at(hit).voxel.look.color) * shades[axis_of(hit.face)];
    sample = {static_cast<float>(from_depth + hit.distance), {color.r, color.g, color.b}};
  }

  const SlantView& view_;
  std::vector<Sample> samples_;
};

/// The changes with a margin, or the whole level if that is not much more.
VoxelBox frame_of(const PackagePair& pair, const PackageDiff& diff) {
  constexpr int least_margin = 100;
  const VoxelBox level = pair.before().info().totals.bounds.united(pair.after().info().totals.bounds);
  const glm::ivec3 size = diff.voxels.bounds.size();
  if (diff.voxels.bounds.empty()) return level.empty() ? voxels_of(VoxelCoord{}) : level;
  return diff.voxels.bounds.grown(std::max(least_margin, std::max({size.x, size.y, size.z}) / 4)).intersection(level);
}

/// Steps in depth are drawn as lines, since parallel faces have one shade.
glm::vec3 color_at(glm::ivec2 place, const SlantView& view, const DepthLayer& still, const DepthLayer& changes) {
  const DepthLayer::Sample &rest = still.at(place), &change = changes.at(place);
  const auto steps_to = [&](glm::ivec2 other) {
    return std::abs(still.at(glm::max(other, 0)).depth - rest.depth) > 1 + 4 / view.scale();
  };
  const bool is_edge = steps_to(place - glm::ivec2(1, 0)) || steps_to(place - glm::ivec2(0, 1));
  const glm::vec3 behind = is_edge ? rgb(grey) * 0.45F : rgb(rest.color);
  if (change.depth == HUGE_VALF) return behind;
  return glm::mix(behind, rgb(change.color), change.depth <= rest.depth ? 1.0F : 0.55F);
}

void put_pixel(Image& image, glm::ivec2 place, glm::u8vec3 color) {
  if (place.x < 0 || place.y < 0 || place.x >= image.width || place.y >= image.height) return;
  std::ranges::copy(std::array{color.r, color.g, color.b},
                    &image.pixels[4 * (std::size_t(place.y) * image.width + place.x)]);
}

void ring_if_small(Image& image, const SlantView& view, const VoxelBox& area) {
  constexpr int radius = 14;
  const auto [low, high] = view.outline(area);
  if (glm::distance(low, high) > 1.5 * radius * samples) return;
  const glm::ivec2 middle = (low + high) / (2.0 * samples);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      if (std::abs(std::hypot(x, y) - (radius - 1)) < 1) put_pixel(image, middle + glm::ivec2(x, y), rgb(ring_color));
    }
  }
}

}  // namespace

Result<Image> draw_diff(const PackagePair& pair, const PackageDiff& diff, glm::ivec2 size) {
  const VoxelBox frame = frame_of(pair, diff);
  const SlantView view(frame, size * samples);
  DepthLayer still(view), changes(view);
  BY_CHECK(pair.for_each_chunk([&](const PackagePair::Entries& entries) -> Result<> {
    if (!chunks_in(frame).contains(entries.at)) return {};
    ChunkMask rest;
    if (entries.after) {
      BY_TRY(const Chunk chunk, pair.after().read_chunk(*entries.after));
      for (int slot = 0; slot < chunk_bricks; ++slot)
        rest[slot] = chunk.occupancy(slot) & BrickMask::of(frame, regrid<3>(entries.at) + offset_of(slot));
    }
    if (entries.differ()) {
      BY_TRY(const auto delta, pair.compare(entries));
      changes.draw(entries.at, {{&delta->added, green}, {&delta->removed, red}, {&delta->changed, amber}});
      for (int slot = 0; slot < chunk_bricks; ++slot) rest[slot] -= delta->added[slot] | delta->changed[slot];
    }
    still.draw(entries.at, {{&rest, grey}});
    return {};
  }));

  Image image{size.x, size.y, Bytes(std::size_t{4} * size.x * size.y, 255)};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      glm::vec3 sum(0);
      for (int i = 0; i < samples * samples; ++i)
        sum += color_at({samples * x + i % samples, samples * y + i / samples}, view, still, changes);
      put_pixel(image, {x, y}, sum / static_cast<float>(samples * samples));
    }
  }
  for (const VoxelChanges& area : diff.areas) ring_if_small(image, view, area.bounds);
  return image;
}

}  // namespace brickyard::cli
