#pragma once

#include <future>

#include "editor/play/playthrough.hpp"
#include "editor/play/projector.hpp"
#include "editor/ui/picture_thread.hpp"

namespace brickyard::editor {

/// Has a run drawn by the viewport's renderer, whose shaders are ready, one picture at a time. It draws as few pixels
/// as keep the run fluid, and more once all is still and the light has settled.
class PlayPictures {
 public:
  PlayPictures(PictureThread& thread, std::shared_ptr<const Package> package)
      : thread_(thread), projector_(std::make_shared<Projector>(std::move(package))) {}

  /// Takes a finished picture, and asks for the next if it would differ. Returns whether there is a new one.
  bool update(Playthrough& run, const preview::DrawSettings& wanted, const LightChoice& light);
  /// Nothing before the first.
  [[nodiscard]] const std::optional<Result<PlayPicture>>& last() const { return last_; }

 private:
  void request(PlayScene scene, preview::DrawSettings settings, int edge, bool settling);
  void learn_speed(const PlayPicture& picture);

  PictureThread& thread_;
  std::shared_ptr<Projector> projector_;  // A picture in the making may outlast this object.
  std::future<Result<PlayPicture>> pending_;
  std::optional<Result<PlayPicture>> last_;
  glm::ivec2 size_{0};
  LightChoice light_;
  double ideal_edge_ = 2;  // How many of the window's pixels one of the picture's should span.
  int edge_ = 2, drawn_edge_ = 0;
  bool drawn_settling_ = false;
  std::chrono::steady_clock::time_point last_news_;
};

}  // namespace brickyard::editor
