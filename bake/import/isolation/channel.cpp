#include "bake/import/isolation/channel.hpp"

#include <algorithm>
#include <cerrno>

#include <sys/socket.h>

namespace brickyard {
namespace {

/// What is larger goes past the buffer.
constexpr std::size_t buffer_bytes = 16 << 10;

}  // namespace

void Channel::carry_bytes(void* data, std::size_t size) {
  const std::span bytes(static_cast<std::uint8_t*>(data), size);
  if (receives()) return receive_all(bytes);
  if (buffer_.size() + size > buffer_bytes) flush();
  if (size > buffer_bytes) return send_all(bytes);
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
}

void Channel::flush() {
  send_all(buffer_);
  buffer_.clear();
}

void Channel::send_all(ByteView bytes) {
  while (ok_ && !bytes.empty()) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    ok_ = sent >= 0 || errno == EINTR;
    if (sent > 0) bytes = bytes.subspan(sent);
  }
}

std::size_t Channel::receive_some(std::span<std::uint8_t> into) {
  ssize_t count = recv(socket_, into.data(), into.size(), 0);
  while (count < 0 && errno == EINTR) count = recv(socket_, into.data(), into.size(), 0);
  ok_ = count > 0;
  return ok_ ? count : 0;
}

void Channel::receive_all(std::span<std::uint8_t> into) {
  for (std::span rest = into; ok_ && !rest.empty();) {
    if (taken_ == buffer_.size() && rest.size() > buffer_bytes) {
      rest = rest.subspan(receive_some(rest));
    } else if (taken_ == buffer_.size()) {
      buffer_.resize(buffer_bytes);
      buffer_.resize(receive_some(buffer_));
      taken_ = 0;
    } else {
      const std::size_t count = std::min(rest.size(), buffer_.size() - taken_);
      std::copy_n(&buffer_[taken_], count, rest.begin());
      taken_ += count;
      rest = rest.subspan(count);
    }
  }
  if (!ok_) std::ranges::fill(into, 0);
}

}  // namespace brickyard
