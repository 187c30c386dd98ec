#include "bake/color/palette.hpp"

#include <algorithm>
#include <climits>
#include <queue>

#include <glm/glm.hpp>

namespace brickyard {
namespace {

glm::ivec3 channels(Color color) { return {color.r, color.g, color.b}; }

struct Cluster {
  std::span<Color> samples;
  glm::dvec3 mean{0};
  int widest = 0;    ///< The channel that varies most.
  double error = 0;  ///< The sum of squared distances from the mean.

  explicit Cluster(std::span<Color> own) : samples(own) {
    glm::i64vec3 sum(0), squares(0);
    for (const Color color : samples) {
      sum += channels(color);
      squares += channels(color) * channels(color);
    }
    mean = glm::dvec3(sum) / static_cast<double>(samples.size());
    const glm::dvec3 spread = glm::dvec3(squares) - mean * glm::dvec3(sum);
    widest = spread.r > spread.g && spread.r > spread.b ? 0 : spread.g >= spread.b ? 1 : 2;
    error = spread.r + spread.g + spread.b;
  }
  bool operator<(const Cluster& other) const {
    return error != other.error ? error < other.error : samples.data() < other.samples.data();
  }
};

}  // namespace

// The cluster with the most error is cut at its mean, until there are enough.
std::vector<Color> reduce_colors(std::vector<Color> samples, std::size_t limit) {
  if (samples.empty()) return {};
  std::priority_queue<Cluster> clusters;
  clusters.emplace(samples);
  while (clusters.size() < limit && clusters.top().error > 0) {
    const Cluster worst = clusters.top();
    clusters.pop();
    const auto upper = std::ranges::partition(
        worst.samples, [&](Color color) { return channels(color)[worst.widest] < worst.mean[worst.widest]; });
    clusters.emplace(worst.samples.first(worst.samples.size() - upper.size()));
    clusters.emplace(worst.samples.last(upper.size()));
  }
  std::vector<Color> palette;
  for (; !clusters.empty(); clusters.pop()) {
    const glm::u8vec3 mean(glm::round(clusters.top().mean));
    palette.push_back({mean.r, mean.g, mean.b});
  }
  std::ranges::sort(palette);
  palette.erase(std::ranges::unique(palette).begin(), palette.end());
  return palette;
}

std::size_t nearest_color(std::span<const Color> palette, Color color) {
  std::uint64_t best = ULLONG_MAX;
  for (std::size_t index = 0; index < palette.size(); ++index) {
    const glm::ivec3 way = channels(palette[index]) - channels(color);
    best = std::min(best, static_cast<std::uint64_t>(way.r * way.r + way.g * way.g + way.b * way.b) << 32 | index);
  }
  return static_cast<std::uint32_t>(best);
}

}  // namespace brickyard
