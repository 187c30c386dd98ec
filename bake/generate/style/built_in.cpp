#include "bake/generate/style/built_in.hpp"

#include "formats/level/read.hpp"

namespace brickyard {

/// Made by the build.
std::string_view embedded_style(std::string_view name);

std::string_view built_in_style_text(BuiltInStyle style) {
  return embedded_style(std::string(built_in_styles[static_cast<std::size_t>(style)]) + ".json");
}

const MaterialFile& built_in_style_file(BuiltInStyle style) {
  static const auto files = [] {
    std::array<MaterialFile, built_in_styles.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const ByteView text = bytes_of(built_in_style_text(static_cast<BuiltInStyle>(i)));
      all[i] = parse_json(text, std::string(built_in_styles[i])).and_then(material_file_from).value();
    }
    return all;
  }();
  return files[static_cast<std::size_t>(style)];
}

}  // namespace brickyard
