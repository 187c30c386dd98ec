#pragma once

#include <string>

#include "cli/frame/json_value.hpp"
#include "formats/package/catalog.hpp"
#include "formats/package/index.hpp"

namespace brickyard::cli {

/// What `info` says of a package, and every command that writes one.
struct PackageSummary {
  PackageInfo info;
  const Catalog& catalog;
  std::uint64_t bytes = 0;

  [[nodiscard]] std::vector<std::string_view> material_names() const;
  [[nodiscard]] JsonObject json() const;
  /// Lines of `format_row`.
  [[nodiscard]] std::string text() const;
};

}  // namespace brickyard::cli
