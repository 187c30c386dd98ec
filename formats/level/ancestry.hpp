#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tl/expected.hpp>

namespace brickyard {

/// For items that each have at most one parent: their indices, with every parent before its children. The error is
/// the members of a circle, each the child of the next.
[[nodiscard]] tl::expected<std::vector<std::size_t>, std::vector<std::size_t>> parents_first(
    std::span<const std::optional<std::size_t>> parents);

}  // namespace brickyard
