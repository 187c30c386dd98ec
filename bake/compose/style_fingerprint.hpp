#pragma once

#include "bake/generate/style/placed_style.hpp"
#include "formats/io/hash.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard {

/// Of all that decides what a style writes into a chunk.
[[nodiscard]] Hash style_fingerprint(const PlacedStyle& style, const MaterialTable& materials);

}  // namespace brickyard
