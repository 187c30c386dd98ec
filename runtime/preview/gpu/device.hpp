#pragma once

#include <memory>
#include <optional>

#include "runtime/preview/device_options.hpp"
#include "runtime/preview/gpu/vulkan.hpp"

namespace brickyard::preview {

/// A Vulkan 1.3 device with one queue, and no display. It outlasts all that is made with it.
class Device {
 public:
  /// With no driver, the error says what to install.
  [[nodiscard]] static Result<std::unique_ptr<Device>> open(DeviceOptions options);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] const Vulkan& vk() const { return vk_; }
  [[nodiscard]] VkDevice handle() const { return device_; }
  [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
  [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }
  [[nodiscard]] bool in_software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  /// Of its own memory.
  [[nodiscard]] std::size_t memory_bytes() const;
  /// The first of the `allowed` memory types that has all of `flags`.
  [[nodiscard]] std::optional<std::uint32_t> memory_type(std::uint32_t allowed, VkMemoryPropertyFlags flags) const;

  template <class Handle, class Info>
  [[nodiscard]] Result<Owned<Handle>> make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                              Handle*),
                                           typename Owned<Handle>::Destroy destroy, const Info& info,
                                           std::string_view doing) const {
    Handle made{};
    BY_CHECK(check(create(device_, &info, nullptr, &made), doing));
    return Owned<Handle>(device_, made, destroy);
  }

 private:
  explicit Device(DeviceOptions options) : options_(std::move(options)) {}
  Result<> create_instance();
  Result<VkPhysicalDevice> choose();
  Result<> create_device(VkPhysicalDevice physical);

  DeviceOptions options_;
  Vulkan vk_;
  VkInstance instance_{};
  VkDebugUtilsMessengerEXT messenger_{};
  VkDevice device_{};
  VkPhysicalDeviceProperties properties_{};
  VkPhysicalDeviceMemoryProperties memory_{};
  std::uint32_t queue_family_ = 0;
};

}  // namespace brickyard::preview
