#include "editor/ui/remembered_view.hpp"

#include <QSettings>

#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

QStringList list_of(const Ids& ids) {
  QStringList list;
  for (const std::string& id : ids) list << to_qt(id);
  return list;
}

Ids ids_of(const QVariant& list) {
  Ids ids;
  for (const QString& id : list.toStringList()) ids.insert(id.toStdString());
  return ids;
}

}  // namespace

void remember_view(const Workspace& workspace, const QStringList& recent) {
  if (!workspace.document.has_file()) return;
  const Viewpoint& camera = workspace.viewpoint;
  QVariantMap view = {{"x", camera.target.x},
                      {"y", camera.target.y},
                      {"z", camera.target.z},
                      {"yaw", camera.yaw},
                      {"pitch", camera.pitch},
                      {"distance", camera.distance},
                      {"orthographic", camera.orthographic},
                      {"hidden", list_of(workspace.hidden)},
                      {"locked", list_of(workspace.locked)}};
  if (workspace.section) view.insert({{"cut", index_of(workspace.section->face)}, {"at", workspace.section->offset}});
  QSettings settings;
  QVariantMap views = settings.value("views").toMap();
  views.removeIf([&](const QVariantMap::iterator& it) { return !recent.contains(it.key()); });
  views[to_qt(workspace.document.path().string())] = view;
  settings.setValue("views", views);
}

bool recall_view(Workspace& workspace) {
  const QVariantMap view = QSettings().value("views").toMap().value(to_qt(workspace.document.path().string())).toMap();
  const auto number = [&](const char* key) { return view[key].toDouble(); };
  if (!workspace.document.has_file() || !(number("distance") > 0)) return false;
  workspace.viewpoint = {
      {number("x"), number("y"), number("z")}, number("yaw"),           number("pitch"), number("distance"),
      view["orthographic"].toBool(),           workspace.viewpoint.size};
  if (view.contains("cut")) workspace.section = {all_faces[view["cut"].toUInt() % all_faces.size()], number("at")};
  workspace.hidden = ids_of(view["hidden"]);
  workspace.locked = ids_of(view["locked"]);
  return true;
}

}  // namespace brickyard::editor
