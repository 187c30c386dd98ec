#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "editor/document/change.hpp"
#include "editor/document/outline.hpp"

namespace brickyard::editor {

/// The steps that can be undone and redone. Past its memory cap it forgets the oldest, but never the newest.
class History {
 public:
  static constexpr std::size_t default_cap = std::size_t{256} << 20;

  struct Step {
    std::string name;
    Change change;
    Ids selected_before, selected_after;
    std::uint64_t state = 0;  ///< Names the level as it is after this step.
    std::size_t bytes = 0;
  };

  explicit History(std::size_t cap_bytes = default_cap) : cap_(cap_bytes) {}

  /// Forgets the steps that were undone.
  void add(std::string name, Change undoing, Ids selected_before, Ids selected_after);
  /// These change the level, and return the selection that goes with it. There must be such a step.
  const Ids& undo(Level& level);
  const Ids& redo(Level& level);

  [[nodiscard]] const std::deque<Step>& steps() const { return steps_; }
  /// How many of the steps are in effect.
  [[nodiscard]] std::size_t done() const { return done_; }
  /// The same number whenever the level is at the same step.
  [[nodiscard]] std::uint64_t state() const { return done_ == 0 ? first_state_ : steps_[done_ - 1].state; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  void for_each_file(const std::function<void(FileReference&)>& visit);

 private:
  void weigh(Step& step);

  std::size_t cap_, bytes_ = 0, done_ = 0;
  std::uint64_t first_state_ = 0, last_state_ = 0;
  std::deque<Step> steps_;
};

}  // namespace brickyard::editor
