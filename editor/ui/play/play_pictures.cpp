#include "editor/ui/play/play_pictures.hpp"

namespace brickyard::editor {
namespace {

using namespace std::chrono_literals;

constexpr double fluid_play_seconds = 1.0 / 25;

/// A picture is at least 120 pixels high, however slow it is.
int coarsest_edge(glm::ivec2 size) { return std::max(size.y / 120, 1); }

}  // namespace

bool PlayPictures::update(Playthrough& run, const preview::DrawSettings& wanted, const LightChoice& light) {
  if (pending_.valid() && pending_.wait_for(0s) != std::future_status::ready) return false;
  const bool arrived = pending_.valid();
  const bool is_first = arrived && !last_;
  if (arrived) last_ = pending_.get();
  if (arrived && *last_ && drawn_edge_ == edge_ && !drawn_settling_) learn_speed(**last_);

  // It starts coarse: on a processor, one picture that is too fine takes seconds.
  if (!last_) ideal_edge_ = edge_ = coarsest_edge(wanted.size);
  if (is_first && *last_ && !(*last_)->in_software) ideal_edge_ = edge_ = 1;

  // A picture cannot be stopped, so the longer a finer one will take, the longer the player must have paused first.
  const std::chrono::duration<double> pause(0.4 + (last_ && *last_ ? 8 * (*last_)->seconds : 0));
  const auto now = std::chrono::steady_clock::now();
  const bool resized = std::exchange(size_, wanted.size) != wanted.size, relit = std::exchange(light_, light) != light;
  if (const int finer = (edge_ + 1) / 2; resized || relit || run.has_news()) {
    last_news_ = now;
    request(run.take_scene(), wanted, edge_, false);
  } else if (last_ && *last_ && !(*last_)->frame.settled) {
    if (now - last_news_ > 50ms) request(run.take_scene(), wanted, edge_, true);
  } else if (drawn_edge_ > finer && now - last_news_ > pause) {
    request(run.take_scene(), wanted, finer, false);
  }
  return arrived;
}

/// A new size costs new canvases, so it changes only when it is clearly wrong. One slow picture, as when a shader is
/// compiled, counts for little.
void PlayPictures::learn_speed(const PlayPicture& picture) {
  const double fitting = std::clamp(edge_ * std::sqrt(picture.seconds / fluid_play_seconds), 0.5, edge_ + 2.0);
  ideal_edge_ = glm::mix(ideal_edge_, fitting, 0.3);
  if (std::abs(ideal_edge_ + 0.4 - edge_) > 0.8) edge_ = static_cast<int>(std::round(ideal_edge_ + 0.4));
  edge_ = std::clamp(edge_, 1, coarsest_edge(size_));
}

void PlayPictures::request(PlayScene scene, preview::DrawSettings settings, int edge, bool settling) {
  settings.size = glm::max(settings.size / edge, 1);
  drawn_edge_ = edge;
  drawn_settling_ = settling;
  const auto picture = std::make_shared<std::promise<Result<PlayPicture>>>();
  pending_ = picture->get_future();
  thread_.lend([projector = projector_, scene = std::move(scene), settings, light = light_, settling, picture](
                   Result<preview::Renderer>& renderer, bool was_used) mutable {
    if (was_used) projector->forget_renderer();
    if (renderer) light.apply(*renderer, settling, settings);
    picture->set_value(renderer ? projector->draw(*renderer, scene, settings) : fail(renderer.error()));
  });
}

}  // namespace brickyard::editor
