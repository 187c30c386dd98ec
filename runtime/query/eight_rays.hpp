#pragma once

#include <cstring>

#include "runtime/query/mask_walks.hpp"
#include "runtime/query/ray.hpp"

namespace brickyard::lanes {

/// Eight rays in single precision. Floats cannot order two crossings that nearly coincide, so each call also tells for
/// which rays it is *sure* to agree with `Crossings`. The others must be cast again, exactly.
///
/// Each axis is mirrored so that the ray runs forward: its *layer* is a voxel's coordinate, or the complement of that.
/// A unit of time moves a ray by one voxel along all three axes together.
struct EightRays {
  /// When a ray begins. It is not zero, so that every error is small beside its time.
  static constexpr float outset = 1;
  /// As a share of a time, this is twice the most that all roundings in a comparison of it add up to.
  static constexpr float doubt = 1.5e-6F;

  Floats first[3];     ///< When it leaves `start`.
  Floats velocity[3];  ///< Never zero.
  Words start[3];      ///< Layers.
  Floats time;         ///< Of the crossing that it has just made, or `outset`.
  Floats end;          ///< Of its range.

  /// Where the rays are at their times.
  struct Places {
    Words voxel[3];
    Words axis;  ///< The one just crossed, or `no_axis` at the outset.
    Set sure;    ///< Of this place, and that it is within the range.
    Set spent;   ///< Surely past the range.

    [[BY_AVX2]] VoxelCoord operator[](int lane) const {
      return VoxelCoord::of(glm::ivec3(voxel[0][lane], voxel[1][lane], voxel[2][lane]));
    }
    [[BY_AVX2]] [[nodiscard]] Set within(const VoxelBox& box) const {
      Words inside = all(-1);
      for (int own = 0; own < 3; ++own) {
        inside &= ~less(voxel[own], all(box.min[own])) & less(voxel[own], all(box.max[own]));
      }
      return set_of(inside);
    }
  };

  struct Finds {
    Set hit, sure;
  };

  /// Takes up to eight rays, and gives those of which it is sure. They are all usable.
  [[BY_AVX2]] Set launch(std::span<const Ray> rays) {
    Floats ahead[3];
    for (int half = 0; half < 2; ++half) narrow(rays, half, ahead);
    time = all(outset);
    const Floats total = speed(0) + speed(1) + speed(2);
    Words sure = less(total, all(2.0F)) & less(all(0.5F), total) & less(time, end);
    for (int axis = 0; axis < 3; ++axis) {
      constexpr int limit = static_cast<int>(Ray::origin_limit);
      first[axis] = outset + ahead[axis] * period(axis);
      sure &= less(all(0x1p-30F), ahead[axis]) & less(all(-limit), start[axis]) & less(start[axis], all(limit));
    }
    end = least(end, all(0x1p27F));  // By then, every ray is past the coordinate limit.
    return set_of(sure);
  }

  [[BY_AVX2]] [[nodiscard]] Places locate() const {
    const Floats early = time * (1 - doubt), late = time * (1 + doubt);
    Words voxel[3], crossings{}, crossed = all(-1);
    for (int axis = 2; axis >= 0; --axis) {
      const Words layer = layer_at(axis, late);
      voxel[axis] = layer ^ mirror(axis);
      crossings += layer - layer_at(axis, early);
      crossed += crossings;
    }
    const Words expected = less(all(outset), time) & 1;
    return {{voxel[0], voxel[1], voxel[2]},
            crossed & 3,
            set_of(words_of(crossings == expected) & less(late, end)),
            set_of(less(end, early))};
  }

  /// Moves on until they have passed all near sides of a box.
  [[BY_AVX2]] void reach(const VoxelBox& box) {
    for (int axis = 0; axis < 3; ++axis) reach(axis, pick(mirror(axis), all(-box.max[axis]), all(box.min[axis])));
  }

  /// When they leave the cells that they are in, of grids whose edges are powers of two.
  [[BY_AVX2]] [[nodiscard]] Floats leaving(const Places& at, Words edge) const {
    Floats soonest = all(HUGE_VALF);
    for (int axis = 0; axis < 3; ++axis) {
      soonest = least(soonest, leaving(axis, (at.voxel[axis] ^ mirror(axis)) | (edge - 1)));
    }
    return soonest;
  }

