#pragma once

#include <string_view>

#include "formats/io/bytes.hpp"

namespace brickyard {

/// Whether this is the short text that Git LFS leaves in place of a file that it has not downloaded.
inline bool is_lfs_pointer(ByteView content) { return text_of(content).starts_with("version https://git-lfs"); }

inline constexpr std::string_view lfs_pointer_message = "is a Git LFS pointer, not the file itself; run `git lfs pull`";

}  // namespace brickyard
