#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "bake/generate/terrain/field.hpp"

namespace brickyard {

/// A terrain, with the chunks that it reaches.
struct PlacedTerrain {
  /// The chunks of one x and z.
  struct Stack {
    ChunkCoord first;
    int end = 0;       ///< The y of the first chunk above them.
    int rock_end = 0;  ///< Under this layer of voxels, its columns there and in their margins are unbroken rock.
  };

  std::shared_ptr<const TerrainField> field;  ///< Null for none.
  std::vector<Stack> stacks;                  ///< In order of z and x.

  /// Lists the chunks within `reach` that it, or their margins, may have voxels in.
  void bin(const ChunkBox& reach);
  void for_each_chunk(const std::function<void(ChunkCoord)>& visit) const;
  /// Null if the chunk is not listed.
  [[nodiscard]] const Stack* stack_of(ChunkCoord chunk) const;
};

}  // namespace brickyard
