#pragma once

#include <random>

#include "editor/document/document.hpp"

namespace brickyard::test {

/// Any kind of edit, on any objects of a level a few metres wide. The document may refuse it.
[[nodiscard]] editor::Edit random_edit(const editor::Outline& outline, std::mt19937& random);

}  // namespace brickyard::test
