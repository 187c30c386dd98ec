#include "editor/live/sketch.hpp"

#include <catch2/catch.hpp>

#include "editor/document/arrange.hpp"
#include "tests/editor/random_edits.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;

namespace {

const std::string all_sorts = R"(
    {"type": "room", "id": "cell", "size": [2, 1.5, 2]}, {"type": "style", "style": "ice", "on": "cell"},
    {"type": "prefab", "id": "shed", "source": "shed.level.json", "position": [6, 0, 0]},
    {"type": "prefab", "id": "lamp", "source": "lamp.level.json", "position": [0, 0, 6]},
    {"type": "asset", "id": "crate", "source": "a.obj", "position": [-5, 0, 0], "materials": {"Top": "grass"}},
    {"type": "group", "material": "wood", "objects": [{"type": "box", "id": "post", "size": [0.2, 7, 0.2]}]})";

/// Unfolds each state of a level wholly, and by sketches.
struct Sketching {
  explicit Sketching(const std::string& objects) {
    folder.write("a.obj", "usemtl Top\n" + box_obj({1, 1, 1}));
    folder.write("shed.level.json", R"({"format": 1, "materials": {"tin": {}}, "objects": [
        {"type": "box", "size": [1, 1, 1], "material": "tin"}, {"type": "sphere", "radius": 0.3}]})");
    folder.write("lamp.level.json", R"({"format": 1, "objects": [{"type": "light"}]})");
    document.emplace(Document::untitled(level_of(objects), folder / "a.level.json").value());
    follow();
  }

  Scene whole() {
    Scene made = loader.load(shown.outline->shared_level(), shown.path).value();
    std::erase_if(made.placements,
                  [&](const Placement& it) { return shown.hidden.contains(shown.outline->id_of(it.entry)); });
    return made;
  }

  /// Returns whether a sketch did.
  bool follow() {
    const ShownLevel before =
        std::exchange(shown, {document->snapshot(), document->path(), document->outline().with_followers(hidden)});
    std::optional<Sketch> sketch = scene ? sketch_edit(before, *scene, shown, loader) : std::nullopt;
    auto next = std::make_unique<Scene>(sketch ? std::move(sketch->scene) : whole());
    REQUIRE(update_plan(plan, *next, sketch ? sketch->origins : Origins()));
    scene = std::move(next);
    return sketch.has_value();
  }

  ScratchFolder folder;
  std::optional<Document> document;
  Ids hidden;
  SceneLoader loader;
  ShownLevel shown;
  std::unique_ptr<Scene> scene;
  Plan plan;
};

auto placements_of(const Scene& scene) {
  using Names = std::vector<std::string>;
  std::vector<std::tuple<std::uint32_t, const Mesh*, glm::dmat4, Operation, FaceSet, Names>> all;
  for (const Placement& it : scene.placements) {
    Names materials = {scene.catalog.materials[it.material].name};
    for (const SurfaceMaterial& surface : it.surfaces) materials.push_back(scene.catalog.materials[surface.patch].name);
    all.emplace_back(it.entry, it.mesh.get(), it.transform, it.operation, it.faces, materials);
  }
  return all;
}

auto jobs_of(const Plan& plan) {
  std::vector<std::pair<ChunkCoord, std::vector<std::uint32_t>>> all;
  for (const Plan::Job& job : plan.jobs)
    all.emplace_back(job.chunk, std::vector(plan.steps_of(job).begin(), plan.steps_of(job).end()));
  return all;
}

std::vector<Hash> recipes_outside(const ChunkBox& box, const std::vector<std::pair<ChunkCoord, Hash>>& recipes) {
  std::vector<Hash> outside;
  for (const auto& [chunk, recipe] : recipes) {
    if (!box.contains(chunk)) outside.push_back(recipe);
  }
  return outside;
}

auto recipes_of(const Plan& plan) {
  std::vector<std::pair<ChunkCoord, Hash>> all;
  for (const Plan::Job& job : plan.jobs) all.emplace_back(job.chunk, plan.recipe_of(job));
  return all;
}

}  // namespace

TEST_CASE("after any edits, sketches give the placements and the jobs of a whole unfolding") {
  std::mt19937 random(GENERATE(range(0, 6)));
  Sketching level(all_sorts);
  int sketches = 0;
  for (int i = 0; i < 80; ++i) {
    const Outline& outline = level.document->outline();
    if (i % 8 == 3) {
      level.hidden = {outline.id_of(random() % outline.entries().size())};
    } else if (i % 8 == 7) {
      level.document->undo();
    } else {
      std::ignore = level.document->edit("Edit", random_edit(outline, random));
    }
    const auto recipes = recipes_of(level.plan);
    sketches += level.follow() ? 1 : 0;
    const Scene whole = level.whole();
    REQUIRE((placements_of(*level.scene) == placements_of(whole)));
    REQUIRE((jobs_of(level.plan) == jobs_of(make_plan(whole).value())));
    REQUIRE(recipes_outside(level.plan.changed, recipes) ==
            recipes_outside(level.plan.changed, recipes_of(level.plan)));
  }
  CHECK(sketches > 25);
}

TEST_CASE("a move is sketched, unless it concerns a style or a light") {
  Sketching level(all_sorts);
  const auto [id, is_sketched] = GENERATE(
      table<std::string, bool>({{"post", true}, {"crate", true}, {"shed", true}, {"cell", false}, {"lamp", false}}));
  REQUIRE(level.document->edit("Move", transform({id}, translation({0, 0, 1}))));
  CHECK(level.follow() == is_sketched);
  CHECK(!recipes_outside(level.plan.changed, recipes_of(level.plan)).empty());
}
