#pragma once

#include <string>

namespace brickyard {

// JSON Schemas (draft 7), for text editors and build scripts. They accept every file that the readers accept. They
// cannot refuse what depends on two values or on other files, such as an unknown material.

/// Made from the tables of keys that the reader follows.
[[nodiscard]] std::string level_schema();
[[nodiscard]] std::string scenario_schema();

}  // namespace brickyard
