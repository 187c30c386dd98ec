#include "bake/compose/lost_paint.hpp"

#include "bake/compose/limits.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {

void add_lost_paint(const Scene& scene, const std::function<bool(std::size_t step)>& shows,
                    std::vector<Finding>& findings) {
  const std::vector<Placement>& placements = scene.placements;
  for (std::size_t step = 0; step < placements.size();) {
    const Placement& first = placements[step];
    bool shown = !first.is_painted;
    do {
      shown = shown || shows(step);
    } while (++step < placements.size() && placements[step].entry == first.entry &&
             placements[step].object == first.object);
    if (shown) continue;
    findings.push_back(
        {"lost-paint", Severity::warning,
         "the paint " + quote_briefly(first.object) + " has lost its surface, and is kept in case that comes back",
         first.object, VoxelCoord::of(glm::floor(to_voxels(first, scene.catalog.voxel_size)[3]))});
  }
}

}  // namespace brickyard
