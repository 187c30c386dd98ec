#pragma once

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

enum class VdbJob : std::uint8_t { read, write, fill };

/// Runs brickyard-vdb, which stands beside this program, and gives its answer; vdb_messages.hpp has the bytes.
/// Whatever becomes of it, this process lives. Several threads may call at once.
[[nodiscard]] Result<Bytes> run_vdb_program(VdbJob job, ByteView request);

}  // namespace brickyard
