#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "formats/io/result.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::bench {

/// The scenes of one run. Each is generated and baked when it is first asked for, at 5 cm.
///
///   tower    an office block of 50 x 30 x 50 m, as one mesh of overlapping boxes that lie off the grid
///   tilted   the same, turned by 10 degrees about x and 30 about y
///   sphere   a ball of 10 m radius and a million triangles
///   towers   ten towers, 60 m apart
///   town     the sample: 8 x 8 buildings of 20 x 20 m and two to five storeys, 30 m apart from the origin on
///   city     the same with 26 x 26 buildings, which is ten times as large
///   dungeon  the sample: three floors of 56 x 56 m, which alone is at 10 cm
class Scenes {
 public:
  /// Takes a word of the command line, if it is one of the first three scenes or a file.
  [[nodiscard]] bool choose(const std::string& word);

  /// What to measure: those of `usual` that were not ruled out, and then each given file by its stem.
  [[nodiscard]] std::vector<std::string> subjects(const std::vector<std::string>& usual) const;
  /// The scene's mesh or level file.
  [[nodiscard]] Result<std::filesystem::path> input(const std::string& name);
  [[nodiscard]] Result<std::filesystem::path> package(const std::string& name);
  /// A place for a file that vanishes with the run.
  [[nodiscard]] std::filesystem::path scratch(const std::string& file) const { return folder_ / file; }

 private:
  test::ScratchFolder folder_;
  std::vector<std::string> chosen_;
  std::map<std::string, std::filesystem::path> given_;
};

}  // namespace brickyard::bench
