#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace brickyard {

/// An index into `rule_ids`.
enum class CheckRule : std::uint8_t {};

/// docs/checks.md says what each finds.
inline constexpr std::array<std::string_view, 15> rule_ids = {"budget",          "empty",
                                                              "ground-misses",   "missing-texture",
                                                              "unread-geometry", "implausible-scale",
                                                              "unmatched-name",  "unmapped-material",
                                                              "open-mesh",       "lost-paint",
                                                              "lost-fitting",    "no-effect",
                                                              "buried-spawn",    "edge-joint",
                                                              "floating"};

struct RuleSet {
  static_assert(rule_ids.size() < 32);

  std::uint32_t bits = 0;

  [[nodiscard]] RuleSet with(std::span<const CheckRule> rules) const {
    RuleSet more = *this;
    for (const CheckRule rule : rules) more.bits |= 1U << static_cast<int>(rule);
    return more;
  }
  /// False for an id that is no rule's.
  [[nodiscard]] bool contains(std::string_view id) const {
    return (bits >> (std::ranges::find(rule_ids, id) - rule_ids.begin()) & 1) != 0;
  }
};

/// What a bake does with a piece that reaches no anchor.
enum class FloatingPolicy : std::uint8_t {
  keep,
  remove,
  anchor,  ///< Its lowest layer of voxels becomes anchors.
};

/// How a level wants to be checked.
struct Checks {
  std::vector<CheckRule> waive;
  std::vector<CheckRule> raise;  ///< Their warnings are errors.
  FloatingPolicy floating = FloatingPolicy::keep;
  friend bool operator==(const Checks&, const Checks&) = default;
};

}  // namespace brickyard
