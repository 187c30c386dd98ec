#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "formats/io/result.hpp"

namespace brickyard::test {

enum class FileCall : std::uint8_t { read, write, sync, rename };

/// What goes wrong at the Nth call of one kind on a plain file.
struct Mishap {
  FileCall call = FileCall::read;
  int error = 0;   ///< The call fails with it. After ENOSPC, which takes half of that write, every later one does too.
  int signal = 0;  ///< Or else the process gets this.
  int nth = 0;     ///< From 1.
  std::optional<std::chrono::microseconds> after;  ///< The signal comes at this time, and not at a call.
};

struct Ending {
  bool struck = false;  ///< The work lasted until its mishap.
  bool killed = false;
  std::optional<Error> error;
};

/// Does some work in a process of its own. The caller has no other thread.
[[nodiscard]] Ending suffer(const Mishap& mishap, const std::function<Result<>()>& work);

/// Work that replaces a file.
struct Ordeal {
  std::filesystem::path output;  ///< Alone in its folder.
  std::function<Result<>()> work;
  std::function<void()> prepare = [] {};  ///< Before each try.
};

/// Fails each of the work's reads, writes, syncs and renames in turn, fills the disk at each write, and kills and
/// interrupts the work at each of those and at random times. The file must then be the earlier one, with the cause in
/// the error, or else be whole and right; and the next try must succeed.
void put_through(const Ordeal& ordeal);

}  // namespace brickyard::test
