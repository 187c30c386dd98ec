#include "tests/cli/edited_level.hpp"

#include <numeric>

#include <catch2/catch.hpp>

#include "formats/level/keys.hpp"

namespace brickyard::test {
namespace {

using namespace std::string_view_literals;

// "<a|b>" is first a, and at some time b. The level lies around the origin, where eight regions meet.
const std::vector<std::string_view> objects = {
    R"({"type": "box", "id": "slab", "position": [-4, -0.2, -4], "size": [<8|15>, 0.4, 8], "material": "<paint|wood>"})",
    R"({"type": "box", "name": "<ledge|shelf>", "position": [<9|-9|120>, 2, 1], "size": [1, 1, <1|1.2>],
        "waive": [<|"floating">]})",
    R"({"type": "box", "position": [-1, 0, -1], "size": [2, 2, 1], "mode": "<add|carve|paint>", "material": "steel"})",
    R"({"type": "cylinder", "position": [2, 0, 2], "radius": <0.5|0.7>, "height": <2|7>, "rotation": [<0|20>, 0, 0]})",
    R"({"type": "sphere", "id": "ball", "position": [-2, <1|4>, 2], "radius": <1|1.3>, "mode": "<add|carve>"})",
    R"({"type": "ramp", "position": [1, 0, -3], "size": [2, <1|2>, 1], "mirror": <false|true>})",
    R"({"type": "stairs", "position": [-3, 0, -3], "size": [2, 1, 1], "steps": <3|5>})",
    R"({"type": "room", "position": [4, 0, 1], "size": [3, 2, 3], "walls": [{"thickness": <0.2|0.4>}]<|, "ceiling": []>})",
    R"({"type": "duct", "path": [[0, 1, 3], [<5|6>, 1, 3]], "size": 0.8, "thickness": 0.2, "round": <false|true>})",
    R"({"type": "asset", "source": "<a|b>.obj", "position": [<0|0.03>, 0.2, 1], "scale": <1|1.5>,
        "fill": "<auto|shell|solid>", "colors": <8|2>, "material": "<wood|paint>", "materials": {"top": "<glass|tile>"}})",
    R"({"type": "asset", "source": "a.obj", "position": [<-5|-5.5>, 0, 0], "mode": "<add|paint|carve>"})",
    R"({"type": "asset", "source": "b.obj", "position": [6, 0, -3], "units": "<auto|ft>", "up": "<auto|z>",
        "materials": {"s*": "<paint|skip|wood>"}, "loose": <false|true|false>})",
    R"({"type": "asset", "source": "a.vox", "position": [<2|2.5>, 1, 0], "scale": <1|3>, "material": "<paint|wood>"})",
    R"({"type": "group", "material": "<brick|paint>", "objects": [{"type": "box", "size": [1, <3|8>, 0.3]}]})",
    R"({"type": "prefab", "source": "part.level.json", "position": [-3, 0, <0|0.5>]})",
    R"({"type": "veneer", "position": [-4, 0, -4], "size": [<5|6>, 1, 5], "faces": ["<+y|-x>"], "material": "<paint|tile>"})",
    R"({"type": "veneer", "mode": "carve", "position": [-4, 0, -4], "size": [<1|2>, 1, 1]})",
    R"({"type": "anchor", "position": [-4, 0, -4], "size": [8, <1|5>, 8], "mode": "<add|carve>"})",
    R"({"type": "stroke", "effect": "veneer", "radius": <0.4|0.1>, "path": [[3, <0.2|9>, -1]], "normal": [0, <1|-1>, 0]})",
    R"({"type": "stroke", "effect": "<voxels|anchor>", "radius": 0.3, "path": [[3, 0, 0], [<3|2>, 2, 0]]})",
    R"({"type": "patch", "position": [-4, -0.2, <4|5>], "rectangles": [[0, 0, <2|5>, 1]], "depth": <0.1|0.5>})",
    R"({"type": "terrain", "seed": <1|2>, "position": [-8, 0, <4|4.5>], "size": [<4|5>, 2, 4], "octaves": <3|2>,
        "roughness": <0.5|0.9>, "wavelength": <4|3><|, "height_map": "a.ppm">, "base": <0.8|1>, "mode": "<add|paint|add>",
        "layers": [{"thickness": <0.1|0.3>, "material": "<grass|paint>"}], "shore": {"height": <0.1|0.3>, "material": "<sand|tile>"},
        "water": {"level": <1.1|1.5>, "bank": <1|0>, "material": "<water|paint>", "bed": "<gravel|brick>"},
        "cliffs": {"slope": <1|0.4>, "material": "<stone|brick>"}, "snow": {"level": <1.6|1.2>, "material": "<snow|tile>"},
        "caves": {"width": <0.4|0.6>, "spacing": <2|3>, "openings": <0|1>},
        "plants": [{"material": "<weed|flower>", "ground": "<grass|sand>", "cover": <0.2|0.6>, "height": <0.2|0.4>}],
        "prefabs": [<|{"source": "part.level.json", "ground": "snow", "spacing": 2}>]})",
    R"({"type": "style", "style": "<crypt|own|mine>", "position": [4.2, 0.2, <1.2|1>], "size": [2.6, <1.6|1>, 2.6],
        "seed": <0|1>, "mode": "<add|carve|add>"})",
    R"({"type": "style", "style": "own", "on": "<slab|ball>"})",
    R"({"type": "dungeon", "position": [20, 0, 0], "size": [<18|19>, 6, 18], "seed": <1|2>, "floors": 1, "cell": 8,
        "density": <0|1|0>, "loops": <0|1>, "secrets": <0|1>, "lights": <true|false>,
        "room_styles": [<|"crypt"|>], "corridor_styles": [<|"mine"|>]})",
    R"({"type": "light", "position": [0, <3|4>, 0], "fitting": "<nearest|host|none>"})",
    R"({"type": "marker", "name": "<vault|spawn>", "position": [<1|0>, 1, -0.5], "properties": {"score": <1|true>}})"};

