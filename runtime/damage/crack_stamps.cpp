#include "runtime/damage/crack_stamps.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/damage/noise.hpp"

namespace brickyard {
namespace {

constexpr double radius_in_metres = 0.3;
constexpr int least_radius = 3, most_radius = 24, built_in_count = 8;

/// A square picture that is addressed from its middle, and only ever gets deeper.
class Canvas {
 public:
  explicit Canvas(int radius) : radius_(radius), stamp_{edge(), edge(), Bytes(std::size_t{1} * edge() * edge())} {}

  [[nodiscard]] int radius() const { return radius_; }
  [[nodiscard]] int edge() const { return 2 * radius_ + 1; }
  void deepen(glm::ivec2 at, int depth) {
    if (std::max(std::abs(at.x), std::abs(at.y)) > radius_) return;
    std::uint8_t& pixel = stamp_.pixels[(at.y + radius_) * edge() + at.x + radius_];
    pixel = static_cast<std::uint8_t>(std::max<int>(pixel, depth));
  }
  [[nodiscard]] CrackStamp take() { return std::move(stamp_); }

 private:
  int radius_;
  CrackStamp stamp_;
};

/// A line that wanders outwards and fades.
void draw_arm(Canvas& canvas, glm::dvec2 heading, Noise& noise) {
  const int length = canvas.radius() * noise.between(60, 100) / 100 + 1;
  glm::dvec2 at(0);
  for (int step = 1; step <= length; ++step) {
    heading = glm::normalize(heading + glm::dvec2(-heading.y, heading.x) * (noise.between(-45, 45) / 100.0));
    at += heading;
    canvas.deepen(glm::round(at), 255 - 170 * step / length);
  }
}

void draw_built_in(Canvas& canvas, std::uint32_t number) {
  constexpr std::array<glm::dvec2, 7> headings = {{{7, 0}, {4, 5}, {-2, 7}, {-6, 3}, {-6, -3}, {-2, -7}, {4, -5}}};
  Noise noise(number);
  const int spared = noise.between(0, headings.size()), crater = canvas.radius() / 3 + 1;
  for (int arm = 0; arm < std::ssize(headings); ++arm) {
    if (arm != spared) draw_arm(canvas, headings[arm], noise);
  }
  for (int y = -crater; y <= crater; ++y) {
    for (int x = -crater; x <= crater; ++x) {
      canvas.deepen({x, y}, (255 - 255 * (x * x + y * y) / (crater * crater)) * noise.between(70, 100) / 100);
    }
  }
}

/// Each voxel takes the deepest pixel that it covers, so that hairlines survive.
void draw_picture(Canvas& canvas, const CrackStamp& picture) {
  const int columns = std::max(picture.width, canvas.edge()), rows = std::max(picture.height, canvas.edge());
  for (int y = 0; y < rows && !picture.pixels.empty(); ++y) {
    for (int x = 0; x < columns; ++x) {
      const int depth = picture.pixels[y * picture.height / rows * picture.width + x * picture.width / columns];
      canvas.deepen(glm::ivec2(x * canvas.edge() / columns, y * canvas.edge() / rows) - canvas.radius(), depth);
    }
  }
}

}  // namespace

CrackStamps::CrackStamps(const Catalog& catalog)
    : radius_(static_cast<int>(
          std::clamp<double>(std::round(radius_in_metres / catalog.voxel_size), least_radius, most_radius))) {
  if (catalog.voxel_size >= 2 * radius_in_metres) return;
  const bool own = !catalog.crack_stamps.empty();
  for (std::uint32_t number = 0; number < (own ? catalog.crack_stamps.size() : built_in_count); ++number) {
    Canvas canvas(radius_);
    own ? draw_picture(canvas, catalog.crack_stamps[number]) : draw_built_in(canvas, number);
    stamps_.push_back(canvas.take());
  }
}

int CrackStamps::depth(int stamp, glm::ivec2 offset) const {
  if (std::max(std::abs(offset.x), std::abs(offset.y)) > radius_) return 0;
  return stamps_[stamp].pixels[(offset.y + radius_) * stamps_[stamp].width + offset.x + radius_];
}

}  // namespace brickyard
