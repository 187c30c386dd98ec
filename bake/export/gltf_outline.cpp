#include "bake/export/gltf_outline.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "bake/color/srgb.hpp"
#include "bake/export/gltf_nodes.hpp"
#include "formats/image/image.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

// The numbers are OpenGL's.
constexpr std::string_view for_vertices = R"(,"target":34962)", for_indices = R"(,"target":34963)";
constexpr std::string_view floats = R"("componentType":5126)", shorts = R"("componentType":5123)";
constexpr std::string_view hard_pixels = R"({"magFilter":9728,"minFilter":9987})";

std::string triple(auto v) { return fmt::format("[{},{},{}]", v.x, v.y, v.z); }

/// glTF allows no empty list.
template <class Item>
std::string member(std::string_view key, const std::vector<Item>& items) {
  return items.empty() ? "" : fmt::format(R"(,"{}":[{}])", key, fmt::join(items, ","));
}

std::size_t append(std::vector<std::string>& list, std::string item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

void append_words(ByteView bytes, Bytes& to) {
  to.insert(to.end(), bytes.begin(), bytes.end());
  to.resize((to.size() + 3) / 4 * 4);
}

Bytes quad_indices(std::size_t quads) {
  ByteWriter indices;
  for (std::size_t quad = 0; quad < quads; ++quad) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices.put(static_cast<std::uint16_t>(quad * 4 + corner));
  }
  return indices.take();
}

}  // namespace

std::size_t GltfOutline::add_view(std::uint64_t bytes, std::string_view more) {
  const std::uint64_t offset = std::exchange(buffer_bytes_, (buffer_bytes_ + bytes + 3) / 4 * 4);
  return append(views_, fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset, bytes, more));
}

std::size_t GltfOutline::add_accessor(std::size_t view, std::size_t offset, std::size_t count, std::string_view more) {
  return append(accessors_,
                fmt::format(R"({{"bufferView":{},"byteOffset":{},"count":{},{}}})", view, offset, count, more));
}

std::size_t GltfOutline::material_of(const Finish& finish) {
  const auto [known, is_new] = material_numbers_.try_emplace(finish, materials_.size());
  if (!is_new) return known->second;
  const Material& material = catalog_.materials[finish.material];
  const Optics& optics = material.optics;
  std::string texture, glow;
  if (finish.texture != Quad::untextured) {
    const std::size_t number = texture_numbers_.try_emplace(finish.texture, texture_numbers_.size()).first->second;
    texture = fmt::format(R"(,"baseColorTexture":{{"index":{}}})", number);
    if (optics.emission > 0) glow = fmt::format(R"(,"emissiveTexture":{{"index":{}}})", number);
  }
  if (optics.emission > 1) {
    extensions_.insert(R"("KHR_materials_emissive_strength")");
    glow += fmt::format(R"(,"extensions":{{"KHR_materials_emissive_strength":{{"emissiveStrength":{}}}}})",
                        optics.emission);
  }
  const glm::vec3 color = Srgb::tables().linear({finish.glow.r, finish.glow.g, finish.glow.b, 255});
  constexpr std::array modes = {"", R"(,"alphaMode":"BLEND")", R"(,"alphaMode":"MASK","doubleSided":true)"};
  return append(
      materials_,
      fmt::format(R"({{"name":{},"pbrMetallicRoughness":{{"baseColorFactor":[1,1,1,{}],"metallicFactor":{},)"
                  R"("roughnessFactor":{}{}}},"emissiveFactor":{}{}{}}})",
                  json_string(material.name), finish.kind == DrawKind::transparent ? optics.opacity : 1,
                  optics.metalness, optics.roughness, texture, triple(color * std::min(optics.emission, 1.0F)), glow,
                  modes[static_cast<std::size_t>(finish.kind)]));
}

