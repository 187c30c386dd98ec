#pragma once

#include <string>

#include "formats/json/place.hpp"

namespace brickyard {

/// Another file, as a level names it.
struct FileReference {
  std::string path;  ///< From the level's folder, with forward slashes.
  TextPlace place;   ///< Where it was read, for messages. It is no part of the value.

  friend bool operator==(const FileReference& a, const FileReference& b) { return a.path == b.path; }
};

}  // namespace brickyard
