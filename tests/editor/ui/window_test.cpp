#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>
#include <QTreeWidget>

#include <catch2/catch.hpp>

#include "bake/scene/load.hpp"
#include "editor/live/package_bake.hpp"
#include "editor/ui/main_window.hpp"
#include "editor/ui/play/play_view.hpp"
#include "editor/ui/theme.hpp"
#include "tests/editor/random_edits.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;

namespace {

constexpr int patience_ms = 60'000;

/// The real window, with no display, and with its settings in a scratch folder.
class WindowRun {
 public:
  WindowRun() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* home : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
      qputenv(home, folder.path().c_str());
    application_.emplace(argc_, argv_.data());
    set_up_application();
    window.emplace();
    window->resize(1100, 600);
    window->show();
    settle();
  }
  /// Qt's clock for animations outlasts the application, and stays stopped for the next one unless it has wound down.
  ~WindowRun() {
    window.reset();
    QTest::qWait(20);
  }

  Session& session() { return window->session(); }
  void settle() {
    REQUIRE(QTest::qWaitFor([this] { return session().up_to_date(); }, patience_ms));
  }
  void key(int key, Qt::KeyboardModifiers modifiers = {}) {
    window->activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&*window));
    QTest::keyClick(&window->viewport(), static_cast<Qt::Key>(key), modifiers);
    settle();
  }
  void look(glm::dvec3 target, double yaw, double pitch) {
    Viewpoint& viewpoint = session().workspace.viewpoint;
    viewpoint = {target, yaw, pitch, 8, false, viewpoint.size};
  }
  glm::dvec2 place_of(glm::dvec3 point) { return session().workspace.viewpoint.place_of(point).value(); }
  void drag(glm::dvec3 from, glm::dvec3 to) {
    const auto pixel = [this](glm::dvec3 point) { return QPointF(place_of(point).x, place_of(point).y).toPoint(); };
    QTest::mousePress(&window->viewport(), Qt::LeftButton, {}, pixel(from));
    QTest::mouseMove(&window->viewport(), pixel(to));
    QTest::mouseRelease(&window->viewport(), Qt::LeftButton, {}, pixel(to));
    settle();
  }
  /// Runs an action that opens a dialog, and presses the button with this text in it.
  void answering(const QString& answer, const std::function<void()>& action) {
    bool pressed = false;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
      if (!QApplication::activeModalWidget() || pressed) return;
      for (QPushButton* button : QApplication::activeModalWidget()->findChildren<QPushButton*>()) {
        if (button->text().remove('&') != answer) continue;
        pressed = true;
        button->click();
      }
    });
    watch.start(10);
    action();
    REQUIRE(pressed);
    settle();
  }

  ScratchFolder folder;

 private:
  int argc_ = 1;
  std::string name_ = "editor_tests";
  std::array<char*, 1> argv_ = {name_.data()};
  std::optional<QApplication> application_;

 public:
  std::optional<MainWindow> window;
};

}  // namespace

TEST_CASE_METHOD(WindowRun, "no key belongs to two things of the menus") {
  QList<QKeySequence> keys;
  for (const QAction* title : window->menuBar()->actions()) {
    keys.append(QKeySequence::mnemonic(title->text()));
    for (const QAction* item : QMenu::menuInAction(title)->actions()) keys.append(item->shortcuts());
  }
  REQUIRE(keys.contains(QKeySequence("Alt+H")));
  for (const QKeySequence& key : keys) {
    INFO(key.toString().toStdString());
    CHECK(keys.count(key) == 1);
  }
}

TEST_CASE_METHOD(WindowRun, "each generator is placed with a click, and rerolled from its inspector") {
  REQUIRE(session().document().replace("Start",
                                       level_of(R"({"type": "box", "size": [4, 1, 4]})", R"("voxel_size": 0.25)")));
  look({2, 1, 2}, 10, 45);
  const auto [shortcut, modifier, type] =
      GENERATE(std::tuple(Qt::Key_N, Qt::NoModifier, "dungeon"), std::tuple(Qt::Key_N, Qt::ShiftModifier, "terrain"),
               std::tuple(Qt::Key_Y, Qt::NoModifier, "style"));
  session().workspace.section = editor::Section{Face::pos_y, 1.5};
  key(shortcut, modifier);
  drag({2, 1, 2}, {2, 1, 2});
  const LevelObject first = session().document().level().objects.back();
  REQUIRE(first.type() == type);
  CHECK(session().workspace.section.has_value() != first.is<TerrainObject>());
  CHECK(session().workspace.baked->totals.voxels > 16 * 4 * 16 / 2);

  QAbstractButton* button = nullptr;
  const auto shows = [&] {
    return (button = window->findChild<QAbstractButton*>("Reroll button")) && button->isVisible();
  };
  REQUIRE(QTest::qWaitFor(shows, patience_ms));
  CHECK(button->parentWidget()->toolTip().contains("seed"));
  button->click();
  CHECK(session().document().level().objects.back() != first);
  key(Qt::Key_Z, Qt::ControlModifier);
  CHECK(session().document().level().objects.back() == first);
}

