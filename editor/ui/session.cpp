#include "editor/ui/session.hpp"

#include "editor/document/material_edits.hpp"
#include "editor/ui/remembered_view.hpp"

namespace brickyard::editor {
namespace {

/// Makes `told` the same as `now`, and says whether it was not.
template <class Told, class Now>
bool catch_up(Told& told, const Now& now) {
  if (told == now) return false;
  told = now;
  return true;
}

}  // namespace

Session::Session(Document document) : workspace{std::move(document)}, tool_(make_tool(tool_kind_, workspace)) {
  bake_ = std::make_unique<BakeThread>([this](std::shared_ptr<const BakedLevel> baked) {
    QMetaObject::invokeMethod(this, [this, baked = std::move(baked)] { receive(baked); }, Qt::QueuedConnection);
  });
}

bool Session::up_to_date() const {
  return bake_->idle() && workspace.baked->unfolded->outline == workspace.document.snapshot() &&
         workspace.baked->chunks_waiting == 0;
}

void Session::receive(std::shared_ptr<const BakedLevel> baked) {
  workspace.baked = std::move(baked);
  const UnfoldedLevel& unfolded = *workspace.baked->unfolded;
  if (unfolded.outline == document().snapshot() && std::exchange(frames_level_, false) && !document().attempting()) {
    Bounds bounds;
    for (const Bounds& placed : unfolded.placed) bounds.include(placed, glm::dmat4(1));
    workspace.viewpoint.frame(bounds);
  }
  reveal_if_measured();
  sync();
}

void Session::open(Document document) {
  act([&] {
    workspace.document = std::move(document);
    workspace.viewpoint = {.size = workspace.viewpoint.size};
    workspace.section.reset();
    workspace.hidden = workspace.locked = {};
    told_.path.clear();
    to_reveal_.clear();
    frames_level_ = !recall_view(workspace);
  });
}

void Session::take_tool(ToolKind kind) {
  act([&] { tool_ = make_tool(tool_kind_ = kind, workspace); });
}

void Session::edit(std::string name, const Edit& edit) {
  act([&] { workspace.edit(std::move(name), edit); });
}

void Session::act(const std::function<void()>& action) {
  tool_->cancel();
  action();
  sync();
}

void Session::fly_to(const Bounds& bounds) {
  constexpr int flight_ms = 300;
  Viewpoint goal = workspace.viewpoint;
  goal.frame(bounds);
  flight_.stop();
  flight_.disconnect(this);
  flight_.setStartValue(0.0);
  flight_.setEndValue(1.0);
  flight_.setDuration(flight_ms);
  flight_.setEasingCurve(QEasingCurve::InOutQuad);
  connect(&flight_, &QVariantAnimation::valueChanged, this,
          [this, goal, start = workspace.viewpoint, last = workspace.viewpoint](const QVariant& share) mutable {
            start.size = last.size = workspace.viewpoint.size;  // A panel that changes its size is not the artist.
            if (workspace.viewpoint != last) return flight_.stop();
            workspace.viewpoint = last = start.toward(goal, share.toDouble());
            sync();
          });
  flight_.start();
}

void Session::reveal_selection() {
  to_reveal_ = selection();
  reveal_if_measured();
}

void Session::reveal_if_measured() {
  if (workspace.baked->unfolded->outline != document().snapshot()) return;
  const Bounds bounds = workspace.bounds_of(std::exchange(to_reveal_, {}));
  if (!bounds.empty() && !workspace.viewpoint.shows(bounds)) fly_to(bounds);
}

void Session::sync() {
  if (std::exchange(syncing_, true)) return;
  Changes changes{.document = catch_up(told_.path, document().path()),
                  .level = catch_up(told_.level, document().snapshot()),
                  .settled = !document().attempting() && catch_up(told_.settled, document().snapshot()),
                  .selection = catch_up(told_.selection, selection()),
                  .baked = catch_up(told_.baked, workspace.baked),
                  .tool = catch_up(told_.tool, tool_kind_)};
  if (changes.settled && !has_material(document().level(), workspace.options.material))
    workspace.options.material = default_material;
  changes.options = catch_up(told_.options, workspace.options);
  if (changes.settled) {  // An id that is gone may be given to a new object.
    for (Ids* ids : {&workspace.hidden, &workspace.locked})
      std::erase_if(*ids, [this](const std::string& id) { return !outline().find(id); });
  }
  const bool hides = catch_up(told_.hidden, workspace.hidden);
  changes.visibility = catch_up(told_.locked, workspace.locked) || hides;
  if (changes.document || changes.level || hides) {
    bake_->request({document().snapshot(), document().path(), workspace.hidden, workspace.viewpoint.target});
  }
  for (const auto& watcher : watchers_) watcher(changes);
  syncing_ = false;
}

}  // namespace brickyard::editor
