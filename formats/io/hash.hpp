#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "formats/io/bytes.hpp"

namespace brickyard {

/// XXH3, 64 bits: every checksum and identity.
using Hash = std::uint64_t;

[[nodiscard]] Hash hash_of(ByteView bytes);
/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(Hash hash);

/// The hash of bytes that arrive in parts; equal to `hash_of` their concatenation.
class Hasher {
 public:
  Hasher();
  Hasher(Hasher&&) noexcept;
  Hasher& operator=(Hasher&&) noexcept;
  ~Hasher();

  void add(ByteView bytes);
  [[nodiscard]] Hash hash() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brickyard
