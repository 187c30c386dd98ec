#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "bake/voxelize/prepared_mesh.hpp"

namespace brickyard {

/// The shed meshes that were needed last. Chunks are baked region by region, so few are prepared more than once again.
/// Any thread may use it.
class MeshShelf {
 public:
  /// It holds from this many to twice as many.
  static constexpr std::size_t room = 1024;

  /// Null if it has none.
  [[nodiscard]] std::shared_ptr<const PreparedMesh> find(std::size_t step) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = young_.find(step); found != young_.end()) return found->second;
    auto old = old_.extract(step);
    return old ? keep(step, std::move(old.mapped())) : nullptr;
  }

  std::shared_ptr<const PreparedMesh> put(std::size_t step, PreparedMesh mesh) {
    auto shared = std::make_shared<const PreparedMesh>(std::move(mesh));
    const std::scoped_lock lock(mutex_);
    return keep(step, std::move(shared));
  }

 private:
  std::shared_ptr<const PreparedMesh> keep(std::size_t step, std::shared_ptr<const PreparedMesh> mesh) {
    if (young_.size() == room) old_ = std::exchange(young_, {});
    return young_[step] = std::move(mesh);
  }

  std::mutex mutex_;
  std::unordered_map<std::size_t, std::shared_ptr<const PreparedMesh>> young_, old_;
};

}  // namespace brickyard
