#include "bake/scene/host_finder.hpp"

namespace brickyard {

void HostFinder::finish(std::uint32_t end_instance) {
  begin_object(end_instance);
  if (starts_.front().wishes == wishes_.size()) return;
  std::vector<std::uint32_t> ends(objects_.size());
  for (std::size_t i = objects_.size(); i-- > 0;) {
    ends[i] = std::max(ends[i], starts_[i + 1].instance);
    if (const auto group = objects_[i].group) ends[*group] = std::max(ends[*group], ends[i]);
  }
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    if (!objects_[i].object->is<LightObject>() || starts_[i].wishes == starts_[i + 1].wishes) continue;
    FittingWish& wish = wishes_[starts_[i].wishes];
    const std::optional<std::size_t> host = objects_[i].parent;
    wish.first_instance = starts_[host.value_or(0)].instance;
    wish.end_instance = host ? ends[*host] : end_instance;
  }
}

}  // namespace brickyard
