#include "cli/bake_options.hpp"

#include <map>

#include <fmt/format.h>

#include "formats/io/paths.hpp"
#include "formats/io/text.hpp"
#include "formats/json/literals.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

Result<> parse_shard(std::string_view typed, ShardPlace& into) {
  const std::size_t slash = typed.find('/');
  if (slash != std::string_view::npos && parse_value(typed.substr(0, slash), into.number) &&
      parse_value(typed.substr(slash + 1), into.count) && into.number >= 1 && into.number <= into.count &&
      into.count <= ShardPlace::count_limit)
    return {};
  return bad_input(fmt::format("expected I/N such as 2/4, with I from 1 to N, and N within the limit of {}, not {}",
                               ShardPlace::count_limit, quote_briefly(typed)));
}

}  // namespace

std::vector<Option> with_scene_options(std::vector<Option> options, SceneOptions& into) {
  options.insert(
      std::ranges::find(options, false, &Option::required),
      {option("--voxel-size", "METRES", "In place of the level's; 0.05 for a mesh alone", into.voxel_size),
       option("--ground", "Y", "The height of the anchored layer; for a mesh alone, its lowest", into.ground),
       choice<Fill>("--fill", "For every asset: fill closed parts, fill nothing, or close holes and fill all",
                    {"auto", "shell", "solid"}, into.fill),
       choice<Units>("--units", "For every mesh: what one of its lengths is, whatever its file says",
                     {units_names.begin(), units_names.end()}, into.units),
       choice<UpAxis>("--up", "For every mesh: its axis that points up, whatever its file says",
                      {up_axis_names.begin(), up_axis_names.end()}, into.up)});
  return options;
}

Option shard_option(std::optional<ShardPlace>& into) {
  return {"--shard", "I/N", "Bake only the Ith of N parts, for `merge` to join",
          [&into](std::string_view typed) { return parse_shard(typed, into.emplace()); }};
}

Result<std::vector<fs::path>> outputs_in(const fs::path& folder, std::span<const fs::path> inputs,
                                         std::optional<ShardPlace> shard) {
  if (const std::string ending = extension_of(folder); ending == ".bricks" || ending == ".shard")
    return bad_input(folder.string() + ": with several inputs, the output is a folder, and not one file");
  const std::string ending = shard ? fmt::format(".{}-of-{}.shard", shard->number, shard->count) : ".bricks";
  std::vector<fs::path> outputs;
  std::map<std::string, fs::path> taken;  // In one letter case, for the file systems that know no other.
  for (const fs::path& input : inputs) {
    const std::string name = bare_name(input) + ending;
    outputs.push_back(folder / name);
    if (const auto [other, is_new] = taken.try_emplace(fold_case(name), input); !is_new) {
      return bad_input(fmt::format("{} and {} would both become {}; rename one, or bake it to another folder",
                                   other->second.string(), input.string(), outputs.back().string()));
    }
  }
  return outputs;
}

}  // namespace brickyard::cli
