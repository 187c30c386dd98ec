#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/io/result.hpp"

namespace brickyard::cli {

/// What each output was made from, in the part of Make's syntax that Ninja and CMake read too.
class Depfile {
 public:
  /// A name with a line break or a tab is refused, since that syntax cannot hold it.
  [[nodiscard]] Result<> add(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  [[nodiscard]] std::string text() const;
  /// For Make and for Ninja, the first name that it misreads however that is spelt, if there is one.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  void note(const std::string& name);

  std::string rules_;
  std::set<std::string> targets_;  // The inputs, as their empty rules spell them.
  std::string bad_for_make_, bad_for_ninja_;
};

}  // namespace brickyard::cli
