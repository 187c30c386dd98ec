#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

#include "formats/io/bytes.hpp"

namespace brickyard {

/// One direction of a socket between two runs of the same program. Both ends make the same calls, which send a value
/// at one and set it at the other. After a failure, `ok` is false and what is received is zero.
class Channel {
 public:
  enum class Direction : std::uint8_t { send, receive };

  Channel(int socket, Direction direction) : socket_(socket), direction_(direction) {}

  void carry_bytes(void* data, std::size_t size);
  template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
  void carry(Plain& value) {
    carry_bytes(&value, sizeof value);
  }
  /// The length of a list, to which the receiver's is set.
  template <class List>
  void carry_size(List& list) {
    std::size_t size = list.size();
    carry(size);
    list.resize(size);
  }
  /// A string, or a vector of plain values.
  template <class List>
    requires std::is_trivially_copyable_v<typename List::value_type> && (!std::is_trivially_copyable_v<List>)
  void carry(List& list) {
    carry_size(list);
    carry_bytes(list.data(), list.size() * sizeof(typename List::value_type));
  }
  /// Sends what small values have gathered.
  void flush();

  [[nodiscard]] bool receives() const { return direction_ == Direction::receive; }
  [[nodiscard]] bool ok() const { return ok_; }

 private:
  void send_all(ByteView bytes);
  std::size_t receive_some(std::span<std::uint8_t> into);
  void receive_all(std::span<std::uint8_t> into);

  int socket_;
  Direction direction_;
  Bytes buffer_;
  std::size_t taken_ = 0;  // Of what the buffer has received.
  bool ok_ = true;
};

}  // namespace brickyard
