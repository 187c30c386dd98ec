#include <chrono>

#include <fmt/format.h>

#include "formats/package/package.hpp"
#include "runtime/preview/renderer.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/preview/plain_dda.hpp"

namespace brickyard::bench {
namespace {

using namespace preview;

double median_ms(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2] * 1e3;
}

double ms_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// One scene in a renderer, seen from above if it is the town and else from inside, along its length.
class Shoot {
 public:
  Shoot(Renderer& renderer, Report& report, std::string name)
      : renderer_(renderer), report_(report), name_(std::move(name)) {}

  Result<> run(const Package& package) {
    BY_CHECK(package.for_each_chunk([&](const ChunkEntry& entry, Chunk chunk) -> Result<> {
      grid_.put(entry.at, std::move(chunk));
      return {};
    }));
    voxel_size_ = package.catalog().voxel_size;
    place_camera_and_lights();
    BY_CHECK(renderer_.set_catalog(package.catalog()));
    renderer_.set_lights(lights_);
    BY_CHECK(time_upload("first upload"));
    report_.figure(name_, "bricks on the GPU", static_cast<double>(renderer_.memory().brick_bytes) / 1e6, "MB");
    BY_CHECK(primary_rays());
    BY_CHECK(lit_frame("lit frame, sun and 16 lights", {}, 3));
    BY_CHECK(lit_frame("mesh path, sun and 16 lights", {.path = Path::mesh}, 2));
    BY_CHECK(lit_frame("with probes", {.quality = Quality::good}, 4));
    BY_CHECK(lit_frame("with the bounce", {.quality = Quality::best}, 8));
    const ChunkCoord edited = grid_.resident().front();
    grid_.edit(edited).remove(grid_.find(edited).chunk->filled().first(), BrickMask::side(Face::pos_x));
    return time_upload("upload after an edit");
  }

 private:
  /// Targets hold for a graphics card at full size.
  [[nodiscard]] std::optional<Target> on_a_card(Target target) const {
    return renderer_.in_software() ? std::nullopt : std::optional(target);
  }
  [[nodiscard]] glm::ivec2 size() const {
    return renderer_.in_software() ? glm::ivec2(480, 270) : glm::ivec2(1920, 1080);
  }
  [[nodiscard]] int runs() const { return renderer_.in_software() ? 3 : 31; }

  void place_camera_and_lights() {
    const glm::dvec3 low = glm::dvec3(grid_.bounds().min.vec()) * voxel_size_,
                     extent = glm::dvec3(grid_.bounds().size()) * voxel_size_;
    const auto at = [&](double x, double height, double z) {
      return glm::dvec3(low.x + extent.x * x, height, low.z + extent.z * z);
    };
    const bool above = name_ == "town";
    camera_ = above ? Camera{at(0.1, 60, 0.05), at(0.45, 0, 0.45)} : Camera{at(0.2, 1.7, 0.47), at(0.9, 2.5, 0.53)};
    for (int light = 0; light < 16; ++light) {
      const int column = light % 4, row = light / 4;
      lights_.push_back({.position = above ? at((column + 1) / 8.0, 6, (row + 1) / 8.0)
                                           : at(0.25 + column * 0.17, 2.6, 0.32 + row * 0.12),
                         .intensity = above ? 40.0F : 3.0F,
                         .range = above ? 30.0F : 10.0F});
    }
  }

  Result<> time_upload(std::string_view what) {
    const auto start = std::chrono::steady_clock::now();
    renderer_.set_world(grid_);
    BY_CHECK(renderer_.upload(camera_.eye));
    report_.figure(name_, what, ms_since(start), "ms");
    return {};
  }

  /// The frames of one view, without their pictures. With indirect light, the camera walks to and fro and a lamp
  /// flickers, so that the probes scroll and never rest.
  Result<std::vector<Frame>> frames(const DrawSettings& settings) {
    std::vector<Frame> drawn(runs());
    Camera camera = camera_;
    for (Frame& frame : drawn) {
      if (settings.quality != Quality::draft) {
        camera = camera.moved_right(std::distance(drawn.data(), &frame) < runs() / 2 ? 0.05 : -0.05);
        lights_[0].intensity *= 1.001F;
        renderer_.set_lights(lights_);
      }
      BY_TRY(frame, renderer_.draw(camera, settings));
      // A card that mostly waits for the host drops to a fifth of its clock, so it is kept busy between frames.
      if (!renderer_.in_software()) {
        BY_CHECK(settings.view == View::lit ? renderer_.refine(32)
                                            : renderer_.draw(camera, {.size = size(), .samples = 64}));
      }
      frame.picture = {};
    }
    return drawn;
  }

