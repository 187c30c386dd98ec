#include "runtime/c/objects.hpp"
#include "runtime/c/triangles.hpp"
#include "runtime/c/values.hpp"
#include "runtime/mesh/mesh_set.hpp"
#include "runtime/mesh/texture_array.hpp"

namespace brickyard::c {
namespace {

struct MesherObject final : Object {
  using Handle = by_mesher;

  MesherObject(by_world handle, const Catalog& catalog, const by_mesher_def& asked)
      : world(handle),
        def(asked),
        voxel_size(catalog.voxel_size),
        set(catalog.materials, {.occlusion = !def.no_occlusion}),
        mesher(catalog.materials, {.occlusion = !def.no_occlusion}) {}

  void forget_results() {
    triangles.clear();
    meshes.clear();
    textures = {};
  }
  Triangles& begin_mesh(const MeshSection& section) { return triangles.emplace_back(def, voxel_size, section); }
  void add_section(const Grid& grid, const MeshSection& section) {
    mesher.build(grid, section, scratch);
    triangles.back().add(scratch, section.origin);
  }

  by_world world;
  by_mesher_def def;
  double voxel_size;
  MeshSet set;
  Mesher mesher;
  SectionMesh scratch;
  std::shared_ptr<std::set<SectionCoord>> dirty = std::make_shared<std::set<SectionCoord>>();
  std::vector<Triangles> triangles;
  std::vector<by_mesh> meshes;
  TextureArray textures;
};

by_status with_mesher(by_mesher mesher, const auto& work) {
  return guarded([&] {
    const Held<MesherObject> own(mesher);
    const Held<const WorldObject> world(own->world);
    own->forget_results();
    work(*own, *world);
  });
}

}  // namespace

extern "C" {

BY_API by_status by_mesher_create(by_world world, const by_mesher_def* def, by_mesher* mesher) {
  return guarded([&] {
    by_mesher& made = needed(mesher);
    not_negative(sized(def).detail);
    const Held<WorldObject> own(world);
    auto object = std::make_unique<MesherObject>(world, own->world.catalog(), *def);
    own->dirty_sets.push_back(object->dirty);
    made = {enrol(std::move(object))};
  });
}

BY_API by_status by_mesher_destroy(by_mesher mesher) { return destroy<MesherObject>(mesher); }

BY_API by_status by_mesher_update(by_mesher mesher, by_vec3 eye, const by_mesh** meshes, uint32_t* count) {
  return with_mesher(mesher, [&](MesherObject& own, const WorldObject& world) {
    require(meshes && count, "a pointer is null");
    const glm::dvec3 from = from_c(eye) / own.voxel_size;
    const double reach = own.def.detail / own.voxel_size;
    const auto level = [&](ChunkCoord at) { return reach == 0 ? 0 : level_of_detail(at, from, reach); };
    for (const SectionCoord section : std::exchange(*own.dirty, {})) own.set.mark(section);
    for (const MeshSection& section : own.set.update(world.world.grid(), level)) {
      Triangles& triangles = own.begin_mesh(section);
      const auto found = own.set.meshes().find(section);
      if (found != own.set.meshes().end()) triangles.add(found->second, section.origin);
    }
    for (Triangles& triangles : own.triangles) own.meshes.push_back(triangles.finish());
    *meshes = own.meshes.data();
    *count = count_of(own.meshes);
  });
}

BY_API by_status by_mesher_build(by_mesher mesher, by_patch patch, by_mesh* mesh) {
  return with_mesher(mesher, [&](MesherObject& own, const WorldObject& world) {
    require(patch.level >= 0 && patch.level <= coarsest_level, "a level of detail is from 0 to 3");
    const MeshSection section =
        patch.level == 0 ? MeshSection::at(from_c<5>(patch.at)) : MeshSection::coarse(from_c<6>(patch.at), patch.level);
    Triangles& triangles = own.begin_mesh(section);
    own.add_section(world.world.grid(), section);
    needed(mesh) = triangles.finish();
  });
}

BY_API by_status by_mesher_build_debris(by_mesher mesher, uint64_t id, by_mesh* mesh) {
  return with_mesher(mesher, [&](MesherObject& own, const WorldObject& world) {
    const Debris& piece = *world.piece(id).debris;
    const Grid grid = piece.grid();
    Triangles& triangles = own.begin_mesh(MeshSection::at(regrid<5>(piece.bounds.min)));
    for (const ChunkCoord chunk : grid.resident()) {
      for_each_section(chunk, 0, [&](const MeshSection& section) { own.add_section(grid, section); });
    }
    needed(mesh) = triangles.finish();
  });
}

BY_API by_status by_mesher_textures(by_mesher mesher, by_textures* textures) {
  return with_mesher(mesher, [&](MesherObject& own, const WorldObject& world) {
    own.textures = TextureArray::of(world.world.catalog().textures);
    needed(textures) = {own.textures.pixels.data(), static_cast<std::uint32_t>(own.textures.edge),
                        static_cast<std::uint32_t>(own.textures.layers)};
  });
}

}  // extern "C"
}  // namespace brickyard::c
