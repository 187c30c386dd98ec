#include "runtime/preview/film.hpp"

#include <cstring>

#include "runtime/preview/shaders.hpp"

namespace brickyard::preview {
namespace {

/// Where in the pixel a sample lies, from its centre. Any run of samples covers the pixel evenly.
glm::vec2 jitter_of(std::uint32_t sample) {
  return glm::fract(0.5 + glm::dvec2(0.754877666, 0.569840291) * static_cast<double>(sample)) - 0.5;
}

/// So many samples have taken each point of each light, and their shadows need no smoothing.
constexpr std::uint32_t shadow_samples = 4;

}  // namespace

Result<> Film::load(const DrawSettings& settings, const layout::FrameRecord& frame, float far) {
  settings_ = settings;
  frame_ = frame;
  far_ = far;
  samples_ = 0;
  times_ = {};
  BY_CHECK(make_canvases());
  const Device& device = queue_.device();
  BY_CHECK(picture_.reserve(device, picture_bytes()));
  BY_CHECK(fetched_picture_.reserve(device, picture_bytes(), Side::host));
  pipelines_.bind(layout::picture_binding, picture_);
  if (settings.depth) {
    BY_CHECK(depths_.reserve(device, picture_bytes()));
    BY_CHECK(fetched_depths_.reserve(device, picture_bytes(), Side::host));
    pipelines_.bind(layout::depth_binding, depths_);
  }
  return compile();
}

Result<> Film::make_canvases() {
  const auto fit = [&](Canvas& canvas, std::uint32_t layers, VkFormat format, VkImageUsageFlags usage) {
    return queue_.fit(canvas, frame_.size, layers, format, usage);
  };
  BY_CHECK(fit(surfaces_, layout::surface_layers, VK_FORMAT_R32G32B32A32_UINT, VK_IMAGE_USAGE_STORAGE_BIT));
  BY_CHECK(fit(sums_, layout::sum_layers, VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT));
  pipelines_.bind(layout::surfaces_binding, surfaces_);
  pipelines_.bind(layout::sums_binding, sums_);
  if (settings_.path != Path::mesh && !particles_.may_live()) return {};
  BY_CHECK(fit(quad_ids_, layout::id_layers, quad_id_format,
               VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT));
  BY_CHECK(fit(quad_depths_, 1, depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT));
  pipelines_.bind(layout::quad_ids_binding, quad_ids_);
  return {};
}

Result<> Film::compile() {
  const bool lit = settings_.view == View::lit, mesh = settings_.path == Path::mesh;
  const std::uint32_t look = lit ? layout::variant_lit : settings_.view == View::albedo ? 0 : layout::variant_authoring;
  BY_TRY(find_surfaces_, pipelines_.compute(mesh ? shaders::quad_surfaces_comp : shaders::trace_surfaces_comp, look));
  const std::uint32_t indirect = has_indirect_light() ? layout::variant_indirect : 0;
  BY_TRY(light_, pipelines_.compute(shaders::light_comp, look | (mesh ? layout::variant_mesh : 0) | indirect));
  BY_TRY(develop_, pipelines_.compute(shaders::develop_comp, (look & layout::variant_lit) | indirect));
  if (lit) {
    BY_TRY(smooth_, pipelines_.compute(shaders::smooth_comp));
    BY_TRY(meter_, pipelines_.compute(shaders::meter_comp, indirect));
  }
  if (settings_.floor) {
    BY_TRY(lay_floor_, pipelines_.compute(shaders::floor_surfaces_comp));
  }
  if (settings_.depth) {
    BY_TRY(find_depths_, pipelines_.compute(shaders::depth_comp));
  }
  return {};
}

Result<Frame> Film::expose(int samples, const Rasterizer& rasterizer) {
  if (settings_.view == View::albedo) samples = samples_ == 0 ? 1 : 0;
  // Each sample is a run of its own, since a driver may take a long run for a hang.
  for (int left = samples; left > 0; --left) {
    BY_CHECK(queue_.run([&](const Commands& commands) {
      add_sample(commands, rasterizer);
      if (left == 1) develop(commands);
    }));
    const auto laps = queue_.laps();
    times_.surfaces += laps[0];
    times_.lighting += laps[1];
    times_.gathering += laps[2];
    times_.developing += laps[3];
  }
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(fetched_picture_.mapped);
  Frame frame{.picture = {frame_.size.x, frame_.size.y, Bytes(pixels, pixels + picture_bytes())},
              .samples = static_cast<int>(samples_),
              .times = times_};
  if (settings_.depth) {
    frame.depths.resize(picture_bytes() / sizeof(float));
    std::memcpy(frame.depths.data(), fetched_depths_.mapped, picture_bytes());
  }
  return frame;
}

void Film::add_sample(const Commands& commands, const Rasterizer& rasterizer) {
  layout::PassRecord pass{.jitter = jitter_of(samples_), .sample_index = samples_};
  const glm::ivec2 tiles = tiles_of(frame_.size);
  pass.to_clip = to_clip(frame_, pass.jitter, far_);
  queue_.stamp(commands);
  if (settings_.path == Path::mesh) {
    pass.viewpoint = frame_.eye.w != 0 ? -frame_.forward : glm::vec4(glm::vec3(frame_.eye), 1);
    pass.flag = rasterizer.chose_glass() ? 1 : 0;
    rasterizer.draw(commands, pass, {&quad_ids_, &quad_depths_});
  }
  pipelines_.dispatch(commands, find_surfaces_, pass, tiles);
  if (settings_.floor) pipelines_.dispatch(commands, lay_floor_, pass, tiles);
  if (particles_.may_live()) particles_.draw(commands, pass, {&quad_ids_, &quad_depths_});
  queue_.stamp(commands);
  if (settings_.depth && samples_ == 0) {
    pipelines_.dispatch(commands, find_depths_, pass, tiles);
    commands.copy(depths_, fetched_depths_, picture_bytes());
  }
  pipelines_.dispatch(commands, light_, pass, tiles);
  queue_.stamp(commands);
  if (has_indirect_light()) gatherer_.add_sample(commands, pass);
  queue_.stamp(commands);
  ++samples_;
}

void Film::develop(const Commands& commands) const {
  // Smoothing goes to and fro between two layers of its own, and leaves the sums for further samples.
  layout::PassRecord pass{.sample_index = samples_ - 1, .source = layout::soft_sum, .target = layout::smoothed_sum};
  if (settings_.view == View::lit && (!has_indirect_light() || samples_ < shadow_samples)) {
    for (const glm::ivec2 direction : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
      pass.stride = direction;
      pipelines_.dispatch(commands, smooth_, pass, tiles_of(frame_.size));
      pass.source = pass.target;
      pass.target = pass.source == layout::smoothed_sum ? layout::smoothed_sum + 1 : layout::smoothed_sum;
    }
  }
  if (has_indirect_light()) pass.count = gatherer_.filter(commands, samples_);
  if (settings_.view == View::lit && settings_.adapt) pipelines_.dispatch(commands, meter_, pass, {1, 1});
  pipelines_.dispatch(commands, develop_, pass, tiles_of(frame_.size));
  queue_.stamp(commands);
  commands.copy(picture_, fetched_picture_, picture_bytes());
}

}  // namespace brickyard::preview
