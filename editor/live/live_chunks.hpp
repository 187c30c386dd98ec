#pragma once

#include <memory>
#include <vector>

#include "bake/compose/plan.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard::editor {

/// The chunks of a scene that keeps changing. It runs the bake's own stages, but prepares only the placements that
/// changed, and bakes only the chunks that those reach.
class LiveChunks {
 public:
  /// All are in memory at once, so a slip of the finger in a size must not be baked.
  static constexpr std::size_t limit = 250'000;

  LiveChunks();
  ~LiveChunks();

  /// Works out which chunks are out of date; those nearest to `viewer`, in metres, will be baked first. A scene that
  /// cannot be baked leaves all as it was. One past `limit` is taken, but leaves no voxels. `known` is as for
  /// `update_plan`.
  [[nodiscard]] Result<> follow(std::shared_ptr<const Scene> scene, glm::dvec3 viewer, Origins known = {});
  [[nodiscard]] const Scene* scene() const;
  /// Bakes some of the waiting chunks, in parallel, and returns how many.
  std::size_t bake(std::size_t most);
  [[nodiscard]] std::size_t waiting() const;

  [[nodiscard]] const Grid& grid() const;
  [[nodiscard]] Totals totals() const;
  /// It stays the same while the voxels do.
  [[nodiscard]] std::uint64_t revision() const;
  /// Once no chunk is waiting. In a part of a level, what stands or is painted on the rest only seems to have lost
  /// it, and is not reported.
  [[nodiscard]] std::vector<Finding> findings(bool is_part) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brickyard::editor
