#include <fmt/format.h>

#include "runtime/preview/renderer.hpp"
#include "runtime/preview/show_ledger.hpp"
#include "runtime/save/save.hpp"
#include "tests/bench/bench.hpp"

namespace brickyard::bench {
namespace {

using namespace preview;

/// The root of the mean square difference, as a share of white.
double picture_error(const Image& picture, const Image& still) {
  double sum = 0;
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) sum += std::pow(picture.pixels[at] - still.pixels[at], 2);
  return std::sqrt(sum / (3.0 * picture.width * picture.height)) / 255;
}

/// It looks along -z from within the level's front, as at a Cornell box.
Result<> compare_with_still(Renderer& renderer, const Ledger& ledger, const std::string& name, Report& report) {
  const double voxel_size = ledger.package().catalog().voxel_size;
  const glm::dvec3 size = glm::dvec3(ledger.bounds().size()) * voxel_size;
  const glm::dvec3 middle = glm::dvec3(ledger.bounds().min.vec()) * voxel_size + size / 2.0;
  const Camera camera{.eye = middle + glm::dvec3(0, 0, 0.45 * size.z), .target = middle, .field_of_view = 90};
  BY_CHECK(show_ledger(renderer, ledger, camera.eye));

  const bool small = renderer.in_software();
  DrawSettings settings{.size = glm::ivec2(small ? 32 : 1024), .adapt = false};
  settings.quality = Quality::reference;
  settings.samples = small ? 256 : DrawSettings::sample_limit;
  BY_TRY(const Frame still, renderer.draw(camera, settings));
  settings.samples = 1;
  settings.light_steps = DrawSettings::until_settled;
  for (const Quality quality : {Quality::draft, Quality::good, Quality::best}) {
    settings.quality = quality;
    const auto error = [&](std::string_view what, const Frame& frame) {
      report.figure(name, fmt::format("{}, {}", quality_names[static_cast<std::size_t>(quality)], what),
                    100 * picture_error(frame.picture, still.picture), "%");
    };
    BY_TRY(Frame frame, renderer.draw(camera, settings));
    error("a frame with no history", frame);
    if (quality == Quality::draft) continue;
    for (int drawn = 1; drawn < 32; ++drawn) {
      BY_TRY(frame, renderer.draw(camera, settings));
    }
    error("the 32nd frame", frame);
    BY_TRY(frame, renderer.refine(47));
    error("refined to 48 samples", frame);
  }
  return {};
}

Result<> measure_light(Scenes& scenes, Report& report) {
  BY_TRY(Renderer renderer, Renderer::open());
  fmt::print("  {}\n", renderer.device_name());
  for (const std::string& name : scenes.subjects({"town"})) {
    BY_TRY(const std::filesystem::path path, scenes.package(name));
    BY_TRY(const WorldState state, open_state(path));
    BY_CHECK(compare_with_still(renderer, state.ledger, name, report));
    renderer.set_world({});
    BY_CHECK(renderer.upload({}));
  }
  return {};
}

const Registration light_registration("light", "Each quality's error against the converged still", measure_light);

}  // namespace
}  // namespace brickyard::bench
