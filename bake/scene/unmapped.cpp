#include "bake/scene/unmapped.hpp"

#include <set>

#include <fmt/core.h>

#include "formats/json/literals.hpp"

namespace brickyard {

std::optional<std::string> list_unmapped(const Mesh& mesh, const std::function<bool(std::size_t surface)>& is_mapped) {
  constexpr std::size_t most_listed = 5;
  std::vector<bool> used(mesh.surfaces.size());
  for (const MeshTriangle& triangle : mesh.triangles) used[triangle.surface] = true;
  std::set<std::string_view> names;
  for (std::size_t at = 0; at < used.size(); ++at) {
    if (used[at] && !mesh.surfaces[at].name.empty() && !is_mapped(at)) names.insert(mesh.surfaces[at].name);
  }
  if (names.empty()) return std::nullopt;
  std::string list;
  for (std::size_t listed = 0; const std::string_view name : names) {
    if (listed++ < most_listed) list += (list.empty() ? "" : ", ") + quote_briefly(name);
  }
  if (names.size() > most_listed) list += fmt::format(" and {} more", names.size() - most_listed);
  return list;
}

}  // namespace brickyard
