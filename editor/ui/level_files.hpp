#pragma once

#include <QTimer>
#include <QWidget>
#include <filesystem>
#include <map>

#include "editor/document/autosave.hpp"
#include "editor/ui/session.hpp"

namespace brickyard::editor {

/// Opens, saves and bakes the session's level, and asks before anything would be lost. It also autosaves, and watches
/// the level's file. Where a path is empty, it asks for one.
class LevelFiles {
 public:
  LevelFiles(Session& session, QWidget& window, std::function<void(const QString&)> say);

  /// Takes a baked level that was opened.
  std::function<void(const std::filesystem::path&)> on_package;

  [[nodiscard]] static Document blank();
  [[nodiscard]] static QStringList recent();

  /// Offers work that a killed editor left. If there is none, it opens `path`, or without one offers what to open.
  void start(const std::filesystem::path& path);
  void create();
  void open(std::filesystem::path path = {});
  bool save();
  bool save_as(std::filesystem::path path = {});
  void save_selection_as_prefab();
  /// To where the level was last baked, if it was.
  void bake();
  void bake_as(std::filesystem::path package = {});
  /// Whether the level may be closed.
  [[nodiscard]] bool settle();

 private:
  bool offer_recovery();
  void adopt(Document document);
  void remember();
  void tick();
  void follow_disk();
  void follow_includes();
  std::filesystem::path ask_where(const QString& title, const std::string& name, const QString& suffix);

  Session& session_;
  QWidget& window_;
  std::function<void(const QString&)> say_;
  Autosave autosave_;
  QTimer ticks_;
  std::filesystem::path package_;
  std::optional<FileStamp> unreadable_;
  std::map<std::filesystem::path, FileStamp> included_;
};

}  // namespace brickyard::editor
