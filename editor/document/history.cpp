#include "editor/document/history.hpp"

namespace brickyard::editor {

void History::weigh(Step& step) {
  constexpr std::size_t id_bytes = 80;  // A node of a set, with its string.
  bytes_ -= step.bytes;
  step.bytes =
      sizeof step + step.change.bytes() + (step.selected_before.size() + step.selected_after.size()) * id_bytes;
  bytes_ += step.bytes;
}

void History::add(std::string name, Change undoing, Ids selected_before, Ids selected_after) {
  for (; steps_.size() > done_; steps_.pop_back()) bytes_ -= steps_.back().bytes;
  steps_.push_back(
      {std::move(name), std::move(undoing), std::move(selected_before), std::move(selected_after), ++last_state_});
  weigh(steps_.back());
  for (; bytes_ > cap_ && steps_.size() > 1; steps_.pop_front()) {
    bytes_ -= steps_.front().bytes;
    first_state_ = steps_.front().state;
  }
  done_ = steps_.size();
}

const Ids& History::undo(Level& level) {
  Step& step = steps_[--done_];
  step.change.swap_with(level);
  weigh(step);
  return step.selected_before;
}

const Ids& History::redo(Level& level) {
  Step& step = steps_[done_++];
  step.change.swap_with(level);
  weigh(step);
  return step.selected_after;
}

void History::for_each_file(const std::function<void(FileReference&)>& visit) {
  for (Step& step : steps_) step.change.for_each_file(visit);
}

}  // namespace brickyard::editor
