#include "runtime/mesh/mesher.hpp"

#include <algorithm>

#include "runtime/mesh/sheet.hpp"

namespace brickyard {

class Mesher::Work {
 public:
  Work(const MaterialTable& materials, MesherOptions options)
      : cells_(materials), paints_(materials), sheets_(options) {}

  void build(const Grid& grid, const MeshSection& section, SectionMesh& mesh) {
    mesh.opaque.clear();
    mesh.transparent.clear();
    cells_.gather(grid, section);
    mesh.complete = cells_.complete();
    if (!cells_.chunk()) return;
    paints_.read(*cells_.chunk(), section);
    for (int axis = 0; axis < 3; ++axis) {
      opaque_.fill(cells_.of(DrawKind::opaque), axis, section.level, true);
      paints_.set_drawn(cells_.of(DrawKind::opaque));
      sheets_.add_quads({axis, opaque_}, paints_, mesh.opaque);
      add_transparent(axis, mesh.transparent);
    }
    if (section.level == 0) add_billboards(section, mesh.opaque);
  }

 private:
  void add_transparent(int axis, std::vector<Quad>& quads) {
    for (std::span<const BrickCells> rest = cells_.of(DrawKind::transparent); !rest.empty();) {
      const std::span<const BrickCells> alike =
          std::ranges::equal_range(rest, rest.front().material, {}, &BrickCells::material);
      rest = rest.subspan(alike.size());
      if (std::ranges::none_of(alike, &BrickCells::inside)) continue;
      transparent_.fill(alike, axis, paints_.level(), false);
      paints_.set_drawn(alike);
      sheets_.add_quads({axis, opaque_, &transparent_}, paints_, quads);
    }
  }

  void add_billboards(const MeshSection& section, std::vector<Quad>& quads) {
    const auto first = std::ssize(quads);
    for (const BrickCells& billboards : cells_.of(DrawKind::billboard)) {
      if (!billboards.inside) continue;
      const Brick& brick = cells_.chunk()->brick(slot_of(section.origin) + index_of(billboards.at));
      billboards.cells.for_each([&](int cell) {
        const Paint paint = Paint::of(brick.looks().keys.at(cell), brick.damage(cell));
        for (const Facing facing : {Facing::diagonal, Facing::other_diagonal}) {
          paints_.maker(facing).make(quads.emplace_back(), billboards.at * brick_edge + offset_of(cell), {1, 1}, 0,
                                     paint);
        }
      });
    }
    // The order of a brick's palette depends on its history, and a mesh must not.
    std::ranges::sort(quads.begin() + first, quads.end(), {},
                      [](const Quad& quad) { return std::pair(quad.at, quad.facing); });
  }

  SectionCells cells_;
  SectionPaints paints_;
  CellLayers opaque_, transparent_;
  SheetMesher sheets_;
};

Mesher::Mesher(const MaterialTable& materials, MesherOptions options)
    : work_(std::make_unique<Work>(materials, options)) {}
Mesher::Mesher(Mesher&&) noexcept = default;
Mesher& Mesher::operator=(Mesher&&) noexcept = default;
Mesher::~Mesher() = default;

void Mesher::build(const Grid& grid, const MeshSection& section, SectionMesh& mesh) {
  work_->build(grid, section, mesh);
}

}  // namespace brickyard
