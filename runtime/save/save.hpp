#pragma once

#include <filesystem>

#include "runtime/world/state.hpp"

namespace brickyard {

/// Writes how a state differs from its package; docs/save-format.md has the bytes. Any thread may call it.
[[nodiscard]] Result<> write_save(const WorldState& state, Sink& sink);
/// The file takes its name only when it is whole, and never that of a package.
[[nodiscard]] Result<> write_save(const WorldState& state, const std::filesystem::path& path);

/// The state that a save holds, given the untouched one of its package. It reads and checks the whole file, which may
/// then be replaced. A save of another package is refused.
[[nodiscard]] Result<WorldState> read_save(std::shared_ptr<const Source> source, WorldState untouched);

/// The state of a package file: untouched, or that of a save if `save` is not empty.
[[nodiscard]] Result<WorldState> open_state(const std::filesystem::path& package,
                                            const std::filesystem::path& save = {});

}  // namespace brickyard