TEST_CASE_METHOD(WindowRun, "a room is built, furnished, painted, saved, opened again and baked in the window") {
  look({2, 0, 2}, 10, 45);
  key(Qt::Key_O);
  drag({0, 0, 0}, {4, 0, 3});
  key(Qt::Key_Return);
  key(Qt::Key_Z);
  key(Qt::Key_L);
  drag({2, 0.25, 0.3}, {2, 0.25, 1});
  answering("OK",
            [&] { window->import_file(folder.write("crate.obj", box_obj({50, 80, 50})), place_of({3, 0.25, 0.6})); });
  key(Qt::Key_G);
  for (const auto& [material, side] : {std::pair("tile", 1), std::pair("carpet", -1)}) {
    session().workspace.options.material = material;
    look({2, 1, 0.6}, 80 * side, 55);
    drag({2 + side * 0.05, 1.6, 0.6}, {2 + side * 0.05, 1.6, 0.6});
  }
  const Level built = session().document().level();
  REQUIRE(built.objects.size() == 5);
  CHECK(std::get<AssetObject>(built.objects[2].details).units == Units::centimetres);
  CHECK(session().workspace.baked->totals.veneers == 2 * 15 * 50);
  CHECK(window->findChild<QTreeWidget*>()->topLevelItemCount() == 3);

  REQUIRE(window->files().save_as(folder / "room.level.json"));
  key(Qt::Key_N, Qt::ControlModifier);
  CHECK(session().workspace.baked->totals.voxels == 0);
  window->files().open(folder / "room.level.json");
  settle();
  CHECK(session().document().level().objects.back() == built.objects.back());
  CHECK(session().workspace.baked->findings->empty());
  window->files().bake_as(folder / "room.bricks");
  MemorySink plain;
  REQUIRE(bake(load_scene(folder / "room.level.json").value(), plain));
  const Bytes expected = plain.take();
  CHECK((folder.read("room.bricks") == std::string(expected.begin(), expected.end())));

  const auto is_drawn = [&] {
    return window->viewport().picture() &&
           window->viewport().picture()->shot.baked->revision == session().workspace.baked->revision;
  };
  REQUIRE(QTest::qWaitFor(is_drawn, patience_ms));
  const preview::Frame& frame = window->viewport().picture()->frame.value();
  CHECK(frame.depths[frame.picture.height / 2 * frame.picture.width + frame.picture.width / 2] < 20);
}

TEST_CASE_METHOD(WindowRun, "the camera goes to an import that would be out of sight, and only then") {
  const Viewpoint& viewpoint = session().workspace.viewpoint;
  const auto comes_into_view = [&] {
    return QTest::qWaitFor(
               [&] { return viewpoint.target == session().workspace.bounds_of(session().selection()).centre(); },
               patience_ms) &&
           viewpoint.shows(session().workspace.bounds_of(session().selection()));
  };
  look({0, 0, 0}, 10, 30);
  const Viewpoint first = viewpoint;
  answering("OK", [&] { window->import_file(folder.write("crate.obj", box_obj({1, 1, 1}))); });
  QTest::qWait(100);
  CHECK(viewpoint == first);

  answering("OK", [&] { window->import_file(folder.write("mast.obj", box_obj({0.2, 9, 0.2}))); });
  CHECK(comes_into_view());
  window->import_file(folder.write("far.level.json", R"({"format": 1, "objects": [
      {"type": "box", "position": [90, 0, 0], "size": [1, 1, 1]}]})"));
  settle();
  CHECK(comes_into_view());
  CHECK(viewpoint.target.x > 80);
  CHECK_FALSE(Viewpoint{.distance = 100}.shows({{0, 0, 0}, {1, 1, 1}}));
}

TEST_CASE_METHOD(WindowRun, "the section's check mark follows it, and Z brings back this level's last one") {
  const QAction* toggle = window->findChild<QAction*>("Section");
  std::optional<editor::Section>& section = session().workspace.section;
  const editor::Section cut{Face::pos_x, 40};
  CHECK_FALSE(toggle->isChecked());
  session().act([&] { section = cut; });
  CHECK(toggle->isChecked());
  session().act([&] { section.reset(); });
  CHECK_FALSE(toggle->isChecked());
  key(Qt::Key_Z);
  CHECK((section == cut));
  key(Qt::Key_N, Qt::ControlModifier);
  CHECK_FALSE(toggle->isChecked());
  key(Qt::Key_Z);
  CHECK((section.value().face == Face::pos_y));
}

