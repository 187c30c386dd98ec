#include "formats/package/chunk_codec.hpp"

#include <algorithm>
#include <map>

#include "formats/io/compression.hpp"
#include "formats/package/layer_codec.hpp"
#include "formats/package/mask_codec.hpp"

namespace brickyard {
namespace {

/// The materials that one chunk uses, in order of name. A look's code is its key with the material's place here.
class OwnMaterials {
 public:
  OwnMaterials(const Chunk& chunk, const MaterialTable& table) {
    const auto known = [&](Look look) {
      return !ids_.empty() && (ids_.back() == look.material || std::ranges::count(ids_, look.material) != 0);
    };
    const auto use = [&](Look look) {
      if (!known(look)) ids_.push_back(look.material);
    };
    chunk.filled().for_each([&](int slot) {
      const CellMap<Look>& looks = chunk.brick(slot).looks();
      if (std::ranges::all_of(looks.keys.possible(), [&](std::uint64_t key) { return known(from_key<Look>(key)); }))
        return;
      looks.for_each(chunk.occupancy(slot), [&](Look look, const BrickMask&) { use(look); });
    });
    for (const VeneerPatch& patch : chunk.veneers().patches()) use(patch.look);
    std::ranges::sort(ids_, {}, [&](MaterialId id) -> const std::string& { return table[id].name; });
  }
  OwnMaterials(ByteReader& in, const MaterialTable& table) {
    for (std::size_t left = in.count(); left > 0 && in.ok(); --left) {
      if (const auto id = table.find(in.text()); in.require(id.has_value())) ids_.push_back(*id);
    }
  }

  void write(ByteWriter& out, const MaterialTable& table) const {
    out.varint(ids_.size());
    for (const MaterialId id : ids_) out.text(table[id].name);
  }
  [[nodiscard]] std::uint64_t code_of(Look look) const {
    return Look{static_cast<MaterialId>(std::ranges::find(ids_, look.material) - ids_.begin()), look.color}.key();
  }
  [[nodiscard]] Look look_of(std::uint64_t code, ByteReader& in) const {
    if (!in.require(code >> 24 < ids_.size())) return {};
    return {ids_[code >> 24], from_key<Look>(code).color};
  }

