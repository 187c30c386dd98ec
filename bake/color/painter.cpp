#include "bake/color/painter.hpp"

#include <cmath>
#include <utility>

namespace brickyard {
namespace {

constexpr int number_bits = 22;
constexpr std::uint32_t unclaimed = ~0U, number_mask = (1U << number_bits) - 1;
/// A voxel on the surface has its centre no further than this from the outline of some triangle.
constexpr float outline_reach = 1.05F;

/// A triangle as seen along one axis, in the chunk's own voxels.
template <int Axis>
struct Projection {
  static constexpr int u = axis_u<Axis>, v = axis_v<Axis>;

  std::array<glm::vec3, 3> edges;  ///< Give the distance inward from (u, v, 1).
  glm::vec3 depth;
  float flatness;  ///< The squared cosine of its lean.

  explicit Projection(const WorkTriangle& triangle) {
    const auto corner = [&](int i) {
      return glm::dvec3(triangle.corners[i % 3]) / double{subvoxels} - double{work_margin};
    };
    const glm::dvec3& normal = triangle.normal;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 from = corner(i), way = corner(i + 1) - from;
      const glm::dvec2 inward =
          glm::normalize(glm::dvec2(-way[v], way[u])) * ((normal[Axis] > 0) == (Axis == 2) ? 1.0 : -1.0);
      edges[i] = glm::dvec3(inward, -inward.x * from[u] - inward.y * from[v]);
    }
    depth = glm::dvec3(-normal[u], -normal[v], glm::dot(normal, corner(0))) / normal[Axis];
    flatness = static_cast<float>(normal[Axis] * normal[Axis] / glm::dot(normal, normal));
  }
};

/// Lower is better. `height` is how far the plane lies in front of the voxel's centre.
std::uint32_t score(bool seen, float height, float outside, float flatness) {
  if (seen && height > -0.75F && height < 1.25F) return static_cast<std::uint32_t>((1.25F - height) * 128);
  return 512 + static_cast<std::uint32_t>((height * height * flatness + outside * outside) * 128);
}

/// Gathers the colours of one brick's cells, to change the brick only once.
class BrickPaint {
 public:
  BrickPaint(std::span<const Color> palette, MaterialId material, std::span<const SurfaceMaterial> surfaces)
      : palette_(palette), material_(material), surfaces_(surfaces), places_(palette.size()) {}

  void set(int cell, ColorIndex color, MaterialSlot slot) {
    const std::uint64_t look = Look{material_in(slot, material_, surfaces_), palette_[color]}.key();
    std::uint16_t& place = places_[color];
    if (place == 0 || looks_[place - 1] != look) {
      if (place == 0) used_.push_back(color);
      const std::size_t index = place == 0 ? looks_.size() : std::ranges::find(looks_, look) - looks_.begin();
      if (index == looks_.size()) looks_.push_back(look);
      place = static_cast<std::uint16_t>(index + 1);
    }
    indices_[cell] = place - 1;
    cells_.set(cell);
  }

  void apply(Chunk& chunk, int slot) {
    if (used_.empty()) return;
    chunk.edit(slot).paint(std::exchange(cells_, {}), looks_, indices_);
    for (const ColorIndex color : used_) places_[color] = 0;
    used_.clear();
    looks_.clear();
  }

 private:
  std::span<const Color> palette_;
  MaterialId material_;
  std::span<const SurfaceMaterial> surfaces_;
  std::vector<std::uint16_t> places_;  // Of each colour's last look in `looks_`, from 1.
  std::vector<ColorIndex> used_;
  std::vector<std::uint64_t> looks_;
  CellIndices indices_{};
  BrickMask cells_;
};

}  // namespace

/// Those with an open face, and those that only a thin part or a sheet keeps.
void Painter::find_targets(const Voxelizer& voxels) {
  const WorkGrid& kept = voxels.kept();
  const WorkBox box = voxels.region().grown(-1).intersection(own_work_box);
  targets_ = {};
  for (int y = box.min.y; y < box.max.y; ++y) {
    for (int z = box.min.z; z < box.max.z; ++z) {
      const WorkRow row = kept[y][z];
      const WorkRow buried = row << 1 & row >> 1 & kept[y - 1][z] & kept[y + 1][z] & kept[y][z - 1] & kept[y][z + 1];
      const int own = row_of(y - work_margin, z - work_margin);
      targets_[own] = own_bits(row & ~(buried & voxels.centres()[y][z]));
    }
  }
  to_bricks(targets_, target_bricks_);
  for (int slot = 0; slot < chunk_bricks; ++slot) {
    if (target_bricks_[slot].any()) claims_[slot].fill(unclaimed);
  }
}

