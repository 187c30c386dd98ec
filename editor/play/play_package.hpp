#pragma once

#include "bake/compose/bake.hpp"
#include "editor/tools/workspace.hpp"
#include "formats/package/package.hpp"

namespace brickyard::editor {

/// Bakes a level into memory, as it would ship: hidden objects and all.
class PlayPackage {
 public:
  using Job = std::function<Result<std::shared_ptr<const Package>>(const BakeProgress&)>;

  /// The job may run on any thread, and this object outlasts it. It starts from the live bake's scene where that is
  /// whole and up to date, and gives the last package again while the level and its files are the same.
  [[nodiscard]] Job job_for(const Workspace& workspace);

 private:
  std::weak_ptr<const UnfoldedLevel> made_from_;
  std::shared_ptr<const Package> package_;
};

}  // namespace brickyard::editor
