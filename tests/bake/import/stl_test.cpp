#include <catch2/catch.hpp>

#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

const std::string text_stl =
    "solid a vertex\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex 1 0 0\n   vertex 0 1 0\n"
    "  endloop\n endfacet\nendsolid\n";

std::string binary_stl(std::string title, std::uint32_t count = 1, std::uint16_t color = 0) {
  title.resize(80, ' ');
  return title + packed({count}) + packed<float>({0, 0, -1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + packed({color});
}

TEST_CASE_METHOD(AssetFolder, "an STL file is the same however it is saved") {
  for (const std::string& form :
       {text_stl, "\xef\xbb\xbf" + replaced(text_stl, "\n", "\r\n"), replaced(text_stl, " vertex ", " VERTEX\t"),
        replaced(text_stl, "0 0 1", "1.#QNAN -nan(ind) 0"), "solid\nendsolid\n" + text_stl,
        replaced(text_stl, "endsolid", "end solid"), binary_stl("part"), binary_stl("solid part"),
        binary_stl("solid part") + "\r\n", binary_stl("part", 0)}) {
    const Mesh read = mesh("a.stl", form);
    CHECK(corners_of(read) == unit_triangle);
    CHECK_FALSE(surface_of(read).colored);
  }
}

TEST_CASE_METHOD(AssetFolder, "a text STL file that has lost a stretch to zeros is refused") {
  check_refused("a.stl", text_stl + text_stl + text_stl + std::string(99, '\0') + text_stl, {"line 28", "zero bytes"});
}

TEST_CASE_METHOD(AssetFolder, "STL facet colours are read in both conventions") {
  CHECK(near(mesh("a.stl", binary_stl("part", 1, 0x801f)).colors.at(0), {0, 0, 1, 1}));
  const std::string green_by_default("COLOR=\0\xff\0\xff", 10);
  CHECK(near(mesh("a.stl", binary_stl(green_by_default, 1, 0x001f)).colors.at(0), {1, 0, 0, 1}));
  CHECK(near(mesh("a.stl", binary_stl(green_by_default, 1, 0x8000)).colors.at(0), {0, 1, 0, 1}));
}

TEST_CASE_METHOD(AssetFolder, "an STL file that is cut anywhere is refused") {
  for (const std::string& whole : {text_stl.substr(0, text_stl.size() - 7), binary_stl("solid part")}) {
    for (std::size_t size = 1; size < whole.size(); ++size)
      check_refused("a.stl", whole.substr(0, size), {"cut short"});
  }
  check_refused("a.stl", binary_stl("part", 4'000'000'000), {"1 of 4000000000 facets"});
}

}  // namespace
}  // namespace brickyard::test
