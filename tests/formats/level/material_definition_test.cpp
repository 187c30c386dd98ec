#include "formats/level/material_definition.hpp"

#include <catch2/catch.hpp>

using namespace brickyard;

namespace {

std::vector<ResolvedMaterial> resolve(const std::vector<MaterialDefinition>& definitions) {
  return resolve_materials(definitions).value();
}

Material built_in(std::string_view name) {
  const MaterialTable table(built_in_materials());
  return table[table.find(name).value()];
}

}  // namespace

TEST_CASE("a material inherits through its bases, in any order") {
  const auto resolved = resolve({{.name = "rusty", .base = "girder", .color = Color::hex(0x804020), .anchor = false},
                                 {.name = "girder", .base = "steel", .strength = 7, .roughness = 0.5}});
  Material wanted = built_in("steel");
  wanted.name = "rusty";
  wanted.color = Color::hex(0x804020);
  wanted.anchor = false;
  wanted.strength = 7;
  wanted.optics.roughness = 0.5F;
  CHECK(resolved[0].material == wanted);
  CHECK(resolved[1].material.anchor);
}

TEST_CASE("without a base, a material starts from the built-in one of its name, or from the defaults") {
  const auto resolved = resolve({{.name = "oak", .base = "wood"},
                                 {.name = "wood", .density = 1},
                                 {.name = "glass", .base = "glass"},
                                 {.name = "new"}});
  CHECK(resolved[0].material.density == 1);
  CHECK(resolved[0].material.color == built_in("wood").color);
  CHECK(resolved[2].material == built_in("glass"));
  CHECK(resolved[3].material == Material{.name = "new"});
}

TEST_CASE("one sound or texture serves wherever no other is given") {
  const ResolvedMaterial turf = resolve({{.name = "turf",
                                          .sound = "dirt",
                                          .sounds = {.step = "grass"},
                                          .texture = FileReference{"soil.png"},
                                          .textures = {.top = FileReference{"grass.png"}}}})[0];
  CHECK(turf.material.sounds == Sounds{"grass", "dirt", "dirt"});
  CHECK(turf.textures ==
        TextureFiles{FileReference{"grass.png"}, FileReference{"soil.png"}, FileReference{"soil.png"}});
}
