#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "formats/io/result.hpp"

namespace brickyard::cli {

/// What each output was made from, in the part of Make's syntax that Ninja and CMake read too.
class Depfile {
 public:
  /// A name with a line break or a tab is refused, since that syntax cannot hold it.
  [[nodiscard]] Result<> add(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  [[nodiscard]] std::string text() const;

 private:
  std::string rules_;
  std::set<std::string> inputs_;
};

}  // namespace brickyard::cli
