#pragma once

#include <cstddef>
#include <vector>

#include <glm/glm.hpp>

#include "runtime/preview/gpu/device.hpp"

namespace brickyard::preview {

enum class Side : std::uint8_t { device, host };

struct Buffer {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  std::size_t bytes = 0;
  std::byte* mapped = nullptr;  ///< Of one on the host's side.

  [[nodiscard]] static Result<Buffer> make(const Device& device, std::size_t bytes, Side side = Side::device);
  /// Replaces the buffer, and forgets its content, unless it holds `wanted` bytes. The GPU must be done with it.
  [[nodiscard]] Result<> reserve(const Device& device, std::size_t wanted, Side side = Side::device);
};

/// An image of one or more layers. It is used in the general layout, which `Queue::make_canvas` gives it.
struct Canvas {
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> handle;
  Owned<VkImageView> all_layers;
  std::vector<Owned<VkImageView>> layers;
  glm::ivec2 size{0};
  VkImageSubresourceRange range{};

  [[nodiscard]] static Result<Canvas> make(const Device& device, glm::ivec2 size, std::uint32_t layers, VkFormat format,
                                           VkImageUsageFlags usage);
};

inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT, quad_id_format = VK_FORMAT_R32_UINT;
inline constexpr VkFormat tile_format = VK_FORMAT_R16G16B16A16_SFLOAT;

}  // namespace brickyard::preview
