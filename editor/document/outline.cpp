#include "editor/document/outline.hpp"

#include <fmt/core.h>

namespace brickyard::editor {

Result<std::shared_ptr<const Outline>> Outline::of(Level level) {
  auto outline = std::make_shared<Outline>();
  outline->level_ = std::make_shared<const Level>(std::move(level));
  auto entries = outline_of(*outline->level_);
  if (!entries) return bad_input(fmt::format("\"{}\" {}", entries.error().key, entries.error().complaint));
  outline->entries_ = *std::move(entries);
  outline->by_id_.reserve(outline->entries_.size());
  for (const OutlineEntry& entry : outline->entries_) outline->by_id_[entry.object->id] = outline->index_of(entry);
  if (outline->by_id_.contains("")) return bad_input("every object needs an id");
  return outline;
}

const OutlineEntry* Outline::find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &entries_[found->second];
}

std::string Outline::id_of(std::optional<std::size_t> entry) const { return entry ? entries_[*entry].object->id : ""; }

glm::dmat4 Outline::space_of(std::string_view id) const {
  const OutlineEntry* entry = find(id);
  return entry ? entry->space : glm::dmat4(1);
}

std::string Outline::material_of(const OutlineEntry& entry) const {
  return entry.object->material.empty() && entry.group ? material_of(entries_[*entry.group]) : entry.object->material;
}

Mode Outline::mode_of(const OutlineEntry& entry) const {
  const bool inherits = entry.object->mode == Mode::add && entry.group && !entry.object->is<DungeonObject>();
  return inherits ? mode_of(entries_[*entry.group]) : entry.object->mode;
}

Ids Outline::with_followers(const Ids& ids) const {
  std::vector<bool> taken(entries_.size());
  for (const std::string& id : ids) {
    if (const OutlineEntry* entry = find(id)) taken[index_of(*entry)] = true;
  }
  // An object may be on a later one, so one pass is not always enough.
  for (bool grew = !ids.empty(); std::exchange(grew, false);) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const OutlineEntry& entry = entries_[i];
      if (!taken[i] && ((entry.group && taken[*entry.group]) || (entry.parent && taken[*entry.parent]))) {
        taken[i] = grew = true;
      }
    }
  }
  Ids all;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (taken[i]) all.insert(entries_[i].object->id);
  }
  return all;
}

std::vector<const OutlineEntry*> Outline::leaders(const Ids& ids) const {
  std::vector<const OutlineEntry*> leaders;
  for (const std::string& id : ids) {
    const OutlineEntry* entry = find(id);
    if (!entry) continue;
    std::optional<std::size_t> above = entry->parent;
    while (above && !ids.contains(entries_[*above].object->id)) above = entries_[*above].parent;
    if (!above) leaders.push_back(entry);
  }
  std::ranges::sort(leaders);
  return leaders;
}

IdMaker::IdMaker(const Outline& outline) : outline_(outline) {
  for (const OutlineEntry& entry : outline.entries()) ++numbers_[entry.object->type()];
}

std::string IdMaker::make(std::string_view type) {
  for (;;) {
    std::string id = fmt::format("{}-{}", type, ++numbers_[type]);
    if (!outline_.find(id)) return id;
  }
}

LevelObject* find_object(Level& level, std::string_view id) {
  LevelObject* found = nullptr;
  for_each_object(level.objects, [&](LevelObject& object) { found = object.id == id ? &object : found; });
  return found;
}

}  // namespace brickyard::editor
