#include "tests/bench/scenes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bake/compose/bake.hpp"
#include "bake/scene/load.hpp"
#include "formats/io/text.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/samples.hpp"

namespace brickyard::bench {
namespace {

namespace fs = std::filesystem;

std::string obj_text(const Mesh& mesh) {
  std::string text;
  for (const glm::vec3& at : mesh.positions) text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", at.x, at.y, at.z);
  for (const MeshTriangle& face : mesh.triangles) {
    text += fmt::format("f {} {} {}\n", face.corners[0] + 1, face.corners[1] + 1, face.corners[2] + 1);
  }
  return text;
}

std::string asset(const std::string& source, int x, int z) {
  return fmt::format(R"({{"type": "asset", "source": "{}", "position": [{}, 0, {}]}})", source, x, z);
}

std::string level(const std::vector<std::string>& objects) {
  return fmt::format(R"({{"format": 1, "objects": [{}]}})", fmt::join(objects, ",\n"));
}

/// The town's streets again and again, and each with its lots again and again, to 26 x 26.
Result<std::string> city_level(const fs::path& town) {
  constexpr std::size_t lots = 26;
  const auto repeat = [](std::vector<LevelObject>& row, std::size_t first, int axis) {
    const std::size_t period = row.size() - first;
    const double pitch = row[first + 1].position[axis] - row[first].position[axis];
    while (row.size() < first + lots)
      row.emplace_back(LevelObject(row[row.size() - period])).position[axis] += static_cast<double>(period) * pitch;
  };
  BY_TRY(Level city, read_level(town));
  const auto streets = std::ranges::find_if(city.objects, &LevelObject::is<GroupObject>);
  for (auto street = streets; street != city.objects.end(); ++street)
    repeat(std::get<GroupObject>(street->details).objects, 0, 0);
  repeat(city.objects, streets - city.objects.begin(), 2);
  return level_text(city);
}

}  // namespace

bool Scenes::choose(const std::string& word) {
  if (word == "tower" || word == "tilted" || word == "sphere") {
    chosen_.push_back(word);
    return true;
  }
  if (!fs::is_regular_file(word)) return false;
  const std::string name = fold_case(fs::path(word).filename().string());
  given_[name.substr(0, name.find('.'))] = word;
  return true;
}

std::vector<std::string> Scenes::subjects(const std::vector<std::string>& usual) const {
  std::vector<std::string> names;
  std::ranges::copy_if(usual, std::back_inserter(names), [&](const std::string& name) {
    return chosen_.empty() || std::ranges::count(chosen_, name) > 0;
  });
  for (const auto& [name, path] : given_) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

Result<fs::path> Scenes::input(const std::string& name) {
  if (const auto given = given_.find(name); given != given_.end()) return given->second;
  const bool is_mesh = name == "tower" || name == "tilted" || name == "sphere";
  const fs::path path = scratch(name + (is_mesh ? ".obj" : ".level.json"));
  if (fs::exists(path)) return path;
  std::string text;
  if (name == "sphere") {
    text = obj_text(test::sphere({0, 10, 0}, 10, 500));
  } else if (is_mesh) {
    const Mesh tower = test::office_block(50, 8, 1);
    text = obj_text(name == "tower" ? tower : test::turned(tower, 10, 30));
  } else if (name == "towers") {
    BY_TRY(const fs::path tower, input("tower"));
    const fs::path copy = scratch("one" + tower.extension().string());
    fs::copy_file(tower, copy, fs::copy_options::overwrite_existing);
    std::vector<std::string> objects(10);
    for (int i = 0; i < 10; ++i) objects[i] = asset(copy.filename().string(), i % 5 * 60, i / 5 * 60);
    text = level(objects);
  } else if (name == "town" || name == "dungeon") {
    fs::copy(test::samples_folder() / name, path.parent_path());
    return path;
  } else if (name == "city") {
    BY_TRY(const fs::path town, input("town"));
    BY_TRY(text, city_level(town));
  } else {
    return bad_input("there is no scene \"" + name + "\"");
  }
  BY_CHECK(write_file(path, bytes_of(text)));
  return path;
}

Result<fs::path> Scenes::package(const std::string& name) {
  const fs::path path = scratch(name + ".bricks");
  if (fs::exists(path)) return path;
  BY_TRY(const fs::path source, input(name));
  BY_TRY(const Scene scene, load_scene(source));
  BY_TRY(const auto file, AtomicFile::create(path));
  BY_CHECK(bake(scene, *file));
  BY_CHECK(file->commit());
  return path;
}

}  // namespace brickyard::bench
