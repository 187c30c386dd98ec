#include <catch2/catch.hpp>

#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

const std::string mapped_obj =
    "mtllib look.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl old paint\nf 1/1 2/2 3/3\n";

struct PaintedFolder : AssetFolder {
  PaintedFolder() { write("maps/old wall.png", png_of({0xff0000ff, 0x00ff00ff})); }

  [[nodiscard]] ImportedMesh with(const std::string& properties) const {
    write("look.mtl", "newmtl old paint\n" + properties + "\n");
    return load("a.obj", mapped_obj);
  }
};

TEST_CASE_METHOD(PaintedFolder, "a material library is found however it is named") {
  write("look.mtl", "\xef\xbb\xbfnewmtl Old Paint \r\n\tKd 0.5 0 1\r\n");
  write("my other.mtl", "newmtl old paint\nKd 0.5 0 1\n");
  write("empty.mtl", "");
  write("namesake.mtl", "newmtl old paint\nKd 0.5 0 1\n");
  const auto [name, line] = GENERATE(table<std::string, std::string>({{"a.obj", "mtllib LOOK.MTL"},
                                                                      {"a.obj", "mtllib look.mtl "},
                                                                      {"a.obj", "mtllib empty.mtl look.mtl"},
                                                                      {"a.obj", "mtllib my other.mtl"},
                                                                      {"a.obj", "mtllib \"my other.mtl\""},
                                                                      {"a.obj", "mtllib .\\look.mtl"},
                                                                      {"namesake.obj", "mtllib renamed.mtl"},
                                                                      {"namesake.obj", ""}}));
  INFO(line);
  const ImportedMesh imported = load(name, replaced(mapped_obj, "mtllib look.mtl", line));
  CHECK(imported.missing_textures.empty());
  CHECK(surface_of(imported.mesh).colored);
  CHECK(near(surface_of(imported.mesh).tint, {mid_grey, 0, 1, 1}));
}

TEST_CASE_METHOD(PaintedFolder, "a texture is found however its path is written") {
  write("Textures/béton.png", png_of({0xff0000ff, 0x00ff00ff}));
  const std::string written =
      GENERATE("maps/old wall.png", "maps\\\\old wall.png", "MAPS/Old Wall.PNG", "maps/old%20wall.png",
               "D:\\art\\maps\\old wall.png", "file:///home/ann/maps/old%20wall.png", "\"maps/old wall.png\"",
               "-bm 0.5 -mm 0 1 maps/old wall.png", "b\xe9ton.png");
  INFO(written);
  const ImportedMesh imported = with("map_Kd " + written);
  CHECK(imported.missing_textures.empty());
  REQUIRE(surface_of(imported.mesh).texture);
  CHECK(surface_of(imported.mesh).texture->width == 2);
  CHECK(imported.mesh.uvs == std::vector<glm::vec2>{{0, 1}, {1, 1}, {0, 0}});
}

TEST_CASE_METHOD(PaintedFolder, "what is lost is reported, and the mesh still loads") {
  const ImportedMesh no_library = load("a.obj", mapped_obj);
  REQUIRE(no_library.missing_textures.size() == 1);
  CHECK_THAT(no_library.missing_textures[0], Catch::Contains("material library \"look.mtl\""));

  write("cut.png", png_of({0xff0000ff}).substr(0, 40));
  write("pointer.png", "version https://git-lfs.github.com/spec/v1\n");
  for (const std::string name : {"lost.png", "cut.png", "pointer.png"}) {
    const ImportedMesh imported = with("Kd 0 0 0\nmap_Kd " + name);
    REQUIRE(imported.missing_textures.size() == 1);
    CHECK_THAT(imported.missing_textures[0], Catch::Contains(name) && Catch::Contains(path().string()));
    CHECK_FALSE(surface_of(imported.mesh).colored);
  }
  CHECK(surface_of(with("Kd 1 0 0\nmap_Kd lost.png").mesh).tint == glm::vec4(1, 0, 0, 1));
}

TEST_CASE_METHOD(PaintedFolder, "only the textures that show are read, each once") {
  write("look.mtl",
        "newmtl old paint\nmap_Kd maps/old wall.png\nmap_Bump lost.png\n"
        "newmtl twin\nmap_Kd MAPS/old wall.png\nnewmtl unused\nmap_Kd lost.png\n");
  const ImportedMesh imported = load("a.obj", mapped_obj + "usemtl twin\nf 3/1 2/2 1/3\n");
  CHECK(imported.missing_textures.empty());
  CHECK(imported.files_read == std::vector{*this / "a.obj", *this / "look.mtl", *this / "maps/old wall.png"});
  CHECK(surface_of(imported.mesh, 0).texture == surface_of(imported.mesh, 1).texture);
  CHECK(imported.mesh.uvs[imported.mesh.triangles[1].corners[0]] == glm::vec2(0, 1));
}

