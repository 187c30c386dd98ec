#include "formats/package/catalog_codec.hpp"

#include <cmath>

#include "formats/package/chunk_codec.hpp"
#include "formats/package/index.hpp"

namespace brickyard {
namespace {

/// The two directions of one description of a record, so that they cannot come to differ.
struct Writing {
  ByteWriter& out;

  template <Scalar T>
  void value(const T& number) {
    out.put(number);
  }
  void value(const std::string& text) { out.text(text); }
  template <class T>
  void choice(const T& which, std::uint64_t /*end*/) {
    out.varint(static_cast<std::uint64_t>(which));
  }
  void texture(const std::optional<TextureId>& id, std::size_t /*textures*/) {
    out.varint(id ? static_cast<std::uint64_t>(*id) + 1 : 0);
  }
  template <int Channels>
  void pixels(const Picture<Channels>& picture) {
    out.raw(picture.pixels);
  }
  void size(const auto& list) { out.varint(list.size()); }
};

struct Reading {
  ByteReader& in;

  template <Scalar T>
  void value(T& number) {
    number = in.get<T>();
    in.require(std::isfinite(number));
  }
  void value(std::string& text) { text = in.text(); }
  template <class T>
  void choice(T& which, std::uint64_t end) {
    which = in.below<T>(end);
  }
  void texture(std::optional<TextureId>& id, std::size_t textures) {
    if (const std::size_t number = in.below(textures + 1); number > 0) id = static_cast<TextureId>(number - 1);
  }
  template <int Channels>
  void pixels(Picture<Channels>& picture) {
    const ByteView bytes = in.raw(std::size_t{Channels} * picture.width * picture.height);
    in.require(!bytes.empty());
    picture.pixels.assign(bytes.begin(), bytes.end());
  }
  void size(auto& list) { list.resize(in.count(3)); }
};

void values(auto& io, auto&... each) { (io.value(each), ...); }
void vector3(auto& io, auto& v) { values(io, v.x, v.y, v.z); }
void color(auto& io, auto& c) { values(io, c.r, c.g, c.b); }

void pose(auto& io, auto& thing) {
  vector3(io, thing.position);
  for (int axis = 0; axis < 3; ++axis) vector3(io, thing.axes[axis]);
}

void pictures(auto io, auto& list) {
  io.size(list);
  for (auto& picture : list) {
    io.choice(picture.width, Catalog::picture_edge_limit + 1);
    io.choice(picture.height, Catalog::picture_edge_limit + 1);
    io.pixels(picture);
  }
}

void material(auto io, auto& m, std::size_t textures) {
  io.value(m.name);
  color(io, m.color);
  values(io, m.density, m.strength);
  for (auto* flag : {&m.indestructible, &m.anchor, &m.blocks_blast, &m.falls}) io.choice(*flag, 2);
  io.choice(m.form, 3);
  values(io, m.sounds.step, m.sounds.hit, m.sounds.breaking);
  values(io, m.optics.roughness, m.optics.metalness, m.optics.emission, m.optics.opacity, m.optics.refractive_index);
  for (auto* id : {&m.textures.top, &m.textures.side, &m.textures.bottom}) io.texture(*id, textures);
}

void write_materials(ByteWriter& out, const Catalog& catalog) {
  out.varint(catalog.materials.all().size());
  for (const Material& each : catalog.materials.all()) material(Writing{out}, each, catalog.textures.size());
}

void read_materials(ByteReader& in, Catalog& catalog) {
  const std::size_t count = in.below(MaterialTable::limit + 1);
  for (std::size_t i = 0; i < count && in.ok(); ++i) {
    Material each;
    material(Reading{in}, each, catalog.textures.size());
    in.require(each.density >= 0 && each.strength >= 0);
    catalog.materials.put(std::move(each));
  }
  in.require(catalog.materials.all().size() == count);
}

void light(auto io, auto& each) {
  io.value(each.name);
  io.choice(each.kind, 4);
  pose(io, each);
  color(io, each.color);
  values(io, each.intensity, each.range, each.angle, each.size.x, each.size.y);
}

void write_lights(ByteWriter& out, const Catalog& catalog) {
  out.varint(catalog.lights.size());
  for (const Light& each : catalog.lights) light(Writing{out}, each);
}

void read_lights(ByteReader& in, Catalog& catalog) {
  catalog.lights.resize(in.count(100));
  for (Light& each : catalog.lights) light(Reading{in}, each);
}

void marker_shape(auto io, auto& marker) {
  io.value(marker.name);
  pose(io, marker);
  vector3(io, marker.size);
}

void write_markers(ByteWriter& out, const Catalog& catalog) {
  out.varint(catalog.markers.size());
  for (const Marker& marker : catalog.markers) {
    marker_shape(Writing{out}, marker);
    out.varint(marker.properties.size());
    for (const auto& [key, property] : marker.properties) {
      out.text(key);
      out.varint(property.index());
      if (const auto* flag = std::get_if<bool>(&property)) out.varint(*flag ? 1 : 0);
      if (const auto* number = std::get_if<double>(&property)) out.put(*number);
      if (const auto* text = std::get_if<std::string>(&property)) out.text(*text);
    }
  }
}

void read_markers(ByteReader& in, Catalog& catalog) {
  catalog.markers.resize(in.count(100));
  for (Marker& marker : catalog.markers) {
    marker_shape(Reading{in}, marker);
    for (std::size_t left = in.count(3); left > 0; --left) {
      Property& property = marker.properties[in.text()];
      const std::size_t type = in.below(std::variant_size_v<Property>);
      property = type == 0 ? Property(in.below(2) == 1) : type == 1 ? Property(in.get<double>()) : Property(in.text());
    }
  }
}

void weapons(auto io, auto& all) {
  values(io, all.rifle.power, all.rifle.rate, all.rifle.spread);
  values(io, all.shotgun.power, all.shotgun.rate, all.shotgun.spread);
  io.choice(all.shotgun.pellets, Shotgun::pellets_limit + 1);
  values(io, all.grenade.power, all.grenade.radius, all.grenade.fuse, all.grenade.speed);
  values(io, all.charge.power, all.charge.radius, all.charge.fuse, all.charge.length);
}

void write_loose(ByteWriter& out, const Catalog& catalog) {
  out.varint(catalog.loose.size());
  for (const LoosePiece& piece : catalog.loose) {
    out.varint(piece.chunks.size());
    for (const auto& [at, bytes] : piece.chunks) {
      write_coord(out, at);
      out.text(text_of(bytes));
    }
  }
}

void read_loose(ByteReader& in, Catalog& catalog) {
  catalog.loose.resize(in.count(14));
  for (LoosePiece& piece : catalog.loose) {
    for (std::size_t left = in.count(13); left > 0 && in.ok(); --left) {
      const ChunkCoord at = read_coord<6>(in);
      const ByteView bytes = in.raw(in.count());
      const Result<Chunk> chunk = decode_chunk(bytes, catalog.materials);
      in.require(chunk && !chunk->empty());
      piece.chunks[at].assign(bytes.begin(), bytes.end());
    }
    in.require(!piece.chunks.empty());
  }
}

void write_fittings(ByteWriter& out, const Catalog& catalog) {
  out.varint(catalog.fittings.size());
  for (const Fitting& fitting : catalog.fittings) {
    out.varint(fitting.light);
    out.varint(fitting.loose ? *fitting.loose + 1 : 0);
    write_fitting_voxels(out, fitting.voxels);
  }
}

void read_fittings(ByteReader& in, Catalog& catalog) {
  catalog.fittings.resize(in.count(15));
  for (std::uint32_t least = 0; Fitting & fitting : catalog.fittings) {
    fitting.light = in.below<std::uint32_t>(catalog.lights.size());
    if (const auto number = in.below<std::uint32_t>(catalog.loose.size() + 1); number > 0) fitting.loose = number - 1;
    fitting.voxels = read_fitting_voxels(in);
    in.require(fitting.light >= least && !fitting.voxels.empty());
    least = fitting.light + 1;
  }
}

void read_grid(ByteReader& in, Catalog& catalog) {
  catalog.voxel_size = in.get<double>();
  in.require(std::isnormal(catalog.voxel_size) && catalog.voxel_size > 0);
}

}  // namespace

void write_fitting_voxels(ByteWriter& out, std::span<const VoxelCoord> voxels) {
  out.varint(voxels.size());
  for (const VoxelCoord at : voxels) write_coord(out, at);
}

std::vector<VoxelCoord> read_fitting_voxels(ByteReader& in) {
  std::vector<VoxelCoord> voxels(in.below(Fitting::voxels_limit + 1));
  for (VoxelCoord& at : voxels) at = read_coord<0>(in);
  in.require(std::ranges::adjacent_find(voxels, std::greater_equal()) == voxels.end());
  return voxels;
}

const std::array<CatalogSection, 9> catalog_sections = {{
    {"grid", [](ByteWriter& out, const Catalog& catalog) { out.put(catalog.voxel_size); }, read_grid},
    {"textures", [](ByteWriter& out, const Catalog& catalog) { pictures(Writing{out}, catalog.textures); },
     [](ByteReader& in, Catalog& catalog) { pictures(Reading{in}, catalog.textures); }},
    {"materials", write_materials, read_materials},
    {"stamps", [](ByteWriter& out, const Catalog& catalog) { pictures(Writing{out}, catalog.crack_stamps); },
     [](ByteReader& in, Catalog& catalog) { pictures(Reading{in}, catalog.crack_stamps); }},
    {"lights", write_lights, read_lights},
    {"markers", write_markers, read_markers},
    {"weapons", [](ByteWriter& out, const Catalog& catalog) { weapons(Writing{out}, catalog.weapons); },
     [](ByteReader& in, Catalog& catalog) { weapons(Reading{in}, catalog.weapons); },
     [](const Catalog& catalog) { return catalog.weapons != Weapons{}; }},
    {"loose", write_loose, read_loose, [](const Catalog& catalog) { return !catalog.loose.empty(); }},
    {"fittings", write_fittings, read_fittings, [](const Catalog& catalog) { return !catalog.fittings.empty(); }},
}};

}  // namespace brickyard
