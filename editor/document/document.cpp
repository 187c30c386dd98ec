#include "editor/document/document.hpp"

#include "editor/document/references.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"

namespace brickyard::editor {
namespace {

namespace fs = std::filesystem;

/// The reader decides what a level may be. It is shown only the objects that changed, unless more than objects did.
Result<> check_edited(const Level& before, const Level& after) {
  const Change change = Change::between(before, after);
  if (change.empty()) return {};
  Level sample = self_contained(settings_of(after));
  sample.objects = change.has_settings() ? after.objects : change.objects();
  for_each_object(sample.objects, [](LevelObject& object) { object.on.clear(); });
  const Result<Level> read = parse_level(bytes_of(level_text(sample)), "");
  if (read) return {};
  const std::string& message = read.error().message;  // Its line and column are those of no file.
  return bad_input(message.substr(message.find(' ') + 1));
}

fs::path made_absolute(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  return (error ? path : absolute).lexically_normal();
}

}  // namespace

Level Document::with_ids(Level level) {
  std::vector<const LevelObject*> nameless;
  for_each_object(level.objects, [&](const LevelObject& object) {
    if (object.id.empty()) nameless.push_back(&object);
    made_up_ids_.erase(object.id);
  });
  assign_ids(level);
  for (const LevelObject* object : nameless) made_up_ids_.insert(object->id);
  return level;
}

Result<Document> Document::untitled(Level level, const fs::path& path, std::size_t history_cap) {
  Document document;
  document.path_ = made_absolute(path);
  document.history_ = History(history_cap);
  BY_TRY(document.outline_, Outline::of(document.with_ids(std::move(level))));
  return document;
}

Result<Document> Document::open(const fs::path& path) {
  const FileStamp stamp = FileStamp::of(path);
  BY_TRY(const JsonDocument json, read_json(path));
  BY_TRY(Level level, level_with_stand_ins(json));
  BY_TRY(Document document, untitled(std::move(level), path));
  document.stamp_ = stamp;
  document.has_comments_ = json.has_comments;
  return document;
}

Result<> Document::attempt(const Edit& edit) {
  const Outline& before = committed_ ? *committed_->outline : *outline_;
  Level level = before.level();
  const std::optional<Ids> selection = edit(level, before);
  BY_CHECK(check_edited(outline_->level(), level));
  BY_TRY(std::shared_ptr<const Outline> outline, Outline::of(std::move(level)));
  if (!committed_) committed_ = {outline_, selection_};
  outline_ = std::move(outline);
  select(selection.value_or(selection_));
  return {};
}

void Document::commit(std::string name) {
  if (!committed_) return;
  Change undoing = Change::between(level(), committed_->outline->level());
  if (!undoing.empty()) history_.add(std::move(name), std::move(undoing), std::move(committed_->selection), selection_);
  committed_.reset();
}

void Document::cancel() {
  if (!committed_) return;
  outline_ = std::move(committed_->outline);
  selection_ = std::move(committed_->selection);
  committed_.reset();
}

Result<> Document::edit(std::string name, const Edit& edit) {
  cancel();
  BY_CHECK(attempt(edit));
  commit(std::move(name));
  return {};
}

Result<> Document::replace(std::string name, Level level) {
  return edit(std::move(name), [&](Level& edited, const Outline& /*before*/) {
    edited = with_ids(std::move(level));
    return std::nullopt;
  });
}

void Document::go_to_step(std::size_t done) {
  cancel();
  done = std::min(done, history_.steps().size());
  if (done == history_.done()) return;
  Level stepped = level();
  while (history_.done() > done) selection_ = history_.undo(stepped);
  while (history_.done() < done) selection_ = history_.redo(stepped);
  outline_ = *Outline::of(std::move(stepped));
}

void Document::select(Ids ids) {
  std::erase_if(ids, [&](const std::string& id) { return !outline_->find(id); });
  selection_ = std::move(ids);
}

bool Document::changed_on_disk() const { return stamp_ && FileStamp::of(path_) != *stamp_; }

void Document::ignore_disk() {
  stamp_ = FileStamp::of(path_);
  saved_state_.reset();
}

Result<> Document::reload() {
  const FileStamp stamp = FileStamp::of(path_);
  BY_TRY(const JsonDocument json, read_json(path_));
  BY_TRY(Level level, level_with_stand_ins(json));
  BY_CHECK(replace("Reload", std::move(level)));
  stamp_ = stamp;
  has_comments_ = json.has_comments;
  saved_state_ = history_.state();
  return {};
}

Result<> Document::reload_includes() {
  if (has_file() && !modified() && !changed_on_disk()) return reload();
  return take_with_includes("Reload materials", settled()->level());
}

Result<> Document::relink(const std::string& from, const fs::path& to) {
  Level level = settled()->level();
  const FileReference found = reference_to(to, folder());
  for_each_file(level, [&](FileReference& file) { file = file.path == from ? found : file; });
  return take_with_includes("Relink", std::move(level));
}

Result<> Document::take_with_includes(std::string name, Level level) {
  BY_TRY(Level read, parse_json(bytes_of(level_text(level)), path_.string()).and_then(level_with_stand_ins));
  level.includes = std::move(read.includes);
  return edit(std::move(name), [&](Level& edited, const Outline& /*before*/) {
    edited = std::move(level);
    return std::nullopt;
  });
}

Level Document::saved_form() const {
  Level saved = settled()->level();
  Ids hosts;
  for_each_object(saved.objects, [&](const LevelObject& object) { hosts.insert(object.on); });
  for_each_object(saved.objects, [&](LevelObject& object) {
    if (made_up_ids_.contains(object.id) && !hosts.contains(object.id)) object.id.clear();
  });
  return saved;
}

Result<> Document::save(const fs::path& path) {
  cancel();
  const fs::path target = made_absolute(path);
  const auto move_folder = [&](FileReference& file) { rebase(file, folder(), target.parent_path()); };
  Level saved = saved_form();
  for_each_file(saved, move_folder);
  BY_CHECK(write_level(saved, target));
  if (target.parent_path() != folder()) {
    Level moved = level();
    for_each_file(moved, move_folder);
    history_.for_each_file(move_folder);
    outline_ = *Outline::of(std::move(moved));
  }
  path_ = target;
  stamp_ = FileStamp::of(path_);
  saved_state_ = history_.state();
  has_comments_ = false;
  return {};
}

}  // namespace brickyard::editor
