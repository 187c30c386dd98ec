#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/io/result.hpp"
#include "formats/level/outline.hpp"

namespace brickyard::editor {

using Ids = std::set<std::string, std::less<>>;

/// One state of a level in which every object has an id. It never changes, so any thread may hold it.
class Outline {
 public:
  [[nodiscard]] static Result<std::shared_ptr<const Outline>> of(Level level);

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const std::shared_ptr<const Level>& shared_level() const { return level_; }
  [[nodiscard]] std::span<const OutlineEntry> entries() const { return entries_; }
  [[nodiscard]] const OutlineEntry* find(std::string_view id) const;
  [[nodiscard]] std::size_t index_of(const OutlineEntry& entry) const { return &entry - entries_.data(); }
  /// The id of an entry, or empty for none.
  [[nodiscard]] std::string id_of(std::optional<std::size_t> entry) const;
  /// That of the level for an id that no object has.
  [[nodiscard]] glm::dmat4 space_of(std::string_view id) const;
  /// Its own, or else the one that its groups hand down.
  [[nodiscard]] std::string material_of(const OutlineEntry& entry) const;
  [[nodiscard]] Mode mode_of(const OutlineEntry& entry) const;

  /// The objects, their members, and all that is on any of those.
  [[nodiscard]] Ids with_followers(const Ids& ids) const;
  /// Those that do not already move with another of them, in the level's order.
  [[nodiscard]] std::vector<const OutlineEntry*> leaders(const Ids& ids) const;

 private:
  std::shared_ptr<const Level> level_;
  std::vector<OutlineEntry> entries_;
  std::unordered_map<std::string_view, std::size_t> by_id_;
};

/// Gives out ids such as "box-3" that an outline does not have, each once.
class IdMaker {
 public:
  explicit IdMaker(const Outline& outline);
  [[nodiscard]] std::string make(std::string_view type);

 private:
  const Outline& outline_;
  std::unordered_map<std::string_view, std::size_t> numbers_;
};

/// Null if there is none.
[[nodiscard]] LevelObject* find_object(Level& level, std::string_view id);

/// What a person calls it: its name, or else its id.
[[nodiscard]] inline const std::string& title_of(const LevelObject& object) {
  return object.name.empty() ? object.id : object.name;
}

}  // namespace brickyard::editor
