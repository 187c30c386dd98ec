#pragma once

#include <iosfwd>
#include <vector>

#include "bake/volume/look_brick.hpp"
#include "formats/io/result.hpp"

// All that needs OpenVDB. Its own faults come as exceptions.

namespace brickyard {

/// These two are the jobs of their names in vdb_messages.hpp.
[[nodiscard]] Result<> read_grids(std::istream& file, ByteWriter& answer);
void write_grids(ByteReader& request, std::ostream& file);

/// In voxels, with the centres at whole numbers. The triangles may face any way.
struct TriangleSoup {
  std::vector<glm::vec3> points;
  std::vector<glm::uvec3> triangles;
};

/// The voxels about a surface.
struct DistanceBand {
  struct NearBrick {
    BrickCoord at;
    std::array<float, brick_voxels> distance;  ///< No more than twice the radius.
    BrickMask enclosed;                        ///< Where a ball of the radius cannot roll to from far away.
  };
  std::vector<NearBrick> near;
  std::vector<BrickCoord> deep;  ///< The other bricks that are enclosed.
};

[[nodiscard]] DistanceBand measure_band(const TriangleSoup& soup, float radius);

}  // namespace brickyard
