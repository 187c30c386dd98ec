#include "tests/golden/listing.hpp"

#include "formats/json/literals.hpp"

namespace brickyard::test {
namespace {

/// Lines of words.
class Listing {
 public:
  explicit Listing(const MaterialTable& materials) : materials_(materials) {}

  void line(std::string_view title, const auto&... values) {
    text_ += title;
    (add(values), ...);
    text_ += '\n';
  }

  void chunk(std::string_view title, ChunkCoord at, const Chunk& chunk) {
    const Totals totals = chunk.totals(at);
    line(title, at, "voxels", totals.voxels, "veneers", totals.veneers, "anchors", totals.anchors, "content",
         hash_text(hash_of_voxels(chunk)).c_str());
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] Hash hash_of_voxels(const Chunk& chunk) const {
    ByteWriter out;
    const auto put_look = [&](Look look) {
      out.text(materials_[look.material].name);
      out.put(look.color.rrggbb());
    };
    chunk.filled().for_each([&](int slot) {
      const bool has_veneers = !chunk.veneers().patches(slot).empty();
      chunk.occupancy(slot).for_each([&](int cell) {
        const ChunkVoxel at = ChunkVoxel::of(slot, cell);
        const Voxel voxel = *chunk.voxel(at);
        const glm::ivec3 offset = at.offset(), plane = voxel.plane ? voxel.plane.direction() : glm::ivec3(0);
        for (const int number : {offset.x, offset.y, offset.z, plane.x, plane.y, plane.z, +voxel.damage, +voxel.anchor})
          out.put(static_cast<std::uint8_t>(number));
        put_look(voxel.look);
        for (const Face face : all_faces) {
          const std::optional<Look> veneer = has_veneers ? chunk.veneers().find(at, face) : std::nullopt;
          if (!veneer) continue;
          out.text(name_of(face));
          put_look(*veneer);
        }
      });
    });
    return hash_of(out.view());
  }

  void add(const char* word) { (text_ += ' ') += word; }
  void add(const std::string& text) { add(json_string(text).c_str()); }
  void add(const Bytes& bytes) { add(hash_text(hash_of(bytes)).c_str()); }
  void add(double number) { add(json_number(number).c_str()); }
  void add(std::integral auto number) { add(std::to_string(number).c_str()); }
  void add(Color color) { add(glm::ivec3(color.r, color.g, color.b)); }
  void add(const Property& property) {
    add(std::array{"truth", "number", "text"}.at(property.index()));
    std::visit([&](const auto& value) { add(value); }, property);
  }
  void add(const glm::dmat3& axes) { add(std::vector{axes[0], axes[1], axes[2]}); }

  template <class Choice>
    requires std::is_enum_v<Choice>
  void add(Choice choice) {
    add(static_cast<std::uint64_t>(choice));
  }
  template <int Size, class Number>
  void add(const glm::vec<Size, Number>& vector) {
    for (int i = 0; i < Size; ++i) add(vector[i]);
  }
  template <int Shift>
  void add(Coord<Shift> at) {
    add(at.vec());
  }
  template <class Value>
  void add(const std::optional<Value>& value) {
    value ? add(*value) : add("none");
  }
  template <class Value>
  void add(const std::vector<Value>& values) {
    for (const Value& value : values) {
      add(value);
      if (&value != &values.back()) text_ += ',';
    }
  }

