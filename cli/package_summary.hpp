#pragma once

#include <string>

#include "cli/frame/json_value.hpp"
#include "formats/package/index.hpp"

namespace brickyard::cli {

/// What `info` says of a package, and every command that writes one.
struct PackageSummary {
  PackageInfo info;
  double voxel_size = 0;
  std::uint64_t bytes = 0;

  [[nodiscard]] JsonObject json() const;
  /// Lines of `format_row`.
  [[nodiscard]] std::string text() const;
};

}  // namespace brickyard::cli
