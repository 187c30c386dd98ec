#include "runtime/support/run_labels.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace brickyard {

RunLabels::RunLabels(std::span<const std::uint64_t> rows) {
  const int height = static_cast<int>(rows.size()) / chunk_edge;
  const auto layer = [&](int y) { return &rows[static_cast<std::size_t>(y) * chunk_edge]; };
  strips_.reserve(chunk_edge);
  std::uint32_t runs = 0;
  for (int y = 0, end = 1; y < height; y = end++) {
    while (end < height && std::memcmp(layer(y), layer(end), chunk_edge * sizeof rows[0]) == 0) ++end;
    std::fill(layers_.begin() + y, layers_.begin() + end, add_strips(layer(y), y, end, runs));
  }
  labels_.resize(runs);
  std::iota(labels_.begin(), labels_.end(), 0);
  StripRange below;
  for (int y = 0; y < height; ++y) {
    if (layers_[y].first != below.first || layers_[y].end != below.end) join_layer(layers_[y], below);
    below = layers_[y];
  }
  for (std::uint32_t run = 0; run < runs; ++run) labels_[run] = labels_[run] == run ? parts_++ : labels_[labels_[run]];
}

RunLabels::StripRange RunLabels::add_strips(const std::uint64_t* layer, int y, int y_end, std::uint32_t& runs) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  const auto first = static_cast<std::uint16_t>(strips_.size());
  for (int z = 0, end = 1; z < chunk_edge; z = end++) {
    const std::uint64_t bits = layer[z];
    while (end < chunk_edge && layer[end] == bits) ++end;
    if (bits == 0) continue;
    strips_.push_back({bits, runs, byte(y), byte(y_end), byte(z), byte(end)});
    runs += std::popcount(starts_of(bits));
  }
  return {first, static_cast<std::uint16_t>(strips_.size())};
}

void RunLabels::join_layer(StripRange layer, StripRange below) {
  for (int index = layer.first; index < layer.end; ++index) {
    const Strip& strip = strips_[index];
    if (index > layer.first && strips_[index - 1].z_end == strip.z) join(strips_[index - 1], strip);
    while (below.first < below.end && strips_[below.first].z_end <= strip.z) ++below.first;
    for (int under = below.first; under < below.end && strips_[under].z < strip.z_end; ++under) {
      join(strips_[under], strip);
    }
  }
}

void RunLabels::join(const Strip& a, const Strip& b) {
  for_each_bit(starts_of(a.bits & b.bits), [&](int x) {
    const std::uint32_t one = root(a.run_at(x)), other = root(b.run_at(x));
    labels_[std::max(one, other)] = std::min(one, other);
  });
}

std::uint32_t RunLabels::root(std::uint32_t run) {
  while (labels_[run] != run) run = labels_[run] = labels_[labels_[run]];
  return run;
}

std::uint32_t RunLabels::part_at(glm::ivec3 at) const {
  const StripRange layer = layers_[at.y];
  const auto strip = std::partition_point(strips_.begin() + layer.first, strips_.begin() + layer.end,
                                          [&](const Strip& before) { return before.z_end <= at.z; });
  return labels_[strip->run_at(at.x)];
}

}  // namespace brickyard
