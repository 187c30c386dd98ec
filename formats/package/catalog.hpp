#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/glm.hpp>

#include "formats/io/bytes.hpp"
#include "formats/package/weapons.hpp"
#include "formats/voxel/coordinates.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard {

/// Pixels row by row from the top left, a byte a channel.
template <int Channels>
struct Picture {
  int width = 0, height = 0;
  Bytes pixels;
  friend bool operator==(const Picture&, const Picture&) = default;
};

/// sRGB with straight alpha.
using Image = Picture<4>;
/// Greyscale: 0 leaves a voxel alone, and 255 is the deepest part of the crack.
using CrackStamp = Picture<1>;

enum class LightKind : std::uint8_t { point, spot, area, sun };

/// In metres, in the level's space.
struct Light {
  std::string name;
  LightKind kind = LightKind::point;
  glm::dvec3 position{0};
  glm::dmat3 axes{1};  ///< It shines along its own -y, so an unturned light points down.
  Color color = Color::hex(0xffffff);
  float intensity = 1;  ///< How bright it makes a white surface that faces it from one metre (the sun: anywhere).
  float range = 10;
  float angle = 60;      ///< A spot's whole cone, in degrees.
  glm::vec2 size{0.1F};  ///< Of the source, along its own x and z.
  friend bool operator==(const Light&, const Light&) = default;
};

using Property = std::variant<bool, double, std::string>;

/// A named point or volume that means something to the game. In metres, in the level's space.
struct Marker {
  std::string name;
  glm::dvec3 position{0};
  glm::dmat3 axes{1};
  glm::dvec3 size{0};  ///< Along `axes`; zero for a point.
  std::map<std::string, Property> properties;
  friend bool operator==(const Marker&, const Marker&) = default;
};

/// An asset that starts as a sleeping piece of debris. Its voxels are in none of the package's chunks.
struct LoosePiece {
  std::map<ChunkCoord, Bytes> chunks;  ///< As `encode_chunk` gives them. There is at least one, and none is empty.
  friend bool operator==(const LoosePiece&, const LoosePiece&) = default;
};

/// The voxels that a light belongs to.
struct Fitting {
  static constexpr std::size_t voxels_limit = 256;

  std::uint32_t light = 0;             ///< Among the catalog's.
  std::optional<std::uint32_t> loose;  ///< The loose piece that has them, or else the world does.
  std::vector<VoxelCoord> voxels;      ///< In order. There is at least one.
  friend bool operator==(const Fitting&, const Fitting&) = default;
};

/// All that a package holds beside its voxels.
struct Catalog {
  static constexpr int picture_edge_limit = 2048;

  double voxel_size = 0.05;  ///< Metres.
  MaterialTable materials;
  std::vector<Image> textures;
  std::vector<CrackStamp> crack_stamps;  ///< Empty when the level uses the built-in ones.
  std::vector<Light> lights;
  std::vector<Marker> markers;
  Weapons weapons;
  std::vector<LoosePiece> loose;
  std::vector<Fitting> fittings;  ///< In the order of their lights. A light with none always shines.
  friend bool operator==(const Catalog&, const Catalog&) = default;
};

}  // namespace brickyard
