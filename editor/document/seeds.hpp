#pragma once

#include "editor/document/document.hpp"

namespace brickyard::editor {

/// Any other than `last`, and short enough to remember.
[[nodiscard]] int fresh_seed(int last = -1);

/// Gives a fresh seed to each of them that has one, and to each such that follows them.
[[nodiscard]] Edit reroll(Ids ids);

}  // namespace brickyard::editor