constexpr std::string_view mesh = R"(mtllib a.mtl
v 0 0 0
v <1|1.4> 0 0
v 0 0 1
v 0 1.5 0
vt 0 0
vt <1|0.5> 0
vt 0 1
usemtl side
f 1/1 2/2 3/3
f 1/1 4/3 2/2
<|#>f 1/1 3/2 4/3
usemtl top
f 2/1 4/2 3/3
)";

/// Three cells, of which one moves and one changes its colour.
constexpr std::string_view cells =
    "VOX \x96\0\0\0MAIN\0\0\0\0\x34\0\0\0"
    "SIZE\14\0\0\0\0\0\0\0\10\0\0\0\10\0\0\0\10\0\0\0"
    "XYZI\20\0\0\0\0\0\0\0\3\0\0\0\0\0\0\1\1\0\0<\1|\7><\2|\5>\0\0\1"sv;

const std::map<std::string, std::string_view> files = {
    {"a.level.json",
     R"({"format": 1, "voxel_size": <0.1|0.125>, "ground": <0|0.5|null>, "budgets": {<|"voxels": 9000000>},
        "styles": {"own": {<|"base": "ice",> "rules": [{"surfaces": ["<floor|wall>"], "material": "<paint|tile>",
        "<add|carve>": <0.1|0.2>, "veneer": <false|true>, "fields": [{"noise": {"size": <1|2>}, "range": [0, <0.5|1>]}]}]}},
        "include": ["shared/materials.json"], "checks": {"floating": "<keep|remove|anchor>"},
        "materials": {<|"a new one": {},> "paint": {"color": "<#f00|#00f>", "anchor": <false|true>, "strength": <9|50>,
        "form": "<cube|fluid>", "opacity": <1|0.5>, "falls": <false|true><|, "texture": "a.ppm">},
        "concrete": {"styling": "<auto|color|none|full>"}}, "objects": [)"},
    {"part.level.json", R"({"format": 1, "materials": {"own": {"color": "<#123|#321>"}},
        "objects": [{"type": "box", "size": [1, <1|2>, 1], "material": "own"}]})"},
    {"shared/materials.json", R"({"materials": {"wood": {"color": "<#543|#345>", "texture": "../a.ppm"}}})"},
    {"a.obj", mesh},
    {"b.obj", mesh},
    {"a.vox", cells},
    {"a.mtl", "newmtl side\nKd 1 <1|0.5> 1\nmap_Kd <a|lost>.ppm\nnewmtl top\nKd <0|1> 0 1\nd <1|0.5>\nKe <0|1> 0 0\n"},
    {"a.ppm", "P6 2 2 255 <zz!|!zz>!z!z!!AAA"}};

}  // namespace

EditedLevel::EditedLevel(const ScratchFolder& folder, bool of_dungeon) : folder_(folder) {
  for (const std::string_view type : object_type_names) {
    INFO("the level lacks a " << type);
    const std::string start = R"({"type": ")" + std::string(type) + '"';
    CHECK(std::ranges::any_of(objects, [&](std::string_view object) { return object.starts_with(start); }));
  }
  for (const auto& [name, text] : files) files_[name] = parse(text);
  if (of_dungeon) turns_.clear();
  for (const std::string_view object : objects) {
    if (object.starts_with(R"({"type": "dungeon")") == of_dungeon) objects_.push_back(parse(object));
  }
  order_.resize(objects_.size());
  std::iota(order_.begin(), order_.end(), 0);
  write();
}

EditedLevel::Text EditedLevel::parse(std::string_view text) {
  Text choices = {{{""}}};
  for (const char letter : text) {
    if (letter == '<' || letter == '>') choices.push_back({{""}});
    if (letter == '|') choices.back().values.emplace_back();
    if (letter != '<' && letter != '>' && letter != '|') choices.back().values.back() += letter;
  }
  for (Choice& choice : choices) turns_.insert(turns_.end(), choice.values.size() - 1, &choice);
  return choices;
}

std::string EditedLevel::edit(Dice& dice) {
  const auto any_of = [&](const auto& list) { return dice.between(0, static_cast<int>(list.size()) - 1); };
  const auto turn = turns_.begin() + any_of(turns_);
  Choice& choice = **turn;
  turns_.erase(turn);
  ++choice.chosen;
  if (dice.one_in(8)) std::swap(order_[any_of(order_)], order_[any_of(order_)]);
  write();
  return choice.values[choice.chosen - 1] + " became " + choice.values[choice.chosen];
}

void EditedLevel::write() const {
  const auto spelled = [](const Text& text) {
    std::string whole;
    for (const Choice& choice : text) whole += choice.values[choice.chosen];
    return whole;
  };
  std::string list;
  for (const std::size_t object : order_) list += spelled(objects_[object]) + ",\n";
  for (const auto& [name, text] : files_)
    folder_.write(name, spelled(text) + (name == "a.level.json" ? list + "]}" : ""));
}

}  // namespace brickyard::test
