#include "tests/bench/ray_peers.hpp"

#include <memory>
#include <numeric>

#include <embree3/rtcore.h>
#include <nanovdb/util/GridBuilder.h>
#include <nanovdb/util/HDDA.h>
#include <nanovdb/util/Ray.h>

#include "runtime/mesh/mesh_set.hpp"

namespace brickyard::bench {
namespace {

/// Floats, which both peers use, have no infinity to spare.
float range_of(const Ray& ray) { return static_cast<float>(std::min(ray.range, 1e9)); }

std::vector<glm::vec3> quad_corners(const Grid& grid, const MaterialTable& materials) {
  MeshSet set(materials, {.occlusion = false});
  set.update(grid);
  std::vector<glm::vec3> corners;
  for (const auto& [section, mesh] : set.meshes()) {
    for (const auto* quads : {&mesh.opaque, &mesh.transparent}) {
      for (const Quad& quad : *quads) {
        for (const Vertex& vertex : quad.vertices()) corners.emplace_back((section.origin + vertex.position).vec());
      }
    }
  }
  return corners;
}

}  // namespace

RayPeer nanovdb_rays(const Grid& grid) {
  nanovdb::GridBuilder<std::int16_t> builder;
  auto writer = builder.getAccessor();
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    chunk.filled().for_each([&](int slot) {
      chunk.occupancy(slot).for_each([&](int cell) {
        const VoxelCoord voxel = ChunkVoxel::of(slot, cell).in(at);
        writer.setValue({voxel.x, voxel.y, voxel.z}, 1);
      });
    });
  }
  const auto handle = std::make_shared<nanovdb::GridHandle<>>(builder.getHandle());
  return [handle](std::span<const Ray> rays, std::span<float> distances) {
    auto reader = handle->grid<std::int16_t>()->getAccessor();
    std::ranges::transform(rays, distances.begin(), [&](const Ray& ray) {
      const glm::vec3 from = ray.origin, toward = ray.direction;
      nanovdb::Ray<float> theirs({from.x, from.y, from.z}, {toward.x, toward.y, toward.z}, 0, range_of(ray));
      nanovdb::Coord voxel;
      float distance = 0;
      return nanovdb::firstActive(theirs, reader, voxel, distance) ? distance : -1;
    });
  };
}

RayPeer embree_rays(const Grid& grid, const MaterialTable& materials) {
  const std::vector<glm::vec3> corners = quad_corners(grid, materials);
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  RTCGeometry quads = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_QUAD);
  std::ranges::copy(corners,
                    static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                    sizeof(glm::vec3), corners.size())));
  auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                                 4 * sizeof(unsigned), corners.size() / 4));
  std::iota(indices, indices + corners.size(), 0U);
  rtcCommitGeometry(quads);
  const std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device.get()), rtcReleaseScene);
  rtcAttachGeometry(scene.get(), quads);
  rtcReleaseGeometry(quads);
  rtcCommitScene(scene.get());

  return [scene](std::span<const Ray> rays, std::span<float> distances) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    std::ranges::transform(rays, distances.begin(), [&](const Ray& ray) {
      const glm::vec3 from = ray.origin, toward = ray.direction;
      RTCRayHit theirs{.ray = {from.x, from.y, from.z, 0, toward.x, toward.y, toward.z, 0, range_of(ray), ~0U},
                       .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
      rtcIntersect1(scene.get(), &context, &theirs);
      return theirs.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : theirs.ray.tfar;
    });
  };
}

}  // namespace brickyard::bench
