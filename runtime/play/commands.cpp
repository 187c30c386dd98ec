#include "runtime/play/commands.hpp"

#include <cmath>

#include "formats/json/literals.hpp"
#include "formats/json/names.hpp"
#include "runtime/play/verdict.hpp"
#include "runtime/world/metres.hpp"

namespace brickyard {
namespace {

Result<Look> look_named(const std::string& name, const MaterialTable& materials) {
  std::vector<std::string_view> names;
  for (const Material& material : materials.all()) names.emplace_back(material.name);
  if (const auto index = find_name(name, names)) return materials.look(static_cast<MaterialId>(*index));
  const std::optional<std::string_view> nearest = nearest_name(name, names);
  return bad_input("the package has no material " + quote_briefly(name) +
                   "; add it to the level's \"materials\" and bake again" +
                   (nearest ? ", or did you mean " + quote_briefly(*nearest) + '?' : ""));
}

struct StepChecker {
  const Catalog& catalog;

  [[nodiscard]] Result<> check(const Result<Command>& command) const {
    return command ? validate(*command, catalog) : fail(command.error());
  }

  Result<> operator()(const ViewerStep& /*step*/) const { return {}; }
  Result<> operator()(const WaitStep& /*step*/) const { return {}; }
  Result<> operator()(const RayStep& step) const {
    return Metres(catalog.voxel_size).point(step.from).map([](Point) {});
  }
  Result<> operator()(const ExpectStep& step) const {
    return box_of(step, catalog.voxel_size).map([](const VoxelBox&) {});
  }
  Result<> operator()(const PlaceStep& step) const { return check(command_of(step, catalog)); }
  Result<> operator()(const auto& step) const { return check(command_of(step, catalog.voxel_size)); }
};

}  // namespace

Result<Command> command_of(const ShootStep& step, double voxel_size) {
  BY_TRY(Shot shot, Metres(voxel_size).shot(step.from, step.direction, step.power));
  shot.seed = step.seed.value_or(shot.seed);
  if (step.range) shot.range = static_cast<int>(std::min<double>(std::round(*step.range / voxel_size), shot.range));
  return shot;
}

Result<Command> command_of(const BlastStep& step, double voxel_size) {
  BY_TRY(Blast blast, Metres(voxel_size).blast(step.at, step.radius, step.power));
  blast.seed = step.seed.value_or(blast.seed);
  return blast;
}

Result<Command> command_of(const CarveStep& step, double voxel_size) {
  BY_TRY(const VoxelBox box, Metres(voxel_size).box(step.position, step.size));
  return Carve{box};
}

Result<Command> command_of(const PlaceStep& step, const Catalog& catalog) {
  BY_TRY(const VoxelBox box, Metres(catalog.voxel_size).box(step.position, step.size));
  BY_TRY(const Look look, look_named(step.material, catalog.materials));
  return Place{box, look, step.anchor};
}

Result<> check_step(const Step& step, const Catalog& catalog) { return std::visit(StepChecker{catalog}, step); }

}  // namespace brickyard
