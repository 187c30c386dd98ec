#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/io/hash.hpp"

namespace brickyard {

/// All that an import learnt from the disk. While each of these gives the same again, so does the import.
struct Provenance {
  struct Search {
    std::string as_written;
    std::filesystem::path named_in;
    std::filesystem::path found;  ///< Empty if nothing was.
  };
  struct Reading {
    std::filesystem::path file;
    Hash content = 0;  ///< Zero if it could not be read.
  };

  std::vector<Search> searches;
  std::vector<Reading> readings;  ///< The mesh file's is first.
};

}  // namespace brickyard
