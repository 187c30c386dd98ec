#pragma once

#include <string_view>

#include "formats/level/level.hpp"

namespace brickyard {

/// The file that defines a built-in style and its materials, which a level could include.
[[nodiscard]] std::string_view built_in_style_text(BuiltInStyle style);
[[nodiscard]] const MaterialFile& built_in_style_file(BuiltInStyle style);

}  // namespace brickyard
