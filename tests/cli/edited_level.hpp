#pragma once

#include <string>
#include <vector>

#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::test {

/// A level with every kind of object, and its files, in which each value has a few others that it can take.
class EditedLevel {
 public:
  /// A dungeon is slow to bake, so it has a level of its own, whose other files never change.
  EditedLevel(const ScratchFolder& folder, bool of_dungeon);

  /// How many edits it takes for every value to have been each of its others.
  [[nodiscard]] std::size_t edits() const { return turns_.size(); }
  /// Changes one value, at times also the order of the objects, and says what it did.
  std::string edit(Dice& dice);
  [[nodiscard]] std::filesystem::path path() const { return folder_ / "a.level.json"; }

 private:
  struct Choice {
    std::vector<std::string> values;
    std::size_t chosen = 0;
  };
  using Text = std::vector<Choice>;

  Text parse(std::string_view text);
  void write() const;

  const ScratchFolder& folder_;
  std::vector<Text> objects_;
  std::map<std::string, Text> files_;
  std::vector<std::size_t> order_;
  std::vector<Choice*> turns_;
};

}  // namespace brickyard::test
