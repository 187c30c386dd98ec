#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "bake/color/srgb.hpp"
#include "bake/export/gltf_outline.hpp"
#include "formats/io/sink.hpp"

namespace brickyard {
namespace {

constexpr std::uint64_t glb_limit = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t file_header_bytes = 12, chunk_header_bytes = 8;

/// Makes the vertices of quads.
class VertexMaker {
 public:
  VertexMaker(const Ledger& ledger, const Catalog& catalog, bool shaded)
      : voxel_size_(catalog.voxel_size), shaded_(shaded) {
    // Far from the world's origin, floats would no longer tell a voxel's corners apart.
    const glm::ivec3 away = glm::abs(ledger.bounds().min.vec());
    if (std::max({away.x, away.y, away.z}) > 1 << 15) origin_ = ledger.bounds().min;
  }

  [[nodiscard]] glm::dvec3 origin() const { return glm::dvec3(origin_.vec()) * voxel_size_; }

  /// It makes no vertices, and so takes a fraction of the time.
  [[nodiscard]] GltfPrimitive measure(std::span<const PlacedQuad> quads) const {
    glm::ivec3 low(std::numeric_limits<int>::max()), high = -low;
    for (const PlacedQuad& placed : quads) {
      for (const Vertex& vertex : placed.quad.vertices()) {
        low = glm::min(low, placed.origin.vec() + vertex.position);
        high = glm::max(high, placed.origin.vec() + vertex.position);
      }
    }
    return {quads.size(), position_of(VoxelCoord::of(low)), position_of(VoxelCoord::of(high))};
  }

  /// They last until the next call.
  std::span<const GltfVertex> make(std::span<const PlacedQuad> quads) {
    vertices_.clear();
    for (const PlacedQuad& placed : quads) add(placed);
    return vertices_;
  }

 private:
  [[nodiscard]] glm::vec3 position_of(VoxelCoord corner) const { return glm::dvec3(corner - origin_) * voxel_size_; }

  void add(const PlacedQuad& placed) {
    const Quad& quad = placed.quad;
    const Color color = quad.texture == Quad::untextured ? quad.color : Color::hex(0xffffff);
    const glm::vec3 linear = Srgb::tables().linear({color.r, color.g, color.b, 255}), normal = quad.normal();
    for (const Vertex& vertex : quad.vertices()) {
      vertices_.push_back({position_of(placed.origin + vertex.position), normal,
                           glm::vec4(linear * (shaded_ ? vertex.shade() : 1), 1) * 65535.0F + 0.5F, vertex.uv});
    }
  }

  double voxel_size_;
  bool shaded_;
  VoxelCoord origin_;
  std::vector<GltfVertex> vertices_;
};

/// Calls `visit(finish, quads)` for each primitive of a tile.
void for_each_primitive(const MeshTile& tile, const auto& visit) {
  for (const auto& [finish, quads] : tile.quads) {
    for (std::size_t first = 0; first < quads.size(); first += GltfOutline::most_quads)
      visit(finish, std::span(quads).subspan(first, std::min(GltfOutline::most_quads, quads.size() - first)));
  }
}

Result<> check_size(std::uint64_t bytes, const std::filesystem::path& path) {
  if (bytes <= glb_limit) return {};
  return bad_input(
      fmt::format("{}: the mesh is past the limit of 4 GiB for a .glb file; a coarser level of detail or "
                  "an .obj file can hold it",
                  path.string()));
}

Bytes head_of(const GltfOutline::Parts& parts, std::uint64_t file_bytes) {
  ByteWriter head;
  head.raw(bytes_of("glTF"));
  head.put(std::uint32_t{2});
  head.put(static_cast<std::uint32_t>(file_bytes));
  head.put(static_cast<std::uint32_t>(parts.json.size()));
  head.raw(bytes_of("JSON" + parts.json));
  if (parts.vertex_bytes != 0) {
    head.put(static_cast<std::uint32_t>(parts.vertex_bytes + parts.tail.size()));
    head.raw(bytes_of({"BIN\0", 4}));
  }
  return head.take();
}

}  // namespace

Result<ExportedMesh> export_glb(const Ledger& ledger, const Catalog& catalog, const MeshExportOptions& options,
                                const std::filesystem::path& path) {
  BY_TRY(const auto file, AtomicFile::create(path));
  VertexMaker maker(ledger, catalog, options.shaded);

  // The JSON comes first and measures all that follows. Meshing twice is cheaper than holding the whole mesh.
  GltfOutline outline(catalog, maker.origin());
  ExportedMesh written;
  BY_CHECK(for_each_tile(ledger, catalog, options, [&](const MeshTile& tile) {
    for_each_primitive(tile, [&](const Finish& finish, std::span<const PlacedQuad> quads) {
      outline.add_primitive(finish, maker.measure(quads));
      written.triangles += 2 * quads.size();
      written.bytes += 4 * quads.size() * GltfVertex::bytes(finish);
    });
    outline.add_node(fmt::format("tile {} {} {}", tile.at.x, tile.at.y, tile.at.z));
    return check_size(written.bytes, path);
  }));
  const GltfOutline::Parts parts = outline.finish();
  written.bytes += file_header_bytes + chunk_header_bytes * (parts.vertex_bytes == 0 ? 1 : 2) + parts.json.size() +
                   parts.tail.size();
  BY_CHECK(check_size(written.bytes, path));

  BY_CHECK(file->write(head_of(parts, written.bytes)));
  BY_CHECK(for_each_tile(ledger, catalog, options, [&](const MeshTile& tile) {
    ByteWriter out;
    for_each_primitive(tile, [&](const Finish& finish, std::span<const PlacedQuad> quads) {
      for (const GltfVertex& vertex : maker.make(quads))
        out.raw({reinterpret_cast<const std::uint8_t*>(&vertex), GltfVertex::bytes(finish)});
    });
    return file->write(out.view());
  }));
  BY_CHECK(file->write(parts.tail));
  BY_CHECK(file->commit());
  return written;
}

}  // namespace brickyard
