#include "bake/compose/plane_baker.hpp"

namespace brickyard {
namespace {

constexpr int first_own = work_margin, end_own = work_margin + chunk_edge;
constexpr int radius = flatness_radius, depth = flatness_depth;
constexpr int code_bits = 12;
constexpr std::uint32_t no_fit = ~0U;
/// Up to this many faces are fitted faster one by one than by sorting a whole chunk into columns.
constexpr std::size_t few_faces = 24;
static_assert(CrackPlane::codes <= 1 << code_bits);

std::uint32_t grade_of(const std::optional<PlaneFit>& fit) {
  return fit ? static_cast<std::uint32_t>(fit->error) << code_bits | fit->plane.code() : no_fit;
}

/// For the faces in one column, the nearest one's height plus `depth`, or 15 for none.
constexpr auto height_codes = [] {
  std::array<std::uint8_t, 1 << (2 * depth + 1)> codes{};
  for (unsigned faces = 0; faces < codes.size(); ++faces) {
    codes[faces] = static_cast<std::uint8_t>(nearest_face(faces).value_or(15 - depth) + depth);
  }
  return codes;
}();

/// The own bits that have all of their five along x.
std::uint64_t with_neighbours(WorkRow row) {
  const WorkRow three = row & row >> 1 & row >> 2;
  return own_bits(three & three << 2);
}

/// For faces across x: the own bits for which `bits(row)` holds in all 5 x 5 rows around.
template <class Bits>
void erode_across_x(const WorkGrid& grid, Bits bits, ChunkRows& result) {
  constexpr int wide = chunk_edge + 2 * radius;
  std::array<std::array<std::uint64_t, chunk_edge>, wide> along_z;
  for (int y = 0; y < wide; ++y) {
    const WorkGrid::Layer& layer = grid[first_own - radius + y];
    if (y > 0 && layer == grid[first_own - radius + y - 1]) {
      along_z[y] = along_z[y - 1];
      continue;
    }
    std::array<std::uint64_t, wide> own;
    for (int z = 0; z < wide; ++z) own[z] = bits(layer[first_own - radius + z]);
    for (int z = 0; z < chunk_edge; ++z) along_z[y][z] = own[z] & own[z + 1] & own[z + 2] & own[z + 3] & own[z + 4];
  }
  for (int y = 0; y < chunk_edge; ++y) {
    for (int z = 0; z < chunk_edge; ++z) {
      result[row_of(y, z)] =
          along_z[y][z] & along_z[y + 1][z] & along_z[y + 2][z] & along_z[y + 3][z] & along_z[y + 4][z];
    }
  }
}

}  // namespace

void PlaneBaker::find_exposed(const WorkGrid& solid, Face face) {
  const glm::ivec3 step = normal_of(face);
  constexpr int first = first_own - depth, end = end_own + depth;
  for (int y = first; y < end; ++y) {
    const WorkRow *own = solid[y].data(), *next = solid[y + step.y].data() + step.z;
    WorkRow* exposed = exposed_[y].data();
    if (step.x == 0) {
      for (int z = first; z < end; ++z) exposed[z] = own[z] & ~next[z];
    } else if (step.x > 0) {
      for (int z = first; z < end; ++z) exposed[z] = own[z] & ~(own[z] >> 1);
    } else {
      for (int z = first; z < end; ++z) exposed[z] = own[z] & ~(own[z] << 1);
    }
  }
}

/// A face is level if all 25 columns have a face at its height, and doubtful if they have one within reach.
template <int Axis>
std::size_t PlaneBaker::find_level_and_doubtful() {
  std::size_t count = 0;
  if constexpr (Axis == 0) {
    ChunkRows level;
    erode_across_x(exposed_, own_bits, level);
    erode_across_x(
        exposed_,
        [](WorkRow row) {
          const WorkRow three = row | row >> 1 | row << 1;
          return own_bits(three | three >> 3 | three << 3);
        },
        doubtful_);
    for (int y = 0; y < chunk_edge; ++y) {
      for (int z = 0; z < chunk_edge; ++z) {
        const int row = row_of(y, z);
        level_[0][row] |= level[row];
        count += std::popcount(doubtful_[row] &= own_bits(exposed_[first_own + y][first_own + z]) & ~level[row]);
      }
    }
  } else {
    doubtful_ = {};
    for (int y = first_own; y < end_own; ++y) {
      for (int z = first_own; z < end_own; ++z) {
        const std::uint64_t faces = own_bits(exposed_[y][z]);
        if (faces == 0) continue;
        const auto row_at = [&](int along, int aside) {
          return Axis == 1 ? exposed_[y + along][z + aside] : exposed_[y + aside][z + along];
        };
        const std::uint64_t level =
            with_neighbours(row_at(0, -2) & row_at(0, -1) & row_at(0, 0) & row_at(0, 1) & row_at(0, 2));
        std::uint64_t doubtful = faces & ~level;
        for (int aside = -radius; aside <= radius && doubtful != 0; ++aside) {
          WorkRow any = 0;
          for (int along = -depth; along <= depth; ++along) any |= row_at(along, aside);
          doubtful &= with_neighbours(any);
        }
        level_[Axis][row_of(y - first_own, z - first_own)] |= level;
        count += std::popcount(doubtful_[row_of(y - first_own, z - first_own)] = doubtful);
      }
    }
  }
  return count;
}

template <int Axis>
void PlaneBaker::gather_columns() {
  constexpr int u = (Axis + 1) % 3, v = (Axis + 2) % 3, first = first_own - depth, end = end_own + depth;
  columns_ = {};
  for (int y = first; y < end; ++y) {
    for (int z = first; z < end; ++z) {
      for_each_work_bit(exposed_[y][z] & work_row(first, end), [&](int x) {
        const WorkCoord at{x, y, z};
        const int place = at[Axis] - first, window = place / 8;
        if (window < 8) columns_[window][at[v]][at[u]] |= static_cast<std::uint16_t>(1 << place % 8);
        if (window > 0) columns_[window - 1][at[v]][at[u]] |= static_cast<std::uint16_t>(256 << place % 8);
      });
    }
  }
}

/// `along` counts from the chunk's first voxel, and `u` and `v` from its margin's.
PlaneBaker::Grade PlaneBaker::grade_by_columns(int axis, int along, int u, int v) {
  const auto& window = columns_[along / 8];
  std::array<std::uint64_t, 5> rows{};
  for (int j = 0; j < 5; ++j) {
    for (int i = 0; i < 5; ++i) {
      rows[j] |= std::uint64_t{height_codes[window[v + j - radius][u + i - radius] >> along % 8 & 511]} << 4 * i;
    }
  }
  const std::uint64_t low = rows[0] | rows[1] << 20 | rows[2] << 40,
                      high = rows[3] | rows[4] << 20 | std::uint64_t{1} << (40 + axis);
  Memo& memo = memos_[(low * 0x9e3779b97f4a7c15 + high * 0xc2b2ae3d27d4eb4f) >> 52];
  if (const __uint128_t key = __uint128_t{high} << 64 | low; memo.heights != key) {
    FaceHeights heights;
    for (int column = 0; column < flatness_columns; ++column) {
      heights[column] = static_cast<std::int8_t>(static_cast<int>(rows[column / 5] >> 4 * (column % 5) & 15) - depth);
    }
    memo = {key, grade_of(fit_plane(heights, axis))};
  }
  return memo.grade;
}

template <int Axis>
void PlaneBaker::fit_doubtful(const WorkGrid& solid, Face face, std::size_t count) {
  if (count == 0) return;
  if (count > few_faces) gather_columns<Axis>();
  for (int row = 0; row < chunk_edge * chunk_edge; ++row) {
    for_each_bit(doubtful_[row], [&](int x) {
      const WorkCoord at{x + first_own, row / chunk_edge + first_own, row % chunk_edge + first_own};
      const Grade grade = count > few_faces
                              ? grade_by_columns(Axis, at[Axis] - first_own, at[(Axis + 1) % 3], at[(Axis + 2) % 3])
                              : grade_of(face_plane(at, face, [&](WorkCoord other) { return solid.test(other); }));
      Grade& best = grades_[row * chunk_edge + x];
      if (grade == no_fit || ((fitted_[row] >> x & 1) != 0 && best >> code_bits <= grade >> code_bits)) return;
      best = grade;
      fitted_[row] |= std::uint64_t{1} << x;
    });
  }
}

void PlaneBaker::apply(Chunk& chunk) {
  std::array<ChunkMask, 3> level;
  ChunkMask fitted;
  for (int axis = 0; axis < 3; ++axis) to_bricks(level_[axis], level[axis]);
  to_bricks(fitted_, fitted);
  std::array<std::uint16_t, CrackPlane::codes> index_of_code{};
  std::vector<std::uint64_t> palette;
  chunk.filled().for_each([&](int slot) {
    const BrickMask oblique = fitted[slot] - (level[0][slot] | level[1][slot] | level[2][slot]);
    if (oblique.any()) {
      CellIndices indices{};
      palette = {key_of(CrackPlane{})};
      oblique.for_each([&](int cell) {
        const glm::ivec3 at = ChunkVoxel::of(slot, cell).offset();
        const std::uint32_t code = grades_[row_of(at.y, at.z) * chunk_edge + at.x] & ((1U << code_bits) - 1);
        if (index_of_code[code] == 0) {
          index_of_code[code] = static_cast<std::uint16_t>(palette.size());
          palette.push_back(code);
        }
        indices[cell] = index_of_code[code];
      });
      for (const std::uint64_t code : palette) index_of_code[code] = 0;
      chunk.edit(slot).set_planes(CellKeys(palette, indices, oblique));
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (level[axis][slot].any()) chunk.edit(slot).set_plane(level[axis][slot], CrackPlane::across(axis));
    }
  });
}

void PlaneBaker::bake(const WorkGrid& solid, Chunk& chunk) {
  level_ = {};
  fitted_ = {};
  for (const Face face : all_faces) {
    find_exposed(solid, face);
    if (axis_of(face) == 0) fit_doubtful<0>(solid, face, find_level_and_doubtful<0>());
    if (axis_of(face) == 1) fit_doubtful<1>(solid, face, find_level_and_doubtful<1>());
    if (axis_of(face) == 2) fit_doubtful<2>(solid, face, find_level_and_doubtful<2>());
  }
  apply(chunk);
}

}  // namespace brickyard
