#pragma once

#include "formats/vox/records.hpp"
#include "formats/vox/vox_scene.hpp"
#include "tests/bake/compose/baked.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/bake/voxelize/voxel_set.hpp"

namespace brickyard::test {

/// A .vox file, chunk by chunk.
class VoxBytes {
 public:
  VoxBytes& chunk(std::string_view kind, const auto&... items) {
    ByteWriter content;
    (put(content, items), ...);
    chunks_.raw(bytes_of(kind));
    put(chunks_, static_cast<int>(content.view().size()));
    put(chunks_, 0);
    chunks_.raw(content.view());
    return *this;
  }
  VoxBytes& model(glm::ivec3 size, const std::vector<VoxCell>& cells) {
    return chunk("SIZE", size.x, size.y, size.z).chunk("XYZI", static_cast<int>(cells.size()), cells);
  }
  VoxBytes& transform(int node, int child, const VoxDictionary& frame, const VoxDictionary& own = {}, int layer = 0) {
    return chunk("nTRN", node, own, child, -1, layer, 1, frame);
  }
  VoxBytes& group(int node, const std::vector<int>& children) {
    return chunk("nGRP", node, 0, static_cast<int>(children.size()), children);
  }
  VoxBytes& shape(int node, int model) { return chunk("nSHP", node, 0, 1, model, 0); }

  [[nodiscard]] std::string file() const {
    ByteWriter head;
    put(head, std::vector{0, static_cast<int>(chunks_.view().size())});
    return std::string("VOX \x96\0\0\0MAIN", 12).append(text_of(head.view())).append(text_of(chunks_.view()));
  }

 private:
  static void put(ByteWriter& out, Scalar auto number) { out.put(number); }
  static void put(ByteWriter& out, const VoxDictionary& entries) { put_dictionary(out, entries); }
  template <class Item>
  static void put(ByteWriter& out, const std::vector<Item>& items) {
    out.raw({reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(Item)});
  }

  ByteWriter chunks_;
};

/// For each voxel, its material's name and its colour.
using NamedVoxels = std::map<VoxelCoord, std::pair<std::string, std::uint32_t>>;

inline NamedVoxels named_voxels(const Scene& scene) {
  NamedVoxels named;
  for (const auto& [at, voxel] : Baked(scene).voxels)
    named.emplace_hint(named.end(), at,
                       std::pair(scene.catalog.materials[voxel.look.material].name, voxel.look.color.rrggbb()));
  return named;
}

inline VoxelSet places_of(const NamedVoxels& voxels) {
  VoxelSet places;
  for (const auto& entry : voxels) places.insert(places.end(), entry.first);
  return places;
}

class VoxelFolder : public LevelFolder {
 public:
  [[nodiscard]] static std::string asset(const std::string& name, const std::string& keys = {}) {
    return R"({"type": "asset", "source": ")" + name + "\"," + keys + "},";
  }
  [[nodiscard]] NamedVoxels baked(const std::string& name, const std::string& keys = {}) const {
    return named_voxels(scene(asset(name, keys)));
  }
  /// The message for a file alone.
  [[nodiscard]] std::string verdict_on(const std::string& name, std::string_view content) const {
    const Result<Scene> loaded = load_scene(write(name, content));
    return loaded ? "accepted" : loaded.error().message;
  }
};

}  // namespace brickyard::test
