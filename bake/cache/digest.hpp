#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "formats/io/hash.hpp"

namespace brickyard {

/// XXH3, 128 bits: wide enough that no two of a studio's millions of keys are the same by chance.
struct Digest {
  Hash high = 0, low = 0;

  [[nodiscard]] std::string text() const { return hash_text(high) + hash_text(low); }
  friend auto operator<=>(const Digest&, const Digest&) = default;
};

[[nodiscard]] Digest digest_of(ByteView bytes);

/// Changes with any line of the code that bakes, with its compiler and with its libraries.
[[nodiscard]] Digest tool_version();

/// The build makes this, in cmake/code_version.cmake.
extern const std::string_view code_version;

}  // namespace brickyard
