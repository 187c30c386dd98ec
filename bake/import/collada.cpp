#include "bake/import/collada.hpp"

#include <set>
#include <sstream>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

using Xml = pugi::xml_node;

/// In the order of the file.
std::vector<Xml> elements_named(Xml within, std::string_view name) {
  std::vector<Xml> found;
  within.find_node([&](Xml node) {
    if (node.name() == name) found.push_back(node);
    return false;
  });
  return found;
}

void set_attribute(Xml element, const char* key, const std::string& value) {
  (element.attribute(key) ? element.attribute(key) : element.append_attribute(key)).set_value(value.c_str());
}

/// Assimp reads wrap modes only as Maya's extension states them.
void restate_wraps(Xml effect) {
  for (Xml texture : elements_named(effect, "texture")) {
    const std::string_view name = texture.attribute("texture").value();
    const Xml sampler =
        effect.find_node([&](Xml it) { return name == it.attribute("sid").value(); }).child("sampler2D");
    Xml technique = texture.prepend_child("extra").append_child("technique");
    set_attribute(technique, "profile", "MAYA");
    for (const auto& [key, axis] : {std::pair("wrap_s", 'U'), std::pair("wrap_t", 'V')}) {
      const std::string_view mode = trimmed(sampler.child_value(key));
      const bool clamps = mode == "CLAMP" || mode == "BORDER";
      technique.append_child(fmt::format("wrap{}", axis).c_str()).text() = !clamps;
      technique.append_child(fmt::format("mirror{}", axis).c_str()).text() = mode.starts_with("MIRROR");
    }
  }
}

class ColladaRestater {
 public:
  explicit ColladaRestater(Xml root) : root_(root) {
    for (const Xml library : root) {
      for (const Xml item : library) {
        if (item.attribute("id")) items_[fmt::format("{}#{}", item.name(), item.attribute("id").value())] = item;
      }
    }
  }

  std::vector<MaterialNote> restate() && {
    for (const Xml effect : elements_named(root_, "effect")) restate_wraps(effect);
    for (const Xml material : elements_named(root_, "material")) take_note(material);
    for (const Xml use : elements_named(root_, "instance_material")) bind_uv_sets(use);
    return std::move(notes_);
  }

 private:
  [[nodiscard]] Xml item(std::string_view kind, pugi::xml_attribute url) const {
    const std::string_view id = url.value();
    const auto found = items_.find(fmt::format("{}#{}", kind, id.substr(id.starts_with('#') ? 1 : 0)));
    return found == items_.end() ? Xml() : found->second;
  }
  [[nodiscard]] Xml effect_of(Xml material) const {
    return item("effect", material.child("instance_effect").attribute("url"));
  }

  void take_note(Xml material) {
    MaterialNote note{material.attribute("name").value()};
    if (note.name.empty()) note.name = material.attribute("id").value();
    if (note.name == "DefaultMaterial") return;
    for (const Xml transparent : elements_named(effect_of(material), "transparent")) {
      const std::string_view mode = transparent.attribute("opaque").value();
      if (mode == "RGB_ZERO") note.opacity_sense = OpacitySense::dark_is_opaque;
      if (mode == "A_ZERO") note.opacity_sense = OpacitySense::inverse_alpha;
    }
    set_attribute(material, "name", std::to_string(notes_.size()));
    notes_.push_back(std::move(note));
  }

  /// Assimp numbers them from 0, in this order.
  [[nodiscard]] std::set<unsigned> uv_sets_of(Xml instance) const {
    pugi::xml_attribute url = instance.attribute("url");
    for (const char* kind : {"skin", "morph"}) {
      if (const Xml deformer = item("controller", url).child(kind)) url = deformer.attribute("source");
    }
    std::set<unsigned> sets;
    for (const Xml input : elements_named(item("geometry", url), "input")) {
      if (std::string_view(input.attribute("semantic").value()) == "TEXCOORD")
        sets.insert(input.attribute("set").as_uint());
    }
    return sets;
  }

  /// Assimp drops a binding, and takes the UV set from the digits in a texture's `texcoord`. So each way in which a
  /// material is bound gets a copy of it that has the right ones.
  void bind_uv_sets(Xml use) {
    const Xml material = item("material", use.attribute("target")), effect = effect_of(material);
    const std::set<unsigned> sets = uv_sets_of(use.parent().parent().parent());
    std::vector<std::string> channels;
    for (const Xml texture : elements_named(effect, "texture")) {
      const char* name = texture.attribute("texcoord").value();
      const Xml binding = use.find_child_by_attribute("bind_vertex_input", "semantic", name);
      const auto set = sets.find(binding.attribute("input_set").as_uint());
      channels.push_back(binding ? std::to_string(set == sets.end() ? 0 : std::distance(sets.begin(), set)) : name);
    }
    if (channels.empty()) return;

    const auto [copy, is_new] = copies_.try_emplace({material, channels}, fmt::format("~{}", copies_.size()));
    set_attribute(use, "target", '#' + copy->second);
    if (!is_new) return;
    const Xml own_effect = effect.parent().append_copy(effect), own_material = material.parent().append_copy(material);
    for (const Xml own : {own_effect, own_material}) set_attribute(own, "id", copy->second);
    set_attribute(own_material.child("instance_effect"), "url", '#' + copy->second);
    auto channel = channels.begin();
    for (const Xml texture : elements_named(own_effect, "texture")) set_attribute(texture, "texcoord", *channel++);
  }

  Xml root_;
  std::map<std::string, Xml> items_;  // By "kind#id".
  std::map<std::pair<Xml, std::vector<std::string>>, std::string> copies_;
  std::vector<MaterialNote> notes_;
};

/// Text that is not XML stays, for Assimp to refuse.
std::vector<MaterialNote> restate_collada(std::string& text) {
  pugi::xml_document document;
  if (!document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8)) return {};
  std::vector<MaterialNote> notes = ColladaRestater(document.document_element()).restate();
  std::ostringstream restated;
  document.save(restated, "", pugi::format_raw);
  text = std::move(restated).str();
  return notes;
}

}  // namespace

Result<AssimpInput> prepare_collada(ByteView content) {
  // Assimp gives a mesh without a material the one whose id sorts first, so that one must stand for none.
  constexpr std::string_view blank =
      R"(<library_effects><effect id="!"/></library_effects><library_materials>)"
      R"(<material id="!" name="DefaultMaterial"><instance_effect url="#!"/></material></library_materials>)";
  BY_TRY(std::string text, decode_text(content));
  std::vector<MaterialNote> notes = restate_collada(text);
  // Assimp takes a blank before a colour's first number for an error.
  std::size_t kept = 0;
  for (const char next : text) {
    if (kept == 0 || text[kept - 1] != '>' || !is_blank(next)) text[kept++] = next;
  }
  text.resize(kept);
  if (const std::size_t end = text.rfind("</COLLADA"); end != std::string::npos) text.insert(end, blank);
  return AssimpInput{.format = AssimpFormat::collada, .content = {text.begin(), text.end()}, .materials = notes};
}

}  // namespace brickyard