TEST_CASE_METHOD(WindowRun, "the list of materials shows whole rows at any height") {
  const auto* list = window->findChild<QWidget*>("Materials")->findChild<QListWidget*>();
  for (const int height : {600, 637, 711}) {
    window->resize(1100, height);
    QApplication::processEvents();
    CHECK(list->viewport()->height() % list->visualItemRect(list->item(0)).height() == 0);
  }
}

TEST_CASE_METHOD(WindowRun, "a level opens without its included file, and reads it once it is back") {
  window->files().open(folder.write("a.level.json", R"({"format": 1, "include": "studio.json",
      "objects": [{"type": "box", "size": [1, 1, 1], "material": "moss"}]})"));
  auto* list = window->findChild<QWidget*>("Findings")->findChild<QListWidget*>();
  REQUIRE(QTest::qWaitFor([&] { return list->item(0)->text().contains(R"("studio.json". Click)"); }, patience_ms));
  folder.write("studio.json", R"({"materials": {"moss": {"strength": 3}}})");
  const auto is_read = [&] { return session().document().level().all_materials().at(0).strength == 3; };
  CHECK(QTest::qWaitFor(is_read, patience_ms));
}

TEST_CASE_METHOD(WindowRun, "the outliner lists each object in its place after any edit") {
  std::mt19937 random(1);
  for (int i = 0; i < 120; ++i) {
    i % 7 == 6 ? window->findChild<QAction*>("Undo")->trigger()
               : session().edit("Edit", random_edit(session().outline(), random));
    const Outline& outline = session().outline();
    const auto entry_of = [&](const QTreeWidgetItem* item) {
      return item ? outline.find(item->data(0, Qt::UserRole).toString().toStdString()) : nullptr;
    };
    std::map<const OutlineEntry*, const OutlineEntry*> last_under;
    std::size_t rows = 0;
    for (QTreeWidgetItemIterator item(window->findChild<QTreeWidget*>()); *item; ++item, ++rows) {
      const OutlineEntry *entry = entry_of(*item), *above = entry_of((*item)->parent());
      REQUIRE(std::less()(std::exchange(last_under[above], entry), entry));
      const std::string holder = above ? above->object->id : "";
      REQUIRE((holder == outline.id_of(entry->group) || holder == entry->object->on));
      REQUIRE((*item)->isSelected() == session().selection().contains(entry->object->id));
    }
    REQUIRE(rows == outline.entries().size());
  }
}

TEST_CASE_METHOD(WindowRun, "a click flies to a finding, and the level opens again as it was left") {
  const auto path = folder.write("a.level.json", R"({"format": 1, "objects": [{"type": "box", "id": "post",
      "size": [1, 2, 1]}, {"type": "box", "id": "cloud", "position": [20, 4, 0], "size": [1, 1, 1]}]})");
  window->files().open(path);
  settle();
  auto* list = window->findChild<QWidget*>("Findings")->findChild<QListWidget*>();
  REQUIRE(QTest::qWaitFor([&] { return list->item(0)->text().contains("cloud"); }, patience_ms));
  QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
  const Viewpoint& viewpoint = session().workspace.viewpoint;
  CHECK(session().selection() == Ids{"cloud"});
  CHECK(viewpoint.target.x < 20);
  REQUIRE(QTest::qWaitFor([&] { return viewpoint.target == glm::dvec3(20.5, 4.5, 0.5); }, patience_ms));

  key(Qt::Key_H);
  key(Qt::Key_Z);
  const auto left = std::tuple(viewpoint, session().workspace.section, Ids{"cloud"});
  key(Qt::Key_N, Qt::ControlModifier);
  window->files().open(path);
  settle();
  CHECK((std::tuple(viewpoint, session().workspace.section, session().workspace.hidden) == left));
}

