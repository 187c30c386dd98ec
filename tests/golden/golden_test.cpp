// docs/compatibility.md says what to do when one of these fails. The frozen files are never made again.

#include <set>

#include <catch2/catch.hpp>

#include "bake/compose/bake.hpp"
#include "bake/scene/load.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"
#include "formats/package/catalog_codec.hpp"
#include "formats/scenario/write.hpp"
#include "runtime/play/player.hpp"
#include "runtime/replication/command_codec.hpp"
#include "runtime/save/save.hpp"
#include "tests/fixtures/worlds.hpp"
#include "tests/golden/golden_files.hpp"
#include "tests/golden/listing.hpp"

namespace brickyard::test {
namespace {

template <class Value>
Value opened(Result<Value> result) {
  if (!result) FAIL(result.error().message);
  return *std::move(result);
}

/// The file of another kind that has the same name up to its first dot.
std::filesystem::path beside(const std::filesystem::path& file, const std::string& ending) {
  return file.parent_path() / (file.stem().stem().string() + ending);
}

Scenario scenario_in(const std::filesystem::path& file) { return opened(read_json(file).and_then(read_scenario)); }

std::map<std::string, double> voxels_by_material(const WorldState& state) {
  std::vector<double> counts(state.ledger.package().catalog().materials.all().size());
  for_each_voxel(whole_grid(state),
                 [&](VoxelCoord, const Voxel& voxel) { ++counts[static_cast<std::size_t>(voxel.look.material)]; });
  std::map<std::string, double> named;
  for (const Material& material : state.ledger.package().catalog().materials.all())
    named[material.name] = counts[named.size()];
  return named;
}

}  // namespace

TEST_CASE("the frozen levels and scenarios are read without loss, and written the same") {
  for (const auto& file : golden_files(".level.json")) check_listing(file, level_text(opened(read_level(file))));
  for (const auto& file : golden_files(".scenario.json")) check_listing(file, scenario_text(scenario_in(file).steps));
}

TEST_CASE("the frozen packages open whole, and have every section") {
  std::set<std::string> sections;
  for (const auto& file : golden_files(".bricks")) {
    const auto package = opened(Package::open(file));
    CHECK(package->verify());
    check_listing(file, listing_of(*package));
    for (const SectionSize& section : package->section_sizes()) sections.insert(section.name);
    // A state hash is the same only while the same voxels give the same bytes.
    CHECK(package->for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) {
      CHECK(hash_of(encode_chunk(chunk, package->catalog().materials)) == entry.content);
      return Result<>();
    }));
  }
  for (const CatalogSection& section : catalog_sections) CHECK(sections.contains(std::string(section.tag)));
}

TEST_CASE("the frozen saves load whole, are saved again without loss, and play on") {
  for (const auto& file : golden_files(".save")) {
    const WorldState state = opened(open_state(beside(file, ".bricks"), file));
    check_listing(file, listing_of(state));

    MemorySink again;
    REQUIRE(write_save(state, again));
    const WorldState untouched = opened(open_state(beside(file, ".bricks")));
    CHECK(listing_of(opened(read_save(open_memory(again.take(), "again"), untouched))) == listing_of(state));

    World world(state);
    Player player(world);
    REQUIRE(player.play(WaitStep{20}));
    CHECK(world.state()->debris.size() == untouched.debris.size());
    CHECK(world.state()->ledger.voxels() > state.ledger.voxels());
  }
}

TEST_CASE("the frozen scenarios pass on the frozen packages") {
  for (const auto& file : golden_files(".bricks")) {
    const Scenario scenario = scenario_in(beside(file, ".scenario.json"));
    World world(opened(open_state(file)));
    Player player(world);
    for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
      INFO(scenario.describe(step));
      const StepResult result = opened(player.play(scenario.steps[step]));
      if (const auto* verdict = std::get_if<Verdict>(&result)) CHECK(verdict->ok);
      if (const auto* sighting = std::get_if<std::optional<Sighting>>(&result)) CHECK(sighting->has_value());
      if (const auto* outcome = std::get_if<Outcome>(&result))
        CHECK(outcome->voxels_removed() + outcome->placed + outcome->struck.size() > 0);
    }
  }
}