  const MaterialTable& materials_;
  std::string text_;
};

void list_materials(const Catalog& catalog, Listing& out) {
  for (const Material& it : catalog.materials.all()) {
    out.line("material", it.name, "color", it.color, "density", it.density, "strength", it.strength, "flags",
             it.indestructible, it.anchor, it.blocks_blast, it.falls, "form", it.form, "sounds", it.sounds.step,
             it.sounds.hit, it.sounds.breaking, "textures", it.textures.top, it.textures.side, it.textures.bottom);
    const Optics& optics = it.optics;
    out.line("  optics", optics.roughness, optics.metalness, optics.emission, optics.opacity, optics.refractive_index);
  }
  for (const Image& it : catalog.textures) out.line("texture", it.width, it.height, it.pixels);
  for (const CrackStamp& it : catalog.crack_stamps) out.line("stamp", it.width, it.height, it.pixels);
}

void list_furnishings(const Catalog& catalog, Listing& out) {
  for (const Light& it : catalog.lights) {
    out.line("light", it.name, "kind", it.kind, "at", it.position, "axes", it.axes, "color", it.color, "intensity",
             it.intensity, "range", it.range, "angle", it.angle, "size", it.size);
  }
  for (const Fitting& it : catalog.fittings) out.line("fitting of", it.light, "loose", it.loose, "voxels", it.voxels);
  for (const Marker& it : catalog.markers) {
    out.line("marker", it.name, "at", it.position, "axes", it.axes, "size", it.size);
    for (const auto& [key, value] : it.properties) out.line("  property", key, value);
  }
  const auto& [rifle, shotgun, grenade, charge] = catalog.weapons;
  out.line("rifle", rifle.power, rifle.rate, rifle.spread);
  out.line("shotgun", shotgun.power, shotgun.rate, shotgun.spread, shotgun.pellets);
  out.line("grenade", grenade.power, grenade.radius, grenade.fuse, grenade.speed);
  out.line("charge", charge.power, charge.radius, charge.fuse, charge.length);
  for (const LoosePiece& piece : catalog.loose) {
    out.line("loose piece");
    for (const auto& [at, bytes] : piece.chunks)
      out.chunk("  chunk", at, decode_chunk(bytes, catalog.materials).value());
  }
}

void list_support(const ChunkSupport& support, Listing& out) {
  for (const Piece& it : support.pieces)
    out.line("  piece of", it.voxels, "from", it.seed.offset(), "anchored", it.anchored, "grounded", it.grounded);
  std::vector<glm::ivec3> contacts;
  for (const Contact& it : support.contacts) contacts.emplace_back(index_of(it.face), it.spot, it.piece);
  if (!contacts.empty()) out.line("  contacts", contacts);
}

}  // namespace

std::string listing_of(const Package& package) {
  Listing out(package.catalog().materials);
  const auto& [totals, state, identity] = package.info();
  out.line("identity", hash_text(identity).c_str(), "state", hash_text(state).c_str(), "voxel size",
           package.catalog().voxel_size);
  out.line("voxels", totals.voxels, "bricks", totals.bricks, "chunks", totals.chunks, "veneers", totals.veneers,
           "anchors", totals.anchors, "from", totals.bounds.min, "to", totals.bounds.max);
  list_materials(package.catalog(), out);
  list_furnishings(package.catalog(), out);
  const Result<> read = package.for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) {
    out.chunk("chunk", entry.at, chunk);
    list_support(entry.support, out);
    return Result<>();
  });
  return read ? out.text() : read.error().message;
}

std::string listing_of(const WorldState& state) {
  const Ledger& ledger = state.ledger;
  Listing out(ledger.package().catalog().materials);
  out.line("state", hash_text(ledger.hash()).c_str(), "commands", state.commands, "pieces made", state.debris_made);
  out.line("voxels", ledger.voxels(), "from", ledger.bounds().min, "to", ledger.bounds().max);
  for (const RegionCoord region : ledger.regions()) {
    for (const ChunkChange& change : ledger.changes(region)) {
      if (!change.rewritten) continue;
      out.line("change at", change.at, "base", change.base, "grounded", change.grounded);
      if (const auto chunk = ledger.find(change.at).value().load().value()) out.chunk("  chunk", change.at, *chunk);
    }
  }
  for (const auto& debris : state.debris) {
    out.line("debris", debris->id);
    for (const DebrisId ancestor : debris->ancestors) out.line("split off", ancestor);
    const Grid grid = debris->grid();
    for (const ChunkCoord at : grid.resident()) out.chunk("  chunk", at, *grid.find(at).chunk);
  }
  for (const auto& [id, it] : state.motions) {
    out.line("motion of", id, "rest", it.rest, "at", it.pose.position, "axes", it.pose.axes, "velocity", it.velocity,
             "spin", it.spin);
  }
  for (const auto& [fitting, it] : state.mounts) {
    out.line("mount of", fitting, "lit", it->lit(), "piece", it->piece, "whole", it->whole, "at", it->pose.position,
             "axes", it->pose.axes, "voxels", it->voxels);
  }
  return out.text();
}

}  // namespace brickyard::test
