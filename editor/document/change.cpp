#include "editor/document/change.hpp"

#include "editor/document/object_lists.hpp"
#include "editor/document/references.hpp"
#include "formats/level/keys.hpp"
#include "formats/level/outline.hpp"

namespace brickyard::editor {
namespace {

std::size_t bytes_of_object(const LevelObject& object) {
  std::size_t bytes = sizeof object + object.id.size() + object.name.size();
  if (const auto* stroke = std::get_if<StrokeObject>(&object.details)) bytes += std::span(stroke->path).size_bytes();
  if (const auto* duct = std::get_if<DuctObject>(&object.details)) bytes += std::span(duct->path).size_bytes();
  if (const auto* patch = std::get_if<PatchObject>(&object.details)) bytes += std::span(patch->rectangles).size_bytes();
  return bytes;
}

}  // namespace

bool same_group(const LevelObject& a, const LevelObject& b) {
  bool same = a.is<GroupObject>() && b.is<GroupObject>() && a.material == b.material;
  for_each_key<LevelObject>([&](const auto& key) { same = same && a.*key.member == b.*key.member; });
  return same;
}

Level settings_of(const Level& level) {
  return {.voxel_size = level.voxel_size,
          .ground = level.ground,
          .includes = level.includes,
          .materials = level.materials,
          .crack_stamps = level.crack_stamps,
          .budgets = level.budgets,
          .weapons = level.weapons,
          .checks = level.checks,
          .schema = level.schema,
          .styles = level.styles};
}

Change Change::between(const Level& present, const Level& other) {
  Change change;
  if (Level settings = settings_of(other); settings != settings_of(present)) change.settings_ = std::move(settings);
  change.compare(present.objects, other.objects, {});
  return change;
}

void Change::compare(const Objects& present, const Objects& other, const std::vector<std::size_t>& groups) {
  if (present.size() != other.size()) {
    const auto [first, other_first] = std::ranges::mismatch(present, other);
    const auto [last, other_last] = std::mismatch(present.rbegin(), std::reverse_iterator(first), other.rbegin(),
                                                  std::reverse_iterator(other_first));
    splices_.push_back({groups, static_cast<std::size_t>(first - present.begin()),
                        static_cast<std::size_t>(last.base() - first), Objects(other_first, other_last.base())});
    return;
  }
  for (std::size_t i = 0; i < present.size(); ++i) {
    if (same_group(present[i], other[i])) {
      std::vector<std::size_t> inner = groups;
      inner.push_back(i);
      compare(std::get<GroupObject>(present[i].details).objects, std::get<GroupObject>(other[i].details).objects,
              inner);
    } else if (present[i] != other[i]) {
      splices_.push_back({groups, i, 1, {other[i]}});
    }
  }
}

void Change::swap_with(Level& level) {
  if (settings_) {
    std::swap(level, *settings_);
    std::swap(level.objects, settings_->objects);
  }
  for (Splice& splice : splices_) {
    Objects* list = &level.objects;
    for (const std::size_t group : splice.groups) list = &std::get<GroupObject>((*list)[group].details).objects;
    const auto first = list->begin() + static_cast<std::ptrdiff_t>(splice.first);
    if (splice.count == splice.objects.size()) {
      std::swap_ranges(splice.objects.begin(), splice.objects.end(), first);
      continue;
    }
    const auto end = first + static_cast<std::ptrdiff_t>(splice.count);
    Objects removed(std::move_iterator{first}, std::move_iterator{end});
    list->insert(list->erase(first, end), std::move_iterator(splice.objects.begin()),
                 std::move_iterator(splice.objects.end()));
    splice.count = splice.objects.size();
    splice.objects = std::move(removed);
  }
}

Objects Change::objects() const {
  Objects objects;
  for (const Splice& splice : splices_) objects.insert(objects.end(), splice.objects.begin(), splice.objects.end());
  return objects;
}

std::size_t Change::bytes() const {
  std::size_t bytes = sizeof(Change) + (settings_ ? std::span(settings_->materials).size_bytes() : 0);
  for (const Splice& splice : splices_) {
    bytes += sizeof splice;
    for_each_object(splice.objects, [&](const LevelObject& object) { bytes += bytes_of_object(object); });
  }
  return bytes;
}

void Change::for_each_file(const std::function<void(FileReference&)>& visit) {
  if (settings_) editor::for_each_file(*settings_, visit);
  for (Splice& splice : splices_) editor::for_each_file(splice.objects, visit);
}

}  // namespace brickyard::editor
