#include <ranges>

#include <catch2/catch.hpp>

#include "runtime/mesh/mesh_set.hpp"
#include "runtime/world/stream_plan.hpp"
#include "tests/bake/compose/baked.hpp"

using namespace brickyard;
using namespace brickyard::test;

namespace {

using Voxels = std::set<VoxelCoord>;

/// Boxes on a coarse lattice around a corner of eight chunks, so that many touch by a face, an edge or a corner.
struct BoxHeap {
  Scene scene = unit_scene();
  std::map<VoxelCoord, std::string> owners;
  std::set<std::string> effective;

  explicit BoxHeap(int seed) {
    std::mt19937 random(seed);
    const auto below = [&](int end) { return glm::ivec3(random() % end, random() % end, random() % end); };
    scene.ground = -6;
    for (std::uint32_t entry = 0; entry < 30; ++entry) {
      const VoxelCoord corner = VoxelCoord::of(2 * below(6) - 6);
      const VoxelBox box{corner, corner + 2 * (below(2) + 1)};
      const bool carves = random() % 5 == 0;
      Placement& placement = place(scene, box, "wood", carves ? Operation::carve : Operation::add);
      placement.entry = entry;
      scene.objects.push_back({placement.object});
      box.for_each([&](VoxelCoord at) {
        if (!carves) owners[at] = placement.object;
        if (carves && owners.erase(at) != 0) effective.insert(placement.object);
      });
    }
    for (const auto& [at, owner] : owners) effective.insert(owner);
  }
};

std::vector<Voxels> floating_pieces(const Baked& baked) {
  std::map<VoxelCoord, Voxel> left = baked.voxels;
  std::vector<Voxels> floating;
  while (!left.empty()) {
    Voxels piece;
    bool anchored = false;
    for (std::vector<VoxelCoord> open = {left.begin()->first}; !open.empty();) {
      const auto taken = left.extract(open.back());
      open.pop_back();
      if (!taken) continue;
      piece.insert(taken.key());
      anchored = anchored || taken.mapped().anchor;
      for (const Face face : all_faces) open.push_back(taken.key() + normal_of(face));
    }
    if (!anchored) floating.push_back(std::move(piece));
  }
  return floating;
}

std::vector<Finding> of_rule(const Baked& baked, std::string_view rule) {
  std::vector<Finding> findings = baked.report.findings;
  std::erase_if(findings, [&](const Finding& finding) { return finding.rule != rule; });
  return findings;
}

std::shared_ptr<const Package> package_of(const Baked& baked) {
  return Package::open(open_memory(baked.bytes, "a.bricks")).value();
}

std::vector<ChunkEntry> entries_of(const Package& package) {
  std::vector<ChunkEntry> entries;
  for (const RegionEntry& region : package.regions())
    std::ranges::copy(package.read_region(region).value(), std::back_inserter(entries));
  return entries;
}

}  // namespace

TEST_CASE("edge joints and objects with no effect are those that a walk over the voxels finds") {
  std::size_t joints = 0, idle = 0;
  for (int seed = 0; seed < 25; ++seed) {
    const BoxHeap heap(seed);
    const Baked baked(heap.scene);
    const std::vector<Voxels> pieces = floating_pieces(baked);
    Voxels loose;
    for (const Voxels& piece : pieces) loose.insert(piece.begin(), piece.end());
    const auto touches_held = [&](VoxelCoord at) {
      bool any = false;
      voxels_of(at).grown(1).for_each(
          [&](VoxelCoord near) { any |= baked.voxels.contains(near) && !loose.contains(near); });
      return any;
    };
    std::multiset<std::uint64_t> expected, found;
    for (const Voxels& piece : pieces) {
      if (std::ranges::any_of(piece, touches_held)) expected.insert(piece.size());
    }
    for (const Finding& joint : of_rule(baked, "edge-joint")) {
      REQUIRE((loose.contains(*joint.at) && touches_held(*joint.at) && joint.object == heap.owners.at(*joint.at)));
      found.insert(*joint.voxels);
    }
    REQUIRE(found == expected);
    REQUIRE(of_rule(baked, "floating").size() == pieces.size());

    const std::vector<Finding> idlers = of_rule(baked, "no-effect");
    REQUIRE(idlers.size() + heap.effective.size() == heap.scene.placements.size());
    for (const Finding& idler : idlers) REQUIRE(!heap.effective.contains(idler.object));
    joints += found.size();
    idle += idlers.size();
  }
  CHECK(std::min(joints, idle) > 10);
}

