#include "bake/compose/plane_baker.hpp"

#include <utility>

#include "formats/io/processor.hpp"

namespace brickyard {
namespace {

constexpr int code_bits = 12;
constexpr std::uint32_t no_fit = ~0U;
static_assert(CrackPlane::codes <= 1 << code_bits);

std::uint32_t grade_of(const std::optional<PlaneFit>& fit) {
  return fit ? static_cast<std::uint32_t>(fit->error) << code_bits | fit->plane.code() : no_fit;
}

}  // namespace

PlaneBaker::Grade PlaneBaker::grade(const ColumnPatch& patch, int axis) {
  const auto& [a, b, c, d, e] = patch.rows;
  const std::array<std::uint64_t, 4> key = {a | e << 40, b | e >> 24 << 40, c | std::uint64_t{1} << (40 + axis), d};
  Memo& memo = memos_[(key[0] * 0x9e3779b97f4a7c15 + key[1] * 0xc2b2ae3d27d4eb4f + key[2] * 0xd6e8feb86659fd93 +
                       key[3] * 0xa0761d6478bd642f) >>
                      (64 - memo_bits)];
  if (((memo.key[0] ^ key[0]) | (memo.key[1] ^ key[1]) | (memo.key[2] ^ key[2]) | (memo.key[3] ^ key[3])) != 0)
    memo = {key, grade_of(fit_plane(patch.heights(axis), axis))};
  return memo.grade;
}

template <int Axis>
void PlaneBaker::fit_doubtful() {
  columns_.gather<Axis>(faces_);
  with_best_instructions([&] {
    for (const LevelFaces::Row& doubtful : faces_.doubtful()) {
      std::uint64_t& fitted = fitted_[row_of(doubtful.y - first_own, doubtful.z - first_own)];
      const ChunkVoxel first = ChunkVoxel::of({0, doubtful.y - first_own, doubtful.z - first_own});
      for_each_bit(doubtful.bits, [&](int x) {
        const Grade own = grade(columns_.around<Axis>({x + first_own, doubtful.y, doubtful.z}), Axis);
        Grade& best = grades_[first.slot + (x >> 3)][first.cell + (x & 7)];
        if (own == no_fit || ((fitted >> x & 1) != 0 && best >> code_bits <= own >> code_bits)) return;
        best = own;
        has_fitted_ = true;
        fitted |= std::uint64_t{1} << x;
      });
    }
  });
}

void PlaneBaker::store_fitted(Chunk& chunk) {
  to_bricks(fitted_, cells_);
  std::array<std::uint16_t, CrackPlane::codes> index_of_code{};
  std::vector<std::uint64_t> palette;
  CellIndices indices{};
  chunk.filled().for_each([&](int slot) {
    const BrickMask oblique = cells_[slot] - (level_[0][slot] | level_[1][slot] | level_[2][slot]);
    if (oblique.none()) return;
    palette = {key_of(CrackPlane{})};
    oblique.for_each([&](int cell) {
      const std::uint32_t code = grades_[slot][cell] & ((1U << code_bits) - 1);
      if (index_of_code[code] == 0) {
        index_of_code[code] = static_cast<std::uint16_t>(palette.size());
        palette.push_back(code);
      }
      indices[cell] = index_of_code[code];
    });
    for (const std::uint64_t code : palette) index_of_code[code] = 0;
    chunk.edit(slot).set_planes(CellKeys(palette, indices, oblique));
  });
  fitted_ = {};
}

template <int Axis>
void PlaneBaker::find_planes() {
  level_rows_ = {};
  for (const bool is_positive : {true, false}) {
    faces_.sort(face_of(Axis, is_positive), level_rows_);
    if (!faces_.doubtful().empty()) fit_doubtful<Axis>();
  }
  to_bricks(level_rows_, level_[Axis]);
}

void PlaneBaker::bake(const WorkGrid& solid, Chunk& chunk) {
  faces_.start(solid);
  find_planes<0>();
  find_planes<1>();
  find_planes<2>();
  if (std::exchange(has_fitted_, false)) store_fitted(chunk);
  chunk.filled().for_each([&](int slot) {
    for (int axis = 0; axis < 3; ++axis) {
      if (level_[axis][slot].any()) chunk.edit(slot).set_plane(level_[axis][slot], CrackPlane::across(axis));
    }
  });
}

}  // namespace brickyard
