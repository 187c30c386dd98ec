#include "runtime/debris/mass.hpp"

#include <optional>
#include <vector>

#include "runtime/world/brick_materials.hpp"

namespace brickyard {
namespace {

/// Sums of 1, p and p pᵀ over voxel coordinates p, each times a density.
struct Moments {
  double zeroth = 0;
  glm::dvec3 first{0};
  glm::dmat3 second{0};

  /// Adds moments that were taken about `origin`.
  void add(const Moments& part, glm::dvec3 origin) {
    const glm::dvec3 moved = part.first + origin * part.zeroth;
    zeroth += part.zeroth;
    first += moved;
    second += part.second + glm::outerProduct(origin, moved) + glm::outerProduct(part.first, origin);
  }
};

/// In one word of a mask, the cells that have each bit of x, and then of y.
constexpr std::array<std::uint64_t, 6> coordinate_bits = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                                          0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};

int sum_along(std::uint64_t word, int axis) {
  int sum = 0;
  for (int bit = 0; bit < 3; ++bit) sum += std::popcount(word & coordinate_bits[axis * 3 + bit]) << bit;
  return sum;
}

int sum_of_products(std::uint64_t word, int axis, int other) {
  int sum = 0;
  for (int bit = 0; bit < 3; ++bit) sum += sum_along(word & coordinate_bits[axis * 3 + bit], other) << bit;
  return sum;
}

Moments moments_of(const BrickMask& cells, double density) {
  int count = 0, xx = 0, xy = 0, yy = 0;
  glm::ivec3 first(0), by_z(0);
  for (int z = 0; z < 8; ++z) {
    const std::uint64_t word = cells.words[z];
    if (word == 0) continue;
    const glm::ivec3 sums(sum_along(word, 0), sum_along(word, 1), std::popcount(word) * z);
    count += std::popcount(word);
    first += sums;
    by_z += sums * z;
    xx += sum_of_products(word, 0, 0);
    xy += sum_of_products(word, 0, 1);
    yy += sum_of_products(word, 1, 1);
  }
  return {count * density, glm::dvec3(first) * density,
          glm::dmat3(xx, xy, by_z.x, xy, yy, by_z.y, by_z.x, by_z.y, by_z.z) * density};
}

Moments moments_of(const Brick& brick, const MaterialTable& materials) {
  Moments moments;
  for_each_material(brick, brick.occupancy(), [&](MaterialId material, const BrickMask& cells) {
    moments.add(moments_of(cells, materials[material].density), glm::dvec3(0));
  });
  return moments;
}

Moments moments_of(const Chunk& chunk, const MaterialTable& materials) {
  std::vector<std::optional<Moments>> by_number;
  Moments moments;
  chunk.filled().for_each([&](int slot) {
    const std::size_t number = chunk.brick_number(slot);
    if (number >= by_number.size()) by_number.resize(number + 1);
    if (!by_number[number]) by_number[number] = moments_of(chunk.brick(slot), materials);
    moments.add(*by_number[number], offset_of(slot) * brick_edge);
  });
  return moments;
}

}  // namespace

MassProperties weigh(const Grid& grid, const Catalog& catalog) {
  const double size = catalog.voxel_size, volume = size * size * size;
  const VoxelCoord origin = grid.bounds().min;
  Moments sum;
  for (const ChunkCoord at : grid.resident()) {
    sum.add(moments_of(*grid.find(at).chunk, catalog.materials), first_voxel(at) - origin);
  }
  if (sum.zeroth <= 0) return {.centre = (glm::dvec3(origin.vec()) + glm::dvec3(grid.bounds().size()) / 2.0) * size};
  const glm::dvec3 mean = sum.first / sum.zeroth;
  const glm::dmat3 spread = sum.second - glm::outerProduct(mean, sum.first) + glm::dmat3(sum.zeroth / 12);
  const glm::dmat3 inertia = glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread;
  return {sum.zeroth * volume, (glm::dvec3(origin.vec()) + mean + 0.5) * size, inertia * (volume * size * size)};
}

}  // namespace brickyard
