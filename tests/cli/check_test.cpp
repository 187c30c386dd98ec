#include <catch2/catch.hpp>

#include "bake/templates/templates.hpp"
#include "formats/level/checks.hpp"
#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/samples.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;
using Catch::Contains;
using cli::Status;
using test::run_cli;

namespace {

const std::string wall = R"({"type": "box", "name": "wall", "size": [2, 2, 0.2]})";
const std::string lamp = R"({"type": "box", "name": "lamp", "position": [0, 3, 0], "size": [0.1, 0.1, 0.1])";

const std::string block_obj =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nusemtl Body\n"
    "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nusemtl Trim\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// An object of a file, at `x` metres along that axis.
std::string use_at(int x, const std::string& type, const std::string& source, const std::string& keys = "") {
  return R"({"type": ")" + type + R"(", "source": ")" + source + R"(", "position": [)" + std::to_string(x) + ", 0, 0]" +
         keys + '}';
}

class LevelCheck {
 public:
  /// Each object is on a line of its own, from line 2.
  std::string write(const std::vector<std::string>& objects, const std::string& keys = "") const {
    std::string text = R"({"format": 1, )" + keys + R"("objects": [)";
    for (const std::string& object : objects) text += '\n' + object + ',';
    return folder.write("a.level.json", text + "]}");
  }
  test::Answer check(const std::vector<std::string>& objects, const std::string& keys = "") const {
    return run_cli({"check", write(objects, keys)});
  }
  /// The ids at the ends of its lines.
  std::string rules(const std::vector<std::string>& objects, const std::string& keys = "") const {
    const test::Answer answer = check(objects, keys);
    std::string ids = answer.messages;
    for (std::size_t end = 0; (end = answer.out.find("]\n", end + 1)) != std::string::npos;) {
      const std::size_t start = answer.out.rfind('[', end) + 1;
      ids += (ids.empty() ? "" : " ") + answer.out.substr(start, end - start);
    }
    return ids;
  }

  test::ScratchFolder folder;
};

}  // namespace

TEST_CASE_METHOD(LevelCheck, "a finding has its line, object and position, and says what to do") {
  const test::Answer answer =
      check({wall, R"({"type": "box", "name": "ledge", "position": [2, 2, 0], "size": [0.5, 0.1, 0.2]})"});
  CHECK(answer.status == Status::done);
  CHECK_THAT(answer.out, Contains(R"(a.level.json:3:1: "ledge" touches "wall" only along an edge, at (2, 2, 0) m)") &&
                             Contains(R"(80 voxels of "ledge" at (2, 2, 0) m reach no anchor)") &&
                             Contains("2 warnings"));
  CHECK_THAT(run_cli({"check", folder / "a.level.json", "--json"}).out,
             Contains(R"("object": "ledge", "at": [40, 40, 0], "voxels": 80, "line": 3)"));
}

TEST_CASE_METHOD(LevelCheck, "an object has no effect only if it changes nothing") {
  const std::string hole = R"({"type": "box", "mode": "carve", "size": [1, 1, 0.2]})";
  const std::string paper = R"({"type": "veneer", "position": [0.5, 0.5, 0], "size": [1, 1, 0.2], "faces": )";
  CHECK(rules({wall, hole, paper + R"(["+z"]})", R"({"type": "anchor", "size": [2, 2, 2]})"}).empty());
  CHECK(rules({hole, wall}) == "no-effect");
  CHECK(rules({wall, wall}) == "no-effect");
  CHECK(rules({wall, paper + R"(["+y"]})"}) == "no-effect");
  CHECK(rules({wall, R"({"type": "anchor", "position": [0, 0, 1], "size": [1, 1, 1]})"}) == "no-effect");
  CHECK(rules({wall, R"({"type": "sphere", "mode": "paint", "position": [9, 0, 0], "radius": 1})"}) == "no-effect");
  CHECK(rules({R"({"type": "stroke", "radius": 0.05, "path": [[1, 1, 0.1]]})", wall}).empty());

  folder.write("b.level.json", R"({"format": 1, "objects": [)" + hole + ',' + wall + "]}");
  const std::string prefab = R"({"type": "prefab", "name": "shed", "source": "b.level.json"})";
  CHECK(rules({prefab}).empty());
  CHECK_THAT(check({prefab, wall}).out, Contains(R"("shed" at (0, 0, 0) m has no effect)"));
}

