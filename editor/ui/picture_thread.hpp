#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "editor/tools/workspace.hpp"
#include "runtime/preview/draw_settings.hpp"
#include "runtime/preview/frame.hpp"

namespace brickyard::preview {
class Renderer;
}

namespace brickyard::editor {

/// How the artist wants levels lit, in the viewport and in play.
struct LightChoice {
  std::optional<preview::Quality> quality;  ///< Nothing for what the device draws fluidly.
  bool work_light = false;                  ///< An ambient light, by which unlit rooms can be read.

  /// `settling` is for a picture of a view that has not changed, which takes the probes further.
  void apply(const preview::Renderer& renderer, bool settling, preview::DrawSettings& settings) const;
  friend bool operator==(const LightChoice&, const LightChoice&) = default;
};

/// All that decides what the viewport's picture shows.
struct Shot {
  std::shared_ptr<const BakedLevel> baked;
  Viewpoint viewpoint;
  double pixel_ratio = 1;
  std::optional<Section> section;
  preview::View view = preview::View::lit;
  preview::Path path = preview::Path::rays;
  LightChoice light;
  bool in_gesture = false;  ///< More shots are likely to follow.

  [[nodiscard]] bool looks_like(const Shot& other) const;
};

struct ShotPicture {
  Shot shot;
  Result<preview::Frame> frame;
};

/// Draws with the preview on a thread of its own. While shots keep coming it draws as few pixels as keep them fluid;
/// when they stop it lets the light settle, works up to all pixels, and on a graphics card goes on to add samples.
class PictureThread {
 public:
  /// `publish` is called on that thread.
  using Publish = std::function<void(std::shared_ptr<const ShotPicture>)>;
  /// `was_used` says that a shot was drawn since the last errand.
  using Errand = std::function<void(Result<preview::Renderer>& renderer, bool was_used)>;

  explicit PictureThread(Publish publish);
  void request(Shot shot);
  /// Runs an errand with the renderer, on that thread, in place of any that still waits.
  void lend(Errand errand);

 private:
  void run(const std::stop_token& stop);
  bool interrupted(const std::stop_token& stop, std::chrono::milliseconds wait);
  Result<> stage(preview::Renderer& renderer, const std::shared_ptr<const BakedLevel>& baked);
  Result<> develop(preview::Renderer& renderer, const Shot& shot, const std::stop_token& stop);

  Publish publish_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::optional<Shot> request_;
  Errand errand_;
  std::shared_ptr<const BakedLevel> staged_;
  double seconds_a_pixel_ = 0;
  std::jthread thread_;
};

}  // namespace brickyard::editor
