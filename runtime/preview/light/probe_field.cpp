#include "runtime/preview/light/probe_field.hpp"

#include "runtime/preview/shaders.hpp"

namespace brickyard::preview {
namespace {

constexpr int sweep_steps = layout::probe_edge;
constexpr int shock_steps = 2 * sweep_steps;
/// The samples that a pixel keeps just after a change, while probes take it in, and after that.
constexpr int shocked_history = 3, stirred_history = 8, calm_history = 32;
/// From this many metres outside a level, its probes lie twice as far apart.
constexpr double coarsening_metres = 20;
constexpr double least_probes_across = 6;

}  // namespace

ProbeField::ProbeField(Queue& queue, Pipelines& pipelines)
    : queue_(queue),
      pipelines_(pipelines),
      grade_(queue.device().in_software()
                 ? Grade{1.6, {14, 8, 14}, 4, 6, 2}
                 : Grade{0.4, {layout::slot_width, layout::slot_height, layout::slot_width}, 20, 64, 1}) {}

Result<> ProbeField::ready() {
  if (tiles_.size.x != 0) return {};
  BY_TRY(probes_, Buffer::make(queue_.device(), sizeof(layout::ProbeRecord) * layout::probe_capacity));
  BY_TRY(rays_, Buffer::make(queue_.device(),
                             sizeof(layout::ProbeRayRecord) * layout::probe_directions * layout::probe_capacity));
  const glm::ivec2 tiles(layout::tiles_across, layout::probe_capacity / layout::tiles_across);
  BY_TRY(tiles_, queue_.make_canvas(tiles * layout::probe_tile, layout::tile_layers, tile_format,
                                    VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT));
  pipelines_.bind(layout::probes_binding, probes_);
  pipelines_.bind(layout::probe_rays_binding, rays_);
  pipelines_.bind(layout::tiles_binding, tiles_);
  pipelines_.bind(layout::sampled_tiles_binding, tiles_);
  return {};
}

void ProbeField::forget() {
  cascades_.clear();
  steps_taken_ = 0;
}

void ProbeField::follow(const Camera& camera, const VoxelBox& bounds, const Circumstances& now, int steps,
                        const FrameSpace& space, layout::FrameRecord& frame) {
  const glm::dvec3 focus = (camera.height ? camera.target : camera.eye) / space.voxel_size;
  const glm::dvec3 nearest = glm::min(glm::max(focus, glm::dvec3(bounds.min.vec())), glm::dvec3(bounds.max.vec()));
  const double metres = camera.height.value_or(glm::distance(focus, nearest) * space.voxel_size);
  const glm::dvec3 size = bounds.size();
  const double spacing = std::min(grade_.spacing * (1 + metres / coarsening_metres) / space.voxel_size,
                                  std::max({size.x, size.y, size.z}) / least_probes_across);
  std::vector<Cascade> cascades = plan_cascades(bounds, focus, spacing, grade_.window);
  count_ = 0;
  for (const Cascade& cascade : cascades) {
    frame.cascades[frame.cascade_count++] = cascade.record(space, cascades_, static_cast<int>(count_));
    count_ += cascade.probes();
  }

  const bool rebuilt = cascades_.empty() || now.world != known_.world || now.section != known_.section;
  const bool shocked = rebuilt || now.lights != known_.lights;
  must_link_ = rebuilt || now.pieces != known_.pieces;
  must_place_ = must_link_ || !std::ranges::equal(cascades, cascades_, &Cascade::has_probes_of);
  if (shocked) shock_left_ = shock_steps;
  if (shocked || must_link_) recasts_left_ = grade_.recast_sweeps * sweep_steps;
  if (shocked || must_place_) steps_left_ = recasts_left_ + grade_.sweeps * sweep_steps;
  if (count_ == 0) steps_left_ = 0;
  cascades_ = std::move(cascades);
  known_ = now;
  frame.history = static_cast<float>(history_after(steps));
  frame.probe_rays = static_cast<float>(grade_.sweeps);
  frame.probe_bounces = grade_.bounces;
}

int ProbeField::history_after(int steps) const {
  return shock_left_ > 0 ? shocked_history / steps : recasts_left_ > 0 ? stirred_history / steps : calm_history;
}

Result<double> ProbeField::advance(int steps) {
  double seconds = 0;
  for (; steps > 0 && !settled(); --steps) {
    BY_TRY(const double spent, step());
    seconds += spent;
  }
  return seconds;
}

Result<double> ProbeField::step() {
  BY_TRY(const VkPipeline place, pipelines_.compute(shaders::place_probes_comp));
  BY_TRY(const VkPipeline link, pipelines_.compute(shaders::link_probes_comp));
  BY_TRY(const VkPipeline trace, pipelines_.compute(shaders::trace_probes_comp));
  BY_TRY(const VkPipeline blend, pipelines_.compute(shaders::blend_probes_comp));
  const std::uint32_t groups = (count_ + layout::probe_group - 1) / layout::probe_group;
  BY_CHECK(queue_.run([&](const Commands& commands) {
    layout::PassRecord pass{.sample_index = steps_taken_, .count = count_, .flag = must_link_ ? 1U : 0U};
    queue_.stamp(commands);
    if (must_place_) {
      pipelines_.dispatch(commands, place, pass, {groups, 1});
      pipelines_.dispatch(commands, link, pass, {groups, layout::probe_links});
    }
    pass.flag = recasts_left_ > 0 ? 1 : 0;
    pipelines_.dispatch(commands, trace, pass, {groups, must_place_ ? layout::probe_directions : layout::probe_edge});
    pipelines_.dispatch(commands, blend, pass, {groups * layout::probe_tile, 1});
    queue_.stamp(commands);
  }));
  must_place_ = must_link_ = false;
  ++steps_taken_;
  for (int* left : {&steps_left_, &recasts_left_, &shock_left_}) *left = std::max(*left - 1, 0);
  return queue_.laps()[0];
}

}  // namespace brickyard::preview
