#include "formats/voxel/brick.hpp"

#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace brickyard {

BrickMask cells_of_at_least(const BrickDamage& damage, Damage least) {
  BrickMask cells;
#if defined(__SSE2__)
  const __m128i limit = _mm_set1_epi8(static_cast<char>(least));
  for (int first = 0; first < brick_voxels; first += 16) {
    const __m128i own = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&damage[first]));
    const auto bits = static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_max_epu8(own, limit), own)));
    cells.words[first / 64] |= bits << first % 64;
  }
#else
  for (int cell = 0; cell < brick_voxels; ++cell) {
    if (damage[cell] >= least) cells.set(cell);
  }
#endif
  return cells;
}

BrickMask Brick::damaged() const { return damage_.value ? cells_of_at_least(*damage_.value, 1) : BrickMask{}; }

void Brick::fill(const BrickMask& cells, Look look) {
  remove(cells);
  occupancy_ |= cells;
  looks_.keys.set(cells, key_of(look), occupancy_);
  planes_.keys.set(cells, key_of(CrackPlane{}), occupancy_);
}

void Brick::remove(const BrickMask& cells) {
  if (damage_.value) (cells & occupancy_).for_each([&](int cell) { (*damage_.value)[cell] = 0; });
  remove_anchors(cells);
  occupancy_ -= cells;
}

void Brick::paint(const BrickMask& cells, Look look) { looks_.keys.set(cells & occupancy_, key_of(look), occupancy_); }

void Brick::set_plane(const BrickMask& cells, CrackPlane plane) {
  planes_.keys.set(cells & occupancy_, key_of(plane), occupancy_);
}

void Brick::add_anchors(const BrickMask& cells) {
  if (const BrickMask added = cells & occupancy_; added.any()) anchors_.made() |= added;
}

void Brick::remove_anchors(const BrickMask& cells) {
  if (has_anchors() && (*anchors_.value -= cells).none()) anchors_.value.reset();
}

void Brick::set_damage(int cell, Damage damage) {
  if (damage != 0 || damage_.value) damage_.made()[cell] = damage;
}

BrickMask Brick::add_damage(const BrickDamage& damage) {
  BrickDamage sum = damage_.made();
  for (int cell = 0; cell < brick_voxels; ++cell) sum[cell] += std::min<Damage>(damage[cell], 255 - sum[cell]);
  return cells_of_at_least(*damage_.value = sum, 255);
}

std::size_t Brick::heap_bytes() const {
  return looks_.keys.heap_bytes() + planes_.keys.heap_bytes() + anchors_.heap_bytes() + damage_.heap_bytes();
}

bool Brick::identical(const Brick& other) const {
  return occupancy_ == other.occupancy_ && looks_.keys.identical(other.looks_.keys) &&
         planes_.keys.identical(other.planes_.keys) && anchors_ == other.anchors_ && damage_ == other.damage_;
}

}  // namespace brickyard
