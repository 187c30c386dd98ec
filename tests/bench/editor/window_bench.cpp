#include <QAction>
#include <QApplication>
#include <QTest>

#include "editor/ui/main_window.hpp"
#include "editor/ui/theme.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/editor/furnished.hpp"

namespace brickyard::bench {
namespace {

using namespace editor;

/// Times what the window's thread does without looking at its input: an event, or a turn of its loop, with its panels
/// and its painting.
class StallTimer {
 public:
  StallTimer(MainWindow& window, Report& report) : window_(window), report_(report) {}

  void time(const std::function<void()>& event) {
    note(event);
    for (int calm_turns = 0; calm_turns < 20; calm_turns = window_.session().up_to_date() ? calm_turns + 1 : 0) {
      note([] { QApplication::processEvents(); });
      note([] { QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete); });
      QTest::qSleep(1);
    }
  }

  void trigger(const char* action) {
    time([found = window_.findChild<QAction*>(action)] { found->trigger(); });
  }

  void drag(QPoint from, QPoint step) {
    constexpr int moves = 20;
    time([&] { QTest::mousePress(&window_.viewport(), Qt::LeftButton, {}, from); });
    for (int i = 1; i <= moves; ++i) time([&] { QTest::mouseMove(&window_.viewport(), from + step * i); });
    time([&] { QTest::mouseRelease(&window_.viewport(), Qt::LeftButton, {}, from + step * moves); });
  }

  void report(const std::string& what) {
    report_.figure("tower", what + ", longest on the UI thread", take_longest() * 1e3, "ms", at_most(frame_ms));
  }
  double take_longest() { return std::exchange(longest_, 0); }

 private:
  void note(const std::function<void()>& work) { longest_ = std::max(longest_, best_seconds(1, work)); }

  MainWindow& window_;
  Report& report_;
  double longest_ = 0;
};

Result<> run(Scenes& scenes, Report& report) {
  BY_TRY(const std::filesystem::path mesh, scenes.input("tower"));
  BY_TRY(Document document, furnished(mesh));
  qputenv("QT_QPA_PLATFORM", "offscreen");
  for (const char* home : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    qputenv(home, mesh.parent_path().c_str());
  int argc = 1;
  std::string name = "brickyard-bench";
  std::array argv = {name.data()};
  const QApplication application(argc, argv.data());
  set_up_application();
  MainWindow window;
  window.resize(1440, 880);
  window.show();
  Session& session = window.session();
  Viewpoint& viewpoint = session.workspace.viewpoint;
  StallTimer timer(window, report);
  timer.time([&] { session.open(std::move(document)); });
  timer.time([&] { session.act([&] { viewpoint = {{25, 30, 48}, 0, 25, 14, false, viewpoint.size}; }); });
  timer.take_longest();

  for (const char* id : {"box-1", "asset-1", "sphere-1", "", "box-885"})
    timer.time([&] { session.act([&] { session.document().select({id}); }); });
  timer.report("selecting");
  const glm::dvec2 prop = viewpoint.place_of(session.workspace.bounds_of(session.selection()).centre()).value();
  timer.drag(QPointF(prop.x, prop.y).toPoint(), {8, -2});
  timer.report("dragging a prop");
  for (const char* action : {"Duplicate", "Turn a quarter", "Group", "Delete", "Undo", "Undo", "Redo"})
    timer.trigger(action);
  timer.report("arranging, undo and redo");
  for (const char* brush : {"Veneer brush", "Add voxels"}) {
    timer.trigger(brush);
    timer.drag({200, 560}, {20, 2});
  }
  timer.report("brushes");
  timer.trigger("Room");
  timer.drag({300, 200}, {10, 4});
  timer.time([&] { QTest::keyClick(&window.viewport(), Qt::Key_Return); });
  timer.report("building a room");
  return {};
}

const Registration registration("window", "How long an edit holds up the editor's window", run);

}  // namespace
}  // namespace brickyard::bench
