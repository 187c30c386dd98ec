#include "runtime/preview/gpu/resources.hpp"

namespace brickyard::preview {
namespace {

Result<Owned<VkDeviceMemory>> allocate(const Device& device, const VkMemoryRequirements& needs, Side side) {
  constexpr VkMemoryPropertyFlags shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const bool host = side == Side::host;
  auto type =
      device.memory_type(needs.memoryTypeBits, host ? shared | VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                    : VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT});
  if (!type) type = device.memory_type(needs.memoryTypeBits, host ? shared : 0);
  const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type.value_or(0)};
  return device.make(device.vk().AllocateMemory, device.vk().FreeMemory, info, "allocate memory");
}

Result<Owned<VkImageView>> make_view(const Device& device, VkImage image, VkImageViewType type, VkFormat format,
                                     const VkImageSubresourceRange& range) {
  const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image,
                                   .viewType = type,
                                   .format = format,
                                   .subresourceRange = range};
  return device.make(device.vk().CreateImageView, device.vk().DestroyImageView, info, "make an image view");
}

}  // namespace

Result<Buffer> Buffer::make(const Device& device, std::size_t bytes, Side side) {
  const Vulkan& vk = device.vk();
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = bytes,
                                .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                         VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
  Buffer buffer{.bytes = bytes};
  BY_TRY(buffer.handle, device.make(vk.CreateBuffer, vk.DestroyBuffer, info, "make a buffer"));
  VkMemoryRequirements needs;
  vk.GetBufferMemoryRequirements(device.handle(), buffer.handle.get(), &needs);
  BY_TRY(buffer.memory, allocate(device, needs, side));
  BY_CHECK(check(vk.BindBufferMemory(device.handle(), buffer.handle.get(), buffer.memory.get(), 0), "place a buffer"));
  if (side == Side::host) {
    void* mapped = nullptr;
    BY_CHECK(check(vk.MapMemory(device.handle(), buffer.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map memory"));
    buffer.mapped = static_cast<std::byte*>(mapped);
  }
  return buffer;
}

Result<> Buffer::reserve(const Device& device, std::size_t wanted, Side side) {
  constexpr std::size_t least = 4096;
  if (bytes >= std::max(wanted, least)) return {};
  *this = {};
  BY_TRY(*this, make(device, std::bit_ceil(std::max(wanted, least)), side));
  return {};
}

Result<Canvas> Canvas::make(const Device& device, glm::ivec2 size, std::uint32_t layers, VkFormat format,
                            VkImageUsageFlags usage) {
  const Vulkan& vk = device.vk();
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), 1},
                               .mipLevels = 1,
                               .arrayLayers = layers,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage};
  const VkImageAspectFlags aspect = format == depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  Canvas canvas{.size = size, .range = {aspect, 0, 1, 0, layers}};
  BY_TRY(canvas.handle, device.make(vk.CreateImage, vk.DestroyImage, info, "make an image"));
  const VkImage image = canvas.handle.get();
  VkMemoryRequirements needs;
  vk.GetImageMemoryRequirements(device.handle(), image, &needs);
  BY_TRY(canvas.memory, allocate(device, needs, Side::device));
  BY_CHECK(check(vk.BindImageMemory(device.handle(), image, canvas.memory.get(), 0), "place an image"));
  BY_TRY(canvas.all_layers, make_view(device, image, VK_IMAGE_VIEW_TYPE_2D_ARRAY, format, canvas.range));
  for (std::uint32_t layer = 0; layer < layers; ++layer) {
    BY_TRY(canvas.layers.emplace_back(),
           make_view(device, image, VK_IMAGE_VIEW_TYPE_2D, format, {aspect, 0, 1, layer, 1}));
  }
  return canvas;
}

}  // namespace brickyard::preview
