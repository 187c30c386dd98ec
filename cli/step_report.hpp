#pragma once

#include <string>

#include "cli/frame/json_value.hpp"
#include "runtime/play/player.hpp"

namespace brickyard::cli {

/// What a step did, for a script and for a reader.
struct StepReport {
  JsonObject json;
  std::string text;  ///< One line, with no end.
};

[[nodiscard]] StepReport report_step(const Step& step, const StepResult& result, const MaterialTable& materials);

}  // namespace brickyard::cli
