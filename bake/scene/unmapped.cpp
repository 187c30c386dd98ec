#include "bake/scene/unmapped.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "formats/json/literals.hpp"

namespace brickyard {

void report_unmapped(const Mesh& mesh, const std::function<bool(std::size_t surface)>& is_mapped,
                     const std::string& object, std::vector<Finding>& findings) {
  constexpr std::size_t most_listed = 5;
  std::vector<bool> used(mesh.surfaces.size());
  for (const MeshTriangle& triangle : mesh.triangles) used[triangle.surface] = true;
  std::set<std::string_view> names;
  for (std::size_t at = 0; at < used.size(); ++at) {
    if (used[at] && !mesh.surfaces[at].name.empty() && !is_mapped(at)) names.insert(mesh.surfaces[at].name);
  }
  if (names.empty()) return;
  std::string list;
  for (std::size_t listed = 0; const std::string_view name : names) {
    if (listed++ < most_listed) list += (list.empty() ? "" : ", ") + quote_briefly(name);
  }
  if (names.size() > most_listed) list += fmt::format(" and {} more", names.size() - most_listed);
  const std::string complaint =
      fmt::format(R"( leave out the file's {}, which will be {}. Map the rest, or give the object a "material")", list,
                  default_material);
  if (std::ranges::any_of(findings, [&](const Finding& known) { return known.message.ends_with(complaint); })) return;
  findings.push_back({.rule = "unmapped-material",
                      .message = R"(the "materials" of )" + quote_briefly(object) + complaint,
                      .object = object});
}

}  // namespace brickyard
