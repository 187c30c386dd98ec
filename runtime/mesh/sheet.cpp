#include "runtime/mesh/sheet.hpp"

#include <utility>

#include "formats/io/processor.hpp"
#include "runtime/mesh/rectangles.hpp"

namespace brickyard {
namespace {

constexpr int edge = SheetMask::edge;
constexpr std::array<std::uint64_t, edge + 2> open_air{};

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

std::uint32_t inner(std::uint64_t row) { return static_cast<std::uint32_t>(row >> CellLayers::first_bit); }

}  // namespace

struct SheetMesher::Memory {
  JoinedFaces joined;
  SheetMask even_up;
  Rectangles rectangles;
  std::array<Paint, edge + edge * edge> paints;  // By cell, after a row of margin.
  std::array<Rectangle, std::size_t{edge} * edge> found;
  std::array<Quad, std::size_t{edge} * edge> quads;
};

/// Meshes one sheet after another. It is compiled for each axis, and for full and coarse detail.
template <int Axis, bool Coarse>
class SheetMesher::Pass {
 public:
  Pass(Memory& memory, const SectionPaints& paints, MesherOptions options)
      : memory_(memory), paints_(paints), options_(options) {}

  void add(const Sheets& sheets, std::vector<Quad>& quads) {
    for (const bool positive : {true, false}) {
      face_ = face_of(Axis, positive);
      for (layer_ = 0; layer_ < (Coarse ? chunk_edge >> level() : edge); ++layer_) {
        const int front = positive ? layer_ + 1 : layer_ - 1;
        if (!find_faces(sheets, front)) continue;
        occluders_ = options_.occlusion && !Coarse ? sheets.opaque[front] : &open_air[1];
        options_.method == MeshMethod::greedy ? add_merged(quads) : add_single(quads);
      }
    }
  }

 private:
  [[nodiscard]] int level() const { return Coarse ? paints_.level() : 0; }

  [[nodiscard]] glm::ivec3 cell_at(int u, int v) const {
    glm::ivec3 cell(layer_);
    cell[width_axis(Axis)] = u;
    cell[height_axis(Axis)] = v;
    return cell;
  }

  [[nodiscard]] Paint paint_of(int cell) const {
    const glm::ivec3 at = cell_at(cell & (edge - 1), cell >> 5);
    return Coarse ? paints_.of_cell(at, face_) : paints_.of_voxel(at, face_);
  }

  bool find_faces(const Sheets& sheets, int front) {
    std::uint32_t any = 0;
    const auto find = [&](auto exposed) {
      for (int v = 0; v < edge; ++v) any |= memory_.joined.faces[v] = inner(exposed(v));
    };
    const std::uint64_t *own = sheets.opaque[layer_], *ahead = sheets.opaque[front];
    if (const CellLayers* clear = sheets.transparent) {
      find([&](int v) { return (*clear)[layer_][v] & ~((*clear)[front][v] | own[v] | ahead[v]); });
    } else {
      find([&](int v) { return own[v] & ~ahead[v]; });
    }
    return any != 0;
  }

  /// A face is even along a direction if the cells in front of it do not change that way. Two such neighbours are
  /// shaded alike, and like the quad that would cover both.
  void join_by_shading() {
    auto& [faces, left, below] = memory_.joined;
    for (int v = 0; v < edge; ++v) {
      const std::uint64_t under = occluders_[v - 1], row = occluders_[v], over = occluders_[v + 1];
      const std::uint64_t along = (under ^ under << 1) | (row ^ row << 1) | (over ^ over << 1);
      const std::uint64_t between = (under ^ row) | (row ^ over);
      const std::uint32_t even_across = faces[v] & ~inner(along | along >> 1);
      left[v] = even_across & even_across << 1;
      memory_.even_up[v] = faces[v] & ~inner(between << 1 | between | between >> 1);
    }
    for (int v = 0; v < edge; ++v) below[v] = memory_.even_up[v] & memory_.even_up[v - 1];
  }