TEST_CASE_METHOD(LevelCheck, "a spawn may stand on a floor, and not in a wall") {
  const auto marker = [](const std::string& keys) { return R"({"type": "marker", )" + keys + '}'; };
  CHECK_THAT(check({wall, marker(R"("name": "Player Start", "position": [1, 0, 0.1])")}).out,
             Contains(R"(the spawn "Player Start" at (1, 0, 0.1) m is inside "wall")"));
  CHECK(rules({wall, marker(R"("position": [1, 1, 0.1], "properties": {"spawn": "red"})")}) == "buried-spawn");
  CHECK(rules({wall, marker(R"("name": "spawn", "position": [1, 2, 0.1])")}).empty());
  CHECK(rules({wall, marker(R"("name": "spawn", "position": [1, 1.97, 0.1])")}).empty());
  CHECK(rules({wall, marker(R"("name": "breach here", "position": [1, 1, 0.1])")}).empty());
  CHECK(rules({wall, marker(R"("name": "spawner", "position": [1, 1, 0.1], "properties": {"spawn": false})")}).empty());
}

TEST_CASE_METHOD(LevelCheck, "a file's material is unmapped only if others are mapped and the object names none") {
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl Body\nf 1 2 3\nusemtl Trim\nf 1 3 4\n");
  const std::string asset = R"({"type": "asset", "name": "door", "source": "a.obj", "fill": "shell")";
  CHECK_THAT(check({asset + R"(, "materials": {"Body": "wood"}})"}).out,
             Contains(R"(:2:1: the "materials" of "door" leave out the file's "Trim", which will be concrete)"));
  CHECK(rules({asset + R"(, "materials": {"Body": "wood"}, "waive": ["unmapped-material"]})"}).empty());
  CHECK(rules({asset + R"(, "materials": {"Body": "wood"}, "material": "tile"})"}).empty());
  CHECK(rules({asset + R"(, "materials": {"Body": "wood", "Trim": "tile"}})"}).empty());
  CHECK(rules({asset + '}'}).empty());
}

