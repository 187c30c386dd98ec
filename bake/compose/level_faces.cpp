#include "bake/compose/level_faces.hpp"

#include <cstring>

#include "runtime/surface/flatness.hpp"

namespace brickyard {
namespace {

constexpr int first_near = first_own - flatness_depth, end_near = end_own + flatness_depth;
constexpr WorkGrid::Layer no_faces{};

/// The own bits that have all of their five along x.
std::uint64_t with_neighbours(WorkRow row) {
  const WorkRow three = row & row >> 1 & row >> 2;
  return own_bits(three & three << 2);
}

/// The own bits that have any of their nine along x.
std::uint64_t within_reach(WorkRow row) {
  const WorkRow three = row | row >> 1 | row << 1;
  return own_bits(three | three >> 3 | three << 3);
}

}  // namespace

void LevelFaces::start(const WorkGrid& solid) {
  solid_ = &solid;
  for (int y = 1; y < work_edge; ++y) {
    original_[y] = std::memcmp(&solid[y], &solid[y - 1], sizeof solid[y]) == 0 ? original_[y - 1] : y;
  }
}

void LevelFaces::find_faces(Face face) {
  const glm::ivec3 step = normal_of(face);
  for (int y = first_near; y < end_near; ++y) {
    if (step.y != 0 ? original_[y] == original_[y + step.y] : y > first_near && original_[y] != y) {
      faces_[y] = step.y != 0 ? &no_faces : faces_[y - 1];
      continue;
    }
    const WorkGrid::Layer &own = (*solid_)[y], &next = (*solid_)[y + step.y];
    WorkGrid::Layer& faces = storage_[y];
    const auto fill = [&](auto beyond) {
      for (int z = first_near; z < end_near; ++z) faces[z] = own[z] & ~beyond(z);
    };
    if (step.x > 0) fill([&](int z) { return own[z] >> 1; });
    if (step.x < 0) fill([&](int z) { return own[z] << 1; });
    if (step.x == 0) fill([&](int z) { return next[z + step.z]; });
    faces_[y] = &faces;
    if (step.x != 0) erode_along_z(y);
  }
}

void LevelFaces::erode_along_z(int y) {
  std::array<std::uint64_t, chunk_edge + 2 * flatness_radius> level, near;
  for (int i = 0; i < chunk_edge + 2 * flatness_radius; ++i) {
    level[i] = own_bits(faces(y, first_own - flatness_radius + i));
    near[i] = within_reach(faces(y, first_own - flatness_radius + i));
  }
  for (int z = 0; z < chunk_edge; ++z) {
    five_level_[original_[y]][z] = level[z] & level[z + 1] & level[z + 2] & level[z + 3] & level[z + 4];
    five_near_[original_[y]][z] = near[z] & near[z + 1] & near[z + 2] & near[z + 3] & near[z + 4];
  }
}

void LevelFaces::sort_across_x(int y, std::uint64_t* level) {
  const auto in_five_layers = [&](const std::array<OwnLayer, work_edge>& layers) {
    OwnLayer all = layers[original_[y - flatness_radius]];
    for (int other = y - flatness_radius + 1; other <= y + flatness_radius; ++other) {
      if (original_[other] != other) continue;
      for (int z = 0; z < chunk_edge; ++z) all[z] &= layers[other][z];
    }
    return all;
  };
  const OwnLayer flat = in_five_layers(five_level_), near = in_five_layers(five_near_);
  for (int z = 0; z < chunk_edge; ++z) {
    level[z] |= flat[z];
    const std::uint64_t doubtful = own_bits(faces(y, first_own + z)) & near[z] & ~flat[z];
    if (doubtful != 0) doubtful_.push_back({y, first_own + z, doubtful});
  }
}

template <int Axis>
void LevelFaces::sort_across(int y, std::uint64_t* level) {
  for (int z = first_own; z < end_own; ++z) {
    if (own_bits(faces(y, z)) == 0) continue;
    const auto row = [&](int along, int aside) {
      return Axis == 1 ? faces(y + along, z + aside) : faces(y + aside, z + along);
    };
    const std::uint64_t flat = with_neighbours(row(0, -2) & row(0, -1) & row(0, 0) & row(0, 1) & row(0, 2));
    level[z - first_own] |= flat;
    std::uint64_t doubtful = own_bits(faces(y, z)) & ~flat;
    for (int aside = -flatness_radius; aside <= flatness_radius && doubtful != 0; ++aside) {
      WorkRow any = 0;
      for (int along = -flatness_depth; along <= flatness_depth; ++along) any |= row(along, aside);
      doubtful &= with_neighbours(any);
    }
    if (doubtful != 0) doubtful_.push_back({y, z, doubtful});
  }
}

void LevelFaces::sort(Face face, ChunkRows& level) {
  find_faces(face);
  doubtful_.clear();
  for (int y = first_own; y < end_own; ++y) {
    std::uint64_t* own = &level[row_of(y - first_own, 0)];
    const bool repeats = y > first_own && original_[y - flatness_radius - 1] == original_[y + flatness_radius];
    if (axis_of(face) == 1) {
      if (faces_[y] != &no_faces) sort_across<1>(y, own);
    } else if (repeats && (doubtful_.empty() || doubtful_.back().y < y - 1)) {
      std::copy_n(own - chunk_edge, chunk_edge, own);
    } else {
      axis_of(face) == 0 ? sort_across_x(y, own) : sort_across<2>(y, own);
    }
  }
}

}  // namespace brickyard