  static double median_of(const std::vector<Frame>& drawn, auto phase) {
    std::vector<double> seconds;
    for (const Frame& frame : drawn) seconds.push_back(std::invoke(phase, frame.times));
    return median_ms(seconds);
  }

  Result<> primary_rays() {
    BY_TRY(const std::vector<Frame> drawn, frames({.size = size(), .view = View::albedo}));
    BY_TRY(const Frame ours, renderer_.draw(camera_, {.size = size(), .view = View::albedo, .depth = true}));
    BY_TRY(const DdaRuns plain,
           run_plain_dda(grid_, voxel_size_, camera_, size(), renderer_.in_software() ? runs() : 1001));
    const double ms = median_of(drawn, &FrameTimes::surfaces);
    double alike = 0;
    for (std::size_t pixel = 0; pixel < ours.depths.size(); ++pixel) {
      alike += std::abs(std::min(ours.depths[pixel], 1e6F) - std::min(plain.depths[pixel], 1e6F)) < voxel_size_ ? 1 : 0;
    }
    report_.figure(name_, "primary rays, with their colours", ms, "ms", on_a_card(at_most(0.5)));
    report_.figure(name_, "  a plain two-level DDA, distances only", median_ms(plain.seconds), "ms");
    report_.figure(name_, "  speed over it", median_ms(plain.seconds) / ms, "x",
                   name_ == "town" ? on_a_card(at_least(1.5)) : std::nullopt);
    // A scene that is too large for the device is coarser in the distance.
    const bool is_exact = renderer_.memory().exact_chunks == renderer_.memory().chunks;
    report_.figure(name_, "  pixels at the same distance in both",
                   100 * alike / static_cast<double>(ours.depths.size()), "%",
                   is_exact ? std::optional(at_least(99)) : std::nullopt);
    return {};
  }

  Result<> lit_frame(std::string_view what, DrawSettings settings, double most_ms) {
    settings.size = size();
    BY_TRY(const std::vector<Frame> drawn, frames(settings));
    report_.figure(name_, what, median_of(drawn, &FrameTimes::total), "ms", on_a_card(at_most(most_ms)));
    report_.figure(name_, "  surfaces", median_of(drawn, &FrameTimes::surfaces), "ms");
    report_.figure(name_, "  lighting", median_of(drawn, &FrameTimes::lighting), "ms");
    if (settings.quality != Quality::draft) {
      report_.figure(name_, "  probes", median_of(drawn, &FrameTimes::probes), "ms");
      report_.figure(name_, "  gathering", median_of(drawn, &FrameTimes::gathering), "ms");
    }
    report_.figure(name_, "  developing", median_of(drawn, &FrameTimes::developing), "ms");
    const auto start = std::chrono::steady_clock::now();
    BY_CHECK(renderer_.draw(camera_, settings));
    report_.figure(name_, "  the whole call, with fetching the picture", ms_since(start), "ms");
    if (settings.path != Path::mesh) return {};
    report_.figure(name_, "  and the shadow map, when it is redrawn", drawn[0].times.shadow_map * 1e3, "ms");
    report_.figure(name_, "  triangles in the frustum", static_cast<double>(drawn[0].triangles.in_frustum), "");
    return {};
  }

  Renderer& renderer_;
  Report& report_;
  std::string name_;
  Grid grid_;
  double voxel_size_ = 0;
  Camera camera_;
  std::vector<Light> lights_;
};

Result<> run(Scenes& scenes, Report& report) {
  BY_TRY(Renderer renderer, Renderer::open());
  fmt::print("  {}, {}\n", renderer.device_name(),
             renderer.in_software() ? "480 x 270, with no targets" : "1920 x 1080");
  for (const std::string& name : scenes.subjects({"tower", "town"})) {
    BY_TRY(const std::filesystem::path path, scenes.package(name));
    BY_TRY(const auto package, Package::open(path));
    BY_CHECK(Shoot(renderer, report, name).run(*package));
    renderer.set_world({});
    BY_CHECK(renderer.upload({}));
  }
  return {};
}

const Registration registration("preview", "The GPU's time for a frame, beside a plain DDA", run);

}  // namespace
}  // namespace brickyard::bench