TEST_CASE_METHOD(PaintedFolder, "only a hue tints a texture") {
  for (const std::string filler : {"", "Kd 0 0 0\n", "Kd 0.64 0.64 0.64\n"}) {
    CHECK(surface_of(with(filler + "map_Kd maps/old wall.png").mesh).tint == glm::vec4(1));
  }
  CHECK(near(surface_of(with("Kd 1 0.5 0\nmap_Kd maps/old wall.png").mesh).tint, {1, mid_grey, 0, 1}));
  CHECK(surface_of(with("Kd 0 0 0").mesh).tint == glm::vec4(0, 0, 0, 1));
}

TEST_CASE_METHOD(PaintedFolder, "a map's scale, offset and clamp apply") {
  const Mesh moved = with("map_Kd -s 2 4 1 -o 0.25 0.5 -clamp on maps/old wall.png").mesh;
  CHECK(moved.uvs == std::vector<glm::vec2>{{0.25, 0.5}, {2.25, 0.5}, {0.25, -3.5}});
  CHECK(surface_of(moved).wrap == std::array{Wrap::clamp, Wrap::clamp});
}

TEST_CASE_METHOD(PaintedFolder, "clear texels are cut out, but glass is not") {
  write("leaf.png", png_of({0x00ff00ff, 0x00000000}));
  write("glass.png", png_of({0x00ff0030, 0x00ff00ff}));
  write("no_alpha.png", png_of({0x00ff0000, 0xff000000}));
  write("mask.png", png_of({0xffffffff, 0x000000ff, 0x000000ff, 0xffffffff}));
  CHECK(surface_of(with("map_Kd leaf.png").mesh).cutoff == 0.05F);
  CHECK(surface_of(with("map_Kd leaf.png\nmap_d leaf.png").mesh).cutoff == 0.5F);
  CHECK_FALSE(surface_of(with("d 0.1\nmap_Kd glass.png").mesh).cutoff);
  CHECK_FALSE(surface_of(with("map_Kd no_alpha.png").mesh).cutoff);

  const Surface masked = surface_of(with("map_Kd maps/old wall.png\nmap_d mask.png").mesh);
  CHECK(masked.cutoff == 0.5F);
  CHECK(masked.texture->pixels ==
        std::vector<std::uint8_t>{255, 0, 0, 255, 255, 0, 0, 0, 0, 255, 0, 0, 0, 255, 0, 255});
}

TEST_CASE_METHOD(PaintedFolder, "a material library makes glass and lamps") {
  for (const char* lines : {"d 0.4", "Tr 0.6", "d -halo 0.4", "Tr 0\nd 0.4", "d 0.4\nTr 0"})
    CHECK(surface_of(with(lines).mesh).optics == SurfaceOptics{.is_glass = true});
  for (const char* lines : {"d 1", "d 0", "Tr 1", "Ke 0 0 0", "Ke 0.1 0.1 0.1", "Ke 1 1 1\nmap_Ke lost.png"})
    CHECK(surface_of(with(lines).mesh).optics == SurfaceOptics{});
  const Surface lamp = surface_of(with("Kd 0 0 0\nKe 8 4 0").mesh);
  CHECK(lamp.optics.emission == 8);
  CHECK(lamp.tint == glm::vec4(1, 0.5, 0, 1));
  const Mesh screen = with("Ke 0 0 0\nmap_Ke -s 2 1 maps/old wall.png").mesh;
  CHECK(surface_of(screen).patch_optics == SurfaceOptics{.emission = 1});
  CHECK(screen.glow_uvs.at(1) == glm::vec2(2, 1));
}

TEST_CASE_METHOD(PaintedFolder, "an opacity map keeps its own scale and offset") {
  write("mask.png", png_of({0xffffffff, 0x000000ff}));
  CHECK(surface_of(with("map_Kd maps/old wall.png\nmap_d -o 0.5 0 mask.png").mesh).texture->pixels ==
        Bytes{255, 0, 0, 0, 0, 255, 0, 255});
  const Mesh tiled = with("map_Kd -s 2 1 maps/old wall.png\nmap_d mask.png").mesh;
  CHECK(tiled.uvs.at(1) == glm::vec2(1, 1));
  CHECK(surface_of(tiled).texture->pixels == Bytes{255, 0, 0, 255, 0, 255, 0, 255, 255, 0, 0, 0, 0, 255, 0, 0});
  CHECK_THAT(with("map_Kd -s 1.3 1 maps/old wall.png\nmap_d mask.png").missing_textures.at(0),
             Catch::Contains("opacity map"));
}

TEST_CASE_METHOD(PaintedFolder, "an opacity map may be see-through, and does not hide a low opacity") {
  write("white.png", png_of({0xffffffff}));
  write("pane.png", png_of({0xffffffff, 0x404040ff}));
  CHECK(surface_of(with("d 0.3\nmap_d white.png").mesh).optics.is_glass);
  CHECK(surface_of(with("map_d pane.png").mesh).patch_optics == SurfaceOptics{.is_glass = true});
}

TEST_CASE_METHOD(PaintedFolder, "a material that the library lacks is reported") {
  write("look.mtl", "newmtl other\n");
  CHECK_THAT(load("a.obj", mapped_obj).missing_textures.at(0), Catch::Contains("\"old paint\" is not in"));
  CHECK(load("a.obj", replaced(mapped_obj, "old paint", "None")).missing_textures.empty());
}

}  // namespace
}  // namespace brickyard::test
