#include "bake/cache/keys.hpp"

#include <unordered_map>

#include "bake/codec/value_codec.hpp"
#include "bake/generate/style/placed_style.hpp"

namespace brickyard {
namespace {

static_assert(field_count<Plan> == 11,
              "A chunk's key holds its placements and the ground. If a new field of Plan lets anything else change a "
              "chunk, add that to BakeKeys::of_chunk. Then correct this count");

/// Makes digests of one scene's values, in which nothing stands for a place in memory or in the table of materials.
class Digester {
 public:
  explicit Digester(const MaterialTable& materials) : materials_(materials) {}

  Digest of(const auto&... values) {
    return digest([&] { (write_value(*this, values), ...); });
  }
  Digest of_all_but(const auto& record, const auto&... except) {
    return digest([&] { for_each_field(record, [&](const auto& field) { write_value(*this, field); }, except...); });
  }

  /// Long runs are not copied.
  void raw(ByteView bytes) { bytes.size() > 1024 ? write_value(*this, digest_of(bytes)) : out_.raw(bytes); }
  /// These values go into the catalog, and no voxel holds them.
  void material(MaterialId id) {
    const Material& it = materials_[id];
    once(&it, [&] { return of_all_but(it, it.density, it.strength, it.sounds, it.optics, it.textures); });
  }
  template <class T>
  void shared(const std::shared_ptr<const T>& pointer) {
    once(pointer.get(), [&] { return pointer ? of(*pointer) : Digest(); });
  }

 private:
  Digest digest(const auto& write) {
    ByteWriter outer = std::exchange(out_, {});
    write();
    return digest_of(std::exchange(out_, std::move(outer)).view());
  }
  void once(const void* address, const auto& make) {
    const auto known = known_.find(address);
    write_value(*this, known != known_.end() ? known->second : known_.emplace(address, make()).first->second);
  }

  const MaterialTable& materials_;
  ByteWriter out_;
  std::unordered_map<const void*, Digest> known_;
};

}  // namespace

BakeKeys::BakeKeys(const Scene& scene) {
  Digester digester(scene.catalog.materials);
  // The ground is in the keys of the chunks that it reaches. The others only name things, or serve the link.
  settings_ = digester.of(
      tool_version(), scene.catalog.voxel_size,
      digester.of_all_but(scene, scene.file, scene.catalog, scene.ground, scene.ground_at_lowest, scene.budgets,
                          scene.budgets_at, scene.checks, scene.objects, scene.spawns, scene.fitting_wishes,
                          scene.placements, scene.light_entries, scene.findings, scene.files_read));
  for (const Placement& it : scene.placements)
    placements_.push_back(digester.of(
        settings_, digester.of_all_but(it, it.object, it.file, it.entry, it.instance, it.marks_loose, it.waived)));
}

Digest BakeKeys::of_chunk(const Plan& plan, const Plan::Job& job) const {
  ValueEncoder out;
  out.write(job.chunk, plan.anchored_layers(job));
  for (const std::uint32_t step : plan.steps_of(job)) out.write(placements_[step]);
  return digest_of(out.take());
}

Digest BakeKeys::of_region(RegionCoord region) const { return digest_of(encode_values(settings_, region)); }

Digest scene_digest(const Scene& scene) {
  Digester digester(scene.catalog.materials);
  std::vector<Digest> parts = {
      digester.of_all_but(scene, scene.file, scene.placements, scene.findings, scene.files_read)};
  for (const Placement& placement : scene.placements) parts.push_back(digester.of_all_but(placement, placement.file));
  return digester.of(parts);
}

}  // namespace brickyard
