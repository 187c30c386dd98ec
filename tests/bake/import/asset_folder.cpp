#include "tests/bake/import/asset_folder.hpp"

#include <catch2/catch.hpp>

#include "formats/image/image.hpp"

namespace brickyard::test {

ImportedMesh AssetFolder::load(const std::string& name, std::string_view content) const {
  auto imported = import_mesh(write(name, content));
  if (!imported) FAIL(imported.error().message);
  return *std::move(imported);
}

void AssetFolder::check_refused(const std::string& name, std::string_view content,
                                std::initializer_list<std::string> words) const {
  const auto imported = import_mesh(write(name, content));
  INFO(name << ", of " << content.size() << " bytes");
  REQUIRE_FALSE(imported);
  CHECK(imported.error().fault == Fault::input);
  CHECK_THAT(imported.error().message, Catch::Contains(name));
  for (const std::string& word : words) CHECK_THAT(imported.error().message, Catch::Contains(word));
}

std::string png_of(std::initializer_list<std::uint32_t> texels) {
  Image image{.width = static_cast<int>(texels.size()), .height = 1, .pixels = {}};
  for (const std::uint32_t texel : texels) {
    for (const int shift : {24, 16, 8, 0}) image.pixels.push_back(static_cast<std::uint8_t>(texel >> shift));
  }
  return std::string(text_of(encode_png(image)));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<glm::vec3> corners_of(const Mesh& mesh) {
  std::vector<glm::vec3> corners;
  for (const MeshTriangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle.corners) corners.push_back(mesh.positions.at(corner));
  }
  return corners;
}

glm::vec3 facing_of(const Mesh& mesh) {
  const std::vector<glm::vec3> corners = corners_of(mesh);
  glm::vec3 sum(0);
  for (std::size_t at = 0; at < corners.size(); at += 3) {
    sum += glm::cross(corners[at + 1] - corners[at], corners[at + 2] - corners[at]) / 2.F;
  }
  return sum;
}

const Surface& surface_of(const Mesh& mesh, std::size_t triangle) {
  return mesh.surfaces.at(mesh.triangles.at(triangle).surface);
}

}  // namespace brickyard::test
