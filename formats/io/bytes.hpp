#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace brickyard {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

template <class T>
concept Scalar = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// Appends little-endian values to a buffer.
class ByteWriter {
 public:
  template <Scalar T>
  void put(T value) {
    const std::size_t at = bytes_.size();
    bytes_.resize(at + sizeof value);
    std::memcpy(bytes_.data() + at, &value, sizeof value);
  }
  /// Seven bits a byte, lowest first; the top bit says that more follow.
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<std::uint8_t>(value | 0x80));
    bytes_.push_back(static_cast<std::uint8_t>(value));
  }
  void raw(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void text(std::string_view text) {
    varint(text.size());
    raw(bytes_of(text));
  }

  [[nodiscard]] ByteView view() const { return bytes_; }
  [[nodiscard]] Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/// Reads what ByteWriter wrote. After a read past the end or a refused value, every read gives zero and `ok` is
/// false, so a parser needs to ask only once, at its end.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  template <Scalar T>
  T get() {
    T value{};
    if (const ByteView bytes = raw(sizeof value); !bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }
  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = get<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
    refuse();
    return 0;
  }
  /// A varint that must be less than `end`.
  template <class T = std::size_t>
  T below(std::uint64_t end) {
    const std::uint64_t value = varint();
    return static_cast<T>(require(value < end) ? value : 0);
  }
  /// The length of a list whose items take at least `item_bytes` each, so a false one cannot claim memory.
  std::size_t count(std::size_t item_bytes = 1) { return below(rest_.size() / item_bytes + 1); }
  ByteView raw(std::size_t size) {
    if (!require(size <= rest_.size())) return {};
    const ByteView bytes = rest_.first(size);
    rest_ = rest_.subspan(size);
    return bytes;
  }
  std::string text() { return std::string(text_of(raw(count()))); }

  void refuse() {
    ok_ = false;
    rest_ = {};
  }
  /// Refuses the input unless `holds`, which it returns.
  bool require(bool holds) {
    if (!holds) refuse();
    return holds;
  }
  [[nodiscard]] bool ok() const { return ok_; }
  /// Whether all was read, and no more.
  [[nodiscard]] bool finished() const { return ok_ && rest_.empty(); }

 private:
  ByteView rest_;
  bool ok_ = true;
};

}  // namespace brickyard
