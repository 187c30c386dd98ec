#include "bake/templates/templates.hpp"

#include <ranges>

#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "formats/io/text.hpp"

namespace brickyard {

/// Made by the build.
std::string_view sample_file(std::string_view name);

namespace {

namespace fs = std::filesystem;

/// A sample may name a file of another sample's folder, which is now in its own.
std::string level_text_of(const LevelTemplate& chosen) {
  std::string text(sample_file(chosen.level));
  for (const std::string_view companion : chosen.companions) {
    const std::string there = "../" + std::string(companion);
    for (std::size_t at = 0; (at = text.find(there, at)) != std::string::npos;)
      text.replace(at, there.size(), fs::path(companion).filename().string());
  }
  return text;
}

bool holds(const fs::path& path, const std::string& content) {
  const Result<Bytes> present = read_file(path, content.size());
  return present && text_of(*present) == content;
}

}  // namespace

std::span<const LevelTemplate> level_templates() {
  static const std::vector<LevelTemplate> all = {
      {"room", "One room with a doorway, a window, a light and a spawn", "room/room.level.json"},
      {"house",
       "Two furnished floors, with prefabs and a breach test",
       "house/house.level.json",
       {"house/window.level.json", "house/bookcase.obj", "house/bookcase.mtl", "house/bookcase.png",
        "house/breach.scenario.json"}},
      {"cottage",
       "A cottage and its garden, with paint and sculpting from the editor",
       "cottage/cottage.level.json",
       {"house/bookcase.obj", "house/bookcase.mtl", "house/bookcase.png"}},
      {"landscape",
       "Hills, lakes, caves and woods of one-metre blocks, from a seed",
       "landscape/landscape.level.json",
       {"landscape/bark.png", "landscape/blossom.png", "landscape/cherry.level.json", "landscape/daisy.png",
        "landscape/dig.scenario.json", "landscape/grass-side.png", "landscape/grass-top.png", "landscape/gravel.png",
        "landscape/leaves.png", "landscape/needles.png", "landscape/oak.level.json", "landscape/pine.level.json",
        "landscape/poppy.png", "landscape/reed.png", "landscape/sand.png", "landscape/snow.png", "landscape/soil.png",
        "landscape/stone.png", "landscape/weed.png"}},
      {"dungeon",
       "Three generated floors with secret rooms, and a breach test",
       "dungeon/dungeon.level.json",
       {"dungeon/secret-wall.scenario.json"}},
      {"town",
       "8 x 8 buildings and their streets, all from prefabs",
       "town/town.level.json",
       {"town/apartments.level.json", "town/bakery.level.json", "town/inn.level.json", "town/library.level.json",
        "town/lot.level.json", "town/offices.level.json", "town/roof-flat.level.json", "town/roof-pitched.level.json",
        "town/storey-flats.level.json", "town/storey-office.level.json", "town/storey-shop.level.json",
        "town/tenement.level.json", "town/terrace.level.json", "town/town-materials.json", "town/tree.level.json",
        "town/wall-ribbon.level.json", "town/wall-shopfront.level.json", "town/wall-windows.level.json",
        "town/workshop.level.json"}},
  };
  return all;
}

Result<std::vector<fs::path>> write_template(const LevelTemplate& chosen, const fs::path& path, bool replace) {
  std::vector<std::pair<fs::path, std::string>> files = {{path, level_text_of(chosen)}};
  for (const std::string_view companion : chosen.companions) {
    const fs::path name = fs::path(companion).filename();
    if (fold_case(name.string()) == fold_case(path.filename().string()))
      return bad_input(path.string() + ": the template needs this name for another file; give the level another");
    files.emplace_back(path.parent_path() / name, sample_file(companion));
  }
  std::vector<fs::path> paths;
  for (const auto& [file, content] : files) {
    if (std::error_code ignored; !replace && fs::exists(file, ignored) && (file == path || !holds(file, content)))
      return bad_input(file.string() + ": this file exists; choose another place, or replace it with --force");
    paths.push_back(file);
  }
  // The level comes last, so that it never lacks a file.
  for (const auto& [file, content] : std::views::reverse(files)) BY_CHECK(write_file(file, bytes_of(content)));
  return paths;
}

}  // namespace brickyard