TEST_CASE("removing or anchoring floating pieces gives what doing so by hand would") {
  BoxHeap heap(GENERATE(range(0, 8)));
  place(heap.scene, VoxelBox{{60, -2, -1}, {66, 2, 1}});  // In eight chunks, and alone in four of them.
  const std::vector<Voxels> pieces = floating_pieces(Baked(heap.scene));
  const FloatingPolicy policy = GENERATE(FloatingPolicy::remove, FloatingPolicy::anchor);
  Scene by_hand = heap.scene;
  for (const Voxels& piece : pieces) {
    const int lowest = std::ranges::min(piece, {}, &VoxelCoord::y).y;
    for (const VoxelCoord at : piece) {
      if (policy == FloatingPolicy::remove) place(by_hand, voxels_of(at), "wood", Operation::carve);
      if (policy == FloatingPolicy::anchor && at.y == lowest) place(by_hand, voxels_of(at), "wood", Operation::anchor);
    }
  }
  heap.scene.checks.floating = policy;
  const Baked got(heap.scene), expected(by_hand);
  CHECK((got.report.floating_pieces == pieces.size() && of_rule(got, "floating").empty()));
  CHECK(got.report.package.info.totals == expected.report.package.info.totals);
  const auto anchors = [](const auto& it) { return std::pair(it.first, it.second.anchor); };
  CHECK(std::ranges::equal(got.voxels, expected.voxels, {}, anchors, anchors));
  CHECK(std::ranges::equal(entries_of(*package_of(got)), entries_of(*package_of(expected)), {}, &ChunkEntry::support,
                           &ChunkEntry::support));
}

TEST_CASE("peak costs are those of the meshes and of the stream plans themselves") {
  std::mt19937 random(GENERATE(1, 2));
  Scene scene = unit_scene();
  for (int i = 0; i < 150; ++i) {
    const VoxelCoord corner = VoxelCoord::of(glm::ivec3(random() % 1200, random() % 130, random() % 300) - 100);
    place(scene, VoxelBox{corner, corner + glm::ivec3(1 + random() % 40, 2, 1 + random() % 9)},
          i % 2 ? "wood" : "glass");
  }
  scene.budgets = {.resident_bytes = 1, .view_distance = 150, .chunk_quads = 1};
  const Baked baked(scene);
  const Ledger ledger(package_of(baked), temporary_swap());
  const Grid grid = ledger.read_all().value();

  MeshSet meshes(scene.catalog.materials);
  meshes.update(grid);
  std::map<ChunkCoord, std::uint64_t> quads;
  for (const auto& [section, mesh] : meshes.meshes()) quads[chunk_of(section.origin)] += mesh.triangles() / 2;
  const Cost &memory = baked.report.costs.at(2), &most_quads = baked.report.costs.at(3);
  CHECK(most_quads.spent == std::ranges::max(quads | std::views::values));
  CHECK(most_quads.spent == quads[chunk_of(*most_quads.at)]);

  // Whatever a viewer in a chunk wants, one at some corner of it wants too.
  std::uint64_t most_bytes = 0;
  for (const ChunkCoord at : grid.resident()) {
    Interest corners;
    ChunkBox{at, at + glm::ivec3(2)}.for_each(
        [&](ChunkCoord it) { corners.viewers.push_back({first_voxel(it).vec(), 150}); });
    const StreamPlan plan = plan_streaming(ledger, corners, {});
    std::uint64_t bytes = 0;
    for (const ChunkCoord wanted : std::span(plan.order).first(plan.wanted_end))
      bytes += grid.find(wanted).chunk->memory_bytes();
    most_bytes = std::max(most_bytes, bytes);
  }
  CHECK(memory.spent == most_bytes);
  CHECK(of_rule(baked, "budget").size() == 2);
}

TEST_CASE("a spool gives back what it took, from memory and from its file") {
  ChunkSpool spool(100);
  std::vector<std::pair<Blob, Bytes>> kept;
  for (std::uint8_t size = 1; size < 60; ++size) {
    const Bytes frame(size, size);
    kept.emplace_back(spool.put(frame).value(), frame);
    for (const auto& [blob, bytes] : kept) REQUIRE(spool.get(blob).value() == bytes);
  }
}
