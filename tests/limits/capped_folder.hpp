#pragma once

#include <catch2/catch.hpp>

#include "tests/fixtures/scratch_folder.hpp"
#include "tests/limits/program.hpp"

namespace brickyard::test {

/// `pattern` with `count` for each $, and with what stands between « and » that many times. There, # counts from 0 and
/// @ from 1.
[[nodiscard]] std::string spelt_out(std::string_view pattern, std::int64_t count);

[[nodiscard]] std::string level_with(const std::string& objects, const std::string& keys = "");

/// An input that is too large for some number.
struct Excess {
  std::string pattern;               ///< For `spelt_out`.
  std::vector<std::int64_t> counts;  ///< The first that is past the limit, and one far past it.
  std::string limit;                 ///< As the message must say it.
};

/// A folder in which the real program runs with 1 GiB of memory, and with too little time for any large work.
class CappedFolder : public ScratchFolder {
 public:
  [[nodiscard]] ProgramRun run(const std::string& words, int mebibytes = 1024) const {
    return run_capped(words, path(), mebibytes, 20);
  }
  /// Bakes a cube of one metre.
  void bake_cube() const;
  /// Of zeros after `start`, which take no room on the disk.
  void write_long(const std::string& name, std::string_view start, std::uint64_t bytes) const;

  /// The command ends with status 2, and its message names the file and the limit.
  void refuses(const std::string& words, const std::string& file, const std::string& limit, int mebibytes = 1024) const;
  void refuses_to_bake(const std::string& file, const std::string& limit) const;
  /// Writes each as that file in turn, and gives it to the command.
  void refuses_each(const std::string& command, const std::string& file, const std::vector<Excess>& table) const;
};

}  // namespace brickyard::test
