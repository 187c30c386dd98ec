#pragma once

#include <map>
#include <string>
#include <string_view>

#include "bake/import/surfaces.hpp"

namespace brickyard {

/// The materials of an OBJ file's libraries.
class MtlLibrary {
 public:
  explicit MtlLibrary(Companions& companions) : companions_(companions) {}

  /// Reads what an `mtllib` line names: one file, whose name may have spaces, or several. A lost one is reported.
  void add(std::string_view names);
  /// Reads the library that is named as the mesh is, and returns whether there is one.
  bool add_namesake();
  /// A material by its name, in any letter case. An unknown one has no colour, and is reported unless a library is
  /// lost.
  [[nodiscard]] SurfaceRecipe find(std::string_view name) const;

 private:
  void read(const std::filesystem::path& path);
  void lose(const Error& why);

  Companions& companions_;
  std::map<std::string, SurfaceRecipe, std::less<>> materials_;
  std::map<std::string, std::string> names_by_folded_;
  bool has_read_ = false, has_lost_ = false;
};

}  // namespace brickyard
