#include "bake/compose/plane_baker.hpp"

namespace brickyard {
namespace {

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
  std::array<std::uint8_t, 1 << (2 * flatness_depth + 1)> codes{};
  for (unsigned faces = 0; faces < codes.size(); ++faces) {
    codes[faces] = static_cast<std::uint8_t>(nearest_face(faces).value_or(15 - flatness_depth) + flatness_depth);
  }
  return codes;
}();

}  // namespace

template <int Axis>
void PlaneBaker::gather_columns() {
  constexpr int u = (Axis + 1) % 3, v = (Axis + 2) % 3, first = first_own - flatness_depth,
                end = end_own + flatness_depth;
  columns_ = {};
  for (int y = first; y < end; ++y) {
    for (int z = first; z < end; ++z) {
      for_each_work_bit(faces_.faces(y, z) & work_row(first, end), [&](int x) {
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
      rows[j] |=
          std::uint64_t{height_codes[window[v + j - flatness_radius][u + i - flatness_radius] >> along % 8 & 511]}
          << 4 * i;
    }
  }
  const std::uint64_t low = rows[0] | rows[1] << 20 | rows[2] << 40,
                      high = rows[3] | rows[4] << 20 | std::uint64_t{1} << (40 + axis);
  Memo& memo = memos_[(low * 0x9e3779b97f4a7c15 + high * 0xc2b2ae3d27d4eb4f) >> 52];
  if (const __uint128_t key = __uint128_t{high} << 64 | low; memo.heights != key) {
    FaceHeights heights;
    for (int column = 0; column < flatness_columns; ++column) {
      heights[column] =
          static_cast<std::int8_t>(static_cast<int>(rows[column / 5] >> 4 * (column % 5) & 15) - flatness_depth);
    }
    memo = {key, grade_of(fit_plane(heights, axis))};
  }
  return memo.grade;
}

template <int Axis>
void PlaneBaker::fit_doubtful(const WorkGrid& solid, Face face) {
  std::size_t count = 0;
  for (const LevelFaces::Row& row : faces_.doubtful()) count += std::popcount(row.bits);
  if (count > few_faces) gather_columns<Axis>();
  for (const LevelFaces::Row& doubtful : faces_.doubtful()) {
    const int row = row_of(doubtful.y - first_own, doubtful.z - first_own);
    for_each_bit(doubtful.bits, [&](int x) {
      const WorkCoord at{x + first_own, doubtful.y, doubtful.z};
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
  faces_.start(solid);
  for (const Face face : all_faces) {
    faces_.sort(face, level_[axis_of(face)]);
    if (axis_of(face) == 0) fit_doubtful<0>(solid, face);
    if (axis_of(face) == 1) fit_doubtful<1>(solid, face);
    if (axis_of(face) == 2) fit_doubtful<2>(solid, face);
  }
  apply(chunk);
}

}  // namespace brickyard
