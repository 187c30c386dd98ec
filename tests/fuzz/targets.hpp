#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "formats/io/bytes.hpp"

namespace brickyard::fuzz {

/// A reader, with what a program then does with what it has read.
struct FuzzTarget {
  /// Whether the reader took the input. A fault ends the process.
  bool (*run)(ByteView input);
  /// Inputs that it takes.
  std::vector<Bytes> (*seeds)();
};

extern const FuzzTarget package_target, save_target, command_target, level_target, vox_target;

inline void promise(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "Not so: %s\n", what);
  std::abort();
}

[[nodiscard]] inline const FuzzTarget& target_named(std::string_view name) {
  if (name == "package") return package_target;
  if (name == "save") return save_target;
  if (name == "command") return command_target;
  if (name == "level") return level_target;
  promise(name == "vox", "the target is package, save, command, level or vox");
  return vox_target;
}

}  // namespace brickyard::fuzz
