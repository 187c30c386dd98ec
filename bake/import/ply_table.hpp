#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// The values that one property has for every item of an element.
struct PlyColumn {
  std::string name;
  double full = 1;  ///< The greatest value of its type if that is an integer, which as a colour is white.
  std::vector<double> values;
  std::vector<std::size_t> ends;  ///< Of a list: where in `values` each item's ends.

  [[nodiscard]] std::span<const double> list(std::size_t item) const {
    const std::size_t start = item == 0 ? 0 : ends[item - 1];
    return std::span(values).subspan(start, ends[item] - start);
  }
};

struct PlyElement {
  std::string name;
  std::size_t count = 0;
  std::vector<PlyColumn> scalars, lists;

  /// The first column that has one of the names, or null.
  [[nodiscard]] const PlyColumn* scalar(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] const PlyColumn* list(std::initializer_list<std::string_view> names) const;
};

/// The content of a PLY file, before any of it is given a meaning. Names are in small letters.
struct PlyTable {
  std::vector<std::string> textures;  ///< From "comment TextureFile".
  std::vector<PlyElement> elements;
};

/// Reads text, or binary of either byte order. The file must hold all that its header promises.
[[nodiscard]] Result<PlyTable> read_ply_table(ByteView content);

}  // namespace brickyard
