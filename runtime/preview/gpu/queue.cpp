#include "runtime/preview/gpu/queue.hpp"

#include <cstring>

namespace brickyard::preview {
namespace {

constexpr std::size_t staging_bytes = std::size_t{8} << 20;
constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
constexpr VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

void begin_using(const Commands& commands, const Canvas& canvas) {
  const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = any_access,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = canvas.handle.get(),
                                    .subresourceRange = canvas.range};
  commands.vk.CmdPipelineBarrier(commands.handle, all_stages, all_stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

}  // namespace

void Commands::barrier() const {
  const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, any_access};
  vk.CmdPipelineBarrier(handle, all_stages, all_stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void Commands::copy(const Buffer& from, const Buffer& to, std::size_t bytes) const {
  const VkBufferCopy region{0, 0, bytes};
  vk.CmdCopyBuffer(handle, from.handle.get(), to.handle.get(), 1, &region);
}

Result<std::unique_ptr<Queue>> Queue::open(const Device& device) {
  const Vulkan& vk = device.vk();
  std::unique_ptr<Queue> queue(new Queue(device));
  vk.GetDeviceQueue(device.handle(), device.queue_family(), 0, &queue->queue_);
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                     VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, device.queue_family()};
  BY_TRY(queue->pool_, device.make(vk.CreateCommandPool, vk.DestroyCommandPool, pool, "make a command pool"));
  const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                             queue->pool_.get(), VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  BY_CHECK(check(vk.AllocateCommandBuffers(device.handle(), &commands, &queue->commands_), "make a command buffer"));
  const VkQueryPoolCreateInfo stamps{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP,
                                     stamp_limit};
  BY_TRY(queue->stamps_, device.make(vk.CreateQueryPool, vk.DestroyQueryPool, stamps, "make timers"));
  BY_TRY(queue->staging_, Buffer::make(device, staging_bytes, Side::host));
  return queue;
}

void Queue::write(const Buffer& to, std::size_t offset, std::span<const std::byte> bytes) {
  bytes_written_ += bytes.size();
  while (!bytes.empty()) {
    if (staged_ == staging_bytes && !flush()) return;
    const std::size_t size = std::min(bytes.size(), staging_bytes - staged_);
    std::memcpy(staging_.mapped + staged_, bytes.data(), size);
    pending_[to.handle.get()].push_back({staged_, offset, size});
    staged_ += size;
    offset += size;
    bytes = bytes.subspan(size);
  }
}

Result<> Queue::run(const std::function<void(const Commands&)>& record) {
  if (health_) health_ = submit(record);
  pending_.clear();
  staged_ = 0;
  ++batch_;
  return health_;
}

Result<> Queue::submit(const std::function<void(const Commands&)>& record) {
  const Vulkan& vk = device_.vk();
  const Commands commands{vk, commands_};
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                       VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  BY_CHECK(check(vk.BeginCommandBuffer(commands_, &begin), "record work"));
  vk.CmdResetQueryPool(commands_, stamps_.get(), 0, stamp_limit);
  stamps_made_ = 0;
  commands.barrier();
  for (const auto& [to, regions] : pending_) {
    vk.CmdCopyBuffer(commands_, staging_.handle.get(), to, static_cast<std::uint32_t>(regions.size()), regions.data());
  }
  commands.barrier();
  record(commands);
  const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                VK_ACCESS_HOST_READ_BIT};
  vk.CmdPipelineBarrier(commands_, all_stages, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, nullptr, 0, nullptr);
  BY_CHECK(check(vk.EndCommandBuffer(commands_), "record work"));
  const VkSubmitInfo work{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  BY_CHECK(check(vk.QueueSubmit(queue_, 1, &work, VK_NULL_HANDLE), "take work"));
  return check(vk.QueueWaitIdle(queue_), "finish its work");
}

Result<Canvas> Queue::make_canvas(glm::ivec2 size, std::uint32_t layers, VkFormat format, VkImageUsageFlags usage) {
  BY_TRY(Canvas canvas, Canvas::make(device_, size, layers, format, usage));
  BY_CHECK(run([&](const Commands& commands) { begin_using(commands, canvas); }));
  return canvas;
}

Result<> Queue::fit(Canvas& canvas, glm::ivec2 size, std::uint32_t layers, VkFormat format, VkImageUsageFlags usage) {
  if (canvas.size == size) return {};
  canvas = {};
  BY_TRY(canvas, make_canvas(size, layers, format, usage));
  return {};
}

void Queue::stamp(const Commands& commands) {
  if (device_.properties().limits.timestampComputeAndGraphics == VK_FALSE) return;
  commands.vk.CmdWriteTimestamp(commands.handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps_.get(), stamps_made_++);
}

std::array<double, Queue::stamp_limit> Queue::laps() const {
  std::array<std::uint64_t, stamp_limit> ticks{};
  std::array<double, stamp_limit> seconds{};
  if (stamps_made_ == 0 ||
      device_.vk().GetQueryPoolResults(device_.handle(), stamps_.get(), 0, stamps_made_, sizeof ticks, ticks.data(),
                                       sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
    return seconds;
  }
  for (std::uint32_t lap = 0; lap + 1 < stamps_made_; ++lap) {
    seconds[lap] =
        static_cast<double>(ticks[lap + 1] - ticks[lap]) * device_.properties().limits.timestampPeriod * 1e-9;
  }
  return seconds;
}

}  // namespace brickyard::preview
