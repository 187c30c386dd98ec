#include "runtime/preview/light/lamp_list.hpp"

#include <string_view>

namespace brickyard::preview {
namespace {

/// A bounce casts one ray to all its lamps together, so it can afford this many times the budget.
constexpr std::size_t bounce_budgets = 4;

}  // namespace

std::vector<layout::LampRecord> list_lamps(const LightRegistry& lights, std::size_t budget, const FrameSpace& space,
                                           layout::FrameRecord& frame) {
  auto lamps = lights.choose(budget, space, frame.eye, Frustum(to_clip(frame, {}, 1)));
  frame.lamps = static_cast<std::uint32_t>(lamps.size());
  frame.sun = lights.sun();
  if (frame.quality == layout::quality_draft) return lamps;

  auto around = lights.choose(bounce_budgets * budget, space, frame.eye, Frustum());
  // A ray that is cast again must choose the same lamp, wherever the eye has gone.
  std::ranges::sort(around, {}, [](const layout::LampRecord& lamp) {
    return std::tuple(lamp.position.x, lamp.position.y, lamp.position.z, lamp.color.g);
  });
  frame.bounce_lamps = static_cast<std::uint32_t>(around.size());
  lamps.insert(lamps.end(), around.begin(), around.end());
  return lamps;
}

std::uint64_t hash_of(const LightRegistry& lights) {
  auto all = lights.choose(SIZE_MAX, {}, {}, Frustum());
  all.push_back(lights.sun());
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(all.data()), std::span(all).size_bytes()});
}

}  // namespace brickyard::preview
