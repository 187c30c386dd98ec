#include "tests/editor/workbench.hpp"

#include <catch2/catch.hpp>

#include "formats/level/read.hpp"

namespace brickyard::test {

Level level_of(const std::string& objects, const std::string& keys) {
  Result<Level> level = parse_level(bytes_of("{\"format\": 1, \"objects\": [" + objects + "], " + keys + "}"), "test");
  if (!level) FAIL(level.error().message);
  return *std::move(level);
}

std::string box_obj(glm::dvec3 size) {
  std::string text;
  for (int index = 0; index < 8; ++index) {
    const glm::dvec3 corner = editor::Bounds{glm::dvec3(0), size}.corner(index);
    text += "v " + std::to_string(corner.x) + ' ' + std::to_string(corner.y) + ' ' + std::to_string(corner.z) + '\n';
  }
  return text + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
}

Workbench::Workbench(const std::string& objects, const std::string& keys)
    : workspace{editor::Document::untitled(level_of(objects, keys), folder / "bench.level.json").value()} {
  bake();
}

std::size_t Workbench::bake() {
  baker.start({document.snapshot(), document.path(), workspace.hidden});
  const std::size_t chunks = baker.bake();
  baker.review();
  workspace.baked = baker.snapshot();
  return chunks;
}

std::size_t Workbench::edit(const editor::Edit& edit) {
  if (!workspace.edit("Edit", edit)) FAIL(workspace.refusal);
  return bake();
}

void Workbench::look(glm::dvec3 target, double yaw, double pitch, double distance) {
  workspace.viewpoint = {target, yaw, pitch, distance};
}

void Workbench::move(glm::dvec3 point) {
  pointer.at = workspace.viewpoint.place_of(point).value();
  tool->move(pointer);
  bake();
}

void Workbench::press(glm::dvec3 point) {
  move(point);
  tool->press(pointer);
  bake();
}

void Workbench::release() {
  tool->release(pointer);
  bake();
}

void Workbench::drag(const std::vector<glm::dvec3>& points) {
  press(points.front());
  for (const glm::dvec3& point : std::span(points).subspan(1)) move(point);
  release();
}

std::string Workbench::voxel(glm::dvec3 point) const {
  const editor::BakedLevel& baked = *workspace.baked;
  const std::optional<Voxel> found = baked.grid.voxel(VoxelCoord::of(glm::floor(point / baked.voxel_size())));
  return found ? baked.catalog().materials[found->look.material].name : "air";
}

std::string Workbench::seen(glm::dvec3 from, glm::dvec3 toward) const {
  const editor::BakedLevel& baked = *workspace.baked;
  const RayHit hit = cast_ray(baked.grid, Ray::in_metres(from, toward, 100, baked.voxel_size()));
  return hit ? baked.catalog().materials[HitSurface::at(hit).look().material].name : "air";
}

std::vector<std::string> Workbench::rules() const {
  std::vector<std::string> names;
  for (const Finding& finding : *workspace.baked->findings) names.push_back(finding.rule);
  return names;
}

}  // namespace brickyard::test
