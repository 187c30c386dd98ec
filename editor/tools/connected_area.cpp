#include "editor/tools/connected_area.hpp"

#include "editor/document/arrange.hpp"

namespace brickyard::editor {
namespace {

constexpr int edge = 2 * fill_reach + 1;

enum class Cell : std::uint8_t { unknown, outside, inside };

HitSurface face_at(const BakedLevel& level, VoxelCoord solid, Face face) {
  return HitSurface::at({RayOutcome::hit, face, solid, 0, level.grid.find(chunk_of(solid)).chunk});
}

/// Cuts a surface into squares of a voxel's size, and floods them from the middle one.
class Flood {
 public:
  Flood(const BakedLevel& level, const WorkPlane& surface, const Spot& spot, bool same_material)
      : level_(level),
        spot_(spot),
        same_material_(same_material),
        oblique_(!is_on_grid(surface.normal())),
        axes_(surface.space) {
    const double size = level.voxel_size();
    first_ = glm::floor(surface.place_of(spot.point) / size) - double{fill_reach};
    origin_ = surface.point((first_ + 0.5) * size) / size;
    std::vector<glm::ivec2> open = {glm::ivec2(fill_reach)};
    cell(open.front()) = Cell::inside;
    for (std::size_t next = 0; next < open.size(); ++next) {
      for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        const glm::ivec2 at = open[next] + step;
        if (glm::clamp(at, 0, edge - 1) != at || cell(at) != Cell::unknown) continue;
        cell(at) = shows(at) ? Cell::inside : Cell::outside;
        if (cell(at) == Cell::inside) open.push_back(at);
      }
    }
  }

  /// Each is as wide, and then as high, as it can be.
  std::vector<glm::dvec4> take_rectangles() {
    std::vector<glm::dvec4> rectangles;
    for (int y = 0; y < edge; ++y) {
      for (int x = 0; x < edge && rectangles.size() < PatchObject::rectangles_limit; ++x) {
        if (cell({x, y}) != Cell::inside) continue;
        glm::ivec2 size(1, 0);
        while (x + size.x < edge && cell({x + size.x, y}) == Cell::inside) ++size.x;
        while (y + size.y < edge && take_row({x, y + size.y}, size.x)) ++size.y;
        const glm::dvec4 it = glm::dvec4(first_ + glm::dvec2(x, y), size) * level_.voxel_size();
        rectangles.emplace_back(tidy(it.x), tidy(it.y), tidy(it.z), tidy(it.w));
      }
    }
    return rectangles;
  }

 private:
  Cell& cell(glm::ivec2 at) { return cells_[at.y * edge + at.x]; }

  bool take_row(glm::ivec2 first, int count) {
    const std::span row(&cell(first), count);
    if (std::ranges::count(row, Cell::inside) != count) return false;
    std::ranges::fill(row, Cell::outside);
    return true;
  }

  [[nodiscard]] bool shows(glm::ivec2 at) const {
    const auto voxel = [&](double out) { return VoxelCoord::of(glm::floor(origin_ + axes_ * glm::dvec3(at, out))); };
    if (oblique_) return !level_.solid(voxel(1.5)) && (level_.solid(voxel(-0.5)) || level_.solid(voxel(-1.5)));
    const VoxelCoord under = voxel(-0.5);
    if (!level_.solid(under) || level_.solid(under + normal_of(spot_.face))) return false;
    return !same_material_ || face_at(level_, under, spot_.face).look().material == spot_.surface.look().material;
  }

  const BakedLevel& level_;
  const Spot& spot_;
  bool same_material_, oblique_;
  glm::dmat3 axes_;
  glm::dvec2 first_{};   // The first square's place on the surface, in voxels.
  glm::dvec3 origin_{};  // Its centre in the level, in voxels.
  std::vector<Cell> cells_ = std::vector<Cell>(std::size_t{edge} * edge);
};

}  // namespace

std::vector<glm::dvec4> connected_area(const BakedLevel& level, const WorkPlane& surface, const Spot& spot,
                                       bool same_material) {
  return Flood(level, surface, spot, same_material).take_rectangles();
}

std::vector<Spot> walls_around(const BakedLevel& level, const Spot& spot) {
  constexpr double height_limit = 12;
  const double size = level.voxel_size();
  const glm::dvec3 before = (glm::dvec3((*spot.voxel + normal_of(spot.face)).vec()) + 0.5) * size;
  const std::optional<double> headroom = level.clearance(before, {0, 1, 0}, height_limit);
  if (!headroom || spot.normal.y != 0 || !is_on_grid(spot.normal)) return {};
  const VoxelCoord first = VoxelCoord::of(glm::floor((before + glm::dvec3(0, *headroom - size / 2, 0)) / size));
  std::vector<Spot> walls;
  std::vector<bool> seen(std::size_t{edge} * edge);
  for (std::vector<VoxelCoord> open = {first}; !open.empty();) {
    const VoxelCoord air = open.back();
    open.pop_back();
    for (const Face face : {Face::pos_x, Face::neg_x, Face::pos_z, Face::neg_z}) {
      const VoxelCoord next = air - normal_of(face);
      const glm::ivec3 place = next - first + fill_reach;
      if (glm::clamp(place, 0, edge - 1) != place) return {};
      if (seen[place.z * edge + place.x]) continue;
      if (!level.solid(next)) {
        seen[place.z * edge + place.x] = true;
        open.push_back(next);
      } else if (const HitSurface surface = face_at(level, next, face);
                 surface.look().material == spot.surface.look().material) {
        walls.push_back(
            {(glm::dvec3(next.vec() + air.vec()) + 1.0) * (size / 2), face, normal_of(face), next, surface});
      }
    }
  }
  return walls;
}

}  // namespace brickyard::editor
