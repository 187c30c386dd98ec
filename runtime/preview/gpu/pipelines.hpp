#pragma once

#include <map>
#include <span>

#include "runtime/preview/gpu/queue.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {

/// Gives a shader's SPIR-V.
using Shader = std::span<const std::uint32_t> (*)();

/// The one set of bindings that all shaders share, and their pipelines, each compiled when it is first asked for.
class Pipelines {
 public:
  [[nodiscard]] static Result<Pipelines> make(Queue& queue);

  /// A binding changes between runs, never while one is recorded.
  void bind(std::uint32_t binding, const Buffer& buffer) const;
  void bind(std::uint32_t binding, const Canvas& canvas) const;

  [[nodiscard]] Result<VkPipeline> compute(Shader shader, std::uint32_t variant = 0);
  /// It draws triangles, nearer ones with greater depth, into a canvas of quad ids; with no `fragments`, into depth
  /// alone.
  [[nodiscard]] Result<VkPipeline> raster(Shader vertices, Shader fragments, std::uint32_t variant = 0);

  void use(const Commands& commands, VkPipelineBindPoint point, VkPipeline pipeline,
           const layout::PassRecord& pass) const;
  /// With a barrier after it.
  void dispatch(const Commands& commands, VkPipeline pipeline, const layout::PassRecord& pass, glm::ivec2 groups) const;

 private:
  struct Stage {
    Owned<VkShaderModule> module;
    VkPipelineShaderStageCreateInfo info;
  };

  explicit Pipelines(const Device& device) : device_(&device) {}
  [[nodiscard]] Result<Stage> stage(Shader shader, VkShaderStageFlagBits kind,
                                    const VkSpecializationInfo& variant) const;
  void write(std::uint32_t binding, const VkDescriptorImageInfo* image, const VkDescriptorBufferInfo* buffer) const;

  const Device* device_;
  Owned<VkSampler> shadow_sampler_, tile_sampler_;
  Canvas blank_shadow_map_, blank_tiles_;  // Lavapipe reads these bindings even for shaders that do not.
  Owned<VkDescriptorSetLayout> set_layout_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_{};
  std::map<std::pair<Shader, std::uint32_t>, Owned<VkPipeline>> compiled_;
};

/// How many workgroups cover a picture.
inline glm::ivec2 tiles_of(glm::ivec2 size) { return (size + int{layout::tile_edge} - 1) / int{layout::tile_edge}; }

}  // namespace brickyard::preview
