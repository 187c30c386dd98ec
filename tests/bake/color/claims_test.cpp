#include "bake/color/claims.hpp"

#include <catch2/catch.hpp>

#include "bake/color/projection.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;

namespace {

/// The obvious form of one triangle's bid for one voxel of the chunk. Lower is better.
template <int Axis>
std::optional<int> plain_bid(const WorkTriangle& triangle, const WorkGrid& kept, glm::ivec3 at) {
  const Projection<Axis> view(triangle);
  const glm::vec3 place(at);
  const auto value = [&](const glm::vec3& plane) {
    return plane.y * place[view.v] + plane.z + plane.x * place[view.u];
  };
  const float outside = -std::min({0.0F, value(view.edges[0]), value(view.edges[1]), value(view.edges[2])});
  const float depth = value(view.depth), height = (depth - place[Axis]) * static_cast<float>(view.front);
  const GridPoint centre = (at + work_margin) * subvoxels;
  if (outside > 1.05F || std::abs(std::floor(depth + 0.5F) - place[Axis]) > 1 ||
      glm::any(glm::greaterThan(glm::max(triangle.low - centre, centre - triangle.high), GridPoint(subvoxels))))
    return std::nullopt;
  at[Axis] += view.front;
  if (outside < 1e-3F && !kept.test(WorkCoord::of(at + work_margin)) && height > -0.75F && height < 1.25F)
    return static_cast<int>((1.25F - height) * 128);
  return std::min(512 + static_cast<int>((height * height * view.flatness + outside * outside) * 128), 1022);
}

std::optional<std::size_t> plain_winner(const Voxelizer& voxels, glm::ivec3 at) {
  std::optional<std::pair<int, std::size_t>> best;
  for (std::size_t number = 0; number < voxels.triangles().size(); ++number) {
    const WorkTriangle& triangle = voxels.triangles()[number];
    const auto bid_along = std::array{plain_bid<0>, plain_bid<1>, plain_bid<2>}[dominant_axis(triangle.normal)];
    const std::optional<int> bid = bid_along(triangle, voxels.kept(), at);
    if (bid && (!best || *bid < best->first)) best = {*bid, number};
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

TEST_CASE("each surface voxel goes to the triangle that bids best for it") {
  test::Dice dice(GENERATE(1, 2, 3, 4, 5, 6));
  Mesh mesh;
  for (int box = 0; box < 3; ++box) test::add_box(mesh, dice.vector(-6, 4), dice.vector(5, 22));
  if (dice.one_in(2)) mesh = test::turned(mesh, dice.real(0, 90), dice.real(0, 90));
  test::add_quad(mesh, {dice.vector(-9, 30), dice.vector(-9, 30), dice.vector(-9, 30), dice.vector(-9, 30)});
  PreparedMesh prepared = prepare_mesh(std::make_shared<Mesh>(mesh), glm::dmat4(1)).value();
  prepared.bin(chunks_in(prepared.bounds));
  const auto voxels = std::make_unique<Voxelizer>();
  const auto claims = std::make_unique<Claims>();
  for (const ChunkCoord chunk : {ChunkCoord{0, 0, 0}, ChunkCoord{-1, 0, 0}, ChunkCoord{0, -1, 0}}) {
    if (!prepared.bounds.intersection(voxels_of(chunk)).empty() && voxels->voxelize(prepared, chunk)) {
      ChunkRows rows;
      ChunkMask kept;
      voxels->kept().copy_own(voxels->region(), rows);
      to_bricks(rows, kept);
      claims->decide(*voxels, kept);

      std::map<VoxelCoord, std::size_t> got, wanted;
      for (std::uint32_t triangle = 0; triangle < claims->triangles(); ++triangle) {
        for (const SurfaceVoxel voxel : claims->take_won_by(triangle)) {
          const auto place = [&](int axis) { return static_cast<int>(surface_coordinate(voxel, axis)); };
          got[{place(0), place(1), place(2)}] = triangle;
        }
      }
      for (int slot = 0; slot < chunk_bricks; ++slot) {
        claims->surface(slot).for_each([&](int cell) {
          const glm::ivec3 at = ChunkVoxel::of(slot, cell).offset();
          if (const auto winner = plain_winner(*voxels, at)) wanted[VoxelCoord::of(at)] = *winner;
        });
      }
      CHECK((got == wanted));
      if (chunk == ChunkCoord{}) CHECK(wanted.size() > 100);
    }
  }
}
