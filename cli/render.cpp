#include <fmt/format.h>

#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "formats/image/image.hpp"
#include "formats/io/sink.hpp"
#include "formats/io/text.hpp"
#include "formats/json/literals.hpp"
#include "runtime/preview/objections.hpp"
#include "runtime/preview/renderer.hpp"
#include "runtime/preview/show_ledger.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

using preview::Camera, preview::DrawSettings, preview::Frame, preview::Renderer;

constexpr int card_samples = 64, software_samples = 4;
/// Fewer samples than this leave bounced light blotchy.
constexpr int bounce_samples = 4;
/// From the target to a camera that nobody placed.
constexpr glm::dvec3 default_offset{0.8, 0.55, 1};

Result<> parse_size(std::string_view typed, glm::ivec2& size) {
  const std::size_t by = typed.find_first_of("xX");
  if (by != std::string_view::npos && parse_value(typed.substr(0, by), size.x) &&
      parse_value(typed.substr(by + 1), size.y)) {
    return {};
  }
  return bad_input(fmt::format("expected a width and a height such as 1280x720, not {}", quote_briefly(typed)));
}

Image side_by_side(const Image& left, const Image& right) {
  Image both{2 * left.width, left.height};
  const std::ptrdiff_t row = std::ptrdiff_t{4} * left.width;
  for (int y = 0; y < left.height; ++y) {
    for (const Image* half : {&left, &right}) {
      both.pixels.insert(both.pixels.end(), half->pixels.begin() + y * row, half->pixels.begin() + (y + 1) * row);
    }
  }
  return both;
}

class Render final : public Command {
  std::filesystem::path package_, output_, load_;
  std::optional<glm::dvec3> eye_, target_, section_;
  glm::dvec3 section_normal_{0, 1, 0};
  double field_of_view_ = Camera().field_of_view;
  std::optional<double> stereo_, exposure_;
  bool orthographic_ = false;
  int samples_ = 0, megabytes_ = 0;
  DrawSettings settings_;
  preview::RendererOptions options_;

  Usage usage() override {
    using preview::view_names;
    return {
        "render",
        "Draw a package as a picture, with no display",
        {argument("PACKAGE", "A baked level (.bricks)", package_),
         required(option("-o,--output", "FILE", "The picture to write (.png)", output_)),
         load_option(load_),
         option("--eye", "X,Y,Z", "Where the camera stands (default: so that it sees all)", eye_),
         option("--target", "X,Y,Z", "What it looks at (default: the middle of the level)", target_),
         option("--fov", "DEGREES", "The field of view, from bottom to top (default: 60)", field_of_view_),
         flag("--orthographic", "No perspective; the target's surroundings keep their size", orthographic_),
         option("--stereo", "METRES", "Two views, so far apart, side by side", stereo_),
         {"--size", "WxH", "In pixels (default: 1280x720)",
          [this](std::string_view typed) { return parse_size(typed, settings_.size); }},
         choice<preview::Path>("--renderer", "Walk the voxels, or rasterize their meshes", {"rays", "mesh"},
                               settings_.path),
         choice<preview::View>("--view", "What the colours show", {view_names.begin(), view_names.end()},
                               settings_.view),
         whole_number("--samples", "For each pixel; from 4 on, light bounces (default: 64, or 4 in software)", 1,
                      DrawSettings::sample_limit, samples_),
         option("--exposure", "TIMES", "Multiplies the light (default: as an eye adapts to it)", exposure_),
         whole_number("--lights", "The most lights beside the sun (default: 16)", 0,
                      preview::RendererOptions::light_limit, options_.light_budget),
         option("--section", "X,Y,Z", "Cut away all above this point", section_),
         option("--section-normal", "X,Y,Z", "Or all on this side of it", section_normal_),
         choice<MeshMethod>("--mesher", "For the mesh renderer", {"greedy", "faces"}, settings_.mesher),
         flag("--wireframe", "Outline the mesh renderer's triangles", settings_.wireframe),
         whole_number("--memory", "Megabytes of the GPU for voxels; past that, far ones get coarser", 1, 2048,
                      megabytes_),
         option("--device", "NAME", "Part of a Vulkan device's name (default: the most capable)",
                options_.device.name)},
        {{"house.bricks -o house.png", "The whole level."},
         {"house.bricks -o hall.png --eye=7,1.7,5 --target=3,1.2,2 --load breach.save", "Indoors, after a scenario."},
         {"house.bricks -o plan.png --section=0,2,0 --view support", "What floats, with the roof off."}}};
  }

