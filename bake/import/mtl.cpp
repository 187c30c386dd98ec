#include "bake/import/mtl.hpp"

#include <algorithm>
#include <array>

#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

std::string_view unquoted(std::string_view text) {
  text = trimmed(text);
  return text.size() >= 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

/// Takes up to three numbers off `line` into `values`, and returns how many.
int take_numbers(std::string_view& line, glm::vec3& values) {
  int count = 0;
  for (std::string_view rest = line; count < 3; line = rest) {
    const auto number = number_of(take_word(rest));
    if (!number) break;
    values[count++] = static_cast<float>(*number);
  }
  return count;
}

std::optional<glm::vec3> read_color(std::string_view line) {
  glm::vec3 color(0);
  const int count = take_numbers(line, color);
  if (count == 0) return std::nullopt;
  if (count < 3) color = glm::vec3(color.r);
  return color;
}

/// The last word, since `d` may have an option.
float read_share(std::string_view line, float otherwise) {
  line = trimmed(line);
  return static_cast<float>(number_of(line.substr(line.find_last_of(" \t") + 1)).value_or(otherwise));
}

/// Reads the options of a map into `mapping`, and returns its path.
std::string read_map(std::string_view line, TextureMapping& mapping) {
  constexpr std::array<std::string_view, 8> with_one_word{"-blendu", "-blendv",  "-bm",     "-boost",
                                                          "-cc",     "-imfchan", "-texres", "-type"};
  glm::vec3 scale(1), offset(0), ignored(0);
  for (std::string_view rest = line;; line = rest) {
    const std::string option = fold_case(take_word(rest));
    if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
      take_numbers(rest, option == "-s" ? scale : option == "-o" ? offset : ignored);
    } else if (option == "-clamp") {
      mapping.wrap.fill(fold_case(take_word(rest)) == "on" ? Wrap::clamp : Wrap::repeat);
    } else if (std::ranges::find(with_one_word, option) != with_one_word.end()) {
      take_word(rest);
    } else {
      break;
    }
  }
  mapping.transform = {scale.x, 0, 0, scale.y, offset.x, offset.y};
  return std::string(unquoted(line));
}

void read_property(std::string_view key, std::string_view line, SurfaceRecipe& recipe) {
  if (key == "kd") {
    recipe.color = read_color(line);
    if (auto& color = recipe.color)
      color = linear_from_srgb(std::max({color->r, color->g, color->b}) > 2 ? *color / 255.F : *color);
    // Exporters write black or a grey of their own beside a texture, so only a hue is meant to tint it.
    recipe.color_tints_texture = recipe.color && *recipe.color != glm::vec3(recipe.color->r);
  } else if (key == "map_kd") {
    recipe.texture = read_map(line, recipe.mapping);
  } else if (key == "map_d") {
    recipe.opacity_map = read_map(line, recipe.opacity_mapping);
  } else if (key == "d") {
    recipe.alpha = read_share(line, 1);
  } else if (key == "tr") {
    // Exporters disagree on which way it runs, so it yields to a `d` that says anything.
    if (recipe.alpha == 1) recipe.alpha = 1 - read_share(line, 0);
  } else if (key == "ke") {
    const glm::vec3 color = read_color(line).value_or(glm::vec3(0));
    if (color != glm::vec3(0)) recipe.emissive = linear_emission(color);
  } else if (key == "map_ke") {
    recipe.glow_map = read_map(line, recipe.glow_mapping);
    if (recipe.emissive == glm::vec3(0)) recipe.emissive = glm::vec3(1);
  }
}

}  // namespace

void MtlLibrary::add(std::string_view names) {
  const auto whole = companions_.find(unquoted(names), companions_.mesh());
  if (whole) return read(*whole);

  std::vector<Result<std::filesystem::path>> parts;
  for (std::string_view name = take_word(names); !name.empty(); name = take_word(names)) {
    parts.push_back(companions_.find(unquoted(name), companions_.mesh()));
  }
  if (std::ranges::none_of(parts, [](const auto& part) { return part.has_value(); })) {
    if (!add_namesake() && !parts.empty()) lose(whole.error());
    return;
  }
  for (const auto& part : parts) part ? read(*part) : lose(part.error());
}

bool MtlLibrary::add_namesake() {
  const auto path = companions_.find(companions_.mesh().stem().string() + ".mtl", companions_.mesh());
  if (path) read(*path);
  return path.has_value();
}

void MtlLibrary::read(const std::filesystem::path& path) {
  const auto text = companions_.read(path).and_then([&](const Bytes& bytes) {
    return decode_text(bytes).map_error([&](const Error& error) { return error.in(path.string()); });
  });
  if (!text) return lose(text.error());
  if (const Result<> whole = check_no_zeros(*text); !whole) return lose(whole.error().in(path.string()));
  has_read_ = true;

  SurfaceRecipe* recipe = nullptr;
  for (std::string_view rest = *text; !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string key = fold_case(take_word(line));
    line = line.substr(0, line.find(" # "));
    if (key == "newmtl") {
      const std::string name(trimmed(line));
      recipe = &(materials_[name] = {.name = name, .named_in = path});
      names_by_folded_[fold_case(name)] = name;
    } else if (recipe) {
      read_property(key, line, *recipe);
    }
  }
}

void MtlLibrary::lose(const Error& why) {
  has_lost_ = true;
  companions_.report_lost("material library", why);
}

SurfaceRecipe MtlLibrary::find(std::string_view name) const {
  auto found = materials_.find(name);
  const std::string folded = fold_case(name);
  if (found == materials_.end() && names_by_folded_.contains(folded))
    found = materials_.find(names_by_folded_.at(folded));
  if (found != materials_.end()) {
    SurfaceRecipe recipe = found->second;
    recipe.share_mapping();
    return recipe;
  }
  const bool stands_for_none = name.empty() || folded == "none" || folded == "(null)" || folded == "default";
  if (has_read_ && !has_lost_ && !stands_for_none) {
    companions_.report_lost("material", {Fault::input, '"' + std::string(name) + "\" is not in its material library"});
  }
  return {.name = std::string(name)};
}

}  // namespace brickyard
