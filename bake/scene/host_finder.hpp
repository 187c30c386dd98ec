#pragma once

#include <span>
#include <vector>

#include "bake/scene/level_tree.hpp"
#include "bake/scene/scene.hpp"

namespace brickyard {

/// Gives the lights of one use of a level file their hosts: the object that each is on, else its group, else the whole
/// file. A host may come after its light, so that is done when all is unfolded.
class HostFinder {
 public:
  HostFinder(std::span<const TreeObject> objects, std::vector<FittingWish>& wishes)
      : objects_(objects), wishes_(wishes) {}

  /// Comes before each of the objects is unfolded.
  void begin_object(std::uint32_t instance) { starts_.push_back({instance, wishes_.size()}); }
  void finish(std::uint32_t end_instance);

 private:
  struct Start {
    std::uint32_t instance;
    std::size_t wishes;
  };

  std::span<const TreeObject> objects_;
  std::vector<FittingWish>& wishes_;
  std::vector<Start> starts_;
};

}  // namespace brickyard
