#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bake/scene/sources.hpp"
#include "editor/document/history.hpp"

namespace brickyard::editor {

/// Changes a copy of the level, whose outline it is given. It may return the objects to select.
using Edit = std::function<std::optional<Ids>(Level& level, const Outline& before)>;

/// A level that is being edited. Whatever is done to it, it is one that can be saved and opened again.
class Document {
 public:
  /// A level that has no file yet. Its sources are found from the folder of `path`.
  [[nodiscard]] static Result<Document> untitled(Level level, const std::filesystem::path& path,
                                                 std::size_t history_cap = History::default_cap);
  /// What a lost include gave the level has stand-ins, until it is found.
  [[nodiscard]] static Result<Document> open(const std::filesystem::path& path);

  [[nodiscard]] const Level& level() const { return outline_->level(); }
  [[nodiscard]] const Outline& outline() const { return *outline_; }
  /// A new one after every change.
  [[nodiscard]] const std::shared_ptr<const Outline>& snapshot() const { return outline_; }
  /// The same, without an edit that is only attempted.
  [[nodiscard]] const std::shared_ptr<const Outline>& settled() const {
    return committed_ ? committed_->outline : outline_;
  }
  [[nodiscard]] const History& history() const { return history_; }

  /// One step of the history. An edit that would spoil the level is refused, and one that changes nothing is no step.
  [[nodiscard]] Result<> edit(std::string name, const Edit& edit);
  /// Shows an edit in place of the last one that was tried, as a drag does at each move. A refusal keeps the last.
  [[nodiscard]] Result<> attempt(const Edit& edit);
  /// Makes one step of what was last attempted.
  void commit(std::string name);
  void cancel();
  [[nodiscard]] bool attempting() const { return committed_.has_value(); }
  /// Undoes or redoes until that many steps are in effect.
  void go_to_step(std::size_t done);
  void undo() { go_to_step(std::max<std::size_t>(history_.done(), 1) - 1); }
  void redo() { go_to_step(history_.done() + 1); }
  /// One step that replaces the whole level.
  [[nodiscard]] Result<> replace(std::string name, Level level);

  [[nodiscard]] const Ids& selection() const { return selection_; }
  void select(Ids ids);

  /// Absolute.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path folder() const { return path_.parent_path(); }
  [[nodiscard]] bool has_file() const { return stamp_.has_value(); }
  [[nodiscard]] bool modified() const { return history_.state() != saved_state_; }
  /// Whether saving over the file would lose its comments.
  [[nodiscard]] bool has_comments() const { return has_comments_; }
  /// Whether something else has written the file since it was opened, saved or last ignored.
  [[nodiscard]] bool changed_on_disk() const;
  /// Keeps this level, which then counts as modified.
  void ignore_disk();
  /// Takes the file's level, as a step that can be undone.
  [[nodiscard]] Result<> reload();
  /// Reads the included files again, as such a step.
  [[nodiscard]] Result<> reload_includes();
  /// One step that names another file wherever the level named `from`.
  [[nodiscard]] Result<> relink(const std::string& from, const std::filesystem::path& to);
  /// The level as its file has it: without the ids that were made up on opening it and that nothing is on.
  [[nodiscard]] Level saved_form() const;
  /// In another folder, the paths of its sources change so that they name the same files.
  [[nodiscard]] Result<> save(const std::filesystem::path& path);

 private:
  struct Committed {
    std::shared_ptr<const Outline> outline;
    Ids selection;
  };

  Document() = default;
  Level with_ids(Level level);
  /// One step to that level, with its included files read again.
  Result<> take_with_includes(std::string name, Level level);

  std::shared_ptr<const Outline> outline_;
  Ids selection_, made_up_ids_;
  std::optional<Committed> committed_;  // While an edit is attempted.
  History history_;
  std::filesystem::path path_;
  std::optional<FileStamp> stamp_;
  std::optional<std::uint64_t> saved_state_ = 0;
  bool has_comments_ = false;
};

}  // namespace brickyard::editor