void GltfOutline::add_primitive(const Finish& finish, const GltfPrimitive& primitive) {
  const auto& [quads, low, high] = primitive;
  const std::size_t stride = GltfVertex::bytes(finish), count = 4 * quads;
  const std::size_t view = add_view(count * stride, fmt::format(R"(,"byteStride":{}{})", stride, for_vertices));
  std::vector<std::string> attributes;
  const auto attribute = [&](std::string_view name, std::size_t offset, const std::string& more) {
    attributes.push_back(fmt::format(R"("{}":{})", name, add_accessor(view, offset, count, more)));
  };
  attribute(
      "POSITION", offsetof(GltfVertex, position),
      fmt::format(R"({},"type":"VEC3","min":{},"max":{})", floats, triple(glm::dvec3(low)), triple(glm::dvec3(high))));
  attribute("NORMAL", offsetof(GltfVertex, normal), fmt::format(R"({},"type":"VEC3")", floats));
  attribute("COLOR_0", offsetof(GltfVertex, color), fmt::format(R"({},"type":"VEC4","normalized":true)", shorts));
  if (finish.texture != Quad::untextured) {
    attribute("TEXCOORD_0", offsetof(GltfVertex, uv), fmt::format(R"({},"type":"VEC2")", floats));
  }
  const std::size_t indices = add_accessor(0, 0, 6 * quads, fmt::format(R"({},"type":"SCALAR")", shorts));
  longest_ = std::max(longest_, quads);
  primitives_.push_back(fmt::format(R"({{"attributes":{{{}}},"indices":{},"material":{}}})", fmt::join(attributes, ","),
                                    indices, material_of(finish)));
}

void GltfOutline::add_node(std::string_view name) {
  const std::size_t mesh =
      append(meshes_, fmt::format(R"({{"name":{}{}}})", json_string(name), member("primitives", primitives_)));
  nodes_.push_back(fmt::format(R"({{"name":{},"mesh":{}}})", json_string(name), mesh));
  primitives_.clear();
}

GltfOutline::Parts GltfOutline::finish() {
  Parts parts{.vertex_bytes = buffer_bytes_, .tail = quad_indices(longest_)};
  std::swap(views_.front(), views_[add_view(parts.tail.size(), for_indices)]);
  views_.resize(nodes_.empty() ? 0 : views_.size() - 1);

  std::vector<std::string> images(texture_numbers_.size()), textures(images.size());
  for (const auto& [texture, number] : texture_numbers_) {
    const Bytes png = encode_png(catalog_.textures[texture]);
    append_words(png, parts.tail);
    images[number] = fmt::format(R"({{"mimeType":"image/png","bufferView":{}}})", add_view(png.size(), ""));
    textures[number] = fmt::format(R"({{"sampler":0,"source":{}}})", number);
  }
  std::vector<std::string> lights;
  for (const Light& light : catalog_.lights)
    nodes_.push_back(gltf_light_node(light, append(lights, gltf_light(light)), origin_));
  for (const Marker& marker : catalog_.markers) nodes_.push_back(gltf_marker_node(marker, origin_));
  std::vector<std::size_t> children(nodes_.size());
  std::iota(children.begin(), children.end(), 0);
  const std::size_t root = append(
      nodes_, fmt::format(R"({{"name":"level","translation":{}{}}})", triple(origin_), member("children", children)));

  parts.json = fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"Brickyard"}},"scene":0,"scenes":[{{"nodes":[{}]}}])", root);
  if (!lights.empty()) {
    extensions_.insert(R"("KHR_lights_punctual")");
    parts.json += fmt::format(R"(,"extensions":{{"KHR_lights_punctual":{{"lights":[{}]}}}})", fmt::join(lights, ","));
  }
  parts.json +=
      member("extensionsUsed", std::vector(extensions_.begin(), extensions_.end())) + member("nodes", nodes_) +
      member("meshes", meshes_) + member("materials", materials_) + member("textures", textures) +
      member("images", images) + member("samplers", std::vector(images.empty() ? 0 : 1, hard_pixels)) +
      member("accessors", accessors_) + member("bufferViews", views_) +
      member("buffers", std::vector(views_.empty() ? 0 : 1, fmt::format(R"({{"byteLength":{}}})", buffer_bytes_))) +
      '}';
  parts.json.resize((parts.json.size() + 3) / 4 * 4, ' ');
  return parts;
}

}  // namespace brickyard
