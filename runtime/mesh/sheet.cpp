#include "runtime/mesh/sheet.hpp"

#include <algorithm>
#include <bit>

namespace brickyard {
namespace {

/// A face's `Quad::occlusion`, by the 3 x 3 cells in front of it: bit u + 3v.
constexpr std::array<std::uint8_t, 512> occlusions = [] {
  std::array<std::uint8_t, 512> table{};
  for (int around = 0; around < 512; ++around) {
    for (int corner = 0; corner < 4; ++corner) {
      const int u = (corner & 1) * 2, v = corner & 2;
      const int beside = (around >> (u + 3) & 1) + (around >> (1 + 3 * v) & 1);
      const int depth = beside == 2 ? 3 : beside + (around >> (u + 3 * v) & 1);
      table[around] |= static_cast<std::uint8_t>(depth << 2 * corner);
    }
  }
  return table;
}();

/// The faces across which the cells in front do not change along the width, and along the height. Such a face is
/// shaded evenly that way, and exactly like the next such face.
struct EvenFaces {
  SheetRows across, up;

  explicit EvenFaces(const std::uint64_t* occluders) {
    for (int v = 0; v < CellLayers::edge; ++v) {
      const std::uint64_t below = occluders[v - 1], row = occluders[v], above = occluders[v + 1];
      const std::uint64_t along = (below ^ below << 1) | (row ^ row << 1) | (above ^ above << 1);
      const std::uint64_t between = (below ^ row) | (row ^ above);
      across[v] = ~static_cast<std::uint32_t>((along | along >> 1) >> CellLayers::first_bit);
      up[v] = ~static_cast<std::uint32_t>((between << 1 | between | between >> 1) >> CellLayers::first_bit);
    }
  }
};

/// Reads the paints of a sheet's faces, and makes their quads.
template <int Axis, bool Coarse>
class SheetReader {
 public:
  SheetReader(const Sheet& sheet, const SectionPaints& paints) : sheet_(sheet), paints_(paints) {}

  [[nodiscard]] Paint paint(int u, int v) const {
    const glm::ivec3 voxel = voxel_at(u, v);
    const int slot = index_of(voxel >> 3);
    const BrickPaints& brick = paints_.bricks[slot];
    if (brick.plain(sheet_.face)) return brick.plain_paint();
    if constexpr (Coarse) return brick.of_cell(index_of(voxel), level(), sheet_.face, paints_.drawn[slot]);
    return brick.of_voxel(index_of(voxel), sheet_.face);
  }

  /// Where the faces of row `v` from `u` on stop having `wanted`, and `end` at the latest. It clears `plain` if it
  /// had to look at single faces.
  [[nodiscard]] int end_of_paint(int u, int end, int v, Paint wanted, bool& plain) const {
    while (u < end && paint(u, v) == wanted) {
      const bool whole_brick = paints_.bricks[index_of(voxel_at(u, v) >> 3)].plain(sheet_.face);
      u = (whole_brick ? u | last_in_brick() : u) + 1;
      plain = plain && whole_brick;
    }
    return std::min(u, end);
  }

  [[nodiscard]] bool starts_brick(int v) const { return (v & last_in_brick()) == 0; }

  [[nodiscard]] Quad quad(int u, int v, int width, int height, Paint paint) const {
    glm::ivec3 voxel = voxel_at(u, v);
    if (is_positive(sheet_.face)) voxel[Axis] += (1 << level()) - 1;
    Quad quad = paints_.quad(voxel, static_cast<Facing>(sheet_.face), paint);
    quad.width = static_cast<std::uint8_t>(width << level());
    quad.height = static_cast<std::uint8_t>(height << level());
    const auto three = [&](int row) { return sheet_.occluders[row] >> (CellLayers::first_bit + u - 1) & 7; };
    quad.occlusion = occlusions[three(v - 1) | three(v) << 3 | three(v + 1) << 6];
    return quad;
  }

 private:
  [[nodiscard]] int level() const { return Coarse ? paints_.level : 0; }
  [[nodiscard]] int last_in_brick() const { return 7 >> level(); }
  [[nodiscard]] glm::ivec3 voxel_at(int u, int v) const {
    glm::ivec3 cell(sheet_.layer);
    cell[width_axis(Axis)] = u;
    cell[height_axis(Axis)] = v;
    return cell << level();
  }

  const Sheet& sheet_;
  const SectionPaints& paints_;
};

/// Calls `use` with the reader that is compiled for the sheet's axis and level.
template <class Use>
void with_reader(const Sheet& sheet, const SectionPaints& paints, Use&& use) {
  const auto along = [&]<int Axis>() {
    paints.level == 0 ? use(SheetReader<Axis, false>(sheet, paints)) : use(SheetReader<Axis, true>(sheet, paints));
  };
  switch (axis_of(sheet.face)) {
    case 0: return along.template operator()<0>();
    case 1: return along.template operator()<1>();
    default: return along.template operator()<2>();
  }
}

/// Takes the largest quad that starts at the first face of row `v` out of `faces`.
Quad take_quad(const auto& reader, SheetRows& faces, const EvenFaces& even, int v) {
  const int u = std::countr_zero(faces[v]);
  const Paint paint = reader.paint(u, v);
  bool plain = true;
  const int end =
      reader.end_of_paint(u + 1, u + std::max(1, std::countr_one((faces[v] & even.across[v]) >> u)), v, paint, plain);
  const auto run = static_cast<std::uint32_t>(bit_range(u, end));
  faces[v] -= run;
  int top = v + 1;
  plain = false;
  for (; top < CellLayers::edge && (faces[top] & even.up[top] & even.up[v] & run) == run; ++top) {
    if (!plain || reader.starts_brick(top)) {
      plain = true;
      if (reader.end_of_paint(u, end, top, paint, plain) != end) break;
    }
    faces[top] -= run;
  }
  return reader.quad(u, v, end - u, top - v, paint);
}

}  // namespace

void add_faces(const Sheet& sheet, const SectionPaints& paints, std::vector<Quad>& quads) {
  with_reader(sheet, paints, [&](const auto& reader) {
    for (int v = 0; v < CellLayers::edge; ++v) {
      for_each_bit(sheet.faces[v], [&](int u) { quads.push_back(reader.quad(u, v, 1, 1, reader.paint(u, v))); });
    }
  });
}

void add_merged(Sheet& sheet, const SectionPaints& paints, std::vector<Quad>& quads) {
  const EvenFaces even(sheet.occluders);
  with_reader(sheet, paints, [&](const auto& reader) {
    for (int v = 0; v < CellLayers::edge; ++v) {
      while (sheet.faces[v] != 0) quads.push_back(take_quad(reader, sheet.faces, even, v));
    }
  });
}

}  // namespace brickyard
