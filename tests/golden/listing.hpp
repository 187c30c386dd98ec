#pragma once

#include <string>

#include "formats/package/package.hpp"
#include "runtime/world/state.hpp"

// What a file holds once it is read, as text that depends neither on its encoding nor on how memory is laid out. A
// section that is added later gets lines only where a file has it, so that the frozen listings stay true.

namespace brickyard::test {

[[nodiscard]] std::string listing_of(const Package& package);
/// How it differs from its package.
[[nodiscard]] std::string listing_of(const WorldState& state);

}  // namespace brickyard::test
