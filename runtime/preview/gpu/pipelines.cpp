#include "runtime/preview/gpu/pipelines.hpp"

namespace brickyard::preview {
namespace {

constexpr std::uint32_t bindings = layout::sampled_tiles_binding + 1;
constexpr VkShaderStageFlags all_shaders =
    VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
constexpr VkSpecializationMapEntry variant_entry{0, 0, sizeof(std::uint32_t)};

VkDescriptorType type_of(std::uint32_t binding) {
  if (binding == layout::frame_binding) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  if (binding >= layout::shadow_map_binding) return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  return binding < layout::surfaces_binding ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
}

Result<Owned<VkSampler>> make_sampler(const Device& device, VkBool32 compares) {
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .compareEnable = compares,
                                 .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  return device.make(device.vk().CreateSampler, device.vk().DestroySampler, info, "make a sampler");
}

/// All of a raster pipeline that is the same for each.
struct RasterState {
  VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  VkPipelineInputAssemblyStateCreateInfo assembly{.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  VkPipelineRasterizationStateCreateInfo raster{.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                               .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                              .depthTestEnable = VK_TRUE,
                                              .depthWriteEnable = VK_TRUE,
                                              .depthCompareOp = VK_COMPARE_OP_GREATER};
  VkPipelineColorBlendAttachmentState ids{.colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
  std::array<VkDynamicState, 2> dynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
};

}  // namespace

Result<Pipelines> Pipelines::make(Queue& queue) {
  const Device& device = queue.device();
  const Vulkan& vk = device.vk();
  Pipelines made(device);
  BY_TRY(made.shadow_sampler_, make_sampler(device, VK_TRUE));
  BY_TRY(made.tile_sampler_, make_sampler(device, VK_FALSE));
  std::array<VkDescriptorSetLayoutBinding, bindings> entries{};
  std::array<VkDescriptorPoolSize, bindings> sizes{};
  for (std::uint32_t binding = 0; binding < bindings; ++binding) {
    entries[binding] = {binding, type_of(binding), 1, all_shaders};
    sizes[binding] = {type_of(binding), 1};
  }
  const VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, bindings,
                                            entries.data()};
  BY_TRY(made.set_layout_,
         device.make(vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout, set, "lay out bindings"));
  const VkPushConstantRange pass{all_shaders, 0, sizeof(layout::PassRecord)};
  const VkPipelineLayoutCreateInfo whole{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &made.set_layout_.get(), 1, &pass};
  BY_TRY(made.layout_, device.make(vk.CreatePipelineLayout, vk.DestroyPipelineLayout, whole, "lay out pipelines"));
  const VkDescriptorPoolCreateInfo pool{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, bindings, sizes.data()};
  BY_TRY(made.pool_, device.make(vk.CreateDescriptorPool, vk.DestroyDescriptorPool, pool, "make bindings"));
  const VkDescriptorSetAllocateInfo one{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, made.pool_.get(), 1,
                                        &made.set_layout_.get()};
  BY_CHECK(check(vk.AllocateDescriptorSets(device.handle(), &one, &made.set_), "make bindings"));
  BY_TRY(made.blank_shadow_map_, queue.make_canvas({1, 1}, 1, depth_format, VK_IMAGE_USAGE_SAMPLED_BIT));
  made.bind(layout::shadow_map_binding, made.blank_shadow_map_);
  BY_TRY(made.blank_tiles_, queue.make_canvas({1, 1}, 1, tile_format, VK_IMAGE_USAGE_SAMPLED_BIT));
  made.bind(layout::sampled_tiles_binding, made.blank_tiles_);
  return made;
}

void Pipelines::bind(std::uint32_t binding, const Buffer& buffer) const {
  const VkDescriptorBufferInfo info{buffer.handle.get(), 0, VK_WHOLE_SIZE};
  write(binding, nullptr, &info);
}

void Pipelines::bind(std::uint32_t binding, const Canvas& canvas) const {
  VkDescriptorImageInfo info{VK_NULL_HANDLE, canvas.all_layers.get(), VK_IMAGE_LAYOUT_GENERAL};
  if (binding == layout::sampled_tiles_binding) info.sampler = tile_sampler_.get();
  if (binding == layout::shadow_map_binding) info = {shadow_sampler_.get(), canvas.layers[0].get(), info.imageLayout};
  write(binding, &info, nullptr);
}

void Pipelines::write(std::uint32_t binding, const VkDescriptorImageInfo* image,
                      const VkDescriptorBufferInfo* buffer) const {
  const VkWriteDescriptorSet change{
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, binding, 0, 1, type_of(binding), image, buffer};
  device_->vk().UpdateDescriptorSets(device_->handle(), 1, &change, 0, nullptr);
}

Result<Pipelines::Stage> Pipelines::stage(Shader shader, VkShaderStageFlagBits kind,
                                          const VkSpecializationInfo& variant) const {
  const Vulkan& vk = device_->vk();
  const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, shader().size_bytes(),
                                      shader().data()};
  BY_TRY(auto module, device_->make(vk.CreateShaderModule, vk.DestroyShaderModule, code, "load a shader"));
  const VkPipelineShaderStageCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, module.get(), "main", &variant};
  return Stage{std::move(module), info};
}

