#pragma once

#include <filesystem>

#include "bake/scene/scene.hpp"
#include "formats/package/package.hpp"

namespace brickyard::bench {

/// The processor time of OpenVDB's meshToLevelSet, with a half width of 1, for all that the scene adds. It runs on
/// the calling thread alone.
[[nodiscard]] double level_set_seconds(const Scene& scene);

/// The size of a zipped .vdb with a grid of the package's voxels, each holding its look as one 32-bit number.
[[nodiscard]] Result<std::uint64_t> zipped_vdb_bytes(const Package& package, const std::filesystem::path& scratch);

}  // namespace brickyard::bench
