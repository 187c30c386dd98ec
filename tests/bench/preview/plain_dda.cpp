#include "tests/bench/preview/plain_dda.hpp"

#include "runtime/preview/frame_space.hpp"
#include "runtime/preview/gpu/pipelines.hpp"

namespace brickyard::shaders {
std::span<const std::uint32_t> plain_dda_comp();
}

namespace brickyard::bench {
namespace {

using namespace preview;

/// Bricks that are alike within a chunk share a mask, as they do in the preview.
std::vector<std::uint32_t> dense_bricks(const Grid& grid, const BrickBox& box) {
  const glm::ivec3 size = box.size();
  std::vector<std::uint32_t> words(static_cast<std::size_t>(size.x) * size.y * size.z);
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    std::map<int, std::uint32_t> masks;
    chunk.filled().for_each([&](int slot) {
      const auto [mask, added] = masks.try_emplace(chunk.brick_number(slot), words.size());
      const auto bits = std::bit_cast<std::array<std::uint32_t, layout::mask_words>>(chunk.occupancy(slot));
      if (added) words.insert(words.end(), bits.begin(), bits.end());
      const glm::ivec3 brick = regrid<3>(at) + offset_of(slot) - box.min;
      words[brick.x + size.x * (brick.y + size.y * brick.z)] = mask->second;
    });
  }
  return words;
}

}  // namespace

Result<DdaRuns> run_plain_dda(const Grid& grid, double voxel_size, const Camera& camera, glm::ivec2 size, int runs) {
  BY_TRY(const auto device, Device::open({}));
  BY_TRY(const auto queue, Queue::open(*device));
  BY_TRY(Pipelines pipelines, Pipelines::make(*queue));
  BY_TRY(const VkPipeline pipeline, pipelines.compute(shaders::plain_dda_comp));

  const BrickBox box = bricks_in(grid.bounds());
  layout::FrameRecord frame{.world = {.high = {box.size() * brick_edge, 0}},
                            .voxel_size = static_cast<float>(voxel_size)};
  aim(frame, camera, size, {.voxel_size = voxel_size});
  frame.eye -= glm::vec4(first_voxel(box.min).vec(), 0);
  const std::vector<std::uint32_t> words = dense_bricks(grid, box);
  if (words.size() * 4 > device->properties().limits.maxStorageBufferRange) {
    return bad_input("the scene is past the limit of a dense grid on this device");
  }

  const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
  BY_TRY(const Buffer bricks, Buffer::make(*device, words.size() * 4));
  BY_TRY(const Buffer frame_record, Buffer::make(*device, sizeof frame));
  BY_TRY(const Buffer depths, Buffer::make(*device, pixels * 4));
  BY_TRY(const Buffer fetched, Buffer::make(*device, pixels * 4, Side::host));
  queue->write(bricks, 0, std::as_bytes(std::span(words)));
  queue->write(frame_record, 0, std::as_bytes(std::span(&frame, 1)));
  pipelines.bind(layout::bricks_binding, bricks);
  pipelines.bind(layout::frame_binding, frame_record);
  pipelines.bind(layout::depth_binding, depths);

  DdaRuns result;
  for (int run = 0; run < runs; ++run) {
    BY_CHECK(queue->run([&](const Commands& commands) {
      queue->stamp(commands);
      pipelines.dispatch(commands, pipeline, {}, tiles_of(size));
      queue->stamp(commands);
      commands.copy(depths, fetched, depths.bytes);
    }));
    result.seconds.push_back(queue->laps()[0]);
  }
  const auto* first = reinterpret_cast<const float*>(fetched.mapped);
  result.depths.assign(first, first + pixels);
  return result;
}

}  // namespace brickyard::bench