Result<VkPipeline> Pipelines::compute(Shader shader, std::uint32_t variant) {
  Owned<VkPipeline>& kept = compiled_[{shader, variant}];
  if (kept.get()) return kept.get();
  const VkSpecializationInfo constant{1, &variant_entry, sizeof variant, &variant};
  BY_TRY(const Stage only, stage(shader, VK_SHADER_STAGE_COMPUTE_BIT, constant));
  const VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0, only.info,
                                         layout_.get()};
  VkPipeline pipeline{};
  BY_CHECK(check(device_->vk().CreateComputePipelines(device_->handle(), {}, 1, &info, nullptr, &pipeline),
                 "compile a shader"));
  kept = {device_->handle(), pipeline, device_->vk().DestroyPipeline};
  return pipeline;
}

Result<VkPipeline> Pipelines::raster(Shader vertices, Shader fragments, std::uint32_t variant) {
  Owned<VkPipeline>& kept = compiled_[{fragments ? fragments : vertices, variant}];
  if (kept.get()) return kept.get();
  const VkSpecializationInfo constant{1, &variant_entry, sizeof variant, &variant};
  BY_TRY(const Stage first, stage(vertices, VK_SHADER_STAGE_VERTEX_BIT, constant));
  Stage second{};
  if (fragments) {
    BY_TRY(second, stage(fragments, VK_SHADER_STAGE_FRAGMENT_BIT, constant));
  }
  const std::array stages = {first.info, second.info};
  const RasterState state;
  const std::uint32_t canvases = fragments ? 1 : 0;
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = canvases,
                                                  .pAttachments = &state.ids};
  const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
                                                 state.dynamic.data()};
  const VkPipelineRenderingCreateInfo formats{
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, canvases, &quad_id_format, depth_format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = 1 + canvases,
                                          .pStages = stages.data(),
                                          .pVertexInputState = &state.input,
                                          .pInputAssemblyState = &state.assembly,
                                          .pViewportState = &state.viewport,
                                          .pRasterizationState = &state.raster,
                                          .pMultisampleState = &state.samples,
                                          .pDepthStencilState = &state.depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout_.get()};
  VkPipeline pipeline{};
  BY_CHECK(check(device_->vk().CreateGraphicsPipelines(device_->handle(), {}, 1, &info, nullptr, &pipeline),
                 "compile a shader"));
  kept = {device_->handle(), pipeline, device_->vk().DestroyPipeline};
  return pipeline;
}

void Pipelines::use(const Commands& commands, VkPipelineBindPoint point, VkPipeline pipeline,
                    const layout::PassRecord& pass) const {
  commands.vk.CmdBindPipeline(commands.handle, point, pipeline);
  commands.vk.CmdBindDescriptorSets(commands.handle, point, layout_.get(), 0, 1, &set_, 0, nullptr);
  commands.vk.CmdPushConstants(commands.handle, layout_.get(), all_shaders, 0, sizeof pass, &pass);
}

void Pipelines::dispatch(const Commands& commands, VkPipeline pipeline, const layout::PassRecord& pass,
                         glm::ivec2 groups) const {
  use(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline, pass);
  commands.vk.CmdDispatch(commands.handle, groups.x, groups.y, 1);
  commands.barrier();
}

}  // namespace brickyard::preview