template <int Axis>
void Painter::claim(const WorkTriangle& triangle, std::uint32_t number, const WorkGrid& kept) {
  constexpr int u = axis_u<Axis>, v = axis_v<Axis>;
  const glm::ivec3 low = glm::max(((triangle.low - 1) >> subvoxel_bits) - work_margin, 0);
  const glm::ivec3 high = glm::min((triangle.high >> subvoxel_bits) + 1 - work_margin, chunk_edge - 1);
  if (glm::any(glm::greaterThan(low, high))) return;
  const Projection<Axis> view(triangle);
  const int front = triangle.normal[Axis] > 0 ? 1 : -1;
  for (int line_v = low[v]; line_v <= high[v]; ++line_v) {
    auto first = static_cast<float>(low[u]), last = static_cast<float>(high[u]);
    glm::vec3 starts;
    for (int i = 0; i < 3; ++i) {
      const glm::vec3& edge = view.edges[i];
      starts[i] = edge.y * static_cast<float>(line_v) + edge.z;
      if (edge.x > 0) first = std::max(first, -(starts[i] + outline_reach) / edge.x);
      if (edge.x < 0) last = std::min(last, -(starts[i] + outline_reach) / edge.x);
    }
    if (first > last) continue;
    const float row_depth = view.depth.y * static_cast<float>(line_v) + view.depth.z;
    for (int line_u = static_cast<int>(std::ceil(first)); line_u <= static_cast<int>(last); ++line_u) {
      const auto along = static_cast<float>(line_u);
      const float depth = row_depth + view.depth.x * along;
      const float outside = -std::min({0.0F, starts.x + view.edges[0].x * along, starts.y + view.edges[1].x * along,
                                       starts.z + view.edges[2].x * along});
      const int nearest = static_cast<int>(std::floor(depth + 0.5F));
      for (int layer = std::max(nearest - 1, low[Axis]); layer <= std::min(nearest + 1, high[Axis]); ++layer) {
        const WorkCoord at = work_coord<Axis>(layer, line_u, line_v);
        if ((targets_[row_of(at.y, at.z)] >> at.x & 1) == 0) continue;
        const bool seen =
            outside < 1e-3F && !kept.test(work_coord<Axis>(layer + front, line_u, line_v) + glm::ivec3(work_margin));
        const float height = (depth - static_cast<float>(layer)) * static_cast<float>(front);
        std::uint32_t& best = claims_[slot_of(at)][cell_of(at)];
        best = std::min(best, std::min(score(seen, height, outside, view.flatness), 1022U) << number_bits | number);
      }
    }
  }
}

void Painter::paint(const Voxelizer& voxels, const Coloring& coloring, MaterialId material,
                    std::span<const SurfaceMaterial> surfaces, ChunkCoord at, Chunk& chunk) {
  find_targets(voxels);
  const std::span<const WorkTriangle> triangles =
      voxels.triangles().first(std::min<std::size_t>(voxels.triangles().size(), number_mask));
  for (std::uint32_t number = 0; number < triangles.size(); ++number) {
    const WorkTriangle& triangle = triangles[number];
    if (triangle.source == Triangle::no_source || triangle.normal == glm::dvec3(0)) continue;
    const int axis = dominant_axis(triangle.normal);
    (this->*(axis == 0   ? &Painter::claim<0>
             : axis == 1 ? &Painter::claim<1>
                         : &Painter::claim<2>))(triangle, number, voxels.kept());
  }

  shaders_.clear();
  shaders_.resize(triangles.size());
  matcher_.use(coloring.reduced());
  BrickPaint paint(coloring.palette(), material, surfaces);
  chunk.filled().for_each([&](int slot) {
    const glm::vec3 first = offset_of(slot) * brick_edge;
    // Sampling all texels before matching any lets the processor wait for several at once.
    std::array<Texel, brick_voxels> texels;
    BrickMask sampled;
    target_bricks_[slot].for_each([&](int cell) {
      if (claims_[slot][cell] == unclaimed) return;
      const std::uint32_t number = claims_[slot][cell] & number_mask, source = triangles[number].source;
      std::optional<Shader>& shader = shaders_[number];
      if (!shader) {
        if (const std::optional<ColorIndex> plain = coloring.plain_color(source))
          return paint.set(cell, *plain, coloring.material(source));
        shader = coloring.shader(source, first_voxel(at));
      }
      texels[cell] = shader->near(first + glm::vec3(offset_of(cell)));
      if (shader->shows(texels[cell])) sampled.set(cell);
    });
    sampled.for_each([&](int cell) {
      const Texel texel = texels[cell];
      paint.set(cell, matcher_.nearest({texel.r, texel.g, texel.b}),
                coloring.material(triangles[claims_[slot][cell] & number_mask].source, texel.a));
    });
    paint.apply(chunk, slot);
  });
}

}  // namespace brickyard
