#include "bake/import/assimp_input.hpp"

#include <fmt/core.h>

#include "formats/io/text.hpp"

namespace brickyard {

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
  return AssimpInput{AssimpFormat::ifc, Bytes(text.begin(), text.end())};
}

}  // namespace brickyard