  void part_by_paint() {
    JoinedFaces& joined = memory_.joined;
    Paint* const paints = &memory_.paints[edge];
    Paint last{};
    for_each_bit(joined.faces.pairs(), [&](int pair) {
      std::uint64_t like_left = 0, like_below = 0;
      for_each_bit(joined.faces.pair(pair), [&](int bit) {
        const int cell = pair * 64 + bit;
        const Paint paint = paints[cell] = paint_of(cell);
        like_left |= std::uint64_t{paint == std::exchange(last, paint)} << bit;
        like_below |= std::uint64_t{paint == paints[cell - edge]} << bit;
      });
      joined.left.keep_of_pair(pair, like_left);
      joined.below.keep_of_pair(pair, like_below);
    });
  }

  void add_merged(std::vector<Quad>& quads) {
    join_by_shading();
    const std::optional<Paint> only = paints_.only(face_);
    if (!only) part_by_paint();
    memory_.rectangles.find(memory_.joined);
    const Rectangle* end = memory_.rectangles.list(memory_.found.data());
    only ? add_found(end, quads, [paint = *only](int) { return paint; })
         : add_found(end, quads, [paints = &memory_.paints[edge]](int cell) { return paints[cell]; });
  }

  void add_single(std::vector<Quad>& quads) {
    Rectangle* end = memory_.found.data();
    const SheetMask& faces = memory_.joined.faces;
    for_each_bit(faces.pairs(), [&](int pair) {
      for_each_bit(faces.pair(pair), [&](int bit) { *end++ = {static_cast<std::uint16_t>(pair * 64 + bit)}; });
    });
    add_found(end, quads, [&](int cell) { return paint_of(cell); });
  }

  /// Finding rectangles and making quads are two loops, since together they would not fit in the registers.
  template <class PaintOf>
  void add_found(const Rectangle* end, std::vector<Quad>& quads, PaintOf paint_of) {
    const QuadMaker maker = paints_.maker(static_cast<Facing>(face_));
    const int depth = ((layer_ + is_positive(face_)) << level()) - is_positive(face_);
    const std::uint64_t* const occluders = occluders_;
    Quad* next = memory_.quads.data();
    for (const Rectangle& found : std::span<const Rectangle>(memory_.found.data(), end)) {
      const int u = found.cell & (edge - 1), v = found.cell >> 5;
      glm::ivec3 voxel = cell_at(u - found.to_left, v - found.downward) << level();
      voxel[Axis] = depth;
      const std::uint64_t* row = occluders + v;
      const int shift = CellLayers::first_bit + u - 1;
      const int occlusion =
          occlusions[(row[-1] >> shift & 7) + ((row[0] >> shift & 7) + (row[1] >> shift & 7) * 8) * 8];
      maker.make(*next++, voxel, (glm::ivec2(found.to_left, found.downward) + 1) << level(), occlusion,
                 paint_of(found.cell));
    }
    quads.insert(quads.end(), memory_.quads.data(), next);
  }

  Memory& memory_;
  const SectionPaints& paints_;
  MesherOptions options_;
  Face face_ = Face::pos_x;
  int layer_ = 0;
  const std::uint64_t* occluders_ = nullptr;  // The rows of the layer in front.
};

SheetMesher::SheetMesher(MesherOptions options) : options_(options), memory_(std::make_unique<Memory>()) {}
SheetMesher::~SheetMesher() = default;

void SheetMesher::add_quads(const Sheets& sheets, const SectionPaints& paints, std::vector<Quad>& quads) {
  const auto along = [&]<int Axis>() {
    if (paints.level() > 0) return Pass<Axis, true>(*memory_, paints, options_).add(sheets, quads);
    with_best_instructions([&] { Pass<Axis, false>(*memory_, paints, options_).add(sheets, quads); });
  };
  switch (sheets.axis) {
    case 0: return along.template operator()<0>();
    case 1: return along.template operator()<1>();
    default: return along.template operator()<2>();
  }
}

}  // namespace brickyard
