#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/compose/linker.hpp"
#include "cli/frame/json_value.hpp"
#include "cli/review/junit.hpp"

namespace brickyard::cli {

/// What became of one level that was to be checked.
struct CheckedLevel {
  std::string file;
  std::optional<Error> error;  ///< Why it could not be baked. The rest is then empty.
  double voxel_size = 0;       ///< Metres.
  Checks checks;
  LinkReport report;

  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] bool passes() const { return !error && count(Severity::error) == 0; }
  /// Adds its counts and costs, which `check`, `bake` and `merge` all give.
  void add_verdict(JsonObject& json) const;
  [[nodiscard]] std::vector<JsonObject> findings_json() const;
  /// Such as "2 errors, 1 warning, 3 waived", or "no findings".
  [[nodiscard]] std::string tally() const;
  /// What was done about floating pieces, such as "2 pieces (520 voxels) removed". Empty if nothing was.
  [[nodiscard]] std::string floating_outcome() const;
  /// The same as a line of `format_row`.
  [[nodiscard]] std::string floating_row() const;
};

/// A suite for each level, and a case for each rule, which its errors fail.
[[nodiscard]] std::vector<JUnitSuite> junit_suites(std::span<const CheckedLevel> levels);

}  // namespace brickyard::cli
