#include "tests/runtime/preview/studio.hpp"

#include <dlfcn.h>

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

Grid random_grid(Dice& dice, const MaterialTable& materials, ChunkCoord middle, int chunks) {
  Grid grid;
  for (int made = 0; made < chunks; ++made) grid.put(middle + dice.point(-2, 1), random_chunk(dice, materials));
  return grid;
}

}  // namespace brickyard::test
