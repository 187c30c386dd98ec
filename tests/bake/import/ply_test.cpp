#include <algorithm>

#include <catch2/catch.hpp>

#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

std::string ply_header(const std::string& format, const std::string& vertex = "", const std::string& face = "") {
  return "ply\nformat " + format + " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
         vertex + "element face 1\nproperty list uchar int vertex_indices\n" + face + "end_header\n";
}

const std::string text_ply = ply_header("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
const std::string binary_ply =
    ply_header("binary_little_endian") + packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + '\3' + packed({0, 1, 2});

TEST_CASE_METHOD(AssetFolder, "a PLY file is the same in every encoding") {
  std::string points = packed<float>({0, 1, 0, 0, 0, 1, 0, 0, 0}), face = packed({2, 1, 0});
  std::ranges::reverse(points);
  std::ranges::reverse(face);
  for (const std::string& form :
       {text_ply, "\xef\xbb\xbf" + replaced(text_ply, "\n", "\r\n"), binary_ply,
        ply_header("binary_big_endian") + points + '\3' + face,
        replaced(replaced(text_ply, "element face", "element note 1\nproperty int n\nelement face"), "3 0 1 2",
                 "77\n3 0 1 2")}) {
    const Mesh read = mesh("a.ply", form);
    CHECK(corners_of(read) == unit_triangle);
    CHECK_FALSE(surface_of(read).colored);
  }
}

TEST_CASE_METHOD(AssetFolder, "binary PLY data may start with the byte of a line end") {
  std::string file = binary_ply;
  file[ply_header("binary_little_endian").size()] = '\n';
  CHECK(near(facing_of(mesh("a.ply", file)), {0, 0, 0.5}));
}

TEST_CASE_METHOD(AssetFolder, "PLY colours come from vertices or faces, in any type") {
  const auto [type, color] = GENERATE(table<std::string, std::string>(
      {{"uchar", " 255 0 188"}, {"float", " 1 0 0.7373"}, {"float", " 255 0 188"}, {"ushort", " 65535 0 48316"}}));
  const std::string rgb = "property " + type + " red\nproperty " + type + " green\nproperty " + type + " blue\n";
  for (const std::string& file :
       {ply_header("ascii", rgb) + "0 0 0" + color + "\n1 0 0" + color + "\n0 1 0" + color + "\n3 0 1 2\n",
        ply_header("ascii", "", rgb) + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2" + color}) {
    const Mesh painted = mesh("a.ply", file);
    CHECK(surface_of(painted).colored);
    CHECK(near(painted.colors.at(2), {1, 0, 0.5029, 1}));
  }
}

TEST_CASE_METHOD(AssetFolder, "a PLY texture keeps its seams") {
  write("scan.png", png_of({0xff0000ff}));
  std::string header = replaced(ply_header("ascii", "", "property list uchar float texcoord\n"), "face 1", "face 2");
  header = replaced(header, "element vertex", "comment TextureFile scan.png\nelement vertex");
  const Mesh scan = mesh("a.ply", header + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n3 0 2 1 6 1 1 1 0 0 1\n");
  CHECK(surface_of(scan).texture);
  CHECK(scan.uvs.at(scan.triangles.at(0).corners[0]) == glm::vec2(0, 1));
  CHECK(scan.uvs.at(scan.triangles.at(1).corners[0]) == glm::vec2(1, 0));
}

TEST_CASE_METHOD(AssetFolder, "the triangles of PLY strips all face one way") {
  const std::string header = replaced(replaced(ply_header("ascii"), "face", "tristrips"), "vertex 3", "vertex 4");
  CHECK(facing_of(mesh("a.ply", header + "0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 2\n")) == glm::vec3(0, 0, 1.5));
}

TEST_CASE_METHOD(AssetFolder, "a PLY file that is cut anywhere or wrong is refused") {
  for (std::size_t size = 1; size + 1 < text_ply.size(); ++size) check_refused("a.ply", text_ply.substr(0, size));
  for (std::size_t size = 1; size < binary_ply.size(); ++size) check_refused("a.ply", binary_ply.substr(0, size));
  check_refused("a.ply", replaced(text_ply, "vertex 3", "vertex 4000000000"), {"vertex 5 of 4000000000", "cut short"});
  check_refused("a.ply", replaced(text_ply, "3 0 1 2", "3 0 1 3"), {"face 1", "vertex 3"});
  check_refused("a.ply", replaced(text_ply, "1 0 0", "1 x 0"), {"vertex 2 of 3", "not a number"});
  check_refused("a.ply", replaced(text_ply, "face 1", "face 0"), {"no triangles"});
}

}  // namespace
}  // namespace brickyard::test
