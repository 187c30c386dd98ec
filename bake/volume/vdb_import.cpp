#include <cmath>

#include <fmt/core.h>

#include "bake/volume/vdb_messages.hpp"
#include "bake/volume/vdb_program.hpp"
#include "bake/volume/voxel_import.hpp"

namespace brickyard {
namespace {

constexpr std::string_view magic(" BDV\0\0\0\0", 8);

/// Which way OpenVDB's triangles face depends on the grid's class, and on whether its transform mirrors.
void face_outward(Mesh& mesh) {
  double volume = 0;
  for (const MeshTriangle& triangle : mesh.triangles) {
    const auto corner = [&](int i) { return glm::dvec3(mesh.positions[triangle.corners[i]] - mesh.positions[0]); };
    volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
  }
  if (volume >= 0) return;
  for (MeshTriangle& triangle : mesh.triangles) std::swap(triangle.corners[1], triangle.corners[2]);
}

Result<VoxelImport> read_surface(ByteReader& in) {
  Mesh mesh{.positions = get_list<glm::vec3>(in)};
  for (const glm::uvec3& corners : get_list<glm::uvec3>(in)) {
    in.require(std::max({corners.x, corners.y, corners.z}) < mesh.positions.size());
    mesh.triangles.push_back({{corners.x, corners.y, corners.z}});
  }
  mesh.colors = get_list<glm::vec4>(in);
  mesh.surfaces[0].colored = !mesh.colors.empty();
  if (!in.finished()) return bad_input("the file is damaged");
  if (mesh.triangles.empty()) return bad_input("its level set has no surface: the values never cross zero");
  face_outward(mesh);
  return mesh;
}

Result<VoxelImport> read_cells(ByteReader& in) {
  const auto to_metres = get_list<glm::dmat4>(in);
  const bool colored = in.get<std::uint8_t>() != 0;
  ModelBuilder builder;
  const BrickBox reach = BrickBox().grown(coordinate_limit / brick_edge - chunk_edge);
  for (LookBrick brick; brick.read(in);) {
    if (!reach.contains(brick.at))
      return bad_input(fmt::format("a voxel's index is past the limit of {}", coordinate_limit));
    builder.add(brick);
  }
  VoxelFile file;
  for (const int number : get_list<int>(in)) file.slots.push_back({number, in.text()});
  if (!in.finished() || to_metres.size() != 1) return bad_input("the file is damaged");
  file.to_metres = to_metres[0];
  if (!std::isnormal(glm::determinant(to_metres[0]))) return bad_input("its grid's transform is damaged");
  VoxelModel model = std::move(builder).finish();
  if (model.cells == 0) return bad_input("its grid has no active voxel with a value above zero");
  model.colored = colored;
  file.model = std::make_shared<const VoxelModel>(std::move(model));
  return file;
}

}  // namespace

Result<VoxelImport> import_vdb(ByteView content) {
  if (text_of(content).starts_with("NanoVDB")) return bad_input("it is a NanoVDB file; save it as OpenVDB");
  if (!text_of(content).starts_with(magic)) return bad_input("it is not an OpenVDB file");
  BY_TRY(const Bytes answer, run_vdb_program(VdbJob::read, content));
  ByteReader in(answer);
  return static_cast<VdbShape>(in.get<std::uint8_t>()) == VdbShape::surface ? read_surface(in) : read_cells(in);
}

}  // namespace brickyard
