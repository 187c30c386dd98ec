#include "bake/color/painter.hpp"

#include <utility>

#include "bake/voxelize/lanes.hpp"

namespace brickyard {

void Painter::LookNumbers::start(std::span<const Color> palette) {
  palette_ = palette;
  latest_.assign(palette.size(), {});
  numbers_.clear();
  keys_.resize(1);
}

std::uint32_t Painter::LookNumbers::find(ColorIndex color, MaterialId material) {
  const auto [found, is_new] = numbers_.try_emplace(Look{material, palette_[color]}.key(), keys_.size());
  if (is_new) keys_.push_back(found->first);
  latest_[color] = {found->second, static_cast<int>(material)};
  return found->second;
}

void Painter::shade(std::span<const SurfaceVoxel> voxels, const Shader& shader, MaterialId material, MaterialId patch) {
  const int usual_alpha = std::max<int>(Surface::faint_alpha, shader.least_alpha());
  PointBatch points;
  PointBatch::Column<Texel> texels;
  PointBatch::Column<ColorIndex> colors;
  for (std::size_t first = 0; first < voxels.size(); first += PointBatch::limit) {
    const std::span some = voxels.subspan(first, std::min(PointBatch::limit, voxels.size() - first));
    points.count = (some.size() + lane_count - 1) / lane_count * lane_count;
    with_lanes([&] {
      for (std::size_t at = 0; at < points.count; at += lane_count) {
        // Lanes past the end repeat a voxel, so that no other colour is sought.
        const IntLanes own = lane_numbers < static_cast<int>(some.size() - at) ? load_lanes<IntLanes>(&some[at])
                                                                               : static_cast<int>(some[at]);
        for (int axis = 0; axis < 3; ++axis)
          store_lanes(&points.places[axis][at], to_float(surface_coordinate(own, axis)));
      }
    });
    shader.near(points, texels);
    matcher_.find_nearest(std::span(texels).first(points.count), colors);
    for (std::size_t at = 0; at < some.size(); ++at) {
      if (texels[at].a >= usual_alpha) [[likely]] {
        claims_.note(some[at], looks_.of(colors[at], material));
      } else {
        claims_.note(some[at], shader.shows(texels[at]) ? looks_.of(colors[at], patch) : 0);
      }
    }
  }
}

// Two passes over a brick's cells are faster than one, in which each cell would wait for the last one's look.
void Painter::store_looks(Chunk& chunk) const {
  const std::span<const std::uint64_t> keys = looks_.keys();
  std::vector<std::uint64_t> is_used(keys.size() / 8 + 1);  // A byte for each.
  std::vector<std::uint16_t> places(keys.size());           // In the brick's palette.
  std::array<std::uint64_t, brick_voxels> palette;
  CellIndices indices{};
  chunk.filled().for_each([&](int slot) {
    BrickMask cells = claims_.surface(slot);
    if (cells.none()) return;
    const Claims::Notes notes = claims_.notes(slot);
    cells.for_each(
        [notes, used = reinterpret_cast<std::uint8_t*>(is_used.data())](int cell) { used[notes[cell]] = 1; });
    if ((is_used[0] & 1) != 0) {
      is_used[0] ^= 1;
      claims_.surface(slot).for_each([&](int cell) {
        if (notes[cell] == 0) cells.reset(cell);
      });
    }
    std::uint16_t size = 0;
    for (std::size_t first = 0; first < keys.size(); first += 64) {
      std::uint64_t used = 0;
      for (std::size_t at = first; at < std::min(first + 64, keys.size()); at += 8)
        used |= low_bits_of_bytes(std::exchange(is_used[at / 8], 0)) << at % 64;
      for_each_bit(used, [&](int bit) { palette[places[first + bit] = size++] = keys[first + bit]; });
    }
    cells.for_each([&](int cell) { indices[cell] = places[notes[cell]]; });
    if (size != 0) chunk.edit(slot).paint(cells, std::span(palette).first(size), indices);
  });
}

void Painter::paint(const Voxelizer& voxels, const ChunkMask& kept, const Coloring& coloring, MaterialId material,
                    std::span<const SurfaceMaterial> surfaces, ChunkCoord at, Chunk& chunk) {
  claims_.decide(voxels, kept);
  matcher_.use(coloring.reduced());
  looks_.start(coloring.palette());
  for (std::uint32_t triangle = 0; triangle < claims_.triangles(); ++triangle) {
    const std::span<const SurfaceVoxel> won = claims_.take_won_by(triangle);
    if (won.empty()) continue;
    const std::uint32_t source = voxels.triangles()[triangle].source;
    const auto material_at = [&](std::uint8_t alpha) {
      return material_in(coloring.material(source, alpha), material, surfaces);
    };
    if (const std::optional<ColorIndex> plain = coloring.plain_color(source)) {
      const std::uint32_t look = looks_.of(*plain, material_at(255));
      for (const SurfaceVoxel voxel : won) claims_.note(voxel, look);
    } else {
      shade(won, coloring.shader(source, first_voxel(at)), material_at(255), material_at(0));
    }
  }
  store_looks(chunk);
}

}  // namespace brickyard