 private:
  std::vector<MaterialId> ids_;
};

void write_anchors(ByteWriter& out, const Chunk& chunk) {
  bool any = false;
  chunk.filled().for_each([&](int slot) { any = any || chunk.brick(slot).has_anchors(); });
  if (!any) return write_empty_mask(out);
  ChunkMask mask;
  for (int slot = 0; slot < chunk_bricks; ++slot) mask[slot] = chunk.brick(slot).anchors();
  write_mask(out, mask);
}

void write_veneers(ByteWriter& out, const Chunk& chunk, const OwnMaterials& materials) {
  std::map<std::pair<Face, std::uint64_t>, std::vector<const VeneerPatch*>> coats;
  for (const VeneerPatch& patch : chunk.veneers().patches()) {
    coats[{patch.face, materials.code_of(patch.look)}].push_back(&patch);
  }
  out.varint(coats.size());
  for (const auto& [coat, patches] : coats) {
    out.put(static_cast<std::uint8_t>(coat.first));
    out.varint(coat.second);
    ChunkMask mask{};
    for (const VeneerPatch* patch : patches) mask[patch->slot] = patch->cells;
    write_mask(out, mask);
  }
}

void read_veneers(ByteReader& in, Chunk& chunk, const OwnMaterials& materials) {
  std::vector<VeneerPatch> patches;
  for (std::size_t left = in.count(4); left > 0 && in.ok(); --left) {
    const auto face = in.below<Face>(all_faces.size());
    const Look look = materials.look_of(in.varint(), in);
    ChunkMask mask;
    read_mask(in, mask);
    chunk.filled().for_each([&](int slot) {
      if (mask[slot].any()) patches.push_back({static_cast<std::uint16_t>(slot), face, look, mask[slot]});
    });
    in.require(patches.size() <= all_faces.size() * chunk_voxels);
  }
  std::vector<std::uint64_t> order;  // By slot, and then as they were read.
  order.reserve(patches.size());
  for (const VeneerPatch& patch : patches) order.push_back(std::uint64_t{patch.slot} << 32 | order.size());
  std::ranges::sort(order);
  for (const std::uint64_t key : order) chunk.put_veneer(patches[static_cast<std::uint32_t>(key)]);
}

void write_damage(ByteWriter& out, const Chunk& chunk) {
  std::vector<std::pair<int, BrickMask>> bricks;
  chunk.filled().for_each([&](int slot) {
    if (const BrickMask cells = chunk.brick(slot).damaged(); cells.any()) bricks.emplace_back(slot, cells);
  });
  out.varint(bricks.size());
  for (const auto& [slot, cells] : bricks) {
    const Brick& brick = chunk.brick(slot);
    out.varint(slot);
    write_mask(out, cells);
    cells.for_each([&](int cell) { out.put(brick.damage(cell)); });
  }
}

void read_damage(ByteReader& in, Chunk& chunk) {
  for (std::size_t left = in.below(chunk_bricks + 1); left > 0; --left) {
    const auto slot = in.below<int>(chunk_bricks);
    const BrickMask cells = read_brick_mask(in);
    if (!in.require((cells - chunk.occupancy(slot)).none())) return;
    cells.for_each([&](int cell) {
      const auto damage = in.get<Damage>();
      if (in.require(damage <= damage_limit)) chunk.edit(slot).set_damage(cell, damage);
    });
  }
}

}  // namespace

Bytes encode_chunk(const Chunk& chunk, const MaterialTable& materials) {
  ByteWriter out;
  const OwnMaterials own(chunk, materials);
  own.write(out, materials);
  ChunkMask occupancy;
  chunk.copy_occupancy(occupancy);
  write_mask(out, occupancy);
  write_layer(out, chunk,
              {[](const Brick& brick) -> const CellKeys& { return brick.looks().keys; },
               [&](std::uint64_t key) { return own.code_of(from_key<Look>(key)); }});
  write_layer(out, chunk, {[](const Brick& brick) -> const CellKeys& { return brick.planes().keys; }, std::identity()});
  write_anchors(out, chunk);
  write_veneers(out, chunk, own);
  write_damage(out, chunk);
  return out.take();
}

Result<Chunk> decode_chunk(ByteView bytes, const MaterialTable& materials) {
  ByteReader in(bytes);
  const OwnMaterials own(in, materials);
  if (!in.ok()) return damaged("it names a material that the package lacks");
  ChunkMask mask;
  read_mask(in, mask);
  SlotMask filled;
  for (int slot = 0; slot < chunk_bricks; ++slot) {
    if (mask[slot].any()) filled.set(slot);
  }
  auto looks = read_layer(in, mask, filled, [&](std::uint64_t code) { return own.look_of(code, in).key(); });
  auto planes =
      read_layer(in, mask, filled, [&](std::uint64_t code) { return in.require(code < CrackPlane::codes) ? code : 0; });
  Chunk chunk;
  filled.for_each(
      [&](int slot) { chunk.put(slot, Brick(mask[slot], std::move(looks[slot]), std::move(planes[slot]))); });
  read_mask(in, mask);
  filled.for_each([&](int slot) { chunk.edit(slot).add_anchors(mask[slot]); });
  read_veneers(in, chunk, own);
  read_damage(in, chunk);
  if (!in.finished()) return damaged("its voxels are malformed");
  chunk.compact();
  return chunk;
}

PackedChunk pack_chunk(const Chunk& chunk, const MaterialTable& materials) {
  const Bytes bytes = encode_chunk(chunk, materials);
  return {compress(bytes), hash_of(bytes)};
}

Result<Chunk> unpack_chunk(const PackedChunk& packed, const MaterialTable& materials) {
  BY_TRY(const Bytes bytes, decompress(packed.frame, chunk_bytes_limit));
  if (hash_of(bytes) != packed.content) return damaged("its voxels fail their checksum");
  return decode_chunk(bytes, materials);
}

Hash state_term(ChunkCoord at, Hash content) {
  ByteWriter out;
  for (int axis = 0; axis < 3; ++axis) out.put(at[axis]);
  out.put(content);
  return hash_of(out.view());
}

}  // namespace brickyard
