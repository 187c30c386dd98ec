#include "runtime/c/objects.hpp"
#include "runtime/c/triangles.hpp"
#include "runtime/c/values.hpp"
#include "runtime/mesh/mesh_set.hpp"

namespace brickyard::c {
namespace {

struct MesherObject final : Object {
  using Handle = by_mesher;
  static constexpr HandleKind kind = HandleKind::mesher;

  MesherObject(by_world handle, const Catalog& catalog, const by_mesher_def& asked)
      : world(handle),
        def(asked),
        voxel_size(catalog.voxel_size),
        set(catalog.materials, {.occlusion = !def.no_occlusion}),
        mesher(catalog.materials, {.occlusion = !def.no_occlusion}) {}

  void forget_results() {
    triangles.clear();
    meshes.clear();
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
  std::shared_ptr<UnheardChanges> unheard = std::make_shared<UnheardChanges>();
  std::vector<Triangles> triangles;
  std::vector<by_mesh> meshes;
};

by_status with_mesher(by_mesher mesher, const auto& work, const char* call = __builtin_FUNCTION()) {
  return guarded(
      [&] {
        const Held<MesherObject> own(mesher);
        const Held<const WorldObject> world(own->world);
        own->forget_results();
        work(*own, *world);
      },
      call);
}

}  // namespace

extern "C" {

BY_API by_status by_mesher_create(by_world world, const by_mesher_def* def, by_mesher* mesher) {
  return guarded([&] {
    by_mesher& made = needed(mesher, "mesher");
    const by_mesher_def& asked = sized(def, "def");
    const Held<WorldObject> own(world);
    auto object = std::make_unique<MesherObject>(world, own->world.catalog(), asked);
    own->unheard.push_back(object->unheard);
    made = enrol(std::move(object));
  });
}

BY_API by_status by_mesher_destroy(by_mesher mesher) {
  return guarded([&] { retire(mesher.id, MesherObject::kind); });
}

BY_API by_status by_mesher_update(by_mesher mesher, const by_view* view, by_mesh_changes* changes) {
  return with_mesher(mesher, [&](MesherObject& own, const WorldObject& world) {
    by_mesh_changes& made = needed(changes, "changes");
    const glm::dvec3 from = from_c(sized(view, "view").eye, "eye") / own.voxel_size;
    const double reach = not_negative(view->detail, "detail") / own.voxel_size;
    const Deadline deadline(view->budget == 0 ? Duration::max() : budget_of(view->budget));
    const GridChanges news = std::exchange(*own.unheard, GridChanges()).value_or(GridChanges());
    for (const MeshSection& section : own.set.follow(world.world.grid(), news, from, reach == 0 ? HUGE_VAL : reach,
                                                     [&] { return deadline.passed(); })) {
      Triangles& triangles = own.begin_mesh(section);
      const auto found = own.set.meshes().find(section);
      if (found != own.set.meshes().end()) triangles.add(found->second, section.origin);
    }
    for (Triangles& triangles : own.triangles) own.meshes.push_back(triangles.finish());
    made = {own.meshes.data(), count_of(own.meshes), own.set.behind()};
  });
}

BY_API by_status by_mesher_build(by_mesher mesher, by_patch patch, by_mesh* mesh) {
  return with_mesher(mesher, [&](MesherObject& own, const WorldObject& world) {
    require(patch.level >= 0 && patch.level <= coarsest_level, "level", "is not from 0 to 3");
    const MeshSection section = patch.level == 0 ? MeshSection::at(from_c<5>(patch.at, "patch"))
                                                 : MeshSection::coarse(from_c<6>(patch.at, "patch"), patch.level);
    Triangles& triangles = own.begin_mesh(section);
    own.add_section(world.world.grid(), section);
    needed(mesh, "mesh") = triangles.finish();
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
    needed(mesh, "mesh") = triangles.finish();
  });
}

}  // extern "C"
}  // namespace brickyard::c
