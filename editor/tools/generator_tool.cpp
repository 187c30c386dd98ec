#include "bake/generate/dungeon/dungeon.hpp"
#include "editor/document/arrange.hpp"
#include "editor/document/seeds.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {
namespace {

/// A click stands a dungeon or a terrain on the ground, with a fresh seed.
class GeneratorTool final : public Tool {
 public:
  GeneratorTool(Workspace& workspace, ToolKind kind) : Tool(workspace), kind_(kind) {}

  void move(const Pointer& pointer) override { middle_ = workspace_.pivot_at(pointer.at); }

  void press(const Pointer& pointer) override {
    move(pointer);
    const double voxel = workspace_.document.level().voxel_size;
    if (kind_ == ToolKind::dungeon && (voxel < finest_dungeon_voxel || voxel > coarsest_dungeon_voxel)) {
      workspace_.refusal = "A dungeon needs voxels from " + lengths_text({finest_dungeon_voxel}) + " to " +
                           lengths_text({coarsest_dungeon_voxel});
      return;
    }
    const Bounds box = extent();
    const ObjectDetails made = details(fresh_seed());
    if (!workspace_.edit("Add " + std::string(info_of(kind_).id), add({{.details = made, .position = box.low}})))
      return;
    workspace_.viewpoint.frame(box);
    workspace_.section.reset();  // Cut for a house, a terrain would be a flat slab.
    // From outside, a dungeon is a block of rock.
    if (const auto* dungeon = std::get_if<DungeonObject>(&made))
      workspace_.section = {Face::pos_y, tidy(box.low.y + DungeonGrid(*dungeon).level_of(0) / 100.0 + 2)};
  }

  void double_click(const Pointer& /*pointer*/) override {}
  void cancel() override { middle_.reset(); }
  [[nodiscard]] bool in_gesture() const override { return false; }

  void draw(Overlay& overlay) const override {
    if (!middle_) return;
    const Bounds box = extent();
    overlay.signs.push_back({{box.centre().x, box.low.y, box.centre().z}, Overlay::Symbol::dot, Ink::adding});
    overlay.add_box(box, glm::dmat4(1), Ink::adding);
    overlay.readout = lengths_text({box.size().x, box.size().y, box.size().z});
  }

  [[nodiscard]] std::string hint() const override {
    return "Click to stand a " + std::string(info_of(kind_).id) + " on the ground · Ctrl+R: reroll";
  }

 private:
  /// A terrain of large voxels is a landscape, and one of small voxels a garden.
  [[nodiscard]] ObjectDetails details(int seed) const {
    if (kind_ == ToolKind::dungeon) return DungeonObject{.seed = seed};
    const double scale = std::clamp(std::floor(workspace_.document.level().voxel_size / 0.125), 1.0, 4.0);
    return TerrainObject{.seed = seed, .size = TerrainObject().size * scale};
  }

  [[nodiscard]] Bounds extent() const {
    const ObjectDetails made = details(0);
    const glm::dvec3 size = *size_of(made), corner = *middle_ - size / 2.0;
    const glm::dvec3 low = tidy({workspace_.snapped(corner.x), workspace_.ground(), workspace_.snapped(corner.z)});
    return {low, low + size};
  }

  ToolKind kind_;
  std::optional<glm::dvec3> middle_;
};

}  // namespace

std::unique_ptr<Tool> make_generator_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<GeneratorTool>(workspace, kind);
}

}  // namespace brickyard::editor
