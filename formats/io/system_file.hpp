#pragma once

#include <cstdio>
#include <filesystem>

#include "formats/io/bytes.hpp"

/// The calls on files that differ between POSIX and Windows. A failure is -1, false or null, and sets `errno`.
namespace brickyard::system_file {

/// It does not wait for the writer of a named pipe.
[[nodiscard]] int open_to_read(const std::filesystem::path& path);
/// Fails if the name is taken.
[[nodiscard]] int create(const std::filesystem::path& path);
/// -1 for anything but a plain file.
[[nodiscard]] std::int64_t plain_size(int descriptor);
/// Reads some of the bytes, or none at the end. Threads may share the descriptor.
[[nodiscard]] std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> into);
/// Writes some of the bytes.
[[nodiscard]] std::int64_t write(int descriptor, ByteView bytes);
bool sync(int descriptor);
/// Renames in one step, over any earlier file, and makes that last if the system can.
[[nodiscard]] bool replace(const std::filesystem::path& from, const std::filesystem::path& to);

/// A file that vanishes when it is closed.
[[nodiscard]] std::FILE* temporary();
[[nodiscard]] bool seek(int descriptor, std::uint64_t offset);

}  // namespace brickyard::system_file