TEST_CASE_METHOD(LevelCheck,
                 "a fault of a file is that of the object that uses it, whatever others are called or waive") {
  const auto [rule, source, keys] = GENERATE(table<std::string, std::string, std::string>(
      {{"missing-texture", "lost.obj", ""},
       {"implausible-scale", "tiny.obj", R"(, "fill": "shell")"},
       {"unmatched-name", "a.obj", R"(, "material": "wood", "materials": {"Bdoy": "tile"})"},
       {"unmapped-material", "a.obj", R"(, "materials": {"Body": "tile"})"},
       {"open-mesh", "open.obj", ""}}));
  const std::string loose = GENERATE("", R"(, "loose": true)");
  CAPTURE(rule, loose);
  folder.write("a.obj", block_obj);
  folder.write("lost.obj", "mtllib lost.mtl\n" + block_obj);
  folder.write("tiny.obj", "v 0 0 0\nv 0.04 0 0\nv 0 0.04 0\nf 1 2 3\n");
  folder.write("open.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("good.level.json", R"({"format": 1, "objects": [)" + use_at(0, "asset", "a.obj") + "]}");
  folder.write("bad.level.json", R"({"format": 1, "objects": [)" + use_at(0, "asset", source, keys + loose) + "]}");
  const std::string waive = R"(, "waive": [")" + rule + R"("])";
  const auto prefab = [](int x, const std::string& name, const std::string& more = "") {
    return use_at(x, "prefab", name + ".level.json", more);
  };
  const std::string id = '[' + rule + ']';

  for (const char* waived : {"good", "bad"}) {
    CHECK_THAT(check({prefab(0, waived, waive), prefab(2, "bad"), prefab(4, "bad"), prefab(6, "good")}).out,
               Contains("a.level.json:3:1: ") && Contains(id) && Contains("1 warning"));
  }
  CHECK_THAT(check({prefab(0, "good"), prefab(2, "bad", waive)}).out, Contains("no findings, 1 waived"));
}

TEST_CASE_METHOD(LevelCheck, "a loose asset has an effect while any of it is left, and buries a spawn") {
  folder.write("a.obj", block_obj);
  const std::string crate = use_at(3, "asset", "a.obj", R"(, "name": "crate", "loose": true)");
  const std::string hole = R"({"type": "box", "mode": "carve", "position": [3, 0, 0], "size": [1, 1, 1]})";
  CHECK(rules({wall, crate}).empty());
  CHECK_THAT(check({wall, crate, hole}).out,
             Contains(R"(:3:1: "crate" at (3, 0, 0) m has no effect)") && Contains("1 warning"));
  CHECK_THAT(check({wall, crate, R"({"type": "marker", "name": "spawn", "position": [3.5, 0, 0.5]})"}).out,
             Contains(R"(is inside "crate")"));
  CHECK(rules({wall, crate, R"({"type": "marker", "name": "spawn", "position": [3.5, 1, 0.5]})"}).empty());

  folder.write("b.level.json", R"({"format": 1, "objects": [)" + wall + ',' + crate + "]}");
  const std::string shed = use_at(0, "prefab", "b.level.json");
  CHECK(rules({shed, wall}).empty());
  CHECK(rules({shed, hole}).empty());
  CHECK(rules({shed, wall, hole}) == "no-effect");
}

TEST_CASE_METHOD(LevelCheck, "a piece that is removed buries no spawn") {
  const std::string remove = R"("checks": {"floating": "remove"},)";
  const std::string cloud = R"({"type": "box", "position": [0, 1, 1], "size": [1, 0.5, 1]})";
  const std::string spawn = R"({"type": "marker", "name": "spawn", "position": )";
  CHECK(rules({wall, cloud, spawn + "[0.5, 1.2, 1.5]}"}, remove).empty());
  CHECK(rules({wall, cloud, spawn + "[0.5, 1.2, 1.5]}"}) == "buried-spawn floating");
  CHECK(rules({wall, cloud, spawn + "[0.5, 1.2, 0.1]}"}, remove) == "buried-spawn");
}

TEST_CASE_METHOD(LevelCheck,
                 "a material's lost texture is at the line that names it, includes it or places its prefab") {
  const std::string materials = R"("materials": {"paper": {"texture": "lost.png"}})";
  const auto sarif = [&](const std::string& level) {
    run_cli({"check", level, "--sarif", folder / "a.sarif"});
    return folder.read("a.sarif");
  };
  CHECK_THAT(sarif(write({wall}, "\n\n" + materials + ',')), Contains(R"("startLine": 3,)"));
  folder.write("shared.json", '{' + materials + '}');
  CHECK_THAT(sarif(write({wall}, "\n\"include\": \"shared.json\",")), Contains(R"("startLine": 2,)"));
  folder.write("b.level.json", R"({"format": 1, )" + materials + R"(, "objects": [)" + wall + "]}");
  const std::string waived = use_at(0, "prefab", "b.level.json", R"(, "waive": ["missing-texture"])");
  CHECK(rules({waived}).empty());
  CHECK_THAT(sarif(write({waived, use_at(3, "prefab", "b.level.json")})), Contains(R"("startLine": 3,)"));
}

TEST_CASE_METHOD(LevelCheck, "a report is never another output of its command") {
  const std::string level = write({wall}), one = folder / "out", same = std::filesystem::relative(folder / "out");
  for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
           {"check", level, "--junit", one, "--sarif", same},
           {"bake", level, "-o", one, "--report", same},
           {"bake", level, "-o", folder / "a.bricks", "--depfile", one, "--report", same},
           {"merge", folder / "a.shard", "-o", one, "--report", same},
           {"play", folder / "a.bricks", level, "--save", one, "--junit", same}}) {
    CHECK_THAT(run_cli(words).messages, Contains("two outputs would be this one file"));
    CHECK(!std::filesystem::exists(one));
  }
}

TEST_CASE_METHOD(LevelCheck, "a ground that misses the level is told where to go") {
  CHECK_THAT(check({wall}, R"("ground": -3,)").out, Contains("100% of the level") && Contains("starts at 0 m"));
  CHECK(rules({wall}, R"("ground": 5,)") == "ground-misses");
  CHECK(rules({wall}, R"("ground": null,)") == "ground-misses floating");
  CHECK(rules({wall}, R"("ground": null, "checks": {"floating": "anchor"},)").empty());
  CHECK(rules({wall}, R"("ground": -3, "checks": {"floating": "remove"},)") == "empty ground-misses");
}

