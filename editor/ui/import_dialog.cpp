#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>

#include "editor/document/arrange.hpp"
#include "editor/document/properties.hpp"
#include "editor/document/references.hpp"
#include "editor/tools/importing.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/glossary.hpp"
#include "editor/ui/theme.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::editor {
namespace {

class ImportDialog final : public QDialog {
 public:
  ImportDialog(Session& session, const std::filesystem::path& file, const Mesh& mesh, const Spot& spot, QWidget* parent)
      : QDialog(parent),
        session_(session),
        fields_(session),
        spot_(spot),
        import_(Import::guessed(session.document(), file, mesh)) {
    setWindowTitle("Import " + to_qt(file.filename().string()));
    const Field<Import> all{[this] { return import_; }, [this](const Import& changed) { show_import(changed); }};
    auto* form = new QFormLayout(this);
    const auto add_row = [form](const QString& key, QWidget* widget) {
      form->addRow(explained_label("Asset", key, widget), widget);
    };
    form->addRow("Size", size_);
    add_row("Units", fields_.choice(all.part(&Import::units)));
    add_row("Scale", fields_.number(all.part(&Import::scale), {0.001, 1000}, 0.1));
    add_row("Up", fields_.choice(all.part(&Import::up)));
    add_row("Fill", fields_.choice(all.part(&Import::fill)));
    form->addRow("Material", fields_.material(all.part(&Import::material)));
    if (const Ids names = surface_names(mesh); !names.empty()) form->addRow(material_map(names, all));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
    show_import(import_);
    adjustSize();
    // Over the panels beside the viewport, so that the mesh is seen.
    move(parent->window()->geometry().left() + 12, parent->mapToGlobal(QPoint(0, 12)).y());
  }

 private:
  QWidget* material_map(const Ids& names, const Field<Import>& all) {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->addRow(new QLabel("Other materials for parts of the file:"));
    for (const std::string& name : names) {
      auto* label = new QLabel(to_qt(name));
      label->setTextFormat(Qt::PlainText);
      label->setMaximumWidth(160);
      form->addRow(label, fields_.material(all.part([name](Import& it) -> std::string& { return it.materials[name]; }),
                                           "the main material", true));
    }
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(page);
    area->setMinimumWidth(320);
    return area;
  }

  void show_import(const Import& import) {
    import_ = import;
    const glm::dvec3 size = import_.bounds().size();
    size_->setText(to_qt(lengths_text({size.x, size.y, size.z})) +
                   "  (width, height, depth)\nOne unit of the file is " +
                   to_qt(lengths_text({import_.frame.with(import_.units, import_.up).metres})));
    if (session_.workspace.attempt(add({import_.standing_on(spot_, session_.document().level().voxel_size)})))
      session_.reveal_selection();
    session_.sync();
  }

  Session& session_;
  Fields fields_;
  Spot spot_;
  Import import_;
  QLabel* size_ = new QLabel;
};

}  // namespace

void place_file(Session& session, const std::filesystem::path& file, const Spot& spot, QWidget* parent) {
  session.take_tool(ToolKind::move);
  const FileReference source = reference_to(file, session.document().folder());
  const std::string name = bare_name(file);
  const auto place_at_once = [&](const LevelObject& object) {
    if (session.workspace.edit("Add " + name, add({object}))) session.reveal_selection();
    session.sync();
  };
  if (const std::optional<LevelObject> again = another_use(session.workspace, source, spot))
    return place_at_once(*again);
  if (extension_of(file) == ".json")
    return place_at_once({.details = PrefabObject{source}, .name = name, .position = spot.point});

  Result<std::shared_ptr<Asset>> asset;
  if (!wait_for_job(parent, "Reading the file", [&](JobState& /*state*/) { asset = Sources().asset(file); })) return;
  if (!asset) return tell(parent, "This file cannot be imported.", asset.error());
  Viewpoint before = session.workspace.viewpoint;
  ImportDialog dialog(session, file, *(*asset)->mesh_in_metres(session.document().level().voxel_size), spot, parent);
  if (dialog.exec() == QDialog::Accepted) {
    session.document().commit("Import " + name);
  } else {
    session.document().cancel();
    before.size = session.workspace.viewpoint.size;
    session.workspace.viewpoint = before;
  }
  session.sync();
}

}  // namespace brickyard::editor
