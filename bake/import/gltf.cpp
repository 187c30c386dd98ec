#include "bake/import/gltf.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bake/import/gltf_data.hpp"
#include "bake/import/gltf_kinds.hpp"
#include "bake/import/gltf_notes.hpp"
#include "bake/import/gltf_skin.hpp"
#include "bake/import/mesh_builder.hpp"
#include "formats/io/text.hpp"
#include "formats/json/document.hpp"

namespace brickyard {
namespace {

using Json = nlohmann::json;

constexpr const char* draco = "KHR_draco_mesh_compression";
constexpr const char* instancing = "EXT_mesh_gpu_instancing";
constexpr std::size_t node_limit = 1'000'000;
constexpr int node_depth_limit = 256;

struct Container {
  ByteView json, binary;
};

Result<Container> open_container(ByteView content) {
  if (!text_of(content).starts_with("glTF")) return Container{content, {}};
  ByteReader reader(content.subspan(4));
  if (reader.get<std::uint32_t>() == 1) return bad_input("is glTF 1.0; export it as glTF 2.0");
  const auto size = reader.get<std::uint32_t>();
  const auto chunk = [&] {
    const auto length = reader.get<std::uint32_t>();
    reader.get<std::uint32_t>();
    return reader.raw(length);
  };
  Container container{chunk(), {}};
  if (size > container.json.size() + 28) {
    reader.raw(-container.json.size() % 4);
    container.binary = chunk();
  }
  if (!reader.ok())
    return bad_input(fmt::format("is cut short or damaged: it has {} of {} bytes", content.size(), size));
  return container;
}

bool is_deeper(const Json& value, int levels) {
  const auto goes_on = [&](const Json& item) { return is_deeper(item, levels - 1); };
  return value.is_structured() && (levels == 0 || std::any_of(value.begin(), value.end(), goes_on));
}

Result<Json> parse(ByteView bytes) {
  BY_TRY(const std::string text, decode_text(bytes));
  Json document = Json::parse(text, nullptr, true, true);
  if (is_deeper(document, JsonDocument::depth_limit))
    return bad_input(fmt::format("is nested past the limit of {} levels", JsonDocument::depth_limit));
  return document;
}

/// Assimp ignores the required extensions that it does not know, and gives wrong geometry.
Result<> check_requirements(const Json& document) {
  const Json& version = document.at("asset").at("version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2')) {
    return bad_input(fmt::format("is glTF {:.20}; export it as glTF 2.0",
                                 version.is_string() ? version.get<std::string>() : version.dump()));
  }
  constexpr std::array<std::string_view, 9> known{
      "EXT_meshopt_compression", "KHR_meshopt_compression", draco,          instancing,
      "KHR_mesh_quantization",   "KHR_lights_punctual",     "KHR_texture_", "EXT_texture_",
      "KHR_materials_"};
  for (const std::string name : document.value("extensionsRequired", Json::array())) {
    if (std::ranges::any_of(known, [&](std::string_view start) { return name.starts_with(start); })) continue;
    return bad_input(fmt::format("needs the glTF extension {}, which is not read; export it without", name));
  }
  return {};
}

/// The items of a list that the document may leave out.
std::span<Json> items_of(Json& owner, const char* key) {
  if (!owner.contains(key)) return {};
  return owner.at(key).get_ref<Json::array_t&>();
}

/// What the path of keys leads to, or null.
Json* find(Json& owner, std::initializer_list<const char*> keys) {
  Json* at = &owner;
  for (const char* key : keys) {
    if (!at->contains(key)) return nullptr;
    at = &at->at(key);
  }
  return at;
}

void erase(Json& owner, std::initializer_list<const char*> keys) {
  for (const char* key : keys) owner.erase(key);
}

/// Leaves only the colour, emissive and transmission textures, so that Assimp loads no other image.
void restate_materials(Json& document) {
  constexpr const char* transmission = "KHR_materials_transmission";
  document["extensionsUsed"].push_back(transmission);
  for (Json& material : items_of(document, "materials")) {
    erase(material, {"normalTexture", "occlusionTexture"});
    if (Json* pbr = find(material, {"pbrMetallicRoughness"})) pbr->erase("metallicRoughnessTexture");
    for (Json* texture :
         {find(material, {"pbrMetallicRoughness", "baseColorTexture"}), find(material, {"emissiveTexture"}),
          find(material, {"extensions", transmission, "transmissionTexture"})}) {
      const Json* channel = texture ? find(*texture, {"extensions", "KHR_texture_transform", "texCoord"}) : nullptr;
      if (channel) (*texture)["texCoord"] = *channel;
    }
  }
  // An image that only an extension names, such as WebP, is then reported and not passed over.
  for (Json& texture : items_of(document, "textures")) {
    for (const Json& extension : texture.value("extensions", Json::object())) {
      if (!texture.contains("source") && extension.contains("source")) texture["source"] = extension.at("source");
    }
  }
}

/// Assimp drops a face with a wrong index, which would open a closed part without a word.
Result<> check_indices(std::size_t accessor, std::size_t vertices, const GltfData& data) {
  BY_TRY(const GltfValues indices, data.read(accessor));
  const auto is_wrong = [&](double index) { return index >= static_cast<double>(vertices); };
  const auto wrong = std::ranges::find_if(indices.numbers, is_wrong);
  if (wrong == indices.numbers.end()) return {};
  return bad_input(fmt::format("a face uses vertex {}, but there are {}", *wrong, vertices));
}

/// Assimp copies positions and UVs as floats, whatever they are.
Result<> restate_primitive(Json& primitive, Json& accessors, GltfData& data) {
  primitive.erase("targets");
  const bool compressed = find(primitive, {"extensions", draco}) != nullptr;
  Json kept = Json::object();
  for (const auto& [name, index] : primitive.at("attributes").items()) {
    if (name != "POSITION" && name != "COLOR_0" && !name.starts_with("TEXCOORD_")) continue;
    kept[name] = index;
    const Json& accessor = accessors.at(index.get<std::size_t>());
    const bool plain = accessor.at("componentType") == GltfData::float_type && !accessor.contains("sparse");
    if (!compressed) {
      BY_CHECK(plain ? data.check(index) : data.restate_as_floats(index));
    } else if (!plain && name != "COLOR_0") {
      return bad_input(name + " is both quantized and compressed with Draco; export it with only one of the two");
    }
  }
  if (compressed) return {};
  primitive["attributes"] = kept;
  if (!primitive.contains("indices") || !kept.contains("POSITION") || primitive.value("mode", 4) < 4) return {};
  return check_indices(primitive.at("indices"), accessors.at(kept["POSITION"].get<std::size_t>()).at("count"), data);
}

Result<> restate_meshes(Json& document, GltfData& data) {
  const std::span<Json> meshes = items_of(document, "meshes");
  for (Json& mesh : meshes) {
    mesh.erase("weights");
    const auto in_mesh = [&](const Error& error) { return error.in(fmt::format("mesh {}", &mesh - meshes.data())); };
    for (Json& primitive : items_of(mesh, "primitives")) {
      BY_CHECK(restate_primitive(primitive, document.at("accessors"), data).map_error(in_mesh));
    }
  }
  return {};
}

/// A node for each of the instances that EXT_mesh_gpu_instancing gives a mesh.
Result<std::vector<Json>> instance_nodes(const Json& attributes, const Json& mesh, const GltfData& data) {
  std::vector<Json> nodes;
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (!attributes.contains(name)) continue;
    BY_TRY(const GltfValues values, data.read(attributes.at(name)));
    if (values.count() > node_limit) return bad_input(fmt::format("is past the limit of {} nodes", node_limit));
    nodes.resize(std::max(nodes.size(), values.count()), Json{{"mesh", mesh}});
    const std::string key = fold_case(name);
    for (std::size_t at = 0; at < values.numbers.size(); ++at)
      nodes[at / values.width][key].push_back(values.numbers[at]);
  }
  return nodes;
}

Result<> restate_nodes(Json& nodes, const GltfData& data) {
  for (std::size_t index = 0, count = nodes.size(); index < count; ++index) {
    const Json* attributes = find(nodes.at(index), {"extensions", instancing, "attributes"});
    if (attributes && nodes[index].contains("mesh")) {
      BY_TRY(std::vector<Json> instances, instance_nodes(*attributes, nodes[index]["mesh"], data));
      nodes[index].erase("mesh");
      for (Json& instance : instances) {
        nodes[index]["children"].push_back(nodes.size());
        nodes.push_back(std::move(instance));
      }
    }
    if (nodes.size() > node_limit) return bad_input(fmt::format("is past the limit of {} nodes", node_limit));
    erase(nodes[index], {"camera", "skin", "weights", "extensions", "extras"});
  }
  return {};
}

/// The top nodes of the scene to show; in a file without scenes, every node that has no parent.
Json roots_of(Json& document) {
  if (!items_of(document, "scenes").empty()) {
    return document["scenes"].at(document.value("scene", std::size_t{0})).value("nodes", Json::array());
  }
  std::set<std::size_t> children;
  for (Json& node : document.at("nodes")) {
    for (const Json& child : items_of(node, "children")) children.insert(child.get<std::size_t>());
  }
  Json roots = Json::array();
  for (std::size_t node = 0; node < document["nodes"].size(); ++node) {
    if (!children.contains(node)) roots.push_back(node);
  }
  return roots;
}

/// Assimp follows children by recursion, however deep they go and however often they are shared. Returns whether
/// any node of the tree has a mesh.
Result<bool> check_tree(Json& nodes, const Json& roots) {
  std::set<std::size_t> seen;
  std::vector<std::size_t> level = roots;
  for (int depth = 0; !level.empty(); ++depth) {
    if (depth == node_depth_limit)
      return bad_input(fmt::format("its nodes nest past the limit of {}", node_depth_limit));
    std::vector<std::size_t> below;
    for (const std::size_t node : level) {
      if (!seen.insert(node).second) return bad_input(fmt::format("node {} is in the scene twice", node));
      for (const Json& child : items_of(nodes.at(node), "children")) below.push_back(child);
    }
    level = std::move(below);
  }
  return std::ranges::any_of(seen, [&](std::size_t node) { return nodes[node].contains("mesh"); });
}

Result<AssimpInput> restate(ByteView content, Companions& companions) {
  BY_TRY(const Container container, open_container(content));
  BY_TRY(Json document, parse(container.json));
  BY_CHECK(check_requirements(document));
  if (!document.contains("meshes") || !document.contains("nodes")) return bad_input(std::string(no_triangles_message));

  BY_TRY(GltfData data, GltfData::load(document, container.binary, companions));
  AssimpInput input{AssimpFormat::gltf};
  take_gltf_notes(document, input);
  restate_materials(document);
  BY_CHECK(apply_skins(document, data, input.nodes, companions));
  BY_CHECK(restate_meshes(document, data));
  BY_CHECK(restate_nodes(document["nodes"], data));
  const Json roots = roots_of(document);
  BY_TRY(const bool has_mesh, check_tree(document["nodes"], roots));
  if (const std::size_t scenes = items_of(document, "scenes").size(); !has_mesh && scenes > 1) {
    return bad_input(
        fmt::format("scene {}, which is the one of its {} that it shows, has no mesh; export the right scene alone",
                    document.value("scene", 0), scenes));
  }
  erase(document, {"animations", "cameras", "skins", "scene"});
  document["scenes"] = Json::array({Json{{"nodes", roots}}});

  const std::string text = document.dump();
  input.content.assign(text.begin(), text.end());
  input.buffers = std::move(data).release();
  return input;
}

}  // namespace

Result<AssimpInput> prepare_gltf(ByteView content, Companions& companions) {
  try {
    return restate(content, companions);
  } catch (const Json::type_error&) {
    BY_TRY(const Container container, open_container(content));
    BY_TRY(const Json document, parse(container.json));
    return bad_input("is not valid glTF: " + find_wrong_kind(document).value_or("a value is of the wrong kind"));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    return bad_input(fmt::format("is not valid glTF: {:.200}", cause.substr(cause.find(' ') + 1)));
  }
}

}  // namespace brickyard
