#include "runtime/preview/brickmap/detail_plan.hpp"

#include <cmath>

#include "runtime/preview/brickmap/chunk_record.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

/// Reaches are powers of this, so that a viewer's small moves do not change the plan.
constexpr double reach_step = 0.8;
constexpr double longest_reach = 65536, farthest_kept = 256;

std::size_t words_of(const DetailPlan& plan, std::span<const Claim> claims) {
  std::size_t words = 0;
  for (const Claim& claim : claims) {
    const std::optional<int> detail = plan.detail_at(claim.distance);
    if (detail)
      words += *detail == 0 ? claim.exact_words : std::max<std::size_t>(table_words(*detail), layout::page_words);
  }
  return words;
}

}  // namespace

DetailPlan DetailPlan::within(std::size_t words, std::span<const Claim> claims) {
  DetailPlan plan{HUGE_VAL};
  while (plan.reach > 1 && words_of(plan, claims) > words)
    plan.reach = std::min(plan.reach * reach_step, longest_reach);
  return plan;
}

std::optional<int> DetailPlan::detail_at(double distance) const {
  if (distance > reach * farthest_kept) return std::nullopt;
  int detail = 0;
  for (double end = reach; detail < coarsest_detail && distance > end; end *= 2) ++detail;
  return detail;
}

}  // namespace brickyard::preview
