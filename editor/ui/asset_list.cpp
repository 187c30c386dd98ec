#include <QListWidget>
#include <QMimeData>
#include <QUrl>

#include "bake/scene/asset.hpp"
#include "editor/document/references.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::editor {
namespace {

namespace fs = std::filesystem;

bool is_level(const std::string& source) { return extension_of(source) == ".json"; }

/// The meshes and levels in a level's folder and those just below it.
Ids files_beside(const Document& document) {
  constexpr int entries_limit = 2000;
  Ids sources;
  if (!document.has_file()) return sources;
  std::error_code error;
  fs::recursive_directory_iterator entry(document.folder(), fs::directory_options::skip_permission_denied, error);
  for (int seen = 0; !error && entry != fs::end(entry) && seen < entries_limit; ++seen, entry.increment(error)) {
    if (entry.depth() > 1) entry.disable_recursion_pending();
    const fs::path& path = entry->path();
    if (is_asset_file(path) || (has_level_name(path) && path != document.path())) {
      sources.insert(path.lexically_relative(document.folder()).generic_string());
    }
  }
  return sources;
}

/// The files that the level uses, with how often, and those beside it.
class AssetList final : public QListWidget {
 public:
  AssetList(Session& session, const std::function<void(const fs::path&)>& place) : session_(session) {
    setDragDropMode(DragOnly);
    setFocusPolicy(Qt::NoFocus);
    setTextElideMode(Qt::ElideLeft);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemDoubleClicked, [this, place](const QListWidgetItem* item) {
      const std::string source = source_in(item);
      const std::optional<fs::path> file = find_path(session_.document().folder(), source);
      file ? place(*file) : relink(session_, {source, is_level(source) ? SourceKind::json : SourceKind::asset}, this);
    });
    session.watch([this](const Changes& changes) {
      if (changes.document || (changes.settled && count_uses() != uses_)) list_files();
    });
  }

  void list_files() {
    uses_ = count_uses();
    Ids sources = files_beside(session_.document());
    for (const auto& [source, count] : uses_) sources.insert(source);
    clear();
    for (const std::string& source : sources) {
      const auto uses = uses_.find(source);
      const bool is_lost = uses != uses_.end() && !find_path(session_.document().folder(), source);
      const QString count = uses == uses_.end() ? "" : QString("  ×%1").arg(uses->second);
      auto* item = new QListWidgetItem(icon(is_lost            ? "error"
                                            : is_level(source) ? "prefab"
                                                               : "asset"),
                                       to_qt(source) + count, this);
      item->setData(Qt::UserRole, to_qt(source));
      item->setToolTip(is_lost ? "Not found. Double-click to say where it is."
                               : "Drag it into the level, or double-click.");
    }
  }

 private:
  static std::string source_in(const QListWidgetItem* item) {
    return item->data(Qt::UserRole).toString().toStdString();
  }

  [[nodiscard]] std::map<std::string, int> count_uses() const {
    std::map<std::string, int> uses;
    for (const OutlineEntry& entry : session_.outline().entries()) {
      if (const FileReference* source = source_of(*entry.object)) ++uses[source->path];
    }
    return uses;
  }

  [[nodiscard]] QStringList mimeTypes() const override { return {"text/uri-list"}; }

  [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
    const std::optional<fs::path> file = find_path(session_.document().folder(), source_in(items.front()));
    if (!file) return nullptr;
    auto* urls = new QMimeData;
    urls->setUrls({QUrl::fromLocalFile(to_qt(file->string()))});
    return urls;
  }

  Session& session_;
  std::map<std::string, int> uses_;
};

}  // namespace

QWidget* make_asset_list(Session& session, const std::function<void(const fs::path&)>& place) {
  auto* list = new AssetList(session, place);
  return column_of({list, row_of({text_button("Import…", [place] { place({}); }),
                                  icon_button("redo", "Look in the folder again", [list] { list->list_files(); })})},
                   0);
}

}  // namespace brickyard::editor
