#pragma once

#include <string>
#include <vector>

#include "editor/live/live_baker.hpp"
#include "editor/tools/tool.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::test {

/// A level of these objects, with other keys after them.
[[nodiscard]] Level level_of(const std::string& objects, const std::string& keys = {});

/// An OBJ file's text for a box from the origin.
[[nodiscard]] std::string box_obj(glm::dvec3 size);

/// An editor with no window, whose mouse goes to points of the level, and which bakes after each event.
class Workbench {
 public:
  explicit Workbench(const std::string& objects = {}, const std::string& keys = {});

  ScratchFolder folder;
  editor::Workspace workspace;
  editor::Document& document = workspace.document;
  editor::LiveBaker baker;
  std::unique_ptr<editor::Tool> tool;
  editor::Pointer pointer;

  /// Returns how many chunks it took.
  std::size_t bake();
  std::size_t edit(const editor::Edit& edit);
  void take(editor::ToolKind kind) { tool = editor::make_tool(kind, workspace); }
  void look(glm::dvec3 target, double yaw, double pitch, double distance = 10);

  void move(glm::dvec3 point);
  void press(glm::dvec3 point);
  void release();
  void click(glm::dvec3 point) { drag({point}); }
  void drag(const std::vector<glm::dvec3>& points);

  [[nodiscard]] const LevelObject& last() const { return document.level().objects.back(); }
  /// The material of the voxel at a point, or "air".
  [[nodiscard]] std::string voxel(glm::dvec3 point) const;
  /// The material of the first surface from a point in a direction, or "air".
  [[nodiscard]] std::string seen(glm::dvec3 from, glm::dvec3 toward) const;
  /// The rules of the findings.
  [[nodiscard]] std::vector<std::string> rules() const;
};

}  // namespace brickyard::test
