#pragma once

#include <QObject>
#include <QVariantAnimation>
#include <functional>
#include <memory>
#include <vector>

#include "editor/live/bake_thread.hpp"
#include "editor/tools/tool.hpp"

namespace brickyard::editor {

/// What is different since the window was last told.
struct Changes {
  bool document = false;  ///< It is another level, or has another file.
  bool level = false;     ///< Also at each move of a drag.
  bool settled = false;   ///< The level changed, and no drag is going on.
  bool selection = false, visibility = false, baked = false, options = false, tool = false;
};

/// What all parts of the window share: the workspace, the tool in hand and the live bake. A part changes the workspace
/// and then calls `sync`, which tells every part what changed.
class Session final : public QObject {
 public:
  explicit Session(Document document);

  Workspace workspace;

  [[nodiscard]] Document& document() { return workspace.document; }
  [[nodiscard]] const Outline& outline() const { return workspace.document.outline(); }
  [[nodiscard]] const Ids& selection() const { return workspace.document.selection(); }
  [[nodiscard]] Tool& tool() { return *tool_; }
  [[nodiscard]] ToolKind tool_kind() const { return tool_kind_; }
  /// Whether the voxels and the findings are those of the level as it is now.
  [[nodiscard]] bool up_to_date() const;

  /// Each of these ends the gesture in progress, and syncs.
  void open(Document document);
  void take_tool(ToolKind kind);
  void edit(std::string name, const Edit& edit);
  void act(const std::function<void()>& action);

  /// Flies the camera until a box fills the picture. It stops if the camera is moved on the way.
  void fly_to(const Bounds& bounds);
  /// Flies to the selection unless the picture shows it well, as soon as the live bake knows its size.
  void reveal_selection();

  void watch(std::function<void(const Changes&)> watcher) { watchers_.push_back(std::move(watcher)); }
  void sync();
  void stop_telling() { watchers_.clear(); }

 private:
  struct Told {
    std::filesystem::path path;
    std::shared_ptr<const Outline> level, settled;
    Ids selection, hidden, locked;
    std::shared_ptr<const BakedLevel> baked;
    ToolOptions options;
    std::optional<ToolKind> tool;
  };

  void receive(std::shared_ptr<const BakedLevel> baked);
  void reveal_if_measured();

  ToolKind tool_kind_ = ToolKind::move;
  std::unique_ptr<Tool> tool_;
  std::vector<std::function<void(const Changes&)>> watchers_;
  Told told_;
  Ids to_reveal_;
  bool syncing_ = false, frames_level_ = true;
  QVariantAnimation flight_;
  std::unique_ptr<BakeThread> bake_;
};

}  // namespace brickyard::editor
