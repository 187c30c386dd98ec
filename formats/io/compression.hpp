#pragma once

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// One zstd frame that states its content's size.
[[nodiscard]] Bytes compress(ByteView content);

/// The content of one frame. One that claims more than `limit` bytes is refused before any memory is taken.
[[nodiscard]] Result<Bytes> decompress(ByteView frame, std::size_t limit);

}  // namespace brickyard
