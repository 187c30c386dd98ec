#pragma once

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// How the bytes that repeat nothing are stored. Left as they are, a binary patch finds them again in the next version.
enum class Literals : std::uint8_t { coded, verbatim };

/// One zstd frame that states its content's size.
[[nodiscard]] Bytes compress(ByteView content, Literals literals = Literals::coded);

/// The content of one frame. One that claims more than `limit` bytes is refused before any memory is taken.
[[nodiscard]] Result<Bytes> decompress(ByteView frame, std::size_t limit);

}  // namespace brickyard
