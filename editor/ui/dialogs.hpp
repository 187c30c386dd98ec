#pragma once

#include <QStringList>
#include <QWidget>
#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>

#include "editor/document/lost_files.hpp"
#include "editor/ui/session.hpp"

namespace brickyard::editor {

/// Returns the index of the answer. Escape gives the last.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers,
        std::string_view picture = "warning");
void tell(QWidget* parent, const QString& what, const Error& error);
/// Empty if the dialog was cancelled. `suffix` has no dot before it.
[[nodiscard]] std::filesystem::path ask_where_to_save(QWidget* parent, const QString& title,
                                                      const std::filesystem::path& offered, const QString& suffix);

/// Asks where a lost file is, and points all that used it there.
void relink(Session& session, const NamedFile& lost, QWidget* parent);

/// Shared between a job and the dialog that waits for it.
struct JobState {
  std::atomic<int> percent = -1;
  std::atomic<bool> cancelled = false;

  /// Returns whether to go on.
  bool report(std::size_t done, std::size_t total) {
    percent = static_cast<int>(100 * done / total);
    return !cancelled;
  }
};

/// Runs a job on another thread. The window keeps drawing, and takes no input but Cancel. False if that was pressed.
bool wait_for_job(QWidget* parent, const QString& title, const std::function<void(JobState&)>& job);

/// Puts a mesh or a level into the level, standing on a point. For a mesh that is not in use yet, a dialog asks for its
/// units, axes, fill and materials, and the viewport shows each answer at once. The camera goes to
/// whatever would be out of sight.
void place_file(Session& session, const std::filesystem::path& file, const Spot& spot, QWidget* parent);

/// What the mouse does, and the keys that no menu lists.
void show_keys(QWidget* parent);
/// The version, and where the guide is.
void show_about(QWidget* parent);

/// Offers a new level, the samples and the recent files. Gives a file to open; an empty path, to ask for one; or
/// nothing.
[[nodiscard]] std::optional<std::filesystem::path> welcome(QWidget* parent, const QStringList& recent);

}  // namespace brickyard::editor
