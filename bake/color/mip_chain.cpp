#include "bake/color/mip_chain.hpp"

#include <cstring>

#include <glm/gtc/type_ptr.hpp>

namespace brickyard {
namespace {

/// Colours count by their alpha, so that what hides in a hole does not show at its rim.
float weight_of(float alpha) { return alpha + 1e-6F; }

Texel mean_of(const std::array<Texel, 4>& texels, const Srgb& srgb) {
  glm::vec4 sum(0);
  for (const Texel texel : texels) {
    const glm::vec4 color = srgb.linear(texel);
    sum += glm::vec4(glm::vec3(color), 1) * weight_of(color.a);
  }
  return srgb.texel({glm::vec3(sum) * (1 / sum.a), sum.a / 4});
}

/// Gives what `mean_of` does for opaque texels, in less than half the time.
class OpaqueMean {
 public:
  OpaqueMean() {
    for (int value = 0; value < 256; ++value) weighted_[value] = srgb_.linear(Texel(value, 0, 0, 255)).r * weight_;
  }
  [[nodiscard]] std::uint8_t operator()(std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d) const {
    return srgb_.encoded((weighted_[a] + weighted_[b] + weighted_[c] + weighted_[d]) * per_weight_);
  }

 private:
  const Srgb& srgb_ = Srgb::tables();
  float weight_ = weight_of(srgb_.linear(Texel(255)).a), per_weight_ = 1 / (weight_ + weight_ + weight_ + weight_);
  std::array<float, 256> weighted_;
};

Image halved(const Image& image) {
  const OpaqueMean opaque_mean;
  Image half{(image.width + 1) / 2, (image.height + 1) / 2, {}};
  half.pixels.resize(std::size_t{4} * half.width * half.height);
  std::uint8_t* out = half.pixels.data();
  const std::size_t row_bytes = std::size_t{4} * image.width;
  for (int y = 0; y < image.height; y += 2) {
    const std::uint8_t *upper = &image.pixels[y * row_bytes], *lower = y + 1 < image.height ? upper + row_bytes : upper;
    for (std::size_t left = 0; left < row_bytes; left += 8, out += 4) {
      const std::size_t right = std::min(left + 4, row_bytes - 4);
      const std::uint8_t *a = upper + left, *b = upper + right, *c = lower + left, *d = lower + right;
      const auto channel = [&](int i) { return opaque_mean(a[i], b[i], c[i], d[i]); };
      const Texel mean =
          (a[3] & b[3] & c[3] & d[3]) == 255
              ? Texel(channel(0), channel(1), channel(2), 255)
              : mean_of({glm::make_vec4(a), glm::make_vec4(b), glm::make_vec4(c), glm::make_vec4(d)}, Srgb::tables());
      std::memcpy(out, &mean, 4);
    }
  }
  return half;
}

}  // namespace

void MipChain::halve() const {
  std::call_once(is_halved_, [&] {
    for (const Image* last = full_.get(); last->width > 1 || last->height > 1; last = &halves_.back()) {
      halves_.push_back(halved(*last));
    }
  });
}

const Image& MipChain::level_for(double footprint) const {
  halve();
  const Image* level = full_.get();
  for (const Image& half : halves_) {
    if (footprint * level->width * level->height < 2) break;
    level = &half;
  }
  return *level;
}

}  // namespace brickyard
