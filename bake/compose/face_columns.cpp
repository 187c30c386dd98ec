#include "bake/compose/face_columns.hpp"

namespace brickyard {
namespace {

static_assert(flatness_depth == 4 && flatness_radius == 2);

constexpr auto nearest_heights = [] {
  std::array<std::int8_t, 256> heights{};
  for (unsigned faces = 0; faces < heights.size(); ++faces)
    heights[faces] = static_cast<std::int8_t>(*nearest_face(faces | 256));
  return heights;
}();

/// Byte i is bit i.
constexpr auto bits_as_bytes = [] {
  std::array<std::uint64_t, 256> words{};
  for (std::uint64_t bits = 0; bits < words.size(); ++bits) {
    for (int bit = 0; bit < 8; ++bit) words[bits] |= (bits >> bit & 1) << 8 * bit;
  }
  return words;
}();

}  // namespace

FaceHeights ColumnPatch::heights(int axis) const {
  FaceHeights heights;
  // The fit has its columns along the next axis first. That is the patch's u only for faces across z.
  const int per_u = axis == 2 ? 1 : 5, per_v = 6 - per_u;
  for (int v = 0; v < 5; ++v) {
    for (int u = 0; u < 5; ++u) heights[u * per_u + v * per_v] = nearest_heights[rows[v] >> 8 * u & 255];
  }
  return heights;
}

inline void FaceColumns::add_eight(std::size_t place, std::uint64_t bytes) {
  const std::uint64_t known = eight_at(place), all = known | bytes;
  std::memcpy(&bytes_[place], &all, sizeof all);
  if (known == 0) written_.push_back(static_cast<std::uint16_t>(place));
}

template <int Axis>
void FaceColumns::gather(const LevelFaces& faces) {
  for (const std::uint16_t place : written_) std::memset(&bytes_[place], 0, 8);
  written_.clear();

  constexpr int reach_y = Axis == 1 ? flatness_depth : flatness_radius,
                reach_z = Axis == 2 ? flatness_depth : flatness_radius;
  std::array<WorkRow, work_edge> near_rows{};  // By y, with a bit for each z.
  for (const LevelFaces::Row& row : faces.doubtful())
    near_rows[row.y] |= work_row(row.z - reach_z, row.z + reach_z + 1);
  for (int y = faces.doubtful().front().y - reach_y; y <= faces.doubtful().back().y + reach_y; ++y) {
    WorkRow needed = 0;
    for (int other = y - reach_y; other <= y + reach_y; ++other) needed |= near_rows[other];
    for_each_work_bit(needed, [&](unsigned z) {
      const auto add_bytes = [&](std::uint64_t bits, unsigned first_x) {
        while (bits != 0) {
          const unsigned shift = std::countr_zero(bits) & 56, x = first_x + shift;
          const std::uint64_t eight = bits >> shift & 255;
          bits ^= eight << shift;
          if (Axis == 0) add_eight(place_of(x / 8, y, z & ~7U), eight << z % 8 * 8);
          if (Axis == 1) add_eight(place_of(y / 8U, z, x), bits_as_bytes[eight] << y % 8U);
          if (Axis == 2) add_eight(place_of(z / 8, y, x), bits_as_bytes[eight] << z % 8);
        }
      };
      const WorkRow row = faces.faces(y, static_cast<int>(z));
      add_bytes(static_cast<std::uint64_t>(row), 0);
      add_bytes(static_cast<std::uint64_t>(row >> 64), 64);
    });
  }
}

template void FaceColumns::gather<0>(const LevelFaces&);
template void FaceColumns::gather<1>(const LevelFaces&);
template void FaceColumns::gather<2>(const LevelFaces&);

}  // namespace brickyard
