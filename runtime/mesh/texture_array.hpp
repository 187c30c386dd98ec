#pragma once

#include <span>

#include "formats/package/catalog.hpp"

namespace brickyard {

/// A package's textures at one size, so that a single draw can use them all. `Quad::texture` picks the layer.
struct TextureArray {
  int edge = 1;
  int layers = 0;
  Bytes pixels;  ///< Layer after layer, each laid out like an `Image`.

  /// The edge is the power of two that holds the largest texture, or a smaller one that keeps within `byte_limit`.
  /// A texture that grows keeps its hard pixels; one that shrinks is averaged.
  [[nodiscard]] static TextureArray of(std::span<const Image> textures, std::size_t byte_limit = std::size_t{64} << 20);
};

}  // namespace brickyard
