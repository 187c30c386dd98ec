#pragma once

#include <memory>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Scratch space on a disk, for changed chunks that are paged out. Calls come from any thread, one at a time.
class Swap {
 public:
  virtual ~Swap() = default;

  /// Grows the space if need be.
  [[nodiscard]] virtual Result<> write(std::uint64_t offset, ByteView bytes) = 0;
  [[nodiscard]] virtual Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) = 0;
};

/// A nameless temporary file, which is made at the first write and vanishes with the process.
[[nodiscard]] std::shared_ptr<Swap> temporary_swap();

}  // namespace brickyard
