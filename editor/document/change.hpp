#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "formats/level/level.hpp"

namespace brickyard::editor {

/// The difference between two states of a level. It holds only what the other state has in place of the present one,
/// so the same swap serves to undo and to redo.
class Change {
 public:
  /// A change that takes `present` to `other`.
  [[nodiscard]] static Change between(const Level& present, const Level& other);

  [[nodiscard]] bool empty() const { return !settings_ && splices_.empty(); }
  /// Makes the level the other state, and this the change that takes it back.
  void swap_with(Level& level);
  /// Whether it touches anything but the objects.
  [[nodiscard]] bool has_settings() const { return settings_.has_value(); }
  /// The other state's objects that the present one lacks.
  [[nodiscard]] std::vector<LevelObject> objects() const;
  /// About how much memory it takes.
  [[nodiscard]] std::size_t bytes() const;
  void for_each_file(const std::function<void(FileReference&)>& visit);

 private:
  /// Some objects in place of a run of one list's.
  struct Splice {
    std::vector<std::size_t> groups;  // The way to the list, from the level's own.
    std::size_t first = 0, count = 0;
    std::vector<LevelObject> objects;
  };

  void compare(const std::vector<LevelObject>& present, const std::vector<LevelObject>& other,
               const std::vector<std::size_t>& groups);

  std::optional<Level> settings_;  // With no objects.
  std::vector<Splice> splices_;    // None moves the place of another.
};

/// Whether both are groups that differ in nothing but their members.
[[nodiscard]] bool same_group(const LevelObject& a, const LevelObject& b);
/// All of a level but its objects.
[[nodiscard]] Level settings_of(const Level& level);

}  // namespace brickyard::editor
