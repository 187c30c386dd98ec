#include "runtime/preview/particles/particles.hpp"

#include "runtime/preview/shaders.hpp"

namespace brickyard::preview {
namespace {

/// The arguments of the draw and the cursor, the list of the living, and the records.
constexpr std::size_t ring_bytes = 32 + layout::particle_capacity * (4 + sizeof(layout::ParticleRecord));
constexpr glm::ivec2 whole_ring(layout::particle_capacity / layout::particle_group, 1);

}  // namespace

void Particles::add(const Burst& burst, const MaterialTable& materials, double voxel_size) {
  seeds_.add(burst, unsimulated_, materials, voxel_size);
  time_left_ = layout::particle_life;
}

void Particles::advance(double seconds) {
  if (!may_live() || !(seconds > 0)) return;
  unsimulated_ += seconds;
  time_left_ -= seconds;
  if (!may_live()) clear();
}

void Particles::clear() {
  seeds_ = {};
  time_left_ = unsimulated_ = 0;
  stale_ = true;
}

Result<> Particles::prepare() {
  if (dress_) return {};
  BY_TRY(ring_, Buffer::make(queue_.device(), ring_bytes));
  pipelines_.bind(layout::particles_binding, ring_);
  BY_TRY(reset_, pipelines_.compute(shaders::reset_particles_comp));
  BY_TRY(spawn_, pipelines_.compute(shaders::spawn_particles_comp));
  BY_TRY(simulate_, pipelines_.compute(shaders::move_particles_comp));
  BY_TRY(wipe_, pipelines_.compute(shaders::wipe_ids_comp));
  BY_TRY(draw_, pipelines_.raster(shaders::particle_vert, shaders::particle_frag));
  BY_TRY(dress_, pipelines_.compute(shaders::particle_surfaces_comp));
  return {};
}

Result<double> Particles::simulate() {
  if (!may_live()) return 0;
  BY_CHECK(prepare());
  const std::vector<layout::SeedRecord> seeds = seeds_.take();
  BY_CHECK(queue_.fill<layout::SeedRecord>(seed_records_, seeds));
  pipelines_.bind(layout::seeds_binding, seed_records_);
  const bool wipes = std::exchange(stale_, false);
  const layout::PassRecord pass{.count = wipes ? layout::particle_capacity : 0,
                                .seconds = static_cast<float>(std::exchange(unsimulated_, 0))};
  BY_CHECK(queue_.run([&](const Commands& commands) {
    queue_.stamp(commands);
    pipelines_.dispatch(commands, reset_, pass, wipes ? whole_ring : glm::ivec2(1));
    pipelines_.dispatch(commands, spawn_, pass, {seeds.size(), 1});
    pipelines_.dispatch(commands, simulate_, pass, whole_ring);
    queue_.stamp(commands);
  }));
  return queue_.laps()[0];
}

void Particles::draw(const Commands& commands, const layout::PassRecord& pass, const RasterTargets& targets) const {
  const glm::ivec2 tiles = tiles_of(targets.depth->size);
  pipelines_.dispatch(commands, wipe_, pass, tiles);
  begin_drawing(commands, targets, layout::opaque_ids);
  pipelines_.use(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, draw_, pass);
  commands.vk.CmdDrawIndirect(commands.handle, ring_.handle.get(), 0, 1, 0);
  end_drawing(commands);
  pipelines_.dispatch(commands, dress_, pass, tiles);
}

}  // namespace brickyard::preview
