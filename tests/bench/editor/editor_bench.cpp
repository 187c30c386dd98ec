#include "bake/compose/stopwatch.hpp"
#include "editor/document/arrange.hpp"
#include "editor/live/live_baker.hpp"
#include "editor/tools/tool.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/editor/furnished.hpp"

namespace brickyard::bench {
namespace {

using namespace editor;

constexpr int strokes = 10, moves = 40;

/// Times edits as the window makes them: the event on its own thread, and then the bake.
class EditTimer {
 public:
  explicit EditTimer(Workspace& workspace) : workspace_(workspace) { pause(); }

  template <class Event>
  void time(const Event& event) {
    const double start = thread_seconds();
    Stopwatch watch;
    event();
    blocked_.push_back(thread_seconds() - start);
    if (!baker_.sketch(request())) baker_.start(request());
    show();
    shown_.push_back(watch.lap());
  }

  /// What the bake does when the artist pauses. Returns the seconds that it took.
  double pause() {
    Stopwatch watch;
    baker_.start(request());
    show();
    baker_.review();
    return watch.lap();
  }

  void report(Report& report, std::string_view scene, const std::string& what) {
    std::ranges::sort(shown_);
    report.figure(scene, what + ", longest on the UI thread", std::ranges::max(blocked_) * 1e3, "ms",
                  at_most(frame_ms));
    report.figure(scene, what + ", median to the viewport's data", shown_[shown_.size() / 2] * 1e3, "ms");
    report.figure(scene, what + ", 95th percentile", shown_[shown_.size() * 95 / 100] * 1e3, "ms", at_most(frame_ms));
    blocked_ = shown_ = {};
  }

 private:
  [[nodiscard]] BakeRequest request() const { return {workspace_.document.snapshot(), workspace_.document.path()}; }

  void show() {
    baker_.bake();
    workspace_.baked = baker_.snapshot();
  }

  Workspace& workspace_;
  LiveBaker baker_;
  std::vector<double> blocked_, shown_;
};

void scribble(Workspace& workspace, ToolKind kind, EditTimer& timer) {
  const std::unique_ptr<Tool> tool = make_tool(kind, workspace);
  for (int stroke = 0; stroke < strokes; ++stroke) {
    const auto pointer = [&](int move) {
      return Pointer{{200.0 + 20 * move, 150 + 45 * stroke + 40 * std::sin(move / 3.0)}};
    };
    timer.time([&] { tool->press(pointer(0)); });
    for (int move = 1; move < moves; ++move) timer.time([&] { tool->move(pointer(move)); });
    timer.time([&] { tool->release(pointer(moves - 1)); });
    timer.pause();
  }
}

Result<> run(Scenes& scenes, Report& report) {
  const std::string scene = "tower";
  BY_TRY(const std::filesystem::path mesh, scenes.input(scene));
  BY_TRY(Document document, furnished(mesh));
  Workspace workspace{std::move(document)};
  Stopwatch watch;
  EditTimer timer(workspace);
  report.figure(scene, "opening, with 1,000 props", watch.lap(), "s");

  for (const std::string prop : {"box", "sphere"}) {
    for (int move = 1; move <= strokes * moves; ++move) {
      timer.time([&] { workspace.attempt(transform({prop + "-1"}, translation({0.1 * move, 0, 0.05 * move}))); });
    }
    workspace.document.commit("Move");
    timer.pause();
    timer.report(report, scene, "moving a " + prop);
  }

  workspace.viewpoint = {.target = {25, 10, 50}, .yaw = 0, .pitch = 0, .distance = 8};
  scribble(workspace, ToolKind::brush, timer);
  timer.report(report, scene, "veneer brush");
  scribble(workspace, ToolKind::add, timer);
  timer.report(report, scene, "sculpting");
  report.figure(scene, "unfolding and checking it all, at a pause", timer.pause() * 1e3, "ms");
  return {};
}

const Registration registration("editor", "From an edit to the voxels that the viewport draws", run);

}  // namespace
}  // namespace brickyard::bench
