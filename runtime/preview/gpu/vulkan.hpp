#pragma once

#include <string_view>
#include <utility>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "formats/io/result.hpp"

// clang-format off
#define BY_VULKAN_FUNCTIONS(X) \
  X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory) \
  X(BindImageMemory) X(CmdBeginRendering) X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdDispatch) \
  X(CmdDispatchIndirect) X(CmdDrawIndirect) X(CmdEndRendering) X(CmdPipelineBarrier) X(CmdPushConstants) \
  X(CmdResetQueryPool) X(CmdSetScissor) X(CmdSetViewport) X(CmdUpdateBuffer) X(CmdWriteTimestamp) X(CreateBuffer) \
  X(CreateCommandPool) X(CreateComputePipelines) X(CreateDebugUtilsMessengerEXT) X(CreateDescriptorPool) \
  X(CreateDescriptorSetLayout) X(CreateDevice) X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) \
  X(CreatePipelineLayout) X(CreateQueryPool) X(CreateSampler) X(CreateShaderModule) X(DestroyBuffer) \
  X(DestroyCommandPool) X(DestroyDebugUtilsMessengerEXT) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) \
  X(DestroyDevice) X(DestroyImage) X(DestroyImageView) X(DestroyInstance) X(DestroyPipeline) X(DestroyPipelineLayout) \
  X(DestroyQueryPool) X(DestroySampler) X(DestroyShaderModule) X(EndCommandBuffer) X(EnumeratePhysicalDevices) \
  X(FreeMemory) X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetImageMemoryRequirements) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
  X(GetQueryPoolResults) X(MapMemory) X(QueueSubmit) X(QueueWaitIdle) X(UpdateDescriptorSets)
// clang-format on

namespace brickyard::preview {

/// Vulkan's functions, without their prefix. They are looked up at run time, so a program starts without Vulkan.
struct Vulkan {
#define BY_DECLARE(name) PFN_vk##name name = nullptr;
  BY_VULKAN_FUNCTIONS(BY_DECLARE)
#undef BY_DECLARE
};

/// `doing` completes "the GPU failed to".
[[nodiscard]] Result<> check(VkResult result, std::string_view doing);

/// A device's object, destroyed with its owner.
template <class Handle>
class Owned {
 public:
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept
      : device_(other.device_), handle_(std::exchange(other.handle_, {})), destroy_(other.destroy_) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_) destroy_(device_, handle_, nullptr);
  }

  [[nodiscard]] const Handle& get() const { return handle_; }

 private:
  VkDevice device_{};
  Handle handle_{};
  Destroy destroy_ = nullptr;
};

}  // namespace brickyard::preview
