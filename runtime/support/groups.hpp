#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace brickyard {

/// Disjoint sets of the numbers below some size. A set is named by its lowest member.
class Groups {
 public:
  explicit Groups(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::uint32_t add_to(std::uint32_t member) {
    parents_.push_back(member);
    return static_cast<std::uint32_t>(parents_.size() - 1);
  }
  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace brickyard
