#include "editor/ui/level_files.hpp"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

#include "editor/document/excerpt.hpp"
#include "editor/live/package_bake.hpp"
#include "editor/tools/placing.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/play/play_mode.hpp"
#include "editor/ui/remembered_view.hpp"
#include "editor/ui/theme.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::editor {
namespace {

namespace fs = std::filesystem;

constexpr int recent_limit = 8;

fs::path recovery_folder() {
  return to_path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "recovery";
}
QString name_of(const fs::path& path) { return to_qt(path.filename().string()); }

}  // namespace

LevelFiles::LevelFiles(Session& session, QWidget& window, std::function<void(const QString&)> say)
    : session_(session), window_(window), say_(std::move(say)), autosave_(recovery_folder()) {
  QObject::connect(&ticks_, &QTimer::timeout, [this] { tick(); });
  ticks_.start(2000);
}

Document LevelFiles::blank() { return *Document::untitled({}, to_path(QDir::currentPath()) / "untitled.level.json"); }

QStringList LevelFiles::recent() { return QSettings().value("recent").toStringList(); }

void LevelFiles::remember() {
  QStringList files = recent();
  files.prepend(to_qt(session_.document().path().string()));
  files.removeDuplicates();
  QSettings().setValue("recent", files.mid(0, recent_limit));
}

void LevelFiles::start(const fs::path& path) {
  if (offer_recovery()) return;
  if (!path.empty()) return open(path);
  if (const std::optional<fs::path> chosen = welcome(&window_, recent())) open(*chosen);
}

bool LevelFiles::offer_recovery() {
  for (const fs::path& copy : abandoned_copies(recovery_folder())) {
    Result<Document> document = recover(copy);
    const QString detail = document ? to_qt(document->path().string()) : to_qt(document.error().message);
    const int answer =
        ask(&window_, "The editor stopped with work that was not saved.", detail, {"Recover", "Discard", "Later"});
    if (answer == 1) discard_copy(copy);
    if (answer == 0 && !document) tell(&window_, "It cannot be recovered now, and is kept.", document.error());
    if (answer != 0 || !document) continue;
    adopt(*std::move(document));
    if (autosave_.update(session_.document()) && autosave_.finish()) discard_copy(copy);
    return true;
  }
  return false;
}

void LevelFiles::adopt(Document document) {
  session_.open(std::move(document));
  package_.clear();
  included_.clear();
  follow_includes();
  if (session_.document().has_file()) remember();
}

bool LevelFiles::settle() {
  remember_view(session_.workspace, recent());
  if (!session_.document().modified()) return true;
  const int answer = ask(&window_, "Save the changes to " + name_of(session_.document().path()) + "?",
                         "Otherwise they are lost.", {"Save", "Discard", "Cancel"});
  return answer == 1 || (answer == 0 && save());
}

void LevelFiles::create() {
  if (settle()) adopt(blank());
}

void LevelFiles::open(fs::path path) {
  if (path.empty())
    path = to_path(QFileDialog::getOpenFileName(&window_, "Open a level", to_qt(session_.document().folder().string()),
                                                level_filter + ";;" + package_filter));
  if (is_package_file(path)) return on_package(path);
  if (path.empty() || !settle()) return;
  Result<Document> document = Document::open(path);
  document ? adopt(*std::move(document)) : tell(&window_, "This level cannot be opened.", document.error());
}

fs::path LevelFiles::ask_where(const QString& title, const std::string& name, const QString& suffix) {
  return ask_where_to_save(&window_, title, session_.document().folder() / (name + '.' + suffix.toStdString()), suffix);
}

bool LevelFiles::save() { return save_as(session_.document().has_file() ? session_.document().path() : fs::path()); }

bool LevelFiles::save_as(fs::path path) {
  Document& document = session_.document();
  if (path.empty()) path = ask_where("Save the level", bare_name(document.path()), "level.json");
  if (path.empty()) return false;
  const bool overwritten = path == document.path() && document.changed_on_disk();
  if (overwritten || (path == document.path() && document.has_comments())) {
    const QString loss = overwritten ? " was changed by another program." : " has comments.";
    const int answer = ask(&window_, name_of(path) + loss,
                           overwritten ? "Saving over it loses those changes." : "Saving over it removes them.",
                           {"Save as…", "Save over it", "Cancel"});
    if (answer != 1) return answer == 0 && save_as();
  }
  if (document.has_file() && path != document.path()) package_.clear();  // That package is the other level's.
  Result<> outcome;
  session_.act([&] { outcome = document.save(path); });
  if (!outcome) {
    tell(&window_, "The level is not saved.", outcome.error());
    return false;
  }
  remember();
  remember_view(session_.workspace, recent());
  say_("Saved " + to_qt(path.string()));
  return true;
}

