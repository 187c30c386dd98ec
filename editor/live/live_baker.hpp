#pragma once

#include <filesystem>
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

/// Keeps the voxels of a level that is being edited. It runs the bake's own stages, but prepares only the placements
/// that changed, and bakes only the chunks that those reach.
class LiveBaker {
 public:
  /// All are in memory at once, so a slip of the finger in a size must not be baked.
  static constexpr std::size_t chunks_limit = 250'000;

  LiveBaker();
  ~LiveBaker();

  /// Works out which chunks are out of date. A level that cannot be baked leaves the voxels as they were, and one
  /// past `chunks_limit` leaves none. The error becomes the only finding.
  void start(const BakeRequest& request);
  /// Bakes some of the waiting chunks, in parallel, and returns how many.
  std::size_t bake(std::size_t most = ~std::size_t{0});
  [[nodiscard]] std::size_t chunks_waiting() const;
  /// Renews the findings, once no chunk is waiting.
  void review();
  /// Whether a file that the level names has changed, so that it is worth starting again.
  [[nodiscard]] bool sources_changed();

  [[nodiscard]] std::shared_ptr<const BakedLevel> snapshot() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brickyard::editor
