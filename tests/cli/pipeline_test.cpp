#include <catch2/catch.hpp>

#include "tests/cli/edited_level.hpp"
#include "tests/cli/run_cli.hpp"

using namespace brickyard;
using Catch::Contains;
using cli::Status;
using test::run_cli;
namespace fs = std::filesystem;

namespace {

/// The first number under a key.
std::uint64_t figure(const test::Answer& answer, const std::string& key) {
  INFO(answer.messages);
  const std::size_t at = answer.out.find('"' + key + "\": ");
  REQUIRE(at != std::string::npos);
  return std::stoull(answer.out.substr(at + key.size() + 4));
}

std::string findings_of(const test::Answer& answer) {
  INFO(answer.messages);
  REQUIRE(answer.status == Status::done);
  return answer.out.substr(answer.out.find("\"findings\""));
}

std::string level_of(const std::string& objects) { return R"({"format": 1, "objects": [)" + objects + "]}"; }

/// A box in each of six chunks of one region.
std::string street(double last = 20) {
  std::string boxes;
  for (const double x : {1.0, 4.5, 7.5, 11.0, 14.0, last})
    boxes += R"({"type": "box", "size": [1, 1, 1], "position": [)" + std::to_string(x) + ", 0, 1]},";
  return level_of(boxes);
}

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

}  // namespace

TEST_CASE("after every kind of edit, a cached bake and a merge equal a cold bake") {
  const test::ScratchFolder folder;
  const bool of_dungeon = GENERATE(false, true);
  test::Dice dice(1);
  test::EditedLevel level(folder, of_dungeon);
  std::uint64_t baked = 0, reused = 0;
  for (std::string edit = "none"; true; edit = level.edit(dice)) {
    CAPTURE(of_dungeon, edit, level.edits());
    const std::string findings = findings_of(run_cli({"bake", level.path(), "-o", folder / "cold", "--json"}));
    const auto check_same = [&](const test::Answer& answer) {
      REQUIRE(findings_of(answer) == findings);
      REQUIRE((folder.read("warm") == folder.read("cold")));
    };
    if (dice.one_in(8)) {
      run_cli({"bake", level.path(), "-o", folder / "1", "--shard", "1/2", "--cache", folder / "cache"});
      run_cli({"bake", level.path(), "-o", folder / "2", "--shard", "2/2"});
      check_same(run_cli({"merge", folder / "2", folder / "1", "-o", folder / "warm", "--json"}));
    }
    const auto answer = run_cli({"bake", level.path(), "-o", folder / "warm", "--cache", folder / "cache", "--json"});
    check_same(answer);
    baked += figure(answer, "chunks_baked");
    reused += figure(answer, "chunks_reused");
    if (level.edits() == 0) break;
  }
  CHECK(reused > (of_dungeon ? 0 : baked));
}

TEST_CASE("the cache bakes only the chunks that changed, wherever the level lies, and mends its damage") {
  const test::ScratchFolder folder;
  const auto baked = [&](const std::string& name, const std::string& text, const std::string& limit = "1GiB") {
    return figure(run_cli({"bake", folder.write(name, text), "-o", folder / "a.bricks", "--cache", folder / "cache",
                           "--cache-limit", limit, "--json"}),
                  "chunks_baked");
  };
  CHECK(baked("a.level.json", street()) == 6);
  const std::string package = folder.read("a.bricks");
  CHECK(baked("elsewhere/b.level.json", street(20.5)) == 1);
  CHECK(baked("c.level.json", street()) == 0);

  for (const fs::path& file : fs::recursive_directory_iterator(folder / "cache")) {
    if (fs::is_regular_file(file)) folder.write(file, "torn");
  }
  CHECK(baked("a.level.json", street()) == 6);
  CHECK((folder.read("a.bricks") == package));
  CHECK(baked("a.level.json", street(), "1k") == 0);
  CHECK(baked("a.level.json", street()) == 6);
}

