#include "formats/level/ancestry.hpp"

#include <algorithm>

namespace brickyard {

tl::expected<std::vector<std::size_t>, std::vector<std::size_t>> parents_first(
    std::span<const std::optional<std::size_t>> parents) {
  std::vector<std::size_t> order, chain;
  std::vector<bool> seen(parents.size());
  for (std::size_t first = 0; first < parents.size(); ++first) {
    std::optional<std::size_t> item = first;
    for (chain.clear(); item && !seen[*item]; item = parents[*item]) {
      seen[*item] = true;
      chain.push_back(*item);
    }
    if (const auto again = std::ranges::find(chain, item.value_or(parents.size())); again != chain.end()) {
      return tl::unexpected(std::vector(again, chain.end()));
    }
    order.insert(order.end(), chain.rbegin(), chain.rend());
  }
  return order;
}

}  // namespace brickyard
