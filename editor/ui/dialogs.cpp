#include "editor/ui/dialogs.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <future>

#include "editor/ui/fields.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::editor {

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers,
        std::string_view picture) {
  QMessageBox box(QMessageBox::NoIcon, {}, question + "\n\n" + detail, QMessageBox::NoButton, parent);
  box.setTextFormat(Qt::PlainText);
  box.setIconPixmap(icon(picture).pixmap(40));
  QList<QAbstractButton*> buttons;
  for (const QString& answer : answers) buttons << box.addButton(answer, QMessageBox::ActionRole);
  box.setDefaultButton(static_cast<QPushButton*>(buttons.front()));
  box.setEscapeButton(buttons.back());
  box.exec();
  return static_cast<int>(box.clickedButton() ? buttons.indexOf(box.clickedButton()) : buttons.size() - 1);
}

void tell(QWidget* parent, const QString& what, const Error& error) { ask(parent, what, to_qt(error.message), {"OK"}); }

std::filesystem::path ask_where_to_save(QWidget* parent, const QString& title, const std::filesystem::path& offered,
                                        const QString& suffix) {
  QFileDialog dialog(parent, title, to_qt(offered.parent_path().string()), "*." + suffix);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(to_qt(offered.filename().string()));
  return dialog.exec() == QDialog::Accepted ? to_path(dialog.selectedFiles().front()) : std::filesystem::path();
}

void relink(Session& session, const NamedFile& lost, QWidget* parent) {
  const QString& filter = lost.kind == SourceKind::asset  ? mesh_filter
                          : lost.kind == SourceKind::json ? level_filter
                                                          : image_filter;
  const QString chosen = QFileDialog::getOpenFileName(parent, "Where is " + to_qt(lost.path) + "?",
                                                      to_qt(session.document().folder().string()), filter);
  if (chosen.isEmpty()) return;
  Result<> outcome;
  session.act([&] { outcome = session.document().relink(lost.path, to_path(chosen)); });
  if (!outcome) tell(parent, "That file cannot take its place.", outcome.error());
}

bool wait_for_job(QWidget* parent, const QString& title, const std::function<void(JobState&)>& job) {
  using namespace std::chrono_literals;
  JobState state;
  const std::future<void> done = std::async(std::launch::async, job, std::ref(state));
  if (done.wait_for(150ms) == std::future_status::ready) return true;
  QProgressDialog dialog(title, "Cancel", 0, 0, parent);
  dialog.setWindowModality(Qt::ApplicationModal);
  dialog.setAutoReset(false);
  dialog.setMinimumWidth(360);
  dialog.show();
  while (done.wait_for(15ms) != std::future_status::ready) {
    state.cancelled = state.cancelled || dialog.wasCanceled();
    if (state.percent >= 0 && !state.cancelled) {
      dialog.setMaximum(100);
      dialog.setValue(state.percent);
    }
    QApplication::processEvents(state.cancelled ? QEventLoop::ExcludeUserInputEvents : QEventLoop::AllEvents);
  }
  return !state.cancelled;
}

void show_keys(QWidget* parent) {
  const auto group = [](const QString& title, std::initializer_list<std::pair<const char*, const char*>> rows) {
    QString text = "<tr><th colspan=2 align=left>" + title + "</th></tr>";
    for (const auto& [deed, keys] : rows) {
      text += QString("<tr><td style='color: %1; padding-right: 16px'>%2</td><td>%3</td></tr>")
                  .arg(QColor(quiet_color).name(), deed, keys);
    }
    return text + "<tr><td></td></tr>";
  };
  QDialog dialog(parent);
  dialog.setWindowTitle("Mouse and keys");
  auto* layout = new QVBoxLayout(&dialog);
  layout->setContentsMargins(20, 18, 20, 18);
  layout->addWidget(
      new QLabel("<table cellspacing=4>" +
                 group("The camera", {{"Orbit", "Right drag"},
                                      {"Pan", "Middle drag, or Shift + right drag"},
                                      {"Zoom to the cursor", "Wheel"},
                                      {"Look around", "Ctrl + right drag"},
                                      {"Fly", "Right button + W A S D; Q down, E up, Shift fast"},
                                      {"Move the section", "Ctrl + wheel"}}) +
                 group("Editing", {{"Nudge the selection", "Arrows, Page Up, Page Down; Shift by a voxel"},
                                   {"Open its menu", "Right click"},
                                   {"Brush size, or snap", "[ and ]"},
                                   {"Cancel, put the tool down, deselect", "Esc"}}) +
                 "</table>The menus show all other keys, and the status bar what the tool in hand does."));
  layout->addWidget(text_button("OK", [&] { dialog.accept(); }), 0, Qt::AlignRight);
  dialog.exec();
}

void show_about(QWidget* parent) {
  const QString installed = QDir::cleanPath(QCoreApplication::applicationDirPath() + "/" BRICKYARD_DOCS "/editor.md");
  ask(parent, "Brickyard " BRICKYARD_VERSION,
      "The artist's guide is " + (QFileInfo::exists(installed) ? installed : "docs/editor.md, in the source."), {"OK"},
      "brickyard");
}

std::optional<std::filesystem::path> welcome(QWidget* parent, const QStringList& recent) {
  QDialog dialog(parent);
  std::optional<std::filesystem::path> chosen;
  const auto choose = [&](const QString& file) {
    chosen = to_path(file);
    dialog.accept();
  };
  auto* list = new QListWidget;
  list->setIconSize({22, 22});
  list->setTextElideMode(Qt::ElideMiddle);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  const auto offer = [&](std::string_view picture, const QString& file, const QString& note) {
    if (!QFileInfo::exists(file)) return;
    auto* item = new QListWidgetItem(icon(picture), to_qt(bare_name(to_path(file))) + "  —  " + note, list);
    item->setData(Qt::UserRole, file);
    item->setSizeHint({0, 34});
  };
  for (const QString& file : recent) offer("open", file, QFileInfo(file).path());
  const QDir samples(QDir::cleanPath(QCoreApplication::applicationDirPath() + "/" BRICKYARD_SAMPLES));
  for (const QFileInfo& folder : samples.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    offer("room", folder.canonicalFilePath() + '/' + folder.fileName() + ".level.json", "sample");
  }
  QObject::connect(list, &QListWidget::itemClicked,
                   [&](const QListWidgetItem* item) { choose(item->data(Qt::UserRole).toString()); });

  auto* logo = new QLabel;
  logo->setPixmap(icon("brickyard").pixmap(56));
  auto* layout = new QVBoxLayout(&dialog);
  layout->setContentsMargins(20, 18, 20, 18);
  layout->setSpacing(12);
  layout->addWidget(row_of({new QLabel("<h1>Brickyard</h1>Build a level in which every wall can be breached."), logo}));
  layout->addWidget(list);
  layout->addWidget(
      row_of({text_button("New level", [&] { dialog.accept(); }), text_button("Open…", [&] { choose(""); })}, 2));
  dialog.resize(520, 380);
  dialog.exec();
  return chosen;
}

}  // namespace brickyard::editor
