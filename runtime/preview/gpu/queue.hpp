#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>

#include "runtime/preview/gpu/resources.hpp"

namespace brickyard::preview {

/// Work that is being recorded.
struct Commands {
  const Vulkan& vk;
  VkCommandBuffer handle;

  /// All before it is finished, and visible, to all after it.
  void barrier() const;
  void copy(const Buffer& from, const Buffer& to, std::size_t bytes) const;
  /// Writes a small record to the start of a buffer, with a barrier after it.
  void write(const Buffer& to, const auto& record) const {
    vk.CmdUpdateBuffer(handle, to.handle.get(), 0, sizeof record, &record);
    barrier();
  }
};

/// Runs work on a device and waits for it, so nothing is ever in use between two calls.
class Queue {
 public:
  static constexpr std::size_t stamp_limit = 8;

  [[nodiscard]] static Result<std::unique_ptr<Queue>> open(const Device& device);

  [[nodiscard]] const Device& device() const { return device_; }
  /// The bytes arrive before the next run's work, and a failure is that run's. Writes of one batch must not overlap.
  void write(const Buffer& to, std::size_t offset, std::span<const std::byte> bytes);
  /// Makes the buffer large enough, and writes the records to its start.
  template <class Record>
  [[nodiscard]] Result<> fill(Buffer& to, std::span<const Record> records) {
    if (pending_.contains(to.handle.get())) BY_CHECK(flush());
    BY_CHECK(to.reserve(device_, records.size_bytes()));
    write(to, 0, std::as_bytes(records));
    return {};
  }
  /// It changes whenever the waiting writes have been carried out.
  [[nodiscard]] std::uint64_t batch() const { return batch_; }
  [[nodiscard]] std::uint64_t bytes_written() const { return bytes_written_; }

  /// After one failure, every run fails.
  [[nodiscard]] Result<> run(const std::function<void(const Commands&)>& record);
  [[nodiscard]] Result<> flush() {
    return pending_.empty() ? health_ : run([](const Commands&) {});
  }

  /// A canvas that is ready for use.
  [[nodiscard]] Result<Canvas> make_canvas(glm::ivec2 size, std::uint32_t layers, VkFormat format,
                                           VkImageUsageFlags usage);
  /// Makes the canvas anew unless it has that size.
  [[nodiscard]] Result<> fit(Canvas& canvas, glm::ivec2 size, std::uint32_t layers, VkFormat format,
                             VkImageUsageFlags usage);

  /// Notes the GPU's time once all that was recorded before is done.
  void stamp(const Commands& commands);
  /// The seconds between each stamp of the last run and the next.
  [[nodiscard]] std::array<double, stamp_limit> laps() const;

 private:
  explicit Queue(const Device& device) : device_(device) {}
  Result<> submit(const std::function<void(const Commands&)>& record);

  const Device& device_;
  VkQueue queue_{};
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_{};
  Owned<VkQueryPool> stamps_;
  std::uint32_t stamps_made_ = 0;
  Buffer staging_;
  std::size_t staged_ = 0;
  std::map<VkBuffer, std::vector<VkBufferCopy>> pending_;
  std::uint64_t batch_ = 0, bytes_written_ = 0;
  Result<> health_;
};

}  // namespace brickyard::preview
