#include "runtime/preview/picker.hpp"

#include "runtime/preview/shaders.hpp"

namespace brickyard::preview {
namespace {

layout::PickRecord query_of(const Ray& ray, const FrameSpace& space) {
  if (!ray.usable()) return {.direction = {0, 0, 1}};
  const double speed = glm::length(ray.direction);
  return {space.from_voxels(ray.origin), static_cast<float>(std::min(ray.range * speed, 1e30)), ray.direction / speed};
}

}  // namespace

Result<std::vector<std::optional<Pick>>> Picker::cast(Queue& queue, Pipelines& pipelines, std::span<const Ray> rays,
                                                      const FrameSpace& space, std::span<const PlacedVolume> volumes) {
  BY_CHECK(queries_.reserve(queue.device(), rays.size() * sizeof(layout::PickRecord), Side::host));
  const std::span queries(reinterpret_cast<layout::PickRecord*>(queries_.mapped), rays.size());
  std::ranges::transform(rays, queries.begin(), [&](const Ray& ray) { return query_of(ray, space); });
  pipelines.bind(layout::picks_binding, queries_);
  BY_TRY(const VkPipeline pipeline, pipelines.compute(shaders::pick_comp));
  const auto count = static_cast<std::uint32_t>(rays.size()), group = layout::tile_edge * layout::tile_edge;
  BY_CHECK(queue.run([&](const Commands& commands) {
    pipelines.dispatch(commands, pipeline, {.count = count}, {(count + group - 1) / group, 1});
  }));

  std::vector<std::optional<Pick>> picks(rays.size());
  for (std::size_t index = 0; index < rays.size(); ++index) {
    const layout::PickRecord& query = queries[index];
    if (query.volume < 0) continue;
    const PlacedVolume& volume = volumes[query.volume];
    picks[index] = Pick{volume.piece, volume.origin + query.voxel, static_cast<Face>(query.face),
                        query.range / glm::length(rays[index].direction)};
  }
  return picks;
}

}  // namespace brickyard::preview
