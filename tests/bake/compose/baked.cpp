#include "tests/bake/compose/baked.hpp"

#include <catch2/catch.hpp>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {

Scene unit_scene() {
  return {.file = "a.level.json", .catalog = {.voxel_size = 1, .materials = MaterialTable(built_in_materials())}};
}

Placement& place(Scene& scene, Mesh mesh, std::string_view material, Operation operation) {
  return scene.placements.emplace_back(Placement{.object = "object " + std::to_string(scene.placements.size()),
                                                 .file = scene.file,
                                                 .operation = operation,
                                                 .mesh = std::make_shared<Mesh>(std::move(mesh)),
                                                 .material = scene.catalog.materials.find(material).value()});
}

Placement& place(Scene& scene, const VoxelBox& box, std::string_view material, Operation operation) {
  Mesh mesh;
  add_box(mesh, box.min.vec(), box.max.vec());
  return place(scene, std::move(mesh), material, operation);
}

Bytes package_on_threads(const Scene& scene, int threads) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  MemorySink sink;
  tbb::task_arena(threads).execute([&] { return bake(scene, sink); }).value();
  return sink.take();
}

Baked::Baked(const Scene& scene) {
  MemorySink sink;
  report = bake(scene, sink).value();
  bytes = sink.take();
  const auto package = Package::open(open_memory(bytes, "a.bricks")).value();
  REQUIRE(package->verify());
  REQUIRE(package->for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) -> Result<> {
    const PlainChunk plain = PlainChunk::of(chunk);
    for (const auto& [at, voxel] : plain.voxels) voxels[at.in(entry.at)] = voxel;
    for (const auto& [face, look] : plain.veneers) veneers[{face.first.in(entry.at), face.second}] = look;
    return {};
  }));
}

}  // namespace brickyard::test
