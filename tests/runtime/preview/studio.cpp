#include "tests/runtime/preview/studio.hpp"

#include <dlfcn.h>
#include <glm/gtc/color_space.hpp>

namespace brickyard::test {

Studio::Studio(preview::RendererOptions options) {
  options.device.on_complaint = [this](std::string_view complaint) { complaints_.emplace_back(complaint); };
  renderer_ = must(preview::Renderer::open(options));
  // Once lavapipe is unloaded, LeakSanitizer takes its globals for leaks.
  dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}

Studio::~Studio() {
  renderer_.reset();
  for (const std::string& complaint : complaints_) FAIL_CHECK(complaint);
}

Look Studio::look(std::string_view material, std::optional<Color> color) const {
  const Look own = catalog.materials.look(catalog.materials.find(material).value());
  return {own.material, color.value_or(own.color)};
}

void Studio::show() {
  must(renderer_->set_catalog(catalog));
  renderer_->set_world(grid);
}

preview::Frame Studio::draw(const preview::Camera& camera, const preview::DrawSettings& settings) {
  show();
  return redraw(camera, settings);
}

preview::Frame Studio::redraw(const preview::Camera& camera, const preview::DrawSettings& settings) {
  return must(renderer_->draw(camera, settings));
}

Color Studio::color_at(const preview::Frame& frame, const preview::Camera& camera, glm::dvec3 point) {
  const glm::ivec3 place = camera.project(point, {frame.picture.width, frame.picture.height});
  return pixel_of(frame.picture, place.x, place.y);
}

Color pixel_of(const Image& picture, int x, int y) {
  if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) FAIL("the pixel is outside the picture");
  const std::uint8_t* pixel = &picture.pixels[static_cast<std::size_t>(y * picture.width + x) * 4];
  return {pixel[0], pixel[1], pixel[2]};
}

glm::dvec3 linear(Color color) { return glm::convertSRGBToLinear(glm::dvec3(color.r, color.g, color.b) / 255.0); }

glm::dvec3 mean_light(const preview::Frame& frame, glm::ivec2 low, glm::ivec2 high) {
  const glm::ivec2 end = glm::min(high, glm::ivec2(frame.picture.width, frame.picture.height));
  glm::dvec3 sum(0);
  for (int y = low.y; y < end.y; ++y) {
    for (int x = low.x; x < end.x; ++x) sum += linear(pixel_of(frame.picture, x, y));
  }
  return sum / static_cast<double>((end.x - low.x) * (end.y - low.y));
}

double share_differing(const Image& a, const Image& b, int tolerance) {
  int differing = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      const Color p = pixel_of(a, x, y), q = pixel_of(b, x, y);
      differing += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > tolerance ? 1 : 0;
    }
  }
  return static_cast<double>(differing) / (a.width * a.height);
}

void carve(Grid& grid, const VoxelBox& box) {
  bricks_in(box).for_each([&](BrickCoord at) {
    if (grid.find(chunk_of(at)).chunk) grid.edit(chunk_of(at)).remove(slot_of(at), BrickMask::of(box, at));
  });
}

void wall_in(Grid& grid, const VoxelBox& room, Look look) {
  for (const Face face : all_faces) {
    VoxelBox side = room.grown(1);
    const int axis = axis_of(face);
    (is_positive(face) ? side.min : side.max)[axis] = (is_positive(face) ? room.max : room.min)[axis];
    fill(grid, side, look);
  }
}

Grid random_grid(Dice& dice, const MaterialTable& materials, ChunkCoord middle, int chunks) {
  Grid grid;
  for (int made = 0; made < chunks; ++made) grid.put(middle + dice.point(-2, 1), random_chunk(dice, materials));
  return grid;
}

}  // namespace brickyard::test