TEST_CASE("the frozen levels bake to about what their packages hold") {
  for (const auto& file : golden_files(".bricks")) {
    MemorySink sink;
    const BakeReport report = opened(bake(opened(load_scene(beside(file, ".level.json"))), sink));
    for (const Finding& finding : report.findings) {
      if (finding.severity == Severity::error) FAIL(finding.message);
    }
    const WorldState now(opened(Package::open(open_memory(sink.take(), "fresh")))), then = opened(open_state(file));
    const Catalog &fresh = now.ledger.package().catalog(), &frozen = then.ledger.package().catalog();
    CHECK(std::ranges::is_permutation(fresh.materials.all(), frozen.materials.all()));
    CHECK((fresh.textures == frozen.textures && fresh.crack_stamps == frozen.crack_stamps));
    CHECK((fresh.lights == frozen.lights && fresh.markers == frozen.markers && fresh.weapons == frozen.weapons));
    CHECK((fresh.loose.size() == frozen.loose.size() && fresh.fittings.size() == frozen.fittings.size()));

    const auto about = [](auto count) { return Approx(static_cast<double>(count)).epsilon(0.1).margin(10); };
    const std::map<std::string, double> counts = voxels_by_material(now);
    for (const auto& [material, count] : voxels_by_material(then)) {
      INFO(material);
      CHECK(counts.at(material) == about(count));
    }
    const Totals& totals = then.ledger.package().info().totals;
    CHECK(report.package.info.totals.veneers == about(totals.veneers));
    CHECK(report.package.info.totals.anchors == about(totals.anchors));
  }
}

TEST_CASE("a file of a later format is refused for that") {
  using Catch::Contains;
  const JsonDocument text = opened(parse_json(bytes_of(R"({"wind": 3, "format": 99})"), "a.json"));
  for (const Error& error : {level_from(text).error(), material_file_from(text).error(), read_scenario(text).error()})
    CHECK_THAT(error.message, Contains("a.json:1:") && Contains("is 99, which needs a later version of Brickyard"));

  const auto later = [](const std::filesystem::path& file) {
    Bytes bytes = opened(read_file(file));
    bytes.at(12) = 99;
    return open_memory(std::move(bytes), "later");
  };
  const std::filesystem::path save = golden_files(".save").front(), package = beside(save, ".bricks");
  CHECK_THAT(Package::open(later(package)).error().message, Contains("later: this package has format 99"));
  CHECK_THAT(read_save(later(save), opened(open_state(package))).error().message,
             Contains("later: this save has format 99"));
}

TEST_CASE("each kind of command has its frozen bytes, until rules_version rises") {
  const PiecePose pose{DebrisId{3}, {-4, 5, 6}, {-700, 800, 900}, {1, -2, 3, 400}};
  const std::array<std::pair<Command, std::string>, std::variant_size_v<Command>> frozen = {{
      {Shot{{-300, 400, 500}, {1, -2, 3}, 450 * power_unit, 100, 7, {pose}, DebrisId{4}},
       "0100d704a006e80702030680901cc801070103070a0cf70ac00c880e020306a00605"},
      {Blast{{-300, 400, 500}, 2048, 700 * power_unit, 8, 16, {{{1, 2, 3}, {4, 5, 6}}}, {pose}},
       "0101d704a006e807802080e02b082001020406080a0c0103070a0cf70ac00c880e020306a00600"},
      {Carve{{{-1, 2, 3}, {4, 5, 600}}}, "0102010406080ab009"},
      {Place{{{-1, 2, 3}, {4, 5, 6}}, {MaterialId{2}, {10, 20, 200}}, true}, "0103010406080a0c020a14c80101"},
      {Discard{DebrisId{300}}, "0104ac02"},
      {Settle{pose, 64}, "010503070a0cf70ac00c880e020306a0068001"},
  }};
  const Catalog catalog{.materials = MaterialTable(built_in_materials())};
  for (std::size_t kind = 0; kind < frozen.size(); ++kind) {
    const auto& [command, digits] = frozen[kind];
    Bytes bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2)
      bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(at, 2), nullptr, 16)));
    CHECK(command.index() == kind);
    CHECK(encode_command(command) == bytes);
    CHECK(encode_command(opened(decode_command(bytes, catalog))) == bytes);
  }
}

}  // namespace brickyard::test
