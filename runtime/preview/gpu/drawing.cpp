#include "runtime/preview/gpu/drawing.hpp"

#include "runtime/preview/layout.hpp"

namespace brickyard::preview {

void begin_drawing(const Commands& commands, const RasterTargets& targets, std::uint32_t layer) {
  const auto attachment = [](VkImageView view, bool clear) {
    return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = view,
                                     .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD};
  };
  const auto ids = attachment(targets.quad_ids ? targets.quad_ids->layers[layer].get() : VK_NULL_HANDLE, false);
  const auto depth = attachment(targets.depth->layers[0].get(), layer == layout::opaque_ids);
  const glm::uvec2 size = targets.depth->size;
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {{}, {size.x, size.y}},
                             .layerCount = 1,
                             .colorAttachmentCount = targets.quad_ids ? 1U : 0U,
                             .pColorAttachments = &ids,
                             .pDepthAttachment = &depth};
  const VkViewport viewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1};
  commands.vk.CmdBeginRendering(commands.handle, &info);
  commands.vk.CmdSetViewport(commands.handle, 0, 1, &viewport);
  commands.vk.CmdSetScissor(commands.handle, 0, 1, &info.renderArea);
}

void end_drawing(const Commands& commands) {
  commands.vk.CmdEndRendering(commands.handle);
  commands.barrier();
}

}  // namespace brickyard::preview