TEST_CASE_METHOD(LevelCheck, "a level, a group or an object waives a rule, and a level or --strict raises it") {
  CHECK(rules({wall, lamp + '}'}) == "floating");
  CHECK_THAT(check({wall, lamp + R"(, "waive": ["floating"]})"}).out, Contains("no findings, 1 waived"));
  CHECK(rules({wall, lamp + R"(, "waive": ["open-mesh"]})"}) == "floating");
  CHECK(rules({wall, R"({"type": "group", "waive": ["Floating"], "objects": [)" + lamp + "}]}"}).empty());
  CHECK(rules({wall, lamp + '}'}, R"("checks": {"waive": ["floating"]},)").empty());
  CHECK(check({wall, lamp + R"(, "waive": ["floating"]})"}, R"("checks": {"raise": ["floating"]},)").status ==
        Status::done);
  CHECK(check({wall, lamp + '}'}, R"("checks": {"raise": ["floating"]},)").status == Status::check_failed);
  CHECK_THAT(rules({wall}, R"("checks": {"waive": ["floatng"]},)"), Contains(R"(did you mean "floating")"));
  CHECK_THAT(rules({wall}, R"("checks": {"waive": ["empty"], "raise": ["empty"]},)"),
             Contains("both waives and raises"));

  const std::string level = write({wall, lamp + '}'});
  CHECK(run_cli({"check", level, "--strict"}).status == Status::check_failed);
  CHECK(run_cli({"bake", level, "--strict", "-o", folder / "a.bricks"}).status == Status::check_failed);
  CHECK(!std::filesystem::exists(folder / "a.bricks"));
}

TEST_CASE_METHOD(LevelCheck, "cached and merged bakes treat floating pieces and find faults as a cold one does") {
  const std::string policy = GENERATE("remove", "anchor");
  const std::vector<std::string> objects = {wall, wall,
                                            R"({"type": "box", "position": [2, 2, 0], "size": [9, 0.1, 0.1]})"};
  const std::string cache = folder / "cache", out = folder / "a.bricks";
  run_cli({"bake", write(objects), "-o", out, "--cache", cache});
  const std::string kept = folder.read("a.bricks");
  // A light moves every line, and changes no chunk.
  std::vector<std::string> more = {R"({"type": "light"})"};
  more.insert(more.end(), objects.begin(), objects.end());
  const std::string level = write(more, R"("checks": {"floating": ")" + policy + R"("},)");
  const test::Answer cold = run_cli({"bake", level, "-o", out});
  const std::string bytes = folder.read("a.bricks");
  CHECK_THAT(cold.out, Contains("1 piece (720 voxels) " + policy));
  CHECK_THAT(cold.messages, Contains(":3:1:") && Contains("[no-effect]"));

  const test::Answer cached = run_cli({"bake", level, "-o", out, "--cache", cache});
  CHECK_THAT(cached.out, Contains("0 baked"));
  CHECK((cached.messages == cold.messages && folder.read("a.bricks") == bytes && bytes != kept));
  for (const std::string shard : {"1", "2"}) run_cli({"bake", level, "--shard", shard + "/2", "-o", folder / shard});
  CHECK(run_cli({"merge", folder / "1", folder / "2", "-o", folder / "b.bricks"}).messages == cold.messages);
  CHECK((folder.read("b.bricks") == bytes));
}

TEST_CASE_METHOD(LevelCheck, "each budget holds at its figure and fails below it") {
  CHECK_THAT(check({wall}, R"("budgets": {"voxels": 6400, "chunk_quads": 16},)").out,
             Contains("no findings") && Contains("chunk_quads: 16 of 16"));
  const test::Answer over =
      check({wall}, R"("budgets": {"package_bytes": 9, "voxels": 6399, "resident_bytes": 9, "chunk_quads": 15},)");
  CHECK(over.status == Status::check_failed);
  CHECK_THAT(over.out, Contains("4 errors") && Contains("within 100 m of (1.6, 1.6, 1.6) m"));
}