TEST_CASE_METHOD(WindowRun, "a player breaches a wall, walks through the hole and leaves, and the level is untouched") {
  const auto path = folder.write("a.level.json", R"({"format": 1, "weapons": {"charge": {"fuse": 0.1}}, "objects": [
      {"type": "room", "id": "cell", "position": [-2, 0, -4], "size": [4, 3, 4], "material": "brick"},
      {"type": "marker", "name": "spawn", "position": [0, 0, 1.5]}]})");
  window->files().open(path);
  session().act([&] { session().document().select({"cell"}); });
  key(Qt::Key_PageUp, Qt::ShiftModifier);
  key(Qt::Key_Z, Qt::ControlModifier);
  key(Qt::Key_H);
  session().act([&] { session().document().select({"cell"}); });
  const Document& document = session().document();
  const std::shared_ptr<const Outline> level = document.snapshot();
  const glm::dvec3 eye = session().workspace.viewpoint.eye();
  const auto check_untouched = [&] {
    CHECK(document.snapshot() == level);
    CHECK(document.history().done() == 0);
    CHECK(document.history().steps().size() == 1);
    CHECK_FALSE(document.modified());
    CHECK(document.selection() == Ids{"cell"});
    CHECK(session().tool_kind() == ToolKind::move);
    CHECK(session().workspace.viewpoint.eye() == eye);
  };

  key(Qt::Key_F5);
  PlayView* view = PlayView::of(*window);
  REQUIRE(view);
  const Playthrough& run = view->run();
  const auto until = [](const std::function<bool()>& done) { REQUIRE(QTest::qWaitFor(done, patience_ms)); };
  // Keys go through the window, as a user's do, so that any shortcut would take them.
  QWindow* keyboard = window->windowHandle();
  QTest::keyPress(keyboard, Qt::Key_W);
  until([&] { return run.character().feet().z < 0.21 && run.character().velocity().z == 0; });
  CHECK(run.character().feet().z == Approx(0.2));
  for (const Qt::Key tapped : {Qt::Key_4, Qt::Key_Delete, Qt::Key_Q}) QTest::keyClick(keyboard, tapped);
  QTest::keyClick(keyboard, Qt::Key_Y, Qt::ControlModifier);
  QTest::mouseClick(view, Qt::LeftButton);
  until([&] { return run.character().feet().z < -2; });
  QTest::keyRelease(keyboard, Qt::Key_W);
  until([&] { return view->pictures().last() && view->pictures().last()->value().camera.eye.z < -2; });
  CHECK(run.world().state()->ledger.voxels() < run.package()->info().totals.voxels);
  QTest::keyClick(keyboard, Qt::Key_R);
  CHECK(run.world().state()->ledger.voxels() == run.package()->info().totals.voxels);
  QTest::keyClick(keyboard, Qt::Key_E);
  answering("Discard", [&] { QTest::keyClick(keyboard, Qt::Key_Escape); });
  CHECK_FALSE(PlayView::of(*window));
  check_untouched();

  window->files().bake_as(folder / "a.bricks");
  window->files().open(folder / "a.bricks");
  REQUIRE(PlayView::of(*window));
  CHECK(PlayView::of(*window)->run().world().catalog().weapons.charge.fuse == 0.1);
  check_untouched();
}

TEST_CASE_METHOD(WindowRun, "the choice of quality reaches the picture, and the next window remembers it") {
  CHECK(window->viewport().light == LightChoice());
  for (const char* name : {"Draft: ambient light", "Work light"}) window->findChild<QAction*>(name)->trigger();
  const LightChoice chosen{preview::Quality::draft, true};
  const Viewport& viewport = window->viewport();
  CHECK(QTest::qWaitFor([&] { return viewport.picture() && viewport.picture()->shot.light == chosen; }, patience_ms));
  window.emplace();
  CHECK(window->viewport().light == chosen);
  CHECK(window->findChild<QAction*>("Draft: ambient light")->isChecked());
}

TEST_CASE_METHOD(WindowRun, "with no Vulkan driver the window says so, and a typed value is saved") {
  window.reset();
  qputenv("VK_ICD_FILENAMES", (folder / "none.json").c_str());
  window.emplace().show();
  REQUIRE(QTest::qWaitFor([&] { return window->viewport().picture() != nullptr; }, patience_ms));
  qunsetenv("VK_ICD_FILENAMES");
  CHECK_THAT(window->viewport().picture()->frame.error().message, Catch::Contains("Vulkan"));

  window->files().open(
      folder.write("a.level.json", R"({"format": 1, /* mine */ "objects": [{"type": "sphere", "radius": 1}]})"));
  window->findChild<QAction*>("Select all")->trigger();
  // Until the sphere's page is built, the level's shows, on which a grenade has a radius too.
  const auto has_row = [&](const char* name) { return window->findChild<QDoubleSpinBox*>(name) != nullptr; };
  REQUIRE(QTest::qWaitFor([&] { return has_row("Radius") && !has_row("Fuse"); }, patience_ms));
  auto* radius = window->findChild<QDoubleSpinBox*>("Radius");
  radius->selectAll();
  QTest::keyClicks(radius, "0,75");
  QTest::keyClick(radius, Qt::Key_Return);
  answering("Cancel", [&] { CHECK(!window->close()); });
  answering("Cancel", [&] { CHECK(!window->files().save()); });
  CHECK_THAT(folder.read("a.level.json"), Catch::Contains("mine"));
  answering("Save over it", [&] { CHECK(window->files().save()); });
  CHECK_THAT(folder.read("a.level.json"), Catch::Contains(R"("radius": 0.75)"));
}