TEST_CASE("moving a loose asset bakes no chunk again") {
  const test::ScratchFolder folder;
  folder.write("a.obj", triangle);
  const auto baked = [&](const std::string& height) {
    const std::string level = level_of(R"({"type": "box", "size": [4, 0.2, 1]},
        {"type": "asset", "source": "a.obj", "loose": true, "position": [1, )" +
                                       height + R"(, 0.5]},
        {"type": "box", "mode": "paint", "material": "tile", "size": [4, 2, 1]})");
    return figure(run_cli({"bake", folder.write("a.level.json", level), "-o", folder / "a.bricks", "--cache",
                           folder / "cache", "--json"}),
                  "chunks_baked");
  };
  CHECK(baked("0.2") == 2);
  CHECK(baked("5") == 0);
}

TEST_CASE("a cached asset is found in another folder, and is imported again when a nearer texture turns up") {
  const test::ScratchFolder folder;
  const auto bake = [&](const std::string& project, const std::string& cache) {
    folder.write(project + "/a.mtl", "newmtl a\nmap_Kd a.ppm\n");
    folder.write(project + "/textures/a.ppm", "P6 1 1 255 z!!");
    run_cli(
        {"bake",
         folder.write(project + "/a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"),
         "-o", folder / "a.bricks", "--cache", folder / cache, "--depfile", folder / "a.d"});
    return folder.read("a.bricks");
  };
  const std::string red = bake("first", "cache");
  const fs::path entry = *fs::directory_iterator(folder / "cache/bakes/assets");
  fs::create_hard_link(entry, folder / "as it was");
  fs::remove_all(folder / "first");
  CHECK((bake("second", "cache") == red));
  CHECK(fs::equivalent(entry, folder / "as it was"));
  CHECK_THAT(folder.read("a.d"), Contains("second/textures/a.ppm") && !Contains("first"));

  folder.write("second/a.ppm", "P6 1 1 255 !!z");
  const std::string blue = bake("second", "cache");
  CHECK((blue != red && blue == bake("second", "empty cache")));
}

TEST_CASE("a cache that cannot be written is a warning, and one that is a file is refused") {
  const test::ScratchFolder folder;
  const std::string level = folder.write("a.level.json", street()), package = folder / "a.bricks";
  folder.write("cache/bakes", "in the way");
  const test::Answer answer = run_cli({"bake", level, "-o", package, "--cache", folder / "cache"});
  CHECK(answer.status == Status::done);
  CHECK_THAT(answer.messages, Contains("warning") && Contains("cannot write to the cache"));
  CHECK(run_cli({"bake", level, "-o", package, "--cache", level}).status == Status::bad_input);
  CHECK(run_cli({"bake", level, "-o", package, "--cache-limit", "much"}).status == Status::bad_input);
}

TEST_CASE("several levels go to a folder, past a bad one, and are summed up") {
  const test::ScratchFolder folder;
  const std::string one = folder.write("one.level.json", street()), bad = folder.write("bad.level.json", "{"),
                    mesh = folder.write("mesh.obj", triangle), out = folder / "out";
  const test::Answer answer = run_cli({"bake", one, bad, mesh, "-o", out, "--depfile", folder / "all.d"});
  CHECK(answer.status == Status::bad_input);
  CHECK_THAT(answer.out, Contains("FAILED  " + bad) && Contains("2 of 3 levels written"));
  CHECK_THAT(folder.read("all.d"), Contains("one.bricks:") && Contains("mesh.bricks:") && !Contains("bad"));
  CHECK(run_cli({"verify", folder / "out/mesh.bricks"}).status == Status::done);

  CHECK(figure(run_cli({"bake", one, "-o", out + "/", "--json"}), "written") == 1);
  CHECK_THAT(run_cli({"bake", one, folder.write("b/One.obj", triangle), "-o", out}).messages, Contains("both become"));
  CHECK_THAT(run_cli({"bake", one, mesh, "-o", out + ".bricks"}).messages, Contains("is a folder"));
}

TEST_CASE("a depfile lists every file that was read, in Make's spelling, and replaces none of them") {
  const test::ScratchFolder folder;
  const test::EditedLevel level(folder, false);
  const auto bake = [&](const fs::path& input, const std::string& depfile) {
    return run_cli({"bake", input, "-o", folder / "a.bricks", "--depfile", folder / depfile}).status;
  };
  CHECK(bake(level.path(), "a.d") == Status::done);
  for (const char* name :
       {"a.level.json", "part.level.json", "shared/materials.json", "a.obj", "a.mtl", "a.ppm", "a.vox"})
    CHECK_THAT(folder.read("a.d"), Contains("  " + (folder / name).string()));
  for (const char* name : {"a.mtl", "a.bricks"}) CHECK(bake(level.path(), name) == Status::bad_input);
  CHECK_THAT(folder.read("a.mtl"), Contains("newmtl"));

  CHECK(bake(folder.write("a #1 $x.obj", triangle), "a.d") == Status::done);
  CHECK_THAT(folder.read("a.d"), Contains(R"(/a\ \#1\ $$x.obj)"));
  CHECK(bake(folder.write("two\nlines.obj", triangle), "a.d") == Status::bad_input);
}

TEST_CASE("a depfile escapes what Make can read, and warns of what Make or Ninja cannot") {
  const test::ScratchFolder folder;
  const auto warnings = [&](const std::string& name) {
    return run_cli({"bake", folder.write(name, triangle), "-o", folder / "a.bricks", "--depfile", folder / "a.d"})
        .messages;
  };
  CHECK_THAT(warnings("a;b|c%.obj"), Contains("with ; in a name of the depfile, Ninja") && !Contains("Make"));
  CHECK_THAT(folder.read("a.d"), Contains(R"(/a\\\;b\|c%.obj)") && Contains(R"(/a\\\;b|c\%.obj:)"));
  for (const char letter : std::string_view("'&*\"?^<>`"))
    CHECK_THAT(warnings(std::string("a") + letter + ".obj"), Contains("Ninja"));
  CHECK_THAT(warnings("a=b.obj"), Contains("Make may miss") && !Contains("Ninja"));
  CHECK_THAT(folder.read("a.d"), !Contains("a=b.obj:"));
  CHECK_THAT(warnings("a (1) #$%.obj"), !Contains("depfile"));
}

TEST_CASE("merge needs only the shards, and refuses any that is missing, doubled, foreign or damaged") {
  const test::ScratchFolder folder;
  const auto shard = [&](const std::string& name, const std::string& place, const std::string& text = street()) {
    const fs::path level = folder.write(name + "/a.level.json", text), out = folder / (name + ".shard");
    run_cli({"bake", level, "-o", out, "--shard", place});
    fs::remove(level);
    return out.string();
  };
  const std::string one = shard("one", "1/2"), two = shard("two", "2/2"), out = folder / "a.bricks";
  const auto refusal = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"merge", "-o", out});
    const test::Answer answer = run_cli(words);
    CHECK((answer.status == Status::bad_input && !fs::exists(out)));
    return answer.messages;
  };
  CHECK_THAT(refusal({two}), Contains("shard 1/2 is missing"));
  CHECK_THAT(refusal({one, two, one}), Contains("given twice"));
  CHECK_THAT(refusal({one, shard("thirds", "2/3")}), Contains("is one of 3"));
  CHECK_THAT(refusal({one, shard("moved", "2/2", street(21))}), Contains("moved.shard: this shard does not match"));
  std::string bytes = folder.read("two.shard");
  bytes[30] ^= 1;
  CHECK_THAT(refusal({one, folder.write("bad.shard", bytes)}), Contains("bad.shard: the file is damaged"));
  CHECK_THAT(run_cli({"info", one}).messages, Contains("is a shard, not a package"));
  CHECK(run_cli({"merge", one, two, "-o", two}).status == Status::bad_input);
  CHECK(figure(run_cli({"merge", one, two, "-o", out, "--json"}), "chunks") == 6);
  for (const char* place : {"0/2", "3/2", "2", "1/1001"}) CHECK_FALSE(fs::exists(shard("none", place)));
}
