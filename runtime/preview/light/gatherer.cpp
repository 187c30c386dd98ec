#include "runtime/preview/light/gatherer.hpp"

#include "runtime/preview/shaders.hpp"

namespace brickyard::preview {
namespace {

/// Each pass reaches twice as far as the last. The probes leave less noise than a bounce does, and so do many samples.
int blur_passes(std::uint32_t quality, std::uint32_t samples) {
  if (quality == layout::quality_good) return samples < 16 ? 3 : 2;
  if (samples >= DrawSettings::unfiltered_samples) return 0;
  return samples < 16 ? 5 : samples < 256 ? 4 : 3;
}

}  // namespace

void Gatherer::forget() {
  frame_ = {};
  serial_ = 0;
}

Result<> Gatherer::load(layout::FrameRecord& frame) {
  const bool continues = frame.size == frame_.size && frame.quality == frame_.quality;
  if (!continues || frame.quality == layout::quality_reference) {
    frame.history = 0;
    serial_ = 0;
  }
  frame.serial = serial_;
  frame.last_eye = frame_.eye + glm::vec4(frame_.origin - frame.origin);
  frame.last_right = frame_.right;
  frame.last_up = frame_.up;
  frame.last_forward = frame_.forward;
  frame_ = {};

  const bool draft = frame.quality == layout::quality_draft;
  const glm::ivec2 size = draft ? glm::ivec2(1) : frame.size;
  const auto make = [&](Canvas& canvas, std::uint32_t binding, std::uint32_t layers, VkFormat format) -> Result<> {
    BY_CHECK(queue_.fit(canvas, size, layers, format, VK_IMAGE_USAGE_STORAGE_BIT));
    pipelines_.bind(binding, canvas);
    return {};
  };
  BY_CHECK(make(gathered_, layout::gathered_binding, layout::gathered_layers, VK_FORMAT_R32G32B32A32_SFLOAT));
  BY_CHECK(make(filtered_, layout::filtered_binding, layout::filtered_layers, VK_FORMAT_R32G32B32A32_UINT));
  BY_CHECK(make(errands_, layout::errands_binding, layout::errand_lists, VK_FORMAT_R32_UINT));
  if (draft) return {};
  BY_CHECK(errand_counts_.reserve(queue_.device(), sizeof(layout::ErrandCounts)));
  pipelines_.bind(layout::errand_counts_binding, errand_counts_);
  BY_TRY(list_, pipelines_.compute(shaders::list_errands_comp));
  BY_TRY(gather_, pipelines_.compute(shaders::gather_comp));
  BY_TRY(remember_, pipelines_.compute(shaders::remember_comp));
  BY_TRY(measure_, pipelines_.compute(shaders::filter_comp, layout::variant_measure));
  BY_TRY(blur_, pipelines_.compute(shaders::filter_comp));
  frame_ = frame;
  return {};
}

void Gatherer::add_sample(const Commands& commands, const layout::PassRecord& pass) {
  // The probes' light has little noise, so a processor spends most samples on edges and shadows alone.
  if (frame_.quality == layout::quality_good && queue_.device().in_software() && pass.sample_index % 4 != 0) return;
  commands.write(errand_counts_, layout::ErrandCounts{.dispatch = {0, 0, 1}});
  pipelines_.dispatch(commands, list_, pass, tiles_of(frame_.size));
  pipelines_.use(commands, VK_PIPELINE_BIND_POINT_COMPUTE, gather_, pass);
  commands.vk.CmdDispatchIndirect(commands.handle, errand_counts_.handle.get(), 0);
  commands.barrier();
  ++serial_;
}

std::uint32_t Gatherer::filter(const Commands& commands, std::uint32_t samples) const {
  layout::PassRecord pass{.stride = {1, 1}, .sample_index = samples - 1, .source = layout::history_layer};
  const auto run = [&](VkPipeline pipeline) {
    pass.target = pass.source == layout::blurred_layer ? layout::blurred_layer + 1 : layout::blurred_layer;
    pipelines_.dispatch(commands, pipeline, pass, tiles_of(frame_.size));
    pass.source = pass.target;
  };
  pipelines_.dispatch(commands, remember_, pass, tiles_of(frame_.size));
  const int passes = blur_passes(frame_.quality, samples);
  if (passes > 0) run(measure_);
  for (int done = 0; done < passes; ++done, pass.stride *= 2) run(blur_);
  return pass.source;
}

}  // namespace brickyard::preview
