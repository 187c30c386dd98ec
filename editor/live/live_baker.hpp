#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "editor/live/baked_level.hpp"

namespace brickyard::editor {

/// What to show.
struct BakeRequest {
  std::shared_ptr<const Outline> outline;
  std::filesystem::path path;
  Ids hidden;
  glm::dvec3 viewer{0};  ///< The chunks nearest to it are baked first. In metres.
};

/// Keeps the voxels and the findings of a level that is being edited.
class LiveBaker {
 public:
  LiveBaker();
  ~LiveBaker();

  /// Works out which chunks are out of date. A level that cannot be baked leaves the voxels as they were, and one
  /// past `LiveChunks::limit` leaves none. The error becomes the only finding.
  void start(const BakeRequest& request);
  /// The same for the voxels alone, and much sooner: it unfolds only the objects that changed. False if that will not
  /// do. Either way, `start` must follow before the next review.
  [[nodiscard]] bool sketch(const BakeRequest& request);
  /// Bakes some of the waiting chunks, in parallel, and returns how many.
  std::size_t bake(std::size_t most = ~std::size_t{0});
  [[nodiscard]] std::size_t chunks_waiting() const;
  /// Enough chunks to keep every core busy, and few enough to stop soon.
  [[nodiscard]] static std::size_t batch();
  /// Renews the findings, once no chunk is waiting. They are those of the whole level, whatever is hidden, which may
  /// take a while: it gives up as soon as `is_wanted` says no.
  void review(const std::function<bool()>& is_wanted = {});
  /// Whether a file that the level names has changed, so that it is worth starting again.
  [[nodiscard]] bool sources_changed();

  [[nodiscard]] std::shared_ptr<const BakedLevel> snapshot() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brickyard::editor
