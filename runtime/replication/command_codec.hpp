#pragma once

#include "runtime/world/command.hpp"

namespace brickyard {

/// A few dozen bytes, and about as many again for each piece of debris that it lists. docs/replication.md has them.
[[nodiscard]] Bytes encode_command(const Command& command);
/// Refuses what is malformed, past a limit or of other rules. The bytes need no trust.
[[nodiscard]] Result<Command> decode_command(ByteView bytes, const Catalog& catalog);

}  // namespace brickyard
