#include "bake/import/assimp_input.hpp"

#include <fmt/core.h>

#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

/// Assimp reads text only as UTF-8.
AssimpInput text_input(AssimpFormat format, const std::string& text) {
  return {format, Bytes(text.begin(), text.end())};
}

}  // namespace

Result<AssimpInput> prepare_fbx(Bytes content) {
  if (text_of(content).starts_with("Kaydara FBX Binary")) return AssimpInput{AssimpFormat::fbx, std::move(content)};
  BY_TRY(const std::string text, decode_text(content));
  return text_input(AssimpFormat::fbx, text);
}

Result<AssimpInput> prepare_collada(ByteView content) {
  // Assimp gives a mesh without a material the one whose id sorts first, so that one must stand for none.
  constexpr std::string_view blank =
      R"(<library_effects><effect id="!"/></library_effects><library_materials>)"
      R"(<material id="!" name="DefaultMaterial"><instance_effect url="#!"/></material></library_materials>)";
  BY_TRY(std::string text, decode_text(content));
  // Assimp takes a blank before a colour's first number for an error.
  std::size_t kept = 0;
  for (const char next : text) {
    if (kept == 0 || text[kept - 1] != '>' || !is_blank(next)) text[kept++] = next;
  }
  text.resize(kept);
  if (const std::size_t end = text.rfind("</COLLADA"); end != std::string::npos) text.insert(end, blank);
  return text_input(AssimpFormat::collada, text);
}

Result<AssimpInput> prepare_ifc(ByteView content) {
  BY_TRY(const std::string text, decode_text(content));
  if (text.find("ISO-10303-21") == std::string::npos) return bad_input("is not IFC in the STEP text form");
  if (text.rfind("END-ISO-10303-21") == std::string::npos) return bad_input("is cut short: its last line is missing");
  // Assimp reads any version as IFC2x3, and knows none of these.
  for (const std::string_view shape : {"IFCTRIANGULATEDFACESET", "IFCPOLYGONALFACESET", "IFCINDEXEDPOLYCURVE",
                                       "IFCADVANCEDBREP", "IFCEXTRUDEDAREASOLIDTAPERED"}) {
    if (text.find(shape) == std::string::npos) continue;
    return bad_input(fmt::format("has IFC4 shapes ({}), which are not read; export it as IFC2x3 or glTF", shape));
  }
  return text_input(AssimpFormat::ifc, text);
}

}  // namespace brickyard
