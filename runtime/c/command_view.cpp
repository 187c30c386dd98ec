#include "runtime/c/command_view.hpp"

#include "runtime/c/values.hpp"

namespace brickyard::c {
namespace {

struct CommandViewer {
  double voxel_size;

  [[nodiscard]] by_vec3 position(Point at) const {
    return to_c(glm::dvec3(at.vec()) * voxel_size / double{points_per_voxel});
  }
  static double power(Power units) { return static_cast<double>(units) / power_unit; }

  by_command operator()(const Shot& shot) const {
    return {.kind = BY_COMMAND_SHOT,
            .position = position(shot.from),
            .direction = to_c(glm::normalize(glm::dvec3(shot.direction))),
            .power = power(shot.power),
            .range = shot.range * voxel_size,
            .seed = shot.seed};
  }
  by_command operator()(const Blast& blast) const {
    return {.kind = BY_COMMAND_BLAST,
            .position = position(blast.at),
            .power = power(blast.power),
            .radius = blast.radius * voxel_size / points_per_voxel,
            .seed = blast.seed,
            .resolution = static_cast<std::uint32_t>(blast.resolution)};
  }
  by_command operator()(const Carve& carve) const {
    return {.kind = BY_COMMAND_CARVE, .box = to_c(carve.box, voxel_size)};
  }
  by_command operator()(const Place& place) const {
    return {.kind = BY_COMMAND_PLACE,
            .box = to_c(place.box, voxel_size),
            .material = to_c(place.look.material),
            .color = to_c(place.look.color),
            .colored = true,
            .anchor = place.anchor};
  }
  by_command operator()(const Discard& discard) const {
    return {.kind = BY_COMMAND_DISCARD, .debris = to_c(discard.debris)};
  }
  by_command operator()(const Settle& settle) const {
    return {.kind = BY_COMMAND_SETTLE, .drop = settle.drop * voxel_size, .debris = to_c(settle.pose.debris)};
  }
};

}  // namespace

by_command command_view(const Command& command, double voxel_size) {
  by_command view = std::visit(CommandViewer{voxel_size}, command);
  view.size = sizeof view;
  return view;
}

}  // namespace brickyard::c
