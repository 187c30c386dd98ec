#include "runtime/preview/memory_plan.hpp"

#include "runtime/preview/objections.hpp"
#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {

TEST_CASE("all that a renderer plans fits its GPU, however small") {
  constexpr std::size_t probe_bytes = 215'000'000, pixel_bytes = 320;
  for (std::size_t bytes = std::size_t{32} << 20; bytes < std::size_t{200} << 30; bytes += bytes / 3) {
    CAPTURE(bytes);
    const MemoryPlan plan = MemoryPlan::of(bytes, {});
    CHECK(plan.has_probes == (bytes > 2 * probe_bytes));
    CHECK((plan.has_probes ? probe_bytes : 0) + 2 * plan.heap_bytes + plan.pixels * pixel_bytes <= bytes);
    for (const glm::ivec2 wanted : {glm::ivec2(7680, 4320), glm::ivec2(20'000, 1), glm::ivec2(200, 100)}) {
      const glm::ivec2 size = plan.fit(wanted);
      CHECK(check_settings({.size = size}));
      CHECK(static_cast<std::size_t>(size.x) * size.y <= plan.pixels);
    }
    CHECK(plan.fit({200, 100}) == glm::ivec2(200, 100));
  }
}

TEST_CASE("a picture that a GPU cannot afford shrinks, and keeps its shape") {
  CHECK(MemoryPlan::of(std::size_t{2} << 30, {}).fit({1920, 1080}) == glm::ivec2(1920, 1080));
  const glm::ivec2 shrunk = MemoryPlan::of(std::size_t{512} << 20, {}).fit({1920, 1080});
  CHECK(shrunk.x == Approx(940).margin(20));
  CHECK(shrunk.y == Approx(shrunk.x * 9.0 / 16).margin(1));
  CHECK(check_settings({.size = test::Studio().renderer().affordable_size({30'000, 20'000})}));
}

}  // namespace brickyard::preview