  /// Each ray of `chosen` moves from its `voxel` to the first set cell of its mask, or else out of that. A cell is
  /// 2^Shift voxels wide.
  template <int Shift>
  [[BY_AVX2]] Finds search(const Words* voxel, const Masks& masks, Set chosen) {
    constexpr float ticks_a_unit = MaskWalks::ticks_a_cell / (1 << Shift);
    constexpr std::uint32_t in_cell = (1 << Shift) - 1, in_mask = (8 << Shift) - 1;
    MaskWalks walks;
    Words layer[3];
    Floats out = all(HUGE_VALF);
    for (int axis = 0; axis < 3; ++axis) {
      layer[axis] = voxel[axis] ^ mirror(axis);
      walks.aim(axis, layer[axis] >> Shift & 7, mirror(axis),
                (leaving(axis, layer[axis] | in_cell) - time) * ticks_a_unit, period(axis) * MaskWalks::ticks_a_cell);
      out = least(out, leaving(axis, layer[axis] | in_mask));
    }
    const Words found = walks.run(masks, chosen);
    const Set sure = set_of(less(time * (doubt * ticks_a_unit), walks.closest_call()));
    for (int axis = 0; axis < 3; ++axis) reach(axis, (layer[axis] & ~in_mask) | (found >> 3 * axis & 7) << Shift);
    time = floats_of(pick(found, words_of(out), words_of(time)));
    return {set_of(~found), sure};
  }

 private:
  /// All ones where a ray runs toward lower coordinates.
  [[BY_AVX2]] [[nodiscard]] Words mirror(int axis) const { return negative(words_of(velocity[axis])); }
  [[BY_AVX2]] [[nodiscard]] Floats speed(int axis) const { return floats_of(words_of(velocity[axis]) & INT32_MAX); }
  [[BY_AVX2]] [[nodiscard]] Floats period(int axis) const { return 1 / speed(axis); }

  /// `layer` is not behind the start.
  [[BY_AVX2]] [[nodiscard]] Floats leaving(int axis, Words layer) const {
    return first[axis] + to_floats(layer - start[axis]) * period(axis);
  }

  [[BY_AVX2]] void reach(int axis, Words layer) {
    time = most(time, floats_of(words_of(leaving(axis, layer - 1)) & less(start[axis], layer)));
  }

  [[BY_AVX2]] [[nodiscard]] Words layer_at(int axis, Floats when) const {
    return start[axis] + ((truncated((when - first[axis]) * speed(axis)) + 1) & less(first[axis], when));
  }

  /// What needs doubles, for four of the rays. `ahead` is how far they are from the end of their first layers.
  [[BY_AVX2]] void narrow(std::span<const Ray> rays, int half, Floats* ahead) {
    const auto ray = [&](std::size_t lane) -> const Ray& { return rays[std::min(4 * half + lane, rays.size() - 1)]; };
    const auto store = [&](auto& row, const auto& four) {
      std::memcpy(reinterpret_cast<char*>(&row) + half * sizeof four, &four, sizeof four);
    };
    const Ray &a = ray(0), &b = ray(1), &c = ray(2), &d = ray(3);
    const __m256d sign = _mm256_set1_pd(-0.0), slowest = _mm256_set1_pd(0x1p-60);
    __m256d direction[3], size{};
    for (int axis = 0; axis < 3; ++axis) {
      direction[axis] = __m256d{a.direction[axis], b.direction[axis], c.direction[axis], d.direction[axis]};
      size += _mm256_andnot_pd(sign, direction[axis]);
    }
    for (int axis = 0; axis < 3; ++axis) {
      const __m256d back = _mm256_and_pd(sign, _mm256_cmp_pd(direction[axis], __m256d{}, _CMP_LT_OQ));
      const __m256d from = _mm256_xor_pd(back, __m256d{a.origin[axis], b.origin[axis], c.origin[axis], d.origin[axis]});
      const __m256d layer = _mm256_floor_pd(from), share = _mm256_andnot_pd(sign, direction[axis]) * (1 / size);
      store(start[axis], _mm256_cvttpd_epi32(layer));
      store(ahead[axis], _mm256_cvtpd_ps(layer + 1 - from));
      store(velocity[axis], _mm256_cvtpd_ps(_mm256_or_pd(back, _mm256_max_pd(slowest, share))));
    }
    store(end, _mm256_cvtpd_ps(double{outset} + __m256d{a.range, b.range, c.range, d.range} * size));
  }
};

}  // namespace brickyard::lanes
