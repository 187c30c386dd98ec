#include <catch2/catch.hpp>

#include "formats/image/image.hpp"
#include "runtime/save/save.hpp"
#include "tests/cli/run_cli.hpp"
#include "tests/faults/mishaps.hpp"
#include "tests/fixtures/random_worlds.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::test {
namespace {

/// A level that reads a file of every kind.
class Workshop : public ScratchFolder {
 public:
  Workshop() {
    write("red.png", text_of(encode_png(Image{1, 1, {200, 20, 20, 255}})));
    write("sign.mtl", "newmtl paint\nmap_Kd red.png\n");
    write("sign.obj", "mtllib sign.mtl\nusemtl paint\nv 1 1 1\nv 2 1 1\nv 1 2 1\nvt 0 0\nf 1/1 2/1 3/1\n");
    ByteWriter corners;
    for (const int coordinate : {0, 0, 0, 1, 0, 0, 0, 1, 0}) corners.put(static_cast<float>(coordinate));
    write("sheet.bin", text_of(corners.view()));
    write("sheet.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "sheet.bin", "byteLength": 36}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
    write("studio.json", R"({"materials": {"red": {"texture": "red.png"}}})");
    write("post.level.json", R"({"format": 1, "objects": [{"type": "box", "size": [0.2, 2, 0.2]}]})");
    write("a.level.json", R"({"format": 1, "voxel_size": 0.1, "include": "studio.json", "crack_stamps": ["red.png"],
      "objects": [{"type": "asset", "source": "sign.obj"}, {"type": "asset", "source": "sheet.gltf", "position": [2, 0, 0]},
                  {"type": "prefab", "source": "post.level.json", "position": [1, 0, 1], "material": "red"}]})");
    write("cut.json", R"({"format": 1, "steps": [{"op": "carve", "position": [0, 1, 0], "size": [2, 0.2, 2]}]})");
  }

  /// Words with a dot are files of this folder.
  [[nodiscard]] std::function<Result<>()> command(std::vector<std::string> words) const {
    for (std::string& word : words) word = word.find('.') == std::string::npos ? word : (*this / word).string();
    return [words]() -> Result<> {
      const Answer answer = run_cli(words);
      if (answer.status == cli::Status::done) return {};
      return fail(answer.status == cli::Status::machine_failed ? Fault::machine : Fault::input, answer.messages);
    };
  }
  void run(const std::vector<std::string>& words) const { REQUIRE_FALSE(suffer({}, command(words)).error); }
};

}  // namespace

TEST_CASE_METHOD(Workshop, "a bake comes through every mishap") {
  put_through({*this / "out/a.bricks", command({"bake", "a.level.json", "-o", "out/a.bricks"})});
}

TEST_CASE_METHOD(Workshop, "a cache comes through every mishap, as it is filled and as it is read") {
  const auto bake = command({"bake", "sign.obj", "-o", "out/a.bricks", "--cache", ".cache"});
  put_through({*this / "out/a.bricks", bake, [&] { std::filesystem::remove_all(*this / ".cache"); }});
  put_through({*this / "out/a.bricks", bake});
}

TEST_CASE_METHOD(Workshop, "a merge, a game's save and an export come through every mishap") {
  run({"bake", "a.level.json", "-o", "a.bricks"});
  run({"bake", "a.level.json", "-o", "a.shard", "--shard", "1/1"});
  run({"play", "a.bricks", "cut.json", "--save", "a.save"});
  put_through({*this / "merged/a.bricks", command({"merge", "a.shard", "-o", "merged/a.bricks"})});
  put_through({*this / "saved/a.save",
               command({"play", "a.bricks", "cut.json", "--load", "a.save", "--save", "saved/a.save"})});
  put_through({*this / "exported/a.glb", command({"export", "a.bricks", "-o", "exported/a.glb"})});
}

TEST_CASE("a world that pages loses nothing to any mishap") {
  const ScratchFolder folder;
  Dice dice(3);
  const Scaffold scaffold(dice, 12);
  const auto package = folder.write("a.bricks", text_of(scaffold.builder().bytes()));
  std::vector<Command> commands;
  while (commands.size() < 5) commands.push_back(scaffold.random_command(dice));
  const auto play = [&]() -> Result<> {
    BY_TRY(WorldState state, open_state(package));
    World world(std::move(state), {.resident_budget = 0, .changed_budget = 0});
    for (const Command& command : commands) {
      if (std::optional<Error> error = apply(world, command).error) return fail(*std::move(error));
    }
    return write_save(*world.state(), folder / "out/a.save");
  };
  put_through({folder / "out/a.save", play});
}

}  // namespace brickyard::test
