#include "cli/voxel_printer.hpp"

#include <fmt/format.h>

#include "formats/json/literals.hpp"

namespace brickyard::cli {
namespace {

constexpr std::size_t batch_bytes = 1 << 16;

std::string plane_text(CrackPlane plane) {
  if (!plane) return "null";
  const glm::dvec3 normal = plane.normal();
  return fmt::format("[{}, {}, {}]", normal.x, normal.y, normal.z);
}

/// The eight coordinates of a brick along one axis, each between two texts.
std::array<std::string, brick_edge> coordinates(std::string_view before, int first, std::string_view after) {
  std::array<std::string, brick_edge> texts;
  for (int i = 0; i < brick_edge; ++i) texts[i].append(before).append(fmt::format_int(first + i).c_str()).append(after);
  return texts;
}

}  // namespace

VoxelPrinter::VoxelPrinter(Console& console, const MaterialTable& materials) : console_(console) {
  for (const Material& material : materials.all()) names_.push_back(json_string(material.name));
  if (console_.wants_json()) pending_ = "{\"voxels\": [\n";
}

void VoxelPrinter::print(ChunkCoord at, const Chunk& chunk) {
  chunk.filled().for_each([&](int slot) {
    if (console_.heard()) print_brick(regrid<3>(at) + offset_of(slot), chunk);
  });
}

void VoxelPrinter::finish(const Result<>& read) {
  if (console_.wants_json()) {
    const std::string error = read ? "" : "\"error\": " + json_string(read.error().message) + ", ";
    pending_ += fmt::format("], {}\"ok\": {}}}\n", error, read.has_value());
  }
  console_.print(pending_);
}

void VoxelPrinter::print_brick(BrickCoord at, const Chunk& chunk) {
  const int slot = slot_of(at);
  const VoxelCoord first = first_voxel(at);
  const auto x = coordinates("{\"at\": [", first.x, ""), y = coordinates(", ", first.y, ", "),
             z = coordinates("", first.z, "");
  const std::span<const VeneerPatch> patches = chunk.veneers().patches(slot);
  chunk.occupancy(slot).for_each([&](int cell) {
    if (console_.wants_json() && described_) pending_ += ',';
    if (const Voxel voxel = *chunk.voxel(ChunkVoxel::of(slot, cell)); voxel != described_) describe(voxel);
    const glm::ivec3 offset = offset_of(cell);
    pending_.append(x[offset.x]).append(y[offset.y]).append(z[offset.z]).append(description_);
    append_veneers(patches, cell);
    pending_ += "}}\n";
  });
  if (pending_.size() >= batch_bytes) {
    console_.print(pending_);
    pending_.clear();
  }
}

void VoxelPrinter::describe(const Voxel& voxel) {
  const Color color = voxel.look.color;
  described_ = voxel;
  description_ =
      fmt::format(R"(], "material": {}, "color": [{}, {}, {}], "damage": {}, "anchor": {}, "plane": {}, "veneers": {{)",
                  names_[static_cast<std::size_t>(voxel.look.material)], color.r, color.g, color.b, voxel.damage,
                  voxel.anchor, plane_text(voxel.plane));
}

void VoxelPrinter::append_veneers(std::span<const VeneerPatch> patches, int cell) {
  std::string_view opening = "\"";
  for (const VeneerPatch& patch : patches) {
    if (!patch.cells.test(cell)) continue;
    pending_.append(std::exchange(opening, ", \"")).append(name_of(patch.face)).append("\": ");
    pending_ += names_[static_cast<std::size_t>(patch.look.material)];
  }
}

}  // namespace brickyard::cli
