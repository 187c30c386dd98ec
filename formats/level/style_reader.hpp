#pragma once

#include "formats/level/value_reader.hpp"

namespace brickyard {

/// Reads the value of a file's key "styles". Refusals go to its JsonReader.
[[nodiscard]] StyleDefinitions read_styles(const JsonValue& json, const ValueReader& values);

}  // namespace brickyard
