#pragma once

#include <string>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// A buffer view of glTF's EXT_meshopt_compression, by that extension's keys.
struct MeshoptView {
  ByteView packed;
  std::size_t count = 0, stride = 0;
  std::string mode, filter;
};

[[nodiscard]] Result<Bytes> decode_meshopt(const MeshoptView& view);

}  // namespace brickyard
