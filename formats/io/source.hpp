#pragma once

#include <filesystem>
#include <memory>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Bytes that can be read at any offset, from any thread. A host implements it to read from its own archives.
class Source {
 public:
  virtual ~Source() = default;

  /// What messages call it.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Fills `into`. Callers stay within `size`.
  [[nodiscard]] virtual Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) const = 0;
};

[[nodiscard]] Result<std::shared_ptr<const Source>> open_file(const std::filesystem::path& path);
[[nodiscard]] std::shared_ptr<const Source> open_memory(Bytes bytes, std::string name);

inline constexpr std::uint64_t whole_file_limit = std::uint64_t{1} << 32;

/// A whole file. One of more than `limit` bytes is refused.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path, std::uint64_t limit = whole_file_limit);
/// Enough of a file to tell its kind. Empty if there is none, or if it is a device or a pipe.
[[nodiscard]] std::string start_of_file(const std::filesystem::path& path);

}  // namespace brickyard