  Result<Status> run(Console& console) override {
    if (fold_case(output_.extension().string()) != ".png")
      return bad_input(output_.string() + ": a picture's name must end in .png");
    if (settings_.wireframe && settings_.path != preview::Path::mesh)
      return bad_input("--wireframe needs --renderer mesh");
    settings_.adapt = !exposure_;
    settings_.exposure = exposure_.value_or(1);
    if (section_) settings_.section = {*section_, section_normal_};
    BY_CHECK(preview::check_settings(settings_));
    BY_TRY(const WorldState state, open_state(package_, load_));
    BY_TRY(const Camera camera, camera_for(state.ledger));

    if (megabytes_ > 0) options_.memory_budget = std::size_t{1'000'000} * megabytes_;
    BY_TRY(Renderer renderer, Renderer::open(options_));
    settings_.samples = samples_ > 0 ? samples_ : renderer.in_software() ? software_samples : card_samples;
    settings_.bounce = settings_.samples >= bounce_samples;
    BY_CHECK(preview::show_ledger(renderer, state.ledger, camera.eye));
    BY_TRY(const Frame frame, draw(renderer, camera));
    BY_CHECK(write_file(output_, encode_png(frame.picture)));
    report(console, renderer, frame);
    return Status::done;
  }

  [[nodiscard]] Result<Camera> camera_for(const Ledger& ledger) const {
    const double voxel_size = ledger.package().catalog().voxel_size;
    glm::dvec3 low = glm::dvec3(ledger.bounds().min.vec()) * voxel_size,
               high = glm::dvec3(ledger.bounds().max.vec()) * voxel_size;
    const glm::dvec3 target = target_.value_or((low + high) / 2.0), half = glm::max(high - target, target - low);
    Camera camera{.eye = eye_.value_or(target + default_offset), .target = target, .field_of_view = field_of_view_};
    BY_CHECK(preview::check_camera(camera, voxel_size));
    if (orthographic_) camera.height = 2 * camera.half_extent(settings_.size).y * glm::distance(camera.eye, target);
    return eye_ ? camera : camera.framing(target - half, target + half, settings_.size);
  }

  [[nodiscard]] Result<Frame> draw(Renderer& renderer, const Camera& camera) const {
    if (!stereo_) return renderer.draw(camera, settings_);
    BY_TRY(auto frames,
           renderer.draw_stereo(camera.moved_right(-*stereo_ / 2), camera.moved_right(*stereo_ / 2), settings_));
    frames[0].picture = side_by_side(frames[0].picture, frames[1].picture);
    return frames[0];
  }

  void report(Console& console, const Renderer& renderer, const Frame& frame) const {
    const preview::GpuMemoryUse memory = renderer.memory();
    JsonObject json;
    json.add("width", frame.picture.width)
        .add("height", frame.picture.height)
        .add("samples", frame.samples)
        .add("device", renderer.device_name())
        .add("gpu_seconds", frame.times.total())
        .add("chunks", memory.chunks)
        .add("exact_chunks", memory.exact_chunks);
    std::string text = output_.string() + '\n' +
                       format_row("Picture", fmt::format("{} x {}, {}", frame.picture.width, frame.picture.height,
                                                         format_count(frame.samples, "sample"))) +
                       format_row("Device", renderer.device_name()) +
                       format_row("GPU time", format_seconds(frame.times.total()));
    if (settings_.path == preview::Path::mesh) {
      json.add("triangles", frame.triangles.all).add("triangles_in_frustum", frame.triangles.in_frustum);
      text += format_row("Triangles", fmt::format("{}, {} in the frustum", format_count(frame.triangles.all),
                                                  format_count(frame.triangles.in_frustum)));
    }
    if (memory.exact_chunks < memory.chunks) {
      console.tell(fmt::format("warning: memory is short, so {} far from the eye are drawn coarsely",
                               format_count(memory.chunks - memory.exact_chunks, "chunk")));
    }
    console.answer(json, text);
  }
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<Render>(); }

}  // namespace brickyard::cli
