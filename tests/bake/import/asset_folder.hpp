#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "bake/import/import.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::test {

/// A folder in which a test writes assets and imports them.
class AssetFolder : public ScratchFolder {
 public:
  /// Writes a file and imports it, which must succeed.
  [[nodiscard]] ImportedMesh load(const std::string& name, std::string_view content) const;
  [[nodiscard]] Mesh mesh(const std::string& name, std::string_view content) const { return load(name, content).mesh; }
  /// Writes a file whose import must be refused, with its name and all of the words.
  void check_refused(const std::string& name, std::string_view content,
                     std::initializer_list<std::string> words = {}) const;
};

/// A PNG file of one row of texels, each given as 0xRRGGBBAA.
[[nodiscard]] std::string png_of(std::initializer_list<std::uint32_t> texels);

/// Numbers as they lie in memory.
template <class T>
[[nodiscard]] std::string packed(std::initializer_list<T> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

/// The three corners of each triangle in turn.
[[nodiscard]] std::vector<glm::vec3> corners_of(const Mesh& mesh);
/// The sum of each triangle's area times its normal.
[[nodiscard]] glm::vec3 facing_of(const Mesh& mesh);
[[nodiscard]] const Surface& surface_of(const Mesh& mesh, std::size_t triangle = 0);

template <int Size>
[[nodiscard]] bool near(const glm::vec<Size, float>& a, const std::type_identity_t<glm::vec<Size, float>>& b) {
  return glm::distance(a, b) < 1e-3F;
}

/// The triangle that most tests' files hold. It faces +z.
inline const std::vector<glm::vec3> unit_triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
/// The linear value of the sRGB value 0.5.
inline constexpr float mid_grey = 0.21404F;

}  // namespace brickyard::test
