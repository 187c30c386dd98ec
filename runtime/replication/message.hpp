#pragma once

#include <string>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Machines play together only if they have the same. It rises whenever a command's effect or a message's bytes change,
/// which the pinned hashes of tests/platforms show.
inline constexpr std::uint64_t rules_version = 1;

/// Every message starts with the rules' version and its kind. A command's kind is its index in `Command`.
inline constexpr std::uint64_t digest_message = 64, repair_message = 65;

[[nodiscard]] inline ByteWriter begin_message(std::uint64_t kind) {
  ByteWriter out;
  out.varint(rules_version);
  out.varint(kind);
  return out;
}

/// The kind of a message, unless it is of other rules.
[[nodiscard]] inline Result<std::uint64_t> open_message(ByteReader& in) {
  const std::uint64_t version = in.varint();
  if (!in.ok() || version == rules_version) return in.varint();
  return bad_input("these bytes are no message, or have version " + std::to_string(version) +
                   " of the rules while this runtime has " + std::to_string(rules_version));
}

}  // namespace brickyard
