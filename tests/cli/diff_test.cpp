#include <catch2/catch.hpp>

#include "formats/image/image.hpp"
#include "formats/package/package.hpp"
#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;
using Catch::Contains;
using cli::Status;
using test::run_cli;

namespace {

std::string baked(const test::ScratchFolder& folder, const std::string& name, const std::string& objects,
                  const std::string& materials = "") {
  const std::string level = folder.write(
      name + ".level.json", R"({"format": 1, "materials": {)" + materials + R"(}, "objects": [)" + objects + "]}");
  REQUIRE(run_cli({"bake", level, "-o", folder / (name + ".bricks")}).status == Status::done);
  return folder / (name + ".bricks");
}

/// A package's voxels and veneers, each in words.
struct Spelled {
  std::map<VoxelCoord, std::string> voxels;
  std::map<std::pair<VoxelCoord, Face>, std::string> veneers;

  explicit Spelled(const std::string& path) {
    const auto package = Package::open(path).value();
    const auto spell = [&](Look look) {
      return package->catalog().materials[look.material].name + std::to_string(look.color.rrggbb());
    };
    REQUIRE(package->for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) -> Result<> {
      const test::PlainChunk plain = test::PlainChunk::of(chunk);
      for (const auto& [at, voxel] : plain.voxels)
        voxels[at.in(entry.at)] = spell(voxel.look) + (voxel.anchor ? "!" : "");
      for (const auto& [face, look] : plain.veneers) veneers[{face.first.in(entry.at), face.second}] = spell(look);
      return {};
    }));
  }
};

}  // namespace

TEST_CASE("diff counts what comparing each voxel counts") {
  std::mt19937 random(GENERATE(range(0, 4)));
  const auto some_objects = [&] {
    const std::array<std::string, 5> kinds = {R"("box", "material": "oak")", R"("box", "mode": "carve")", R"("anchor")",
                                              R"("veneer", "material": "oak")", R"("veneer", "material": "tile")"};
    std::string objects = R"({"type": "box", "position": [-0.4, -0.4, -0.4], "size": [0.8, 0.8, 0.8]},)";
    for (int i = 0; i < 12; ++i) {
      const auto number = [&] { return "-0." + std::to_string(random() % 8); };
      objects += R"({"type": )" + kinds[random() % kinds.size()] + R"(, "size": [0.6, 0.6, 0.6], "position": [)" +
                 number() + ',' + number() + ',' + number() + "]},";
    }
    return objects;
  };
  const test::ScratchFolder folder;
  // In the second, oak has another number.
  const std::string a = baked(folder, "a", some_objects(), R"("oak": {})"),
                    b = baked(folder, "b", some_objects(), R"("ash": {}, "oak": {})");
  Spelled before(a), after(b);
  std::size_t both = 0, changed = 0, veneers = 0;
  for (const auto& [at, look] : before.voxels) {
    if (!after.voxels.contains(at)) continue;
    ++both;
    changed += look != after.voxels[at] ? 1 : 0;
    for (const Face face : all_faces) veneers += before.veneers[{at, face}] != after.veneers[{at, face}] ? 1 : 0;
  }
  CHECK_THAT(run_cli({"diff", a, b, "--json"}).out,
             Catch::StartsWith(R"({"voxels_added": )" + std::to_string(after.voxels.size() - both) +
                               R"(, "voxels_removed": )" + std::to_string(before.voxels.size() - both) +
                               R"(, "voxels_changed": )" + std::to_string(changed) + R"(, "veneers_changed": )" +
                               std::to_string(veneers) + ','));
}

TEST_CASE("diff says where, and draws a change that a roof hides") {
  const test::ScratchFolder folder;
  const std::string hall = R"({"type": "room", "size": [20, 3, 4]}, {"type": "box", "size": [1, 1, 1], "position": )";
  const std::string a = baked(folder, "a", hall + "[1, 0.2, 1]}");
  const std::string b =
      baked(folder, "b", hall + R"([17, 0.2, 1]}, {"type": "light", "name": "lamp"})", R"("ash": {})");
  CHECK_THAT(run_cli({"diff", a, a}).out, Contains("the same"));
  CHECK_THAT(run_cli({"diff", a, b, "-o", folder / "a.png"}).out,
             Contains("(1, 0.2, 1) to (2, 1.2, 2) m: 8,000 removed") &&
                 Contains("(17, 0.2, 1) to (18, 1.2, 2) m: 8,000 added") && Contains(R"(light "lamp" added)") &&
                 Contains(R"(material "ash" added)"));
  const Image picture = read_catalog_picture(folder / "a.png").value();
  std::array<std::array<int, 2>, 2> tinted{};  // Red and green pixels, of the left half and of the right.
  for (std::size_t i = 0; i < picture.pixels.size(); i += 4) {
    const int redder = picture.pixels[i] - picture.pixels[i + 1];
    if (std::abs(redder) > 30) ++tinted[i / 4 % picture.width * 2 / picture.width][redder < 0 ? 1 : 0];
  }
  CHECK((tinted[0][0] > 1000 && tinted[0][1] == 0 && tinted[1][0] == 0 && tinted[1][1] > 1000));
}

TEST_CASE("a package's sections add up to its size, and its chunks to theirs") {
  const test::ScratchFolder folder;
  const std::string path = baked(folder, "a", R"({"type": "sphere", "radius": 2})");
  const auto package = Package::open(path).value();
  std::uint64_t all = 0, chunks = 0;
  for (const SectionSize& section : package->section_sizes()) all += section.bytes;
  for (const RegionEntry& region : package->regions()) {
    const RegionPage page = package->read_region(region).value();
    for (const ChunkEntry& entry : page) chunks += entry.blob.size;
  }
  CHECK(all == std::filesystem::file_size(path));
  CHECK_THAT(run_cli({"info", path, "--json"}).out,
             Contains(R"("sections": {"chunks": )" + std::to_string(chunks) + ','));
}
