#include "bake/import/three_mf_model.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "bake/import/words.hpp"

namespace brickyard {
namespace {

using Model = ThreeMfModel;
using Xml = pugi::xml_node;

/// A file chooses its own prefixes for the extensions.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

/// `bytes` must outlast the document.
Result<> parse_part(const ZipArchive& archive, const std::string& part, Bytes& bytes, pugi::xml_document& document) {
  BY_TRY(bytes, archive.read(part));
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(bytes.data(), bytes.size());
  if (parsed) return {};
  return bad_input(fmt::format("{}: is not XML at byte {}: {}", part, parsed.offset, parsed.description()));
}

/// It keeps the first refusal, and goes on with harmless values.
class ModelParser {
 public:
  explicit ModelParser(std::string part) : part_(std::move(part)) {}

  Result<Model> parse(Xml root) && {
    check_extensions(root);
    model_.metres = unit_of(root.attribute("unit").as_string("millimeter"));
    for (const Xml resource : root.child("resources")) add_resource(resource);
    for (const Xml item : root.child("build").children("item")) model_.build.push_back(use_of(item));
    if (refusal_) return bad_input(part_ + ": " + *refusal_);
    return std::move(model_);
  }

 private:
  void refuse(std::string cause) { refusal_ = refusal_.value_or(std::move(cause)); }

  template <class Value>
  Value required(const std::optional<Value>& value, Xml element, const char* key) {
    if (!value)
      refuse(fmt::format("a <{}> has \"{:.40}\" for its {}", element.name(), element.attribute(key).value(), key));
    return value.value_or(Value{});
  }
  Model::Id id(Xml element, const char* key) { return required(optional_id(element, key), element, key); }
  static std::optional<Model::Id> optional_id(Xml element, const char* key) {
    return integer_of(trimmed(element.attribute(key).value()));
  }
  double number(Xml element, const char* key) {
    return required(number_of(trimmed(element.attribute(key).value())), element, key);
  }

  /// From "#rrggbb" or "#rrggbbaa".
  glm::vec4 color(Xml element, const char* key) {
    const std::string_view text = element.attribute(key).value();
    std::uint32_t rgba = 0;
    const bool is_color = (text.size() == 7 || text.size() == 9) &&
                          std::from_chars(text.begin() + 1, text.end(), rgba, 16).ptr == text.end();
    rgba = required(is_color ? std::optional(text.size() == 7 ? rgba << 8 | 255 : rgba) : std::nullopt, element, key);
    const glm::vec4 channels = glm::vec4(rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255) / 255.F;
    return {linear_from_srgb(channels), channels.a};
  }

  void check_extensions(Xml root) {
    std::string_view prefixes = root.attribute("requiredextensions").value();
    for (std::string_view prefix = take_word(prefixes); !prefix.empty(); prefix = take_word(prefixes)) {
      const std::string_view name = root.attribute(fmt::format("xmlns:{}", prefix).c_str()).value();
      if (name.find("/material/") == std::string_view::npos && name.find("/production/") == std::string_view::npos)
        refuse(fmt::format("needs the 3MF extension \"{:.200}\", which is not read; export it as a plain mesh", name));
    }
  }

  double unit_of(std::string_view name) {
    const std::map<std::string_view, double> units{{"micron", 1e-6}, {"millimeter", 0.001}, {"centimeter", 0.01},
                                                   {"inch", 0.0254}, {"foot", 0.3048},      {"meter", 1}};
    if (const auto unit = units.find(name); unit != units.end()) return unit->second;
    refuse(fmt::format("has the unknown unit \"{:.40}\"", name));
    return 1;
  }

  Model::Use use_of(Xml element) {
    Model::Use use{part_, id(element, "objectid")};
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (local_name(attribute.name()) == "path") use.part = attribute.value();
    }
    std::string_view numbers = element.attribute("transform").as_string("1 0 0 0 1 0 0 0 1 0 0 0");
    for (int at = 0; at < 12; ++at)
      use.transform[at / 3][at % 3] = required(number_of(take_word(numbers)), element, "transform");
    return use;
  }

