#include "cli/photographer.hpp"

#include <fmt/format.h>

#include "formats/json/literals.hpp"
#include "runtime/lights/shining.hpp"
#include "runtime/preview/memory_plan.hpp"
#include "runtime/preview/objections.hpp"
#include "runtime/preview/show_ledger.hpp"

namespace brickyard::cli {

using preview::Camera, preview::DrawSettings, preview::Frame, preview::Quality, preview::Renderer;

namespace {

constexpr int card_samples = 64, software_samples = 4, following_steps = 12;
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

}  // namespace

std::vector<Option> Photographer::options() {
  using preview::quality_names, preview::view_names;
  return {
      option("--eye", "X,Y,Z", "Where the camera stands (default: so that it sees all)", eye_),
      option("--target", "X,Y,Z", "What it looks at (default: the middle of the level)", target_),
      option("--fov", "DEGREES", "The field of view, from bottom to top (default: 60)", field_of_view_),
      flag("--orthographic", "No perspective; the target's surroundings keep their size", orthographic_),
      option("--stereo", "METRES", "Two views, so far apart, side by side", stereo_),
      {"--size", "WxH", "In pixels (default: 1280x720)",
       [this](std::string_view typed) { return parse_size(typed, settings_.size); }},
      choice<preview::Path>("--renderer", "Walk the voxels, or rasterize their meshes", {"rays", "mesh"},
                            settings_.path),
      choice<preview::View>("--view", "What the colours show", {view_names.begin(), view_names.end()}, settings_.view),
      choice<Quality>("--quality", "Of the indirect light (default: best; good in software; reference with --samples)",
                      {quality_names.begin(), quality_names.end()}, quality_),
      whole_number("--samples", "For each pixel (default: 64, or 4 in software)", 1, DrawSettings::sample_limit,
                   samples_),
      option("--ambient", "SHARE", "Adds so much of a draft's ambient light, to read unlit rooms by",
             settings_.ambient),
      option("--exposure", "TIMES", "Multiplies the light (default: as an eye adapts to it)", exposure_),
      whole_number("--lights", "The most lights beside the sun (default: 16)", 0, preview::RendererOptions::light_limit,
                   options_.light_budget),
      option("--section", "X,Y,Z", "Cut away all above this point", section_),
      option("--section-normal", "X,Y,Z", "Or all on this side of it", section_normal_),
      choice<MeshMethod>("--mesher", "For the mesh renderer", {"greedy", "faces"}, settings_.mesher),
      flag("--wireframe", "Outline the mesh renderer's triangles", settings_.wireframe),
      size_option("--memory", "Of the GPU for voxels, such as 500M; past that, far ones get coarser", voxel_bytes_),
      option("--device", "NAME", "Part of a Vulkan device's name (default: the most capable)", options_.device.name)};
}

Result<Camera> Photographer::aim(const Ledger& ledger, std::span<const PosedPiece> pieces) const {
  const double voxel_size = ledger.package().catalog().voxel_size;
  VoxelBox bounds = ledger.bounds();
  for (const PosedPiece& piece : pieces) {
    if (piece.pose == Pose()) bounds = bounds.united(piece.debris->bounds);  // What is falling must not pull it away.
  }
  const glm::dvec3 low = glm::dvec3(bounds.min.vec()) * voxel_size, high = glm::dvec3(bounds.max.vec()) * voxel_size;
  const glm::dvec3 target = target_.value_or((low + high) / 2.0), half = glm::max(high - target, target - low);
  Camera camera{.eye = eye_.value_or(target + default_offset), .target = target, .field_of_view = field_of_view_};
  BY_CHECK(preview::check_camera(camera, voxel_size));
  if (orthographic_) camera.height = 2 * camera.half_extent(settings_.size).y * glm::distance(camera.eye, target);
  return eye_ ? camera : camera.framing(target - half, target + half, settings_.size);
}

Result<> Photographer::open(const Ledger& ledger, std::span<const PosedPiece> pieces) {
  if (settings_.wireframe && settings_.path != preview::Path::mesh)
    return bad_input("--wireframe needs --renderer mesh");
  if (voxel_bytes_ != 0 && (voxel_bytes_ < preview::least_heap_bytes || voxel_bytes_ > preview::most_heap_bytes))
    return bad_input("--memory: the limits are 64KiB and 2GiB; give a size such as 500M");
  settings_.adapt = !exposure_;
  settings_.exposure = exposure_.value_or(1);
  if (section_) settings_.section = {*section_, section_normal_};
  BY_CHECK(preview::check_settings(settings_));
  BY_TRY(camera_, aim(ledger, pieces));

  if (voxel_bytes_ > 0) options_.memory_budget = voxel_bytes_;
  BY_TRY(renderer_, Renderer::open(options_));
  settings_.samples = samples_ > 0 ? samples_ : renderer_->in_software() ? software_samples : card_samples;
  const Quality usual = renderer_->in_software() ? Quality::good : Quality::best;
  settings_.quality = quality_.value_or(samples_ > 0 ? Quality::reference : usual);
  settings_.light_steps = DrawSettings::until_settled;
  return renderer_->set_catalog(ledger.package().catalog());
}

Result<> Photographer::show(const Ledger& ledger) { return preview::show_voxels(*renderer_, ledger, camera_.eye); }

Result<Frame> Photographer::draw(const WorldState& state, std::span<const PosedPiece> pieces) {
  renderer_->set_lights(shining_lights(state, pieces));
  renderer_->set_pieces(display_.show(pieces));
  // The first picture's light settles. After that it follows, as it would in a game.
  const DrawSettings settings = settings_;
  settings_.light_steps = following_steps;
  if (!stereo_) return renderer_->draw(camera_, settings);
  BY_TRY(auto frames,
         renderer_->draw_stereo(camera_.moved_right(-*stereo_ / 2), camera_.moved_right(*stereo_ / 2), settings));
  frames[0].picture = side_by_side(frames[0].picture, frames[1].picture);
  return frames[0];
}

}  // namespace brickyard::cli