void LevelFiles::save_selection_as_prefab() {
  const Ids ids = session_.selection();
  const fs::path path = ask_where("Save the selection as a prefab",
                                  title_of(*session_.outline().find(*ids.begin())->object), "level.json");
  if (path.empty()) return;
  const glm::dvec3 origin = foot_of(session_.workspace.bounds_of(ids), session_.document().level().voxel_size);
  Result<> outcome;
  session_.act([&] { outcome = save_as_prefab(session_.document(), ids, origin, path); });
  if (!outcome) tell(&window_, "The prefab is not saved.", outcome.error());
}

void LevelFiles::bake() { bake_as(package_); }

void LevelFiles::bake_as(fs::path package) {
  if (package.empty()) package = ask_where("Bake the level", bare_name(session_.document().path()), "bricks");
  if (package.empty()) return;
  Result<BakeReport> report;
  const bool finished = wait_for_job(
      &window_, "Baking",
      [&, level = session_.document().saved_form(), path = session_.document().path()](JobState& state) {
        report = bake_package(level, path, package,
                              [&](std::size_t done, std::size_t total) { return state.report(done, total); });
      });
  if (!report)
    return finished ? tell(&window_, "The level is not baked.", report.error()) : say_("The bake was cancelled");
  package_ = package;
  const std::size_t warnings = report->findings.size();
  say_("Baked " + name_of(package) + ", " +
       QLocale::c().formattedDataSize(static_cast<qint64>(report->package.bytes), 1) +
       (warnings == 0 ? ". All checks and budgets pass" : QString(". Budgets pass; warnings: %1").arg(warnings)));
}

void LevelFiles::tick() {
  if (const Result<> outcome = autosave_.update(session_.document()); !outcome)
    say_("Autosave failed: " + to_qt(outcome.error().message));
  const bool is_busy =
      QApplication::activeModalWidget() || QApplication::activePopupWidget() || session_.tool().in_gesture();
  if (is_busy) return;
  if (session_.document().changed_on_disk()) follow_disk();
  follow_includes();
}

void LevelFiles::follow_includes() {
  Document& document = session_.document();
  bool changed = false;
  for (const MaterialFile& file : document.level().includes) {
    // One that is lost keeps what it last gave, and is read when it is back.
    const std::optional<fs::path> path = find_path(document.folder(), file.source.path);
    const FileStamp now = FileStamp::of(path.value_or(fs::path()));
    FileStamp& known = included_.try_emplace(document.folder() / file.source.path, now).first->second;
    changed |= std::exchange(known, now) != now && path.has_value();
  }
  if (!changed) return;
  Result<> outcome;
  session_.act([&] { outcome = document.reload_includes(); });
  say_(outcome ? "Reloaded the shared materials" : to_qt(outcome.error().message));
}

/// A file that cannot be read, as while it is being written, is tried again. Saving over it still asks first.
void LevelFiles::follow_disk() {
  Document& document = session_.document();
  if (unreadable_ == FileStamp::of(document.path())) return;
  const QString name = name_of(document.path());
  std::error_code ignored;
  const bool keeps = !fs::exists(document.path(), ignored) ||
                     (document.modified() && ask(&window_, name + " was changed by another program.",
                                                 "You have changes of your own. Undo brings them back after a reload.",
                                                 {"Reload", "Keep mine"}) == 1);
  if (keeps) return session_.act([&] { document.ignore_disk(); });
  Result<> outcome;
  session_.act([&] { outcome = document.reload(); });
  if (!outcome && document.modified()) {
    unreadable_ = FileStamp::of(document.path());
    return tell(&window_, name + " is not reloaded.", outcome.error());
  }
  say_(outcome ? "Reloaded " + name + ", which another program changed" : to_qt(outcome.error().message));
}

}  // namespace brickyard::editor
