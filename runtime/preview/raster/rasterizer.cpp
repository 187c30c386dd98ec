#include "runtime/preview/raster/rasterizer.hpp"

#include <numeric>

#include "runtime/preview/shaders.hpp"

namespace brickyard::preview {
namespace {

constexpr std::uint32_t quad_vertices = 6, quad_words = sizeof(Quad) / 4;
/// Every driver takes so many workgroups along one axis.
constexpr std::uint32_t batches_across = 32768;
/// A quad's id is its batch and its place in it.
constexpr std::size_t batch_limit = std::size_t{1} << 21;

/// What comes before the lists of visible quads.
struct ListHeads {
  std::array<VkDrawIndirectCommand, layout::quad_lists> draws{};
  std::uint32_t medium_count = 0, medium_end = 0;
};

glm::vec3 centre_in_frame(const PlacedVolume& volume, const MeshSection& section) {
  const glm::mat3x4& rows = volume.record.to_local;
  const glm::vec3 local = glm::vec3(section.origin - volume.origin) + static_cast<float>(section.edge()) / 2;
  return rows * (local - glm::vec4(0, 0, 0, 1) * rows);
}

}  // namespace

Result<> Rasterizer::update(const Stage& stage, std::span<const PlacedVolume> volumes, MeshMethod method,
                            glm::dvec3 eye, double reach) {
  BY_CHECK(compile());
  const ChunkCoord eye_chunk = chunk_of(VoxelCoord::of(glm::floor(eye)));
  const bool staged = std::exchange(stage_version_, stage.version()) != stage.version();
  const bool restyled = method != method_ || (staged && materials_ != stage.materials());
  const bool zoomed = std::exchange(asked_reach_, reach) != reach;
  const bool moved = std::exchange(eye_, eye_chunk) != eye_chunk;
  if (restyled || zoomed) reach_ = reach;
  if (restyled) {
    stores_.clear();
    method_ = method;
    materials_ = stage.materials();
  }

  std::erase_if(stores_,
                [&](const auto& store) { return std::ranges::count(volumes, store.first, &PlacedVolume::piece) == 0; });
  for (const PlacedVolume& piece : volumes.subspan(1)) store_of(piece).update(*piece.grid, {}, HUGE_VAL);
  if (!moved && !staged && !restyled && !zoomed) return queue_.flush();

  QuadStore& world = store_of(volumes[0]);
  bool changed = world.update(*volumes[0].grid, eye, reach_) || staged || restyled;
  while (!world.fits() && reach_ > 1) {
    reach_ = std::min(reach_, double{coordinate_limit}) / 2;
    changed |= world.update(*volumes[0].grid, eye, reach_);
  }
  version_ += changed ? 1 : 0;
  return queue_.flush();
}

Result<> Rasterizer::compile() {
  if (!first_page_) first_page_ = heap_.take(1);
  if (!first_page_) return fail(Fault::machine, "the GPU has no memory for meshes");
  BY_TRY(wipe_, pipelines_.compute(shaders::wipe_ids_comp));
  BY_TRY(cull_, pipelines_.compute(shaders::cull_quads_comp));
  BY_TRY(cull_and_fill_, pipelines_.compute(shaders::cull_quads_comp, layout::variant_fill));
  BY_TRY(fill_, pipelines_.compute(shaders::fill_quads_comp));
  BY_TRY(plain_, pipelines_.raster(shaders::quad_vert, shaders::quad_frag));
  BY_TRY(cut_out_, pipelines_.raster(shaders::quad_vert, shaders::quad_frag, layout::variant_cut_out));
  BY_TRY(depth_only_, pipelines_.raster(shaders::quad_vert, nullptr));
  return {};
}

QuadStore& Rasterizer::store_of(const PlacedVolume& volume) {
  return stores_.try_emplace(volume.piece, heap_, materials_, method_).first->second;
}

Result<TriangleCounts> Rasterizer::choose(std::span<const PlacedVolume> volumes, const Frustum& frustum,
                                          glm::vec3 eye) {
  struct Chosen {
    float distance;
    std::uint32_t volume;
    const std::pair<const MeshSection, QuadStore::Placed>* mesh;
  };
  std::vector<Chosen> chosen;
  TriangleCounts triangles;
  for (std::uint32_t index = 0; index < volumes.size(); ++index) {
    for (const auto& mesh : store_of(volumes[index]).placed()) {
      const std::uint32_t own = 2 * std::reduce(mesh.second.counts.begin(), mesh.second.counts.end());
      const glm::vec3 centre = centre_in_frame(volumes[index], mesh.first);
      triangles.all += own;
      if (!frustum.may_hold(centre, static_cast<float>(mesh.first.edge()))) continue;
      triangles.in_frustum += own;
      chosen.push_back({glm::distance(centre, eye), index, &mesh});
    }
  }
  std::ranges::sort(chosen, {}, &Chosen::distance);

  batches_.clear();
  quads_ = {};
  for (const Chosen& one : chosen) add_batches(volumes[one.volume], one.volume, one.mesh->first, one.mesh->second);
  BY_CHECK(queue_.fill<layout::BatchRecord>(batch_records_, batches_));
  BY_CHECK(visible_.reserve(queue_.device(), sizeof(ListHeads) + triangles.in_frustum / 2 * sizeof(std::uint32_t)));
  pipelines_.bind(layout::quads_binding, heap_.buffer());
  pipelines_.bind(layout::batches_binding, batch_records_);
  pipelines_.bind(layout::visible_binding, visible_);
  return triangles;
}

void Rasterizer::add_batches(const PlacedVolume& volume, std::uint32_t index, const MeshSection& section,
                             const QuadStore::Placed& placed) {
  std::uint32_t address = placed.pages.address();
  for (std::uint32_t list = 0; list < layout::quad_lists; ++list) {
    for (std::uint32_t left = placed.counts[list]; left > 0 && batches_.size() < batch_limit;) {
      const std::uint32_t count = std::min(left, layout::batch_quads);
      batches_.push_back({section.origin - volume.origin, index, address, count, list});
      quads_[list] += count;
      address += count * quad_words;
      left -= count;
    }
  }
}

void Rasterizer::draw(const Commands& commands, layout::PassRecord pass, const RasterTargets& targets) const {
  pass.target_size = targets.depth->size;
  cull(commands, pass, targets.quad_ids != nullptr);
  begin_drawing(commands, targets, layout::opaque_ids);
  draw_list(commands, pass, targets.quad_ids ? plain_ : depth_only_, layout::opaque_quads);
  if (targets.quad_ids) draw_list(commands, pass, cut_out_, layout::billboard_quads);
  end_drawing(commands);
  if (!targets.quad_ids || !chose_glass()) return;
  begin_drawing(commands, targets, layout::clear_ids);
  draw_list(commands, pass, plain_, layout::clear_quads);
  end_drawing(commands);
}

void Rasterizer::cull(const Commands& commands, layout::PassRecord pass, bool fills) const {
  ListHeads heads{.medium_end = quads_[layout::opaque_quads]};
  for (std::uint32_t list = 0, first = 0; list < layout::quad_lists; first += quads_[list++] * quad_vertices) {
    heads.draws[list] = {.instanceCount = 1, .firstVertex = first};
  }
  commands.write(visible_, heads);
  if (fills) pipelines_.dispatch(commands, wipe_, pass, tiles_of(pass.target_size));
  pass.count = static_cast<std::uint32_t>(batches_.size());
  const glm::ivec2 groups(std::min(pass.count, batches_across), (pass.count + batches_across - 1) / batches_across);
  pass.target = layout::filled_depths;
  pipelines_.dispatch(commands, fills ? cull_and_fill_ : cull_, pass, groups);
  if (!fills) return;
  const glm::ivec2 fillers(std::min(heads.medium_end, batches_across), 1);
  pipelines_.dispatch(commands, fill_, pass, fillers);
  pass.target = layout::filled_ids;
  pipelines_.dispatch(commands, cull_and_fill_, pass, groups);
  pipelines_.dispatch(commands, fill_, pass, fillers);
}

void Rasterizer::draw_list(const Commands& commands, const layout::PassRecord& pass, VkPipeline pipeline,
                           std::uint32_t list) const {
  if (quads_[list] == 0) return;
  pipelines_.use(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline, pass);
  commands.vk.CmdDrawIndirect(commands.handle, visible_.handle.get(), list * sizeof(VkDrawIndirectCommand), 1, 0);
}

}  // namespace brickyard::preview
