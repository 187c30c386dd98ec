#include "runtime/mesh/mesher.hpp"

#include <algorithm>

#include "runtime/mesh/sheet.hpp"

namespace brickyard {
namespace {

constexpr std::array<std::uint64_t, CellLayers::edge + 2> open_air{};

std::uint16_t layer_of(std::optional<TextureId> texture) {
  return texture ? static_cast<std::uint16_t>(*texture) : Quad::untextured;
}

}  // namespace

class Mesher::Work {
 public:
  Work(const MaterialTable& materials, MesherOptions options) : options_(options), cells_(materials) {
    for (const Material& material : materials.all()) {
      const FaceTextures& textures = material.textures;
      paints_.textures.push_back({layer_of(textures.top), layer_of(textures.side), layer_of(textures.bottom)});
    }
  }

  void build(const Grid& grid, const MeshSection& section, SectionMesh& mesh) {
    mesh.opaque.clear();
    mesh.transparent.clear();
    cells_.gather(grid, section);
    mesh.complete = cells_.complete();
    if (!cells_.chunk()) return;
    section_ = section;
    read_paints();
    for (int axis = 0; axis < 3; ++axis) {
      opaque_.fill(cells_.of(DrawKind::opaque), axis, section.level, true);
      add_opaque(axis, mesh.opaque);
      add_transparent(axis, mesh.transparent);
    }
    if (section.level == 0) add_billboards(mesh.opaque);
  }

 private:
  [[nodiscard]] bool inside(const BrickCells& brick) const {
    return ((brick.at.x | brick.at.y | brick.at.z) & -(section_.edge() / brick_edge)) == 0;
  }

  void read_paints() {
    paints_.level = section_.level;
    const Chunk& chunk = *cells_.chunk();
    (chunk.filled() & slots_in(section_.voxels(), chunk_of(section_.origin))).for_each([&](int slot) {
      paints_.bricks[slot - slot_of(section_.origin)] = {chunk, slot};
    });
  }

  void mark_drawn(std::span<const BrickCells> bricks) {
    if (section_.level == 0) return;
    for (const BrickCells& brick : bricks) {
      if (inside(brick)) paints_.drawn[index_of(brick.at)] = {};
    }
    for (const BrickCells& brick : bricks) {
      if (inside(brick)) paints_.drawn[index_of(brick.at)] |= brick.cells;
    }
  }

  void add_opaque(int axis, std::vector<Quad>& quads) {
    mark_drawn(cells_.of(DrawKind::opaque));
    add_sheets(axis, quads, [&](int layer, int front, int v) { return opaque_[layer][v] & ~opaque_[front][v]; });
  }

  void add_transparent(int axis, std::vector<Quad>& quads) {
    for (std::span<const BrickCells> rest = cells_.of(DrawKind::transparent); !rest.empty();) {
      const std::span<const BrickCells> alike =
          std::ranges::equal_range(rest, rest.front().material, {}, &BrickCells::material);
      rest = rest.subspan(alike.size());
      if (std::ranges::none_of(alike, [&](const BrickCells& brick) { return inside(brick); })) continue;
      clear_.fill(alike, axis, section_.level, false);
      mark_drawn(alike);
      add_sheets(axis, quads, [&](int layer, int front, int v) {
        return clear_[layer][v] & ~(opaque_[layer][v] | opaque_[front][v] | clear_[front][v]);
      });
    }
  }

  /// `exposed(layer, front, v)` is a row of the cells of `layer` that show a face toward the layer `front`.
  template <class Exposed>
  void add_sheets(int axis, std::vector<Quad>& quads, Exposed&& exposed) {
    const bool occluded = options_.occlusion && section_.level == 0;
    for (const bool positive : {true, false}) {
      for (int layer = 0; layer < section_.edge() >> section_.level; ++layer) {
        const int front = positive ? layer + 1 : layer - 1;
        Sheet sheet;
        std::uint32_t any = 0;
        for (int v = 0; v < CellLayers::edge; ++v) {
          any |= sheet.faces[v] = static_cast<std::uint32_t>(exposed(layer, front, v) >> CellLayers::first_bit);
        }
        if (any == 0) continue;
        sheet.face = face_of(axis, positive);
        sheet.layer = layer;
        sheet.occluders = occluded ? opaque_[front] : &open_air[1];
        options_.method == MeshMethod::greedy ? add_merged(sheet, paints_, quads) : add_faces(sheet, paints_, quads);
      }
    }
  }

  void add_billboards(std::vector<Quad>& quads) {
    const auto first = std::ssize(quads);
    for (const BrickCells& brick : cells_.of(DrawKind::billboard)) {
      if (!inside(brick)) continue;
      brick.cells.for_each([&](int cell) {
        const Brick& voxels = cells_.chunk()->brick(slot_of(section_.origin) + index_of(brick.at));
        const Paint paint = Paint::of(voxels.looks().keys.at(cell), voxels.damage(cell));
        for (const Facing facing : {Facing::diagonal, Facing::other_diagonal}) {
          quads.push_back(paints_.quad(brick.at * brick_edge + offset_of(cell), facing, paint));
        }
      });
    }
    // The order of a brick's palette depends on its history, and a mesh must not.
    std::ranges::sort(quads.begin() + first, quads.end(), {},
                      [](const Quad& quad) { return std::pair(quad.at, quad.facing); });
  }

  MesherOptions options_;
  MeshSection section_;
  SectionCells cells_;
  SectionPaints paints_;
  CellLayers opaque_, clear_;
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