TEST_CASE_METHOD(LevelCheck, "names stay text in JUnit, SARIF and the report") {
  const std::string level =
      write({wall, R"({"type": "box", "name": "<b>&\"{0}\u0001", "position": [0, 3, 0], "size": [1, 1, 0.1]})"},
            R"("checks": {"raise": ["floating"], "waive": ["empty"]},)");
  const std::string broken = folder.write("b <i>\xff.level.json", "{\n  \"format\": 1, \"objects\": 3}");
  const test::Answer answer =
      run_cli({"check", broken, level, "--junit", folder / "a.xml", "--sarif", folder / "a.sarif"});
  CHECK(answer.status == Status::bad_input);
  CHECK_THAT(folder.read("a.xml"),
             Contains("tests=\"" + std::to_string(rule_ids.size() + 2) + R"(" failures="1" errors="1")") &&
                 Contains("&lt;b&gt;&amp;") && Contains("b &lt;i&gt;\xef\xbf\xbd") && Contains("<skipped/>"));
  CHECK_THAT(folder.read("a.sarif"),
             Contains(R"("ruleId": "floating", "level": "error")") && Contains("{{0}}") &&
                 Contains(R"(b%20%3Ci%3E%FF.level.json"}, "region": {"startLine": 2, "startColumn": 27})"));

  run_cli({"bake", broken, level, "-o", folder / "out/", "--report", folder / "a.html"});
  const std::string page = folder.read("a.html");
  CHECK_THAT(page, Contains("&lt;b&gt;&amp;&quot;{0}\xef\xbf\xbd") && Contains("cannot be baked") &&
                       Contains("Quads of a chunk"));
  CHECK_THAT(page, !Contains("<b>") && !Contains("<i>") && !Contains("://") && !Contains("\x01"));
  CHECK_THAT(page, Contains("data:image/jpeg;base64,/9j/") || Contains("built without its preview"));

  CHECK(run_cli({"check", "--junit", level, broken}).status == Status::bad_input);
  CHECK_THAT(folder.read("a.level.json"), Contains("wall"));
}

TEST_CASE("every sample and every template checks clean") {
  std::vector<std::string> words = {"check", "--strict"};
  for (const auto& file : std::filesystem::recursive_directory_iterator(test::samples_folder())) {
    // A template's own level is checked below.
    const std::string path = file.path().string();
    const auto is_it = [&](const LevelTemplate& it) { return path.ends_with(it.level); };
    if (path.ends_with(".level.json") && std::ranges::none_of(level_templates(), is_it)) words.push_back(path);
  }
  const test::ScratchFolder folder;
  for (const LevelTemplate& it : level_templates()) {
    const std::string name(it.name);
    REQUIRE(run_cli({"new", folder / name / "my level", "--template", name}).status == Status::done);
    const std::string level = folder / name / "my level.level.json";
    // Each of the town's lots is checked above, and all 64 would take long at 5 cm.
    if (name == "town") CHECK(run_cli({"check", "--strict", "--voxel-size", "0.25", level}).status == Status::done);
    if (name != "town") words.push_back(level);
  }
  const test::Answer answer = run_cli(words);
  INFO(answer.out << answer.messages);
  CHECK(answer.status == Status::done);
}

TEST_CASE("new replaces nothing unless it is told to") {
  const test::ScratchFolder folder;
  folder.write("bookcase.obj", "mine");
  CHECK_THAT(run_cli({"new", folder / "a.level.json", "--template", "house"}).messages,
             Contains("bookcase.obj: this file exists"));
  CHECK((folder.read("bookcase.obj") == "mine" && !std::filesystem::exists(folder / "a.level.json")));
  CHECK(run_cli({"new", folder / "a", "--template", "House", "--force"}).status == Status::done);
  CHECK(run_cli({"new", folder / "b", "--template", "cottage"}).status == Status::done);
  CHECK(run_cli({"new", folder / "b"}).status == Status::bad_input);
  CHECK(run_cli({"new", folder / "c/window", "--template", "house"}).status == Status::bad_input);
  CHECK_THAT(run_cli({"new", folder / "bank/"}).out, Contains("bank/bank.level.json"));
}
