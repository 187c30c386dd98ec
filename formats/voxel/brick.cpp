#include "formats/voxel/brick.hpp"

namespace brickyard {

BrickMask Brick::damaged() const {
  BrickMask cells;
  if (!damage_.value) return cells;
  occupancy_.for_each([&](int cell) {
    if (damage(cell) != 0) cells.set(cell);
  });
  return cells;
}

void Brick::fill(const BrickMask& cells, Look look) {
  remove(cells);
  occupancy_ |= cells;
  looks_.keys.set(cells, key_of(look), occupancy_);
  planes_.keys.set(cells, key_of(CrackPlane{}), occupancy_);
}

void Brick::remove(const BrickMask& cells) {
  if (damage_.value) (cells & occupancy_).for_each([&](int cell) { (*damage_.value)[cell] = 0; });
  if (has_anchors() && (*anchors_.value -= cells).none()) anchors_.value.reset();
  occupancy_ -= cells;
}

void Brick::paint(const BrickMask& cells, Look look) { looks_.keys.set(cells & occupancy_, key_of(look), occupancy_); }

void Brick::set_plane(const BrickMask& cells, CrackPlane plane) {
  planes_.keys.set(cells & occupancy_, key_of(plane), occupancy_);
}

void Brick::add_anchors(const BrickMask& cells) {
  if (const BrickMask added = cells & occupancy_; added.any()) anchors_.made() |= added;
}

void Brick::set_damage(int cell, Damage damage) {
  if (damage != 0 || damage_.value) damage_.made()[cell] = damage;
}

std::size_t Brick::heap_bytes() const {
  return looks_.keys.heap_bytes() + planes_.keys.heap_bytes() + anchors_.heap_bytes() + damage_.heap_bytes();
}

bool Brick::identical(const Brick& other) const {
  return occupancy_ == other.occupancy_ && looks_.keys.identical(other.looks_.keys) &&
         planes_.keys.identical(other.planes_.keys) && anchors_ == other.anchors_ && damage_ == other.damage_;
}

}  // namespace brickyard
