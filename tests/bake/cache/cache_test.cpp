#include <set>
#include <thread>

#include <catch2/catch.hpp>

#include "bake/cache/cache_folder.hpp"
#include "bake/cache/keys.hpp"
#include "bake/cache/shard.hpp"
#include "bake/codec/value_codec.hpp"
#include "tests/bake/compose/baked.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;
namespace fs = std::filesystem;

namespace {

CacheFolder::Name name_of(std::uint64_t number) { return {"things", {number, number}}; }
/// One block on the disk.
Bytes content_of(std::uint64_t number) { return Bytes(4000, static_cast<std::uint8_t>(number)); }
std::string file_of(std::uint64_t number) { return "bakes/things/" + name_of(number).key.text() + ".entry"; }

struct Padded {
  std::uint8_t small = 0;
  double large = 0;
};

struct Sample {
  std::vector<Padded> padded;
  std::optional<std::string> text;
  std::map<std::string, Property> properties;
  std::shared_ptr<const Image> first, again, none;
};

}  // namespace

TEST_CASE("values come back from their bytes, shared as they were, and cut bytes are refused") {
  STATIC_REQUIRE(field_count<Sample> == 6);
  const auto image = std::make_shared<const Image>(Image{1, 1, {1, 2, 3, 4}});
  const Bytes bytes = encode_values(Sample{{{1, 2.5}}, "text", {{"a", true}, {"b", std::string("c")}}, image, image});
  Sample read;
  REQUIRE(ValueDecoder(bytes).read_all(read));
  CHECK(
      (read.padded.at(0).large == 2.5 && read.text == "text" && read.properties.at("b") == Property(std::string("c"))));
  CHECK((*read.first == *image && read.again == read.first && !read.none));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_FALSE(ValueDecoder({bytes.data(), size}).read_all(read));
  CHECK(encode_values(Padded()).size() == 9);
}

TEST_CASE("a placement's key follows what it bakes to, and not its names, its numbers or its addresses") {
  const auto key_after = [](const std::function<void(Scene&)>& edit) {
    Scene scene = test::unit_scene();
    test::place(scene, VoxelBox{{}, {4, 4, 4}});
    edit(scene);
    return BakeKeys(scene).of_placement(0);
  };
  const auto with_concrete = [](Scene& scene, const std::function<void(Material&)>& edit) {
    Material concrete = scene.catalog.materials[scene.placements[0].material];
    edit(concrete);
    scene.catalog.materials = MaterialTable({{.name = "first"}, {.name = "second"}});
    scene.placements[0].material = scene.catalog.materials.put(concrete);
  };
  const Digest plain = key_after([](Scene&) {});
  CHECK(plain == key_after([](Scene& it) { it.file = it.placements[0].file = it.placements[0].object = "other"; }));
  CHECK(plain == key_after([&](Scene& it) { with_concrete(it, [](Material& own) { own.strength = 1; }); }));
  CHECK(plain != key_after([&](Scene& it) { with_concrete(it, [](Material& own) { own.anchor = true; }); }));
  CHECK(plain != key_after([](Scene& it) { it.placements[0].is_thick = true; }));
  CHECK(plain != key_after([](Scene& it) { it.catalog.voxel_size = 2; }));
}

TEST_CASE("an entry that is changed, cut or under another's name is missing") {
  const test::ScratchFolder folder;
  const auto cache = *CacheFolder::open(folder.path());
  cache->put(name_of(1), content_of(1));
  CHECK(cache->get(name_of(1)) == content_of(1));
  const std::string whole = folder.read(file_of(1));
  folder.write(file_of(2), whole);
  CHECK_FALSE(cache->get(name_of(2)));
  for (const std::string& bad : {std::string(), whole.substr(0, 4000), whole + '\0', 'x' + whole.substr(1)}) {
    folder.write(file_of(1), bad);
    CHECK_FALSE(cache->get(name_of(1)));
  }
}

TEST_CASE("pruning takes what was used longest ago, and what a killed job left, and no file of the user's") {
  const test::ScratchFolder folder;
  const auto cache = *CacheFolder::open(folder.path(), std::uint64_t{10} * 4096);
  const auto age = [](const fs::path& file, std::uint64_t hours) {
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(hours));
    return file;
  };
  const fs::path left = age(folder.write(file_of(99) + "123.part", "half"), 99);
  const fs::path notes = age(folder.write("bakes/things/notes.entry", "mine"), 99);
  for (std::uint64_t number = 0; number < 12; ++number) {
    cache->put(name_of(number), content_of(number));
    age(folder / file_of(number), 12 - number);
  }
  CHECK((cache->get(name_of(0)) && cache->peek(name_of(1))));
  cache->prune();
  for (std::uint64_t number = 0; number < 12; ++number)
    CHECK(cache->peek(name_of(number)).has_value() == (number == 0 || number > 3));
  CHECK((fs::exists(notes) && !fs::exists(left)));

  for (const std::uint64_t number : {20, 21}) cache->put(name_of(number), content_of(number));
  cache->prune();
  CHECK(cache->list("things").size() == 9);
}

TEST_CASE("jobs that write, read and prune one folder at once get an entry whole or not at all") {
  const test::ScratchFolder folder;
  std::atomic<int> hits = 0, faults = 0;
  const auto job = [&](std::uint64_t stride) {
    const auto cache = *CacheFolder::open(folder.path(), std::uint64_t{8} * 4096);
    for (std::uint64_t turn = 0; turn < 300; ++turn) {
      const std::uint64_t number = turn * stride % 11;
      cache->put(name_of(number), content_of(number));
      if (const auto content = cache->get(name_of(number))) ++(*content == content_of(number) ? hits : faults);
      cache->prune();
    }
    if (cache->trouble()) ++faults;
  };
  {
    const std::jthread one(job, 1), two(job, 2), three(job, 3);
  }
  CHECK(hits > 0);
  CHECK(faults == 0);
}

TEST_CASE("shards share out all chunks, and the heavy ones evenly") {
  Scene scene = test::unit_scene();
  test::place(scene, VoxelBox{{-1500, 0, 0}, {1500, 2, 700}});
  test::place(scene, test::sphere({128, 300, 128}, 120, 60));
  const Plan plan = *make_plan(scene);
  constexpr int count = 4;
  std::set<ChunkCoord> all;
  std::vector<double> chunks, triangles;
  for (int number = 1; number <= count; ++number) {
    chunks.push_back(0);
    triangles.push_back(0);
    for (const Plan::Job& job : jobs_of_shard(plan, {number, count})) {
      CHECK(all.insert(job.chunk).second);
      ++chunks.back();
      triangles.back() += static_cast<double>(plan.mesh(1)->solids[0].bins.find(job.chunk).triangles.size());
    }
  }
  CHECK(all.size() == plan.jobs.size());
  CHECK(std::ranges::max(chunks) < 1.1 * std::ranges::min(chunks));
  CHECK(std::ranges::max(triangles) < 1.1 * std::ranges::min(triangles));
}
