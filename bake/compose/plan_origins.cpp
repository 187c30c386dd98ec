#include "bake/compose/plan_origins.hpp"

#include <unordered_map>

#include "bake/codec/value_codec.hpp"
#include "bake/compose/limits.hpp"
#include "bake/generate/style/placed_style.hpp"

namespace brickyard {
namespace {

/// What `write_value` writes to.
struct StyleBytes {
  const MaterialTable& materials;
  ByteWriter out;

  void raw(ByteView bytes) { out.raw(bytes); }
  void material(MaterialId id) { write_value(*this, std::pair(static_cast<int>(id), materials[id].anchor)); }
  void shared(const auto& pointer) { write_value(*this, *pointer); }
};

Hash style_fingerprint(const PlacedStyle& style, const MaterialTable& materials) {
  StyleBytes bytes{materials};
  write_value(bytes, style);
  return hash_of(bytes.out.view());
}

/// Of all that decides what a placement does. Two scenes that both exist have no two meshes at one address.
Hash fingerprint(const Placement& placement, const Catalog& catalog) {
  const auto word = [](auto value) { return static_cast<std::uint64_t>(value); };
  const auto nature = [&](MaterialId id) {
    return word(catalog.materials[id].form) << 1 | word(catalog.materials[id].anchor);
  };
  std::array<std::uint64_t, 24> words = {placement.terrain  ? placement.terrain->fingerprint()
                                         : placement.voxels ? reinterpret_cast<std::uintptr_t>(placement.voxels.get())
                                                            : reinterpret_cast<std::uintptr_t>(placement.mesh.get()),
                                         word(placement.operation),
                                         catalog.materials.look(placement.material).key(),
                                         nature(placement.material),
                                         std::bit_cast<std::uint8_t>(placement.faces),
                                         word(placement.fill),
                                         word(placement.colors),
                                         word(placement.is_painted) << 1 | word(placement.is_thick)};
  std::ranges::copy(std::bit_cast<std::array<std::uint64_t, 16>>(to_voxels(placement, catalog.voxel_size)), &words[8]);
  if (placement.style) words[1] ^= style_fingerprint(*placement.style, catalog.materials);
  if (placement.surfaces.empty()) return hash_words(words);
  std::vector<std::uint64_t> all(words.begin(), words.end());
  for (const SurfaceMaterial& surface : placement.surfaces) {
    for (const MaterialId material : {surface.look.material, surface.patch})
      all.insert(all.end(), {catalog.materials.look(material).key(), nature(material)});
  }
  return hash_words(all);
}

}  // namespace

Origins find_origins(const Plan& last, const Scene& scene, Origins known) {
  known.resize(scene.placements.size());
  std::vector<bool> taken(last.meshes.size());
  for (const std::optional<std::size_t> origin : known) {
    if (origin) taken[*origin] = true;
  }
  std::unordered_multimap<Hash, std::size_t> others;
  for (std::size_t step = 0; step < taken.size(); ++step) {
    if (!taken[step]) others.emplace(fingerprint(last.scene->placements[step], last.scene->catalog), step);
  }
  for (std::size_t step = 0; step < known.size() && !others.empty(); ++step) {
    if (known[step]) continue;
    if (const auto same = others.extract(fingerprint(scene.placements[step], scene.catalog)))
      known[step] = same.mapped();
  }
  return known;
}

}  // namespace brickyard
