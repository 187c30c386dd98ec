#include "bake/scene/loft.hpp"
#include "bake/scene/shapes.hpp"

namespace brickyard {
namespace {

/// The room's outline at height `y`, `inset` within its outer walls.
Ring outline(const RoomObject& room, double inset, double y) {
  return level_rectangle(glm::dvec2(inset), glm::dvec2(room.size.x, room.size.z) - inset, y);
}

ShapePart slab(const RoomObject& room, double inset, double bottom, double top) {
  return box_part({inset, bottom, inset}, {room.size.x - inset, top, room.size.z - inset});
}

ShapePart four_walls(const RoomObject& room, double outer, double inner, double bottom, double top) {
  auto mesh = std::make_shared<Mesh>();
  add_looped_loft(*mesh, {outline(room, outer, bottom), outline(room, outer, top), outline(room, inner, top),
                          outline(room, inner, bottom)});
  return {mesh};
}

/// Walls, floor and ceiling as one mesh, which stays sealed at any angle and however thin.
ShapePart whole_body(const RoomObject& room, double walls, double floor, double ceiling) {
  const bool has_floor = !room.floor_layers().empty(), has_ceiling = !room.ceiling_layers().empty();
  if (!has_floor && !has_ceiling) return four_walls(room, 0, walls, floor, ceiling);
  const Ring base = outline(room, 0, 0), top = outline(room, 0, room.size.y);
  const Ring inner_base = outline(room, walls, floor), inner_top = outline(room, walls, ceiling);
  auto mesh = std::make_shared<Mesh>();
  if (!has_ceiling) {
    add_capped_loft(*mesh, {base, top, inner_top, inner_base});
  } else if (!has_floor) {
    add_capped_loft(*mesh, {inner_top, inner_base, base, top});
  } else {
    add_capped_loft(*mesh, {base, top});
    add_capped_loft(*mesh, {inner_top, inner_base});
  }
  return {mesh};
}

}  // namespace

ShapeParts room_parts(const RoomObject& room) {
  const Layer& skin = room.walls.front();
  const double walls = thickness_of(room.walls), height = room.size.y;
  const double floor = thickness_of(room.floor_layers()), ceiling = height - thickness_of(room.ceiling_layers());

  ShapeParts parts = {slab(room, walls, floor, ceiling), whole_body(room, walls, floor, ceiling)};
  parts[0].is_cavity = true;
  parts[1].material = skin.material;

  // The body is all of the outer layer's material, so only the layers of another need a part.
  const auto add_layers = [&](const Layers& layers, const auto& part_between) {
    double depth = 0;
    for (const Layer& layer : layers) {
      if (layer.material != skin.material) {
        parts.push_back(part_between(depth, depth + layer.thickness));
        parts.back().material = layer.material;
      }
      depth += layer.thickness;
    }
  };
  add_layers(room.floor_layers(), [&](double from, double to) { return slab(room, skin.thickness, from, to); });
  add_layers(room.ceiling_layers(),
             [&](double from, double to) { return slab(room, skin.thickness, height - to, height - from); });
  add_layers(room.walls, [&](double from, double to) { return four_walls(room, from, to, floor, ceiling); });
  return parts;
}

}  // namespace brickyard