  void add_resource(Xml resource) {
    const std::string_view kind = local_name(resource.name());
    if (kind == "object") {
      model_.objects[id(resource, "id")] = object_of(resource);
    } else if (kind == "texture2d") {
      textures_[id(resource, "id")] = {.texture = resource.attribute("path").value(),
                                       .mapping = {{wrap_of(resource, "tilestyleu"), wrap_of(resource, "tilestylev")}}};
    } else if (kind == "basematerials" || kind == "colorgroup" || kind == "texture2dgroup") {
      Model::Properties& list = model_.properties[id(resource, "id")];
      if (kind == "colorgroup") list.materials.emplace_back();
      if (kind == "texture2dgroup") list.materials.push_back(texture_of(resource));
      for (const Xml item : resource) add_property(item, list);
    }
  }

  SurfaceRecipe texture_of(Xml group) {
    const Model::Id texture = id(group, "texid");
    if (const auto found = textures_.find(texture); found != textures_.end()) return found->second;
    return {.caveat = fmt::format("its texture {} is not among the resources before it", texture)};
  }

  static Wrap wrap_of(Xml texture, const char* key) {
    const std::string_view style = texture.attribute(key).as_string("wrap");
    return style == "wrap" ? Wrap::repeat : style == "mirror" ? Wrap::mirror : Wrap::clamp;
  }

  void add_property(Xml item, Model::Properties& list) {
    const std::string_view kind = local_name(item.name());
    if (kind == "color") list.colors.emplace_back(glm::vec3(color(item, "color")), 1);
    if (kind == "tex2coord") list.uvs.emplace_back(number(item, "u"), number(item, "v"));
    if (kind != "base") return;
    const glm::vec4 shown = color(item, "displaycolor");
    list.materials.push_back({.name = item.attribute("name").value(), .color = shown, .alpha = shown.a});
  }

  Model::Object object_of(Xml element) {
    const std::string_view type = element.attribute("type").value();
    Model::Object object{element.attribute("name").value(), type.ends_with("support") || type == "other"};
    for (const Xml vertex : element.child("mesh").child("vertices").children("vertex"))
      object.vertices.emplace_back(number(vertex, "x"), number(vertex, "y"), number(vertex, "z"));
    const std::optional<Model::Id> properties = optional_id(element, "pid");
    const Model::Id pick = optional_id(element, "pindex").value_or(0);
    for (const Xml face : element.child("mesh").child("triangles").children("triangle")) {
      const std::optional<Model::Id> own = optional_id(face, "pid");
      const Model::Id first = optional_id(face, "p1").value_or(pick);
      object.faces.push_back({{id(face, "v1"), id(face, "v2"), id(face, "v3")},
                              {first, optional_id(face, "p2").value_or(first), optional_id(face, "p3").value_or(first)},
                              own ? own : properties});
    }
    for (const Xml component : element.child("components").children("component"))
      object.components.push_back(use_of(component));
    return object;
  }

  std::string part_;
  Model model_;
  std::map<Model::Id, SurfaceRecipe> textures_;
  std::optional<std::string> refusal_;
};

}  // namespace

Result<std::string> find_root_part(const ZipArchive& archive) {
  Bytes bytes;
  pugi::xml_document document;
  BY_CHECK(parse_part(archive, "_rels/.rels", bytes, document));
  for (const Xml relation : document.document_element()) {
    if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
      return relation.attribute("Target").value();
  }
  return bad_input("the archive holds no 3D model");
}

Result<ThreeMfModel> read_model_part(const ZipArchive& archive, const std::string& part) {
  Bytes bytes;
  pugi::xml_document document;
  BY_CHECK(parse_part(archive, part, bytes, document));
  return ModelParser(part).parse(document.document_element());
}

}  // namespace brickyard
